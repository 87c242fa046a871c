//! How each level on disk is made, and which it replaces.

use super::Plan;
use crate::board::Position;
use crate::large::Notice;
use crate::large::archive::{Kind, Name};
use crate::large::checkpoint::Checkpoint;
use crate::large::pass::{Among, Passes, Sink};
use crate::large::record::{Count, with_count};
use crate::large::trouble::Attempt;
use crate::packed::Direction::{self, Backward, Forward};
use crate::prove::Pruning;
use crate::sieve::{Course, Folds, Halt, Level, Sets, TiledLevel, affordable_programs, learn, scout};

impl Plan<'_> {
    /// Opens the levels, after making those that are missing. No index is held while another level is made.
    pub(super) fn levels<const N: usize>(&mut self, names: [Name; N]) -> Attempt<[Checkpoint; N]> {
        for name in names {
            self.provide(name)?;
        }
        let mut levels = Vec::new();
        for name in names {
            // A level that a resumed job had retired may have gone while a later one was made.
            self.provide(name)?;
            levels.push(self.archive.read(name)?);
        }
        levels.try_into().map_err(|_| crate::Error::Internal("a level went missing".into()).into())
    }

    fn provide(&mut self, name: Name) -> Attempt<()> {
        if !self.archive.has(name)? {
            self.make(name)?;
            self.made.push(name);
        } else if !self.made.contains(&name) {
            self.resume();
        }
        let replaced = self.replaced_by(name);
        self.archive.retire(replaced);
        Ok(())
    }

    /// The levels that are not needed once this one is there.
    fn replaced_by(&self, Name(kind, pegs): Name) -> Vec<Name> {
        match kind {
            Kind::Reachable => vec![Name(kind, pegs + 1)],
            Kind::Sieved(_) | Kind::Listed(_) => Vec::new(),
            Kind::Winning => vec![Name(Kind::Sieved(Forward), pegs), Name(Kind::Sieved(Backward), pegs)],
            Kind::Ways(direction) => {
                let before = Name(kind, direction.reversed().pegs_after(pegs));
                let is_shared = pegs == self.route.middle && !self.route.is_mirrored;
                let before =
                    ((direction, before.1) != self.route.far_side() && before.1 != pegs).then_some(before);
                before.into_iter().chain((!is_shared).then_some(Name(Kind::Winning, pegs))).collect()
            }
        }
    }

    fn make(&mut self, name: Name) -> Attempt<()> {
        let Name(kind, pegs) = name;
        let before = |direction: Direction| direction.reversed().pegs_after(pegs);
        match kind {
            Kind::Reachable if pegs == self.route.end(Forward) => self.seed(name, Forward),
            Kind::Sieved(direction) if pegs == self.route.end(direction) => self.seed(name, direction),
            Kind::Winning if self.route.end(Forward) == self.route.end(Backward) => self.seed(name, Forward),
            Kind::Listed(_) => {
                Err(crate::Error::Internal(format!("{name} was asked for out of turn")).into())
            }
            Kind::Reachable => {
                let [from] = self.levels([Name(kind, before(Forward))])?;
                self.step(name, &from, Forward, Among::Passing(&[]))?;
                self.forecast_sieve(name, &from, Forward)
            }
            Kind::Sieved(direction) => {
                let [from] = self.levels([Name(kind, before(direction))])?;
                self.announce(name);
                self.learn(&from, direction, usize::MAX)?;
                let bounds = self.prunings[direction as usize].0.bounds().to_vec();
                self.step(name, &from, direction, Among::Passing(&bounds))?;
                self.forecast_sieve(name, &from, direction)
            }
            Kind::Winning if pegs == self.route.middle => {
                let (direction, far_pegs) = self.route.far_side();
                let other = Name(Kind::Sieved(direction), far_pegs);
                let [from, other] = self.levels([Name(Kind::Sieved(Forward), pegs + 1), other])?;
                let among =
                    if self.route.is_mirrored { Among::Mirrored(&other) } else { Among::Within(&other) };
                self.step(name, &from, Forward, among)
            }
            Kind::Winning => {
                let (nearer, direction) = self.route.narrowed_from(pegs);
                let sieved = Name(Kind::Sieved(direction.reversed()), pegs);
                let [from, within] = self.levels([Name(kind, nearer), sieved])?;
                self.step(name, &from, direction, Among::Within(&within))
            }
            Kind::Ways(direction) if pegs == self.route.end(direction) => {
                let [onto] = self.levels([Name(Kind::Winning, pegs)])?;
                if direction == Forward {
                    self.forecast_fold()?;
                }
                self.fold(name, None, direction, &onto)
            }
            Kind::Ways(direction) => {
                let [from, onto] = self.levels([Name(kind, before(direction)), Name(Kind::Winning, pegs)])?;
                self.fold(name, Some(&from), direction, &onto)
            }
        }
    }

    /// Writes the batches that `pass` gives as the level `name`.
    fn write<V: Count>(
        &mut self,
        (name, width): (Name, usize),
        pass: impl FnOnce(&Passes, Sink<V>) -> Attempt<()>,
    ) -> Attempt<()> {
        self.announce(name);
        let (passes, archive) = (&self.passes, &mut self.archive);
        let mut writer = archive.write(name, width)?;
        pass(passes, &mut |level, counts| {
            archive.tidy()?;
            passes.append(&mut writer, level, counts)
        })?;
        let positions = writer.summary.figures.positions;
        writer.commit()?;
        let positions = passes.team.gather(positions)?.into_iter().sum();
        (self.notify)(Notice::Saved { level: name.to_string(), positions });
        Ok(())
    }

    pub(super) fn seed(&mut self, name: Name, direction: Direction) -> Attempt<()> {
        let whole = self.passes.sets.level(name.1, &self.seeds[direction as usize])?;
        let team = self.passes.team;
        let own = whole
            .into_tiles()
            .into_iter()
            .map(|tile| Some(tile).filter(|tile| team.owner(tile.key) == team.process));
        let share = TiledLevel::new(name.1, own.collect());
        self.write::<u64>((name, 0), |_, sink| sink(&share, &[]))
    }

    pub(super) fn step(
        &mut self,
        name: Name,
        from: &Checkpoint,
        direction: Direction,
        among: Among,
    ) -> Attempt<()> {
        self.write((name, 0), |passes, sink| passes.step(from, direction, among, sink))
    }

    fn fold(
        &mut self,
        name: Name,
        from: Option<&Checkpoint>,
        direction: Direction,
        onto: &Checkpoint,
    ) -> Attempt<()> {
        let mut width = self.least_width;
        if let Some(from) = from {
            let terms = Course::Along(direction).most_terms(self.space().board).next_power_of_two().ilog2();
            let bits = self.archive.figures(from)?.bits + u64::from(terms);
            width = width.max(from.summary.width).max(bits.div_ceil(64) as usize);
        }
        with_count!(width, V => self.write::<V>((name, width), |passes, sink| passes.fold(from, direction, (onto, width), sink)))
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
