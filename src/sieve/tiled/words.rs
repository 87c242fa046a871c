//! The positions of a tile as plain words, by three look-ups each.

use super::level::TiledLevel;
use super::tiling::Tiled;
use crate::board::{Hole, ones};
use crate::run::Work;
use crate::sieve::holes::subset_table;
use crate::sieve::sets::{BATCH_WORDS, Words};

/// See [`Sets::reader`](crate::sieve::Sets::reader). A board that has tiles has at most two words.
pub(super) fn reader(tiled: &Tiled) -> impl Fn(&TiledLevel, usize, Words) -> Work<()> + Sync {
    let layout = tiled.layout;
    let bit = |hole: &Hole| 1u128 << hole.index();
    let [middles, lanes, pivots] = [&layout.middle, &layout.lanes, &layout.pivots]
        .map(|holes| subset_table(holes.iter().map(bit), |a, b| a | b));
    let is_wide = tiled.space.board.hole_count() > 64;
    move |level, part, visit| {
        let tile = &level.tiles[part];
        let outer: u128 = ones(tile.key).map(|index| bit(&layout.outer[index])).sum();
        let tile_class = tiled.tile_class(level.pegs, tile.key);
        let mut batch = Vec::with_capacity(2 * BATCH_WORDS);
        for (middle, index) in tile.contents() {
            let (around, class) = (outer | middles[middle], tile_class ^ tiled.middle_classes[middle]);
            for (word, bits) in tile.blocks[index].0.into_iter().enumerate() {
                for lane in ones(bits).map(|bit| 64 * word + bit) {
                    let pegs = around | lanes[lane] | pivots[usize::from(class ^ tiled.lane_classes[lane])];
                    batch.push(pegs as u64);
                    if is_wide {
                        batch.push((pegs >> 64) as u64);
                    }
                }
            }
            if batch.len() >= BATCH_WORDS {
                visit(&batch)?;
                batch.clear();
            }
        }
        visit(&batch)
    }
}
