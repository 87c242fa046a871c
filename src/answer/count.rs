//! The number of solutions.

use num_bigint::BigUint;

use crate::board::Puzzle;
use crate::error::Result;
use crate::fold::CountJob;
use crate::packed::with_width;
use crate::prove::goal_positions;
use crate::run::Run;
use crate::search::count_by_recursion;
use crate::sieve::Space;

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
        CountMethod::Auto => {
            Space::smallest_to_count(puzzle, run).perform(&CountJob { puzzle, goals: &goals })?
        }
        _ => {
            with_width!(puzzle.board(), N => count_by_recursion::<N>(puzzle, method == CountMethod::Memo, run))?
        }
    })
}
