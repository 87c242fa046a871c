//! A sieve from both ends whose levels a proof can list.
//!
//! A count may use any level that holds the winning positions. A proof needs more: each level must be all that the
//! one before it leads to, less what its pagodas rule out. So these levels are a kind of their own, each has a
//! note of its pagodas, and if one has to be made again, so do all that came after it.

use std::sync::OnceLock;

use super::DiskStore;
use crate::board::Position;
use crate::error::{Error, Limit, Result};
use crate::large::archive::{Kind, Label};
use crate::large::checkpoint::Checkpoint;
use crate::large::record::{Slice, decode};
use crate::large::trouble::{Attempt, Trouble};
use crate::packed::Direction::{self, Backward, Forward};
use crate::prove::Bound;
use crate::sieve::plan::meeting;
use crate::sieve::{Cut, Folds, Level, Step, Tiled, Trail, approach};

/// The note that the two ends have been found not to meet.
const APART: &str = "apart";

/// From each end, the seeds and the levels after them.
pub(in crate::large) struct Listing([Vec<(Checkpoint, Cut)>; 2]);

impl Listing {
    pub(in crate::large) fn stored(&self) -> u64 {
        self.0.iter().flatten().map(|(level, _)| stored(level) as u64).sum()
    }

    fn last(&self, direction: Direction) -> &Checkpoint {
        let levels = &self.0[direction as usize];
        &levels[levels.len() - 1].0
    }
}

fn stored(level: &Checkpoint) -> usize {
    level.index.iter().map(|entry| entry.positions as usize).sum()
}

impl DiskStore<'_> {
    /// Sieves until an end dies out, or the two are at most a jump apart.
    pub(in crate::large) fn list(&mut self) -> Attempt<Listing> {
        let (mut listing, has_mirror) = (Listing(Default::default()), self.route.is_mirrored);
        self.route.middle = approach(self.route.ends, has_mirror, |direction, _| {
            self.extend(&mut listing, direction)?;
            self.effort(listing.last(direction))
        })?;
        Ok(listing)
    }

    /// Adds the next level from one end: the one on disk, or else a new one.
    fn extend(&mut self, listing: &mut Listing, direction: Direction) -> Attempt<()> {
        let from = listing.0[direction as usize].last().map(|(level, _)| level);
        let label = Label(
            Kind::Listed(direction),
            from.map_or(self.route.end(direction), |from| direction.pegs_after(from.summary.pegs)),
        );
        let holes = self.space().board.hole_count();
        let noted = self.archive.recall(&label.to_string()).and_then(|numbers| cut_of(&numbers, holes));
        let cut = match noted {
            Some(cut) if self.holds(label)? => cut,
            _ => {
                if self.made.is_empty() {
                    self.discard_beyond(listing)?;
                }
                let mut cut = Cut::default();
                if let Some(from) = from {
                    self.announce(label);
                    // The checker can weigh only a level that the proof has listed by then.
                    let other = if self.route.is_mirrored { direction } else { direction.reversed() };
                    self.learn(from, direction, listing.0[other as usize].len() - 1)?;
                    let (pruning, aim) = &self.prunings[direction as usize];
                    cut = Cut { bounds: pruning.bounds().to_vec(), aim: *aim };
                }
                self.archive.note(&label.to_string(), &numbers_of(&cut))?;
                match from {
                    Some(from) => self.spread(label, from, direction, &cut.bounds)?,
                    None => self.seed(label, direction)?,
                }
                cut
            }
        };
        listing.0[direction as usize].push((self.archive.read(label)?, cut));
        Ok(())
    }

    fn discard_beyond(&mut self, listing: &Listing) -> Attempt<()> {
        for direction in [Forward, Backward] {
            let is_listed =
                |pegs| listing.0[direction as usize].iter().any(|(level, _)| level.summary.pegs == pegs);
            let others = (0..=self.route.end(Forward)).filter(|&pegs| !is_listed(pegs));
            self.archive.retire(others.map(|pegs| Label(Kind::Listed(direction), pegs)));
        }
        self.archive.tidy()
    }

    /// A position of some solution, if the two ends share one. The levels are then of no more use.
    pub(in crate::large) fn meeting_point(&mut self, listing: Listing) -> Attempt<Result<Position, Listing>> {
        let (sets, mut found) = (self.passes.sets, None);
        let [top, bottom] = [Forward, Backward].map(|direction| listing.last(direction));
        if self.recall::<u8>(APART).is_none() && !top.index.is_empty() && !bottom.index.is_empty() {
            self.passes.follow(meeting(self.route, |end, _| listing.last(end)), &[], &mut |shared, _| {
                let first = (0..shared.parts()).find_map(|part| sets.positions(shared, part).next());
                found = found.or(first.map(|(_, position)| position));
                Ok(())
            })?;
        }
        let Some(position) = found else {
            self.archive.note::<u8>(APART, &[])?;
            return Ok(Err(listing));
        };
        drop(listing);
        self.discard(&[Kind::Listed(Forward), Kind::Listed(Backward)])?;
        Ok(Ok(position))
    }

    /// Has `write` read the levels as a trail.
    pub(in crate::large) fn show<'l>(
        &self,
        listing: &'l Listing,
        write: &dyn Fn(&Trail) -> Result<()>,
    ) -> Attempt<()> {
        let (sets, space) = (self.passes.sets, self.space());
        // A damaged file can be made again only while nothing has been written.
        for (level, _) in listing.0.iter().flatten() {
            level.index.chunks(1).try_for_each(|entry| level.read(entry, space.run).map(drop))?;
        }
        let damaged = OnceLock::new();
        let step = |(level, cut): &'l (Checkpoint, Cut)| Step {
            cut,
            pegs: level.summary.pegs,
            stored: stored(level),
            parts: level.index.len(),
            read: Box::new({
                let damaged = &damaged;
                move |part, visit| match read_tile(sets, level, part) {
                    Ok(tile) => sets.positions(&tile.level, 0).try_for_each(|(_, position)| visit(position)),
                    Err(Trouble::Failed(Error::Stopped(limit))) => Err(limit),
                    Err(_) => {
                        damaged.get_or_init(|| level.summary.pegs);
                        Err(Limit::Effort)
                    }
                }
            }),
        };
        let steps = listing.0.each_ref().map(|levels| levels[1..].iter().map(step).collect());
        let written = write(&Trail { group: &space.group, mirror: space.mirror.as_ref(), steps });
        match damaged.get() {
            Some(pegs) => {
                Err(Error::Workspace(format!("the level of {pegs} pegs changed on disk while it was read"))
                    .into())
            }
            None => Ok(written?),
        }
    }
}

fn read_tile(sets: &Tiled, level: &Checkpoint, index: usize) -> Attempt<Slice<u64>> {
    let run = sets.space().run;
    let mut pieces = Vec::new();
    for bundle in level.read(&level.index[index..=index], run)? {
        for record in bundle.records() {
            pieces.push(decode(sets, record, 0, &mut Vec::new())?.ok_or_else(|| level.damaged())?);
        }
    }
    Ok(Slice::of(level.summary.pegs, pieces, run)?)
}

/// The aim, or -1, and then the least weight and the weights of each bound.
fn numbers_of(cut: &Cut) -> Vec<i32> {
    let bounds =
        cut.bounds.iter().flat_map(|bound| [bound.least].into_iter().chain(bound.weights.iter().copied()));
    [cut.aim.map_or(-1, |aim| aim as i32)].into_iter().chain(bounds).collect()
}

fn cut_of(numbers: &[i32], holes: usize) -> Option<Cut> {
    let (&aim, bounds) = numbers.split_first()?;
    let bound = |numbers: &[i32]| Bound { least: numbers[0], weights: numbers[1..].to_vec() };
    Some(Cut { bounds: bounds.chunks_exact(holes + 1).map(bound).collect(), aim: aim.try_into().ok() })
}
