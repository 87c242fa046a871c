//! One search for a solution within a budget of moves: exact from both ends, or a beam from one.

use super::beam::Beam;
use super::level::{Level, Way};
use super::side::Side;
use super::trail::Footprints;
use crate::board::{Jump, Position};
use crate::packed::Pegs;
use crate::run::{Run, Stage, Work};
use crate::schedule::Effort;

/// Forward, then backward.
pub(super) type Sides<'a, const N: usize> = [Side<'a, N>; 2];

/// A search under way. It goes one level at a time, so that others can have turns.
pub(super) struct Pass<const N: usize> {
    pub(super) goals: Vec<Position>,
    pub(super) budget: usize,
    pub(super) beam: Option<Beam<N>>,
    /// The last level from the start, and the last from the goals.
    fronts: [Level<N>; 2],
    /// The levels before the forward front,
    trail: Vec<Footprints>,
    /// and those themselves if they are wanted.
    passed: Option<Vec<Level<N>>>,
    /// The levels from the goals up to the backward front.
    endings: Vec<Level<N>>,
    /// What a position cost each end on its last level.
    rates: [Effort; 2],
    /// The levels between the two ends.
    gap: usize,
    /// Whether it has kept every solution within the budget.
    is_complete: bool,
}

impl<const N: usize> Pass<N> {
    pub(super) fn new(
        sides: &Sides<N>,
        goals: Vec<Position>,
        budget: usize,
        beam: Option<Beam<N>>,
    ) -> Work<Self> {
        let start = [sides[0].puzzle.start()];
        let fronts = [sides[0].first_level(&start)?, sides[1].first_level(&goals)?];
        Ok(Pass {
            goals,
            budget,
            beam,
            fronts,
            trail: Vec::new(),
            passed: None,
            endings: Vec::new(),
            rates: [Effort::nanos(1); 2],
            gap: sides[0].jumps,
            is_complete: true,
        })
    }

    /// Has it keep the levels for [`Pass::into_forward_levels`].
    pub(super) fn keeping_levels(self) -> Self {
        Pass { passed: Some(Vec::new()), ..self }
    }

    fn size(&self, side: usize) -> usize {
        self.fronts[side].len()
    }

    fn push(&mut self, side: usize, next: Level<N>, run: &Run) -> Work<()> {
        let last = std::mem::replace(&mut self.fronts[side], next);
        if side == 1 {
            self.endings.push(last);
        } else {
            self.trail.push(Footprints::of(&last, run)?);
            if let Some(passed) = &mut self.passed {
                passed.push(last);
            }
        }
        Ok(())
    }

    /// The work that is left, if each level costs what the next one will.
    pub(super) fn outlook(&self) -> Effort {
        self.step_effort(0).min(self.step_effort(1)) * self.gap as u64
    }

    fn step_effort(&self, side: usize) -> Effort {
        self.rates[side] * self.size(side) as u64
    }

    pub(super) fn is_over(&self) -> bool {
        self.gap == 0 || self.size(0) == 0 || self.size(1) == 0
    }

    /// Adds a level, and returns the work that it took.
    pub(super) fn advance(&mut self, sides: &mut Sides<N>, run: &Run) -> Work<Effort> {
        let depths = [self.trail.len(), self.endings.len()];
        let done = depths[0] + depths[1];
        run.report(
            if self.beam.is_some() { Stage::Searching } else { Stage::Sieving },
            done,
            done + self.gap,
        );
        let side = match self.beam.as_ref().map(|beam| (beam.style.side, beam.width)) {
            // The other end stays exact, and goes as far as it can within the same width.
            Some((own, width)) if self.size(1 - own) < self.size(own).min(width) => 1 - own,
            Some((own, _)) => own,
            None => usize::from(self.step_effort(1) < self.step_effort(0)),
        };
        let beam = self.beam.as_ref().filter(|beam| beam.style.side == side);
        let (mut next, effort) =
            sides[side].step(&self.fronts[side], depths[side], self.budget, beam.map(|beam| &beam.scorer))?;
        self.gap -= 1;
        self.rates[side] = effort / (self.size(side) as u64 + 64);
        if let Some(beam) = beam.filter(|beam| next.len() > beam.width && self.gap > 0) {
            beam.keep_best(&mut next, run)?;
            self.is_complete = false;
        }
        self.push(side, next, run)?;
        Ok(effort)
    }

    /// Once it is over: takes the forward end on to the goals, through the positions that the backward end
    /// holds and by ways of up to `wanted` moves. Each end knew only a lower bound on the other's moves, so
    /// there can be such ways that are over the budget.
    pub(super) fn join(&mut self, sides: &mut Sides<N>, wanted: usize, run: &Run) -> Work<()> {
        let is_short = |way: &Way<N>, rest: &Way<N>| {
            usize::from(way.moves + rest.moves) - usize::from(way.heads & rest.heads != Pegs::EMPTY) <= wanted
        };
        loop {
            self.fronts[0] = self.fronts[0].meeting(&self.fronts[1], is_short, run)?;
            let Some(ending) = self.endings.pop().filter(|_| self.size(0) > 0) else { return Ok(()) };
            self.fronts[1] = ending;
            let (next, _) = sides[0].step(&self.fronts[0], self.trail.len(), wanted, None)?;
            self.push(0, next, run)?;
        }
    }

    /// Once it is joined: its fewest moves to one of `goals`, and that goal.
    pub(super) fn arrival(&self, sides: &Sides<N>, goals: &[Position]) -> Option<(u16, Position)> {
        goals.iter().filter_map(|&goal| Some((sides[0].moves_to(&self.fronts[0], goal.into())?, goal))).min()
    }

    /// Once it is joined: its shortest solution to one of `goals`, if that has fewer moves than `known`.
    pub(super) fn solution(&self, sides: &Sides<N>, goals: &[Position], known: usize) -> Option<Vec<Jump>> {
        let (moves, goal) = self.arrival(sides, goals).filter(|&(moves, _)| usize::from(moves) < known)?;
        // A trace cannot fail. If it did, the jumps would not pass the check of the solution.
        Some(sides[0].trace(&self.trail, goal.into(), moves).unwrap_or_default())
    }

    /// Once it is joined: the levels from the start on.
    pub(super) fn into_forward_levels(self) -> impl Iterator<Item = Level<N>> {
        let [front, _] = self.fronts;
        self.passed.into_iter().flatten().chain([front])
    }

    /// Whether no way to these goals within the budget has escaped it.
    pub(super) fn has_covered(&self, goals: &[Position]) -> bool {
        self.is_complete && goals.iter().all(|goal| self.goals.contains(goal))
    }
}
