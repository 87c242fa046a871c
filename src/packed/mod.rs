//! Positions in as few words as their board needs, and fast ways to move and store them.
//!
//! [`Position`](crate::Position) and its rules are the plain twin of everything here.

mod images;
mod pegs;
mod post;
mod rules;
mod shards;
mod sums;
mod table;
mod vectors;

pub(crate) use images::{Images, MAX_SYMMETRIES};
pub(crate) use pegs::{Pegs, with_width};
pub(crate) use post::{Outbox, Post, shard_of};
pub(crate) use rules::{Direction, Rules, Steps};
pub(crate) use shards::Shards;
pub(crate) use sums::Sums;
pub(crate) use table::{Key, Table};
pub(crate) use vectors::{Vectors, apart, dispatch, out_of_line, prefetch};
