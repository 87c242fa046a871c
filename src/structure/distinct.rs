//! The solutions that differ in more than the order of their jumps.
//!
//! Such a solution is a *bag* of jumps. The walk goes through games in the order of their jumps, and turns back
//! where it has had the same bag, or an image of it, before. That loses no solution: take the first of all its orders
//! and images. Each beginning of that game is the first with its bag, or else an earlier beginning would make an
//! earlier game of the same solution.

use super::keys::Keys;
use super::orders::{Moment, Orders};
use crate::board::{Board, Jump, Position, Puzzle};
use crate::packed::{Key, Pegs, with_width};
use crate::run::{Lease, Run, Work};
use crate::sieve::Winning;

/// The jumps played so far, in any order.
struct Bag {
    /// For each symmetry of the puzzle, the image of each jump.
    images: Vec<Vec<u16>>,
    jumps: Vec<u16>,
    /// For each symmetry, a sum that depends only on the image of the bag.
    sums: Vec<u64>,
    /// Bit `i + j` is set if the `i`th of the sorted jumps has the number `j`.
    key: Vec<u64>,
    rival: Vec<u64>,
    sorted: Vec<u16>,
}

fn number(board: &Board, jump: Jump) -> u16 {
    board.jumps().partition_point(|&other| other < jump) as u16
}

impl Bag {
    fn tally(&mut self, jump: u16, apply: fn(u64, u64) -> u64) {
        for (sum, images) in self.sums.iter_mut().zip(&self.images) {
            *sum = apply(*sum, Pegs([images[usize::from(jump)].into()]).hash());
        }
    }

    fn push(&mut self, jump: u16) {
        self.jumps.push(jump);
        self.tally(jump, u64::wrapping_add);
    }

    fn pop(&mut self) {
        if let Some(jump) = self.jumps.pop() {
            self.tally(jump, u64::wrapping_sub);
        }
    }

    /// Makes `key` that of the image which stands for the bag, and returns the number of different images. The sums
    /// only spare the work of writing out the others.
    fn settle_key(&mut self) -> usize {
        let (least, mut alike) = (self.sums.iter().min(), 0);
        for (images, _) in self.images.iter().zip(&self.sums).filter(|&(_, sum)| Some(sum) == least) {
            self.sorted.clear();
            self.sorted.extend(self.jumps.iter().map(|&jump| images[usize::from(jump)]));
            self.sorted.sort_unstable();
            self.rival.fill(0);
            for (index, &jump) in self.sorted.iter().enumerate() {
                let bit = index + usize::from(jump);
                self.rival[bit / 64] |= 1 << (bit % 64);
            }
            if alike == 0 || self.rival < self.key {
                std::mem::swap(&mut self.key, &mut self.rival);
                alike = 1;
            } else if self.rival == self.key {
                alike += 1;
            }
        }
        self.images.len() / alike
    }
}

/// The distinct solutions of a puzzle that have been found so far.
pub(crate) struct Collection<'a> {
    board: &'a Board,
    bag: Bag,
    solutions: Keys,
    merges_symmetric: bool,
    count: u64,
    /// The count at which it looks no further.
    enough: u64,
    run: &'a Run,
    _lease: Lease,
}

impl<'a> Collection<'a> {
    pub(crate) fn new(puzzle: &'a Puzzle, merges_symmetric: bool, enough: u64, run: &'a Run) -> Work<Self> {
        let (board, symmetries) = (puzzle.board(), puzzle.symmetries());
        let _lease = run.lease(symmetries.len() * board.jumps().len() * size_of::<u16>())?;
        let key = vec![0; (board.jumps().len() + puzzle.start().len()).div_ceil(64)];
        let images = symmetries
            .iter()
            .map(|symmetry| board.jumps().iter().map(|&jump| number(board, symmetry.jump(jump))).collect());
        let bag = Bag {
            images: images.collect(),
            jumps: Vec::new(),
            sums: vec![0; symmetries.len()],
            rival: key.clone(),
            key,
            sorted: Vec::new(),
        };
        Ok(Collection {
            board,
            bag,
            solutions: Keys::new(run)?,
            merges_symmetric,
            count: 0,
            enough,
            run,
            _lease,
        })
    }

    pub(crate) fn count(&self) -> u64 {
        self.count.min(self.enough)
    }

    pub(crate) fn has_enough(&self) -> bool {
        self.count >= self.enough
    }

    pub(crate) fn add_solution(&mut self, jumps: &[Jump]) -> Work<()> {
        self.refill(jumps);
        self.add_bag()
    }

    /// Adds the solutions that consist of the jumps `besides` and a way from `start` through `winning`. With no
    /// jumps besides, that is all of them.
    pub(crate) fn add_ways(&mut self, start: Position, winning: &dyn Winning, besides: &[Jump]) -> Work<()> {
        self.refill(besides);
        with_width!(self.board, N => {
            let mut orders = Orders::<N>::new(self.board, winning, self.run)?;
            let first = orders.first(start.into())?;
            self.walk(first, &mut orders, &mut Keys::new(self.run)?, &mut Vec::new())
        })
    }

    fn refill(&mut self, jumps: &[Jump]) {
        self.bag.jumps.clear();
        self.bag.sums.fill(0);
        jumps.iter().for_each(|&jump| self.bag.push(number(self.board, jump)));
    }

    fn add_bag(&mut self) -> Work<()> {
        let images = self.bag.settle_key();
        if self.solutions.insert(&self.bag.key)? {
            self.count += if self.merges_symmetric { 1 } else { images as u64 };
        }
        Ok(())
    }

    /// `forks` has the bags where the walk has had a choice, and `choices` those of the moments before this one.
    fn walk<const N: usize>(
        &mut self,
        moment: Moment,
        orders: &mut Orders<N>,
        forks: &mut Keys,
        choices: &mut Vec<(u16, Moment)>,
    ) -> Work<()> {
        let first = choices.len();
        orders.list_choices(moment, choices)?;
        let is_new = match choices.len() - first {
            0 => return self.add_bag(),
            1 => true,
            _ => {
                self.bag.settle_key();
                forks.insert(&self.bag.key)?
            }
        };
        for index in first..choices.len() {
            if is_new && !self.has_enough() {
                let (jump, next) = choices[index];
                self.bag.push(jump);
                self.walk(next, orders, forks, choices)?;
                self.bag.pop();
            }
        }
        choices.truncate(first);
        Ok(())
    }
}
