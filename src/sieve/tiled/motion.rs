//! A jump, played or taken back, as it acts on a whole block.
//!
//! A jump is legal only where its three holes have known contents, so on the lane holes it adds a constant
//! to the lane number. On a block that is one shift, and one mask for the lanes where it was legal.

use fearless_simd::{Simd, prelude::*, u8x32, u64x4};

use super::layout::{LANE_BITS, Layout, MAX_PIVOTS};
use super::member::{ADDRESS_BITS, Demand};
use super::tile::Block;
use crate::board::{Hole, Jump, Position};
use crate::packed::Direction;
use crate::sieve::holes::extract;

pub(super) const BLOCK_BYTES: usize = size_of::<Block>();

/// The bits that a jump flips in one part of an address, and those of them that must be set before it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Change {
    pub(super) flip: u64,
    pub(super) before: u64,
}

impl Change {
    #[inline(always)]
    pub(super) fn can_leave(self, bits: u64) -> bool {
        bits & self.flip == self.before
    }

    #[inline(always)]
    pub(super) fn can_arrive(self, bits: u64) -> bool {
        self.can_leave(bits ^ self.flip)
    }

    /// What the jump adds to the number formed by the bits under `mask`.
    fn difference(self, mask: u64) -> isize {
        ((self.flip ^ self.before) & mask) as isize - (self.before & mask) as isize
    }
}

pub(super) struct Motion {
    pub(super) outer: Change,
    /// The middle holes pick a row of the tile, and a bit of the row.
    pub(super) row: Change,
    pub(super) row_flip: usize,
    /// The bits of a row from which the jump can start.
    pub(super) row_bits: u64,
    /// The left rotation of a row that takes each of those to where it lands.
    pub(super) row_rotation: u32,
    pub(super) demand: Demand,
    touches_block: bool,
    /// The byte at which the shifted block begins, counted from the block before.
    first_byte: usize,
    shift_up: u32,
    shift_down: u32,
    /// The pivots that it touches: the only part of a block's class that matters to it, as a [`Motion::landing`].
    pivots: usize,
    /// By the class of the source block, the lanes on which it can land.
    landings: [Block; 1 << MAX_PIVOTS],
}

impl Motion {
    pub(super) fn new(layout: &Layout, planes: &Planes, jump: Jump, direction: Direction) -> Motion {
        let flip = Position::from_iter(jump.holes());
        let before = direction.pegs_before(jump);
        let change = |holes: &[Hole]| Change { flip: extract(flip, holes), before: extract(before, holes) };
        let (lane, pivots, middle) = (change(&layout.lanes), change(&layout.pivots), change(&layout.middle));

        // The pivots of a source position, less its block's class, as a function of the lane it lands on.
        let lane_effect = layout.effect(lane.flip, &layout.lanes);
        let landed = planes.matching(&planes.lanes, lane.flip, lane.flip ^ lane.before);
        let mut landings = [Block::default(); 1 << MAX_PIVOTS];
        for class in (0..landings.len()).filter(|&class| class as u64 & !pivots.flip == 0) {
            let wanted = pivots.before ^ class as u64 ^ u64::from(lane_effect);
            landings[class] = landed.and(planes.matching(&planes.pivots, pivots.flip, wanted));
        }
        let inside =
            |bits: fn(Change) -> u64| bits(lane) | bits(middle) << LANE_BITS | bits(pivots) << ADDRESS_BITS;
        let in_byte = lane.difference(7);
        Motion {
            outer: change(&layout.outer),
            row: Change { flip: middle.flip >> 6, before: middle.before >> 6 },
            row_flip: middle.flip as usize % 64,
            row_bits: planes.matching(&planes.lanes, middle.flip & 63, middle.before).0[0],
            row_rotation: middle.difference(63).rem_euclid(64) as u32,
            demand: Demand::new(inside(|change| change.flip), inside(|change| change.before)),
            touches_block: lane.flip | pivots.flip != 0,
            first_byte: BLOCK_BYTES.wrapping_add_signed(-lane.difference(255 ^ 7) / 8),
            shift_up: in_byte.max(0) as u32,
            shift_down: (-in_byte).max(0) as u32,
            pivots: Motion::landing(pivots.flip as u8),
            landings,
        }
    }

    /// Whether all its holes are lanes or pivots.
    pub(super) fn is_inside(&self) -> bool {
        self.outer.flip | self.row.flip == 0 && self.row_flip == 0
    }

    /// Whether none of them is, so that it moves blocks as they are.
    pub(super) fn is_outside(&self) -> bool {
        !self.touches_block
    }

    /// Whether the class of a block has a say in where the jump is legal.
    pub(super) fn touches_pivots(&self) -> bool {
        self.pivots != 0
    }

    /// A class in the form that [`Play::landings`] takes. Classes in this form can be added too.
    #[inline(always)]
    pub(super) fn landing(class: u8) -> usize {
        usize::from(class) * BLOCK_BYTES
    }

    /// For the blocks that `bytes` has between its first and its last.
    #[inline(always)]
    pub(super) fn on<'a, S: Simd>(&'a self, simd: S, bytes: &'a [u8]) -> Play<'a, S> {
        let landings = bytemuck::cast_slice(&self.landings);
        Play {
            simd,
            // An unaligned load is the cheapest way to shift 256 bits.
            shifted: bytes[self.first_byte % (2 * BLOCK_BYTES)..].as_chunks().0,
            up: self.shift_up,
            down: self.shift_down,
            pivots: self.pivots & (landings.len() - BLOCK_BYTES),
            landings,
        }
    }
}

/// A jump on a run of blocks. It has copies of what a loop needs, which stay in registers while that writes to memory.
#[derive(Clone, Copy)]
pub(super) struct Play<'a, S> {
    simd: S,
    shifted: &'a [[u8; BLOCK_BYTES]],
    up: u32,
    down: u32,
    pivots: usize,
    landings: &'a [u8],
}

impl<S: Simd> Play<'_, S> {
    /// The positions that it makes of a block, by its number from 0, given the `landings` for its class.
    #[inline(always)]
    pub(super) fn after(self, block: usize, landings: u64x4<S>) -> u64x4<S> {
        let shifted: u64x4<S> = u8x32::from_slice(self.simd, &self.shifted[block]).bitcast();
        (shifted << self.up >> self.down) & landings
    }

    /// The lanes on which it can land. They also mask what the shift brings in from the neighbouring blocks.
    #[inline(always)]
    pub(super) fn landings(self, class: usize) -> u64x4<S> {
        u8x32::from_slice(self.simd, &self.landings[class & self.pivots..][..BLOCK_BYTES]).bitcast()
    }
}

/// For each hole inside a block, the lanes on which it holds a peg, in a block of class 0.
pub(super) struct Planes {
    lanes: Vec<Block>,
    pivots: Vec<Block>,
}

impl Planes {
    pub(super) fn new(layout: &Layout) -> Planes {
        let lanes: Vec<Block> = (0..8).map(|bit| Block::from_fn(|lane| lane >> bit & 1 == 1)).collect();
        let effects = layout.effect_table(&layout.lanes);
        let pivot = |bit: usize| Block::from_fn(|lane| effects[lane % effects.len()] >> bit & 1 == 1);
        Planes { lanes, pivots: (0..layout.pivots.len()).map(pivot).collect() }
    }

    /// The lanes on which the planes picked by `mask` read `wanted`.
    fn matching(&self, planes: &[Block], mask: u64, wanted: u64) -> Block {
        crate::board::ones(mask).fold(Block([u64::MAX; 4]), |lanes, bit| {
            let invert = if wanted >> bit & 1 == 1 { 0 } else { u64::MAX };
            lanes.and(Block(planes[bit].0.map(|word| word ^ invert)))
        })
    }
}
