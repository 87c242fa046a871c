//! Groups of holes that symmetries keep together, and their settings as numbers.

use crate::board::{Board, Hole, Position, Symmetry, ones};

/// Bit `i` of the result says whether `holes[i]` holds a peg.
pub(super) fn extract(position: Position, holes: &[Hole]) -> u64 {
    holes.iter().enumerate().fold(0, |bits, (bit, &hole)| bits | u64::from(position.has(hole)) << bit)
}

/// The position that [`extract`] makes `bits` of, and that has no other pegs.
pub(super) fn deposit(bits: u64, holes: &[Hole]) -> Position {
    ones(bits).map(|bit| holes[bit]).collect()
}

/// Where the image of each of the `holes` stands among them. They are a union of orbits, so every image is found.
pub(super) fn places(holes: &[Hole], symmetry: &Symmetry) -> Vec<usize> {
    holes.iter().filter_map(|&hole| holes.iter().position(|&other| other == symmetry.hole(hole))).collect()
}

/// Entry `i` is the sum, by `add`, of the items at the set bits of `i`.
pub(super) fn subset_table<T: Copy + Default>(
    items: impl Iterator<Item = T>,
    add: impl Fn(T, T) -> T,
) -> Vec<T> {
    let mut table = vec![T::default()];
    for item in items {
        let half = table.len();
        table.extend_from_within(..);
        table[half..].iter_mut().for_each(|sum| *sum = add(*sum, item));
    }
    table
}

/// Takes, in order, each orbit that is not taken and still `fits`, after passing over `skip` of them.
pub(super) fn gather(
    orbits: &[Vec<Hole>],
    skip: usize,
    taken: &[Hole],
    fits: impl Fn(&[Hole]) -> bool,
) -> Vec<Hole> {
    let mut holes = Vec::new();
    for orbit in orbits.iter().filter(|orbit| !taken.contains(&orbit[0])).skip(skip) {
        holes.extend(orbit);
        if !fits(&holes) {
            holes.truncate(holes.len() - orbit.len());
        }
    }
    holes
}

/// For each hole, the sum of its squared distances to all holes.
pub(super) fn remoteness(board: &Board) -> Vec<usize> {
    let far = board.hole_count();
    let total = |hole| board.distances(hole).into_iter().map(|steps| steps.unwrap_or(far).pow(2)).sum();
    board.holes().map(|hole| total(Position::from(hole))).collect()
}

/// The orbits of the holes under the group that `symmetries` generate, the most central first.
pub(super) fn orbits(board: &Board, symmetries: &[&Symmetry], remoteness: &[usize]) -> Vec<Vec<Hole>> {
    let mut seen = Position::default();
    let mut orbits: Vec<Vec<Hole>> = Vec::new();
    for hole in board.holes() {
        let (mut orbit, mut pending) = (Vec::new(), vec![hole]);
        while let Some(next) = pending.pop() {
            if !seen.has(next) {
                seen.set(next, true);
                orbit.push(next);
                pending.extend(symmetries.iter().map(|symmetry| symmetry.hole(next)));
            }
        }
        orbits.extend(Some(orbit).filter(|orbit| !orbit.is_empty()));
    }
    orbits.sort_by_key(|orbit| remoteness[orbit[0].index()]);
    orbits
}
