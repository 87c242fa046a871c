//! Finds the legal jumps of a position a word at a time.
//!
//! Holes are numbered in reading order, so many jumps share the same two offsets from `from` to `over` and
//! `to`. For such a *shift*, `pegs & (pegs >> over) & !(pegs >> to)` tests all of them at once.

use super::Pegs;
use crate::board::{Board, Jump, Position, ones};
use crate::run::{Lease, Run, Work};

/// Which way time runs.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Direction {
    /// Jumps are played: one peg fewer.
    Forward,
    /// Jumps are taken back: one peg more.
    Backward,
}

impl Direction {
    /// The holes of a jump that hold a peg before it is taken in this direction.
    pub(crate) fn pegs_before(self, jump: Jump) -> Position {
        match self {
            Direction::Forward => Position::from_iter([jump.from, jump.over]),
            Direction::Backward => Position::from(jump.to),
        }
    }

    pub(crate) fn reversed(self) -> Direction {
        match self {
            Direction::Forward => Direction::Backward,
            Direction::Backward => Direction::Forward,
        }
    }

    pub(crate) fn pegs_after(self, pegs: usize) -> usize {
        match self {
            Direction::Forward => pegs.saturating_sub(1),
            Direction::Backward => pegs + 1,
        }
    }

    /// The position after playing or taking back `jump`, by the plain rules.
    pub(crate) fn apply(self, position: Position, jump: Jump) -> Option<Position> {
        match self {
            Direction::Forward => position.after(jump),
            Direction::Backward => position.before(jump),
        }
    }
}

pub(crate) struct Rules<const N: usize> {
    /// The three holes of each jump, in the order of [`Board::jumps`].
    flips: Vec<Pegs<N>>,
    planes: Vec<Plane>,
    _lease: Lease,
}

/// Shifts that start from different holes of one word, so their results fit one word too. On a lattice
/// that is one plane for each direction.
struct Plane {
    word: usize,
    from: u64,
    shifts: Vec<Shift>,
    /// The jump that starts at each bit.
    jumps: [u16; 64],
}

struct Shift {
    from: u64,
    over: Window,
    to: Window,
}

/// Sixty-four bits of a position from some bit onward, wrapping round at its end.
struct Window {
    word: usize,
    bit: u32,
}

/// Room for [`Rules::steps_of_many`] to work in.
#[derive(Default)]
pub(crate) struct Steps {
    open: Vec<u64>,
    pending: Vec<(u64, u16)>,
    found: Vec<[u16; 2]>,
}

impl Window {
    fn new<const N: usize>(word: usize, offset: isize) -> Window {
        let first = (word as isize * 64 + offset).rem_euclid(N as isize * 64) as usize;
        Window { word: first / 64, bit: (first % 64) as u32 }
    }

    #[inline(always)]
    fn read<const N: usize>(&self, pegs: &Pegs<N>) -> u64 {
        if N == 1 {
            return pegs.0[0].rotate_right(self.bit);
        }
        let pair = u128::from(pegs.0[(self.word + 1) % N]) << 64 | u128::from(pegs.0[self.word % N]);
        (pair >> (self.bit % 64)) as u64
    }
}

impl<const N: usize> Rules<N> {
    pub(crate) fn new(board: &Board, run: &Run) -> Work<Self> {
        let jumps = board.jumps();
        let mut lease = run.lease(jumps.len() * size_of::<Pegs<N>>())?;
        let shape = |index: &usize| {
            let [from, over, to] = jumps[*index].holes().map(|hole| hole.index() as isize);
            (from as usize / 64, to - from, over - from)
        };
        let mut order: Vec<usize> = (0..jumps.len()).collect();
        order.sort_by_key(shape);

        let mut planes: Vec<Plane> = Vec::new();
        // For each hole, the first plane that may have room for it. A graph can have thousands of planes.
        let mut first_free = vec![0; board.hole_count()];
        for group in order.chunk_by(|a, b| shape(a) == shape(b)) {
            let (word, to, over) = shape(&group[0]);
            let bit = |index: usize| jumps[index].from.index() % 64;
            let from = group.iter().fold(0, |from, &index| from | 1 << bit(index));
            let first_free = &mut first_free[jumps[group[0]].from.index()];
            let has_room = |plane: &Plane, from: u64| plane.word == word && plane.from & from == 0;
            let is_taken = |plane: &&Plane| !has_room(plane, 1 << bit(group[0]));
            *first_free += planes[*first_free..].iter().take_while(is_taken).count();
            let free =
                *first_free + planes[*first_free..].iter().take_while(|plane| !has_room(plane, from)).count();
            if free == planes.len() {
                lease.reserve(&mut planes, 1)?;
                planes.push(Plane { word, from: 0, shifts: Vec::new(), jumps: [0; 64] });
            }
            let plane = &mut planes[free];
            lease.reserve(&mut plane.shifts, 1)?;
            plane.from |= from;
            plane.shifts.push(Shift {
                from,
                over: Window::new::<N>(word, over),
                to: Window::new::<N>(word, to),
            });
            for &index in group {
                plane.jumps[bit(index)] = index as u16;
            }
        }
        Ok(Rules { flips: jumps.iter().map(|jump| Pegs::of(jump.holes())).collect(), planes, _lease: lease })
    }

    /// The number of jumps of the board, which no position can exceed.
    #[inline(always)]
    pub(crate) fn most_jumps(&self) -> usize {
        self.flips.len()
    }

    /// How many positions can be expanded between two looks at the limits: a power of two.
    pub(crate) fn stride(&self) -> usize {
        ((1 << 19) / (self.flips.len() * N).max(128)).next_power_of_two()
    }

    /// The holes that jump number `jump` flips.
    #[inline(always)]
    pub(crate) fn flip(&self, jump: usize) -> Pegs<N> {
        self.flips[jump]
    }

    /// Calls `visit` with the number of every jump that can be played, or taken back, in `pegs`.
    #[inline(always)]
    pub(crate) fn for_each_jump(&self, pegs: Pegs<N>, direction: Direction, mut visit: impl FnMut(usize)) {
        // A jump can be taken back exactly where it can be played on the complement.
        let pegs = if direction == Direction::Forward { pegs } else { !pegs };
        for plane in &self.planes {
            let mut open = 0;
            for shift in &plane.shifts {
                open |= shift.from & shift.over.read(&pegs) & !shift.to.read(&pegs);
            }
            for bit in ones(open & pegs.0[plane.word % N]) {
                visit(usize::from(plane.jumps[bit]));
            }
        }
    }

    /// The same for many positions at once, with few branches: each step as the index of its position and the
    /// number of its jump. Only jumps whose hole `from` is among that position's `movers` are listed.
    #[inline(always)]
    pub(crate) fn steps_of_many<'a>(
        &self,
        positions: &[Pegs<N>],
        movers: &[Pegs<N>],
        direction: Direction,
        Steps { open, pending, found }: &'a mut Steps,
    ) -> &'a [[u16; 2]] {
        let flip = if direction == Direction::Forward { Pegs::EMPTY } else { !Pegs::EMPTY };
        open.resize(positions.len(), 0);
        pending.resize(positions.len(), (0, 0));
        let (open, pending, mut count) = (&mut open[..], &mut pending[..], 0);
        for plane in &self.planes {
            open.fill(0);
            for shift in &plane.shifts {
                for (open, &pegs) in open.iter_mut().zip(positions) {
                    *open |= shift.from & shift.over.read(&(pegs ^ flip)) & !shift.to.read(&(pegs ^ flip));
                }
            }
            let mut waiting = 0;
            for (index, ((&open, &pegs), &movers)) in open.iter().zip(positions).zip(movers).enumerate() {
                let bits = open & ((pegs ^ flip) & movers).0[plane.word % N];
                pending[waiting] = (bits, index as u16);
                waiting += usize::from(bits != 0);
            }
            // Each round takes one jump from every position that has any left.
            while waiting > 0 {
                if found.len() < count + waiting {
                    found.resize(2 * (count + waiting), [0; 2]);
                }
                let round = &mut found[count..count + waiting];
                (count, waiting) = (count + waiting, 0);
                for (at, step) in round.iter_mut().enumerate() {
                    let (bits, index) = pending[at];
                    *step = [index, plane.jumps[bits.trailing_zeros() as usize % 64]];
                    pending[waiting] = (bits & (bits - 1), index);
                    waiting += usize::from(bits & (bits - 1) != 0);
                }
            }
        }
        &found[..count]
    }

    pub(crate) fn jump_count(&self, pegs: Pegs<N>) -> usize {
        let mut count = 0;
        self.for_each_jump(pegs, Direction::Forward, |_| count += 1);
        count
    }
}
