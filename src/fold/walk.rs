//! A fold over all the winning levels, from one end to the other.

use crate::board::Position;
use crate::packed::Direction::{self, Backward};
use crate::run::{Stage, Work};
use crate::sieve::{Course, Folds, Value, Values};

/// What a fold has for each position of one level.
pub(crate) trait Load: Sized {
    /// What the level `onto` takes in from this load of the level `from`.
    fn fold<S: Folds>(&mut self, sets: &S, from: &S::Level, course: Course, onto: &S::Level) -> Work<Self>;
}

impl<V: Value> Load for Values<V> {
    fn fold<S: Folds>(&mut self, sets: &S, from: &S::Level, course: Course, onto: &S::Level) -> Work<Self> {
        sets.fold(from, self, course, onto)
    }
}

impl<A: Load, B: Load> Load for (A, B) {
    fn fold<S: Folds>(&mut self, sets: &S, from: &S::Level, course: Course, onto: &S::Level) -> Work<Self> {
        Ok((self.0.fold(sets, from, course, onto)?, self.1.fold(sets, from, course, onto)?))
    }
}

/// Carries the `load` of one end of the `levels`, which have the goal first, to the other, and returns it there.
/// On each level, the first too, `visit` is given the jumps so far and may change the load.
pub(crate) fn walk<S: Folds, L: Load>(
    sets: &S,
    levels: &[S::Level],
    direction: Direction,
    mut load: L,
    mut visit: impl FnMut(usize, &S::Level, &mut L) -> Work<()>,
) -> Work<L> {
    let level = |jumps| &levels[if direction == Backward { jumps } else { levels.len() - 1 - jumps }];
    for jumps in 0..levels.len() {
        sets.space().run.report(Stage::Counting, jumps, levels.len());
        if jumps > 0 {
            load = load.fold(sets, level(jumps - 1), Course::Along(direction), level(jumps))?;
        }
        visit(jumps, level(jumps), &mut load)?;
    }
    Ok(load)
}

/// Has `change` see each of the `values` of a level with its position.
pub(crate) fn adjust<S: Folds, V: Value>(
    sets: &S,
    level: &S::Level,
    values: &mut Values<V>,
    change: impl Fn(&mut V, Position) + Sync,
) -> Work<()> {
    let adjust_part = |(part, values): (usize, &mut Vec<V>)| {
        sets.positions(level, part).for_each(|(index, position)| change(&mut values[index], position));
        Ok(())
    };
    sets.space().run.map(values.parts.iter_mut().enumerate(), adjust_part).map(drop)
}
