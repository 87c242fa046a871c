//! From one level to the next.

use super::cut::Cuts;
use super::feed::Feeder;
use super::level::TiledLevel;
use super::pull::Bench;
use super::tile::Tile;
use super::tiling::Tiled;
use crate::packed::{Direction, dispatch};
use crate::run::Work;
use crate::sieve::sets::Keep;

/// A [`Keep`], made ready for tiles.
pub(crate) enum Sifter<'a> {
    Cuts(Box<Cuts<'a>>),
    Within(&'a TiledLevel),
    Mirrored(&'a TiledLevel),
}

impl<'a> Sifter<'a> {
    pub(crate) fn new(sets: &'a Tiled<'a>, keep: Keep<'a, TiledLevel>) -> Self {
        match keep {
            Keep::Passing(bounds) => Sifter::Cuts(Box::new(Cuts::new(sets, bounds))),
            Keep::Within(level) => Sifter::Within(level),
            Keep::Mirrored(level) => Sifter::Mirrored(level),
        }
    }
}

pub(super) fn step(
    sets: &Tiled,
    from: &TiledLevel,
    direction: Direction,
    keep: Keep<TiledLevel>,
) -> Work<TiledLevel> {
    let keys = match keep {
        Keep::Within(level) => level.keys.clone(),
        Keep::Mirrored(level) => {
            let mut keys = Vec::from_iter(level.keys.iter().map(|&key| sets.mirror_key(key)));
            keys.sort_unstable();
            keys
        }
        Keep::Passing(_) => sets.keys_after(&from.keys, direction)?,
    };
    let (run, sifter) = (sets.space.run, Sifter::new(sets, keep));
    let _results = run.lease(keys.len() * (2 * size_of::<Option<Tile>>() + 16))?;
    let build = |tools: &mut _, key| build(sets, from, direction, &sifter, tools, key, None);
    Ok(TiledLevel::new(direction.pegs_after(from.pegs), run.map_with(keys, || tools(sets), build)?))
}

/// What one thread needs for a step.
pub(super) fn tools<'a>(sets: &Tiled) -> (Feeder<'a>, Bench<'a>) {
    (Feeder::default(), Bench::new(sets))
}

/// The tile `key` of the next level: what `sifter` keeps of the positions that `from` leads to, and all that
/// the tile held `so_far`.
pub(super) fn build<'a>(
    sets: &'a Tiled,
    from: &'a TiledLevel,
    direction: Direction,
    sifter: &Sifter,
    (feeder, bench): &mut (Feeder<'a>, Bench<'a>),
    key: u64,
    so_far: Option<Tile>,
) -> Work<Option<Tile>> {
    let image;
    let (cuts, within) = match sifter {
        Sifter::Cuts(cuts) => (cuts.in_tile(direction.pegs_after(from.pegs), key), None),
        Sifter::Within(level) => (None, level.part(key).map(|part| &level.tiles[part])),
        Sifter::Mirrored(level) => {
            let original = level.part(sets.mirror_key(key)).map(|part| &level.tiles[part]);
            image = original.map(|tile| sets.mirror_tile(tile, &mut bench.draft)).transpose()?.flatten();
            (None, image.as_ref())
        }
    };
    if cuts.is_none() && within.is_none() {
        return Ok(None);
    }
    let feeds = feeder.feeds(sets, from, direction, key);
    if feeds.is_empty() {
        return Ok(so_far);
    }
    let run = sets.space.run;
    bench.draft.want(within);
    dispatch!(sets.vectors, simd => {
        if let Some(tile) = so_far {
            bench.draft.add_tile(simd, &tile);
        }
        bench.pull(simd, sets, feeds);
        let draft = &mut bench.draft;
        match (cuts, within) {
            (Some(cuts), _) => draft.finish(simd, key, run, #[inline(always)] |middle, block| cuts.apply(middle, block)),
            (None, Some(tile)) => draft.finish_within(simd, tile, run),
            (None, None) => Ok(None),
        }
    })
}
