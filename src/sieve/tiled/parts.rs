//! Work on a part of a level, for levels that are never in memory as a whole. The loops are the same: a step
//! and a fold both add up, so the tiles that lead into a tile can come in any number of lots.

use super::level::TiledLevel;
use super::step::{Sifter, build, tools};
use super::tile::{Block, Row, Tile};
use super::tiling::Tiled;
use crate::packed::{Direction, Vectors, dispatch};
use crate::run::Work;

impl TiledLevel {
    pub(crate) fn into_tiles(self) -> Vec<Tile> {
        self.tiles
    }

    pub(crate) fn keys(&self) -> &[u64] {
        &self.keys
    }
}

impl Tiled<'_> {
    pub(crate) fn vectors(&self) -> Vectors {
        self.vectors
    }

    /// The length of a [`Tile::occupancy`].
    pub(crate) fn occupancy_words(&self) -> usize {
        self.full_tile().div_ceil(64)
    }

    /// The bytes that a tile with this many blocks takes.
    pub(crate) fn tile_weight(&self, blocks: usize) -> usize {
        Tile::weight(self.occupancy_words(), blocks)
    }

    /// The tile with this [`Tile::occupancy`], whose [`Tile::words`] are written by `fill` unless it fails.
    pub(crate) fn assemble(
        &self,
        key: u64,
        occupancy: &[u64],
        fill: &mut dyn FnMut(&mut [u64]) -> Option<()>,
    ) -> Work<Option<Tile>> {
        dispatch!(self.vectors, _ => {
            let (mut rows, mut first) = (Vec::with_capacity(occupancy.len()), 1);
            for &occupied in occupancy {
                rows.push(Row { occupied, first });
                first += occupied.count_ones() as usize;
            }
            let lease = self.space.run.lease(self.tile_weight(first - 1))?;
            let mut blocks = vec![Block::default(); first + 1].into_boxed_slice();
            if fill(bytemuck::cast_slice_mut(&mut blocks[1..first])).is_none() {
                return Ok(None);
            }
            Ok(Some(Tile::new(key, rows.into(), blocks, lease)))
        })
    }

    /// Adds to `tiles`, which have these `keys`, what `sifter` keeps of the positions that `from` leads to.
    pub(crate) fn step_into(
        &self,
        from: &TiledLevel,
        direction: Direction,
        sifter: &Sifter,
        keys: &[u64],
        tiles: &mut [Option<Tile>],
    ) -> Work<()> {
        let grow = |tools: &mut _, (&key, tile): (&u64, &mut Option<Tile>)| {
            *tile = build(self, from, direction, sifter, tools, key, tile.take())?;
            Ok(())
        };
        self.space.run.map_with(keys.iter().zip(tiles), || tools(self), grow).map(drop)
    }
}
