//! Plays the jumps that lead into one tile: the inner loops of the sieve.

use fearless_simd::{Simd, prelude::*, u64x4};

use super::draft::{Draft, ROW};
use super::feed::Feed;
use super::motion::{BLOCK_BYTES, Motion};
use super::tile::{Block, Row, Tile};
use super::tiling::Tiled;
use crate::board::ones;
use crate::packed::apart;

/// So many blocks are kept in registers while the jumps inside them are played.
const ABREAST: usize = 4;

/// What one thread needs to build tiles.
pub(super) struct Bench<'a> {
    pub(super) draft: Draft,
    /// Takes what comes from the tiles that are stored as one and the same image, so that it is turned only once.
    aside: Draft,
    middles: Vec<u16>,
    /// The jumps that stay inside a block.
    inside: Vec<&'a Motion>,
}

impl<'a> Bench<'a> {
    pub(super) fn new(sets: &Tiled) -> Self {
        Bench { draft: sets.draft(), aside: sets.draft(), middles: Vec::new(), inside: Vec::new() }
    }

    /// Adds to the draft every position that the feeds lead to.
    #[inline(always)]
    pub(super) fn pull<S: Simd>(&mut self, simd: S, sets: &Tiled, feeds: &mut Vec<Feed<'a>>) {
        let is_inside = |feed: &Feed| feed.motion.is_inside() && feed.tile.block_count() >= ABREAST;
        if let Some(own) = feeds.iter().find(|feed| is_inside(feed)) {
            self.inside.clear();
            self.inside.extend(feeds.iter().filter(|feed| is_inside(feed)).map(|feed| feed.motion));
            apart!(simd => self.play_inside(simd, sets, own));
        }
        feeds.retain(|feed| !is_inside(feed));
        for feeds in feeds.chunk_by(|a, b| a.symmetry == b.symmetry) {
            let back = feeds[0].back;
            let draft = if back.is_some() { &mut self.aside } else { &mut self.draft };
            for feed in feeds {
                play(simd, sets, feed, draft);
            }
            if let Some(back) = back {
                apart!(simd => self.draft.take_turned(simd, &mut self.aside, back));
            }
        }
    }

    /// Plays the jumps that stay inside a block. They are half of the work, and share their source and their target.
    #[inline(always)]
    fn play_inside<S: Simd>(&mut self, simd: S, sets: &Tiled, &Feed { tile, class, .. }: &Feed) {
        self.middles.resize(tile.block_count(), 0);
        for (middle, index) in tile.contents() {
            self.middles[index - 1] = middle as u16;
        }
        let bytes: &[u8] = bytemuck::cast_slice(&tile.blocks);
        for first in (0..self.middles.len()).step_by(ABREAST) {
            // The last blocks may be played twice, which changes nothing.
            let first = first.min(self.middles.len() - ABREAST);
            let middles: [usize; ABREAST] = std::array::from_fn(|at| self.middles[first + at].into());
            let classes: [usize; ABREAST] =
                std::array::from_fn(|at| Motion::landing(class ^ sets.middle_classes[middles[at]]));
            let around = &bytes[first * BLOCK_BYTES..][..(ABREAST + 2) * BLOCK_BYTES];
            let mut landed = [u64x4::splat(simd, 0); ABREAST];
            for motion in &self.inside {
                let jump = motion.on(simd, around);
                for at in 0..ABREAST {
                    landed[at] |= jump.after(at, jump.landings(classes[at]));
                }
            }
            for at in 0..ABREAST {
                self.draft.add(middles[at], landed[at]);
            }
        }
    }
}

/// Each kind of jump has a loop that does no more than it must.
#[inline(always)]
fn play<S: Simd>(simd: S, sets: &Tiled, &Feed { tile, class, motion, .. }: &Feed, draft: &mut Draft) {
    let bytes = bytemuck::cast_slice(&tile.blocks);
    if motion.is_outside() {
        apart!(simd => {
            let blocks = &tile.blocks[1..];
            land(tile, motion, draft, |_| 0, #[inline(always)] |_, _, block| blocks[block].load(simd));
        });
    } else if motion.touches_pivots() {
        apart!(simd => {
            let (jump, in_row) = (motion.on(simd, bytes), sets.row_landings);
            let of_row = |at: usize| Motion::landing(class ^ sets.middle_classes[at * ROW]);
            land(tile, motion, draft, of_row, #[inline(always)] |of_row, bit, block| {
                jump.after(block, jump.landings(of_row ^ usize::from(in_row[bit])))
            });
        });
    } else {
        apart!(simd => {
            let jump = motion.on(simd, bytes);
            let landings = jump.landings(0);
            land(tile, motion, draft, |_| 0, #[inline(always)] |_, _, block| jump.after(block, landings));
        });
    }
}

/// Adds what `after` makes of each block of `tile` whose middle holes allow the jump. That is given the class
/// `of_row`, the place of the block in the row, and its number from 0.
#[inline(always)]
fn land<S: Simd>(
    tile: &Tile,
    &Motion { row: change, row_bits, row_flip, row_rotation, .. }: &Motion,
    draft: &mut Draft,
    of_row: impl Fn(usize) -> usize,
    after: impl Fn(usize, usize, usize) -> u64x4<S>,
) {
    let mut at = change.before as usize;
    while let Some(&row) = tile.rows.get(at) {
        let wanted = draft.wanted(at ^ change.flip as usize).rotate_right(row_rotation);
        let (movable, class, row) =
            (row.occupied & row_bits & wanted, of_row(at), Row { first: row.first - 1, ..row });
        let targets = draft.row(at ^ change.flip as usize, movable.rotate_left(row_rotation));
        for bit in ones(movable).map(|bit| bit % ROW) {
            let (landed, target) = (after(class, bit, row.index(bit)), &mut targets[bit ^ (row_flip % ROW)]);
            *target = Block::store(target.load(landed.simd) | landed);
        }
        // On to the next row that the jump can leave: the carry runs over the bits that it fixes.
        at = ((at | change.flip as usize) + 1) & !change.flip as usize | change.before as usize;
    }
}
