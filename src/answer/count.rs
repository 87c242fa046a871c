//! The number of solutions.

use num_bigint::BigUint;

use crate::board::{Position, Puzzle};
use crate::error::{Limit, Result};
use crate::fold::CountJob;
use crate::packed::with_width;
use crate::prove::goal_positions;
use crate::run::{Run, Work};
use crate::search::count_by_recursion;
use crate::sieve::{Halt, Space};

/// With so many jumps for each hole, a full board leads to most positions of its class, whichever hole is vacant. The
/// square lattice has fewer, unless the board is too large to count.
const DENSE_JUMPS: usize = 3;
/// On a larger board memory is dearer than time, and a paired space can take twice as much.
const MOST_PAIRED_HOLES: usize = 32;

/// A way to count. All give the same number.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum CountMethod {
    /// The sieve and the fold: by far the fastest.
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
        CountMethod::Auto => sieve_and_fold(puzzle, &goals, run)?,
        _ => {
            with_width!(puzzle.board(), N => count_by_recursion::<N>(puzzle, method == CountMethod::Memo, run))?
        }
    })
}

/// Where the two ends pass through much the same positions, one sieve and one fold serve both.
fn sieve_and_fold(puzzle: &Puzzle, goals: &[Position], run: &Run) -> Work<BigUint> {
    let (job, space) = (CountJob { puzzle, goals }, || Space::smallest_to_count(puzzle, run));
    let (holes, jumps) = (puzzle.board().hole_count(), puzzle.board().jumps().len());
    if holes <= MOST_PAIRED_HOLES
        && jumps >= DENSE_JUMPS * holes
        && puzzle.start().len() + 1 == holes
        && let Some(paired) = space().paired(goals)
    {
        match paired.attempt(&job) {
            Err(Halt::CalledOff | Halt::Limit(Limit::Memory)) => {}
            outcome => return outcome.map_err(Halt::limit),
        }
    }
    space().perform(&job)
}
