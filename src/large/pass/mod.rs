//! From one level on disk to the next, in bounded memory.
//!
//! A process takes as many of its own tiles of the new level as fit: a *batch*. It asks their owners for the
//! tiles that lead into those, which come in *rounds*, in the order of the file. Whenever a *slice* of them has
//! come, the sieve or the fold adds it to the batch. The finished batch is appended to the new file.

mod fetching;

use num_bigint::BigUint;

use super::checkpoint::{Checkpoint, Entry, Writer, take_lot};
use super::record::{Count, Slice, counts_weight};
use super::team::Team;
use super::trouble::Attempt;
use crate::fold::join;
use crate::packed::Direction;
use crate::prove::Bound;
use crate::run::Run;
use crate::sieve::plan::{Recipe, View};
use crate::sieve::{Course, Folds, Keep, Sets, Sifter, Tile, Tiled, TiledLevel};

/// More in a round only falls out of the cache.
const MAX_ROUND: usize = 8 << 20;
/// A fold, a join and a copy gain nothing from a larger slice.
const MAX_SLICE: usize = 256 << 20;

pub(super) struct Passes<'a> {
    pub(super) sets: &'a Tiled<'a>,
    pub(super) team: &'a Team<'a>,
    /// The bytes that tables may take in this process.
    capacity: usize,
    /// The bytes that a round brings to a process, once they are decoded.
    round: usize,
}

/// Takes a finished batch, with its counts if it has any.
pub(super) type Sink<'a, V> = &'a mut dyn FnMut(&TiledLevel, &[Vec<V>]) -> Attempt<()>;

impl<'a> Passes<'a> {
    pub(super) fn new(sets: &'a Tiled<'a>, team: &'a Team<'a>, capacity: usize) -> Attempt<Self> {
        let least = team.gather(capacity)?.into_iter().min().unwrap_or(capacity);
        Ok(Passes { sets, team, capacity, round: (least / 32).min(MAX_ROUND) })
    }

    fn run(&self) -> &'a Run {
        self.sets.space().run
    }

    /// The bytes for a batch and a slice. The rest is for rounds, lists of keys and the allocator's waste.
    fn room(&self) -> usize {
        self.capacity.saturating_sub(self.run().stats().memory) / 8 * 5
    }

    fn weight<V: Count>(&self, entry: &Entry, width: usize) -> usize {
        let blocks = entry.blocks as usize;
        self.sets.tile_weight(blocks) + counts_weight::<V>(blocks, entry.positions as usize, width)
    }

    pub(super) fn append<V: Count>(
        &self,
        writer: &mut Writer,
        level: &TiledLevel,
        counts: &[Vec<V>],
    ) -> Attempt<()> {
        writer.append(self.sets, level, counts, self.round)
    }

    /// The keys of `view` that this process is to build, in order, each with the bytes that it is expected to take.
    fn targets_within(&self, View { level, is_mirrored }: View<&Checkpoint>) -> Attempt<Vec<[u64; 2]>> {
        // Twice over: the tile, and the one that it must be within.
        let targets = level.index.iter().map(|entry| [entry.key, 2 * self.weight::<u64>(entry, 0) as u64]);
        match is_mirrored {
            true => self.own_targets(targets.map(|[key, bytes]| [self.sets.mirror_key(key), bytes])),
            false => Ok(targets.collect()),
        }
    }

    /// The same for all that `from` leads to.
    fn targets_after(&self, from: &Checkpoint, direction: Direction) -> Attempt<Vec<[u64; 2]>> {
        let keys: Vec<u64> = from.index.iter().map(|entry| entry.key).collect();
        let blocks: usize = from.index.iter().map(|entry| entry.blocks as usize).sum();
        let usual = self.sets.tile_weight(blocks / from.index.len().max(1)) as u64;
        self.own_targets(self.sets.keys_after(&keys, direction)?.into_iter().map(|key| [key, usual]))
    }

    fn own_targets(&self, targets: impl Iterator<Item = [u64; 2]>) -> Attempt<Vec<[u64; 2]>> {
        let mut targets = self.team.route(targets)?.concat();
        targets.sort_unstable();
        targets.dedup_by_key(|target| target[0]);
        targets.shrink_to_fit();
        Ok(targets)
    }

    /// The level that `recipe` makes. One that spreads keeps what passes the `bounds`.
    pub(super) fn follow(
        &self,
        recipe: Recipe<&Checkpoint>,
        bounds: &[Bound],
        sink: Sink<u64>,
    ) -> Attempt<()> {
        match recipe {
            Recipe::Spread(from, direction) => self.step(from, direction, None, bounds, sink),
            Recipe::Step(from, direction, within) => self.step(from, direction, Some(within), bounds, sink),
            Recipe::Common(level, view) => self.copy(view, Some(level), sink),
            Recipe::Image(level) => self.copy(View { level, is_mirrored: true }, None, sink),
        }
    }

    /// The positions of `view`, as far as they are `within` another level.
    fn copy(&self, view: View<&Checkpoint>, within: Option<&Checkpoint>, sink: Sink<u64>) -> Attempt<()> {
        let (sets, mut targets) = (self.sets, self.targets_within(view)?);
        let _targets = self.run().lease(size_of_val(&targets[..]))?;
        if let Some(within) = within {
            targets.retain_mut(|[key, bytes]| {
                let found = within.index.binary_search_by_key(key, |entry| entry.key);
                found.map(|at| *bytes += self.weight::<u64>(&within.index[at], 0) as u64).is_ok()
            });
        }
        let (room, mut rest) = (self.room().min(MAX_SLICE), &targets[..]);
        while self.team.any(!rest.is_empty())? {
            let batch = take_lot(&mut rest, room, |target| target[1] as usize + size_of::<Tile>());
            let keys: Vec<u64> = batch.iter().map(|target| target[0]).collect();
            let mut level = match view.is_mirrored {
                true => sets.mirrored(&self.fetch_originals::<u64>(view.level, &keys)?.level)?,
                false => self.fetch_all::<u64>(view.level, keys.clone())?.level,
            };
            if let Some(within) = within {
                level = sets.intersection(&level, &self.fetch_all::<u64>(within, keys)?.level)?;
            }
            sink(&level, &[])?;
        }
        Ok(())
    }

    /// The level one jump away from `from`: `within` a view, or else what passes the `bounds`.
    fn step(
        &self,
        from: &Checkpoint,
        direction: Direction,
        within: Option<View<&Checkpoint>>,
        bounds: &[Bound],
        sink: Sink<u64>,
    ) -> Attempt<()> {
        let sets = self.sets;
        let targets = match within {
            Some(view) => self.targets_within(view)?,
            None => self.targets_after(from, direction)?,
        };
        let _targets = self.run().lease(size_of_val(&targets[..]))?;
        // Each slice has the whole batch unpacked and packed again, so slices are worth as much room as batches.
        let source_weight: usize = from.index.iter().map(|entry| self.weight::<u64>(entry, 0)).sum();
        let room = self.room();
        let slice_room = (room / 2).min(source_weight * self.team.size + 2 * self.round);
        let batch_room = room - slice_room;

        let mut rest = &targets[..];
        while self.team.any(!rest.is_empty())? {
            let batch = take_lot(&mut &*rest, batch_room, |target| target[1] as usize + size_of::<Tile>());
            let keys: Vec<u64> = batch.iter().map(|target| target[0]).collect();
            let loaded;
            let keep = match within {
                None => Keep::Passing(bounds),
                Some(View { level, is_mirrored: false }) => {
                    loaded =
                        self.load::<u64>(level, &level.index[targets.len() - rest.len()..][..keys.len()])?;
                    Keep::Within(&loaded.level)
                }
                Some(View { level, is_mirrored: true }) => {
                    loaded = self.fetch_originals::<u64>(level, &keys)?;
                    Keep::Mirrored(&loaded.level)
                }
            };
            let sifter = Sifter::new(sets, keep);
            let mut tiles: Vec<Option<Tile>> = keys.iter().map(|_| None).collect();
            self.fetch::<u64>(
                from,
                sets.keys_after(&keys, direction.reversed())?,
                slice_room,
                &mut |slice| {
                    self.grow(&mut tiles, batch_room, |places, tiles| {
                        Ok(sets.step_into(&slice.level, direction, &sifter, &keys[places], tiles)?)
                    })
                },
            )?;
            rest = &rest[tiles.len()..];
            sink(&TiledLevel::new(direction.pegs_after(from.summary.pegs), tiles), &[])?;
        }
        Ok(())
    }

    /// Applies `add` to a few `tiles` at a time. When they outgrow `room`, which cannot be known beforehand, the
    /// last ones are dropped and left to the next batch.
    fn grow(
        &self,
        tiles: &mut Vec<Option<Tile>>,
        room: usize,
        add: impl Fn(std::ops::Range<usize>, &mut [Option<Tile>]) -> Attempt<()>,
    ) -> Attempt<()> {
        let weight = |tiles: &[Option<Tile>]| -> usize {
            tiles.iter().flatten().map(|tile| self.sets.tile_weight(tile.block_count())).sum()
        };
        let few = (room / 4 / self.sets.tile_weight(self.sets.full_tile())).max(4);
        let (mut held, mut done) = (weight(tiles), 0);
        while done < tiles.len() {
            let places = done..tiles.len().min(done + few);
            done = places.end;
            held -= weight(&tiles[places.clone()]);
            add(places.clone(), &mut tiles[places.clone()])?;
            held += weight(&tiles[places]);
            while held > room && tiles.len() > 1 {
                held -= weight(tiles.pop().as_slice());
            }
        }
        Ok(())
    }

    /// `onto` with counts of `width` words: the sums of those in `from` that lead there, or with no `from`, ones.
    pub(super) fn fold<V: Count>(
        &self,
        from: Option<(&Checkpoint, Course)>,
        (onto, width): (&Checkpoint, usize),
        sink: Sink<V>,
    ) -> Attempt<()> {
        // The source is read once for each batch, so batches get most of the room.
        let room = self.room();
        let slice_room = (room / 5).min(MAX_SLICE);
        let mut rest = &onto.index[..];
        while self.team.any(!rest.is_empty())? {
            let entries = take_lot(&mut rest, room - slice_room, |entry| self.weight::<V>(entry, width));
            let level = self.load::<u64>(onto, entries)?.level;
            let Slice { level, mut values } =
                Slice::<V>::filled(level, from.is_none().into(), width, self.run())?;
            if let Some((from, course)) = from {
                let sources = self.sets.keys_after(level.keys(), course.direction().reversed())?;
                // The other half is for the fold's list of the slice.
                self.fetch::<V>(from, sources, slice_room / 2, &mut |slice| {
                    Ok(self.sets.fold_into(
                        (&slice.level, &slice.values),
                        course,
                        &level,
                        &mut values.parts,
                    )?)
                })?;
            }
            sink(&level, &values.parts)?;
        }
        Ok(())
    }

    /// This process's part of the number of solutions. With a mirror, `ways_on` has the images of `ways_in`.
    pub(super) fn join<V: Count>(&self, ways_in: &Checkpoint, ways_on: &Checkpoint) -> Attempt<BigUint> {
        let width = ways_in.summary.width.max(ways_on.summary.width);
        let (mut rest, mut sum) = (&ways_in.index[..], BigUint::ZERO);
        let room = (self.room() / 2).min(MAX_SLICE);
        while self.team.any(!rest.is_empty())? {
            let own =
                self.load::<V>(ways_in, take_lot(&mut rest, room, |entry| self.weight::<V>(entry, width)))?;
            let other = self.fetch_originals::<V>(ways_on, own.level.keys())?;
            let mirror = self.sets.space().mirror.as_ref().map(|_| &other.level);
            sum += join(self.sets, &own.level, &V::tallies(own.values), mirror, &V::tallies(other.values))?;
        }
        Ok(sum)
    }
}
