//! The sum, over the pegs of a position, of a value for each hole.

use super::Pegs;

pub(crate) struct Sums<T> {
    of_hole: Vec<T>,
    /// The sum for each setting of each four holes. Adding these takes fewer steps than adding the pegs,
    /// and always the same number, which the processor can predict. Empty on a large board.
    of_nibble: Vec<[T; 16]>,
}

impl<T: Copy> Sums<T> {
    pub(crate) fn new(of_hole: Vec<T>, zero: T, add: impl Fn(&mut T, &T)) -> Self {
        let nibble = |values: &[T]| {
            let mut sums = [zero; 16];
            for pegs in 1..1usize << values.len() {
                sums[pegs] = sums[pegs & (pegs - 1)];
                add(&mut sums[pegs], &values[pegs.trailing_zeros() as usize]);
            }
            sums
        };
        let of_nibble =
            if of_hole.len() <= 128 { of_hole.chunks(4).map(nibble).collect() } else { Vec::new() };
        Sums { of_hole, of_nibble }
    }

    pub(crate) fn of_hole(&self) -> &[T] {
        &self.of_hole
    }

    /// Calls `add` with values that make up the sum.
    #[inline(always)]
    pub(crate) fn for_each_term<const N: usize>(&self, pegs: Pegs<N>, mut add: impl FnMut(&T)) {
        if self.of_nibble.is_empty() && !self.of_hole.is_empty() {
            return pegs.for_each(|hole| add(&self.of_hole[hole]));
        }
        for (mut word, nibbles) in pegs.0.into_iter().zip(self.of_nibble.chunks(16)) {
            for sums in nibbles {
                add(&sums[word as usize % 16]);
                word >>= 4;
            }
        }
    }
}
