//! What the sieve and the fold need of a way to store positions.

use std::ops::{AddAssign, ControlFlow};

use super::trail::Witness;
use crate::board::{Board, Jump, Position, Symmetry};
use crate::error::Limit;
use crate::packed::{Direction, Vectors, prefetch};
use crate::prove::Bound;
use crate::random::Random;
use crate::run::{Lease, Run, Work};
use crate::schedule::Effort;

/// The positions that a job deals with.
pub(crate) struct Space<'a> {
    pub(crate) board: &'a Board,
    /// Every position has the class of this one.
    pub(crate) start: Position,
    /// Every set is closed under this group, so only a part of it is stored. The identity comes first.
    pub(crate) group: Vec<Symmetry>,
    /// A symmetry that, with pegs and empty holes exchanged, swaps the start and the goal. That of a
    /// [paired](Space::paired) space need not, so such a space must never be sieved.
    pub(crate) mirror: Option<Symmetry>,
    /// `None` to choose by the size and density of the levels.
    pub(crate) storage: Option<Storage>,
    /// Look for pagoda functions even where they cost more than they save. Only tests do.
    pub(crate) learns_always: bool,
    /// Forget levels even where memory is not short. Only tests do.
    pub(crate) forgets_always: bool,
    /// Told the [`Sets::effort`] of each step from one end before it is taken. It can call the job off.
    pub(crate) before_step: Option<BeforeStep<'a>>,
    pub(crate) witness: Option<Witness<'a>>,
    pub(crate) run: &'a Run,
}

/// How to store levels, where that is not left to their size.
#[derive(Debug, Clone, Copy)]
#[cfg_attr(not(test), expect(dead_code))]
pub(crate) enum Storage {
    Sparse,
    Tiled { vectors: Vectors, middle_bits: usize },
}

type BeforeStep<'a> = &'a (dyn Fn(Effort) -> Work<ControlFlow<()>> + Sync);

/// Why a step was not taken.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Halt {
    Limit(Limit),
    /// The sets have become dense enough that the job is better begun again with tiles.
    Crowded,
    /// [`Space::before_step`] no longer needs the job, or it is better done on other levels.
    CalledOff,
}

impl Halt {
    pub(crate) fn limit(self) -> Limit {
        match self {
            Halt::Limit(limit) => limit,
            Halt::Crowded | Halt::CalledOff => Limit::Effort,
        }
    }
}

impl From<Limit> for Halt {
    fn from(limit: Limit) -> Self {
        Halt::Limit(limit)
    }
}

/// Which of the positions that a step produces to keep.
pub(crate) enum Keep<'a, L> {
    /// Those that pass every bound. One that fails may be kept too.
    Passing(&'a [Bound]),
    /// Those in this level.
    Within(&'a L),
    /// Those whose images under [`Space::mirror`] are in this level.
    Mirrored(&'a L),
}

/// A set of positions with the same number of pegs, stored in parts that threads can work on apart.
pub(crate) trait Level: Send + Sync {
    fn pegs(&self) -> usize;

    /// The number of positions that are stored. Each stands for one or more of its images.
    fn stored(&self) -> usize;

    fn parts(&self) -> usize;

    /// About the memory that it takes.
    fn bytes(&self) -> usize;

    fn is_empty(&self) -> bool {
        self.stored() == 0
    }
}

/// Where the value of a stored position is kept.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Slot {
    pub(crate) part: usize,
    pub(crate) index: usize,
}

/// A jump between two stored positions. Each is stored as some image of itself, so each sees another jump.
#[derive(Clone, Copy)]
pub(crate) struct Passage {
    /// As the position that gives its value sees it.
    pub(crate) leaving: Jump,
    /// As the position that takes the value in sees it.
    pub(crate) arriving: Jump,
}

/// Something that a fold carries along jumps. The default is what no jump brings.
pub(crate) trait Value: Clone + Default + Send + Sync {
    /// Takes in the `value` of a position that is one jump away. The order of the calls must not matter.
    fn take_in(&mut self, value: &Self, passage: impl FnOnce() -> Passage);
}

/// The jumps along which a fold carries values.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Course {
    Along(Direction),
    /// Forward onto the mirror image of the level, only for each sum to be multiplied by the value of its own image
    /// and the products to be added up. A jump adds as much to that total as its image does, so it may be taken twice
    /// and its image not at all.
    AcrossMirror,
}

impl Course {
    pub(crate) fn direction(self) -> Direction {
        match self {
            Course::Along(direction) => direction,
            Course::AcrossMirror => Direction::Forward,
        }
    }

    /// A function that says how often to take the jumps into a part, by the key of the part that they come from. Across
    /// the mirror those have images that leave the `image` of the first part, and the lesser key takes both.
    pub(super) fn times(self, image: impl FnOnce() -> u64) -> impl Fn(u64) -> usize {
        let image = (self == Course::AcrossMirror).then(image);
        move |source| image.map_or(1, |image| usize::from(source < image) + usize::from(source <= image))
    }

    /// The most values that one takes in.
    pub(crate) fn most_terms(self, board: &Board) -> u64 {
        board.jumps().len() as u64 * if self == Course::AcrossMirror { 2 } else { 1 }
    }
}

/// Numbers add up, whatever the jump.
impl<V: Clone + Default + Send + Sync + for<'a> AddAssign<&'a V>> Value for V {
    #[inline(always)]
    fn take_in(&mut self, value: &V, _: impl FnOnce() -> Passage) {
        *self += value;
    }
}

/// A value for each stored position of a level, by [`Slot`]. Unused slots hold the default value.
pub(crate) struct Values<V> {
    pub(crate) parts: Vec<Vec<V>>,
    pub(crate) lease: Lease,
}

impl<V> Values<V> {
    pub(crate) fn get(&self, slot: Slot) -> &V {
        &self.parts[slot.part][slot.index]
    }

    pub(crate) fn prefetch(&self, part: usize) {
        prefetch(&self.parts[part]);
    }
}

/// Is shown positions in batches, each as the words of its [`Pegs`](crate::packed::Pegs).
pub(crate) type Words<'a> = &'a mut dyn FnMut(&[u64]) -> Work<()>;

/// The words at which a batch is full.
pub(super) const BATCH_WORDS: usize = 1024;

/// A way to store levels and to carry values from one to the next.
pub(crate) trait Folds: Sync {
    type Level: Level;

    fn space(&self) -> &Space<'_>;

    /// The stored positions of one part, each with the index of its slot. The order does not depend on
    /// the number of threads.
    fn positions(&self, level: &Self::Level, part: usize) -> impl Iterator<Item = (usize, Position)>;

    /// The number of slots of one part.
    fn slots(&self, level: &Self::Level, part: usize) -> usize;

    /// For each position of `onto`, what it takes in from the positions of `from` that lead to it, once for
    /// each jump that does.
    fn fold<V: Value>(
        &self,
        from: &Self::Level,
        values: &Values<V>,
        course: Course,
        onto: &Self::Level,
    ) -> Work<Values<V>>;

    /// Calls `visit` for each stored position in one part of `level` with the index of its slot, the
    /// number of positions that it stands for, and the slot of its mirror image in `mirror`, or its own
    /// slot if there is no `mirror`.
    fn pair(
        &self,
        level: &Self::Level,
        part: usize,
        mirror: Option<&Self::Level>,
        visit: impl FnMut(usize, usize, Slot),
    );

    /// `value` for every position of `level`.
    fn fill<V: Value>(&self, level: &Self::Level, value: impl Fn(Position) -> V) -> Work<Values<V>> {
        let lease = self.lease_values::<V>(level)?;
        let fill_part = |part| {
            let mut values = vec![V::default(); self.slots(level, part)];
            self.positions(level, part).for_each(|(index, position)| values[index] = value(position));
            values
        };
        Ok(Values { parts: (0..level.parts()).map(fill_part).collect(), lease })
    }

    fn level_slots(&self, level: &Self::Level) -> usize {
        (0..level.parts()).map(|part| self.slots(level, part)).sum()
    }

    fn lease_values<V>(&self, level: &Self::Level) -> Work<Lease> {
        self.space()
            .run
            .lease(self.level_slots(level).saturating_mul(size_of::<V>()).saturating_add(level.parts() * 40))
    }
}

/// A way to store levels that can sieve them too.
pub(crate) trait Sets: Folds {
    /// The level of these positions and their images. They all have `pegs` pegs.
    fn level(&self, pegs: usize, positions: &[Position]) -> Work<Self::Level>;

    /// The positions one jump away from `from`.
    fn step(
        &self,
        from: &Self::Level,
        direction: Direction,
        keep: Keep<Self::Level>,
    ) -> Result<Self::Level, Halt>;

    fn intersection(&self, first: &Self::Level, second: &Self::Level) -> Work<Self::Level>;

    /// The image of `level` under [`Space::mirror`].
    fn mirrored(&self, level: &Self::Level) -> Work<Self::Level>;

    /// The number of positions, images included.
    fn size(&self, level: &Self::Level) -> Work<u64>;

    /// The number of positions when images count as one.
    fn merged_size(&self, level: &Self::Level) -> Work<u64>;

    /// The slot of `position`, or of the image that stands for it, if it is in the level.
    fn find(&self, level: &Self::Level, position: Position) -> Option<Slot>;

    /// Some positions of the level, drawn about evenly by the work that they cause.
    fn sample(&self, level: &Self::Level, count: usize, random: &mut Random) -> Vec<Position>;

    /// The work of a step from this level.
    fn effort(&self, level: &Self::Level) -> Effort;

    /// Whether the `bounds`, which have not been applied to `level`, would save more work than it takes to apply them.
    /// They may rule out half of the positions and yet leave nearly every block of a tile.
    fn is_worth_cutting(&self, _level: &Self::Level, _bounds: &[Bound]) -> bool {
        true
    }

    /// A function that gives [`Folds::positions`] in bulk, for a level and a part.
    fn reader(&self) -> impl Fn(&Self::Level, usize, Words) -> Work<()> + Sync {
        let width = crate::packed::with_width!(self.space().board, N => N);
        move |level, part, visit| {
            let mut batch = Vec::new();
            for (_, position) in self.positions(level, part) {
                batch.extend_from_slice(&position.0[..width]);
                if batch.len() >= BATCH_WORDS {
                    visit(&batch)?;
                    batch.clear();
                }
            }
            visit(&batch)
        }
    }
}
