//! One call of a [`Workspace`]: the processes meet, the folder is locked, and the job is tried until it is done.

use super::archive::Archive;
use super::folder::{FORMAT, Folder};
use super::pass::Passes;
use super::store::DiskStore;
use super::team::{Greeting, PROTOCOL, Team};
use super::trouble::{Attempt, Trouble};
use super::{Notice, Workspace};
use crate::board::{Board, Goal, Hole, Position, Puzzle, Symmetry};
use crate::error::{Error, Result};
use crate::packed::Vectors;
use crate::run::Run;
use crate::sieve::{Folds, Space, Tiled};

pub(super) struct Session<'a> {
    workspace: &'a Workspace,
    puzzle: &'a Puzzle,
    folder: &'a Folder<'a>,
    team: &'a Team<'a>,
    capacity: usize,
}

fn numbers(holes: impl IntoIterator<Item = Hole>) -> String {
    holes.into_iter().map(|hole| hole.index().to_string()).collect::<Vec<_>>().join(",")
}

/// All that an answer about a board depends on. Names and pictures are no part of it.
pub(super) fn board_identity(board: &Board) -> String {
    let jumps: Vec<String> =
        board.jumps().iter().map(|jump| numbers([jump.from, jump.over, jump.to])).collect();
    format!("holes {}\njumps {}", board.hole_count(), jumps.join(" "))
}

fn puzzle_identity(puzzle: &Puzzle) -> String {
    let goal = match puzzle.goal() {
        Goal::OnePeg => "any".into(),
        Goal::Pattern(pegs) => numbers(pegs.pegs()),
        Goal::Reach(hole) => format!("reach {}", hole.index()),
        Goal::Fewest => "fewest".into(),
        Goal::Most => "most".into(),
    };
    format!("{}\nstart {}\ngoal {goal}", board_identity(puzzle.board()), numbers(puzzle.start().pegs()))
}

fn images(space: &Space, symmetry: &Symmetry) -> String {
    numbers(space.board.holes().map(|hole| symmetry.hole(hole)))
}

/// All else that the bytes of a level depend on. Symmetries come from the drawing of a board, so two drawings of
/// one puzzle can differ in this.
fn tiling_identity(sets: &Tiled) -> String {
    let (space, [lanes, pivots, middle, outer]) =
        (sets.space(), sets.tiling().map(|holes| numbers(holes.to_vec())));
    let mut group: Vec<String> = space.group.iter().map(|symmetry| images(space, symmetry)).collect();
    group.sort();
    format!("lanes {lanes}\npivots {pivots}\nmiddle {middle}\nouter {outer}\nsymmetries {}", group.join(" "))
}

fn title(puzzle: &Puzzle) -> String {
    let board = puzzle.board();
    let vacant = board.full() ^ puzzle.start();
    let start = match vacant.len() {
        1..=4 => format!("{} vacant", board.names(vacant)),
        _ => format!("{} pegs", puzzle.start().len()),
    };
    let name = puzzle.name().map_or_else(|| format!("{} holes", board.hole_count()), String::from);
    format!("{name}, {start}, to {}", puzzle.describe_goal()).replace(char::is_control, " ")
}

fn too_large(puzzle: &Puzzle) -> Error {
    Error::Unsupported(format!(
        "a board of {} holes does not fit the tiles that go to disk, which take about 85; without a work folder a \
         position with few pegs can still be counted",
        puzzle.board().hole_count()
    ))
}

impl Session<'_> {
    /// Does `work` in a session for `question`.
    pub(super) fn hold<T: Send>(
        workspace: &Workspace,
        puzzle: &Puzzle,
        question: &str,
        run: &Run,
        work: &(dyn Fn(&Session) -> Result<T> + Sync),
    ) -> Result<T> {
        let (process, size) = (workspace.process, workspace.hosts.len().max(1));
        if process >= size {
            return Err(Error::Workspace(format!(
                "there is no process {process}: the hosts are numbered from 0 to {}",
                size - 1
            )));
        }
        // A board that is too large is refused before any folder is made or process waited for.
        Space::of(puzzle, run).layout(workspace.middle_bits(puzzle)).ok_or_else(|| too_large(puzzle))?;
        let mut temporary = None;
        let mut path = match &workspace.folder {
            Some(path) => path.clone(),
            None => {
                let made = tempfile::TempDir::with_prefix("pegsol-");
                let made = made
                    .map_err(|error| Error::Workspace(format!("cannot make a temporary folder: {error}")));
                temporary.insert(made?).path().into()
            }
        };
        if size > 1 {
            // So that all can be given one folder, on one machine or on a shared disk.
            path.push(format!("process-{process}-of-{size}"));
        }
        let (title, identity) = (title(puzzle), puzzle_identity(puzzle));
        let greeting = Greeting {
            pegsol: format!("{} (format {FORMAT}, protocol {PROTOCOL})", env!("CARGO_PKG_VERSION")),
            process,
            hosts: workspace.hosts.clone(),
            question: format!("{question} with {} tile holes", workspace.middle_bits(puzzle)),
            puzzle: (title.clone(), crc32fast::hash(identity.as_bytes())),
        };
        run.among_workers(|| {
            let team =
                Team::form(&greeting, run, &|missing| (workspace.listener)(&Notice::Waiting(missing)))?;
            let capacity = workspace.trial.capacity.unwrap_or_else(|| run.memory_for_tables());
            // Only now, so that the others hear if the folder is refused.
            let outcome =
                Folder::open(path, (&title, &identity), workspace.disk_limit, run).and_then(|folder| {
                    work(&Session { workspace, puzzle, folder: &folder, team: &team, capacity })
                });
            outcome.map_err(|error| team.give_up(error))
        })
    }

    /// Carries out `job` on the levels of `space`.
    pub(super) fn perform<T>(
        &self,
        space: &Space,
        goals: &[Position],
        job: &dyn Fn(&mut DiskStore) -> Attempt<T>,
    ) -> Result<T> {
        let Session { workspace, puzzle, folder, team, capacity } = *self;
        let layout = space.layout(workspace.middle_bits(puzzle)).ok_or_else(|| too_large(puzzle))?;
        let sets =
            Tiled::new(space, &layout, Vectors::detect()).map_err(|limit| team.give_up(limit.into()))?;
        let tiling = tiling_identity(&sets);
        let mirror = space.mirror.as_ref().map(|mirror| images(space, mirror));
        let tilings = team.gather((tiling.clone(), mirror)).map_err(|error| team.give_up(error))?;
        if tilings.iter().any(|other| *other != tilings[0]) {
            // So that each has seen this for itself before one hangs up.
            let _ = team.gather(());
            return Err(Error::Workspace("the processes cut the board into different tiles; give all the same puzzle file and the same build".into()));
        }
        let share = format!("process {} of {}", team.process, team.size);
        let shelf = folder.shelf([puzzle_identity(puzzle), tiling, share].join("\n"));
        let notify = |notice| (workspace.listener)(&notice);
        let attempt = || {
            let (passes, archive) =
                (Passes::new(&sets, team, capacity)?, Archive::open(&shelf, team, space.run)?);
            let mut store = DiskStore::new(passes, archive, (puzzle, goals), &notify);
            store.least_width = workspace.trial.least_width.max(1);
            job(&mut store)
        };
        let mut damaged: Vec<String> = Vec::new();
        let error = loop {
            let file = match attempt() {
                Ok(answer) => return Ok(answer),
                Err(Trouble::Failed(error)) => break error,
                Err(Trouble::Damaged(file)) => file,
            };
            folder.remove(&file);
            if damaged.contains(&file) {
                break Error::Workspace(format!(
                    "{file} is damaged again; check the disk, or name another folder"
                ));
            }
            notify(Notice::Damaged(file.clone()));
            if team.size > 1 {
                // The others are in the middle of a step.
                break Error::Lost(format!("{file} was damaged, and is made again on the next start"));
            }
            damaged.push(file);
        };
        Err(team.give_up(error))
    }
}
