//! Sieves a table, backward from the goal.

use super::chart::{Chart, Layer};
use super::lookup::Table;
use super::tiling::{MIDDLE_BITS, Tiling, bits};
use crate::board::{Goal, Position, Puzzle};
use crate::error::{Error, Result};
use crate::packed::Direction::Backward;
use crate::packed::Vectors;
use crate::prove::class_forbids;
use crate::run::{Run, Stage};
use crate::sieve::{Folds, Halt, Keep, Level, Sets, Space, Tiled};

const MOST_HOLES: usize = 64;
/// Nanoseconds of one thread for each way to place the pegs within a class, images counted once. Measured on
/// the English board; on a larger one a smaller share can be won.
const EFFORT_A_PLACEMENT: f64 = 3.0;
/// Nanoseconds for the layout and for the small levels.
const LEAST_EFFORT: f64 = 5e6;

impl Table {
    /// The table for the board and the goal of `puzzle`. Its start plays no part.
    pub fn new(puzzle: &Puzzle, run: &Run) -> Result<Table> {
        Table::up_to(puzzle, usize::MAX, run)
    }

    /// Only the positions with at most this many pegs: the endgames of a board whose whole table would not fit.
    pub fn up_to(puzzle: &Puzzle, pegs: usize, run: &Run) -> Result<Table> {
        sieve(puzzle, &classes(puzzle)?, pegs, MIDDLE_BITS, run)
    }
}

/// The part of a table that serves the games from one start: its class, and the images of that.
pub(crate) struct Scope<'a> {
    puzzle: &'a Puzzle,
    pub(crate) pegs: usize,
    /// How many placements of the pegs there are for each that is sieved.
    share: f64,
}

impl<'a> Scope<'a> {
    /// `None` where there can be no table, or class alone settles the puzzle.
    pub(crate) fn of(puzzle: &'a Puzzle) -> Option<Scope<'a>> {
        goals(puzzle).ok().filter(|_| !class_forbids(puzzle))?;
        let (board, start) = (puzzle.board(), puzzle.start());
        let group =
            puzzle.goal_symmetries().filter(|turn| board.class(turn.position(start)) == board.class(start));
        Some(Scope {
            puzzle,
            pegs: start.len(),
            share: (group.count() << board.classes().bits().min(4)) as f64,
        })
    }

    /// With `more` pegs, as far as the board has room.
    pub(crate) fn raised(&self, more: usize) -> Scope<'a> {
        Scope { pegs: self.pegs.saturating_add(more).min(self.puzzle.board().hole_count()), ..*self }
    }

    fn placements(&self) -> f64 {
        (0..=self.pegs).map(|pegs| placements(self.puzzle.board().hole_count(), pegs) as f64).sum::<f64>()
            / self.share
    }

    /// Roughly the nanoseconds that its making takes one thread.
    pub(crate) fn effort(&self) -> u64 {
        (LEAST_EFFORT + EFFORT_A_PLACEMENT * self.placements()) as u64
    }

    /// Roughly the most memory that its making takes.
    pub(crate) fn bytes(&self) -> usize {
        (self.placements() / 2.0) as usize + (1 << 20)
    }

    /// Of other classes it knows nothing: ask [`Table::has_chart_for`] first.
    pub(crate) fn table(&self, run: &Run) -> Result<Table> {
        let board = self.puzzle.board();
        let mut goals = goals(self.puzzle)?;
        goals.retain(|&goal| board.class(goal) == board.class(self.puzzle.start()));
        sieve(self.puzzle, &[goals], self.pegs, MIDDLE_BITS, run)
    }
}

/// The ways to put this many pegs into at most 64 holes.
pub(super) fn placements(holes: usize, pegs: usize) -> u64 {
    (0..pegs).fold(1, |ways, placed| ways * holes.saturating_sub(placed) as u128 / (placed as u128 + 1))
        as u64
}

fn goals(puzzle: &Puzzle) -> Result<Vec<Position>> {
    match (puzzle.goal(), puzzle.board().hole_count()) {
        (_, holes) if holes > MOST_HOLES => Err(Error::Unsupported(format!(
            "a table takes a board of up to {MOST_HOLES} holes, and this one has {holes}"
        ))),
        (Goal::OnePeg, _) => Ok(puzzle.board().holes().map(Position::from).collect()),
        (Goal::Pattern(pattern), _) => Ok(vec![pattern]),
        _ => Err(Error::Unsupported(format!(
            "a table needs a finish of any, complement or a list of holes, and the goal here is \"{}\"",
            puzzle.describe_goal()
        ))),
    }
}

/// The positions of the goal, by class. Of the classes that are images of one another, only the first.
pub(super) fn classes(puzzle: &Puzzle) -> Result<Vec<Vec<Position>>> {
    let (board, goals) = (puzzle.board(), goals(puzzle)?);
    let mut classes: Vec<Vec<Position>> = Vec::new();
    for &goal in &goals {
        let is_listed = |image| classes.iter().any(|class| board.class(class[0]) == board.class(image));
        if !puzzle.goal_symmetries().any(|turn| is_listed(turn.position(goal))) {
            classes.push(
                goals.iter().copied().filter(|&other| board.class(other) == board.class(goal)).collect(),
            );
        }
    }
    Ok(classes)
}

pub(super) fn sieve(
    puzzle: &Puzzle,
    classes: &[Vec<Position>],
    most_pegs: usize,
    middle_bits: usize,
    run: &Run,
) -> Result<Table> {
    let most_pegs = most_pegs.min(puzzle.board().hole_count());
    let mut charts = Vec::new();
    for goals in classes {
        run.check()?;
        let at_goal = puzzle.with_start(goals[0])?;
        let space = Space::around_goal(&at_goal, run);
        let layout = space.layout(middle_bits);
        let layout =
            layout.ok_or_else(|| Error::Unsupported("a table needs a little-endian processor".into()))?;
        let chart =
            run.among_workers(|| chart(&Tiled::new(&space, &layout, Vectors::detect())?, goals, most_pegs));
        charts.push(chart.map_err(Halt::limit)?);
    }
    Ok(Table::of(puzzle, most_pegs, charts, run)?)
}

fn chart(sets: &Tiled, goals: &[Position], most_pegs: usize) -> Result<Chart, Halt> {
    let Space { board, run, .. } = sets.space();
    let mut layers = [Layer::default(), Layer::default()];
    let mut level = sets.level(goals[0].len(), goals)?;
    while level.pegs() <= most_pegs && !level.is_empty() {
        run.report_level(Stage::Sieving, level.pegs(), most_pegs, Some(level.pegs()));
        run.visit(level.stored() as u64);
        let (layer, tiles) = (&mut layers[level.pegs() % 2], level.tiles());
        layer.widen(tiles.iter().map(|tile| tile.key), run)?;
        let pairs = layer.keys.iter().zip(&mut layer.tiles).filter_map(|(key, own)| {
            Some((own, &tiles[tiles.binary_search_by_key(key, |tile| tile.key).ok()?]))
        });
        run.map(pairs, |(own, tile)| own.unite(&tile.occupancy(), tile.words().as_chunks().0, run))?;
        if level.pegs() == most_pegs {
            break;
        }
        level = sets.step(&level, Backward, Keep::Passing(&[]))?;
    }
    let [lanes, pivots, middle, outer] = sets.tiling().map(Vec::from);
    let tiling = Tiling { lanes, pivots, middle, outer };
    Ok(Chart::new(bits(board.classes().of(goals[0])), tiling, layers))
}
