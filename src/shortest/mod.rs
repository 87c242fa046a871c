//! The fewest moves, where a run of jumps by one peg is one move.
//!
//! Two searches take turns. An exact one from both ends shows that a budget of moves is too small, and is
//! then given one more. A beam looks for a solution shorter than the best. When the two numbers meet, the
//! best is proven. An exact pass costs many times the one before it, so it matters that the shortest
//! solution is found early, by the beam or by a pass with too small a budget: then the dearest is never run.
//!
//! Puzzles that differ only in the hole of the last peg share their passes.

mod beam;
mod corridor;
mod estimate;
mod expand;
mod level;
mod pass;
mod regions;
mod side;
mod task;
#[cfg(test)]
mod tests;
mod toll;
mod trail;

use beam::{Beams, NEAR, ROUNDS};
pub(crate) use corridor::Corridor;
use pass::{Pass, Sides};
pub(crate) use regions::{merson_regions, peg_types, prey};
use side::Side;
pub use task::Shortest;
pub(crate) use task::Task;
use task::goals_of;

use crate::board::Solution;
use crate::error::{Error, Limit, Result};
use crate::packed::Direction::{Backward, Forward};
use crate::packed::with_width;
use crate::run::{Run, Work};
use crate::schedule::{Claim, Effort, Schedule};

/// Improves the tasks until each is proven or has met a limit, and shows them to `on_improvement` after each gain.
/// If there are several, they have one board and one start, and each ends with one peg. They stop as soon as their
/// exact search lacks memory, since each alone may fit. Once it has spent `patience` it stops with [`Limit::Effort`].
pub(crate) fn improve(
    tasks: &mut [Task],
    patience: Effort,
    run: &Run,
    on_improvement: &mut dyn FnMut(&[Task]),
) -> Result<()> {
    let Some(first) = tasks.iter().find(|task| task.is_open()) else { return Ok(()) };
    let outcome =
        with_width!(first.puzzle.board(), N => take_turns::<N>(tasks, patience, run, on_improvement));
    let stopped = match outcome {
        Ok(()) => None,
        Err(Error::Stopped(limit)) => Some(limit),
        Err(error) => return Err(error),
    };
    for task in tasks {
        task.best.stopped = stopped.filter(|_| task.is_open());
    }
    Ok(())
}

/// The place of the beam in the schedule, after the exact search.
const BEAM: usize = 1;
const EXACT_SHARE: u64 = 32;

/// The wider the `gap` between the bounds, the more exact passes a shorter solution is likely to save. The beam
/// gets a tenth of what the exact search does at a gap of one move, about as much at three, and twice as
/// much from four on. It gets no more, since a gap is often wide only because no beam has arrived yet.
fn beam_share(gap: usize) -> u64 {
    gap.min(4).pow(3) as u64 + 2
}

/// A beam that comes after a pass saves nothing. So near a proof, where its share is small, it may run ahead by this
/// much for each [`EXACT_SHARE`] of what the pass has yet to do.
const ADVANCE_SHARE: u64 = 8;

fn take_turns<const N: usize>(
    tasks: &mut [Task],
    patience: Effort,
    run: &Run,
    on_improvement: &mut dyn FnMut(&[Task]),
) -> Result<()> {
    run.check()?;
    let goals = goals_of(&*tasks);
    let side = |direction| Side::new(&tasks[0], &goals, direction, run);
    let mut sides: Sides<N> = [side(Forward)?, side(Backward)?];
    let at_least = sides[0].estimate.moves(tasks[0].puzzle.start().into()).into();
    for task in &mut *tasks {
        task.best.lower_bound = task.best.lower_bound.max(at_least);
    }
    on_improvement(tasks);

    let (mut beam, mut exact, mut schedule) = (Searcher::default(), Searcher::default(), Schedule::default());
    let mut beams = Beams::default();
    while beam.spent + exact.spent < patience {
        let open = || tasks.iter().filter(|task| task.is_open());
        let lower = open().map(|task| task.best.lower_bound).min();
        let Some((lower, upper)) = lower.zip(open().map(|task| task.best.length()).max()) else {
            return Ok(());
        };
        let (goals, is_shared) = (goals_of(open()), open().count() > 1);
        sides[0].end_in(&goals);
        exact.pass.take_if(|pass| pass.budget < lower);

        let outlook =
            exact.pass.as_ref().filter(|_| upper <= lower + NEAR).map_or(Effort::NONE, Pass::outlook);
        let mut who = schedule.next([
            Claim { spent: exact.spent, share: EXACT_SHARE },
            Claim {
                spent: beam.spent - outlook * ADVANCE_SHARE / EXACT_SHARE,
                share: beam_share(upper - lower),
            },
        ])?;
        // A beam under way is finished first: its levels take memory, and only its end is of any use.
        if beam.pass.is_some() {
            who = BEAM;
        }
        let searcher = if who == BEAM { &mut beam } else { &mut exact };
        let begin = |sides: &Sides<N>| match who == BEAM {
            true => next_beam(sides, tasks, &mut beams),
            false => Pass::new(sides, goals, lower, None),
        };
        match schedule.record(who, searcher.advance(&mut sides, begin, upper - 1, run))? {
            Some(Some(pass)) => {
                if let (Some(beam), Some((moves, _))) = (&pass.beam, pass.arrival(&sides, &pass.goals)) {
                    beams.record(beam, moves.into());
                }
                harvest(&pass, &sides, tasks, on_improvement)?;
            }
            None if who != BEAM && is_shared => return Err(Limit::Memory.into()),
            // The beam may fit now that it has the memory to itself.
            None if who != BEAM => {
                schedule.recall(BEAM);
                beams.are_alone = true;
            }
            _ => {}
        }
    }
    Err(Limit::Effort.into())
}

/// A beam for the task that is most in need, and for all others that a way within its budget would help. The longest
/// solutions decide how far the exact search has to go, so each move more earns a beam of twice the width.
fn next_beam<const N: usize>(sides: &Sides<N>, tasks: &mut [Task], beams: &mut Beams) -> Work<Pass<N>> {
    let wanting = tasks.iter().filter(|task| task.is_open() && task.rounds < ROUNDS);
    let first = wanting.max_by_key(|task| 2 * task.best.length() + ROUNDS - task.rounds);
    let Task { puzzle, best, rounds, .. } = first.ok_or(Limit::Effort)?;
    let (length, beam) = (best.length(), beams.next(*rounds, puzzle, best, sides[0].run)?);
    let is_served = |task: &Task| task.is_open() && task.best.length() >= length.min(beam.budget + 1);
    for task in tasks.iter_mut().filter(|task| is_served(task)) {
        task.rounds = task.rounds.max(beam.next_round);
    }
    Pass::new(sides, goals_of(tasks.iter().filter(|task| is_served(task))), beam.budget, Some(beam))
}

/// Gives the tasks the shorter solutions and the higher bounds of a pass that is over.
fn harvest<const N: usize>(
    pass: &Pass<N>,
    sides: &Sides<N>,
    tasks: &mut [Task],
    on_improvement: &mut dyn FnMut(&[Task]),
) -> Result<()> {
    let mut has_gained = false;
    for Task { puzzle, goals, best, .. } in tasks.iter_mut().filter(|task| task.is_open()) {
        let before = (best.length(), best.lower_bound);
        if let Some(jumps) = pass.solution(sides, goals, best.length()) {
            best.solution = Solution::checked(puzzle, jumps)?;
        }
        if pass.has_covered(goals) {
            best.lower_bound = best.lower_bound.max(best.length().min(pass.budget + 1));
        }
        has_gained |= (best.length(), best.lower_bound) != before;
    }
    if has_gained {
        on_improvement(tasks);
    }
    Ok(())
}

/// One of the two searches that take turns.
#[derive(Default)]
struct Searcher<const N: usize> {
    pass: Option<Pass<N>>,
    spent: Effort,
}

impl<const N: usize> Searcher<N> {
    /// Advances its pass, or a new one, by a level. If that was its last, returns the pass with the solutions
    /// that it has of up to `wanted` moves, or within its budget.
    fn advance(
        &mut self,
        sides: &mut Sides<N>,
        begin: impl FnOnce(&Sides<N>) -> Work<Pass<N>>,
        wanted: usize,
        run: &Run,
    ) -> Work<Option<Pass<N>>> {
        let mut pass = self.pass.take().map_or_else(|| begin(sides), Ok)?;
        self.spent += pass.advance(sides, run)?;
        if pass.is_over() {
            pass.join(sides, wanted.max(pass.budget), run)?;
            return Ok(Some(pass));
        }
        self.pass = Some(pass);
        Ok(None)
    }
}
