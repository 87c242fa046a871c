//! The number of solutions.

use std::ops::ControlFlow;

use num_bigint::BigUint;

use crate::board::{Goal, Position, Puzzle};
use crate::error::{Limit, Result};
use crate::fold::{CountJob, count_whole};
use crate::packed::with_width;
use crate::prove::goal_positions;
use crate::run::{Run, Work};
use crate::schedule::Effort;
use crate::search::count_by_recursion;
use crate::sieve::{Halt, Space, Whole};

/// With so many jumps for each hole, a full board can lead to most positions of its class. On the square lattice only
/// boards that are too large to count have as many.
const DENSE_JUMPS: usize = 3;
/// Where any finish will do, most of those win, and the sieve is tried only in case the game comes to an early end. It
/// gives way at a step that takes the effort of the whole levels divided by this.
const GIVING_WAY: u64 = 512;

/// A way to count. All give the same number.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum CountMethod {
    /// A fold over levels of positions: by far the fastest.
    #[default]
    Auto,
    /// Plain recursion, which plays every game.
    Backtrack,
    /// Recursion that remembers the count of every position.
    Memo,
}

/// The number of sequences of jumps that solve the puzzle. Mirror images count separately.
///
/// ```
/// use pegsol::{Puzzle, Run};
///
/// assert_eq!(pegsol::count(&Puzzle::builtin("triangle5")?, &Run::new())?, 29_760u32.into());
/// # Ok::<(), pegsol::Error>(())
/// ```
pub fn count(puzzle: &Puzzle, run: &Run) -> Result<BigUint> {
    count_with(puzzle, CountMethod::Auto, run)
}

/// [`count`] by a method of your choice.
pub fn count_with(puzzle: &Puzzle, method: CountMethod, run: &Run) -> Result<BigUint> {
    let goals = goal_positions(puzzle, "counting")?;
    Ok(match method {
        _ if goals.is_empty() => BigUint::ZERO,
        CountMethod::Auto => fold(puzzle, &goals, run)?,
        _ => {
            with_width!(puzzle.board(), N => count_by_recursion::<N>(puzzle, method == CountMethod::Memo, run))?
        }
    })
}

/// Folds the sieved levels, or the whole ones where a sieve rules out too little.
fn fold(puzzle: &Puzzle, goals: &[Position], run: &Run) -> Work<BigUint> {
    let (job, sieved) = (|| CountJob::new(puzzle, goals), || Space::smallest_to_count(puzzle, run));
    if let Some((whole, effort)) = whole_space(puzzle, goals, run) {
        let before_step = |step: Effort| match puzzle.goal() == Goal::OnePeg && step > effort / GIVING_WAY {
            true => Ok(ControlFlow::Break(())),
            false => Ok(ControlFlow::Continue(())),
        };
        let trial = Space { before_step: Some(&before_step), ..sieved() };
        let outcome = match trial.attempt(&CountJob { patience: effort, ..job() }) {
            Err(Halt::CalledOff) => count_whole(&whole, goals),
            outcome => return outcome.map_err(Halt::limit),
        };
        // The sieve may need less memory, and takes numbers of any size.
        if !matches!(outcome, Err(Halt::CalledOff | Halt::Limit(Limit::Memory))) {
            return outcome.map_err(Halt::limit);
        }
    }
    sieved().perform(&job())
}

/// The space for whole levels and the effort of those, where they may beat a sieve: on a dense board with one vacancy,
/// if they can serve both ends at once and a sieve cannot.
fn whole_space<'a>(puzzle: &'a Puzzle, goals: &[Position], run: &'a Run) -> Option<(Space<'a>, Effort)> {
    let (holes, jumps) = (puzzle.board().hole_count(), puzzle.board().jumps().len());
    if jumps < DENSE_JUMPS * holes
        || puzzle.start().len() + 1 != holes
        || Space::of(puzzle, run).mirror.is_some()
    {
        return None;
    }
    let space = Space::around_goal(puzzle, run).paired(goals)?;
    Whole::effort(&space).map(|effort| (space, effort))
}
