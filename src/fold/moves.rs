//! A solution with the fewest moves, by a fold over the winning positions.
//!
//! It needs no lower bound, so its cost is that of a count, however far the bounds of `shortest` are apart.

use super::walk::walk;
use crate::board::{Board, Hole, Jump, Position, Puzzle};
use crate::packed::Direction::Forward;
use crate::run::Work;
use crate::sieve::{Halt, Job, Level, Passage, Sets, Value, Values, winning_levels};

/// The bits of a [`Way`] that stand for holes.
const HOLES: usize = 120;

/// The cheapest ways from the start to a position. One that costs a move more is of no use, since the cheaper one
/// can spend that move to go on with any peg.
///
/// The low bits are the holes in which the last move of such a way ends. The top byte is the moves taken from 255,
/// so that the default is worse than any way.
#[derive(Clone, Copy, Default)]
struct Way(u128);

impl Way {
    const START: Way = Way(u128::MAX << HOLES);

    fn moves(self) -> u8 {
        !((self.0 >> HOLES) as u8)
    }
}

impl Value for Way {
    #[inline(always)]
    fn take_in(&mut self, before: &Way, passage: impl FnOnce() -> Passage) {
        let Passage { leaving, arriving } = passage();
        let goes_on = before.0 & 1 << leaving.from.index() != 0;
        let (own, offered) = (self.0 >> HOLES, (before.0 >> HOLES).saturating_sub((!goes_on).into()));
        let kept = if own >= offered { self.0 } else { 0 };
        self.0 = kept | if offered >= own { offered << HOLES | 1 << arriving.to.index() } else { 0 };
    }
}

/// Gives what [`fewest_moves`] does. The goals have fewer pegs than the start.
pub(crate) struct MovesJob<'a> {
    pub(crate) puzzle: &'a Puzzle,
    pub(crate) goals: &'a [Position],
}

impl MovesJob<'_> {
    pub(crate) fn takes(board: &Board) -> bool {
        board.hole_count() <= HOLES
    }
}

impl Job for MovesJob<'_> {
    type Output = Option<Vec<Jump>>;

    fn run<S: Sets>(&self, sets: &S) -> Result<Self::Output, Halt> {
        Ok(fewest_moves(sets, &winning_levels(sets, self.puzzle, self.goals)?.unwrap_or_default())?)
    }
}

/// The jumps of a solution with the fewest moves, from the winning `levels`, the goal first. The group keeps the
/// start, and [`MovesJob::takes`] the board.
pub(crate) fn fewest_moves<S: Sets>(sets: &S, levels: &[S::Level]) -> Work<Option<Vec<Jump>>> {
    let (Some(goal), Some(start)) = (levels.first(), levels.last()) else { return Ok(None) };
    let mut moves = Vec::new();
    walk(sets, levels, Forward, sets.fill(start, |_| Way::START)?, |_, level, ways| {
        moves_alone(sets, level, ways).map(|alone| moves.push(alone))
    })?;
    moves.reverse();

    let chart = Chart { sets, levels, moves };
    let ends = (0..goal.parts()).flat_map(|part| sets.positions(goal, part));
    let end = ends.filter_map(|(_, end)| Some((chart.moves(0, end)?, end))).min();
    Ok(end.and_then(|(moves, end)| chart.way_to(0, end, moves, None)))
}

/// A byte for each position is enough to find the way again.
fn moves_alone<S: Sets>(sets: &S, level: &S::Level, ways: &Values<Way>) -> Work<Values<u8>> {
    let lease = sets.lease_values::<u8>(level)?;
    let parts = sets.space().run.map(&ways.parts, |ways| Ok(ways.iter().map(|way| way.moves()).collect()))?;
    Ok(Values { parts, lease })
}

/// The fewest moves from the start to each winning position, by its jumps to the goal.
struct Chart<'a, S: Sets> {
    sets: &'a S,
    levels: &'a [S::Level],
    moves: Vec<Values<u8>>,
}

impl<S: Sets> Chart<'_, S> {
    fn moves(&self, level: usize, position: Position) -> Option<u8> {
        let slot = self.sets.find(self.levels.get(level)?, position)?;
        Some(*self.moves[level].get(slot))
    }

    /// The jumps of a way to `position` in its fewest `moves`, whose last jump lands on `head` if that is given.
    fn way_to(&self, level: usize, position: Position, moves: u8, head: Option<Hole>) -> Option<Vec<Jump>> {
        if level + 1 == self.levels.len() {
            return head.is_none().then(Vec::new);
        }
        let jumps = self.sets.space().board.jumps().iter();
        jumps.filter(|jump| head.is_none_or(|head| head == jump.to)).find_map(|&jump| {
            let before = position.before(jump)?;
            let mut way = match moves.checked_sub(self.moves(level + 1, before)?)? {
                0 => self.way_to(level + 1, before, moves, Some(jump.from))?,
                _ => self.way_to(level + 1, before, moves - 1, None)?,
            };
            way.push(jump);
            Some(way)
        })
    }
}
