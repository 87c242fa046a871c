//! The settings of the inner holes, sorted into kinds and ranked within those.

use std::collections::BTreeMap;

use crate::board::{Board, Hole, Symmetry};
use crate::sieve::holes::{places, subset_table};

/// The most inner holes, so that a setting and its rank fit 16 bits.
pub(super) const MAX_INNER: usize = 16;

/// The ranks that a jump leads from and to.
pub(super) type Link = [u16; 2];

/// A *kind* has the settings with one number of pegs and one class. A row has all of one kind.
pub(super) struct Rows {
    pub(super) holes: Vec<Hole>,
    /// The pegs and the class of each kind, in order.
    traits: Vec<(usize, u64)>,
    /// By kind and rank. One more kind, the last, is empty.
    pub(super) settings: Vec<Vec<u16>>,
    /// By setting.
    ranks: Vec<u16>,
}

/// For each setting of `holes`, the class of its pegs added to `base`. The board has at most 64 holes.
pub(super) fn class_table(board: &Board, holes: &[Hole], base: u64) -> Vec<u64> {
    let mut table = subset_table(holes.iter().map(|&hole| board.classes().of_hole(hole).0[0]), |a, b| a ^ b);
    table.iter_mut().for_each(|class| *class ^= base);
    table
}

/// For each setting of `holes`, its image.
pub(super) fn image_table(holes: &[Hole], symmetry: &Symmetry) -> Vec<u32> {
    subset_table(places(holes, symmetry).into_iter().map(|place| 1 << place), |a, b| a | b)
}

impl Rows {
    pub(super) fn new(board: &Board, holes: Vec<Hole>) -> Rows {
        let (mut kinds, mut ranks) = (BTreeMap::<_, Vec<u16>>::new(), Vec::with_capacity(1 << holes.len()));
        for (setting, class) in class_table(board, &holes, 0).into_iter().enumerate() {
            let kind = kinds.entry((setting.count_ones() as usize, class)).or_default();
            ranks.push(kind.len() as u16);
            kind.push(setting as u16);
        }
        let (traits, mut settings): (_, Vec<_>) = kinds.into_iter().unzip();
        settings.push(Vec::new());
        Rows { holes, traits, settings, ranks }
    }

    /// The kind with so many pegs and this class, which may be the empty one.
    pub(super) fn kind(&self, pegs: Option<usize>, class: u64) -> usize {
        pegs.and_then(|pegs| self.traits.binary_search(&(pegs, class)).ok()).unwrap_or(self.traits.len())
    }

    /// By kind and rank, the rank of the image. With `complement`, pegs and empty holes change places as well.
    pub(super) fn turned(&self, symmetry: &Symmetry, complement: bool) -> Vec<Vec<u16>> {
        let (images, flip) =
            (image_table(&self.holes, symmetry), usize::from(complement) * (self.ranks.len() - 1));
        let rank = |&setting: &u16| self.ranks[images[usize::from(setting)] as usize ^ flip];
        self.settings.iter().map(|kind| kind.iter().map(rank).collect()).collect()
    }

    /// By the kind that they lead to, the links of a jump that flips these holes and leaves the pegs `after` in them.
    pub(super) fn links(&self, flip: u16, after: u16) -> Vec<Box<[Link]>> {
        let link = |(to, &setting): (usize, &u16)| {
            (setting & flip == after).then(|| [self.ranks[usize::from(setting ^ flip)], to as u16])
        };
        self.settings.iter().map(|kind| kind.iter().enumerate().filter_map(link).collect()).collect()
    }

    /// The bytes of a table by kind, with a `T` for each setting in which so many holes are `fixed`.
    pub(super) fn weight<T>(&self, fixed: u32) -> usize {
        size_of::<T>() * (self.ranks.len() >> fixed) + 48 * self.settings.len()
    }
}
