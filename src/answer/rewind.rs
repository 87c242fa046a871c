//! The way back from a lost position.

use super::exhaust::find_in;
use super::hint::{Hint, needs_a_fixed_goal};
use super::outcome::Verdict;
use super::settle::{find_solution, glance};
use crate::board::{Goal, Jump, Position, Puzzle};
use crate::error::{Error, Result};
use crate::packed::Direction::{Backward, Forward};
use crate::prove::{class_forbids, program_effort};
use crate::random::Random;
use crate::run::Run;
use crate::schedule::{Effort, allowance};
use crate::sieve::{Front, Halt, Job, Level, Sets, Space, close_in, trace};

/// The effort after which [`take_back`] gives up.
const PATIENCE: Effort = Effort::seconds(20);
/// Positions of each level that get a quick search before the sieve.
const GLANCES: usize = 24;

/// The fewest jumps to take back so that the goal can be reached again, the latest jump first.
///
/// Any jump that could have led to the position may be taken back. The list is empty if the position is not
/// lost, and there is none if no number of jumps helps. On a large board this gives up with
/// [`Limit::Effort`](crate::Limit::Effort) after some seconds.
pub fn take_back(puzzle: &Puzzle, run: &Run) -> Result<Option<Vec<Jump>>> {
    needs_a_fixed_goal(puzzle, "taking back")?;
    if find_solution(puzzle, run)?.is_some() { Ok(Some(Vec::new())) } else { rewind(puzzle, run) }
}

impl Hint {
    /// [`take_back`] for the `puzzle` that this hint is about, without settling it a second time.
    pub fn take_back(&self, puzzle: &Puzzle, run: &Run) -> Result<Option<Vec<Jump>>> {
        if self.verdict == Verdict::Loses { rewind(puzzle, run) } else { take_back(puzzle, run) }
    }
}

/// For a puzzle that is known to be lost.
fn rewind(puzzle: &Puzzle, run: &Run) -> Result<Option<Vec<Jump>>> {
    if class_forbids(puzzle) {
        return Ok(None);
    }
    Space { before_step: Some(&allowance(PATIENCE)), ..Space::smallest(puzzle, run).one_ended() }
        .perform(&Rewind(puzzle))?
}

struct Rewind<'a>(&'a Puzzle);

impl Job for Rewind<'_> {
    type Output = Result<Option<Vec<Jump>>>;

    fn run<S: Sets>(&self, sets: &S) -> Result<Self::Output, Halt> {
        let puzzle = self.0;
        let goals = match puzzle.goal() {
            Goal::Pattern(pattern) => vec![pattern],
            Goal::OnePeg => {
                puzzle.board().classes().finishing_holes(puzzle.start()).pegs().map(Position::from).collect()
            }
            _ => Vec::new(),
        };
        // Neither of these leads back to the start, so its pagodas do not hold for them.
        let mut earlier = Front::new(sets, puzzle, Backward, &[puzzle.start()])?.unpruned();
        let mut winning = Front::new(sets, puzzle, Backward, &goals)?.unpruned();
        let mut later = Front::new(sets, puzzle, Forward, &[])?;
        loop {
            earlier.advance()?;
            if earlier.level.is_empty() {
                return Ok(Ok(None));
            } else if earlier.level.pegs() < winning.level.pegs() {
                continue;
            }
            let mut rescue = match search(sets, puzzle, &earlier.level) {
                Err(Error::Stopped(limit)) => return Err(limit.into()),
                Err(error) => return Ok(Err(error)),
                Ok(rescue) => rescue,
            };
            if rescue.is_none() && !goals.is_empty() {
                later.behind.clear();
                later.level = sets.intersection(&earlier.level, &earlier.level)?;
                let middle = close_in(&mut later, &mut winning, None)?;
                if let Some(position) =
                    middle.map(|(_, middle)| find_in(sets, &middle, |_| true)).transpose()?.flatten()
                {
                    let back =
                        trace(sets, position, Backward, later.behind.iter().rev(), |position| position)
                            .unwrap_or_default();
                    rescue = Some(back.into_iter().fold(position, Position::flipped));
                }
            }
            if let Some(position) = rescue {
                let lost = || Error::Internal("the way back to the position was lost".into());
                return Ok(way_back(sets, position, &earlier.behind).ok_or_else(lost).map(Some));
            }
        }
    }
}

/// The jumps that lead from an image of `position` through `levels` to the start, the latest first.
fn way_back<S: Sets>(sets: &S, position: Position, levels: &[S::Level]) -> Option<Vec<Jump>> {
    let (space, jumps) =
        (sets.space(), trace(sets, position, Forward, levels.iter().rev(), |position| position)?);
    let end = jumps.iter().copied().fold(position, Position::flipped);
    let turn = space.group.iter().find(|turn| turn.position(end) == space.start)?;
    Some(jumps.into_iter().rev().map(|jump| turn.jump(jump)).collect())
}

/// A position of `level` that can be won. For a hole to reach every one is tried, and else only a few.
fn search<S: Sets>(sets: &S, puzzle: &Puzzle, level: &S::Level) -> Result<Option<Position>> {
    let Space { run, before_step, .. } = sets.space();
    let effort = program_effort(puzzle.board());
    if let Goal::Reach(_) = puzzle.goal() {
        for (_, position) in (0..level.parts()).flat_map(|part| sets.positions(level, part)) {
            before_step.map_or(Ok(()), |spend| spend(effort * 8).map(drop))?;
            if find_solution(&puzzle.with_start(position)?, run)?.is_some() {
                return Ok(Some(position));
            }
        }
        return Ok(None);
    }
    for position in sets.sample(level, GLANCES, &mut Random::new(0)) {
        if glance(&puzzle.with_start(position)?, effort, run)?.is_some_and(|found| found.is_some()) {
            return Ok(Some(position));
        }
    }
    Ok(None)
}
