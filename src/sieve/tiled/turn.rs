//! A symmetry of the board as it acts on tile keys, block numbers and the bits of a block.

use fearless_simd::{Simd, prelude::*, u8x32, u64x4};

use super::layout::{LANE_BITS, Layout};
use super::tile::Block;
use crate::board::{Hole, Symmetry};
use crate::sieve::holes::{places, subset_table};

pub(super) struct Turn {
    /// For each byte of a key, its share of the image.
    key_bytes: Vec<Vec<u64>>,
    key_flip: u64,
    pub(super) middles: Vec<u16>,
    pub(super) lanes: [u8; 256],
    /// The lanes that stay in place.
    pub(super) fixed_lanes: Block,
    shuffle: LaneShuffle,
}

impl Turn {
    /// With `complement`, pegs and empty holes change places as well.
    pub(super) fn new(layout: &Layout, symmetry: &Symmetry, complement: bool) -> Turn {
        let places = |holes| places(holes, symmetry);
        let table = |places: &[usize]| subset_table(places.iter().map(|&place| 1u64 << place), |a, b| a | b);
        let flip = |holes: &[Hole]| if complement { ((1u128 << holes.len()) - 1) as u64 } else { 0 };

        let mut lane_places = places(&layout.lanes);
        lane_places.extend(layout.lanes.len()..LANE_BITS);
        let (lanes, lane_flip) = (table(&lane_places), flip(&layout.lanes));
        let middle_flip = flip(&layout.middle);
        Turn {
            key_bytes: places(&layout.outer).chunks(8).map(table).collect(),
            key_flip: flip(&layout.outer),
            middles: table(&places(&layout.middle))
                .into_iter()
                .map(|middle| (middle ^ middle_flip) as u16)
                .collect(),
            lanes: std::array::from_fn(|lane| (lanes[lane] ^ lane_flip) as u8),
            fixed_lanes: Block::from_fn(|lane| lanes[lane] ^ lane_flip == lane as u64),
            shuffle: LaneShuffle::new(&lane_places, lane_flip as usize),
        }
    }

    #[inline(always)]
    pub(super) fn key(&self, key: u64) -> u64 {
        let bytes = self.key_bytes.iter().zip(key.to_le_bytes());
        bytes.fold(self.key_flip, |image, (table, byte)| image ^ table[usize::from(byte)])
    }

    #[inline(always)]
    pub(super) fn middle(&self, middle: usize) -> usize {
        usize::from(self.middles[middle])
    }

    /// A function that moves each bit `lane` of a block to `self.lanes[lane]`.
    #[inline(always)]
    pub(super) fn on_blocks<S: Simd>(&self, simd: S) -> impl Fn(u64x4<S>) -> u64x4<S> {
        let LaneShuffle { before, exchanges, after } = &self.shuffle;
        let (before, after, exchanges) =
            (u8x32::from_slice(simd, before), u8x32::from_slice(simd, after), &exchanges[..]);
        #[inline(always)]
        move |block: u64x4<S>| {
            let mut block: u64x4<S> = block.bitcast::<u8x32<S>>().swizzle_dyn(before).bitcast();
            for exchange in exchanges {
                let differing = (block ^ (block >> exchange.distance)) & exchange.mask.load(simd);
                block = block ^ differing ^ (differing << exchange.distance);
            }
            block.bitcast::<u8x32<S>>().swizzle_dyn(after).bitcast()
        }
    }
}

/// Permutes, then flips, the eight bits of the lane number of every bit of a block.
///
/// The upper five bits of a lane number pick a byte, so one byte shuffle rearranges them at will. The lower
/// three each take one exchange with a bit below the sixth, which stays inside a 64-bit word.
struct LaneShuffle {
    /// Brings the bits that will end up lowest into a word.
    before: [u8; 32],
    exchanges: Vec<Exchange>,
    after: [u8; 32],
}

/// Swaps the bits under `mask` with those `distance` above them.
struct Exchange {
    mask: Block,
    distance: u32,
}

impl Exchange {
    fn new(distance: usize, is_lower: impl Fn(usize) -> bool) -> Exchange {
        let word = (0..64).fold(0, |word, lane| word | u64::from(is_lower(lane)) << lane);
        Exchange { mask: Block([word; 4]), distance: distance as u32 }
    }
}

impl LaneShuffle {
    /// Bit `i` of the lane number goes to `places[i]`.
    fn new(places: &[usize], flip: usize) -> LaneShuffle {
        // `bound[i]` is the final place of the bit that is now at place `i`.
        let mut bound = places.to_vec();
        bound[3..].sort_unstable();
        let moved = |bit: usize| bound.iter().position(|&place| place == places[bit]).unwrap_or(bit);
        let before = byte_shuffle(moved, 0);

        let mut exchanges = Vec::new();
        for low in 0..3 {
            if let Some(high) = (low + 1..6).find(|&high| bound[high] == low) {
                exchanges
                    .push(Exchange::new((1 << high) - (1 << low), |lane| lane >> low & 1 > lane >> high & 1));
                bound.swap(low, high);
            }
            if flip >> low & 1 == 1 {
                exchanges.push(Exchange::new(1 << low, |lane| lane >> low & 1 == 0));
            }
        }
        LaneShuffle { before, exchanges, after: byte_shuffle(|bit| bound[bit], flip >> 3) }
    }
}

/// For each byte of the result, the byte to take, so that lane bit `i` (from 3 up) moves to `place(i)`.
fn byte_shuffle(place: impl Fn(usize) -> usize, flip: usize) -> [u8; 32] {
    let images = subset_table((3..LANE_BITS).map(|bit| 1usize << (place(bit) - 3)), |a, b| a | b);
    let mut sources = [0; 32];
    for (byte, image) in images.into_iter().enumerate() {
        sources[image ^ flip] = byte as u8;
    }
    sources
}
