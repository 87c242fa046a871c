//! For each first jump, the number of solutions that go on from it and the odds that random play finds one.

use num_bigint::BigUint;

use super::tally::Tallies;
use super::walk::{adjust, walk};
use crate::board::{Position, Puzzle};
use crate::packed::Direction::Backward;
use crate::packed::{Rules, with_width};
use crate::run::Work;
use crate::sieve::{Halt, Job, Sets, Space, Values, winning_levels};

/// What lies ahead of a position.
#[derive(Debug, Clone, Default, PartialEq)]
#[non_exhaustive]
pub struct Prospect {
    /// The number of solutions from there.
    pub solutions: BigUint,
    /// The chance of reaching the goal from there if every jump is drawn evenly from the legal ones.
    pub odds: f64,
}

/// Gives the prospect after each legal jump. The goals have fewer pegs than the start.
pub(crate) struct ProspectsJob<'a> {
    pub(crate) puzzle: &'a Puzzle,
    pub(crate) goals: &'a [Position],
}

impl Job for ProspectsJob<'_> {
    type Output = Vec<Prospect>;

    fn run<S: Sets>(&self, sets: &S) -> Result<Vec<Prospect>, Halt> {
        Ok(prospects(sets, &winning_levels(sets, self.puzzle, self.goals)?.unwrap_or_default())?)
    }
}

/// The prospect after each legal jump, from the winning `levels`, the goal first. There are none if all is lost.
pub(crate) fn prospects<S: Sets>(sets: &S, levels: &[S::Level]) -> Work<Vec<Prospect>> {
    let &Space { board, start, .. } = sets.space();
    let after = board.legal_jumps(start).map(|jump| start.flipped(jump));
    // From the goal up to the level after the first jump.
    let Some((_, levels @ [.., last])) = levels.split_last() else {
        return Ok(after.map(|_| Prospect::default()).collect());
    };
    let first = (Tallies::ones(sets, &levels[0])?, sets.fill(&levels[0], |_| 1.0)?);
    let (tallies, odds) = walk(sets, levels, Backward, first, |jumps, level, (_, odds)| match jumps {
        0 => Ok(()),
        _ => with_width!(board, N => share_out::<S, N>(sets, level, odds)),
    })?;
    let prospect = |slot| Prospect { solutions: tallies.get(slot), odds: *odds.get(slot) };
    Ok(after.map(|position| sets.find(last, position).map(prospect).unwrap_or_default()).collect())
}

/// Turns the sum of the odds after each jump into their mean.
fn share_out<S: Sets, const N: usize>(sets: &S, level: &S::Level, odds: &mut Values<f64>) -> Work<()> {
    let rules = Rules::<N>::new(sets.space().board, sets.space().run)?;
    adjust(sets, level, odds, |odds, position| *odds /= rules.jump_count(position.into()) as f64)
}
