//! What is asked, and the best that is known of it.

use crate::board::{Position, Puzzle, Solution, Symmetry};
use crate::error::{Limit, Result};
use crate::prove::goal_positions;

/// A solution, and how near it is known to be to the shortest.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Shortest {
    /// The solution with the fewest moves found.
    pub solution: Solution,
    /// No solution has fewer moves than this.
    pub lower_bound: usize,
    /// The limit that ended the search before it had a proof, if one did.
    pub stopped: Option<Limit>,
}

impl Shortest {
    /// The number of moves of the solution.
    pub fn length(&self) -> usize {
        self.solution.moves().count()
    }

    /// Whether the solution is proven to be a shortest one.
    pub fn is_optimal(&self) -> bool {
        self.lower_bound == self.length()
    }
}

/// A solved puzzle whose fewest moves are wanted.
pub(crate) struct Task<'a> {
    pub(crate) puzzle: &'a Puzzle,
    pub(super) goals: Vec<Position>,
    pub(crate) best: Shortest,
    /// The round of its next beam.
    pub(super) rounds: usize,
}

impl<'a> Task<'a> {
    pub(crate) fn new(puzzle: &'a Puzzle, solution: Solution) -> Result<Self> {
        let goals = goal_positions(puzzle, "finding the fewest moves")?;
        Ok(Task { puzzle, goals, best: Shortest { solution, lower_bound: 0, stopped: None }, rounds: 0 })
    }

    pub(super) fn is_open(&self) -> bool {
        !self.best.is_optimal()
    }

    /// The symmetries that its search merges. A lone last peg need not keep them: a way to an image of the
    /// goal is the image of a way to the goal.
    pub(super) fn symmetries(&self) -> Vec<Symmetry> {
        if self.goals[0].len() > 1 {
            return self.puzzle.symmetries();
        }
        let start = self.puzzle.start();
        let all = self.puzzle.board().symmetries().iter();
        all.filter(|symmetry| symmetry.position(start) == start).cloned().collect()
    }
}

/// The goals of the tasks with all their images, in order.
pub(super) fn goals_of<'a>(tasks: impl IntoIterator<Item = &'a Task<'a>>) -> Vec<Position> {
    let mut goals = Vec::new();
    for task in tasks {
        for symmetry in task.symmetries() {
            goals.extend(task.goals.iter().map(|&goal| symmetry.position(goal)));
        }
    }
    goals.sort_unstable();
    goals.dedup();
    goals
}
