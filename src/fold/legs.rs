//! The course of a count, from the ends to the middle. Memory and disk only keep its [`Legs`].

use num_bigint::BigUint;

use crate::packed::Direction::{self, Forward};
use crate::sieve::{Course, Route};

/// The ways to each position of a level: from the end that jumps in this direction leave, to so many pegs.
pub(crate) type Leg = (Direction, usize);

/// Where the ways of a count are kept.
pub(crate) trait Legs {
    type Error;

    fn has(&mut self, leg: Leg) -> Result<bool, Self::Error>;

    /// Carries the ways of an earlier leg on to `leg`. With none, `leg` is an end, where each way begins.
    fn enter(&mut self, leg: Leg, earlier: Option<(Leg, Course)>) -> Result<(), Self::Error>;

    /// The ways, if they are there, are no longer needed.
    fn retire(&mut self, leg: Leg);

    /// The sum over the middle level of the ways in times the ways on.
    fn join(&mut self, ways_in: Leg, ways_on: Leg) -> Result<BigUint, Self::Error>;
}

/// The number of ways from one end to the other. It goes on from those `legs` that are there.
pub(crate) fn through_middle<L: Legs>(route: Route, legs: &mut L) -> Result<BigUint, L::Error> {
    let (ways_in, ways_on) = ((Forward, route.middle), route.far_side());
    provide(route, legs, ways_in)?;
    provide(route, legs, ways_on)?;
    legs.join(ways_in, ways_on)
}

fn provide<L: Legs>(route: Route, legs: &mut L, leg: Leg) -> Result<(), L::Error> {
    let (direction, pegs) = leg;
    let earlier = (pegs != route.end(direction)).then(|| {
        let earlier = (direction, direction.reversed().pegs_after(pegs));
        (earlier, if earlier == route.far_side() { Course::AcrossMirror } else { Course::Along(direction) })
    });
    if !legs.has(leg)? {
        earlier.map_or(Ok(()), |(earlier, _)| provide(route, legs, earlier))?;
        legs.enter(leg, earlier)?;
    }
    if let Some((earlier, Course::Along(_))) = earlier {
        legs.retire(earlier);
    }
    Ok(())
}
