//! Which tiles lead into which.

use super::level::TiledLevel;
use super::motion::Motion;
use super::tile::Tile;
use super::tiling::Tiled;
use super::turn::Turn;
use crate::board::ones;
use crate::packed::{Direction, Pegs, Table};
use crate::run::Work;

/// One jump out of one stored tile that lands in the tile being built.
pub(super) struct Feed<'a> {
    pub(super) part: usize,
    pub(super) tile: &'a Tile,
    pub(super) class: u8,
    /// The jump as it looks in the stored tile.
    pub(super) motion: &'a Motion,
    /// The numbers of the jump in the stored tile, and in the tile being built.
    pub(super) jumps: [u32; 2],
    /// The symmetry that makes the stored tile of the true source, and unless that is the identity, the turn that
    /// undoes it.
    pub(super) symmetry: usize,
    pub(super) back: Option<&'a Turn>,
}

/// Lists the feeds of one tile after another. It keeps its room, since to allocate that takes a small tile's time.
#[derive(Default)]
pub(super) struct Feeder<'a> {
    feeds: Vec<Feed<'a>>,
    /// Those from other tiles, as one number each, which is several times as fast to sort.
    others: Vec<u64>,
}

impl<'a> Feeder<'a> {
    /// Everything in `from` that leads into the stored tile `key`, in the order of the symmetries. What comes from one
    /// tile under one symmetry stands together.
    pub(super) fn feeds(
        &mut self,
        sets: &'a Tiled,
        from: &'a TiledLevel,
        direction: Direction,
        key: u64,
    ) -> &mut Vec<Feed<'a>> {
        let Feeder { feeds, others } = self;
        let (motions, neighbour) = (sets.motions(direction), sets.neighbours(key));
        let source = |part: usize, symmetry: usize| {
            let (image, class) = (&sets.images[symmetry], sets.tile_class(from.pegs, from.keys[part]));
            move |jump: usize| Feed {
                part,
                tile: &from.tiles[part],
                class,
                motion: &motions[image.jumps[jump]],
                jumps: [image.jumps[jump] as u32, jump as u32],
                symmetry,
                back: (symmetry != 0).then(|| &sets.images[image.inverse].turn),
            }
        };
        feeds.clear();
        if let Some(part) = from.part(key) {
            feeds.extend(
                (0..motions.len()).filter(|&jump| motions[jump].outer.flip == 0).map(source(part, 0)),
            );
        }
        for jump in crossings(motions, key) {
            let (stored, symmetry) = neighbour(jump);
            others.extend(
                from.part(stored).map(|part| (symmetry as u64) << 56 | (part as u64) << 24 | jump as u64),
            );
        }
        others.sort_unstable();
        let feed = |other: u64| {
            source((other >> 24) as u32 as usize, (other >> 56) as usize)(other as usize % (1 << 24))
        };
        feeds.extend(others.drain(..).map(feed));
        feeds
    }
}

impl Tiled<'_> {
    /// The keys of the stored tiles that a jump out of the tiles `from` can land in.
    pub(crate) fn keys_after(&self, from: &[u64], direction: Direction) -> Work<Vec<u64>> {
        let mut changes: Vec<_> =
            self.motions(direction).iter().map(|motion| motion.outer).zip(0..).collect();
        changes.sort_unstable();
        changes.dedup_by_key(|(change, _)| *change);
        let mut keys = Table::new(self.space.run)?;
        for sources in from.chunks(1024) {
            self.space.run.check()?;
            for &key in sources {
                let neighbour = self.neighbours(key);
                for &(_, jump) in changes.iter().filter(|(change, _)| change.can_leave(key)) {
                    keys.insert(Pegs([neighbour(jump).0]), ())?;
                }
            }
        }
        // In order, so that tiles built one after another share their sources.
        let mut keys: Vec<u64> = keys.keys().map(|key| key.0[0]).collect();
        keys.sort_unstable();
        Ok(keys)
    }
}

/// The jumps that can lead into the tile `key` from another. Which they are cannot be predicted, so they are gathered
/// without a branch.
fn crossings(motions: &[Motion], key: u64) -> impl Iterator<Item = usize> {
    let crosses = move |motion: &Motion| (motion.outer.flip != 0) & motion.outer.can_arrive(key);
    motions.chunks(64).zip((0..).step_by(64)).flat_map(move |(motions, first)| {
        let crossing = motions.iter().rev().fold(0, |bits, motion| bits << 1 | u64::from(crosses(motion)));
        ones(crossing).map(move |bit| first + bit)
    })
}
