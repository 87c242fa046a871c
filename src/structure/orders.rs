//! The solutions of a puzzle, less most of their reorderings.
//!
//! Two jumps that share no hole can be played in either order. So once the games that begin with a jump have been
//! seen, that jump *sleeps* in the games that begin with a later one, until some jump touches its holes. Of all
//! orders of a solution, the first in the order of [`Board::jumps`] never plays a sleeping jump.

use std::ops::Range;

use crate::board::Board;
use crate::packed::{Direction, Key, Pegs, Rules, Table};
use crate::run::{Lease, Meter, Run, Stage, Work};
use crate::sieve::Winning;

/// A winning position, and the jumps that sleep there.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Moment {
    /// The number of the position.
    node: u32,
    /// A bit for each of its first 64 winning jumps. Any others stay awake, which only costs time.
    asleep: u64,
}

impl Key for Moment {
    fn hash(self) -> u64 {
        Pegs([self.node.into(), self.asleep]).hash()
    }
}

struct Node<const N: usize> {
    pegs: Pegs<N>,
    /// Where its winning jumps are in the list of all, once they have been looked for.
    exits: Option<Range<u32>>,
}

/// The graph of the winning positions, made as far as it is walked.
pub(super) struct Orders<'a, const N: usize> {
    winning: &'a dyn Winning,
    rules: Rules<N>,
    numbers: Table<Pegs<N>, u32>,
    nodes: Vec<Node<N>>,
    /// A jump, and the node that it leads to. Those of one node are sorted.
    exits: Vec<(u16, u32)>,
    /// Whether the goal can be reached without playing a sleeping jump.
    outlooks: Table<Moment, bool>,
    meter: Meter<'a>,
    lease: Lease,
}

impl<'a, const N: usize> Orders<'a, N> {
    pub(super) fn new(board: &Board, winning: &'a dyn Winning, run: &'a Run) -> Work<Self> {
        let rules = Rules::new(board, run)?;
        Ok(Orders {
            winning,
            meter: Meter::new(run, Stage::Counting, rules.stride()),
            rules,
            numbers: Table::new(run)?,
            nodes: Vec::new(),
            exits: Vec::new(),
            outlooks: Table::new(run)?,
            lease: run.lease(0)?,
        })
    }

    /// The moment at a winning position where no jump sleeps.
    pub(super) fn first(&mut self, pegs: Pegs<N>) -> Work<Moment> {
        Ok(Moment { node: self.add(pegs)?, asleep: 0 })
    }

    fn add(&mut self, pegs: Pegs<N>) -> Work<u32> {
        let number = u32::try_from(self.nodes.len()).map_err(|_| crate::Limit::Memory)?;
        self.lease.reserve(&mut self.nodes, 1)?;
        self.numbers.insert(pegs, number)?;
        self.nodes.push(Node { pegs, exits: None });
        Ok(number)
    }

    fn exits(&mut self, node: u32) -> Work<Range<usize>> {
        let Node { pegs, exits } = &self.nodes[node as usize];
        if let Some(exits) = exits {
            return Ok(exits.start as usize..exits.end as usize);
        }
        let (pegs, first, mut jumps) = (*pegs, self.exits.len(), Vec::new());
        self.rules.for_each_jump(pegs, Direction::Forward, |jump| jumps.push(jump));
        jumps.sort_unstable();
        self.lease.reserve(&mut self.exits, jumps.len())?;
        for jump in jumps {
            let next = pegs ^ self.rules.flip(jump);
            let target = match self.numbers.get(next) {
                Some(&known) => known,
                None if self.winning.holds(next.into()) => self.add(next)?,
                None => continue,
            };
            self.exits.push((jump as u16, target));
        }
        let end = u32::try_from(self.exits.len()).map_err(|_| crate::Limit::Memory)?;
        self.nodes[node as usize].exits = Some(first as u32..end);
        Ok(first..self.exits.len())
    }

    /// The moment after the exit `taken`, one of the `exits` of `moment`, if that is awake and can still win.
    fn after(&mut self, moment: Moment, exits: &Range<usize>, taken: usize) -> Work<Option<Moment>> {
        let is_asleep =
            |exit: usize| exit - exits.start < 64 && moment.asleep >> (exit - exits.start) & 1 == 1;
        if is_asleep(taken) {
            return Ok(None);
        }
        let (jump, node) = self.exits[taken];
        // A sleeper that does not win here would not win after further jumps that leave its holes alone.
        let (onward, holes) = (self.exits(node)?, self.rules.flip(jump.into()));
        let (mut own, mut asleep) = (exits.start, 0);
        for (bit, &(other, _)) in self.exits[onward].iter().take(64).enumerate() {
            while own + 1 < exits.end && self.exits[own].0 < other {
                own += 1;
            }
            let was_passed = self.exits[own].0 == other && (own < taken || is_asleep(own));
            asleep |= u64::from(was_passed && self.rules.flip(other.into()) & holes == Pegs::EMPTY) << bit;
        }
        let next = Moment { node, asleep };
        Ok((asleep == 0 || self.can_win(next)?).then_some(next))
    }

    fn can_win(&mut self, moment: Moment) -> Work<bool> {
        if let Some(&outlook) = self.outlooks.get(moment) {
            return Ok(outlook);
        }
        self.meter.tick()?;
        let (exits, mut outlook) = (self.exits(moment.node)?, false);
        for taken in exits.clone() {
            outlook = outlook || self.after(moment, &exits, taken)?.is_some();
        }
        self.outlooks.insert(moment, outlook)?;
        Ok(outlook)
    }

    /// Adds to `list`, in their order, the jumps that are awake and lead on to the goal. At the goal there is none.
    pub(super) fn list_choices(&mut self, moment: Moment, list: &mut Vec<(u16, Moment)>) -> Work<()> {
        self.meter.tick()?;
        let exits = self.exits(moment.node)?;
        for taken in exits.clone() {
            list.extend(self.after(moment, &exits, taken)?.map(|next| (self.exits[taken].0, next)));
        }
        Ok(())
    }
}
