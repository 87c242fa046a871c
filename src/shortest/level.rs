//! The positions of one level, each with its cheapest way.
//!
//! A level is written once and then read from end to end, so it is kept as plain lists. All its entries are
//! posted in one round, and each shard's are then merged in a table that fits a cache.

use std::hint::select_unpredictable;

use crate::packed::{Key, Outbox, Pegs, Post, Table, shard_of};
use crate::run::{Lease, Run, Work};

/// A bound need not be a whole number of moves, and a beam prefers the lower.
pub(super) const PARTS: u16 = 16;

/// The cheapest ways to a position. One that costs a move more is of no use, whatever peg it moved last: the
/// cheaper one can spend that move to start with any peg.
#[derive(Debug, Clone, Copy)]
pub(super) struct Way<const N: usize> {
    pub(super) moves: u16,
    /// `moves` plus the lower bound on the rest, in [`PARTS`] of a move.
    pub(super) total: u16,
    /// How promising the position looks, for a beam.
    pub(super) score: i32,
    /// The pegs that can go on without starting a new move.
    pub(super) heads: Pegs<N>,
}

impl<const N: usize> Way<N> {
    pub(super) const NONE: Self = Way { moves: 0, total: 0, score: 0, heads: Pegs::EMPTY };

    #[inline(always)]
    fn merge(&mut self, other: Way<N>) {
        // Field by field, since a choice between whole ways goes through memory.
        let (keeps, takes) = (self.moves <= other.moves, other.moves <= self.moves);
        let total = |way: &Way<N>, counts| select_unpredictable(counts, way.total, u16::MAX);
        *self = Way {
            moves: self.moves.min(other.moves),
            total: total(self, keeps).min(total(&other, takes)),
            score: select_unpredictable(keeps, self.score, other.score),
            heads: self.heads.only_if(keeps) | other.heads.only_if(takes),
        };
    }
}

/// The least image of a position, and its way.
pub(super) type Entry<const N: usize> = (Pegs<N>, Way<N>);

/// There is a shard for about this many bytes of the level before.
const SHARD_BYTES: usize = 64 << 10;
/// More bins than this are slow to fill side by side.
const MAX_SHARDS: usize = 1024;
/// So many entries are expanded together, divided by the words of a position.
const BATCH: usize = 64;
/// The batches that are worth a task, and the most tasks. Both are fixed so that the result does not depend
/// on the threads.
const TASK_BATCHES: usize = 8;
const MAX_TASKS: usize = 32;

pub(super) struct Level<const N: usize> {
    /// Their number is a power of two.
    shards: Vec<List<N>>,
}

struct List<const N: usize> {
    entries: Vec<Entry<N>>,
    lease: Lease,
}

impl<const N: usize> List<N> {
    fn with_capacity(entries: usize, run: &Run) -> Work<Self> {
        let lease = run.lease(entries * size_of::<Entry<N>>())?;
        Ok(List { entries: Vec::with_capacity(entries), lease })
    }

    /// One entry for each position in the `bins`.
    fn merged(bins: &[Vec<Entry<N>>], run: &Run) -> Work<Self> {
        let mut table = Table::new(run)?;
        table.reserve(bins.iter().map(Vec::len).sum::<usize>() / 2)?;
        for bin in bins {
            for &(pegs, way) in bin {
                table.merge(pegs, way, Way::merge)?;
            }
        }
        let mut list = List::with_capacity(table.len(), run)?;
        table.iter().for_each(|&entry| list.entries.push(entry));
        Ok(list)
    }
}

/// Pushes the entries that follow from some batches.
type Expander<'a, const N: usize> = dyn Fn(&[&[Entry<N>]], &mut Outbox<Entry<N>>) -> Work<()> + Sync + 'a;

impl<const N: usize> Level<N> {
    /// The positions where the ways begin.
    pub(super) fn first(seeds: impl IntoIterator<Item = Pegs<N>>, run: &Run) -> Work<Self> {
        let bin = Vec::from_iter(seeds.into_iter().map(|pegs| (pegs, Way::NONE)));
        Ok(Level { shards: vec![List::merged(&[bin], run)?] })
    }

    /// The parts of `entries` that are expanded together.
    pub(super) fn batches(entries: &[Entry<N>]) -> impl Iterator<Item = &[Entry<N>]> {
        entries.chunks(BATCH / N)
    }

    /// The level that `expand` makes of this one, and how many entries it pushed.
    pub(super) fn next(&self, run: &Run, expand: &Expander<N>) -> Work<(Self, usize)> {
        let shards = (self.len() * size_of::<Entry<N>>() / SHARD_BYTES).next_power_of_two().min(MAX_SHARDS);
        let batches = Vec::from_iter(self.shards().flat_map(Level::batches));
        let tasks = batches.chunks(batches.len().div_ceil(MAX_TASKS).max(TASK_BATCHES));
        let mut post = Post::new(shards, 2 * self.len() / (shards * tasks.len()).max(1));
        post.fill(tasks, run, expand)?;
        let parcels = post.into_parcels(run)?;
        let pushed = parcels.iter().flat_map(|parcel| &parcel.bins).map(Vec::len).sum();
        Ok((Level { shards: run.map(parcels, |parcel| List::merged(&parcel.bins, run))? }, pushed))
    }

    pub(super) fn len(&self) -> usize {
        self.shards.iter().map(|shard| shard.entries.len()).sum()
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = &Entry<N>> {
        self.shards().flatten()
    }

    pub(super) fn shards(&self) -> impl Iterator<Item = &[Entry<N>]> {
        self.shards.iter().map(|shard| &shard.entries[..])
    }

    /// Searches a whole shard, so it is for a few positions only.
    pub(super) fn get(&self, pegs: Pegs<N>) -> Option<Way<N>> {
        let shard = &self.shards[shard_of(pegs.hash(), self.shards.len())];
        shard.entries.iter().find(|entry| entry.0 == pegs).map(|entry| entry.1)
    }

    /// A table for each shard, for those who look up many positions.
    pub(super) fn into_tables(self, run: &Run) -> Work<Vec<Table<Pegs<N>, Way<N>>>> {
        run.map(self.shards, |shard| {
            let mut table = Table::new(run)?;
            table.reserve(shard.entries.len())?;
            shard.entries.iter().try_for_each(|&(pegs, way)| table.insert(pegs, way).map(drop))?;
            Ok(table)
        })
    }

    pub(super) fn retain(&mut self, mut keeps: impl FnMut(&Entry<N>) -> bool) -> Work<()> {
        self.shards.iter_mut().try_for_each(|shard| {
            shard.entries.retain(&mut keeps);
            shard.entries.shrink_to_fit();
            shard.lease.resize(size_of_val(&shard.entries[..]))
        })
    }

    /// Its entries whose position `other` has too, and whose way `fits` the one there.
    pub(super) fn meeting(
        &self,
        other: &Self,
        fits: impl Fn(&Way<N>, &Way<N>) -> bool + Sync,
        run: &Run,
    ) -> Work<Self> {
        let parts = self.shards.len().min(other.shards.len());
        let shards = run.map(0..parts, |part| {
            let [ours, theirs] = [self, other].map(|level| level.shards[part..].iter().step_by(parts));
            let mut table = Table::new(run)?;
            table.reserve(ours.clone().map(|shard| shard.entries.len()).sum())?;
            for &(pegs, way) in ours.flat_map(|shard| &shard.entries) {
                table.insert(pegs, way)?;
            }
            let mut met = List::with_capacity(0, run)?;
            for shard in theirs {
                run.check()?;
                for (pegs, rest) in &shard.entries {
                    if let Some(&way) = table.get(*pegs).filter(|way| fits(way, rest)) {
                        met.lease.reserve(&mut met.entries, 1)?;
                        met.entries.push((*pegs, way));
                    }
                }
            }
            Ok(met)
        })?;
        Ok(Level { shards })
    }
}
