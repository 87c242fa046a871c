//! The number of solutions: over the middle level, the sum of (ways to get there) times (ways to go on).

use std::collections::HashMap;

use num_bigint::BigUint;

use super::pairs::Pairs;
use super::tally::{Tallies, Ways};
use crate::board::{Position, Puzzle};
use crate::packed::Direction::{self, Forward};
use crate::packed::MAX_SYMMETRIES;
use crate::run::{Stage, Work};
use crate::schedule::Effort;
use crate::sieve::{Course, Folds, Halt, Job, Level, Meeting, Met, Sets, Slot, Space, Whole, meet};

/// The work of narrowing and folding all levels, for each position in the middle and each jump of the board.
const FOLD_EFFORT: Effort = Effort::nanos(3);

pub(crate) struct CountJob<'a> {
    pub(crate) puzzle: &'a Puzzle,
    pub(crate) goals: &'a [Position],
    /// It is called off after the sieve if the rest promises to take more.
    pub(crate) patience: Effort,
}

impl<'a> CountJob<'a> {
    pub(crate) fn new(puzzle: &'a Puzzle, goals: &'a [Position]) -> Self {
        CountJob { puzzle, goals, patience: Effort::ENDLESS }
    }
}

impl Job for CountJob<'_> {
    type Output = BigUint;

    fn run<S: Sets>(&self, sets: &S) -> Result<BigUint, Halt> {
        let Met::Solvable(mut meeting) = meet(sets, self.puzzle, self.goals)? else {
            return Ok(BigUint::ZERO);
        };
        let (middle, jumps) = (&meeting.levels[&meeting.route.middle], self.puzzle.board().jumps().len());
        if FOLD_EFFORT * middle.stored() as u64 * jumps as u64 > self.patience {
            return Err(Halt::CalledOff);
        }
        // A way from an end to the middle passes only winning positions, so any others do not change the count.
        if !meeting.is_narrow_enough(sets.space()) {
            meeting.narrow(sets, meeting.route.lowest())?;
        }
        count(sets, meeting, self.goals)
    }
}

/// The count on [`Whole`] levels. It is called off if those cannot serve.
pub(crate) fn count_whole(space: &Space, goals: &[Position]) -> Result<BigUint, Halt> {
    space.run.among_workers(|| {
        let sets = &Whole::new(space)?.ok_or(Halt::CalledOff)?;
        let meeting = sets.meeting(goals[0].len())?;
        let Some(images) = space.mirrored_goals(goals) else { return count(sets, meeting, goals) };
        let starts = space.starts();
        let first = |_, level: &_| Pairs::new(sets, level, [&starts, &images]);
        Ok(through_middle(sets, meeting, first)? / (2 * starts.len()))
    })
}

fn count<S: Folds>(sets: &S, meeting: Meeting<S::Level>, goals: &[Position]) -> Result<BigUint, Halt> {
    let starts = sets.space().starts();
    let first =
        |direction, level: &_| Tallies::at(sets, level, if direction == Forward { &starts } else { goals });
    // Every image of the start is counted, and each has as many solutions.
    Ok(through_middle(sets, meeting, first)? / starts.len())
}

/// Carries the ways of each end, which are `first` on its own level, to the middle, and joins them.
fn through_middle<S: Folds, W: Ways>(
    sets: &S,
    Meeting { route, mut levels }: Meeting<S::Level>,
    first: impl Fn(Direction, &S::Level) -> Work<W>,
) -> Result<BigUint, Halt> {
    let (total, mut arrived) = (levels.len() - 1, HashMap::new());
    let mut done = 0..;
    for &direction in route.sides() {
        let mut ways = first(direction, &levels[&route.end(direction)])?;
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
pub(crate) fn join<S: Folds, W: Ways>(
    sets: &S,
    middle: &S::Level,
    ways_in: &W,
    mirror: Option<&S::Level>,
    ways_on: &W,
) -> Work<BigUint> {
    let sums = sets.space().run.map(0..middle.parts(), |part| {
        // By the number of copies, which saves a multiplication for each position.
        let (mut small, mut large) = ([0u128; MAX_SYMMETRIES + 1], BigUint::ZERO);
        sets.pair(
            middle,
            part,
            mirror,
            #[inline(always)]
            |index, copies, partner| {
                let slot = Slot { part, index };
                if index == 0 {
                    ways_on.prefetch(partner.part);
                }
                let product = ways_in.small_product(slot, ways_on, partner);
                match product.and_then(|product| product.checked_add(small[copies])) {
                    Some(sum) => small[copies] = sum,
                    None => {
                        large += (ways_in.product(slot, ways_on, partner)
                            + std::mem::take(&mut small[copies]))
                            * copies
                    }
                }
            },
        );
        let used = small.into_iter().enumerate().filter(|&(_, sum)| sum > 0);
        Ok(used.fold(large, |total, (copies, sum)| total + BigUint::from(sum) * copies))
    })?;
    Ok(sums.into_iter().sum())
}
