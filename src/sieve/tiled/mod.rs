//! Levels as bitmaps, on which one instruction applies a jump to 256 positions.
//!
//! [`layout`] splits a position into a tile, a block and a lane. Of the tiles that are images of one another
//! only the one with the least key is stored. Each new tile is built by one thread, which pulls from the
//! tiles that can reach it.

mod cut;
mod draft;
mod export;
mod feed;
mod fold;
mod layout;
mod level;
mod links;
mod member;
mod motion;
#[cfg(feature = "large")]
mod parts;
mod pull;
mod roster;
mod slots;
mod step;
mod tile;
mod tiling;
mod turn;
mod words;

pub(super) use self::layout::{Layout, MAX_MIDDLE_BITS};
pub(crate) use self::level::TiledLevel;
#[cfg(feature = "large")]
pub(crate) use self::step::Sifter;
use self::tile::Block;
pub(crate) use self::tile::Tile;
pub(crate) use self::tiling::Tiled;
use super::sets::{Course, Folds, Halt, Keep, Sets, Slot, Space, Value, Values, Words};
use crate::board::Position;
use crate::packed::{Direction, dispatch};
use crate::prove::Bound;
use crate::random::Random;
use crate::run::Work;
use crate::schedule::Effort;

impl Sets for Tiled<'_> {
    fn level(&self, pegs: usize, positions: &[Position]) -> Work<TiledLevel> {
        let images = positions
            .iter()
            .flat_map(|&position| self.space.group.iter().map(move |symmetry| symmetry.position(position)));
        let mut addresses: Vec<_> = images.map(|image| self.layout.address(image)).collect();
        addresses.retain(|address| self.least_key(address.key).0 == address.key);
        addresses.sort_unstable_by_key(|address| address.key);
        let mut draft = self.draft();
        let tiles = addresses.chunk_by(|a, b| a.key == b.key).map(|addresses| {
            dispatch!(self.vectors, simd => {
                for address in addresses {
                    let mut block = Block::default();
                    block.add(address.lane);
                    draft.add(address.middle, block.load(simd));
                }
                draft.finish(simd, addresses[0].key, self.space.run, |_, block| block)
            })
        });
        Ok(TiledLevel::new(pegs, tiles.collect::<Work<_>>()?))
    }

    fn step(
        &self,
        from: &TiledLevel,
        direction: Direction,
        keep: Keep<TiledLevel>,
    ) -> Result<TiledLevel, Halt> {
        Ok(step::step(self, from, direction, keep)?)
    }

    fn intersection(&self, first: &TiledLevel, second: &TiledLevel) -> Work<TiledLevel> {
        let pairs = first.tiles.iter().filter_map(|tile| Some((tile, &second.tiles[second.part(tile.key)?])));
        let tiles = self.space.run.map_with(
            pairs,
            || self.draft(),
            |draft, (tile, other)| {
                dispatch!(self.vectors, simd => {
                    draft.add_tile(simd, tile);
                    draft.finish_within(simd, other, self.space.run)
                })
            },
        )?;
        Ok(TiledLevel::new(first.pegs, tiles))
    }

    fn mirrored(&self, level: &TiledLevel) -> Work<TiledLevel> {
        let tiles = self.space.run.map_with(
            &level.tiles,
            || self.draft(),
            |draft, tile| self.mirror_tile(tile, draft),
        )?;
        Ok(TiledLevel::new(self.space.board.hole_count() - level.pegs, tiles))
    }

    fn size(&self, level: &TiledLevel) -> Work<u64> {
        Ok(level.tiles.iter().map(|tile| tile.len as u64 * self.copies(tile) as u64).sum())
    }

    /// Burnside's lemma: the orbits within a tile number the average of the positions that each symmetry
    /// of the tile leaves in place.
    fn merged_size(&self, level: &TiledLevel) -> Work<u64> {
        let orbits = |tile: &Tile| {
            let (mut fixed, mut symmetries) = (tile.len, 1);
            for turn in self.stabiliser(tile.key).skip(1) {
                let in_place = tile.contents().filter(|&(middle, _)| turn.middle(middle) == middle);
                fixed += in_place
                    .map(|(_, index)| tile.blocks[index].and(turn.fixed_lanes).count())
                    .sum::<usize>();
                symmetries += 1;
            }
            (fixed / symmetries) as u64
        };
        Ok(self
            .space
            .run
            .map(level.tiles.chunks(64), |tiles| Ok(tiles.iter().map(orbits).sum::<u64>()))?
            .into_iter()
            .sum())
    }

    fn find(&self, level: &TiledLevel, position: Position) -> Option<Slot> {
        let address = self.layout.address(position);
        let (key, symmetry) = self.least_key(address.key);
        let (part, turn) = (level.part(key)?, &self.images[symmetry].turn);
        let tile = &level.tiles[part];
        let (index, lane) = (tile.index(turn.middle(address.middle))?, usize::from(turn.lanes[address.lane]));
        tile.blocks[index].has(lane).then(|| Slot { part, index: tile.slot(index, lane) })
    }

    fn sample(&self, level: &TiledLevel, count: usize, random: &mut Random) -> Vec<Position> {
        let draw = |_| {
            // The larger of two tiles, to lean toward the full ones.
            let tiles = [(); 2].map(|()| level.tiles.get(random.below(level.tiles.len())));
            let tile = tiles.into_iter().flatten().max_by_key(|tile| tile.blocks.len())?;
            let (middle, index) = tile.contents().nth(random.below(tile.blocks.len() - 2))?;
            self.block_positions(level, tile, middle, index).nth(random.below(tile.blocks[index].count()))
        };
        (0..count).filter_map(draw).collect()
    }

    fn effort(&self, level: &TiledLevel) -> Effort {
        level.tiles.iter().map(|tile| Tiled::tile_effort(tile.blocks.len() - 2)).sum()
    }

    fn is_worth_cutting(&self, level: &TiledLevel, bounds: &[Bound]) -> bool {
        cut::is_worthwhile(self, level, bounds)
    }

    fn reader(&self) -> impl Fn(&TiledLevel, usize, Words) -> Work<()> + Sync {
        words::reader(self)
    }
}

impl Folds for Tiled<'_> {
    type Level = TiledLevel;

    fn space(&self) -> &Space<'_> {
        self.space
    }

    fn positions(&self, level: &TiledLevel, part: usize) -> impl Iterator<Item = (usize, Position)> {
        let tile = &level.tiles[part];
        tile.contents()
            .flat_map(move |(middle, index)| self.block_positions(level, tile, middle, index))
            .enumerate()
    }

    fn slots(&self, level: &TiledLevel, part: usize) -> usize {
        level.tiles[part].len
    }

    fn fold<V: Value>(
        &self,
        from: &TiledLevel,
        values: &Values<V>,
        course: Course,
        onto: &TiledLevel,
    ) -> Work<Values<V>> {
        let mut sums =
            Values { parts: vec![Vec::new(); onto.tiles.len()], lease: self.lease_values::<V>(onto)? };
        // For the ranks, which a look-up may make.
        let ranks: usize = onto.tiles.iter().map(|tile| tile.blocks.len() * size_of::<[u32; 4]>()).sum();
        sums.lease.resize(sums.lease.bytes() + ranks)?;
        self.fold_into((from, values), course, onto, &mut sums.parts)?;
        Ok(sums)
    }

    fn pair(
        &self,
        level: &TiledLevel,
        part: usize,
        mirror: Option<&TiledLevel>,
        mut visit: impl FnMut(usize, usize, Slot),
    ) {
        let tile = &level.tiles[part];
        let copies = self.copies(tile);
        let Some((mirror, turn)) = mirror.zip(self.mirror_turn(tile.key)) else {
            return (0..tile.len).for_each(|index| visit(index, copies, Slot { part, index }));
        };
        let Some(part) = mirror.part(turn.key(tile.key)) else { return };
        let other = &mirror.tiles[part];
        dispatch!(self.vectors, _ => {
            let mut slot = 0;
            for (middle, index) in tile.contents() {
                let partner = other.index(turn.middle(middle));
                for lane in tile.blocks[index].lanes() {
                    let lane = usize::from(turn.lanes[lane]);
                    if let Some(partner) = partner.filter(|&partner| other.blocks[partner].has(lane)) {
                        visit(slot, copies, Slot { part, index: other.slot(partner, lane) });
                    }
                    slot += 1;
                }
            }
        });
    }
}
