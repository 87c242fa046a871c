//! Levels that hold every position of the class, for a fold that would gain little by a sieve.
//!
//! The outer holes of a position are the key of a row, and the inner ones give its rank there. Rows with the same
//! [kind](rows::Rows) are laid out alike, so where a jump lands is read from a table and need not be looked up. Of
//! the rows that are images of one another only the one with the least key is stored.

mod fold;
mod motion;
mod rows;
mod tables;

use self::tables::Home;
pub(crate) use self::tables::Whole;
use super::holes::deposit;
use super::meet::Meeting;
use super::route::Route;
use super::sets::{Course, Folds, Level, Slot, Space, Value, Values};
use crate::board::Position;
use crate::run::Work;

/// So many rows in a run go to one thread, since they share many sources.
const NEIGHBOURS: usize = 64;

pub(crate) struct WholeLevel {
    pegs: usize,
    stored: usize,
    parts: usize,
}

impl Level for WholeLevel {
    fn pegs(&self) -> usize {
        self.pegs
    }

    fn stored(&self) -> usize {
        self.stored
    }

    fn parts(&self) -> usize {
        self.parts
    }

    fn bytes(&self) -> usize {
        0
    }
}

impl Whole<'_> {
    /// The levels of a game that ends with so many pegs, as if its ends had met half-way.
    pub(crate) fn meeting(&self, last: usize) -> Work<Meeting<WholeLevel>> {
        let first = self.space.start.len();
        let route = Route::new([first, last], self.space.mirror.is_some());
        let levels = self.space.run.map(route.lowest()..=first, |pegs| {
            let stored = self.parts.iter().map(|&(key, _)| self.row(pegs, key).len()).sum();
            Ok((pegs, WholeLevel { pegs, stored, parts: self.parts.len() }))
        })?;
        Ok(Meeting { route, levels: levels.into_iter().collect() })
    }
}

impl Folds for Whole<'_> {
    type Level = WholeLevel;

    fn space(&self) -> &Space<'_> {
        self.space
    }

    fn positions(&self, level: &WholeLevel, part: usize) -> impl Iterator<Item = (usize, Position)> {
        let key = self.parts[part].0;
        let position = move |&setting: &u16| {
            deposit(key as u64, &self.outer) | deposit(setting.into(), &self.rows.holes)
        };
        self.row(level.pegs, key).iter().map(position).enumerate()
    }

    fn slots(&self, level: &WholeLevel, part: usize) -> usize {
        self.row(level.pegs, self.parts[part].0).len()
    }

    fn level_slots(&self, level: &WholeLevel) -> usize {
        level.stored
    }

    fn fold<V: Value>(
        &self,
        from: &WholeLevel,
        values: &Values<V>,
        course: Course,
        onto: &WholeLevel,
    ) -> Work<Values<V>> {
        let (run, lease) = (self.space.run, self.lease_values::<V>(onto)?);
        run.visit(onto.stored as u64);
        let fold_rows = |feeds: &mut _, parts: &[(usize, usize)]| {
            let fold_row =
                |&(key, _): &_| run.check().map(|()| self.fold_row((from.pegs, values), course, key, feeds));
            parts.iter().map(fold_row).collect::<Work<Vec<_>>>()
        };
        let parts = run.map_with(self.parts.chunks(NEIGHBOURS), Vec::new, fold_rows)?;
        Ok(Values { parts: parts.into_iter().flatten().collect(), lease })
    }

    fn pair(
        &self,
        level: &WholeLevel,
        part: usize,
        mirror: Option<&WholeLevel>,
        mut visit: impl FnMut(usize, usize, Slot),
    ) {
        let (key, copies) = self.parts[part];
        let Some((mirror, image)) = mirror.zip(self.mirror_key(key)) else {
            return (0..self.slots(level, part)).for_each(|index| visit(index, copies, Slot { part, index }));
        };
        let Home { part, symmetry } = self.homes[image];
        let stored = &self.turns[usize::from(symmetry)][self.kind(mirror.pegs, image)];
        for (index, &rank) in self.mirror_turn[self.kind(level.pegs, key)].iter().enumerate() {
            visit(index, copies, Slot { part: part as usize, index: stored[usize::from(rank)].into() });
        }
    }
}
