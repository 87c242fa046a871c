//! Levels that hold every position of the class, for a fold that would gain little by a sieve.
//!
//! The outer holes of a position are the key of a row, and the inner ones give its rank there. Rows with the same
//! [kind](rows::Rows) are laid out alike, so where a jump lands is read from a table and need not be looked up. Of
//! the rows that are images of one another only the one with the least key is stored.

mod fold;
mod rows;

use self::fold::Motion;
use self::rows::{MAX_INNER, Rows, class_table, image_table};
use super::holes::{deposit, extract, gather, orbits, remoteness};
use super::meet::Meeting;
use super::route::Route;
use super::sets::{Course, Folds, Level, Slot, Space, Value, Values};
use crate::board::{Hole, Position};
use crate::packed::Direction::{Backward, Forward};
use crate::run::{Lease, Work};
use crate::schedule::Effort;

/// The most outer holes. Each of their settings takes room in some tables.
const MAX_OUTER: usize = 21;
/// So many rows in a run go to one thread, since they share many sources.
const NEIGHBOURS: usize = 64;

pub(crate) struct Whole<'a> {
    space: &'a Space<'a>,
    rows: Rows,
    outer: Vec<Hole>,
    /// By key, the class that is left for the inner holes, and where the row is stored.
    classes: Vec<u64>,
    homes: Vec<Home>,
    /// By part, the key of the row and the number of rows that it stands for.
    parts: Vec<(usize, usize)>,
    /// [`Rows::turned`] for each symmetry of the group, and for the mirror.
    turns: Vec<Vec<Vec<u16>>>,
    mirror_turn: Vec<Vec<u16>>,
    /// Every jump, forward, and without a mirror backward too.
    motions: Vec<Vec<Motion>>,
    _lease: Lease,
}

/// The stored row that this symmetry makes of a row.
#[derive(Clone, Copy)]
struct Home {
    part: u32,
    symmetry: u8,
}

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

impl<'a> Whole<'a> {
    /// About the work of folding all levels of a full board, or `None` if the board is too large.
    pub(crate) fn effort(space: &Space) -> Option<Effort> {
        let board = space.board;
        (board.hole_count() <= MAX_INNER + MAX_OUTER).then(|| {
            // The other holes are the basis of the classes, and a class fixes them.
            let is_free = |&hole: &Hole| board.classes().of_hole(hole) != hole.into();
            let halves = 1 + usize::from(space.mirror.is_some());
            let positions =
                (1 << board.holes().filter(is_free).count()) / (halves * space.group.len()) as u64;
            // A jump is legal in one position of eight.
            Effort::nanos(positions * board.jumps().len() as u64 / 8)
        })
    }

    /// `None` if the board is too large.
    pub(crate) fn new(space: &'a Space<'a>) -> Work<Option<Self>> {
        let (board, run) = (space.board, space.run);
        // Remote holes have few jumps, and a jump that touches no inner hole moves whole rows.
        let mut orbits = orbits(board, &space.turns(), &remoteness(board));
        orbits.reverse();
        // Longer rows have fewer ends, but their tables take longer to make and to read.
        let room = MAX_INNER.min(board.hole_count() / 2 + 2);
        let inner = gather(&orbits, 0, &[], |holes| holes.len() <= room);
        let outer = Vec::from_iter(board.holes().filter(|hole| !inner.contains(hole)));
        if outer.len() > MAX_OUTER {
            return Ok(None);
        }
        let mut lease = run.lease((40 << outer.len()) + (16 << inner.len()))?;
        let rows = Rows::new(board, inner);
        lease.resize(lease.bytes() + (space.group.len() + 1) * rows.weight(size_of::<u16>(), 1))?;
        let (homes, parts) = house(space, &outer)?;
        let motions =
            |&direction| run.map(board.jumps(), |&jump| Motion::new(&rows, &outer, jump, direction, run));
        let directions = if space.mirror.is_some() { &[Forward][..] } else { &[Forward, Backward] };
        Ok(Some(Whole {
            space,
            classes: class_table(board, &outer, board.classes().of(space.start).0[0]),
            homes,
            parts,
            turns: space.group.iter().map(|symmetry| rows.turned(symmetry, false)).collect(),
            mirror_turn: space.mirror.as_ref().map(|mirror| rows.turned(mirror, true)).unwrap_or_default(),
            motions: directions.iter().map(motions).collect::<Work<_>>()?,
            rows,
            outer,
            _lease: lease,
        }))
    }

    /// The levels of a game that ends with so many pegs, as if its ends had met half-way.
    pub(crate) fn meeting(&self, last: usize) -> Work<Meeting<WholeLevel>> {
        let first = self.space.start.len();
        let route = Route {
            ends: [first, last],
            middle: first.midpoint(last),
            is_mirrored: self.space.mirror.is_some(),
        };
        let levels = self.space.run.map(route.lowest()..=first, |pegs| {
            let stored = self.parts.iter().map(|&(key, _)| self.row(pegs, key).len()).sum();
            Ok((pegs, WholeLevel { pegs, stored, parts: self.parts.len() }))
        })?;
        Ok(Meeting { route, levels: levels.into_iter().collect() })
    }

    fn kind(&self, pegs: usize, key: usize) -> usize {
        self.rows.kind(pegs.checked_sub(key.count_ones() as usize), self.classes[key])
    }

    fn row(&self, pegs: usize, key: usize) -> &[u16] {
        &self.rows.settings[self.kind(pegs, key)]
    }

    fn mirror_key(&self, key: usize) -> Option<usize> {
        let vacant = deposit(key as u64, &self.outer) ^ self.space.board.full();
        Some(extract(self.space.mirror.as_ref()?.position(vacant), &self.outer) as usize)
    }
}

/// [`Whole::homes`] and [`Whole::parts`].
#[expect(clippy::type_complexity)]
fn house(space: &Space, outer: &[Hole]) -> Work<(Vec<Home>, Vec<(usize, usize)>)> {
    // At first a home names the least key, which is never after its own.
    let mut homes = vec![Home { part: u32::MAX, symmetry: 0 }; 1 << outer.len()];
    for (symmetry, turn) in (0..).zip(&space.group) {
        space.run.check()?;
        for (home, part) in
            homes.iter_mut().zip(image_table(outer, turn)).filter(|(home, key)| *key < home.part)
        {
            *home = Home { part, symmetry };
        }
    }
    let mut parts = Vec::new();
    for key in 0..homes.len() {
        let least = homes[key].part as usize;
        homes[key].part = if least == key { parts.len() as u32 } else { homes[least].part };
        parts.extend((least == key).then_some((key, 0)));
        parts[homes[key].part as usize].1 += 1;
    }
    Ok((homes, parts))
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
            Ok(Vec::from_iter(
                parts.iter().map(|&(key, _)| self.fold_row((from.pegs, values), course, key, feeds)),
            ))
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
