//! A jump, played or taken back, as it acts on rows.

use super::rows::{Link, Rows};
use crate::board::{Hole, Jump, Position};
use crate::packed::Direction;
use crate::run::{Lease, Run, Work};
use crate::sieve::holes::extract;

pub(super) struct Motion {
    pub(super) jump: Jump,
    /// What it flips in a key, and the pegs that it leaves there.
    pub(super) flip: usize,
    pub(super) after: usize,
    /// `None` if it touches no inner hole, and so keeps every rank.
    pub(super) links: Option<Vec<Box<[Link]>>>,
    _lease: Lease,
}

impl Motion {
    pub(super) fn new(
        rows: &Rows,
        outer: &[Hole],
        jump: Jump,
        direction: Direction,
        run: &Run,
    ) -> Work<Motion> {
        let flipped = Position::from_iter(jump.holes());
        let ends = [flipped, flipped ^ direction.pegs_before(jump)];
        let [flip, after] = ends.map(|holes| extract(holes, &rows.holes) as u16);
        let lease = run.lease(if flip == 0 { 0 } else { rows.weight::<Link>(flip.count_ones()) })?;
        let links = (flip != 0).then(|| rows.links(flip, after));
        let [flip, after] = ends.map(|holes| extract(holes, outer) as usize);
        Ok(Motion { jump, flip, after, links, _lease: lease })
    }
}
