//! How large a problem is, judged by how far a short attempt at its count gets.
//!
//! Nothing that is plain to see tells this. Symmetry saves a small factor, while pagoda functions can save a
//! factor of hundreds for one finish and nothing for the next.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use num_bigint::BigUint;

use crate::board::Puzzle;
use crate::error::Result;
use crate::fold::CountJob;
use crate::prove::goal_positions;
use crate::run::{Progress, Run};
use crate::schedule::{Effort, allowance};
use crate::sieve::Space;

const PATIENCE: Effort = Effort::millis(60);
const THOUSAND: u64 = 1000;

/// The least is the cheapest.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Size {
    /// Of a thousand.
    levels_left: u64,
    /// The effort of the step that was too much.
    next_step: u64,
}

/// The size of a puzzle, and its count if the attempt was enough. It gets at most `time` and one thread.
pub(super) fn probe(puzzle: &Puzzle, time: Duration, run: &Run) -> Result<(Size, Option<BigUint>)> {
    let (levels_left, next_step) = (Arc::new(AtomicU64::new(THOUSAND)), AtomicU64::new(0));
    let left = Arc::clone(&levels_left);
    let own = run.for_at_most(time).threads(1).on_progress(move |&Progress { done, total, .. }| {
        left.fetch_min(THOUSAND - THOUSAND * done.min(total) as u64 / total.max(1) as u64, Relaxed);
    });
    let spend = allowance(PATIENCE);
    let before_step = |effort: Effort| {
        next_step.store(effort.as_nanos(), Relaxed);
        spend(effort)
    };
    let goals = goal_positions(puzzle, "counting")?;
    let space = Space { before_step: Some(&before_step), ..Space::smallest(puzzle, &own) };
    let counted = space.perform(&CountJob::new(puzzle, &goals));
    run.visit(own.stats().positions);
    let size = Size { levels_left: levels_left.load(Relaxed), next_step: next_step.load(Relaxed) };
    Ok(counted.map_or((size, None), |solutions| (Size::default(), Some(solutions))))
}
