//! Position classes, derived from the jumps.
//!
//! A jump flips three holes. Read a position as a vector over GF(2): whatever is played, it changes only
//! by a sum of jumps. So two positions can lie in one game only if they agree modulo the span of the
//! jumps, and the remainder of a position modulo that span is its *class*. On the square lattice this
//! gives the sixteen classes of the classical three-colouring of the diagonals.

use super::position::{Hole, Jump, Position};

/// The position class of a position, from [`Board::class`](crate::Board::class). No jump changes it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Class(pub(super) Position);

pub(crate) struct Classes {
    /// The class of a lone peg in each hole. Classes are linear, so these determine all others.
    of_hole: Vec<Position>,
}

impl Classes {
    pub(super) fn new(holes: usize, jumps: &[Jump]) -> Classes {
        // Gaussian elimination: `rows[h]` is a sum of jumps whose first hole is `h`.
        let mut rows: Vec<Option<Position>> = vec![None; holes];
        for &jump in jumps {
            let mut row = Position::default().flipped(jump);
            while let Some(first) = row.pegs().next() {
                match rows[first.index()] {
                    Some(known) => row = row ^ known,
                    None => {
                        rows[first.index()] = Some(row);
                        break;
                    }
                }
            }
        }
        let mut classes = Classes { of_hole: vec![Position::default(); holes] };
        for hole in (0..holes).rev() {
            // The row's other holes come later, so their classes are known; this hole's is still zero.
            classes.of_hole[hole] = match rows[hole] {
                Some(row) => classes.of(row),
                None => Position::from(Hole::new(hole)),
            };
        }
        classes
    }

    pub(crate) fn of_hole(&self, hole: Hole) -> Position {
        self.of_hole[hole.index()]
    }

    pub(crate) fn of(&self, position: Position) -> Position {
        position.pegs().fold(Position::default(), |class, hole| class ^ self.of_hole(hole))
    }

    /// The bits that tell the classes apart. Each one halves the positions that a class holds.
    pub(crate) fn bits(&self) -> usize {
        (0..self.of_hole.len()).map(Hole::new).filter(|&hole| self.of_hole(hole) == hole.into()).count()
    }

    /// The holes on which class allows a last peg to stand, in a game that passes through `position`.
    pub(crate) fn finishing_holes(&self, position: Position) -> Position {
        let class = self.of(position);
        (0..self.of_hole.len()).map(Hole::new).filter(|&hole| self.of_hole(hole) == class).collect()
    }
}
