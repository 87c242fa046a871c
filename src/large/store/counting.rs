//! The ways of a count on disk. Each file has the winning positions of its level too, and so replaces that.

use num_bigint::BigUint;

use super::DiskStore;
use crate::fold::{Ledger, Leg};
use crate::large::archive::{Kind, Label};
use crate::large::record::with_count;
use crate::large::trouble::{Attempt, Trouble};
use crate::packed::Direction::Forward;
use crate::sieve::Course;
use crate::sieve::plan::{Name, provide};

fn label((direction, pegs): Leg) -> Label {
    Label(Kind::Ways(direction), pegs)
}

impl Ledger for DiskStore<'_> {
    type Error = Trouble;

    fn has(&mut self, leg: Leg) -> Attempt<bool> {
        let holds = self.holds(label(leg))?;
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
            let ways = self.archive.read(label(earlier))?;
            let terms = course.most_terms(self.space().board).next_power_of_two().ilog2();
            let bits = self.archive.figures(&ways)?.bits + u64::from(terms);
            width = width.max(ways.summary.width).max(bits.div_ceil(64) as usize);
            from = Some((ways, course));
        }
        let from = from.as_ref().map(|(ways, course)| (ways, *course));
        with_count!(width, V => self.write::<V>((label(leg), width), |passes, sink| passes.fold(from, (&onto, width), sink)))?;
        self.retire_winning(leg.1);
        Ok(())
    }

    fn retire(&mut self, leg: Leg) {
        self.archive.retire([label(leg)]);
    }

    fn join(&mut self, ways_in: Leg, ways_on: Leg) -> Attempt<BigUint> {
        let (ways_in, ways_on) = (self.archive.read(label(ways_in))?, self.archive.read(label(ways_on))?);
        self.archive.tidy()?;
        let width = ways_in.summary.width.max(ways_on.summary.width);
        let part = with_count!(width, V => self.passes.join::<V>(&ways_in, &ways_on))?;
        Ok(self.passes.team.gather(part.to_u32_digits())?.into_iter().map(BigUint::new).sum())
    }
}

impl DiskStore<'_> {
    /// The middle stays if the ways from the goal are to reach it too.
    fn retire_winning(&mut self, pegs: usize) {
        if pegs != self.route.middle || self.route.is_mirrored {
            self.archive.retire([Label(Kind::Winning, pegs)]);
        }
    }
}
