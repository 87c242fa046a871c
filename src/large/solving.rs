//! A solution or a proof, from levels on disk.

use std::io::Write;

use super::Workspace;
use super::session::Session;
use super::store::{DiskStore, Listing};
use super::trouble::Attempt;
use crate::answer::{self, Outcome, Reason, SolveOptions, glance, solve_within};
use crate::board::{Goal, Position, Puzzle, Solution};
use crate::certify::Prover;
use crate::error::{Error, Limit, Result};
use crate::format::Reading;
use crate::proof::Claim;
use crate::prove::goal_positions;
use crate::run::Run;
use crate::schedule::Effort;

/// The effort for the searches in memory, which settle most puzzles long before the disk could.
pub(super) const FIRST_LOOK: Effort = Effort::seconds(1);
/// The same for one solution or a proof, where the search by counts ends many a job that no disk could hold.
const PATIENCE: Effort = Effort::seconds(10);

impl Workspace {
    /// [`solve`](crate::solve) in this workspace, in one process, for one peg or a pattern. The levels of an
    /// impossible puzzle stay in the folder, for [`Workspace::write_proof`].
    pub fn solve(&self, puzzle: &Puzzle, run: &Run) -> Result<Outcome> {
        if self.goals_to_sieve(puzzle)?.is_none() {
            return answer::solve(puzzle, run);
        }
        match solve_within(puzzle, SolveOptions::default(), PATIENCE, run) {
            Err(Error::Stopped(Limit::Effort | Limit::Memory)) => self.solve_on_disk(puzzle, run),
            outcome => outcome,
        }
    }

    pub(super) fn solve_on_disk(&self, puzzle: &Puzzle, run: &Run) -> Result<Outcome> {
        let middle = match self.sieve(puzzle, run, &|_, listing| Ok(listing.stored()))? {
            Ok(middle) => middle,
            Err(positions) => return Ok(Outcome::Unsolvable(Reason::Exhaustive { positions })),
        };
        // Each half of a game is far easier to find than the whole.
        let mut jumps = Vec::new();
        for half in [puzzle.with_goal(Goal::Pattern(middle))?, puzzle.with_start(middle)?] {
            jumps.extend(answer::solve(&half, run)?.solution().into_iter().flat_map(Solution::jumps));
        }
        Solution::checked(puzzle, jumps).map(Outcome::Solved)
    }

    /// [`write_proof`](crate::write_proof) from the levels in this workspace, which it makes if they are not there,
    /// unless a proof by cases is soon found.
    pub fn write_proof(
        &self,
        reading: &Reading,
        outcome: &Outcome,
        out: &mut (dyn Write + Send),
        run: &Run,
    ) -> Result<Option<Claim>> {
        let puzzle = &reading.puzzle;
        if self.goals_to_sieve(puzzle)?.is_none()
            || !matches!(outcome, Outcome::Unsolvable(Reason::Exhaustive { .. }))
        {
            return answer::write_proof(reading, outcome, out, run);
        }
        let prover = Prover::new(puzzle, reading.hole_names(), out, run);
        // What a glance settles has few positions to list.
        if glance(puzzle, FIRST_LOOK, run)?.is_none() && prover.by_cases(PATIENCE)? {
            return Ok(Some(Claim::Impossible));
        }
        match self
            .sieve(puzzle, run, &|store, listing| store.show(listing, &|trail| prover.by_trail(trail)))?
        {
            Ok(_) => Err(Error::Unsupported("that outcome is not the one of this puzzle".into())),
            Err(()) => Ok(Some(Claim::Impossible)),
        }
    }

    /// The goal's positions, unless there is nothing to sieve between them and the start.
    pub(super) fn goals_to_sieve(&self, puzzle: &Puzzle) -> Result<Option<Vec<Position>>> {
        if self.hosts.len() > 1 {
            return Err(Error::Unsupported("only a count or a census can be shared among processes".into()));
        }
        let goals = goal_positions(puzzle, "solving in a work folder")?;
        Ok(Some(goals).filter(|goals| goals.first().is_some_and(|&goal| goal != puzzle.start())))
    }

    /// A position of some solution, or else what `conclude` makes of the levels that show that there is none.
    fn sieve<T: Send>(
        &self,
        puzzle: &Puzzle,
        run: &Run,
        conclude: &(dyn Fn(&DiskStore, &Listing) -> Attempt<T> + Sync),
    ) -> Result<Result<Position, T>> {
        let goals = self.goals_to_sieve(puzzle)?.unwrap_or_default();
        Session::hold(self, puzzle, "a solution", run, &|session| {
            session.perform(&self.space(puzzle, run), &goals, &|store| {
                let listing = store.list()?;
                Ok(match store.meeting_point(listing)? {
                    Ok(position) => Ok(position),
                    Err(listing) => Err(conclude(store, &listing)?),
                })
            })
        })
    }
}
