//! The levels of a [plan](super::plan) in memory.

use std::collections::{BTreeMap, HashMap};

use super::plan::{Name, Recipe, Store, View};
use super::route::Route;
use super::sets::{Halt, Keep, Level, Sets};
use crate::run::Stage;

pub(super) struct MemoryStore<'a, S: Sets> {
    sets: &'a S,
    route: Route,
    levels: HashMap<Name, S::Level>,
    forgotten: Vec<usize>,
}

impl<'a, S: Sets> MemoryStore<'a, S> {
    /// The middle of the `levels` is winning. The others are as they were sieved, or empty if they were forgotten.
    pub(super) fn new(sets: &'a S, route: Route, levels: impl Iterator<Item = S::Level>) -> Self {
        let mut store = MemoryStore { sets, route, levels: HashMap::new(), forgotten: Vec::new() };
        for level in levels {
            let pegs = level.pegs();
            if level.is_empty() {
                store.forgotten.push(pegs);
            } else if pegs == route.middle {
                store.levels.insert(Name::Winning(pegs), level);
            } else {
                store.levels.insert(Name::Sieved(route.narrowed_from(pegs).1.reversed(), pegs), level);
            }
        }
        store
    }

    /// By pegs.
    pub(super) fn into_winning(self) -> BTreeMap<usize, S::Level> {
        let winning = self.levels.into_iter().filter(|(name, _)| matches!(name, Name::Winning(_)));
        winning.map(|(name, level)| (name.pegs(), level)).collect()
    }
}

impl<S: Sets> Store for MemoryStore<'_, S> {
    type Error = Halt;

    fn route(&self) -> Route {
        self.route
    }

    fn has(&mut self, name: Name) -> Result<bool, Halt> {
        Ok(self.levels.contains_key(&name))
    }

    fn make(&mut self, name: Name, recipe: Recipe<Name>) -> Result<(), Halt> {
        // A forgotten level is made out of turn.
        if !self.has_forgotten(name.pegs()) {
            let (done, total) = self.route.outward_progress(name.pegs());
            self.sets.space().run.report(Stage::Narrowing, done, total);
        }
        let level = follow(self.sets, recipe.map(|name| &self.levels[name]))?;
        self.levels.insert(name, level);
        Ok(())
    }

    fn retire(&mut self, name: Name) {
        self.levels.remove(&name);
    }

    fn has_forgotten(&self, pegs: usize) -> bool {
        self.forgotten.contains(&pegs)
    }
}

pub(super) fn follow<S: Sets>(sets: &S, recipe: Recipe<&S::Level>) -> Result<S::Level, Halt> {
    Ok(match recipe {
        Recipe::Spread(from, direction) => sets.step(from, direction, Keep::Passing(&[]))?,
        Recipe::Step(from, direction, within) => sets.step(from, direction, within.into())?,
        Recipe::Common(level, View { level: other, is_mirrored }) => {
            let image = is_mirrored.then(|| sets.mirrored(other)).transpose()?;
            sets.intersection(level, image.as_ref().unwrap_or(other))?
        }
        Recipe::Image(original) => sets.mirrored(original)?,
    })
}
