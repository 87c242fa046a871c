//! A count or a census as levels on disk.
//!
//! The levels follow the same [`Route`] as in memory, but each is asked for by name, and made only if it is
//! not on disk, after whatever it needs. So to start, to resume and to replace a damaged file are all the same.

mod forecast;
mod listing;
mod progress;
mod recipes;

use std::sync::{Mutex, PoisonError};

pub(super) use listing::Listing;
use num_bigint::BigUint;

use super::Notice;
use super::archive::{Archive, Kind, Name};
use super::checkpoint::Checkpoint;
use super::pass::Passes;
use super::record::with_count;
use super::trouble::Attempt;
use crate::board::{Position, Puzzle};
use crate::packed::Direction::{self, Backward, Forward};
use crate::prove::Pruning;
use crate::schedule::Effort;
use crate::sieve::{Folds, Route, Sets, Space, Tiled, TiledLevel, approach};

/// The notes that hold the answers. One that is empty says that the work has been begun.
const SOLUTIONS: &str = "solutions";
const WINNING: &str = "winning";

pub(super) struct Plan<'a> {
    passes: Passes<'a>,
    archive: Archive<'a>,
    puzzle: &'a Puzzle,
    /// The start, and the goals if they matter.
    seeds: [Vec<Position>; 2],
    /// Its middle holds once that is settled.
    route: Route,
    /// For each direction, the pruning, and the pegs of the landmarks beyond which it does not hold.
    prunings: [(Pruning<'a>, Option<usize>); 2],
    /// The fewest words for a count. Only tests ask for more than one.
    pub(super) least_width: usize,
    notify: &'a dyn Fn(Notice),
    has_resumed: bool,
    has_warned: bool,
    /// The levels made by this run.
    made: Vec<Name>,
}

impl<'a> Plan<'a> {
    pub(super) fn new(
        passes: Passes<'a>,
        archive: Archive<'a>,
        (puzzle, goals): (&'a Puzzle, &[Position]),
        notify: &'a dyn Fn(Notice),
    ) -> Self {
        let (ends, is_mirrored) = (
            [puzzle.start().len(), goals.first().map_or(0, Position::len)],
            passes.sets.space().mirror.is_some(),
        );
        Plan {
            passes,
            archive,
            puzzle,
            seeds: [vec![puzzle.start()], goals.to_vec()],
            route: Route { ends, middle: 0, is_mirrored },
            prunings: [Forward, Backward].map(|direction| (Pruning::new(puzzle, direction), None)),
            least_width: 1,
            notify,
            has_resumed: false,
            has_warned: false,
            made: Vec::new(),
        }
    }

    fn space(&self) -> &'a Space<'a> {
        self.passes.sets.space()
    }

    pub(super) fn count(&mut self) -> Attempt<BigUint> {
        if self.recall::<BigUint>(SOLUTIONS).is_none_or(|counts| counts.is_empty()) {
            self.archive.note::<u8>(SOLUTIONS, &[])?;
            self.settle_middle()?;
            let (direction, pegs) = self.route.far_side();
            let names = [Name(Kind::Ways(Forward), self.route.middle), Name(Kind::Ways(direction), pegs)];
            let [ways_in, ways_on] = self.levels(names)?;
            self.archive.tidy()?;
            let width = ways_in.summary.width.max(ways_on.summary.width);
            let part = with_count!(width, V => self.passes.join::<V>(&ways_in, &ways_on))?;
            let count: BigUint =
                self.passes.team.gather(part.to_u32_digits())?.into_iter().map(BigUint::new).sum();
            self.archive.note(SOLUTIONS, &[count])?;
        }
        self.discard_unless_needed()?;
        Ok(self.archive.recall::<BigUint>(SOLUTIONS).into_iter().flatten().sum())
    }

    /// The sizes of the winning levels from the start, as far as they are not mirror images.
    pub(super) fn winning(&mut self, merge: bool) -> Attempt<Vec<u64>> {
        if self.recall::<u64>(WINNING).is_none_or(|sizes| sizes.is_empty()) {
            self.archive.note::<u8>(WINNING, &[])?;
            self.settle_middle()?;
            let levels = (self.route.lowest()..=self.route.end(Forward))
                .rev()
                .map(|pegs| self.sizes(Name(Kind::Winning, pegs)));
            let sizes = levels.collect::<Attempt<Vec<_>>>()?;
            self.archive.note(WINNING, sizes.as_flattened())?;
        }
        self.discard_unless_needed()?;
        let sizes = self.archive.recall(WINNING).unwrap_or_default();
        Ok(sizes.into_iter().skip(merge.into()).step_by(2).filter(|&size| size > 0).collect())
    }

    pub(super) fn sets(&self) -> &'a Tiled<'a> {
        self.passes.sets
    }

    /// The winning levels with at least `least` pegs, in memory, the lowest first. There must be one process. They
    /// are a small part of what was sieved, and stay in the folder.
    pub(super) fn winning_levels(&mut self, least: usize) -> Attempt<Vec<TiledLevel>> {
        self.settle_middle()?;
        let mut levels: Vec<TiledLevel> = Vec::new();
        let route = self.route;
        let (top, is_stored) = (route.end(Forward), |pegs: &usize| *pegs >= route.lowest());
        let wanted = (least.max(route.end(Backward))..=top).rev();
        // All are made before any is loaded, so that the sieve has the memory to itself.
        for pegs in wanted.clone().filter(is_stored) {
            self.levels([Name(Kind::Winning, pegs)])?;
        }
        self.archive.tidy()?;
        for pegs in wanted {
            levels.push(if is_stored(&pegs) {
                let [level] = self.levels([Name(Kind::Winning, pegs)])?;
                self.passes.load::<u64>(&level, &level.index)?.level
            } else {
                self.sets().mirrored(&levels[top - route.image(pegs)])?
            });
        }
        levels.reverse();
        Ok(levels)
    }

    /// Puts the sizes of the reachable levels into `sizes`, as they become known.
    pub(super) fn reachable(&mut self, merge: bool, sizes: &Mutex<Vec<u64>>) -> Attempt<()> {
        let mut known = Vec::new();
        for name in (0..=self.route.end(Forward)).rev().map(|pegs| Name(Kind::Reachable, pegs)) {
            // A note for each level, so that one which only some processes have costs only that level.
            let level = match self.recall::<u64>(&name.to_string()).and_then(|noted| noted.try_into().ok()) {
                Some(level) => level,
                None => {
                    let level = self.sizes(name)?;
                    self.archive.note(&name.to_string(), &level)?;
                    level
                }
            };
            if level[0] == 0 {
                break;
            }
            known.push(level[usize::from(merge)]);
            sizes.lock().unwrap_or_else(PoisonError::into_inner).clone_from(&known);
        }
        self.discard(&[Kind::Reachable])
    }

    /// The positions of a level, and their number when images count as one.
    fn sizes(&mut self, name: Name) -> Attempt<[u64; 2]> {
        let [level] = self.levels([name])?;
        self.archive.figures(&level).map(|figures| [figures.positions, figures.merged])
    }

    /// Deletes the levels of a count or a winning census, unless one of the two has been begun and has no answer.
    fn discard_unless_needed(&mut self) -> Attempt<()> {
        let is_open = |topic| self.archive.recall::<String>(topic).is_some_and(|answer| answer.is_empty());
        if is_open(SOLUTIONS) || is_open(WINNING) {
            return Ok(());
        }
        let [sieved, ways] =
            [Kind::Sieved, Kind::Ways].map(|kind: fn(Direction) -> Kind| [Forward, Backward].map(kind));
        self.discard(&[&sieved[..], &ways, &[Kind::Winning]].concat())
    }

    fn discard(&mut self, kinds: &[Kind]) -> Attempt<()> {
        let top = self.route.end(Forward);
        self.archive.retire(kinds.iter().flat_map(|&kind| (0..=top).map(move |pegs| Name(kind, pegs))));
        self.archive.tidy()
    }

    fn recall<T: std::str::FromStr>(&mut self, topic: &str) -> Option<Vec<T>> {
        self.archive.recall(topic).inspect(|_| self.resume())
    }

    fn resume(&mut self) {
        if !std::mem::replace(&mut self.has_resumed, true) {
            (self.notify)(Notice::Resumed);
        }
    }

    /// Finds the level on which the two ends meet.
    fn settle_middle(&mut self) -> Attempt<()> {
        let (upper, lower) = (self.route.end(Forward), self.route.end(Backward));
        if self.route.is_mirrored {
            self.route.middle = (upper + lower) / 2;
        } else if let Some(&[middle]) = self.recall::<usize>("middle").as_deref() {
            self.route.middle = middle;
        } else {
            self.route.middle = approach([upper, lower], false, |direction, pegs| {
                let [level] = self.levels([Name(Kind::Sieved(direction), pegs)])?;
                self.effort(&level)
            })?;
            self.archive.note("middle", &[self.route.middle])?;
        }
        Ok(())
    }

    fn effort(&self, share: &Checkpoint) -> Attempt<Effort> {
        let effort: Effort = share.index.iter().map(|entry| Tiled::tile_effort(entry.blocks as usize)).sum();
        Ok(self.passes.team.gather(effort)?.into_iter().sum())
    }
}
