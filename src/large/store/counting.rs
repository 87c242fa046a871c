//! The ways of a count on disk. Each file has the winning positions of its level too, and so replaces that.

use num_bigint::BigUint;

use super::DiskStore;
use crate::fold::{Leg, Legs};
use crate::large::archive::{Kind, Label};
use crate::large::checkpoint::Checkpoint;
use crate::large::record::with_count;
use crate::large::trouble::{Attempt, Trouble};
use crate::packed::Direction::Forward;
use crate::sieve::Course;
use crate::sieve::plan::{Name, provide};

impl Legs for DiskStore<'_> {
    type Error = Trouble;

    fn has(&mut self, leg: Leg) -> Attempt<bool> {
        let label = self.label(leg)?;
        let holds = self.holds(label)?;
        if holds {
            self.retire_winning(leg.1);
        }
        Ok(holds)
    }

    fn enter(&mut self, leg: Leg, earlier: Option<(Leg, Course)>) -> Attempt<()> {
        provide(self, Name::Winning(leg.1))?;
        if leg == (Forward, self.route.end(Forward)) {
            self.forecast_fold()?;
        }
        let onto = self.archive.read(Label(Kind::Winning, leg.1))?;
        let (mut width, mut from) = (self.least_width, None);
        if let Some((earlier, course)) = earlier {
            let ways = self.read_ways(earlier)?;
            let terms = course.most_terms(self.space().board).next_power_of_two().ilog2();
            let bits = self.archive.figures(&ways)?.bits + u64::from(terms);
            width = width.max(ways.summary.width).max(bits.div_ceil(64) as usize);
            from = Some((ways, course));
        }
        let from = from.as_ref().map(|(ways, course)| (ways, *course));
        let label = self.label(leg)?;
        with_count!(width, V => self.write::<V>((label, width), |passes, sink| passes.fold(from, (&onto, width), sink)))?;
        self.retire_winning(leg.1);
        Ok(())
    }

    fn retire(&mut self, (direction, pegs): Leg) {
        self.archive.retire([Label(Kind::Ways(direction), pegs)]);
    }

    fn join(&mut self, ways_in: Leg, ways_on: Leg) -> Attempt<BigUint> {
        let (ways_in, ways_on) = (self.read_ways(ways_in)?, self.read_ways(ways_on)?);
        self.archive.tidy()?;
        let width = ways_in.summary.width.max(ways_on.summary.width);
        let part = with_count!(width, V => self.passes.join::<V>(&ways_in, &ways_on))?;
        Ok(self.passes.team.gather(part.to_u32_digits())?.into_iter().map(BigUint::new).sum())
    }
}

impl DiskStore<'_> {
    /// The step across the mirror has a kind of its own, since the shares of a level add up only if all took the same
    /// jumps. A folder may have that level with all its ways instead.
    fn label(&mut self, (direction, pegs): Leg) -> Attempt<Label> {
        let (whole, middle) = (Label(Kind::Ways(direction), pegs), self.route.middle);
        let is_across = pegs == middle && self.route.far_side() == (direction, middle + 1);
        Ok(if is_across && !self.archive.has(whole)? { Label(Kind::WaysAcross, pegs) } else { whole })
    }

    fn read_ways(&mut self, leg: Leg) -> Attempt<Checkpoint> {
        let label = self.label(leg)?;
        self.archive.read(label)
    }

    /// The middle stays if the ways from the goal are to reach it too.
    fn retire_winning(&mut self, pegs: usize) {
        if pegs != self.route.middle || self.route.is_mirrored {
            self.archive.retire([Label(Kind::Winning, pegs)]);
        }
    }
}
