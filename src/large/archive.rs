//! What the processes of a job have on disk between them: levels by name, and a few notes.
//!
//! A level or a note counts only if every process has it. Nothing is deleted until every process has safely
//! stored what takes its place.

use std::collections::BTreeMap;
use std::fmt;

use super::checkpoint::{Checkpoint, Figures, Writer};
use super::folder::Shelf;
use super::team::Team;
use super::trouble::Attempt;
use crate::packed::Direction::{self, Backward, Forward};
use crate::run::Run;
use crate::sieve::plan::Name;

const NOTES: &str = "notes";

/// What a level holds. No kind depends on how the job came by it, so files of different runs go together.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    /// Every position that the start leads to.
    Reachable,
    /// Positions that jumps in this direction lead to from their end of the puzzle, all winning ones among them.
    Sieved(Direction),
    /// The same, as a proof needs them: see `store::listing`.
    Listed(Direction),
    Winning,
    /// The winning positions, each with the number of ways to it from that end.
    Ways(Direction),
    /// The same from the start, where the last step was [across the mirror](crate::sieve::Course::AcrossMirror).
    WaysAcross,
}

/// What a file says of its level: the kind and the number of pegs.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Label(pub(super) Kind, pub(super) usize);

impl From<Name> for Label {
    fn from(name: Name) -> Label {
        match name {
            Name::Sieved(direction, pegs) => Label(Kind::Sieved(direction), pegs),
            Name::Winning(pegs) => Label(Kind::Winning, pegs),
        }
    }
}

impl fmt::Display for Label {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let kind = match self.0 {
            Kind::Reachable => "reachable",
            Kind::Sieved(Forward) => "from-start",
            Kind::Sieved(Backward) => "from-goal",
            Kind::Listed(Forward) => "proof-from-start",
            Kind::Listed(Backward) => "proof-from-goal",
            Kind::Winning => "winning",
            Kind::Ways(Forward) => "ways-in",
            Kind::Ways(Backward) => "ways-on",
            Kind::WaysAcross => "ways-across",
        };
        write!(f, "{kind}-{:02}", self.1)
    }
}

pub(super) struct Archive<'a> {
    pub(super) shelf: &'a Shelf<'a>,
    team: &'a Team<'a>,
    run: &'a Run,
    notes: BTreeMap<String, String>,
    /// Levels that are to go once their successors are safe.
    retired: Vec<Label>,
}

impl<'a> Archive<'a> {
    pub(super) fn open(shelf: &'a Shelf<'a>, team: &'a Team<'a>, run: &'a Run) -> Attempt<Self> {
        let notes = shelf.has(NOTES).then(|| Checkpoint::open(shelf, NOTES, run)).transpose()?;
        let mut notes = notes.map(|notes| notes.summary.notes).unwrap_or_default();
        for others in team.gather(notes.clone())? {
            notes.retain(|topic, note| others.get(topic) == Some(note));
        }
        Ok(Archive { shelf, team, run, notes, retired: Vec::new() })
    }

    /// The numbers that were noted under `topic`.
    pub(super) fn recall<T: std::str::FromStr>(&self, topic: &str) -> Option<Vec<T>> {
        self.notes.get(topic)?.split_whitespace().map(|number| number.parse().ok()).collect()
    }

    pub(super) fn note<T: ToString>(&mut self, topic: &str, numbers: &[T]) -> Attempt<()> {
        self.notes.insert(topic.into(), numbers.iter().map(T::to_string).collect::<Vec<_>>().join(" "));
        let mut writer = Writer::new(self.shelf, NOTES, 0, 0, self.run)?;
        writer.summary.notes = self.notes.clone();
        writer.commit()
    }

    /// Whoever asks needs the level, so it is no longer retired.
    pub(super) fn has(&mut self, label: Label) -> Attempt<bool> {
        self.retired.retain(|&retired| retired != label);
        Ok(!self.team.any(!self.shelf.has(&label.to_string()))?)
    }

    /// This process's share of a level that all have.
    pub(super) fn read(&self, label: Label) -> Attempt<Checkpoint> {
        Checkpoint::open(self.shelf, &label.to_string(), self.run)
    }

    pub(super) fn write(&self, label: Label, width: usize) -> Attempt<Writer<'a>> {
        Writer::new(self.shelf, &label.to_string(), label.1, width, self.run)
    }

    /// The figures of the whole level, from this process's share.
    pub(super) fn figures(&self, share: &Checkpoint) -> Attempt<Figures> {
        let add = |sum: Figures, share: Figures| Figures {
            positions: sum.positions + share.positions,
            merged: sum.merged + share.merged,
            bits: sum.bits.max(share.bits),
        };
        Ok(self.team.gather(share.summary.figures)?.into_iter().fold(Figures::default(), add))
    }

    pub(super) fn retire(&mut self, labels: impl IntoIterator<Item = Label>) {
        self.retired.extend(labels);
    }

    /// Deletes the retired levels. It waits for the disk, so it is put off until their room is needed.
    pub(super) fn tidy(&mut self) -> Attempt<()> {
        if !self.retired.is_empty() {
            self.shelf.folder.flush()?;
            self.team.gather(())?;
            self.retired
                .drain(..)
                .for_each(|label| self.shelf.folder.remove(&self.shelf.file(&label.to_string())));
        }
        Ok(())
    }
}
