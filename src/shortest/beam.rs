//! The beams that look for shorter solutions: what each prefers, how wide it is, and whom it keeps.
//!
//! What a beam should prefer differs from board to board, and by several moves. So before a very wide one,
//! narrow *pilots* try out some styles, and it takes that of the best.

use super::level::{Level, PARTS, Way};
use super::task::Shortest;
use crate::board::Puzzle;
use crate::packed::Direction::{Backward, Forward};
use crate::packed::Pegs;
use crate::random::Random;
use crate::run::{Run, Work};
use crate::search::{Objective, Scorer, Shape, Weighting};

/// Where the exact search is out of reach, the beams end with this many: the last has 2 million positions.
pub(super) const ROUNDS: usize = 33;
/// With up to so many moves between the bounds, a proof is near. Beams then keep to one style, and double in width.
pub(super) const NEAR: usize = 2;
/// Else pilots go out from this round on.
const FIRST_PILOTED: usize = 23;
/// Together they cost as much as the beam after them.
const PILOTS: usize = 16;
/// A pilot may use so many moves more than the best solution, or nearly all would fail and none stand out.
const LEEWAY: usize = 2;

/// What pilots draw from.
const PRICES: [i32; 7] = [48, 64, 96, 160, 256, 400, 640];
const FORESIGHTS: [i32; 4] = [3, 5, 7, 9];
const PULLS: [i32; 4] = [0, 16, 48, 96];

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Style {
    /// Which of the sides advances.
    pub(super) side: usize,
    shape: Shape,
    /// What a move costs in the units of the score,
    price: i32,
    /// and in tenths of that, one that the bound only foresees: it can still capture pegs.
    foresight: i32,
    /// See [`Weighting::pull`].
    pull: i32,
}

impl Style {
    /// The best single style: its proportions tell the positions of shortest solutions from the rest of their levels
    /// on square, diagonal and triangular boards alike.
    const SWEEPING: Style = Style { side: 0, shape: Shape::Exposed, price: 256, foresight: 5, pull: 0 };
    /// From each end. They take more moves, but seldom get stuck.
    const STEADY: [Style; 2] = [
        Style { side: 0, shape: Shape::Compact, price: 96, foresight: 9, pull: 16 },
        Style { side: 1, shape: Shape::Compact, price: 64, foresight: 9, pull: 16 },
    ];
    /// Those that take turns while a proof is far off.
    const CYCLE: [Style; 5] = [
        Style::SWEEPING,
        Style::STEADY[1],
        Style { foresight: 3, pull: 48, ..Style::SWEEPING },
        Style::STEADY[0],
        Style { foresight: 7, pull: 16, ..Style::SWEEPING },
    ];

    /// What the pilot with this `number` makes of it. The first keeps it, and the second tries the other shape where
    /// there is one. The price and the foresight make up for each other, so most draw both anew.
    fn varied(self, number: usize, random: &mut Random) -> Style {
        let mut draw = |choices: &[i32]| choices[random.below(choices.len())];
        match number {
            0 => self,
            1 if (self.side, self.shape) == (0, Shape::Compact) => Style::SWEEPING,
            1 => Style::STEADY[self.side],
            _ if number % 4 == 2 => Style { pull: draw(&PULLS), ..self },
            _ => Style { price: draw(&PRICES), foresight: draw(&FORESIGHTS), ..self },
        }
    }
}

/// A beam, which drops all but the best positions of each level.
pub(super) struct Beam<const N: usize> {
    pub(super) style: Style,
    pub(super) width: usize,
    pub(super) scorer: Scorer<N>,
    pub(super) budget: usize,
    is_pilot: bool,
    /// The same after a pilot, and two on where the width is to double.
    pub(super) next_round: usize,
}

/// Chooses one beam after another.
#[derive(Default)]
pub(super) struct Beams {
    /// Whether the exact search has given up, so that no proof is near.
    pub(super) are_alone: bool,
    /// For each end, the last style that its pilots chose.
    champions: [Option<Style>; 2],
    /// The pilots since then, each with the moves of its solution, if it has one.
    pilots: Vec<(Option<usize>, Style)>,
}

impl Beams {
    /// The beam of this round, which is wider than the last, or a pilot for it.
    pub(super) fn next<const N: usize>(
        &mut self,
        round: usize,
        puzzle: &Puzzle,
        best: &Shortest,
        run: &Run,
    ) -> Work<Beam<N>> {
        let (side, loosest) = (round % 2, best.length() - 1);
        let width = [32, 48][side] << (round / 2);
        let is_near = !self.are_alone && best.length() <= best.lower_bound + NEAR;
        let is_piloted = !is_near && round >= FIRST_PILOTED;
        let is_pilot = is_piloted && self.pilots.len() < PILOTS;
        let seed = (round + if is_pilot { ROUNDS * (1 + self.pilots.len()) } else { 0 }) as u64;
        let (style, width, budget) = if is_pilot {
            let first = [Style::SWEEPING, Style::STEADY[1]][side];
            let leader = self.leader(side).or(self.champions[side]).unwrap_or(first);
            let style = leader.varied(self.pilots.len(), &mut Random::new(seed));
            self.pilots.push((None, style));
            (style, width / PILOTS, best.length() + LEEWAY)
        } else if let Some(style) = self.leader(side).filter(|_| is_piloted) {
            self.champions[side] = Some(style);
            (style, width, loosest)
        } else {
            let style = if is_near { Style::SWEEPING } else { Style::CYCLE[round % Style::CYCLE.len()] };
            // A tight budget keeps a beam to the positions that the bounds favour, and the two ends often meet even if
            // it is too small. So in a wide gap only one round in three has the loosest that is of use.
            (style, width, if round.is_multiple_of(3) { loosest } else { loosest.min(best.lower_bound + 1) })
        };
        if !is_pilot {
            self.pilots.clear();
        }
        let weighting = Weighting { pull: style.pull, inward: 0, noise: 8, seed };
        let objective = Objective::new(puzzle, [Forward, Backward][style.side]);
        let scorer = Scorer::of_shape(style.shape, &objective, weighting, run)?;
        let next_round = round + usize::from(!is_pilot) + usize::from(is_near);
        Ok(Beam { style, width, scorer, budget, is_pilot, next_round })
    }

    /// Notes that the last beam has arrived in so many `moves`.
    pub(super) fn record<const N: usize>(&mut self, beam: &Beam<N>, moves: usize) {
        if let Some((result, _)) = self.pilots.last_mut().filter(|_| beam.is_pilot) {
            *result = Some(moves);
        }
    }

    /// The style of the pilot from this end that has done best, or of the last of those.
    fn leader(&self, side: usize) -> Option<Style> {
        let arrived = self.pilots.iter().filter(|(moves, style)| moves.is_some() && style.side == side);
        arrived.rev().min_by_key(|(moves, _)| moves).map(|&(_, style)| style)
    }
}

impl<const N: usize> Beam<N> {
    pub(super) fn keep_best(&self, level: &mut Level<N>, run: &Run) -> Work<()> {
        let Style { price, foresight, .. } = self.style;
        // A move in progress can still capture pegs too, so it is cheaper than one that is over.
        let cost = |way: &Way<N>| {
            let (made, parts) = (PARTS * way.moves, i32::from(PARTS));
            let tenths = 10 * i32::from(made) + foresight * i32::from(way.total - made)
                - 3 * parts * i32::from(way.heads != Pegs::EMPTY);
            (tenths * price / (10 * parts)).saturating_sub(way.score)
        };
        let _lease = run.lease(level.len() * size_of::<i32>())?;
        let mut costs = Vec::with_capacity(level.len());
        costs.extend(level.iter().map(|entry| cost(&entry.1)));
        let (cheaper, &mut cutoff, _) = costs.select_nth_unstable(self.width);
        let mut ties = cheaper.iter().filter(|&&cost| cost == cutoff).count();
        run.check()?;
        level.retain(|(_, way)| {
            let is_tie = cost(way) == cutoff && ties > 0;
            ties -= usize::from(is_tie);
            is_tie || cost(way) < cutoff
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_wide_beam_takes_the_style_of_its_best_pilot_and_hands_it_on_to_its_own_end() {
        let (puzzle, run) = (Puzzle::builtin("triangle5").unwrap(), Run::new());
        let solution = crate::solve(&puzzle, &run).unwrap().solution().unwrap().clone();
        let (best, mut beams) = (Shortest { solution, lower_bound: 0, stopped: None }, Beams::default());
        let next = |beams: &mut Beams, round| beams.next::<1>(round, &puzzle, &best, &run).unwrap();
        assert!(!next(&mut beams, FIRST_PILOTED - 1).is_pilot);

        let mut styles = Vec::new();
        for number in 0..PILOTS {
            let pilot = next(&mut beams, FIRST_PILOTED);
            assert!(pilot.is_pilot && pilot.budget > best.length());
            // The fourth does best, and every other one never arrives.
            if number % 2 == 1 {
                beams.record(&pilot, pilot.budget - usize::from(number == 3));
            }
            styles.push(pilot.style);
        }
        let wide = next(&mut beams, FIRST_PILOTED);
        assert!(![styles[0], styles[PILOTS - 1]].contains(&styles[3]));
        assert_eq!((wide.is_pilot, wide.style, wide.budget), (false, styles[3], best.length() - 1));

        let other_end = Vec::from_iter((0..=PILOTS).map(|_| next(&mut beams, FIRST_PILOTED + 1).style.side));
        assert!(!other_end.contains(&wide.style.side));
        assert_eq!(next(&mut beams, FIRST_PILOTED + 2).style, wide.style);
    }

    #[test]
    fn near_a_proof_beams_double_in_width_and_have_no_pilots() {
        let (puzzle, run) = (Puzzle::builtin("triangle5").unwrap(), Run::new());
        let solution = crate::solve(&puzzle, &run).unwrap().solution().unwrap().clone();
        let best = Shortest { lower_bound: solution.moves().count() - NEAR, solution, stopped: None };
        let next = |round| Beams::default().next::<1>(round, &puzzle, &best, &run).unwrap();
        let (first, second) = (next(FIRST_PILOTED), next(next(FIRST_PILOTED).next_round));
        assert!(!first.is_pilot && !second.is_pilot);
        assert_eq!((second.style, second.width), (first.style, 2 * first.width));
    }
}
