//! The winning positions of a puzzle, by sieving from both ends.
//!
//! A position is winning if it is reachable from the start and, backward, from the goal. Both kinds of set
//! are largest far from where they begin, so each end is sieved only until they meet. The positions they
//! share there are winning, and so is everything on the way to those.

use std::collections::BTreeMap;

use super::approach::approach;
use super::front::{Front, trace};
use super::memory::{MemoryStore, follow};
use super::plan;
use super::route::Route;
use super::sets::{Halt, Level, Sets, Space};
use super::trail::Trail;
use crate::board::{Jump, Position, Puzzle, Symmetry};
use crate::packed::Direction::{Backward, Forward};
use crate::run::Stage;

/// Ample for what a fold holds at once, for each position of the largest level.
const FOLD_BYTES: usize = 128;

/// The levels of a puzzle whose two ends have met.
pub(crate) struct Meeting<L> {
    pub(crate) route: Route,
    /// By pegs. The middle has only winning positions. Until they are narrowed, the others have more, or none if
    /// they were forgotten.
    pub(crate) levels: BTreeMap<usize, L>,
}

/// How a sieve from both ends came out.
pub(crate) enum Met<L> {
    Solvable(Meeting<L>),
    /// The ends never met, after this many stored positions.
    Unsolvable(u64),
}

/// Sieves from the start and from `goals`, which have the start's class and at most its number of pegs.
pub(crate) fn meet<S: Sets>(sets: &S, puzzle: &Puzzle, goals: &[Position]) -> Result<Met<S::Level>, Halt> {
    let space = sets.space();
    let mut top = Front::new(sets, puzzle, Forward, &[puzzle.start()])?;
    let mut bottom = Front::new(sets, puzzle, Backward, goals)?;
    (top.may_forget, bottom.may_forget) = (space.witness.is_none(), space.witness.is_none());
    meet_fronts(top, bottom, space.mirror.as_ref())
}

/// [`meet`] for any two fronts. They may have a `mirror` only if it makes one of the other.
pub(crate) fn meet_fronts<'a, S: Sets>(
    mut top: Front<'a, S>,
    mut bottom: Front<'a, S>,
    mirror: Option<&Symmetry>,
) -> Result<Met<S::Level>, Halt> {
    let space = top.sets.space();
    let Some((route, middle)) = close_in(&mut top, &mut bottom, mirror)? else {
        if let Some(witness) = space.witness {
            witness(&Trail { group: &space.group, mirror, steps: [top.steps(), bottom.steps()] })?;
        }
        return Ok(Met::Unsolvable(top.stored() + bottom.stored()));
    };
    let levels = top.behind.into_iter().chain(bottom.behind).chain([middle]);
    Ok(Met::Solvable(Meeting { route, levels: levels.map(|level| (level.pegs(), level)).collect() }))
}

/// The winning positions on every level, from the goal up to the start. `None` if there is no solution.
pub(crate) fn winning_levels<S: Sets>(
    sets: &S,
    puzzle: &Puzzle,
    goals: &[Position],
) -> Result<Option<Vec<S::Level>>, Halt> {
    let Met::Solvable(mut meeting) = meet(sets, puzzle, goals)? else { return Ok(None) };
    meeting.narrow(sets, 0)?;
    Ok(Some(meeting.levels.into_values().collect()))
}

/// [`approach`] for two fronts. With a `mirror`, the lower half is the image of the upper half.
fn draw_near<'a, S: Sets>(
    top: &mut Front<'a, S>,
    bottom: &mut Front<'a, S>,
    mirror: Option<&Symmetry>,
) -> Result<usize, Halt> {
    let (sets, pegs) = (top.sets, [top.level.pegs(), bottom.level.pegs()]);
    let (run, full) = (sets.space().run, sets.space().board.full());
    let done = |top: &Front<S>, bottom: &Front<S>| top.behind.len() + bottom.behind.len();
    let steps = done(top, bottom) + pegs[0].saturating_sub(pegs[1]) / (1 + usize::from(mirror.is_some()));
    let reach = |direction, pegs| {
        let (front, other) = if direction == Forward { (&mut *top, &*bottom) } else { (&mut *bottom, &*top) };
        if front.level.pegs() != pegs {
            run.report(Stage::Sieving, done(front, other), steps);
            front.advance_toward(&|front| match mirror {
                Some(mirror) => {
                    front.landmarks().into_iter().map(|own| mirror.position(own ^ full)).collect()
                }
                None => other.landmarks(),
            })?;
        }
        Ok(sets.effort(&front.level))
    };
    approach(pegs, mirror.is_some(), reach)
}

/// Advances the two fronts until they meet, and returns the positions that they share, if any. The levels before
/// that one are then in their `behind`.
pub(crate) fn close_in<'a, S: Sets>(
    top: &mut Front<'a, S>,
    bottom: &mut Front<'a, S>,
    mirror: Option<&Symmetry>,
) -> Result<Option<(Route, S::Level)>, Halt> {
    let middle = draw_near(top, bottom, mirror)?;
    if top.level.is_empty() || bottom.level.is_empty() {
        return Ok(None);
    }
    let route = Route { ends: [top.origin(), bottom.origin()], middle, is_mirrored: mirror.is_some() };
    let shared = follow(top.sets, plan::meeting(route, |end, _| [&top.level, &bottom.level][end as usize]))?;
    if top.level.pegs() != middle {
        top.retire_level()?;
    }
    Ok((!shared.is_empty()).then_some((route, shared)))
}

impl<L: Level> Meeting<L> {
    /// Keeps the levels with at least `least` pegs, and leaves only the winning positions on them. It adds those
    /// that a mirror made it needless to sieve. The middle must be among them.
    pub(crate) fn narrow<S: Sets<Level = L>>(&mut self, sets: &S, least: usize) -> Result<(), Halt> {
        let wanted = std::mem::take(&mut self.levels).into_values().filter(|level| level.pegs() >= least);
        let mut store = MemoryStore::new(sets, self.route, wanted);
        plan::narrow(&mut store, least)?;
        self.levels = store.into_winning();
        Ok(())
    }

    /// Whether a fold had better take the levels as they are. If none is much larger than the middle, which has only
    /// winning positions, narrowing costs more time than it saves. It does save memory.
    pub(crate) fn is_narrow_enough(&self, space: &Space) -> bool {
        let largest = self.levels.values().map(Level::stored).max().unwrap_or(0);
        !self.has_forgotten()
            && 2 * largest <= 3 * self.levels[&self.route.middle].stored()
            && !space.is_short_of(largest.saturating_mul(FOLD_BYTES))
    }

    fn has_forgotten(&self) -> bool {
        self.levels.values().any(Level::is_empty)
    }

    /// The jumps of one solution, in a space whose group keeps the start.
    pub(crate) fn solution<S: Sets<Level = L>>(mut self, sets: &S) -> Result<Option<Vec<Jump>>, Halt> {
        if self.has_forgotten() {
            self.narrow(sets, self.route.lowest())?;
        }
        Ok(self.trace(sets))
    }

    fn trace<S: Sets<Level = L>>(&self, sets: &S) -> Option<Vec<Jump>> {
        let (Meeting { route, levels }, space) = (self, sets.space());
        let middle = &levels[&route.middle];
        let (_, position) = (0..middle.parts()).find_map(|part| sets.positions(middle, part).next())?;
        let [above, below] = [Forward, Backward].map(|direction| route.inward(direction).rev());
        let mut jumps =
            trace(sets, position, Backward, above.map(|pegs| &levels[&pegs]), |position| position)?;
        jumps.reverse();
        jumps.extend(match space.mirror.as_ref().filter(|_| route.is_mirrored) {
            None => trace(sets, position, Forward, below.map(|pegs| &levels[&pegs]), |position| position)?,
            Some(mirror) => {
                let (undo, full) = (mirror.inverse(), space.board.full());
                let originals = below.map(|pegs| &levels[&route.image(pegs)]);
                trace(sets, position, Forward, originals, |position| undo.position(position) ^ full)?
            }
        });
        Some(jumps)
    }
}
