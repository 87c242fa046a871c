//! Which level is made from which, and when it can go. Memory and disk only follow the [`Recipe`]s.
//!
//! A level is asked for by name, and made only if it is missing, after whatever it needs. So to narrow, to resume
//! and to replace a damaged file are all the same.

use std::convert::Infallible;

use super::route::Route;
use super::sets::Keep;
use crate::packed::Direction::{self, Backward, Forward};

/// A level, with its number of pegs.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Name {
    /// Positions that jumps in this direction lead to from their end of the puzzle, all winning ones among them.
    Sieved(Direction, usize),
    Winning(usize),
}

impl Name {
    pub(crate) fn pegs(self) -> usize {
        let (Name::Sieved(_, pegs) | Name::Winning(pegs)) = self;
        pegs
    }
}

/// A level, or its image under [`Space::mirror`](super::Space::mirror).
#[derive(Clone, Copy)]
pub(crate) struct View<L> {
    pub(crate) level: L,
    pub(crate) is_mirrored: bool,
}

impl<L> View<L> {
    fn plain(level: L) -> Self {
        View { level, is_mirrored: false }
    }
}

impl<'a, L> From<View<&'a L>> for Keep<'a, L> {
    fn from(View { level, is_mirrored }: View<&'a L>) -> Self {
        if is_mirrored { Keep::Mirrored(level) } else { Keep::Within(level) }
    }
}

/// How a level is made from others.
#[derive(Clone, Copy)]
pub(crate) enum Recipe<L> {
    /// What a jump leads to. Positions that cannot win may be left out.
    Spread(L, Direction),
    /// Those positions of the view that a jump leads to.
    Step(L, Direction, View<L>),
    /// The positions that both have.
    Common(L, View<L>),
    Image(L),
}

impl<L> Recipe<L> {
    /// The same recipe, with what `open` makes of each of its levels.
    pub(crate) fn try_map<'a, M, E>(
        &'a self,
        mut open: impl FnMut(&'a L) -> Result<M, E>,
    ) -> Result<Recipe<M>, E> {
        let view = |view: &View<L>, level| View { level, is_mirrored: view.is_mirrored };
        Ok(match self {
            Recipe::Spread(from, direction) => Recipe::Spread(open(from)?, *direction),
            Recipe::Step(from, direction, within) => {
                Recipe::Step(open(from)?, *direction, view(within, open(&within.level)?))
            }
            Recipe::Common(level, other) => Recipe::Common(open(level)?, view(other, open(&other.level)?)),
            Recipe::Image(original) => Recipe::Image(open(original)?),
        })
    }

    pub(crate) fn map<'a, M>(&'a self, mut open: impl FnMut(&'a L) -> M) -> Recipe<M> {
        let Ok(recipe) = self.try_map(|level| Ok::<_, Infallible>(open(level)));
        recipe
    }
}

/// Where the levels of a plan are kept.
pub(crate) trait Store {
    type Error;

    fn route(&self) -> Route;

    /// Whether the level is there. One that an end begins with has no recipe, so a store that has lost it
    /// makes it again here.
    fn has(&mut self, name: Name) -> Result<bool, Self::Error>;

    /// The levels of the `recipe` are there.
    fn make(&mut self, name: Name, recipe: Recipe<Name>) -> Result<(), Self::Error>;

    /// The level, if it is there, is no longer needed.
    fn retire(&mut self, name: Name);

    /// Whether what was sieved with so many pegs was given up for want of room, and had better not be made again.
    /// That is never so at the ends, in or next to the middle, or on two levels in a row.
    fn has_forgotten(&self, _pegs: usize) -> bool {
        false
    }
}

/// Provides the winning positions on all levels with at least `least` pegs.
pub(crate) fn narrow<T: Store>(store: &mut T, least: usize) -> Result<(), T::Error> {
    let wanted = store.route().outward().filter(|&pegs| pegs >= least);
    wanted.map(Name::Winning).try_for_each(|name| provide(store, name))
}

/// Makes the level if it is missing, and retires those that it replaces.
pub(crate) fn provide<T: Store>(store: &mut T, name: Name) -> Result<(), T::Error> {
    if !store.has(name)? {
        let recipe = recipe(store, name);
        recipe.try_map(|&needed| provide(store, needed))?;
        store.make(name, recipe)?;
    }
    if let Name::Winning(pegs) = name {
        let route = store.route();
        store.retire(Name::Sieved(Forward, pegs));
        store.retire(Name::Sieved(Backward, pegs));
        if route.is_mirrored && pegs == route.middle {
            // That level will be the image of this one, and far smaller than what was sieved there.
            store.retire(Name::Sieved(Forward, route.image(pegs)));
        }
    }
    Ok(())
}

/// The winning positions of the middle level. `sieved` gives the last level of an end, and is told its pegs.
pub(crate) fn meeting<L>(route: Route, sieved: impl Fn(Direction, usize) -> L) -> Recipe<L> {
    let (far_end, far_pegs) = route.far_side();
    let far = View { level: sieved(far_end, far_pegs), is_mirrored: route.is_mirrored };
    if route.middle == route.end(Forward) || (route.is_mirrored && far_pegs == route.middle) {
        Recipe::Common(sieved(Forward, route.middle), far)
    } else {
        Recipe::Step(sieved(Forward, route.middle + 1), Forward, far)
    }
}

/// A forgotten level is crossed by sieving outward, from the winning level inside it. That is enough to narrow the next
/// one out, and a step back from there narrows it too.
fn recipe(store: &impl Store, name: Name) -> Recipe<Name> {
    let route = store.route();
    let pegs = match name {
        Name::Winning(pegs) if pegs == route.middle => return meeting(route, Name::Sieved),
        Name::Winning(pegs) => pegs,
        Name::Sieved(direction, pegs) => {
            let before = direction.reversed().pegs_after(pegs);
            let from = if store.has_forgotten(pegs) {
                Name::Winning(before)
            } else {
                Name::Sieved(direction, before)
            };
            return Recipe::Spread(from, direction);
        }
    };
    let (nearer, outward) = route.narrowed_from(pegs);
    let step = |from, direction: Direction| {
        Recipe::Step(from, direction, View::plain(Name::Sieved(direction.reversed(), pegs)))
    };
    match route.original(pegs) {
        Some(original) => Recipe::Image(Name::Winning(original)),
        None if store.has_forgotten(pegs) => {
            step(Name::Winning(outward.pegs_after(pegs)), outward.reversed())
        }
        None if store.has_forgotten(nearer) => step(Name::Sieved(outward, nearer), outward),
        None => step(Name::Winning(nearer), outward),
    }
}
