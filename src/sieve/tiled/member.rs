//! A position as a bit for each hole inside its tile, and what a jump asks of those bits.

use super::layout::{LANE_BITS, MAX_MIDDLE_BITS, MAX_PIVOTS};
use crate::board::ones;

/// The holes inside a tile are numbered lanes first, then the middle, then the pivots. The first two are an address.
pub(super) const ADDRESS_BITS: usize = LANE_BITS + MAX_MIDDLE_BITS;
/// One more number, for a hole that every member has a peg in. It tells them from the padding of the last squad.
pub(super) const MEMBER: usize = ADDRESS_BITS + MAX_PIVOTS;
/// The members that share a word of a plane.
pub(super) const SQUAD: usize = 64;

pub(super) fn member(address: usize, pivots: u8) -> u32 {
    address as u32 | u32::from(pivots) << ADDRESS_BITS
}

/// For each hole, the members that have a peg in it.
#[inline(always)]
pub(super) fn planes_of(squad: &[u32; SQUAD]) -> [u64; 32] {
    // Two members to a word, 32 apart, make two squares of bits. Transposed, those are the holes.
    let mut square = [0; 32];
    for (at, pair) in square.iter_mut().enumerate() {
        *pair = u64::from(squad[at]) | u64::from(squad[at + 32]) << 32;
    }
    exchange::<16>(&mut square);
    exchange::<8>(&mut square);
    exchange::<4>(&mut square);
    exchange::<2>(&mut square);
    exchange::<1>(&mut square);
    square
}

/// Swaps the upper right and the lower left quarter of each part of the square that has twice this `SIDE`.
#[inline(always)]
fn exchange<const SIDE: usize>(square: &mut [u64; 32]) {
    let left = u64::MAX / ((1 << SIDE) + 1);
    for rows in square.chunks_exact_mut(2 * SIDE) {
        for upper in 0..SIDE {
            let differing = (rows[upper] >> SIDE ^ rows[upper + SIDE]) & left;
            rows[upper] ^= differing << SIDE;
            rows[upper + SIDE] ^= differing;
        }
    }
}

/// What a jump asks of the holes inside a tile.
#[derive(Clone, Copy)]
pub(super) struct Demand {
    pub(super) holes: [usize; 3],
    /// All ones for a hole that must be empty.
    pub(super) inversions: [u64; 3],
    /// What it flips in a member.
    pub(super) flip: u32,
}

impl Demand {
    /// For a jump that flips the holes `flip`, of which those in `before` must hold a peg.
    pub(super) fn new(flip: u64, before: u64) -> Demand {
        let mut demand = Demand { holes: [MEMBER; 3], inversions: [0; 3], flip: flip as u32 };
        for (place, hole) in ones(flip).enumerate() {
            demand.holes[place] = hole;
            demand.inversions[place] = (before >> hole & 1).wrapping_sub(1);
        }
        demand
    }
}
