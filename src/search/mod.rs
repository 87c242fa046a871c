//! Searches that visit one position at a time: they find one solution fast, on a board of any size.

mod beam;
mod dead_end;
mod depth;
mod objective;
mod portfolio;
mod recount;
mod score;

use beam::Beam;
pub(crate) use dead_end::DeadEnds;
pub(crate) use depth::{DepthFirst, Style};
pub(crate) use objective::{Found, Objective};
pub(crate) use portfolio::Portfolio;
pub(crate) use recount::count_by_recursion;
pub(crate) use score::{Scorer, Shape, Weighting};
