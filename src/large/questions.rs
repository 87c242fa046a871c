//! What a [`Workspace`] can be asked.

use num_bigint::BigUint;

use super::Workspace;
use super::session::Session;
use crate::board::Puzzle;
use crate::error::Result;
use crate::fold::{Census, CensusOptions, census_by};
use crate::prove::goal_positions;
use crate::run::Run;
use crate::sieve::Space;

impl Workspace {
    pub(super) fn space<'a>(&self, puzzle: &'a Puzzle, run: &'a Run) -> Space<'a> {
        Space { learns_always: self.trial.learns_always, ..Space::of(puzzle, run) }
    }

    /// [`count`](crate::count) in this workspace.
    pub fn count(&self, puzzle: &Puzzle, run: &Run) -> Result<BigUint> {
        let goals = goal_positions(puzzle, "counting")?;
        Session::hold(self, puzzle, "a count", run, &|session| {
            if goals.is_empty() {
                return Ok(BigUint::ZERO);
            }
            session.perform(&self.space(puzzle, run), &goals, &|store| store.count())
        })
    }

    /// [`census`](crate::census) in this workspace.
    pub fn census(&self, puzzle: &Puzzle, options: CensusOptions, run: &Run) -> Result<Census> {
        let CensusOptions { reachable, winning, merge_symmetric: merge } = options;
        if winning {
            goal_positions(puzzle, "counting winning positions")?;
        }
        let traits = [(reachable, "reachable"), (winning, "winning"), (merge, "merged")];
        let traits: Vec<&str> =
            traits.into_iter().filter_map(|(is_so, name)| is_so.then_some(name)).collect();
        Session::hold(self, puzzle, &format!("a census ({})", traits.join(", ")), run, &|session| {
            census_by(
                puzzle,
                options,
                |puzzle| self.space(puzzle, run),
                |space, sizes| session.perform(space, &[], &|store| store.reachable(merge, sizes)),
                |space, goals| session.perform(space, goals, &|store| store.winning(merge)),
            )
        })
    }
}
