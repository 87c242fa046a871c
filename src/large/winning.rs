//! Hints and the fewest moves, from winning positions that are sieved on disk.

use super::session::Session;
use super::solving::FIRST_LOOK;
use super::workspace::Workspace;
use crate::answer::{self, Hint, Reason, Verdict, hint_within, shorten};
use crate::board::{Jump, Puzzle};
use crate::error::{Error, Limit, Result};
use crate::fold::{Prospect, fewest_moves, prospects};
use crate::partial::Partial;
use crate::run::{Run, Work};
use crate::shortest::Shortest;
use crate::sieve::{Sets, Tiled, TiledLevel};

impl Workspace {
    /// [`hint`](crate::hint) in this workspace, in one process, for one peg or a pattern. The winning positions stay
    /// in the folder, if it took those.
    pub fn hint(&self, puzzle: &Puzzle, run: &Run) -> Result<Hint> {
        self.goals_to_sieve(puzzle)?;
        let hint = hint_within(puzzle, FIRST_LOOK, run)?;
        if !matches!(hint.stopped, Some(Limit::Effort | Limit::Memory)) {
            return Ok(hint);
        }
        self.judge_on_disk(puzzle, hint, run)
    }

    /// [`hint_with_counts`](crate::hint_with_counts) in the same way. The winning positions must fit in memory.
    pub fn hint_with_counts(&self, puzzle: &Puzzle, run: &Run) -> Result<Hint> {
        if self.goals_to_sieve(puzzle)?.is_none() {
            return answer::hint_with_counts(puzzle, run);
        }
        let mut choices = hint_within(puzzle, FIRST_LOOK, run)?.choices;
        let Partial { known, stopped } =
            Partial::of(match choices.iter().all(|it| it.verdict == Verdict::Loses) {
                true => Ok(vec![Prospect::default(); choices.len()]),
                false => self.on_winning_levels(puzzle, 0, run, &|sets, levels| prospects(sets, levels)),
            })?;
        for (choice, prospect) in choices.iter_mut().zip(known.into_iter().flatten()) {
            (choice.verdict, choice.prospect) = (verdict(prospect.solutions.bits() > 0), Some(prospect));
        }
        Ok(Hint::of(puzzle, choices, stopped))
    }

    /// [`shortest`](crate::shortest) in this workspace, in one process. The winning positions must fit in memory,
    /// and stay in the folder.
    pub fn shortest(
        &self,
        puzzle: &Puzzle,
        run: &Run,
        mut on_improvement: impl FnMut(&Shortest),
    ) -> Result<Result<Shortest, Reason>> {
        let (outcome, sieve) = (self.solve(puzzle, run)?, || self.shortest_on_disk(puzzle, run));
        shorten(puzzle, outcome, (FIRST_LOOK, &sieve), run, &mut on_improvement)
    }

    /// Gives every jump of `hint` its verdict, unless a limit comes first.
    pub(super) fn judge_on_disk(&self, puzzle: &Puzzle, mut hint: Hint, run: &Run) -> Result<Hint> {
        let (start, choices) = (puzzle.start(), &hint.choices);
        let sieved = self.on_winning_levels(puzzle, start.len().saturating_sub(1), run, &|sets, levels| {
            let wins = |jump| sets.find(&levels[0], start.flipped(jump)).is_some();
            Ok(Vec::from_iter(choices.iter().map(|choice| verdict(wins(choice.jump)))))
        });
        let Partial { known, stopped } = Partial::of(sieved)?;
        hint.choices.iter_mut().zip(known.into_iter().flatten()).for_each(|(choice, it)| choice.verdict = it);
        Ok(Hint::of(puzzle, hint.choices, stopped))
    }

    pub(super) fn shortest_on_disk(&self, puzzle: &Puzzle, run: &Run) -> Result<Option<Vec<Jump>>> {
        self.on_winning_levels(puzzle, 0, run, &|sets, levels| fewest_moves(sets, levels))
    }

    /// What `study` makes of the winning levels with at least `least` pegs, the lowest first.
    fn on_winning_levels<T: Send>(
        &self,
        puzzle: &Puzzle,
        least: usize,
        run: &Run,
        study: &(dyn Fn(&Tiled, &[TiledLevel]) -> Work<T> + Sync),
    ) -> Result<T> {
        let goals = self.goals_to_sieve(puzzle)?;
        let goals = goals.ok_or_else(|| Error::Internal("there is nothing to sieve".into()))?;
        Session::hold(self, puzzle, "the winning positions", run, &|session| {
            session.perform(&self.space(puzzle, run), &goals, &|store| {
                let levels = store.winning_levels(least)?;
                Ok(study(store.sets(), &levels)?)
            })
        })
    }
}

fn verdict(wins: bool) -> Verdict {
    if wins { Verdict::Wins } else { Verdict::Loses }
}
