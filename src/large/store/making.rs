//! Makes the levels of positions on disk.

use super::DiskStore;
use crate::board::Position;
use crate::large::Notice;
use crate::large::archive::{Kind, Label};
use crate::large::checkpoint::Checkpoint;
use crate::large::pass::{Passes, Sink};
use crate::large::record::Count;
use crate::large::trouble::{Attempt, Trouble};
use crate::packed::Direction::{self, Forward};
use crate::prove::{Bound, Pruning};
use crate::sieve::plan::{Name, Recipe, Store};
use crate::sieve::{Folds, Halt, Level, Route, Sets, TiledLevel, affordable_programs, learn, scout};

impl Store for DiskStore<'_> {
    type Error = Trouble;

    fn route(&self) -> Route {
        self.route
    }

    fn has(&mut self, name: Name) -> Attempt<bool> {
        match (self.holds(name.into())?, name) {
            (false, Name::Sieved(direction, pegs)) if pegs == self.route.end(direction) => {
                self.seed(name.into(), direction).map(|()| true)
            }
            (holds, _) => Ok(holds),
        }
    }

    fn make(&mut self, name: Name, recipe: Recipe<Name>) -> Attempt<()> {
        let label = name.into();
        let recipe = recipe.try_map(|&needed| self.archive.read(needed.into()))?;
        let Recipe::Spread(from, direction) = recipe else {
            return self
                .write((label, 0), |passes, sink| passes.follow(recipe.map(|level| level), &[], sink));
        };
        self.announce(label);
        self.learn(&from, direction, usize::MAX)?;
        let bounds = self.prunings[direction as usize].0.bounds().to_vec();
        self.spread(label, &from, direction, &bounds)?;
        self.forecast_sieve(label, &from, direction)
    }

    fn retire(&mut self, name: Name) {
        self.archive.retire([name.into()]);
    }
}

impl DiskStore<'_> {
    /// Whether the level is on disk. If an earlier run made it, this one has resumed.
    pub(super) fn holds(&mut self, label: Label) -> Attempt<bool> {
        let holds = self.archive.has(label)?;
        if holds && !self.made.contains(&label) {
            self.resume();
        }
        Ok(holds)
    }

    /// Each level of reachable positions replaces the one before it.
    pub(super) fn provide_reachable(&mut self, pegs: usize) -> Attempt<()> {
        let [label, before] = [pegs, pegs + 1].map(|pegs| Label(Kind::Reachable, pegs));
        match self.holds(label)? {
            true => {}
            false if pegs == self.route.end(Forward) => self.seed(label, Forward)?,
            false => {
                self.provide_reachable(pegs + 1)?;
                let from = self.archive.read(before)?;
                self.spread(label, &from, Forward, &[])?;
                self.forecast_sieve(label, &from, Forward)?;
            }
        }
        self.archive.retire([before]);
        Ok(())
    }

    /// Writes the batches that `pass` gives as the level `label`.
    pub(super) fn write<V: Count>(
        &mut self,
        (label, width): (Label, usize),
        pass: impl FnOnce(&Passes, Sink<V>) -> Attempt<()>,
    ) -> Attempt<()> {
        self.announce(label);
        let (passes, archive) = (&self.passes, &mut self.archive);
        let mut writer = archive.write(label, width)?;
        pass(passes, &mut |level, counts| {
            archive.tidy()?;
            passes.append(&mut writer, level, counts)
        })?;
        let positions = writer.summary.figures.positions;
        writer.commit()?;
        self.made.push(label);
        let positions = passes.team.gather(positions)?.into_iter().sum();
        (self.notify)(Notice::Saved { level: label.to_string(), positions });
        Ok(())
    }

    pub(super) fn seed(&mut self, label: Label, direction: Direction) -> Attempt<()> {
        let whole = self.passes.sets.level(label.1, &self.seeds[direction as usize])?;
        let team = self.passes.team;
        let own = whole
            .into_tiles()
            .into_iter()
            .map(|tile| Some(tile).filter(|tile| team.owner(tile.key) == team.process));
        let share = TiledLevel::new(label.1, own.collect());
        self.write::<u64>((label, 0), |_, sink| sink(&share, &[]))
    }

    pub(super) fn spread(
        &mut self,
        label: Label,
        from: &Checkpoint,
        direction: Direction,
        bounds: &[Bound],
    ) -> Attempt<()> {
        self.write((label, 0), |passes, sink| passes.follow(Recipe::Spread(from, direction), bounds, sink))
    }

    /// Looks for pagoda functions for the step from `from`, aimed at a level `within` so many jumps of the far end.
    /// Each process finds its own, which is as sound.
    pub(super) fn learn(&mut self, from: &Checkpoint, direction: Direction, within: usize) -> Attempt<()> {
        let (sets, pegs, far_end) =
            (self.passes.sets, from.summary.pegs, self.route.end(direction.reversed()));
        let effort = self.effort(from)? / self.passes.team.size as u64;
        let programs = affordable_programs(sets.space(), effort, pegs.abs_diff(self.route.end(direction)));
        let steps_left = direction.pegs_after(pegs).abs_diff(far_end);
        let (pruning, aim) = &mut self.prunings[direction as usize];
        if aim.is_some_and(|landmarks| landmarks.abs_diff(far_end) > steps_left) {
            (*pruning, *aim) = (Pruning::new(self.puzzle, direction), None);
        }
        if programs > 0 {
            let other = (direction.reversed(), &self.seeds[direction.reversed() as usize][..]);
            let landmarks =
                scout(sets, self.puzzle, other, steps_left.min(within), effort).map_err(Halt::limit)?;
            let sample = self.passes.sample(from)?;
            if !sample.is_empty() {
                *aim = landmarks.first().map(Position::len).or(*aim);
                learn(sets, pruning, &sample, &landmarks, programs)?;
            }
        }
        Ok(())
    }
}
