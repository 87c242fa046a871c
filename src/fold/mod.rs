//! Passes over levels that carry a value: numbers of positions, of solutions and of moves, and odds.

mod census;
mod count;
mod legs;
mod moves;
mod pairs;
mod prospects;
mod tally;
#[cfg(test)]
mod tests;
mod walk;

pub use census::{Census, CensusLevel, CensusOptions, census};
pub(crate) use count::{CountJob, count_whole};
pub(crate) use moves::MovesJob;
pub use prospects::Prospect;
pub(crate) use prospects::ProspectsJob;
pub(crate) use tally::Tallies;
pub(crate) use walk::{adjust, walk};
#[cfg(feature = "large")]
pub(crate) use {
    census::census_by,
    count::join,
    legs::{Leg, Legs, through_middle},
    moves::fewest_moves,
    prospects::prospects,
};
