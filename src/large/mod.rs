//! Jobs that outgrow memory: on disk, resumable, and on several machines.
//!
//! ```
//! use pegsol::large::Workspace;
//! use pegsol::{Puzzle, Run};
//!
//! let folder = tempfile::tempdir().unwrap();
//! let workspace = Workspace::new().folder(folder.path());
//! let count = workspace.count(&Puzzle::builtin("triangle5")?, &Run::new().memory_limit(64 << 20))?;
//! assert_eq!(count, 29_760u32.into());
//! # Ok::<(), pegsol::Error>(())
//! ```
//!
//! Each finished level is a file in the folder, and the same call goes on from those after any kind of stop.
//! This module is the only part of the library that opens files or sockets. It needs the feature `large`.

mod archive;
mod checkpoint;
mod folder;
mod json;
mod pack;
mod pass;
mod questions;
mod record;
mod session;
mod solving;
mod store;
mod survey;
mod team;
#[cfg(test)]
mod tests;
mod trouble;
mod winning;
mod workspace;

pub use workspace::{Notice, Workspace};
