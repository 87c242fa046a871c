//! The levels of a job on disk. It follows the same [plan](crate::sieve::plan) as one in memory, and notes its answer.

mod counting;
mod forecast;
mod listing;
mod making;
mod progress;

use std::sync::{Mutex, PoisonError};

pub(super) use listing::Listing;
use num_bigint::BigUint;

use super::Notice;
use super::archive::{Archive, Kind, Label};
use super::checkpoint::Checkpoint;
use super::pass::Passes;
use super::trouble::Attempt;
use crate::board::{Position, Puzzle};
use crate::fold::through_middle;
use crate::packed::Direction::{self, Backward, Forward};
use crate::prove::Pruning;
use crate::schedule::Effort;
use crate::sieve::plan::{Name, narrow, provide};
use crate::sieve::{Folds, Route, Sets, Space, Tiled, TiledLevel, approach};

/// The notes that hold the answers. One that is empty says that the work has been begun.
const SOLUTIONS: &str = "solutions";
const WINNING: &str = "winning";

pub(super) struct DiskStore<'a> {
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
    made: Vec<Label>,
}

impl<'a> DiskStore<'a> {
    pub(super) fn new(
        passes: Passes<'a>,
        archive: Archive<'a>,
        (puzzle, goals): (&'a Puzzle, &[Position]),
        notify: &'a dyn Fn(Notice),
    ) -> Self {
        let ends = [puzzle.start().len(), goals.first().map_or(0, Position::len)];
        let route = Route::new(ends, passes.sets.space().mirror.is_some());
        DiskStore {
            passes,
            archive,
            puzzle,
            seeds: [vec![puzzle.start()], goals.to_vec()],
            route,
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
            let count = through_middle(self.route, self)?;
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
            narrow(self, self.route.lowest())?;
            let levels = (self.route.lowest()..=self.route.end(Forward))
                .rev()
                .map(|pegs| self.sizes(Label(Kind::Winning, pegs)));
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
        // All are made before any is loaded, so that the sieve has the memory to itself.
        narrow(self, least.max(self.route.lowest()))?;
        self.archive.tidy()?;
        let (route, mut levels) = (self.route, Vec::new());
        let top = route.end(Forward);
        for pegs in (least.max(route.end(Backward))..=top).rev() {
            levels.push(if pegs >= route.lowest() {
                let level = self.archive.read(Label(Kind::Winning, pegs))?;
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
        for label in (0..=self.route.end(Forward)).rev().map(|pegs| Label(Kind::Reachable, pegs)) {
            // A note for each level, so that one which only some processes have costs only that level.
            let level = match self.recall::<u64>(&label.to_string()).and_then(|noted| noted.try_into().ok()) {
                Some(level) => level,
                None => {
                    self.provide_reachable(label.1)?;
                    let level = self.sizes(label)?;
                    self.archive.note(&label.to_string(), &level)?;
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
    fn sizes(&self, label: Label) -> Attempt<[u64; 2]> {
        self.archive.figures(&self.archive.read(label)?).map(|figures| [figures.positions, figures.merged])
    }

    /// Deletes the levels of a count or a winning census, unless one of the two has been begun and has no answer.
    fn discard_unless_needed(&mut self) -> Attempt<()> {
        let is_open = |topic| self.archive.recall::<String>(topic).is_some_and(|answer| answer.is_empty());
        if is_open(SOLUTIONS) || is_open(WINNING) {
            return Ok(());
        }
        let [sieved, ways] =
            [Kind::Sieved, Kind::Ways].map(|kind: fn(Direction) -> Kind| [Forward, Backward].map(kind));
        self.discard(&[&sieved[..], &ways, &[Kind::Winning, Kind::WaysAcross]].concat())
    }

    fn discard(&mut self, kinds: &[Kind]) -> Attempt<()> {
        let top = self.route.end(Forward);
        self.archive.retire(kinds.iter().flat_map(|&kind| (0..=top).map(move |pegs| Label(kind, pegs))));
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

    /// Finds the level on which the two ends meet, unless a mirror or an earlier run has.
    fn settle_middle(&mut self) -> Attempt<()> {
        if self.route.is_mirrored {
            return Ok(());
        } else if let Some(&[middle]) = self.recall::<usize>("middle").as_deref() {
            self.route.middle = middle;
            return Ok(());
        }
        self.route.middle = approach(self.route.ends, false, |direction, pegs| {
            let name = Name::Sieved(direction, pegs);
            provide(self, name)?;
            self.effort(&self.archive.read(name.into())?)
        })?;
        self.archive.note("middle", &[self.route.middle])
    }

    fn effort(&self, share: &Checkpoint) -> Attempt<Effort> {
        let effort: Effort = share.index.iter().map(|entry| Tiled::tile_effort(entry.blocks as usize)).sum();
        Ok(self.passes.team.gather(effort)?.into_iter().sum())
    }
}
