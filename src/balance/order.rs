//! Puts given jumps in an order in which each is legal, or finds a few holes at which they block each other.
//!
//! The search can look at some holes only. An order that is legal on the board is legal at those holes, so if
//! they have none, no solution has these counts for the jumps that touch them.

use super::equations::{Holes, holes_of};
use crate::board::{Board, Jump};
use crate::packed::Direction::{self, Backward, Forward};
use crate::packed::{Pegs, Table};
use crate::run::{Run, Work};
use crate::schedule::Effort;

/// The most jumps that can be put in order: one bit for each.
const MAX_JUMPS: usize = u128::BITS as usize;
/// The dead ends that each end of the game is allowed at first.
const FIRST_PATIENCE: usize = 16;
/// The dead ends allowed in a quick look for a jam, and in each try to make a jam smaller.
pub(super) const GLANCE: usize = 100;
const MAX_TO_SHRINK: usize = 1000;
/// The windows around a hole reach two steps from it, and then one more each time.
const WINDOW_SIZES: usize = 4;

pub(super) enum Order {
    Found(Vec<Jump>),
    Impossible,
    /// The search was cut short.
    Unknown,
}

/// What a jump does at the holes that are looked at.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Action {
    holes: Holes,
    /// Those of them that must hold a peg. The others must not.
    filled: Holes,
}

/// A jump that is still to be played.
struct Pending {
    place: usize,
    holes: Holes,
    /// Those of them that are not as it needs them.
    wrong: Holes,
}

/// Jumps, each as often as it is to be played from `start`.
pub(super) struct Pile<'a> {
    pub(super) start: Holes,
    pub(super) jumps: Vec<Jump>,
    pub(super) effort: &'a mut Effort,
    pub(super) run: &'a Run,
}

impl Pile<'_> {
    /// Orders the jumps that touch `seen` so that they are legal there, and says how many dead ends it met. It
    /// gives up after `patience` of those from either end.
    pub(super) fn order(&mut self, seen: Holes, patience: usize) -> Work<(Order, usize)> {
        let is_seen = |jump: &&Jump| holes_of(jump.holes()) & seen != 0;
        if self.jumps.iter().filter(is_seen).count() > MAX_JUMPS {
            return Ok((Order::Unknown, 0));
        }
        let end = self.jumps.iter().fold(self.start, |pegs, jump| pegs ^ holes_of(jump.holes()));
        let mut searches: [Option<Ordering>; 2] = [None, None];
        // Jumps that block each other late in the game are seen at once from its end, and from its start only after
        // every order of the early ones. So the two ends take turns.
        let mut allowed = FIRST_PATIENCE.min(patience);
        loop {
            for (direction, pegs) in [(Backward, end), (Forward, self.start)] {
                let search = match &mut searches[direction as usize] {
                    Some(search) => search,
                    none => none.insert(Ordering::new(
                        self.jumps.iter().filter(is_seen),
                        seen,
                        direction,
                        self.run,
                    )?),
                };
                search.patience = allowed;
                let order = search.play(pegs, search.all());
                *self.effort += std::mem::take(&mut search.effort);
                match order? {
                    Order::Unknown => {}
                    Order::Found(mut jumps) if direction == Forward => {
                        jumps.reverse();
                        return Ok((Order::Found(jumps), search.dead.len()));
                    }
                    order => return Ok((order, search.dead.len())),
                }
            }
            if allowed == patience {
                return Ok((Order::Unknown, patience));
            }
            allowed = allowed.saturating_mul(2).min(patience);
        }
    }

    /// [`Pile::order`] on the whole board. Most jams are at a few holes that lie together, and a search that sees
    /// all holes meets such a one again for each order of the jumps elsewhere. So small windows come first. Also
    /// returns the holes that the answer is about.
    pub(super) fn order_all(&mut self, board: &Board, patience: usize) -> Work<(Order, usize, Holes)> {
        let all = holes_of(board.holes());
        let (order, dead_ends) = self.order(all, GLANCE)?;
        if !matches!(order, Order::Unknown) {
            return Ok((order, dead_ends, all));
        }
        let widen = |holes: Holes| {
            let inside = board.holes().filter(|&hole| holes & holes_of([hole]) != 0);
            holes | holes_of(inside.flat_map(|hole| board.neighbours()[hole.index()].iter().copied()))
        };
        let mut windows: Vec<Holes> = board.holes().map(|hole| widen(holes_of([hole]))).collect();
        for _ in 0..WINDOW_SIZES {
            for window in &mut windows {
                *window = widen(*window);
                if let (Order::Impossible, dead_ends) = self.order(*window, GLANCE)? {
                    return Ok((Order::Impossible, dead_ends, *window));
                }
            }
        }
        self.order(all, patience).map(|(order, dead_ends)| (order, dead_ends, all))
    }

    /// Few of the `holes`, at which the jumps still have no order. At all of them that took `dead_ends` to see.
    pub(super) fn jam(&mut self, board: &Board, mut holes: Holes, mut dead_ends: usize) -> Work<Holes> {
        // The fewer jumps touch the holes that are left, the fewer cases it takes to rule the jam out.
        let mut busiest: Vec<_> = board.holes().filter(|&hole| holes & holes_of([hole]) != 0).collect();
        busiest.sort_by_key(|hole| std::cmp::Reverse(board.neighbours()[hole.index()].len()));
        for hole in busiest {
            let fewer = holes ^ holes_of([hole]);
            // With a hole less there are more orders to try.
            if let (Order::Impossible, met) = self.order(fewer, (2 * dead_ends + 50).min(MAX_TO_SHRINK))? {
                (holes, dead_ends) = (fewer, met.max(dead_ends / 2));
            }
        }
        Ok(holes)
    }
}

struct Ordering<'a> {
    /// Equal actions stand together.
    actions: Vec<(Action, Jump)>,
    /// Sets of pending jumps that have no order. The position follows from the set.
    dead: Table<Pegs<2>>,
    patience: usize,
    effort: Effort,
    run: &'a Run,
}

impl<'a> Ordering<'a> {
    /// For `jumps` as they look at the holes `seen`, to be played or to be taken back.
    fn new<'j>(
        jumps: impl Iterator<Item = &'j Jump>,
        seen: Holes,
        direction: Direction,
        run: &'a Run,
    ) -> Work<Self> {
        let action = |&jump: &Jump| {
            let filled = holes_of(direction.pegs_before(jump).pegs());
            (Action { holes: holes_of(jump.holes()) & seen, filled: filled & seen }, jump)
        };
        let mut actions: Vec<_> = jumps.map(action).collect();
        actions.sort_unstable();
        Ok(Ordering { actions, dead: Table::new(run)?, patience: 0, effort: Effort::NONE, run })
    }

    /// A bit for each jump.
    fn all(&self) -> u128 {
        (0..self.actions.len()).fold(0, |all, place| all | 1 << place)
    }

    /// An order, the last step first, of the jumps whose bits are set in `left`.
    fn play(&mut self, pegs: Holes, left: u128) -> Work<Order> {
        let key = Pegs([left as u64, (left >> 64) as u64]);
        if left == 0 {
            return Ok(Order::Found(Vec::new()));
        } else if self.dead.contains(key) {
            return Ok(Order::Impossible);
        } else if self.dead.len() >= self.patience {
            return Ok(Order::Unknown);
        }
        let mut pending: Vec<Pending> = Vec::with_capacity(left.count_ones() as usize);
        for (place, &(action, _)) in
            self.actions.iter().enumerate().filter(|(place, _)| left >> place & 1 == 1)
        {
            // Of equal actions the first goes first.
            if pending.last().is_none_or(|last| self.actions[last.place].0 != action) {
                let wrong = (pegs ^ action.filled) & action.holes;
                pending.push(Pending { place, holes: action.holes, wrong });
            }
        }
        self.effort += Effort::nanos(200 + 40 * pending.len() as u64);
        for first in firsts(&pending) {
            match self.play(pegs ^ first.holes, left ^ 1 << first.place)? {
                Order::Impossible => {}
                Order::Unknown => return Ok(Order::Unknown),
                Order::Found(mut jumps) => {
                    jumps.push(self.actions[first.place].1);
                    return Ok(Order::Found(jumps));
                }
            }
        }
        self.dead.insert(key, ())?;
        if self.dead.len().is_multiple_of(1024) {
            self.run.check()?;
        }
        Ok(Order::Impossible)
    }
}

/// Few legal jumps, such that if there is an order, there is one that begins with one of them.
fn firsts(pending: &[Pending]) -> Vec<&Pending> {
    // A hole can change only by a jump whose wrong holes have all changed before.
    let changeable = grown(0, pending, |holes, jump| if jump.wrong & !holes == 0 { jump.holes } else { 0 });
    if pending.iter().any(|jump| jump.wrong & !changeable != 0) {
        return Vec::new();
    }
    // Grow a zone until each jump that touches it has a wrong hole in it, or is legal and lies wholly in it. In
    // any order, the first jump to touch the zone finds it as it is now, and so is of the second kind. The jumps
    // before it share no hole with it, so it can as well be played first.
    let widen = |zone: Holes, jump: &Pending| match jump.wrong {
        _ if jump.holes & zone == 0 || jump.wrong & zone != 0 => 0,
        0 => jump.holes,
        wrong => 1 << wrong.trailing_zeros(),
    };
    let legal = || pending.iter().filter(|jump| jump.wrong == 0);
    let mut fewest: Vec<_> = legal().collect();
    for seed in legal() {
        if fewest.len() > 1 {
            let zone = grown(seed.holes, pending, widen);
            let inside = || legal().filter(|jump| jump.holes & zone != 0);
            if inside().count() < fewest.len() {
                fewest = inside().collect();
            }
        }
    }
    fewest
}

/// Adds to `holes` what `more` gives for each jump, until that is nothing new.
fn grown(mut holes: Holes, pending: &[Pending], more: impl Fn(Holes, &Pending) -> Holes) -> Holes {
    loop {
        let after = pending.iter().fold(holes, |holes, jump| holes | more(holes, jump));
        if after == std::mem::replace(&mut holes, after) {
            return holes;
        }
    }
}
