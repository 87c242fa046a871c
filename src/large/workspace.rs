//! The settings of a large job.

use std::fmt;
use std::path::PathBuf;

use crate::board::Puzzle;
use crate::sieve::middle_bits_on_disk;

/// Where a large job keeps its levels, and who shares it.
pub struct Workspace {
    pub(super) folder: Option<PathBuf>,
    pub(super) disk_limit: Option<u64>,
    pub(super) hosts: Vec<String>,
    pub(super) process: usize,
    pub(super) tile_holes: Option<usize>,
    pub(super) listener: Box<dyn Fn(&Notice) + Send + Sync>,
    /// Only tests choose these.
    pub(super) trial: Trial,
}

/// Ways to make a small puzzle take the paths of a large one.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Trial {
    /// The memory to plan with, whatever the limit.
    pub(super) capacity: Option<usize>,
    pub(super) least_width: usize,
    pub(super) learns_always: bool,
}

/// Something that the person who runs a large job should hear of.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub enum Notice {
    /// These processes have not been heard from yet, in words, with what may keep them away.
    Waiting(String),
    /// Work of an earlier run was found in the folder, and is used.
    Resumed,
    /// A level is finished and on disk.
    #[non_exhaustive]
    Saved {
        /// Its name, as in the name of its file.
        level: String,
        /// Its positions in all processes, mirror images included.
        positions: u64,
    },
    /// This file was damaged. It has been deleted, and will be made again.
    Damaged(String),
    /// By a rough forecast, this process will run out of disk.
    #[non_exhaustive]
    UnlikelyToFit {
        /// The further bytes that it may need.
        needed: u64,
        /// The bytes that are left.
        available: u64,
    },
}

impl Workspace {
    /// One process, and a temporary folder that is deleted at the end.
    pub fn new() -> Workspace {
        Workspace {
            folder: None,
            disk_limit: None,
            hosts: Vec::new(),
            process: 0,
            tile_holes: None,
            listener: Box::new(|_| ()),
            trial: Trial::default(),
        }
    }

    /// Keeps the levels in this folder, which is made if need be. It serves one puzzle, and one run at a time.
    #[must_use]
    pub fn folder(self, folder: impl Into<PathBuf>) -> Workspace {
        Workspace { folder: Some(folder.into()), ..self }
    }

    /// Stops with [`Limit::Disk`](crate::Limit::Disk) rather than store more than this many bytes.
    #[must_use]
    pub fn disk_limit(self, bytes: u64) -> Workspace {
        Workspace { disk_limit: Some(bytes), ..self }
    }

    /// Shares the job among one process for each of `hosts`, which are `host:port`. This one is number
    /// `process`, from 0, and listens on that address alone. Each must make the same call, and each gets the answer.
    /// The loss of one cancels the [`Run`](crate::Run) of the others.
    ///
    /// The traffic is neither authenticated nor encrypted: use a network that you trust.
    #[must_use]
    pub fn hosts(self, hosts: Vec<String>, process: usize) -> Workspace {
        Workspace { hosts, process, ..self }
    }

    /// Lets up to this many holes, at most 12, pick a block of a tile. More make larger and fewer tiles. The
    /// default is 9, and 12 on a board of over 40 holes. The answer does not depend on it, which makes a second
    /// tiling a check of the first.
    #[must_use]
    pub fn tile_holes(self, holes: usize) -> Workspace {
        Workspace { tile_holes: Some(holes), ..self }
    }

    /// Calls `listener` with each [`Notice`].
    #[must_use]
    pub fn on_notice(self, listener: impl Fn(&Notice) + Send + Sync + 'static) -> Workspace {
        Workspace { listener: Box::new(listener), ..self }
    }

    pub(super) fn middle_bits(&self, puzzle: &Puzzle) -> usize {
        self.tile_holes.unwrap_or_else(|| middle_bits_on_disk(puzzle.board()))
    }
}

impl Default for Workspace {
    fn default() -> Workspace {
        Workspace::new()
    }
}

impl fmt::Debug for Workspace {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Workspace")
            .field("folder", &self.folder)
            .field("hosts", &self.hosts)
            .finish_non_exhaustive()
    }
}
