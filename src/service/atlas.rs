//! What the service keeps so that a hint is a look-up.
//!
//! An atlas has the winning positions of one puzzle with their numbers of solutions: from the start downward, as
//! many levels as fit. Where that is dear, a table takes its place. It has no counts, but serves every other start
//! of the same class too.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use crate::board::{Position, Puzzle, Symmetry};
use crate::error::{Limit, Result};
use crate::fold::{Tallies, walk};
use crate::packed::Direction::Backward;
use crate::prove::goal_positions;
use crate::run::{Lease, Run};
use crate::schedule::{Effort, allowance};
use crate::sieve::{Halt, Job, Level, Sets, Slot, Space, winning_levels};
use crate::table::{Scope, Table};

/// The most positions in one atlas.
const CAPACITY: usize = 1 << 21;
/// The most atlases that are kept, and the most tables.
const SHELF_ROOM: usize = 3;
/// A puzzle with more ways to place its pegs than the English board has would take too long to sieve.
const MOST_PLACEMENTS: u128 = 1 << 33;
/// The most nanoseconds of counted work for a table, and for the sieve of an atlas that a table could replace.
const TABLE_EFFORT: u64 = 1_000_000_000;
const ATLAS_EFFORT: Effort = Effort::millis(60);

/// A position on a board of at most 64 holes, and its number of solutions.
type Entry = (u64, u128);

pub(super) struct Atlas {
    puzzle: Puzzle,
    group: Vec<Symmetry>,
    /// Sorted. Of the images of a position under the group, at least one is here.
    entries: Vec<Entry>,
    fewest_pegs: usize,
    _lease: Lease,
}

impl Atlas {
    /// The number of solutions from a position that the start leads to, unless its level was left out.
    pub(super) fn solutions(&self, position: Position) -> Option<u128> {
        let find = |symmetry: &Symmetry| {
            self.entries.binary_search_by_key(&symmetry.position(position).0[0], |entry| entry.0).ok()
        };
        let count = || self.group.iter().find_map(find).map_or(0, |index| self.entries[index].1);
        (position.len() >= self.fewest_pegs).then(count)
    }
}

#[derive(Default)]
pub(super) struct Shelf {
    atlases: Recent<Atlas>,
    tables: Recent<Table>,
}

/// Those that were used last, the latest at the end.
struct Recent<T>(Mutex<Vec<Arc<T>>>);

impl<T> Default for Recent<T> {
    fn default() -> Self {
        Recent(Mutex::default())
    }
}

impl<T> Recent<T> {
    fn items(&self) -> MutexGuard<'_, Vec<Arc<T>>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn find(&self, suits: impl Fn(&T) -> bool) -> Option<Arc<T>> {
        let mut items = self.items();
        let index = items.iter().rposition(|item| suits(item))?;
        items[index..].rotate_left(1);
        items.last().cloned()
    }

    fn add(&self, item: T) {
        let mut items = self.items();
        if items.len() == SHELF_ROOM {
            items.remove(0);
        }
        items.push(Arc::new(item));
    }
}

impl Shelf {
    pub(super) fn find(&self, puzzle: &Puzzle) -> Option<Arc<Atlas>> {
        self.atlases.find(|atlas| atlas.puzzle == *puzzle)
    }

    pub(super) fn table(&self, puzzle: &Puzzle) -> Option<Arc<Table>> {
        self.tables.find(|table| table.has_chart_for(puzzle))
    }

    /// Makes an atlas or a table for a puzzle, and says whether that could be done.
    pub(super) fn prepare(&self, puzzle: &Puzzle, run: &Run) -> Result<bool> {
        let Some(goals) =
            goal_positions(puzzle, "").ok().filter(|goals| !goals.is_empty() && is_small(puzzle))
        else {
            return Ok(false);
        };
        let chart = |patience: Effort| {
            let spend = allowance(patience);
            let space = Space { before_step: Some(&spend), ..Space::of(puzzle, run) };
            space.perform(&Chart { puzzle, goals: &goals }).map(|atlas| self.atlases.add(atlas)).is_ok()
        };
        let is_affordable =
            |scope: &Scope| scope.effort() <= TABLE_EFFORT && scope.bytes() <= run.memory_for_tables();
        let Some(scope) = Scope::of(puzzle).map(|scope| scope.raised(usize::MAX)).filter(is_affordable)
        else {
            return Ok(chart(Effort::ENDLESS));
        };
        Ok(chart(ATLAS_EFFORT)
            || self.table(puzzle).is_some()
            || scope.table(run).map(|table| self.tables.add(table)).is_ok())
    }
}

fn is_small(puzzle: &Puzzle) -> bool {
    let holes = puzzle.board().hole_count() as u128;
    let binomials = (1..=puzzle.start().len() as u128).scan(1, |ways, pegs| {
        *ways = *ways * (holes + 1 - pegs) / pegs;
        Some(*ways)
    });
    holes <= 64 && binomials.sum::<u128>() <= MOST_PLACEMENTS
}

struct Chart<'a> {
    puzzle: &'a Puzzle,
    goals: &'a [Position],
}

impl Job for Chart<'_> {
    type Output = Atlas;

    fn run<S: Sets>(&self, sets: &S) -> Result<Atlas, Halt> {
        let Space { run, group, .. } = sets.space();
        let (puzzle, group) = (self.puzzle.clone(), group.clone());
        let Some(levels) = winning_levels(sets, self.puzzle, self.goals)? else {
            return Ok(Atlas { puzzle, group, entries: Vec::new(), fewest_pegs: 0, _lease: run.lease(0)? });
        };

        let (mut size, mut fewest_pegs) = (0, 0);
        for level in levels.iter().rev() {
            if size + level.stored() > CAPACITY {
                fewest_pegs = level.pegs() + 1;
                break;
            }
            size += level.stored();
        }
        let lease = run.lease(size * size_of::<Entry>())?;
        let mut entries = Vec::with_capacity(size);

        walk(sets, &levels, Backward, Tallies::ones(sets, &levels[0])?, |_, level, tallies| {
            for part in (0..level.parts()).filter(|_| level.pegs() >= fewest_pegs) {
                run.check()?;
                for (index, position) in sets.positions(level, part) {
                    entries
                        .push((position.0[0], tallies.get_small(Slot { part, index }).ok_or(Limit::Effort)?));
                }
            }
            Ok(())
        })?;
        entries.sort_unstable_by_key(|entry| entry.0);
        Ok(Atlas { puzzle, group, entries, fewest_pegs, _lease: lease })
    }
}
