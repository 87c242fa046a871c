//! A tile under construction.

use fearless_simd::{Simd, u64x4};

use super::tile::{Block, Row, Tile, is_occupied};
use super::turn::Turn;
use crate::board::ones;
use crate::run::{Run, Work};

/// The blocks of a [`Row`].
pub(super) const ROW: usize = 64;

/// It has room for every block, and is all zeros between tiles.
pub(super) struct Draft {
    rows: Vec<[Block; ROW]>,
    /// The blocks that may be non-empty.
    touched: Vec<u64>,
    /// The blocks that are worth making. Others may be made all the same.
    wanted: Vec<u64>,
    kept: Vec<Block>,
}

impl Draft {
    pub(super) fn new(blocks: usize) -> Draft {
        let rows = blocks.div_ceil(ROW);
        Draft {
            rows: vec![[Block::default(); ROW]; rows],
            touched: vec![0; rows],
            wanted: vec![u64::MAX; rows],
            kept: Vec::new(),
        }
    }

    /// Says that only the blocks that `tile` has will be kept, or without one, any.
    pub(super) fn want(&mut self, tile: Option<&Tile>) {
        for (at, wanted) in self.wanted.iter_mut().enumerate() {
            *wanted = tile.map_or(u64::MAX, |tile| tile.rows[at].occupied);
        }
    }

    #[inline(always)]
    pub(super) fn wanted(&self, at: usize) -> u64 {
        self.wanted[at]
    }

    /// A row, for one who will add to no other blocks of it than those `touched`.
    #[inline(always)]
    pub(super) fn row(&mut self, at: usize, touched: u64) -> &mut [Block; ROW] {
        self.touched[at] |= touched;
        &mut self.rows[at]
    }

    #[inline(always)]
    pub(super) fn add<S: Simd>(&mut self, middle: usize, block: u64x4<S>) {
        let target = &mut self.row(middle / ROW, 1 << (middle % ROW))[middle % ROW];
        *target = Block::store(target.load(block.simd) | block);
    }

    #[inline(always)]
    pub(super) fn add_tile<S: Simd>(&mut self, simd: S, tile: &Tile) {
        for (middle, index) in tile.contents() {
            self.add(middle, tile.blocks[index].load(simd));
        }
    }

    /// Adds the image of `other`, which is left empty.
    #[inline(always)]
    pub(super) fn take_turned<S: Simd>(&mut self, simd: S, other: &mut Draft, turn: &Turn) {
        let (image, middles) = (turn.on_blocks(simd), &turn.middles[..]);
        let rows = &mut self.rows[..];
        let touched = &mut self.touched[..rows.len()];
        for (at, (blocks, bits)) in other.rows.iter_mut().zip(&mut other.touched).enumerate() {
            for bit in ones(std::mem::take(bits)) {
                let block = image(std::mem::take(&mut blocks[bit % ROW]).load(simd));
                let middle = usize::from(middles[at * ROW + bit]);
                let target = &mut rows[middle / ROW][middle % ROW];
                *target = Block::store(target.load(simd) | block);
                touched[middle / ROW] |= 1 << (middle % ROW);
            }
        }
    }

    /// Packs what `filter` leaves of each block into a tile, or `None` if that is nothing.
    #[inline(always)]
    pub(super) fn finish<S: Simd>(
        &mut self,
        simd: S,
        key: u64,
        run: &Run,
        filter: impl Fn(usize, u64x4<S>) -> u64x4<S>,
    ) -> Work<Option<Tile>> {
        self.kept.resize(self.rows.len() * ROW + 2, Block::default());
        let mut rows = vec![Row::default(); self.rows.len()].into_boxed_slice();
        let (kept, mut next) = (&mut self.kept[..], 1);
        for (at, ((row, blocks), touched)) in
            rows.iter_mut().zip(&mut self.rows).zip(&mut self.touched).enumerate()
        {
            let (first, mut occupied) = (next, 0);
            for bit in ones(std::mem::take(touched)) {
                let block = filter(at * ROW + bit, std::mem::take(&mut blocks[bit % ROW]).load(simd));
                // Whether a block is empty cannot be predicted, so write it in any case.
                let is_kept = is_occupied(block);
                kept[next] = Block::store(block);
                occupied |= u64::from(is_kept) << bit;
                next += usize::from(is_kept);
            }
            *row = Row { occupied, first };
        }
        if next == 1 {
            return Ok(None);
        }
        kept[next] = Block::default();
        let lease = run.lease(Tile::weight(rows.len(), next - 1))?;
        Ok(Some(Tile::new(key, rows, kept[..=next].into(), lease)))
    }

    /// [`Draft::finish`], keeping the positions that are also in `other`.
    #[inline(always)]
    pub(super) fn finish_within<S: Simd>(&mut self, simd: S, other: &Tile, run: &Run) -> Work<Option<Tile>> {
        self.finish(
            simd,
            other.key,
            run,
            #[inline(always)]
            |middle, block: u64x4<S>| block & other.block(middle).load(simd),
        )
    }
}
