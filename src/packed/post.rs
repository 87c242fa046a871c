//! How a level of single positions is built on all threads: tasks post the new entries to shards by their hash,
//! and then each shard takes in its own. They arrive in the order of the tasks, whatever the threads.

use crate::run::{Lease, Run, Work};

/// Which of `shards`, a power of two, a hash belongs to. A table uses its lowest and its highest bits.
#[inline(always)]
pub(crate) fn shard_of(hash: u64, shards: usize) -> usize {
    (hash >> 40) as usize & (shards - 1)
}

/// What one task has posted.
pub(crate) struct Outbox<T> {
    /// By shard.
    bins: Vec<Vec<T>>,
    lease: Lease,
    outcome: Work<()>,
}

impl<T> Outbox<T> {
    pub(crate) fn new(shards: usize, run: &Run) -> Work<Self> {
        Ok(Outbox { bins: (0..shards).map(|_| Vec::new()).collect(), lease: run.lease(0)?, outcome: Ok(()) })
    }

    #[inline(always)]
    pub(crate) fn push_hashed(&mut self, hash: u64, entry: T) {
        let shard = shard_of(hash, self.bins.len());
        let bin = &mut self.bins[shard];
        if bin.len() < bin.capacity() { bin.push(entry) } else { self.grow_and_push(shard, entry) }
    }

    #[cold]
    #[inline(never)]
    fn grow_and_push(&mut self, shard: usize, entry: T) {
        let bin = &mut self.bins[shard];
        self.outcome = self.outcome.and_then(|()| self.lease.reserve(bin, 16)).map(|()| bin.push(entry));
    }

    /// Fails if an entry has found no room, or the run has met a limit.
    pub(crate) fn check(&self, run: &Run) -> Work<()> {
        self.outcome.and_then(|()| run.check())
    }

    /// Takes out all that was posted to an outbox with one shard.
    #[inline(always)]
    pub(crate) fn drain(&mut self) -> Work<impl Iterator<Item = T>> {
        self.outcome.map(|()| self.bins[0].drain(..))
    }
}

/// New entries on their way to their shards, duplicates and all.
pub(crate) struct Post<T> {
    shards: usize,
    /// The entries that a bin has room for at first.
    room: usize,
    /// By task.
    outboxes: Vec<Outbox<T>>,
}

/// All that was posted to one shard.
pub(crate) struct Parcel<T> {
    pub(crate) bins: Vec<Vec<T>>,
    _lease: Lease,
}

impl<T: Send> Post<T> {
    pub(crate) fn new(shards: usize, room: usize) -> Self {
        Post { shards, room, outboxes: Vec::new() }
    }

    /// Has `expand` post what it makes of each task, in the place of the last round's entries.
    pub(crate) fn fill<J: Send>(
        &mut self,
        tasks: impl ExactSizeIterator<Item = J>,
        run: &Run,
        expand: impl Fn(J, &mut Outbox<T>) -> Work<()> + Sync,
    ) -> Work<()> {
        self.outboxes.truncate(tasks.len());
        for _ in self.outboxes.len()..tasks.len() {
            self.outboxes.push(Outbox::new(self.shards, run)?);
        }
        let room = self.room;
        run.map(tasks.zip(&mut self.outboxes), |(task, outbox)| {
            for bin in &mut outbox.bins {
                bin.clear();
                outbox.lease.reserve(bin, room)?;
            }
            expand(task, outbox).and(outbox.outcome)
        })?;
        Ok(())
    }

    pub(crate) fn bins(&self, shard: usize) -> impl Iterator<Item = &[T]> {
        self.outboxes.iter().map(move |outbox| &outbox.bins[shard][..])
    }

    /// By shard, so that the memory of each is free again as soon as it has been taken in.
    pub(crate) fn into_parcels(self, run: &Run) -> Work<Vec<Parcel<T>>> {
        let mut by_task = Vec::from_iter(self.outboxes.into_iter().map(|outbox| outbox.bins.into_iter()));
        let parcel = |_| {
            let bins = Vec::from_iter(by_task.iter_mut().filter_map(Iterator::next));
            Ok(Parcel {
                _lease: run.lease(bins.iter().map(Vec::capacity).sum::<usize>() * size_of::<T>())?,
                bins,
            })
        };
        (0..self.shards).map(parcel).collect()
    }
}
