//! Which hole goes where in the address of a position.
//!
//! ```text
//!        K K K          K  outer holes name the tile
//!        m m m          m  middle holes pick a block of the tile
//!    K m P L P m K      L  lane holes pick a bit of the 256-bit block
//!    m L L P L L m      P  pivot holes are not stored: on a given level,
//!    K m P L P m K         position class fixes them
//!        . . .
//! ```
//!
//! Each part is a union of orbits of the symmetries in use, so a symmetry maps tiles to tiles and blocks to
//! blocks, and inside a block it only permutes the bits of the lane number.

use crate::board::{Board, Hole, Position, Symmetry};
use crate::sieve::holes::{extract, gather, orbits, remoteness, subset_table};

/// Bits of a lane number.
pub(super) const LANE_BITS: usize = 8;
/// Square lattices have five invariants. Stranger boards have more, and the rest go unused.
pub(super) const MAX_PIVOTS: usize = 5;
/// The most bits of a block number.
pub(crate) const MAX_MIDDLE_BITS: usize = 12;

/// The parts of a position that are stored.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Address {
    pub(super) key: u64,
    pub(super) middle: usize,
    pub(super) lane: usize,
}

pub(crate) struct Layout {
    pub(super) lanes: Vec<Hole>,
    pub(super) pivots: Vec<Hole>,
    pub(super) middle: Vec<Hole>,
    pub(super) outer: Vec<Hole>,
    /// For each hole, the pivots that must flip with it to keep the class and the parity of the pegs.
    pub(super) effects: Vec<u8>,
    /// The pivots when all other holes are empty, on even and on odd levels.
    pub(super) base: [u8; 2],
}

impl Layout {
    /// A layout for the positions of the class of `start` that every one of `symmetries` respects, or
    /// `None` if the board is too large for a 64-bit tile key.
    pub(crate) fn new(
        board: &Board,
        start: Position,
        symmetries: &[&Symmetry],
        middle_bits: usize,
    ) -> Option<Layout> {
        if board.hole_count() > 64 + MAX_MIDDLE_BITS + MAX_PIVOTS + LANE_BITS || cfg!(target_endian = "big") {
            return None;
        }
        let remoteness = remoteness(board);
        let orbits = orbits(board, symmetries, &remoteness);
        // Blocks are fullest when many holes, and central ones, are inside them.
        let merit = |holes: &[Hole]| {
            (holes.len(), std::cmp::Reverse(holes.iter().map(|hole| remoteness[hole.index()]).sum::<usize>()))
        };
        let pack = |taken: &[Hole], room: usize| {
            let choices = (0..TRIES).map(|skip| gather(&orbits, skip, taken, |holes| holes.len() <= room));
            choices.rev().max_by_key(|holes| merit(holes)).unwrap_or_default()
        };
        let independent = |holes: &[Hole]| holes.len() <= MAX_PIVOTS && Basis::of(board, holes).is_some();
        let inner = (0..TRIES).map(|skip| {
            let pivots = gather(&orbits, skip, &[], independent);
            [pack(&pivots, LANE_BITS), pivots]
        });
        let [lanes, pivots] = inner.rev().max_by_key(|parts| merit(&parts.concat()))?;
        let mut taken = [&lanes[..], &pivots[..]].concat();
        let middle = pack(&taken, middle_bits.min(MAX_MIDDLE_BITS));
        taken.extend(&middle);
        let outer = gather(&orbits, 0, &taken, |_| true);

        let basis = Basis::of(board, &pivots)?;
        let effects: Vec<u8> = board.holes().map(|hole| basis.coordinates(invariants(board, hole))).collect();
        let of_start = start.pegs().fold(0, |sum, hole| sum ^ effects[hole.index()]);
        let mut base = [of_start; 2];
        base[(start.len() + 1) % 2] ^= basis.coordinates(PARITY);
        (outer.len() <= 64).then_some(Layout { lanes, pivots, middle, outer, effects, base })
    }

    /// The holes that name a tile.
    pub(crate) fn outer_holes(&self) -> Position {
        self.outer.iter().copied().collect()
    }

    pub(super) fn address(&self, position: Position) -> Address {
        Address {
            key: extract(position, &self.outer),
            middle: extract(position, &self.middle) as usize,
            lane: extract(position, &self.lanes) as usize,
        }
    }

    /// What the pegs `bits` in `holes` do to the pivots.
    pub(super) fn effect(&self, bits: u64, holes: &[Hole]) -> u8 {
        crate::board::ones(bits).fold(0, |sum, bit| sum ^ self.effects[holes[bit].index()])
    }

    /// [`Layout::effect`] for every setting of `holes`.
    pub(super) fn effect_table(&self, holes: &[Hole]) -> Vec<u8> {
        subset_table(holes.iter().map(|hole| self.effects[hole.index()]), |a, b| a ^ b)
    }
}

/// How many of the most central orbits may be passed over in search of a better fit.
const TRIES: usize = 3;

/// The bit of an invariant vector that holds the parity of the number of pegs.
const PARITY: u128 = 1 << 127;

/// What a peg in `hole` adds to the class and to the parity.
fn invariants(board: &Board, hole: Hole) -> u128 {
    let class = board.classes().of_hole(hole);
    u128::from(class.0[0]) | u128::from(class.0[1]) << 64 | PARITY
}

/// The invariant vectors of the pivots in echelon form, each with the pivots that sum to it.
struct Basis(Vec<(u128, u8)>);

impl Basis {
    /// `None` if the holes' vectors are dependent, so that class cannot fix them all.
    fn of(board: &Board, pivots: &[Hole]) -> Option<Basis> {
        let mut basis = Basis(Vec::new());
        for (index, &hole) in pivots.iter().enumerate() {
            let (rest, sum) = basis.reduce(invariants(board, hole));
            basis.0.push((Some(rest).filter(|&rest| rest != 0)?, sum ^ 1 << index));
        }
        Some(basis)
    }

    fn reduce(&self, vector: u128) -> (u128, u8) {
        self.0.iter().fold((vector, 0), |(rest, sum), &(row, pivots)| {
            if rest >> row.trailing_zeros() & 1 == 1 { (rest ^ row, sum ^ pivots) } else { (rest, sum) }
        })
    }

    /// A linear map that sends the vector of pivot `i` to bit `i`. All positions of a level have the same
    /// total vector, so they have the same total coordinates, and that is the equation that fixes the pivots.
    fn coordinates(&self, vector: u128) -> u8 {
        self.reduce(vector).1
    }
}
