//! The number of solutions: over the middle level, the sum of (ways to get there) times (ways to go on).

use std::collections::HashMap;

use num_bigint::BigUint;

use super::pairs::Pairs;
use super::tally::{Tallies, Ways};
use crate::board::{Position, Puzzle};
use crate::packed::Direction::Forward;
use crate::run::{Stage, Work};
use crate::sieve::{Course, Halt, Job, Level, Meeting, Met, Sets, Slot, meet};

pub(crate) struct CountJob<'a> {
    pub(crate) puzzle: &'a Puzzle,
    pub(crate) goals: &'a [Position],
}

impl Job for CountJob<'_> {
    type Output = BigUint;

    fn run<S: Sets>(&self, sets: &S) -> Result<BigUint, Halt> {
        let Met::Solvable(mut meeting) = meet(sets, self.puzzle, self.goals)? else {
            return Ok(BigUint::ZERO);
        };
        // A way from an end to the middle passes only winning positions, so any others do not change the count.
        if !meeting.is_narrow_enough(sets.space()) {
            meeting.narrow(sets, meeting.route.lowest())?;
        }
        let (starts, reflections) = (sets.space().starts(), sets.space().reflections(self.goals));
        // Every image of the start is counted, and each has as many solutions.
        Ok(if reflections.is_empty() {
            through_middle(sets, meeting, |level| Tallies::ones(sets, level))? / starts.len()
        } else {
            through_middle(sets, meeting, |level| Pairs::new(sets, level, [&starts, &reflections]))?
                / (2 * starts.len())
        })
    }
}

/// Carries the ways of each end, which are `first` on its own level, to the middle, and joins them.
fn through_middle<S: Sets, W: Ways>(
    sets: &S,
    Meeting { route, mut levels }: Meeting<S::Level>,
    first: impl Fn(&S::Level) -> Work<W>,
) -> Result<BigUint, Halt> {
    let (total, mut arrived) = (levels.len() - 1, HashMap::new());
    let mut done = 0..;
    for &direction in route.sides() {
        let mut ways = first(&levels[&route.end(direction)])?;
        for (pegs, done) in route.inward(direction).zip(&mut done) {
            sets.space().run.report(Stage::Counting, done, total);
            let is_far_side = (direction, pegs) == route.far_side();
            let course = if is_far_side { Course::AcrossMirror } else { Course::Along(direction) };
            let next = ways.extend(sets, &levels[&pegs], course, &levels[&direction.pegs_after(pegs)])?;
            let passed = std::mem::replace(&mut ways, next);
            if is_far_side {
                arrived.insert((direction, pegs), passed);
            } else {
                levels.remove(&pegs);
            }
        }
        arrived.insert((direction, route.middle), ways);
    }
    let (ways_in, ways_on) = (&arrived[&(Forward, route.middle)], &arrived[&route.far_side()]);
    let mirror = route.is_mirrored.then(|| &levels[&route.far_side().1]);
    Ok(join(sets, &levels[&route.middle], ways_in, mirror, ways_on)?)
}

/// The sum over `middle` of the ways in times the ways on. Those belong to the mirror images in `mirror`, or
/// without one to `middle` itself.
pub(crate) fn join<S: Sets, W: Ways>(
    sets: &S,
    middle: &S::Level,
    ways_in: &W,
    mirror: Option<&S::Level>,
    ways_on: &W,
) -> Work<BigUint> {
    let sums = sets.space().run.map(0..middle.parts(), |part| {
        let (mut small, mut large) = (0u128, BigUint::ZERO);
        sets.pair(
            middle,
            part,
            mirror,
            #[inline(always)]
            |index, copies, partner| {
                let slot = Slot { part, index };
                let product = ways_in.small_product(slot, ways_on, partner);
                match product.and_then(|product| product.checked_mul(copies as u128)?.checked_add(small)) {
                    Some(sum) => small = sum,
                    None => {
                        large += ways_in.product(slot, ways_on, partner) * copies + std::mem::take(&mut small)
                    }
                }
            },
        );
        Ok(large + small)
    })?;
    Ok(sums.into_iter().sum())
}
