//! The number of solutions: over the middle level, the sum of (ways to get there) times (ways to go on).

use std::collections::HashMap;

use num_bigint::BigUint;

use super::tally::Tallies;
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
        let Meeting { route, mut levels } = meeting;
        let (total, mut ways) = (levels.len() - 1, HashMap::new());
        let mut done = 0..;
        for &direction in route.sides() {
            let mut tallies = Tallies::ones(sets, &levels[&route.end(direction)])?;
            for (pegs, done) in route.inward(direction).zip(&mut done) {
                sets.space().run.report(Stage::Counting, done, total);
                let is_far_side = (direction, pegs) == route.far_side();
                let course = if is_far_side { Course::AcrossMirror } else { Course::Along(direction) };
                let next =
                    tallies.fold(sets, &levels[&pegs], course, &levels[&direction.pegs_after(pegs)])?;
                let passed = std::mem::replace(&mut tallies, next);
                if is_far_side {
                    ways.insert((direction, pegs), passed);
                } else {
                    levels.remove(&pegs);
                }
            }
            ways.insert((direction, route.middle), tallies);
        }
        let (ways_in, ways_on) = (&ways[&(Forward, route.middle)], &ways[&route.far_side()]);
        let mirror = route.is_mirrored.then(|| &levels[&route.far_side().1]);
        // Every image of the start was counted, and each has as many solutions.
        Ok(join(sets, &levels[&route.middle], ways_in, mirror, ways_on)? / sets.space().starts().len())
    }
}

/// The sum over `middle` of the ways in times the ways on. Those belong to the mirror images in `mirror`, or
/// without one to `middle` itself.
pub(crate) fn join<S: Sets>(
    sets: &S,
    middle: &S::Level,
    ways_in: &Tallies,
    mirror: Option<&S::Level>,
    ways_on: &Tallies,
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
                let factors = ways_in.get_small(slot).zip(ways_on.get_small(partner));
                match factors
                    .and_then(|(a, b)| a.checked_mul(b)?.checked_mul(copies as u128)?.checked_add(small))
                {
                    Some(sum) => small = sum,
                    None => {
                        large +=
                            ways_in.get(slot) * ways_on.get(partner) * copies + std::mem::take(&mut small)
                    }
                }
            },
        );
        Ok(large + small)
    })?;
    Ok(sums.into_iter().sum())
}
