//! The exact set of positions on each level, a level being a number of pegs.
//!
//! Two ways to store a level stand behind [`Sets`]. A job is written once for both, and [`Space::perform`] picks:
//! it begins with [`sparse`] sets, which need no set-up, and begins again with [`tiled`] ones as soon as a
//! level is large and dense enough for them. A count can also do without a sieve, on [`whole`] levels.

mod approach;
mod carry;
mod front;
mod holes;
mod meet;
mod memory;
pub(crate) mod plan;
mod race;
mod route;
mod sets;
mod sparse;
mod tiled;
mod trail;
mod whole;
mod winning;

use std::collections::{BTreeSet, HashSet};
use std::sync::OnceLock;

pub(crate) use front::{Front, trace};
pub(crate) use meet::{Meeting, Met, close_in, meet, meet_fronts, winning_levels};
pub(crate) use race::race;
pub(crate) use route::Route;
pub(crate) use sets::{Course, Folds, Halt, Keep, Level, Passage, Sets, Slot, Space, Storage, Value, Values};
use sparse::{Crowding, Sparse};
pub(crate) use tiled::Tiled;
use tiled::{Layout, MAX_MIDDLE_BITS};
pub(crate) use trail::{Step, Trail, Witness};
pub(crate) use whole::Whole;
pub(crate) use winning::Winning;
#[cfg(feature = "large")]
pub(crate) use {
    approach::approach,
    front::{affordable_programs, learn, scout},
    tiled::{Sifter, Tile, TiledLevel},
    trail::Cut,
};

use crate::board::{Board, Goal, Position, Puzzle, Symmetry};
use crate::packed::{Vectors, with_width};
use crate::run::{Run, Work};

/// A tile under construction then takes half of a first-level cache.
const MIDDLE_BITS: usize = 9;
/// Up to this many positions, a sparse step is quicker than setting up tiles.
const CROWD: usize = 500;
/// With room for fewer stored tiles than this, a level cannot be shared out evenly among many threads.
const ENOUGH_TILES: u128 = 128;
/// Up to here, the memory is not worth a look.
const FEW_BYTES: usize = 1 << 20;

/// The middle holes of the tiles in a work folder, which records their number.
#[cfg(feature = "large")]
pub(crate) fn middle_bits_on_disk(board: &Board) -> usize {
    if board.hole_count() > 40 { MAX_MIDDLE_BITS } else { MIDDLE_BITS }
}

/// Work on levels that does not care how they are stored.
pub(crate) trait Job: Sync {
    type Output: Send;

    fn run<S: Sets>(&self, sets: &S) -> Result<Self::Output, Halt>;
}

impl<'a> Space<'a> {
    /// The space of a puzzle, with all the symmetry that its start and goal share.
    pub(crate) fn of(puzzle: &'a Puzzle, run: &'a Run) -> Space<'a> {
        let (board, start) = (puzzle.board(), puzzle.start());
        let mirror = board.symmetries().iter().find(|symmetry| match puzzle.goal() {
            Goal::Pattern(goal) => {
                symmetry.position(start) == board.full() ^ goal
                    && symmetry.position(goal) == board.full() ^ start
            }
            _ => false,
        });
        Space {
            board,
            start,
            group: puzzle.symmetries(),
            mirror: mirror.cloned(),
            storage: None,
            learns_always: false,
            forgets_always: false,
            before_step: None,
            witness: None,
            run,
        }
    }

    /// [`Space::around_goal`] where that pays, and else [`Space::of`]. The images of a sparse start stay apart
    /// and only weaken the pruning, and a small gain in symmetry is lost in a poorer layout of the tiles.
    pub(crate) fn smallest(puzzle: &'a Puzzle, run: &'a Run) -> Space<'a> {
        Space::wider_by(4, puzzle, run)
    }

    /// [`Space::smallest`] for a count. Its fold takes the positions one by one, whatever the layout, and far
    /// outweighs the sieve where any finish will do, since most positions then win.
    pub(crate) fn smallest_to_count(puzzle: &'a Puzzle, run: &'a Run) -> Space<'a> {
        let is_mostly_fold = puzzle.goal() == Goal::OnePeg && is_nearly_full(puzzle.start(), puzzle.board());
        Space::wider_by(if is_mostly_fold { 3 } else { 4 }, puzzle, run)
    }

    fn wider_by(least_gain: usize, puzzle: &'a Puzzle, run: &'a Run) -> Space<'a> {
        let own = Space::of(puzzle, run);
        let merged = own.group.len() * (1 + usize::from(own.mirror.is_some()));
        let is_dense = 3 * own.start.len() >= own.board.hole_count();
        let wider = is_dense.then(|| Space::around_goal(puzzle, run));
        wider.filter(|wider| wider.group.len() >= least_gain * merged).unwrap_or(own)
    }

    /// The space with every symmetry that keeps the goal and the class. Its sets hold what any image of the
    /// start leads to. An image wins in as many ways as the position itself.
    pub(crate) fn around_goal(puzzle: &'a Puzzle, run: &'a Run) -> Space<'a> {
        let (start, classes) = (puzzle.start(), puzzle.board().classes());
        let keeps_class = |turn: &&Symmetry| classes.of(turn.position(start)) == classes.of(start);
        let group = puzzle.goal_symmetries().filter(keeps_class).cloned().collect();
        Space { group, mirror: None, ..Space::of(puzzle, run) }
    }

    /// For a count on [`Whole`] levels: the space with a mirror that need only take the `goals` to the level and the
    /// class of the start, if there is one. The ways from the goals are then ways from their
    /// [images](Space::mirrored_goals), and go through the same levels as those from the start.
    pub(crate) fn paired(self, goals: &[Position]) -> Option<Space<'a>> {
        let (classes, vacant) = (self.board.classes(), goals[0] ^ self.board.full());
        let fits = |mirror: &&Symmetry| {
            // It must normalise the group, and its square must be in the group.
            let keeps = |turn| self.group.contains(&mirror.inverse().then(turn).then(mirror));
            vacant.len() == self.start.len()
                && classes.of(mirror.position(vacant)) == classes.of(self.start)
                && self.group.iter().all(keeps)
                && self.group.contains(&mirror.then(mirror))
        };
        let mirrors = self.board.symmetries().iter().filter(fits);
        let mirror = mirrors.min_by_key(|mirror| mirror.position(vacant) != self.start)?;
        Some(Space { mirror: Some(mirror.clone()), ..self })
    }

    /// The mirror images of the `goals`, unless it has no mirror or they are only the starts again.
    pub(crate) fn mirrored_goals(&self, goals: &[Position]) -> Option<Vec<Position>> {
        let (mirror, starts) = (self.mirror.as_ref()?, self.starts());
        let images = Vec::from_iter(goals.iter().map(|&goal| mirror.position(goal ^ self.board.full())));
        images.iter().any(|image| !starts.contains(image)).then_some(images)
    }

    /// The start and its other images.
    pub(crate) fn starts(&self) -> Vec<Position> {
        self.images(&[self.start])
    }

    /// The `positions` and their other images, each once.
    pub(crate) fn images(&self, positions: &[Position]) -> Vec<Position> {
        let images =
            |&position: &Position| self.group.iter().map(move |symmetry| symmetry.position(position));
        BTreeSet::from_iter(positions.iter().flat_map(images)).into_iter().collect()
    }

    /// The same space for a job that never meets in the middle.
    pub(crate) fn one_ended(self) -> Space<'a> {
        Space { mirror: None, ..self }
    }

    /// Whether so many more bytes would pass the memory limit.
    fn is_short_of(&self, bytes: usize) -> bool {
        bytes > FEW_BYTES && self.run.stats().memory + bytes > self.run.memory_for_tables()
    }

    pub(crate) fn layout(&self, middle_bits: usize) -> Option<Layout> {
        Layout::new(self.board, self.start, &self.turns(), middle_bits)
    }

    /// The symmetries that the storage of its levels must respect.
    fn turns(&self) -> Vec<&Symmetry> {
        self.group.iter().chain(&self.mirror).collect()
    }

    /// A nearly full board fills large tiles, and those spend less of their time on finding their neighbours.
    fn best_layout(&self) -> Option<Layout> {
        let large = is_nearly_full(self.start, self.board).then(|| self.layout(MAX_MIDDLE_BITS)).flatten();
        let has_enough =
            |large: &Layout| 1 << large.outer_holes().len() >= ENOUGH_TILES * self.group.len() as u128;
        large.filter(has_enough).or_else(|| self.layout(MIDDLE_BITS))
    }

    pub(crate) fn perform<J: Job>(&self, job: &J) -> Work<J::Output> {
        self.attempt(job).map_err(Halt::limit)
    }

    /// [`Space::perform`] for a job that may be called off.
    pub(crate) fn attempt<J: Job>(&self, job: &J) -> Result<J::Output, Halt> {
        self.run.check()?;
        let sparse = |is_crowded: Crowding| with_width!(self.board, N => job.run(&Sparse::<N>::new(self, is_crowded)?));
        let tiled = |layout: Option<&Layout>, vectors| match layout {
            Some(layout) => self.run.among_workers(|| job.run(&Tiled::new(self, layout, vectors)?)),
            None => sparse(&|_, _| false),
        };
        match self.storage {
            Some(Storage::Sparse) => sparse(&|_, _| false),
            Some(Storage::Tiled { vectors, middle_bits }) => {
                tiled(self.layout(middle_bits).as_ref(), vectors)
            }
            None => {
                let layout = OnceLock::new();
                let layout = || layout.get_or_init(|| self.best_layout()).as_ref();
                match sparse(&|size, positions| {
                    size >= CROWD && layout().is_some_and(|layout| fills_tiles(layout, positions))
                }) {
                    Err(Halt::Crowded) => tiled(layout(), Vectors::detect()),
                    outcome => outcome,
                }
            }
        }
    }
}

fn is_nearly_full(start: Position, board: &Board) -> bool {
    4 * start.len() >= 3 * board.hole_count()
}

/// Whether a level puts enough positions into a tile to pay for the tile.
fn fills_tiles(layout: &Layout, positions: &mut dyn Iterator<Item = Position>) -> bool {
    let outer = layout.outer_holes();
    let (mut count, mut keys) = (0, HashSet::new());
    for position in positions.take(1 << 16) {
        count += 1;
        keys.insert((position & outer).0[..2].to_owned());
    }
    // With few outer holes there are too few tiles for them to stay thin.
    outer.len() <= 16 || count >= 8 * keys.len()
}
