//! Where the levels of a game lie, by their pegs, between its two ends and the middle on which those meet.
//!
//! The sieve and the fold go inward, from an end to the middle, and narrowing takes the same steps outward.

use crate::packed::Direction::{self, Backward, Forward};

#[derive(Debug, Clone, Copy)]
pub(crate) struct Route {
    /// The start and the goal.
    pub(crate) ends: [usize; 2],
    /// Where they met.
    pub(crate) middle: usize,
    /// Whether they met through a mirror. The lower half is then the image of the upper half, and was not sieved.
    pub(crate) is_mirrored: bool,
}

impl Route {
    /// With the middle half-way, where a mirror has it.
    pub(crate) fn new(ends: [usize; 2], is_mirrored: bool) -> Route {
        Route { ends, middle: ends[0].midpoint(ends[1]), is_mirrored }
    }

    /// The level from which jumps in `direction` set out.
    pub(crate) fn end(self, direction: Direction) -> usize {
        self.ends[direction as usize]
    }

    /// The lowest level that was sieved.
    pub(crate) fn lowest(self) -> usize {
        if self.is_mirrored { self.middle } else { self.end(Backward) }
    }

    /// The levels from one end up to the middle, without that.
    pub(crate) fn inward(self, direction: Direction) -> impl DoubleEndedIterator<Item = usize> {
        let end = self.end(direction);
        (0..end.abs_diff(self.middle))
            .map(move |jumps| if direction == Forward { end - jumps } else { end + jumps })
    }

    /// All levels, in an order in which they can be narrowed.
    pub(crate) fn outward(self) -> impl Iterator<Item = usize> {
        (self.middle..=self.end(Forward)).chain(self.inward(Backward).rev())
    }

    /// How many of the levels that were sieved come before this one on the way outward, and how many they are.
    pub(crate) fn outward_progress(self, pegs: usize) -> (usize, usize) {
        let done = if pegs >= self.middle { pegs - self.middle } else { self.end(Forward) - pegs };
        (done.min(self.steps()), self.steps() + 1)
    }

    /// The same on the way inward from an end, the start first.
    pub(crate) fn inward_progress(self, direction: Direction, pegs: usize) -> (usize, usize) {
        let before = if direction == Forward { 0 } else { self.end(Forward) - self.middle };
        (before + self.end(direction).abs_diff(pegs), self.steps() + 1)
    }

    /// The steps between the levels that are sieved.
    pub(crate) fn steps(self) -> usize {
        self.end(Forward) - self.lowest()
    }

    /// The winning positions of a level other than the middle are those that a step from this one, in this
    /// direction, leads to.
    pub(crate) fn narrowed_from(self, pegs: usize) -> (usize, Direction) {
        if pegs > self.middle { (pegs - 1, Backward) } else { (pegs + 1, Forward) }
    }

    /// The level that is narrowed before this one and whose mirror image it is, if there is one.
    pub(crate) fn original(self, pegs: usize) -> Option<usize> {
        let is_image = || pegs < self.middle || (pegs > self.middle && self.image(pegs) == self.middle);
        (self.is_mirrored && is_image()).then(|| self.image(pegs))
    }

    /// Where the ways on from the middle level are counted: there, as seen from the goal, or with a mirror, on its
    /// image as seen from the start.
    pub(crate) fn far_side(self) -> (Direction, usize) {
        if self.is_mirrored { (Forward, self.image(self.middle)) } else { (Backward, self.middle) }
    }

    /// The level that a mirror makes of this one.
    pub(crate) fn image(self, pegs: usize) -> usize {
        self.end(Forward) + self.end(Backward) - pegs
    }
}
