//! The slot of every address of one tile, in a table with 64 bytes for each block.

use super::layout::LANE_BITS;
use super::tile::Tile;

/// Thirty-two neighbouring addresses.
#[derive(Clone, Copy, Default)]
struct Stretch {
    present: u32,
    /// The slot after its last position.
    end: u32,
}

const STRETCH: usize = u32::BITS as usize;
const IN_BLOCK: usize = (1 << LANE_BITS) / STRETCH;

/// It is empty between tiles.
pub(super) struct SlotTable(Vec<[Stretch; IN_BLOCK]>);

impl SlotTable {
    /// For tiles with room for so many `blocks`, a power of two.
    pub(super) fn new(blocks: usize) -> SlotTable {
        SlotTable(vec![Default::default(); blocks])
    }

    pub(super) fn weight(blocks: usize) -> usize {
        blocks * size_of::<[Stretch; IN_BLOCK]>()
    }

    #[inline(always)]
    pub(super) fn enter(&mut self, tile: &Tile) {
        let mut end = 0;
        for (middle, index) in tile.contents() {
            let halves: &[u32; IN_BLOCK] = bytemuck::cast_ref(&tile.blocks[index]);
            for (stretch, &present) in self.0[middle].iter_mut().zip(halves) {
                end += present.count_ones();
                *stretch = Stretch { present, end };
            }
        }
    }

    #[inline(always)]
    pub(super) fn erase(&mut self, tile: &Tile) {
        for (middle, _) in tile.contents() {
            self.0[middle] = Default::default();
        }
    }

    /// A function that says whether the tile has an address, and if so in which slot. Higher bits are ignored.
    #[inline(always)]
    pub(super) fn finder(&self) -> impl Fn(usize) -> (bool, u32) {
        let stretches = self.0.as_flattened();
        // Sliced like this, its length is seen not to be zero, and the mask spares the check of the index.
        let stretches = &stretches[..=stretches.len() - 1];
        #[inline(always)]
        move |address| {
            let Stretch { present, end } = stretches[(address / STRETCH) & (stretches.len() - 1)];
            let from_here = present >> (address % STRETCH);
            (from_here & 1 == 1, end - from_here.count_ones())
        }
    }
}
