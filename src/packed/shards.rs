//! A large hash set in shards, built from another one on all threads.

use super::post::{Outbox, Post, shard_of};
use super::table::{Key, Table};
use crate::run::{Run, Work};

/// Threads fill the shards side by side, each fits a cache for longer than the whole would, and growing
/// one doubles only a small part of the memory.
const SHARDS: usize = 64;
/// Below this many source entries, one table and one thread are faster.
const SMALL: usize = 4096;
/// Tasks in a round. This and the next are fixed so that the result does not depend on the threads.
const TASKS: usize = 16;
/// The most source entries in a task.
const TASK_SIZE: usize = 1 << 14;

pub(crate) struct Shards<K> {
    tables: Vec<Table<K>>,
}

impl<K: Key> Outbox<K> {
    #[inline(always)]
    pub(crate) fn push(&mut self, key: K) {
        self.push_hashed(key.hash(), key);
    }
}

impl<K: Key> Shards<K> {
    pub(crate) fn of(run: &Run, keys: impl IntoIterator<Item = K>) -> Work<Self> {
        let mut table = Table::new(run)?;
        for key in keys {
            table.insert(key, ())?;
        }
        Ok(Shards { tables: vec![table] })
    }

    /// An empty set, to be filled from about this many source entries.
    fn sized_for(run: &Run, sources: usize) -> Work<Self> {
        let shards = if sources < SMALL { 1 } else { SHARDS * (sources >> 24).next_power_of_two() };
        let mut tables: Vec<_> = (0..shards).map(|_| Table::new(run)).collect::<Work<_>>()?;
        // One level is seldom much smaller than the one before it.
        tables.iter_mut().try_for_each(|table| table.reserve(sources * 3 / 4 / shards))?;
        Ok(Shards { tables })
    }

    /// The set of keys that `expand` makes of those of `source`.
    pub(crate) fn collect<J: Key>(
        run: &Run,
        source: &Shards<J>,
        expand: impl Fn(J, &mut Outbox<K>) + Sync,
    ) -> Work<Self> {
        let mut set = Shards::sized_for(run, source.len())?;
        let mut entries = source.keys();
        // Entries between two looks at the limits. A wide one can have thousands of successors.
        let stride = if size_of::<K>() > 16 { 1 } else { 64 };
        if let [table] = &mut set.tables[..] {
            let mut outbox = Outbox::new(1, run)?;
            for (done, entry) in entries.enumerate() {
                if done % (4 * stride) == 0 {
                    run.check()?;
                }
                expand(entry, &mut outbox);
                for key in outbox.drain()? {
                    table.insert(key, ())?;
                }
            }
            return Ok(set);
        }

        // Work in rounds, so that the entries in transit, duplicates and all, stay a small part of the memory.
        let task_size = (source.len() / (16 * TASKS)).clamp(64, TASK_SIZE * 8 / size_of::<K>().max(8));
        let mut post = Post::new(set.tables.len(), 0);
        loop {
            let round: Vec<J> = entries.by_ref().take(TASKS * task_size).collect();
            if round.is_empty() {
                return Ok(set);
            }
            post.fill(round.chunks(task_size), run, |task, outbox| {
                task.chunks(stride).try_for_each(|entries| {
                    entries.iter().for_each(|&entry| expand(entry, outbox));
                    outbox.check(run)
                })
            })?;
            run.map(set.tables.iter_mut().enumerate(), |(shard, table)| {
                for bin in post.bins(shard) {
                    for &key in bin {
                        table.insert(key, ())?;
                    }
                }
                Ok(())
            })?;
        }
    }

    pub(crate) fn tables(&self) -> &[Table<K>] {
        &self.tables
    }

    pub(crate) fn len(&self) -> usize {
        self.tables.iter().map(Table::len).sum()
    }

    /// Which table holds `key`, if any does.
    #[inline(always)]
    pub(crate) fn shard(&self, key: K) -> usize {
        shard_of(key.hash(), self.tables.len())
    }

    #[inline(always)]
    pub(crate) fn contains(&self, key: K) -> bool {
        self.tables[self.shard(key)].contains(key)
    }

    pub(crate) fn keys(&self) -> impl Iterator<Item = K> {
        self.tables.iter().flat_map(Table::keys)
    }
}
