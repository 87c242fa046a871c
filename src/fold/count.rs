//! The number of solutions: over the middle level, the sum of (ways to get there) times (ways to go on).

use std::collections::{BTreeMap, HashMap};

use num_bigint::BigUint;

use super::legs::{Leg, Legs, through_middle};
use super::pairs::Pairs;
use super::tally::{Tallies, Ways};
use crate::board::{Position, Puzzle};
use crate::packed::Direction::{self, Forward};
use crate::packed::MAX_SYMMETRIES;
use crate::run::{Stage, Work};
use crate::schedule::Effort;
use crate::sieve::{Course, Folds, Halt, Job, Level, Meeting, Met, Route, Sets, Slot, Space, Whole, meet};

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
        Ok(fold_in_memory(sets, meeting, first)? / (2 * starts.len()))
    })
}

fn count<S: Folds>(sets: &S, meeting: Meeting<S::Level>, goals: &[Position]) -> Result<BigUint, Halt> {
    // The goals lack images only where the start is a lone peg, which has already won.
    let (starts, goals) = (sets.space().starts(), sets.space().images(goals));
    let first =
        |direction, level: &_| Tallies::at(sets, level, if direction == Forward { &starts } else { &goals });
    // Every image of the start is counted, and each has as many solutions.
    Ok(fold_in_memory(sets, meeting, first)? / starts.len())
}

/// Carries the ways of each end, which are `first` on its own level, to the middle, and joins them.
fn fold_in_memory<S: Folds, W: Ways>(
    sets: &S,
    Meeting { route, levels }: Meeting<S::Level>,
    first: impl Fn(Direction, &S::Level) -> Work<W>,
) -> Result<BigUint, Halt> {
    through_middle(route, &mut MemoryLegs { sets, route, levels, first: &first, ways: HashMap::new() })
}

struct MemoryLegs<'a, S: Folds, W> {
    sets: &'a S,
    route: Route,
    levels: BTreeMap<usize, S::Level>,
    first: &'a dyn Fn(Direction, &S::Level) -> Work<W>,
    ways: HashMap<Leg, W>,
}

impl<S: Folds, W: Ways> Legs for MemoryLegs<'_, S, W> {
    type Error = Halt;

    fn has(&mut self, leg: Leg) -> Result<bool, Halt> {
        Ok(self.ways.contains_key(&leg))
    }

    fn enter(&mut self, (direction, pegs): Leg, earlier: Option<(Leg, Course)>) -> Result<(), Halt> {
        let (done, total) = self.route.inward_progress(direction, pegs);
        self.sets.space().run.report(Stage::Counting, done, total);
        let onto = &self.levels[&pegs];
        let ways = match earlier {
            Some((leg, course)) => {
                let ways = self.ways.get_mut(&leg).expect("the earlier leg is entered first");
                ways.extend(self.sets, &self.levels[&leg.1], course, onto)?
            }
            None => (self.first)(direction, onto)?,
        };
        self.ways.insert((direction, pegs), ways);
        Ok(())
    }

    fn retire(&mut self, leg: Leg) {
        self.ways.remove(&leg);
        self.levels.remove(&leg.1);
    }

    fn join(&mut self, ways_in: Leg, ways_on: Leg) -> Result<BigUint, Halt> {
        let mirror = self.route.is_mirrored.then(|| &self.levels[&ways_on.1]);
        Ok(join(self.sets, &self.levels[&ways_in.1], &self.ways[&ways_in], mirror, &self.ways[&ways_on])?)
    }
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
