//! One process's share of a level as a file: records by rising key, an index, a summary and a trailer.
//! `docs/large.md` gives the format. No byte is used before a checksum has vouched for it.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::sync::{Mutex, PoisonError};

use bytemuck::{Pod, Zeroable};
use serde::{Deserialize, Serialize};

use super::folder::{FORMAT, Shelf, Unfinished};
use super::record::{Count, encode};
use super::trouble::{Attempt, Trouble};
use crate::run::{Lease, Run};
use crate::sieve::{Folds, Level, Sets, Tiled, TiledLevel};

const MAGIC: [u8; 8] = *b"pegsol\r\n";
/// A thread reads or encodes about this much at a time.
const BUNDLE: usize = 128 << 10;

/// What the index says of a record.
#[derive(Debug, Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Entry {
    pub(super) key: u64,
    offset: u64,
    length: u32,
    checksum: u32,
    pub(super) blocks: u32,
    pub(super) positions: u32,
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Trailer {
    entries: u64,
    summary_length: u32,
    /// Of the index and the summary.
    checksum: u32,
    magic: [u8; 8],
}

/// The sizes of a level or of a share of it.
#[derive(Debug, Clone, Copy, Default, Serialize, Deserialize)]
pub(super) struct Figures {
    /// With their images.
    pub(super) positions: u64,
    /// When images count as one.
    pub(super) merged: u64,
    /// The length of the greatest count.
    pub(super) bits: u64,
}

#[derive(Default, Serialize, Deserialize)]
pub(super) struct Summary {
    format: u32,
    identity: String,
    name: String,
    pub(super) pegs: usize,
    /// The words of each count, or 0 if there are none.
    pub(super) width: usize,
    pub(super) figures: Figures,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub(super) notes: BTreeMap<String, String>,
}

pub(super) struct Writer<'a> {
    file: Unfinished<'a>,
    index: Vec<Entry>,
    lease: Lease,
    pub(super) summary: Summary,
}

impl<'a> Writer<'a> {
    pub(super) fn new(shelf: &Shelf<'a>, name: &str, pegs: usize, width: usize, run: &Run) -> Attempt<Self> {
        let (identity, file) = (shelf.identity.clone(), shelf.create(name)?);
        let summary =
            Summary { format: FORMAT, identity, name: name.into(), pegs, width, ..Summary::default() };
        Ok(Writer { file, index: Vec::new(), lease: run.lease(0)?, summary })
    }

    /// Adds tiles whose keys are above all earlier ones, with their `counts` if the level has any. About `room`
    /// bytes of them are encoded at a time.
    pub(super) fn append<V: Count>(
        &mut self,
        sets: &Tiled,
        level: &TiledLevel,
        counts: &[Vec<V>],
        room: usize,
    ) -> Attempt<()> {
        let (run, width, tiles) = (sets.space().run, self.summary.width, level.tiles());
        let entries = self.index.len() + tiles.len();
        self.lease.resize(entries * size_of::<Entry>())?;
        self.index.reserve_exact(tiles.len());
        let weight = |&part: &usize| 9 * (tiles[part].words().len() + tiles[part].len * width + 8);
        let parts: Vec<usize> = (0..tiles.len()).collect();
        let encode_all = |scratch: &mut Vec<u64>, parts: &[usize]| {
            let (mut bytes, mut entries, mut greatest) = (Vec::new(), Vec::new(), V::default());
            for &part in parts {
                let (tile, start) = (&tiles[part], bytes.len());
                let counts = counts.get(part).map_or(&[][..], |counts| counts);
                encode(sets, (tile, counts), width, scratch, &mut bytes);
                greatest = greatest.max(counts.iter().max().cloned().unwrap_or_default());
                entries.push(Entry {
                    key: tile.key,
                    offset: 0,
                    length: (bytes.len() - start) as u32,
                    checksum: crc32fast::hash(&bytes[start..]),
                    blocks: tile.block_count() as u32,
                    positions: tile.len as u32,
                });
            }
            Ok((bytes, entries, greatest.into().bits()))
        };
        for parts in lots(&parts, room, weight) {
            for (bytes, entries, bits) in run.map_with(lots(parts, BUNDLE, weight), Vec::new, encode_all)? {
                self.file.append(&bytes)?;
                for entry in entries {
                    self.index.push(Entry { offset: self.index.last().map_or(0, Entry::end), ..entry });
                }
                self.summary.figures.bits = self.summary.figures.bits.max(bits);
            }
        }
        self.summary.figures.positions += sets.size(level)?;
        self.summary.figures.merged += sets.merged_size(level)?;
        run.visit(level.stored() as u64);
        Ok(())
    }

    pub(super) fn commit(mut self) -> Attempt<()> {
        let (index, summary) = (bytemuck::cast_slice(&self.index), super::json::to_json(&self.summary));
        let trailer = Trailer {
            entries: self.index.len() as u64,
            summary_length: summary.len() as u32,
            checksum: checksum(index, &summary),
            magic: MAGIC,
        };
        self.file.append(index)?;
        self.file.append(&[&summary, bytemuck::bytes_of(&trailer)].concat())?;
        Ok(self.file.commit()?)
    }
}

fn checksum(index: &[u8], summary: &[u8]) -> u32 {
    let mut hasher = crc32fast::Hasher::new();
    hasher.update(index);
    hasher.update(summary);
    hasher.finalize()
}

/// Cuts `items` into runs that weigh at most `room`, or are a single item.
pub(super) fn lots<T>(
    mut items: &[T],
    room: usize,
    weight: impl Fn(&T) -> usize,
) -> impl Iterator<Item = &[T]> {
    std::iter::from_fn(move || Some(take_lot(&mut items, room, &weight)).filter(|lot| !lot.is_empty()))
}

/// Takes the first of the [`lots`] off `items`.
pub(super) fn take_lot<'a, T>(items: &mut &'a [T], room: usize, weight: impl Fn(&T) -> usize) -> &'a [T] {
    let mut total = 0;
    let is_over = |item| {
        total += weight(item);
        total > room
    };
    let lot;
    (lot, *items) = items.split_at(items.iter().position(is_over).map_or(items.len(), |count| count.max(1)));
    lot
}

impl Entry {
    fn end(&self) -> u64 {
        self.offset + u64::from(self.length)
    }
}

pub(super) struct Checkpoint {
    file_name: String,
    file: Mutex<File>,
    pub(super) index: Vec<Entry>,
    pub(super) summary: Summary,
    _lease: Lease,
}

/// The records of some neighbouring entries.
pub(super) struct Bundle<'a> {
    entries: &'a [Entry],
    bytes: Vec<u8>,
}

impl Bundle<'_> {
    pub(super) fn records(&self) -> impl Iterator<Item = (u64, &[u8])> {
        let place = |offset: u64| (offset - self.entries[0].offset) as usize;
        self.entries
            .iter()
            .map(move |entry| (entry.key, &self.bytes[place(entry.offset)..place(entry.end())]))
    }
}

fn read_at(file: &Mutex<File>, offset: u64, bytes: &mut [u8]) -> io::Result<()> {
    let mut file = file.lock().unwrap_or_else(PoisonError::into_inner);
    file.seek(SeekFrom::Start(offset))?;
    file.read_exact(bytes)
}

impl Checkpoint {
    pub(super) fn open(shelf: &Shelf, name: &str, run: &Run) -> Attempt<Checkpoint> {
        let file_name = shelf.file(name);
        let damaged = || Trouble::Damaged(file_name.clone());
        let file = File::open(shelf.path(name)).map_err(|error| shelf.failure(name, &error))?;
        let length = file.metadata().map_err(|error| shelf.failure(name, &error))?.len();
        let (file, mut trailer) = (Mutex::new(file), Trailer::zeroed());
        let trailer_at = length.checked_sub(size_of::<Trailer>() as u64).ok_or_else(damaged)?;
        read_at(&file, trailer_at, bytemuck::bytes_of_mut(&mut trailer)).map_err(|_| damaged())?;
        let summary_at = trailer_at.checked_sub(trailer.summary_length.into()).ok_or_else(damaged)?;
        let index_length = trailer.entries.saturating_mul(size_of::<Entry>() as u64);
        let index_at = summary_at.checked_sub(index_length).ok_or_else(damaged)?;
        // A damaged length must not pass for a lack of memory, so it is checked before it is booked.
        if trailer.magic != MAGIC
            || !matches!(checksum_of(&file, index_at..trailer_at), Ok(sum) if sum == trailer.checksum)
        {
            return Err(damaged());
        }
        let lease = run.lease(index_length as usize)?;
        let mut index = vec![Entry::zeroed(); trailer.entries as usize];
        let mut summary = vec![0; trailer.summary_length as usize];
        read_at(&file, index_at, bytemuck::cast_slice_mut(&mut index)).map_err(|_| damaged())?;
        read_at(&file, summary_at, &mut summary).map_err(|_| damaged())?;
        let is_sound = checksum(bytemuck::cast_slice(&index), &summary) == trailer.checksum
            && index.last().map_or(0, Entry::end) == index_at;
        let summary = serde_json::from_slice::<Summary>(&summary).ok().filter(|summary| {
            is_sound && summary.format == FORMAT && summary.identity == shelf.identity && summary.name == name
        });
        let summary = summary.ok_or_else(damaged)?;
        Ok(Checkpoint { file_name, file, index, summary, _lease: lease })
    }

    pub(super) fn damaged(&self) -> Trouble {
        Trouble::Damaged(self.file_name.clone())
    }

    pub(super) fn bytes(&self) -> u64 {
        self.index.last().map_or(0, Entry::end) + size_of_val(&self.index[..]) as u64
    }

    /// The records of `entries`, which are some of the index, in its order.
    pub(super) fn read<'a>(&self, entries: &'a [Entry], run: &Run) -> Attempt<Vec<Bundle<'a>>> {
        let neighbours = entries.chunk_by(|before, after| before.end() == after.offset);
        let bundles = neighbours.flat_map(|entries| lots(entries, BUNDLE, |entry| entry.length as usize));
        let read = |entries: &'a [Entry]| {
            let length = entries.iter().map(|entry| entry.length as usize).sum();
            let mut bundle = Bundle { entries, bytes: vec![0; length] };
            let is_sound = read_at(&self.file, entries[0].offset, &mut bundle.bytes).is_ok()
                && bundle
                    .records()
                    .zip(entries)
                    .all(|((_, record), entry)| crc32fast::hash(record) == entry.checksum);
            Ok(is_sound.then_some(bundle))
        };
        run.map(bundles, read)?.into_iter().collect::<Option<_>>().ok_or_else(|| self.damaged())
    }
}

fn checksum_of(file: &Mutex<File>, range: std::ops::Range<u64>) -> io::Result<u32> {
    let (mut hasher, mut buffer) = (crc32fast::Hasher::new(), Vec::new());
    for offset in range.clone().step_by(BUNDLE) {
        buffer.resize((range.end - offset).min(BUNDLE as u64) as usize, 0);
        read_at(file, offset, &mut buffer)?;
        hasher.update(&buffer);
    }
    Ok(hasher.finalize())
}
