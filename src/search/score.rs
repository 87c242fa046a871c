//! How promising a position looks.
//!
//! A peg with no neighbour is hard to remove, so positions that win tend to be compact. The score is a
//! reward for each pair of neighbouring pegs, less a cost for each peg that grows with its way to the goal.
//!
//! Positions that win in few moves look different: their pegs stand where another can take them in passing. That is
//! the second [`Shape`].

use super::Objective;
use crate::board::{Board, Goal, Hole, Jump, Position};
use crate::packed::{Direction, Pegs};
use crate::prove::{Ending, fibonacci_weights};
use crate::random::Random;
use crate::run::{Lease, Run, Work};

/// The reward for a pair of neighbours. The other terms are measured against it.
const PAIR: i32 = 32;

/// What a score rewards, besides the terms of its [`Weighting`].
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Shape {
    /// Every pair of neighbours.
    Compact,
    /// Each jump of the board that leads over a peg. Of the pairs, only those count in which just one peg could
    /// jump over the other: it is at the rim, and needs the other to get away. For forward searches.
    Exposed,
}

impl Shape {
    /// For each hole, the holes with which it makes a pair, and the reward for a peg in it.
    fn rewards<const N: usize>(self, board: &Board) -> Vec<(Pegs<N>, i32)> {
        if self == Shape::Compact {
            return board.neighbours().iter().map(|holes| (Pegs::of(holes.iter().copied()), 0)).collect();
        }
        let mut rewards = vec![(Pegs::EMPTY, 0); board.hole_count()];
        for &Jump { from, over, .. } in board.jumps() {
            // Where each can jump over the other, the second jump takes the pair out again.
            for (hole, other) in [(from, over), (over, from)] {
                rewards[hole.index()].0 = rewards[hole.index()].0 ^ Pegs::one(other);
            }
            rewards[over.index()].1 += PAIR;
        }
        rewards
    }
}

/// One way to weigh the terms of the score.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Weighting {
    /// The cost of a peg at the greatest distance from the goal.
    pub(crate) pull: i32,
    /// The worth of a peg for each hole next to it, filled or not. It draws pegs off the rim.
    pub(crate) inward: i32,
    /// The greatest random cost of a hole. It makes searches with different seeds go different ways.
    pub(crate) noise: usize,
    pub(crate) seed: u64,
}

pub(crate) struct Scorer<const N: usize> {
    jumps: Vec<Change<N>>,
    /// The worth of a peg in each hole, and the neighbours of that hole.
    holes: Vec<(i32, Pegs<N>)>,
    pair: i32,
    _lease: Lease,
}

/// What a step does to the score.
struct Change<const N: usize> {
    /// The neighbours, outside the jump, of its three holes.
    around: [Pegs<N>; 3],
    per_pair: i32,
    constant: i32,
}

impl<const N: usize> Scorer<N> {
    pub(crate) fn new(objective: &Objective<N>, weighting: Weighting, run: &Run) -> Work<Self> {
        Scorer::of_shape(Shape::Compact, objective, weighting, run)
    }

    pub(crate) fn of_shape(
        shape: Shape,
        objective: &Objective<N>,
        weighting: Weighting,
        run: &Run,
    ) -> Work<Self> {
        let board = objective.puzzle.board();
        let lease = run.lease(board.jumps().len() * size_of::<Change<N>>())?;
        let is_regression =
            matches!((objective.direction, objective.puzzle.goal()), (Direction::Backward, Goal::Reach(_)));
        let pair = if matches!(objective.puzzle.goal(), Goal::Reach(_)) { 0 } else { PAIR };
        let mut values = if is_regression {
            regression_values(objective, weighting)
        } else {
            hole_values(objective, weighting)
        };
        let mut random = Random::new(weighting.seed);
        let (neighbours, rewards): (Vec<Pegs<N>>, Vec<i32>) = shape.rewards(board).into_iter().unzip();
        for (value, reward) in values.iter_mut().zip(rewards) {
            *value += reward + random.below(weighting.noise + 1) as i32;
        }

        let sign = if objective.direction == Direction::Forward { 1 } else { -1 };
        let change = |jump: &Jump| {
            let [from, over, to] = jump.holes().map(Hole::index);
            let outside = !Pegs::of(jump.holes());
            let parted = if neighbours[from].has(jump.over) { pair } else { 0 };
            Change {
                around: [from, over, to].map(|hole| neighbours[hole] & outside),
                per_pair: sign * pair,
                constant: sign * (values[to] - values[from] - values[over] - parted),
            }
        };
        let jumps = board.jumps().iter().map(change).collect();
        Ok(Scorer { jumps, holes: values.into_iter().zip(neighbours).collect(), pair, _lease: lease })
    }

    /// What a peg in `hole` adds to the score of `pegs`, for a step that is more than one jump.
    #[inline(always)]
    pub(crate) fn worth(&self, pegs: Pegs<N>, hole: Hole) -> i32 {
        let (value, neighbours) = self.holes[hole.index()];
        value + self.pair * (pegs & neighbours).count() as i32
    }

    /// What the score gains by a step with jump number `jump` from `pegs`.
    #[inline(always)]
    pub(crate) fn gain(&self, pegs: Pegs<N>, jump: usize) -> i32 {
        let change = &self.jumps[jump];
        let [from, over, to] = &change.around;
        let pairs =
            (pegs & *to).count() as i32 - (pegs & *from).count() as i32 - (pegs & *over).count() as i32;
        change.constant + change.per_pair * pairs
    }
}

/// The worth of a peg in each hole. A backward search is a forward search on the complement, so there it is
/// the empty holes that should keep together and near those of the start.
fn hole_values<const N: usize>(objective: &Objective<N>, weighting: Weighting) -> Vec<i32> {
    let (puzzle, board) = (objective.puzzle, objective.puzzle.board());
    let targets = match (objective.direction, Ending::of(puzzle)) {
        (Direction::Backward, _) => board.full() ^ puzzle.start(),
        (_, Some(Ending::Exactly(holes) | Ending::OneOf(holes))) => holes,
        (_, Some(Ending::Covering(holes))) => return nearness(objective, holes),
        _ => Position::default(),
    };
    let distances = board.distances(targets);
    let farthest = distances.iter().flatten().copied().max().unwrap_or(0).max(1);
    let value = |(steps, neighbours): (&Option<usize>, &Vec<Hole>)| {
        let (steps, neighbours) = (steps.unwrap_or(0) as i32, neighbours.len() as i32);
        let cost = weighting.pull * steps / farthest as i32 - weighting.inward * neighbours;
        if objective.direction == Direction::Forward { -cost } else { cost - PAIR * neighbours }
    };
    distances.iter().zip(board.neighbours()).map(value).collect()
}

/// Values that fall by the golden ratio with each step from `target`, scaled to the nearest peg.
/// A jump toward the target keeps their sum, and any other wastes some.
fn nearness<const N: usize>(objective: &Objective<N>, target: Position) -> Vec<i32> {
    let weights = fibonacci_weights(&objective.puzzle.board().distances(target), 40);
    let nearest = objective.puzzle.start().pegs().map(|peg| weights[peg.index()]).max().unwrap_or(1).max(1);
    weights.iter().map(|weight| (weight * i64::from(16 * PAIR) / nearest).min(1 << 18) as i32).collect()
}

/// Backward from a hole to reach, pegs should waste little and get into the start.
fn regression_values<const N: usize>(objective: &Objective<N>, weighting: Weighting) -> Vec<i32> {
    let Goal::Reach(hole) = objective.puzzle.goal() else { return Vec::new() };
    let start = objective.puzzle.start();
    let values = objective.puzzle.board().holes().zip(nearness(objective, Position::from(hole)));
    values
        .map(|(hole, value)| {
            if start.has(hole) {
                -value
            } else {
                -value - value * (weighting.pull + PAIR) / (8 * PAIR) - PAIR
            }
        })
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::Puzzle;

    #[test]
    fn the_gains_of_an_exposed_shape_add_up_to_its_plain_score() {
        for name in ["english", "triangle6"] {
            let (puzzle, mut random) = (Puzzle::builtin(name).unwrap(), Random::new(0));
            let (board, weighting) = (puzzle.board(), Weighting { pull: 0, inward: 0, noise: 0, seed: 0 });
            let objective = Objective::<1>::new(&puzzle, Direction::Forward);
            let scorer = Scorer::of_shape(Shape::Exposed, &objective, weighting, &Run::new()).unwrap();
            let plain = |position: Position| {
                let is_mutual = |jump: &Jump| {
                    board.jumps().iter().any(|back| [back.over, back.from] == [jump.from, jump.over])
                };
                let over_pegs = board.jumps().iter().filter(|jump| position.has(jump.over));
                over_pegs
                    .map(|jump| PAIR + PAIR * i32::from(position.has(jump.from) && !is_mutual(jump)))
                    .sum::<i32>()
            };
            let mut position = puzzle.start();
            while let legal @ [_, ..] = &Vec::from_iter(board.legal_jumps(position))[..] {
                let jump = legal[random.below(legal.len())];
                let gain = scorer.gain(position.into(), board.jumps().binary_search(&jump).unwrap());
                assert_eq!(gain, plain(position.flipped(jump)) - plain(position), "{name} {jump:?}");
                position = position.flipped(jump);
            }
        }
    }
}
