//! A tile with its counts, as the bytes that go to disk and to other processes.

use num_bigint::BigUint;

use super::pack::{pack, unpack};
use crate::fold::Tallies;
use crate::run::{Lease, Run, Work};
use crate::sieve::{Folds, Tile, Tiled, TiledLevel, Value, Values};

/// A number of paths. A level stores each of its counts in the same number of 64-bit words, the lowest first.
pub(super) trait Count: Value + Ord + From<u8> + Into<BigUint> {
    /// The bytes that a count of this many words takes in memory.
    fn weight(_words: usize) -> usize {
        size_of::<Self>()
    }

    fn read(words: &[u64], width: usize) -> Vec<Self>;

    fn write(counts: &[Self], width: usize, words: &mut Vec<u64>);

    fn tallies(values: Values<Self>) -> Tallies;
}

impl Count for u64 {
    fn read(words: &[u64], _: usize) -> Vec<u64> {
        words.to_vec()
    }

    fn write(counts: &[u64], _: usize, words: &mut Vec<u64>) {
        words.extend(counts);
    }

    fn tallies(values: Values<u64>) -> Tallies {
        Tallies::Narrow(values)
    }
}

impl Count for u128 {
    fn read(words: &[u64], width: usize) -> Vec<u128> {
        if width == 1 {
            words.iter().map(|&word| word.into()).collect()
        } else {
            bytemuck::pod_collect_to_vec(words)
        }
    }

    fn write(counts: &[u128], _: usize, words: &mut Vec<u64>) {
        words.extend(bytemuck::cast_slice::<u128, u64>(counts));
    }

    fn tallies(values: Values<u128>) -> Tallies {
        Tallies::Wide(values)
    }
}

impl Count for BigUint {
    fn weight(words: usize) -> usize {
        size_of::<BigUint>() + 16 * words + 16
    }

    fn read(words: &[u64], width: usize) -> Vec<BigUint> {
        words.chunks(width).map(|words| BigUint::from_bytes_le(bytemuck::cast_slice(words))).collect()
    }

    fn write(counts: &[BigUint], width: usize, words: &mut Vec<u64>) {
        counts
            .iter()
            .for_each(|count| words.extend(count.iter_u64_digits().chain(std::iter::repeat(0)).take(width)));
    }

    fn tallies(values: Values<BigUint>) -> Tallies {
        Tallies::Unbounded(values)
    }
}

/// Evaluates an expression with `$count` as the [`Count`] that suits `$width` words.
macro_rules! with_count {
    ($width:expr, $count:ident => $body:expr) => {
        match $width {
            ..=1 => {
                type $count = u64;
                $body
            }
            2 => {
                type $count = u128;
                $body
            }
            _ => {
                type $count = num_bigint::BigUint;
                $body
            }
        }
    };
}
pub(super) use with_count;

/// The bytes that `width` words for each position of a tile add to it in memory, with the ranks that find them.
pub(super) fn counts_weight<V: Count>(blocks: usize, positions: usize, width: usize) -> usize {
    if width == 0 { 0 } else { 16 * blocks + positions * V::weight(width) + 128 }
}

/// Appends the record of a tile. `scratch` is any vector.
pub(super) fn encode<V: Count>(
    sets: &Tiled,
    (tile, counts): (&Tile, &[V]),
    width: usize,
    scratch: &mut Vec<u64>,
    out: &mut Vec<u8>,
) {
    scratch.clear();
    V::write(counts, width, scratch);
    for words in [&tile.occupancy()[..], tile.words(), scratch] {
        pack(sets.vectors(), words, out);
    }
}

/// A tile in memory with its counts, if its level has any.
pub(super) struct Piece<V> {
    tile: Tile,
    counts: Vec<V>,
    lease: Lease,
}

/// The tile `key` from a record with `width` words to a count, or `None` if that is no such record.
pub(super) fn decode<V: Count>(
    sets: &Tiled,
    (key, mut record): (u64, &[u8]),
    width: usize,
    scratch: &mut Vec<u64>,
) -> Work<Option<Piece<V>>> {
    let mut fill = |words: &mut [u64]| unpack(sets.vectors(), &mut record, words);
    scratch.resize(sets.occupancy_words(), 0);
    let Some(()) = fill(scratch) else { return Ok(None) };
    let Some(tile) = sets.assemble(key, scratch, &mut fill)? else { return Ok(None) };
    let lease = sets.space().run.lease(counts_weight::<V>(tile.block_count(), tile.len, width))?;
    scratch.resize(tile.len * width, 0);
    let is_whole = fill(scratch).is_some() && record.is_empty();
    Ok(is_whole.then(|| Piece { counts: V::read(scratch, width.max(1)), tile, lease }))
}

impl<V: Count> Piece<V> {
    pub(super) fn weight(&self, sets: &Tiled) -> usize {
        sets.tile_weight(self.tile.block_count()) + self.lease.bytes()
    }
}

/// Some of the tiles of a level, in memory, as the sieve and the fold take them.
pub(super) struct Slice<V> {
    pub(super) level: TiledLevel,
    pub(super) values: Values<V>,
}

impl<V: Count> Slice<V> {
    pub(super) fn of(pegs: usize, mut pieces: Vec<Piece<V>>, run: &Run) -> Work<Slice<V>> {
        pieces.sort_unstable_by_key(|piece| piece.tile.key);
        let mut values = Values { parts: Vec::with_capacity(pieces.len()), lease: run.lease(0)? };
        let mut tiles = Vec::with_capacity(pieces.len());
        for piece in pieces {
            tiles.push(Some(piece.tile));
            values.parts.push(piece.counts);
            values.lease.absorb(piece.lease);
        }
        Ok(Slice { level: TiledLevel::new(pegs, tiles), values })
    }

    /// `level` with the same `count` for every position.
    pub(super) fn filled(level: TiledLevel, count: u8, width: usize, run: &Run) -> Work<Slice<V>> {
        let fill = |tile: &Tile| {
            let lease = run.lease(counts_weight::<V>(tile.block_count(), tile.len, width))?;
            Ok((vec![V::from(count); tile.len], lease))
        };
        let mut values = Values { parts: Vec::new(), lease: run.lease(0)? };
        for (counts, lease) in run.map(level.tiles(), fill)? {
            values.parts.push(counts);
            values.lease.absorb(lease);
        }
        Ok(Slice { level, values })
    }
}
