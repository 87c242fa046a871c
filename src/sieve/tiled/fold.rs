//! Carries a value along every jump between two levels.
//!
//! Values must move one by one. So the old level is listed in [rosters](super::roster), and each new tile takes in
//! its values along the [links](super::links) from those.

use super::feed::Feeder;
use super::level::TiledLevel;
use super::links::{BATCH, Link, Linker};
use super::roster::Roster;
use super::tile::Tile;
use super::tiling::Tiled;
use crate::packed::{apart, dispatch, prefetch};
use crate::run::Work;
use crate::sieve::carry::carry;
use crate::sieve::sets::{Course, Passage, Value, Values};

impl Tiled<'_> {
    /// Adds to the `sums` of each tile of `onto` the values of the positions of `from` that lead there. Sums that are
    /// still empty are made first.
    pub(crate) fn fold_into<V: Value>(
        &self,
        (from, values): (&TiledLevel, &Values<V>),
        course: Course,
        onto: &TiledLevel,
        sums: &mut [Vec<V>],
    ) -> Work<()> {
        let (run, jumps) = (self.space.run, self.space.board.jumps());
        let linkers = run.thread_count().min(onto.tiles.len()) * Linker::weight(self.full_tile());
        let _lease =
            run.lease(from.tiles.iter().map(|tile| Roster::weight(tile.len)).sum::<usize>() + linkers)?;
        let rosters = self.rosters(from)?;
        let add = |(feeder, linker): &mut (_, Linker), (tile, sums): (&Tile, &mut Vec<V>)| {
            let feeds = Feeder::feeds(feeder, self, from, course.direction(), tile.key);
            let times = course.times(|| self.mirror_key(tile.key));
            sums.reserve_exact(tile.len - sums.len());
            sums.resize(tile.len, V::default());
            if feeds.is_empty() {
                return Ok(());
            }
            dispatch!(self.vectors, simd => {
                linker.slots.enter(tile);
                for feeds in feeds.chunk_by(|a, b| a.part == b.part) {
                    let (part, times) = (feeds[0].part, times(feeds[0].tile.key));
                    if times == 0 {
                        continue;
                    }
                    for (batch, values) in values.parts[part].chunks(BATCH).enumerate() {
                        prefetch(&rosters[part].members[batch * BATCH..][..values.len()]);
                        prefetch(values);
                        for feed in feeds {
                            let links = linker.links(simd, feed, &rosters[part], batch * BATCH);
                            let [leaving, arriving] = feed.jumps.map(|jump| jumps[jump as usize]);
                            for _ in 0..times {
                                apart!(simd => carry(links, Link::ends, values, || Passage { leaving, arriving }, sums));
                            }
                        }
                    }
                }
                linker.slots.erase(tile);
            });
            Ok(())
        };
        run.map_with(onto.tiles.iter().zip(sums), || (Feeder::default(), Linker::new(self.full_tile())), add)
            .map(drop)
    }

    fn rosters(&self, level: &TiledLevel) -> Work<Vec<Roster>> {
        self.space.run.map(&level.tiles, |tile| Ok(Roster::new(self, level.pegs, tile)))
    }
}
