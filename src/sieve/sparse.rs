//! Levels as hash sets of single positions: any board, no set-up, and best where positions share little.

use super::sets::{Course, Folds, Halt, Keep, Level, Passage, Sets, Slot, Space, Value, Values};
use crate::board::Position;
use crate::packed::{Direction, Images, Pegs, Rules, Shards};
use crate::prove::Weigher;
use crate::random::Random;
use crate::run::Work;
use crate::schedule::Effort;

/// Says whether a level, given by its size and its positions, would be better off in tiles.
pub(super) type Crowding<'a> = &'a (dyn Fn(usize, &mut dyn Iterator<Item = Position>) -> bool + Sync);

pub(super) struct Sparse<'a, const N: usize> {
    space: &'a Space<'a>,
    rules: Rules<N>,
    images: Images<N>,
    is_crowded: Crowding<'a>,
}

/// Holds the least image of each position.
pub(super) struct SparseLevel<const N: usize> {
    pegs: usize,
    set: Shards<Pegs<N>>,
}

impl<const N: usize> Level for SparseLevel<N> {
    fn pegs(&self) -> usize {
        self.pegs
    }

    fn stored(&self) -> usize {
        self.set.len()
    }

    fn parts(&self) -> usize {
        self.set.tables().len()
    }

    fn bytes(&self) -> usize {
        self.set.tables().iter().map(|table| table.slots() * (size_of::<Pegs<N>>() + 1)).sum()
    }
}

impl<const N: usize> SparseLevel<N> {
    #[inline(always)]
    fn slot(&self, least: Pegs<N>) -> Option<Slot> {
        let part = self.set.shard(least);
        Some(Slot { part, index: self.set.tables()[part].slot(least)? })
    }
}

impl<'a, const N: usize> Sparse<'a, N> {
    pub(super) fn new(space: &'a Space<'a>, is_crowded: Crowding<'a>) -> Work<Self> {
        Ok(Sparse {
            space,
            rules: Rules::new(space.board, space.run)?,
            images: Images::new(space.board, &space.group, space.run)?,
            is_crowded,
        })
    }

    /// Calls `visit` with each position one jump from `pegs`: the jump, and the least image.
    #[inline(always)]
    fn for_each_neighbour(&self, pegs: Pegs<N>, direction: Direction, mut visit: impl FnMut(usize, Pegs<N>)) {
        let images = self.images.of(pegs);
        self.rules.for_each_jump(pegs, direction, |jump| {
            visit(jump, self.images.least_after(&images, jump, pegs ^ self.rules.flip(jump)));
        });
    }

    /// The passage of `jump` between the stored position `target` and the least image of its other side.
    fn passage(&self, target: Pegs<N>, jump: usize) -> Passage {
        let (arriving, source) = (self.space.board.jumps()[jump], target ^ self.rules.flip(jump));
        Passage {
            leaving: self.space.group[self.images.least_with_symmetry(source).1].jump(arriving),
            arriving,
        }
    }

    fn mirror_image(&self, pegs: Pegs<N>) -> Pegs<N> {
        let complement = Position::from(pegs) ^ self.space.board.full();
        self.images
            .least(self.space.mirror.as_ref().map_or(complement, |mirror| mirror.position(complement)).into())
    }

    /// The level of what `image` makes of each position of `level`.
    fn map(
        &self,
        level: &SparseLevel<N>,
        pegs: usize,
        image: impl Fn(Pegs<N>) -> Option<Pegs<N>> + Sync,
    ) -> Work<SparseLevel<N>> {
        let set = Shards::collect(self.space.run, &level.set, |pegs, out| {
            image(pegs).into_iter().for_each(|image| out.push(image));
        })?;
        Ok(SparseLevel { pegs, set })
    }
}

impl<const N: usize> Sets for Sparse<'_, N> {
    fn level(&self, pegs: usize, positions: &[Position]) -> Work<Self::Level> {
        let least = positions.iter().map(|&position| self.images.least(position.into()));
        Ok(SparseLevel { pegs, set: Shards::of(self.space.run, least)? })
    }

    fn step(
        &self,
        from: &Self::Level,
        direction: Direction,
        keep: Keep<Self::Level>,
    ) -> Result<Self::Level, Halt> {
        let run = self.space.run;
        let set = match keep {
            Keep::Within(level) => Shards::collect(run, &from.set, |pegs, out| {
                self.for_each_neighbour(pegs, direction, |_, next| {
                    if level.set.contains(next) {
                        out.push(next);
                    }
                });
            })?,
            Keep::Mirrored(level) => return self.step(from, direction, Keep::Within(&self.mirrored(level)?)),
            Keep::Passing(bounds) => {
                if (self.is_crowded)(from.stored(), &mut from.set.keys().map(Position::from)) {
                    return Err(Halt::Crowded);
                }
                let weigher = Weigher::new(self.space.board, bounds);
                Shards::collect(run, &from.set, |pegs, out| {
                    let margins = weigher.margins(pegs);
                    self.for_each_neighbour(pegs, direction, |jump, next| {
                        if weigher.passes_after(&margins, jump, direction) {
                            out.push(next);
                        }
                    });
                })?
            }
        };
        Ok(SparseLevel { pegs: direction.pegs_after(from.pegs), set })
    }

    fn intersection(&self, first: &Self::Level, second: &Self::Level) -> Work<Self::Level> {
        self.map(first, first.pegs, |pegs| second.set.contains(pegs).then_some(pegs))
    }

    fn mirrored(&self, level: &Self::Level) -> Work<Self::Level> {
        self.map(level, self.space.board.hole_count() - level.pegs, |pegs| Some(self.mirror_image(pegs)))
    }

    fn size(&self, level: &Self::Level) -> Work<u64> {
        if self.space.group.len() == 1 {
            return self.merged_size(level);
        }
        let sizes = self.space.run.map(level.set.tables(), |table| {
            Ok(table.keys().map(|pegs| self.images.orbit_size(pegs) as u64).sum::<u64>())
        })?;
        Ok(sizes.into_iter().sum())
    }

    fn merged_size(&self, level: &Self::Level) -> Work<u64> {
        Ok(level.stored() as u64)
    }

    fn find(&self, level: &Self::Level, position: Position) -> Option<Slot> {
        level.slot(self.images.least(position.into()))
    }

    fn sample(&self, level: &Self::Level, count: usize, _: &mut Random) -> Vec<Position> {
        // The order of a hash table is as good as random.
        level.set.keys().take(count).map(Position::from).collect()
    }

    fn effort(&self, level: &Self::Level) -> Effort {
        Effort::nanos(150) * (level.stored() * N) as u64
    }
}

impl<const N: usize> Folds for Sparse<'_, N> {
    type Level = SparseLevel<N>;

    fn space(&self) -> &Space<'_> {
        self.space
    }

    fn positions(&self, level: &Self::Level, part: usize) -> impl Iterator<Item = (usize, Position)> {
        level.set.tables()[part].slotted().map(|(index, pegs)| (index, pegs.into()))
    }

    fn slots(&self, level: &Self::Level, part: usize) -> usize {
        level.set.tables()[part].slots()
    }

    fn fold<V: Value>(
        &self,
        from: &Self::Level,
        values: &Values<V>,
        course: Course,
        onto: &Self::Level,
    ) -> Work<Values<V>> {
        let lease = self.lease_values::<V>(onto)?;
        let (run, stride) = (self.space.run, self.rules.stride());
        let parts = run.map(onto.set.tables(), |table| {
            let mut sums = vec![V::default(); table.slots()];
            for (done, (index, pegs)) in table.slotted().enumerate() {
                if (done + 1) & (stride - 1) == 0 {
                    run.check()?;
                }
                self.for_each_neighbour(pegs, course.direction().reversed(), |jump, source| {
                    if let Some(slot) = from.slot(source) {
                        sums[index].take_in(values.get(slot), || self.passage(pegs, jump));
                    }
                });
            }
            Ok(sums)
        })?;
        Ok(Values { parts, lease })
    }

    fn pair(
        &self,
        level: &Self::Level,
        part: usize,
        mirror: Option<&Self::Level>,
        mut visit: impl FnMut(usize, usize, Slot),
    ) {
        for (index, pegs) in level.set.tables()[part].slotted() {
            let partner =
                mirror.map_or(Some(Slot { part, index }), |mirror| mirror.slot(self.mirror_image(pegs)));
            if let Some(partner) = partner {
                visit(index, self.images.orbit_size(pegs), partner);
            }
        }
    }
}
