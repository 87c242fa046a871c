//! Brings tiles into memory, from this process's file and from the other processes.

use super::Passes;
use crate::error::Error;
use crate::large::checkpoint::{Checkpoint, Entry, lots, take_lot};
use crate::large::record::{Count, Piece, Slice, decode};
use crate::large::trouble::Attempt;
use crate::random::Random;
use crate::sieve::TiledLevel;

impl Passes<'_> {
    fn decode<'r, V: Count>(
        &self,
        level: &Checkpoint,
        records: impl Iterator<Item = (u64, &'r [u8])>,
    ) -> Attempt<Vec<Piece<V>>> {
        let (sets, width) = (self.sets, level.summary.width);
        let pieces =
            self.run().map_with(records, Vec::new, |scratch, record| decode(sets, record, width, scratch))?;
        pieces.into_iter().collect::<Option<_>>().ok_or_else(|| level.damaged())
    }

    /// Some of this process's own tiles of `level`.
    pub(in crate::large) fn load<V: Count>(
        &self,
        level: &Checkpoint,
        entries: &[Entry],
    ) -> Attempt<Slice<V>> {
        let mut pieces = Vec::with_capacity(entries.len());
        for round in lots(entries, self.round, |entry| self.weight::<V>(entry, level.summary.width)) {
            let bundles = level.read(round, self.run())?;
            pieces.extend(self.decode(level, bundles.iter().flat_map(|bundle| bundle.records()))?);
        }
        Ok(Slice::of(level.summary.pegs, pieces, self.run())?)
    }

    /// A fair part of this process's share of `level`, small enough to learn from.
    pub(in crate::large) fn sample(&self, level: &Checkpoint) -> Attempt<TiledLevel> {
        let tiles = (self.room() / 2 / self.sets.tile_weight(self.sets.full_tile())).clamp(1, 2048);
        let mut random = Random::new(level.summary.pegs as u64);
        let strata = level.index.chunks(level.index.len().div_ceil(tiles).max(1));
        let entries: Vec<Entry> = strata.map(|entries| entries[random.below(entries.len())]).collect();
        Ok(self.load::<u64>(level, &entries)?.level)
    }

    /// Calls `absorb` with slices of about `room` bytes that together are the tiles of `level` among `keys`.
    pub(super) fn fetch<V: Count>(
        &self,
        level: &Checkpoint,
        keys: Vec<u64>,
        room: usize,
        absorb: &mut dyn FnMut(Slice<V>) -> Attempt<()>,
    ) -> Attempt<()> {
        let mut asked = self.team.route(keys.into_iter().map(|key| [key]))?;
        asked.iter_mut().for_each(|keys| keys.sort_unstable());
        let asks = |process: usize, key: u64| asked[process].binary_search(&[key]).is_ok();
        let mut wanted: Vec<usize> = (asked.iter().flatten())
            .filter_map(|&[key]| level.index.binary_search_by_key(&key, |entry| entry.key).ok())
            .collect();
        wanted.sort_unstable();
        wanted.dedup();

        let (mut rest, mut pieces, mut held) = (&wanted[..], Vec::new(), 0);
        let (own, size) = (self.team.process, self.team.size);
        loop {
            let weight = |&at: &usize| self.weight::<V>(&level.index[at], level.summary.width);
            let entries: Vec<Entry> =
                take_lot(&mut rest, self.round / size, weight).iter().map(|&at| level.index[at]).collect();
            let bundles = level.read(&entries, self.run())?;
            let records = |process| {
                let records = bundles.iter().flat_map(|bundle| bundle.records());
                records.filter(move |&(key, _)| size == 1 || asks(process, key))
            };
            let parcel = |process| if process == own { Vec::new() } else { parcel_of(records(process)) };
            let parcels = self.team.exchange((0..size).map(parcel).collect())?;
            let arrived = self.decode::<V>(
                level,
                records(own).chain(parcels.iter().flat_map(|parcel| records_of(parcel))),
            )?;
            drop((bundles, parcels));
            held += arrived.iter().map(|piece| piece.weight(self.sets)).sum::<usize>();
            pieces.extend(arrived);

            // All work on their slices at the same time, or each would wait for the others in turn.
            let states = self.team.gather((held + self.round > room, rest.is_empty()))?;
            let is_last = states.iter().all(|state| state.1);
            if is_last || states.iter().any(|state| state.0) {
                held = 0;
                absorb(Slice::of(level.summary.pegs, std::mem::take(&mut pieces), self.run())?)?;
            }
            if is_last {
                return Ok(());
            }
        }
    }

    /// The tiles of `level` among `keys`, all at once.
    pub(super) fn fetch_all<V: Count>(&self, level: &Checkpoint, keys: Vec<u64>) -> Attempt<Slice<V>> {
        let mut whole = None;
        self.fetch(level, keys, usize::MAX, &mut |slice| {
            whole = Some(slice);
            Ok(())
        })?;
        whole.ok_or_else(|| Error::Internal("a fetch brought no slice".into()).into())
    }

    /// The same for the tiles whose mirror images have these `keys`. With no mirror, each is its own.
    pub(super) fn fetch_originals<V: Count>(&self, level: &Checkpoint, keys: &[u64]) -> Attempt<Slice<V>> {
        self.fetch_all(level, keys.iter().map(|&key| self.sets.mirror_key(key)).collect())
    }
}

/// Each record after its key and its length.
fn parcel_of<'a>(records: impl Iterator<Item = (u64, &'a [u8])>) -> Vec<u8> {
    let mut parcel = Vec::new();
    for (key, record) in records {
        parcel.extend(key.to_le_bytes());
        parcel.extend((record.len() as u32).to_le_bytes());
        parcel.extend(record);
    }
    parcel
}

fn records_of(mut parcel: &[u8]) -> impl Iterator<Item = (u64, &[u8])> {
    std::iter::from_fn(move || {
        let (key, rest) = parcel.split_first_chunk()?;
        let (length, rest) = rest.split_first_chunk()?;
        let record;
        (record, parcel) = rest.split_at_checked(u32::from_le_bytes(*length) as usize)?;
        Some((u64::from_le_bytes(*key), record))
    })
}
