//! The tables that all work on the tiles of one space shares.

use std::hint::select_unpredictable;
use std::sync::OnceLock;

use super::draft::{Draft, ROW};
use super::layout::Layout;
use super::level::TiledLevel;
use super::member::member;
use super::motion::{Motion, Planes};
use super::tile::Tile;
use super::turn::Turn;
use crate::board::{Position, Symmetry};
use crate::packed::{Direction, MAX_SYMMETRIES, Vectors, dispatch};
use crate::run::{Lease, Work};
use crate::schedule::Effort;
use crate::sieve::holes::deposit;
use crate::sieve::sets::Space;

pub(crate) struct Tiled<'a> {
    pub(super) space: &'a Space<'a>,
    pub(super) layout: &'a Layout,
    pub(super) vectors: Vectors,
    /// One for each symmetry of the group.
    pub(super) images: Vec<Image>,
    /// Each symmetry of the group followed by the mirror.
    mirror_turns: Vec<Turn>,
    /// What each setting of the middle holes, and of the lane holes, does to the pivots.
    pub(super) middle_classes: Vec<u8>,
    pub(super) lane_classes: [u8; 256],
    /// Each lane as a [`member`] of a block of class 0.
    pub(super) lane_members: [u32; 256],
    /// What the blocks of one row do to the pivots, as a [`Motion::landing`], and what each byte of a key does.
    pub(super) row_landings: [u16; ROW],
    key_classes: Vec<Vec<u8>>,
    /// For each jump and then each symmetry, the image of what the jump flips in a key.
    key_flips: Vec<u64>,
    /// Every jump, forward and backward.
    motions: [OnceLock<Vec<Motion>>; 2],
    _lease: Lease,
}

pub(super) struct Image {
    pub(super) turn: Turn,
    /// The symmetry that undoes this one.
    pub(super) inverse: usize,
    /// The image of each jump.
    pub(super) jumps: Vec<usize>,
}

impl<'a> Tiled<'a> {
    pub(crate) fn new(space: &'a Space<'a>, layout: &'a Layout, vectors: Vectors) -> Work<Self> {
        let jumps = space.board.jumps();
        let lease = space.run.lease(2 * jumps.len() * (size_of::<Motion>() + 4 * space.group.len()))?;
        // The group is closed and maps jumps to jumps, so these searches all succeed.
        let image = |symmetry: &Symmetry| Image {
            turn: Turn::new(layout, symmetry, false),
            inverse: space.group.iter().position(|other| *other == symmetry.inverse()).unwrap_or_default(),
            jumps: jumps.iter().filter_map(|&jump| jumps.binary_search(&symmetry.jump(jump)).ok()).collect(),
        };
        let mirror_turns = space.mirror.iter().flat_map(|mirror| {
            space.group.iter().map(move |symmetry| Turn::new(layout, &symmetry.then(mirror), true))
        });
        let [middle_classes, lane_classes] =
            [&layout.middle, &layout.lanes].map(|holes| layout.effect_table(holes));
        let images: Vec<Image> = space.group.iter().map(image).collect();
        let key_flips = jumps.iter().flat_map(|jump| {
            let flip = layout.address(Position::from_iter(jump.holes())).key;
            images.iter().map(move |image| image.turn.key(flip))
        });
        Ok(Tiled {
            key_flips: key_flips.collect(),
            space,
            layout,
            vectors,
            images,
            mirror_turns: mirror_turns.collect(),
            lane_classes: std::array::from_fn(|lane| lane_classes[lane % lane_classes.len()]),
            lane_members: std::array::from_fn(|lane| member(lane, lane_classes[lane % lane_classes.len()])),
            row_landings: std::array::from_fn(|bit| {
                Motion::landing(middle_classes[bit % middle_classes.len()]) as u16
            }),
            middle_classes,
            key_classes: layout.outer.chunks(8).map(|holes| layout.effect_table(holes)).collect(),
            motions: Default::default(),
            _lease: lease,
        })
    }

    pub(super) fn motions(&self, direction: Direction) -> &[Motion] {
        self.motions[direction as usize].get_or_init(|| {
            let planes = Planes::new(self.layout);
            self.space
                .board
                .jumps()
                .iter()
                .map(|&jump| Motion::new(self.layout, &planes, jump, direction))
                .collect()
        })
    }

    pub(super) fn draft(&self) -> Draft {
        Draft::new(self.full_tile())
    }

    /// The most blocks that a tile can have.
    pub(crate) fn full_tile(&self) -> usize {
        self.middle_classes.len()
    }

    /// The pivots of the first lane of the first block of a tile, on the level with `pegs` pegs.
    #[inline(always)]
    pub(super) fn tile_class(&self, pegs: usize, key: u64) -> u8 {
        let bytes = self.key_classes.iter().zip(key.to_le_bytes());
        bytes.fold(self.layout.base[pegs % 2], |class, (table, byte)| class ^ table[usize::from(byte)])
    }

    /// The least image of a key, and the first symmetry that gives it.
    #[inline(always)]
    pub(super) fn least_key(&self, key: u64) -> (u64, usize) {
        let others = self.images.iter().enumerate().skip(1);
        others.fold((key, 0), |least, (symmetry, image)| least.min((image.turn.key(key), symmetry)))
    }

    /// A function that gives [`Tiled::least_key`] for what a jump, by its number, makes of `key`.
    #[inline(always)]
    pub(super) fn neighbours(&self, key: u64) -> impl Fn(usize) -> (u64, usize) {
        let mut keys = [0; MAX_SYMMETRIES];
        keys.iter_mut().zip(&self.images).for_each(|(turned, image)| *turned = image.turn.key(key));
        move |jump| {
            let flips = &self.key_flips[jump * self.images.len()..][..self.images.len()];
            let mut least = (u64::MAX, 0);
            for (symmetry, (key, flip)) in keys.iter().zip(flips).enumerate() {
                least = select_unpredictable(key ^ flip < least.0, (key ^ flip, symmetry), least);
            }
            least
        }
    }

    /// The turn that takes a stored tile to the stored tile of its mirror image.
    pub(super) fn mirror_turn(&self, key: u64) -> Option<&Turn> {
        self.mirror_turns.iter().min_by_key(|turn| turn.key(key))
    }

    /// The key of the stored tile that holds the mirror image of the tile `key`. Twice gives `key` again.
    pub(crate) fn mirror_key(&self, key: u64) -> u64 {
        self.mirror_turn(key).map_or(key, |turn| turn.key(key))
    }

    /// That tile, made in an empty `draft`.
    pub(super) fn mirror_tile(&self, tile: &Tile, draft: &mut Draft) -> Work<Option<Tile>> {
        let Some(turn) = self.mirror_turn(tile.key) else { return Ok(None) };
        dispatch!(self.vectors, simd => {
            let image = turn.on_blocks(simd);
            for (middle, index) in tile.contents() {
                draft.add(turn.middle(middle), image(tile.blocks[index].load(simd)));
            }
            draft.finish(simd, turn.key(tile.key), self.space.run, |_, block| block)
        })
    }

    /// The symmetries that map a tile onto itself, the identity first.
    pub(super) fn stabiliser(&self, key: u64) -> impl Iterator<Item = &Turn> {
        self.images.iter().map(|image| &image.turn).filter(move |turn| turn.key(key) == key)
    }

    pub(super) fn block_positions(
        &self,
        level: &TiledLevel,
        tile: &Tile,
        middle: usize,
        index: usize,
    ) -> impl Iterator<Item = Position> {
        let layout = self.layout;
        let around = deposit(tile.key, &layout.outer) | deposit(middle as u64, &layout.middle);
        let class = self.tile_class(level.pegs, tile.key) ^ self.middle_classes[middle];
        tile.blocks[index].lanes().map(move |lane| {
            around
                | deposit(lane as u64, &layout.lanes)
                | deposit((class ^ self.lane_classes[lane]).into(), &layout.pivots)
        })
    }

    /// [`Sets::effort`] for one tile with this many blocks.
    pub(crate) fn tile_effort(blocks: usize) -> Effort {
        Effort::nanos(2120 + 60 * blocks as u64)
    }

    /// How many tiles a stored tile stands for.
    pub(super) fn copies(&self, tile: &Tile) -> usize {
        self.images.len() / self.stabiliser(tile.key).count()
    }
}
