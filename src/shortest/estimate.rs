//! A lower bound on the moves between a position and the far end of the puzzle, after Barker and Korf.
//!
//! Between an earlier and a later position:
//!
//! 1. Each corner that is full at first and must be emptied needs a move that starts there.
//! 2. So does each other Merson region, and regions that share no hole need different moves.
//! 3. Pegs of a type that no corner peg can ever capture must fall to other moves, and one move captures at
//!    most one peg on each hole.
//! 4. The last move is made by a peg of a type that the goal has.
//!
//! The moves of 2 and of 3 may be the same ones, but they start in no corner that counts. So the bound is
//! the first number plus the greater of the other two. The last move is one more if its type shows that it
//! is none of those that were counted; a move of 2 can have any type.

use std::hint::select_unpredictable;

use super::regions::{merson_regions, peg_types, prey};
use crate::board::{Hole, Position, Puzzle};
use crate::packed::{Direction, Pegs};

pub(super) struct Estimate<const N: usize> {
    direction: Direction,
    /// The corners that count when they are full (forward) or empty (backward).
    corners: Pegs<N>,
    /// Regions are numbered, and a set of them is a `Pegs` too.
    regions: Pegs<N>,
    /// For each byte of a position, the regions that its empty holes leave incomplete.
    gaps: Vec<[Pegs<N>; 256]>,
    /// For each byte of a set of regions.
    picks: Vec<[Pick<N>; 256]>,
    hard_types: Vec<PegType<N>>,
    /// The holes whose pegs can make the last move. Backward, all.
    finishers: Pegs<N>,
}

/// Some of eight regions, picked in their order so that they share no hole.
#[derive(Clone, Copy)]
struct Pick<const N: usize> {
    count: u16,
    holes: Pegs<N>,
    /// The regions that share no hole with them.
    apart: Pegs<N>,
}

/// A type of peg that no corner peg captures.
struct PegType<const N: usize> {
    holes: Pegs<N>,
    /// The holes whose pegs can capture it.
    hunters: Pegs<N>,
    /// By the number of its pegs, the moves that must capture some: all of them, and those after one that is under way.
    moves: Vec<[u16; 2]>,
    /// Whether none of those can be the last move.
    is_early: bool,
}

impl<const N: usize> Estimate<N> {
    /// Forward it bounds the moves from a position to the `goals`, backward those from the start to it.
    pub(super) fn new(puzzle: &Puzzle, goals: &[Position], direction: Direction) -> Self {
        let (board, start) = (puzzle.board(), puzzle.start());
        // A last peg has just landed, so even the corner that it stands in was emptied on the way.
        let kept = goals.first().copied().filter(|goal| goal.len() > 1).unwrap_or_default();
        let mut regions = match direction {
            Direction::Forward => merson_regions(board, board.full() ^ kept, |_| true),
            Direction::Backward => merson_regions(board, start, |region| region & start == region),
        };
        let corners = regions
            .extract_if(.., |region| region.len() == 1)
            .fold(Position::default(), |all, one| all | one);
        // Regions are picked greedily, so those that stand in the way of few others come first.
        let overlaps =
            |region: &Position| regions.iter().filter(|&&other| !(other & *region).is_empty()).count();
        let mut ranked = regions.clone();
        ranked.sort_by_cached_key(|region| (region.len(), overlaps(region)));
        ranked.truncate(64 * N);
        let those = |holds: &dyn Fn(Position) -> bool| {
            Pegs::of((0..ranked.len()).filter(|&index| holds(ranked[index])).map(Hole::new))
        };

        let gaps_of_byte = |byte: usize| {
            let with_bit: [Pegs<N>; 8] =
                std::array::from_fn(|bit| those(&|region| region.has(Hole::new(byte * 8 + bit))));
            std::array::from_fn(|pegs| {
                (0..8).filter(|bit| pegs >> bit & 1 == 0).fold(Pegs::EMPTY, |gaps, bit| gaps | with_bit[bit])
            })
        };
        let picks_of_byte = |byte: usize| {
            let mut picks = [Pick { count: 0, holes: Pegs::EMPTY, apart: !Pegs::EMPTY }; 256];
            for (bit, &region) in ranked.iter().skip(8 * byte).take(8).enumerate() {
                let apart = those(&|other| (other & region).is_empty());
                for earlier in 0..1 << bit {
                    let pick = picks[earlier];
                    picks[earlier | 1 << bit] = match pick.holes & region.into() == Pegs::EMPTY {
                        true => Pick {
                            count: pick.count + 1,
                            holes: pick.holes | region.into(),
                            apart: pick.apart & apart,
                        },
                        false => pick,
                    };
                }
            }
            picks
        };
        let finishers = match direction {
            Direction::Forward => peg_types(board)
                .into_iter()
                .filter(|&holes| goals.iter().any(|&goal| !(goal & holes).is_empty()))
                .fold(Position::default(), |all, holes| all | holes),
            Direction::Backward => board.full(),
        };
        Estimate {
            direction,
            corners: corners.into(),
            regions: those(&|_| true),
            gaps: (0..8 * board.hole_count().div_ceil(64)).map(gaps_of_byte).collect(),
            picks: (0..ranked.len().div_ceil(8)).map(picks_of_byte).collect(),
            hard_types: hard_to_capture(puzzle, goals, direction, corners, finishers),
            finishers: finishers.into(),
        }
    }

    /// Of its large tables.
    pub(super) fn bytes(&self) -> usize {
        size_of_val(&self.gaps[..]) + size_of_val(&self.picks[..])
    }

    #[inline(always)]
    fn incomplete(&self, pegs: Pegs<N>) -> Pegs<N> {
        let mut regions = Pegs::EMPTY;
        for (word, gaps) in pegs.0.into_iter().zip(self.gaps.as_chunks::<8>().0) {
            for (byte, gaps) in word.to_le_bytes().into_iter().zip(gaps) {
                regions = regions | gaps[usize::from(byte)];
            }
        }
        regions
    }

    /// The holes from which a new move may start, going forward, if it and all later ones are to be at most
    /// `allowed`. With no move to spare, it must be one of those that the bound counts.
    #[inline(always)]
    pub(super) fn openings(&self, pegs: Pegs<N>, allowed: usize) -> Pegs<N> {
        let corners = self.corners & pegs;
        let within = |others: u16, holes: Pegs<N>| {
            let needed = corners.count() + usize::from(others);
            (!Pegs::EMPTY).only_if(needed < allowed) | (corners | holes).only_if(needed == allowed)
        };
        let (mut regions, mut count, mut holes) = (self.regions & !self.incomplete(pegs), 0, Pegs::EMPTY);
        for (byte, picks) in self.picks.iter().enumerate() {
            let pick = &picks[byte_of(regions, byte)];
            (regions, count, holes) = (regions & pick.apart, count + pick.count, holes | pick.holes);
        }
        let mut openings = within(count, holes);
        let ends_apart = corners & self.finishers == Pegs::EMPTY;
        for kind in &self.hard_types {
            let moves = kind.moves[(pegs & kind.holes).count()][0];
            let holes = kind.hunters.only_if(moves > 0) | self.finishers.only_if(allowed == 1);
            openings = openings & within(moves + u16::from(ends_apart & kind.is_early), holes);
        }
        openings
    }

    /// The moves from a position where no move is in progress.
    pub(super) fn moves(&self, pegs: Pegs<N>) -> u16 {
        let mut forecasts = [Forecast::new(pegs, Pegs::EMPTY)];
        self.complete(&mut forecasts);
        forecasts[0].moves
    }

    /// Works out their `moves`, one term at a time for all of them: short loops keep the processor busier.
    /// Not for positions on the last level.
    #[inline(always)]
    pub(super) fn complete(&self, forecasts: &mut [Forecast<N>]) {
        let is_forward = self.direction == Direction::Forward;
        for forecast in &mut *forecasts {
            // Going on, the move breaks the regions that its peg stands in, and no other that is full now.
            forecast.regions = match is_forward {
                true => self.regions & !self.incomplete(forecast.pegs ^ forecast.head),
                false => self.incomplete(forecast.pegs),
            };
        }
        for (byte, picks) in self.picks.iter().enumerate() {
            for forecast in &mut *forecasts {
                let pick = &picks[byte_of(forecast.regions, byte)];
                (forecast.regions, forecast.moves) =
                    (forecast.regions & pick.apart, forecast.moves + pick.count);
            }
        }
        for kind in &self.hard_types {
            let (hunters, holes, needed) = (kind.hunters.only_if(is_forward), kind.holes, &kind.moves[..]);
            let early = if kind.is_early { u16::MAX } else { 0 };
            for forecast in &mut *forecasts {
                let hunts = hunters & forecast.head != Pegs::EMPTY;
                let moves = needed[(forecast.pegs & holes).count()][usize::from(hunts)];
                forecast.moves = greater(forecast.moves, moves);
                forecast.early = greater(forecast.early, moves & early);
            }
        }
        for Forecast { pegs, head, moves, early, .. } in forecasts {
            *moves = if is_forward {
                let corners = self.corners & (*pegs ^ *head);
                let counted = corners.count() as u16 + *moves;
                let may_be_last = (counted == 0) & (*head & self.finishers != Pegs::EMPTY);
                let ends_apart = corners & self.finishers == Pegs::EMPTY;
                counted + u16::from(ends_apart & !may_be_last & (*early == *moves))
            } else {
                // The move in progress may turn out to be any one of those that were counted.
                ((self.corners & !*pegs).count() as u16 + *moves).max(1) - u16::from(*head != Pegs::EMPTY)
            };
        }
    }
}

/// A position, and the bound for it.
#[derive(Clone, Copy)]
pub(super) struct Forecast<const N: usize> {
    pub(super) pegs: Pegs<N>,
    /// The peg that can go on with the move in progress, if one can.
    pub(super) head: Pegs<N>,
    /// The moves that are still needed besides that one.
    pub(super) moves: u16,
    /// The moves for a type of peg that come before the last move.
    early: u16,
    regions: Pegs<N>,
}

impl<const N: usize> Forecast<N> {
    #[inline(always)]
    pub(super) fn new(pegs: Pegs<N>, head: Pegs<N>) -> Self {
        Forecast { pegs, head, moves: 0, early: 0, regions: Pegs::EMPTY }
    }
}

/// `max` would be compiled to a branch.
#[inline(always)]
fn greater(one: u16, other: u16) -> u16 {
    select_unpredictable(one > other, one, other)
}

#[inline(always)]
fn byte_of<const N: usize>(set: Pegs<N>, byte: usize) -> usize {
    usize::from((set.0[byte / 8 % N] >> (byte % 8 * 8)) as u8)
}

fn hard_to_capture<const N: usize>(
    puzzle: &Puzzle,
    goals: &[Position],
    direction: Direction,
    corners: Position,
    finishers: Position,
) -> Vec<PegType<N>> {
    let board = puzzle.board();
    let types: Vec<_> = peg_types(board).into_iter().map(|holes| (holes, prey(board, holes))).collect();
    let kind = |&(holes, _): &(Position, Position)| {
        let hunters = || types.iter().filter(move |(_, prey)| !(*prey & holes).is_empty());
        let most_at_once = hunters().map(|(_, prey)| (*prey & holes).len()).max()?;
        let hunters = hunters().fold(Position::default(), |all, (holes, _)| all | *holes);
        let at_start = (puzzle.start() & holes).len();
        let at_goal = goals.iter().map(|&goal| (goal & holes).len()).max()?;
        let captures = |pegs: usize| match direction {
            Direction::Forward => pegs.saturating_sub(at_goal),
            Direction::Backward => at_start.saturating_sub(pegs),
        };
        let moves = (0..=holes.len()).map(|pegs| captures(pegs).div_ceil(most_at_once) as u16);
        (hunters & corners).is_empty().then(|| PegType {
            holes: holes.into(),
            hunters: hunters.into(),
            moves: moves.map(|moves| [moves, moves.saturating_sub(1)]).collect(),
            is_early: (hunters & finishers).is_empty(),
        })
    };
    types.iter().filter_map(kind).take(8).collect()
}
