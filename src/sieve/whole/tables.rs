//! The tables that all work on the whole levels of one space shares.

use super::motion::Motion;
use super::rows::{MAX_INNER, Rows, class_table, image_table};
use crate::board::Hole;
use crate::packed::Direction::{Backward, Forward};
use crate::run::{Lease, Work};
use crate::schedule::Effort;
use crate::sieve::holes::{deposit, extract, gather, orbits, remoteness};
use crate::sieve::sets::Space;

/// The most outer holes. Each of their settings takes room in some tables.
const MAX_OUTER: usize = 21;
/// The work of making a link, or of taking a value along it.
const LINK_EFFORT: Effort = Effort::nanos(2);

pub(crate) struct Whole<'a> {
    pub(super) space: &'a Space<'a>,
    pub(super) rows: Rows,
    pub(super) outer: Vec<Hole>,
    /// By key, the class that is left for the inner holes, and where the row is stored.
    classes: Vec<u64>,
    pub(super) homes: Vec<Home>,
    /// By part, the key of the row and the number of rows that it stands for.
    pub(super) parts: Vec<(usize, usize)>,
    /// [`Rows::turned`] for each symmetry of the group, and for the mirror.
    pub(super) turns: Vec<Vec<Vec<u16>>>,
    pub(super) mirror_turn: Vec<Vec<u16>>,
    /// Every jump, forward, and without a mirror backward too.
    pub(super) motions: Vec<Vec<Motion>>,
    _lease: Lease,
}

/// The stored row that this symmetry makes of a row.
#[derive(Clone, Copy)]
pub(super) struct Home {
    pub(super) part: u32,
    pub(super) symmetry: u8,
}

impl<'a> Whole<'a> {
    /// About the work of a count from a full board, or `None` if the board is too large for the tables or the memory.
    pub(crate) fn effort(space: &Space) -> Option<Effort> {
        let (board, [inner, _]) = (space.board, split(space)?);
        let positions = (1u64 << (board.hole_count() - board.classes().bits())) / space.group.len() as u64;
        // A fold holds two levels, and each of the largest has over an eighth of the positions.
        let bytes = usize::try_from(2 * (positions / 8) * size_of::<u64>() as u64).ok()?;
        let folded = positions / (1 + u64::from(space.mirror.is_some()));
        // Each jump is tried on every setting of the inner holes, and is legal in one position of eight.
        let effort = LINK_EFFORT * ((1 << inner.len()) + folded / 8) * board.jumps().len() as u64;
        (bytes <= space.run.memory_for_tables()).then_some(effort)
    }

    /// `None` if the board is too large.
    pub(crate) fn new(space: &'a Space<'a>) -> Work<Option<Self>> {
        let (board, run) = (space.board, space.run);
        let Some([inner, outer]) = split(space) else { return Ok(None) };
        let mut lease = run.lease((40 << outer.len()) + (16 << inner.len()))?;
        let rows = Rows::new(board, inner);
        lease.resize(lease.bytes() + (space.group.len() + 1) * rows.weight::<u16>(0))?;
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

    pub(super) fn kind(&self, pegs: usize, key: usize) -> usize {
        self.rows.kind(pegs.checked_sub(key.count_ones() as usize), self.classes[key])
    }

    pub(super) fn row(&self, pegs: usize, key: usize) -> &[u16] {
        &self.rows.settings[self.kind(pegs, key)]
    }

    pub(super) fn mirror_key(&self, key: usize) -> Option<usize> {
        let vacant = deposit(key as u64, &self.outer) ^ self.space.board.full();
        Some(extract(self.space.mirror.as_ref()?.position(vacant), &self.outer) as usize)
    }
}

/// The inner and the outer holes, unless the outer ones are too many.
fn split(space: &Space) -> Option<[Vec<Hole>; 2]> {
    let board = Some(space.board).filter(|board| board.hole_count() <= MAX_INNER + MAX_OUTER)?;
    // Remote holes have few jumps, and a jump that touches no inner hole moves whole rows.
    let mut orbits = orbits(board, &space.turns(), &remoteness(board));
    orbits.reverse();
    // Longer rows have fewer ends, but their tables take longer to make and to read.
    let room = MAX_INNER.min(board.hole_count() / 2 + 2);
    let inner = gather(&orbits, 0, &[], |holes| holes.len() <= room);
    let outer = Vec::from_iter(board.holes().filter(|hole| !inner.contains(hole)));
    (outer.len() <= MAX_OUTER).then_some([inner, outer])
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
