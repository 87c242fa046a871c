//! One end of a sieve: its levels, and the pagoda functions that keep them small.

use super::sets::{Halt, Keep, Level, Sets, Space};
use super::trail::{Cut, Step};
use crate::board::{Jump, Position, Puzzle};
use crate::packed::Direction::{self, Backward};
use crate::prove::{Pruning, program_effort};
use crate::random::Random;
use crate::run::Work;
use crate::schedule::Effort;

/// The landmarks that any front may have, and that the largest may. Weighing the first number of them costs
/// about as much as a linear program.
const LANDMARKS: [u64; 2] = [1 << 13, 1 << 16];
/// Between those, there is room for one landmark for each such part of a step.
const STEP_FOR_A_LANDMARK: Effort = Effort::nanos(2000);

/// Above this many bytes, bounds are applied for the memory that they save, even if they cost time. It does not follow
/// the memory limit, so that the levels do not depend on that.
const HUGE_LEVEL: usize = 1 << 29;
/// While bounds are withheld, the effort for finding more is divided by this.
const DISCOURAGEMENT: u64 = 32;

/// What a front does with the bounds that it has found.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Cutting {
    /// It has not looked for any.
    Untried,
    /// They were not worth applying to its last level.
    Withheld,
    /// It applies them. The levels then no longer show what they save, so it never stops.
    ForGood,
}

/// One end of the sieve.
pub(crate) struct Front<'a, S: Sets> {
    pub(super) sets: &'a S,
    direction: Direction,
    pruning: Pruning<'a>,
    cutting: Cutting,
    pub(crate) behind: Vec<S::Level>,
    pub(crate) level: S::Level,
    /// One for each step.
    cuts: Vec<Cut>,
    /// Whether it may [forget](Front::make_room) levels, and the positions of those.
    pub(super) may_forget: bool,
    forgotten: u64,
}

impl<'a, S: Sets> Front<'a, S> {
    pub(crate) fn new(
        sets: &'a S,
        puzzle: &'a Puzzle,
        direction: Direction,
        seeds: &[Position],
    ) -> Work<Self> {
        let level = sets.level(seeds.first().map_or(0, Position::len), seeds)?;
        let space = sets.space();
        let (mut pruning, starts) = (Pruning::new(puzzle, direction), space.starts());
        if direction == Backward && starts.len() > 1 {
            pruning.aim_at(&starts);
        }
        Ok(Front {
            sets,
            direction,
            pruning,
            // A proof lists the positions, and so gains by each that is ruled out.
            cutting: if space.witness.is_some() || space.learns_always {
                Cutting::ForGood
            } else {
                Cutting::Untried
            },
            behind: Vec::new(),
            level,
            cuts: Vec::new(),
            may_forget: false,
            forgotten: 0,
        })
    }

    pub(crate) fn unpruned(mut self) -> Self {
        self.pruning.disable();
        self
    }

    pub(crate) fn advance(&mut self) -> Result<(), Halt> {
        self.advance_toward(&|_| Vec::new())
    }

    /// `landmarks` gives positions, not yet passed, of which every solution goes through one.
    pub(super) fn advance_toward(&mut self, landmarks: &dyn Fn(&Self) -> Vec<Position>) -> Result<(), Halt> {
        if let Some(before_step) = self.sets.space().before_step
            && before_step(self.sets.effort(&self.level))?.is_break()
        {
            return Err(Halt::CalledOff);
        }
        let (sets, effort) = (self.sets, self.sets.effort(&self.level));
        let effort = if self.cutting == Cutting::Withheld { effort / DISCOURAGEMENT } else { effort };
        let programs = affordable_programs(sets.space(), effort, self.behind.len());
        let mut aim = self.cuts.last().and_then(|cut| cut.aim);
        if programs > 0 {
            let landmarks = landmarks(self);
            aim = landmarks.first().map(Position::len).or(aim);
            learn(sets, &mut self.pruning, &self.level, &landmarks, programs)?;
        }
        self.make_room()?;
        if self.cutting != Cutting::ForGood && (programs > 0 || self.cutting == Cutting::Withheld) {
            let pays =
                self.level.bytes() > HUGE_LEVEL || sets.is_worth_cutting(&self.level, self.pruning.bounds());
            self.cutting = if pays { Cutting::ForGood } else { Cutting::Withheld };
        }
        let bounds = if self.cutting == Cutting::ForGood { self.pruning.bounds() } else { &[] };
        let next = self.sets.step(&self.level, self.direction, Keep::Passing(bounds))?;
        self.sets.space().run.visit(next.stored() as u64);
        self.behind.push(std::mem::replace(&mut self.level, next));
        self.cuts.push(Cut { bounds: bounds.to_vec(), aim });
        Ok(())
    }

    /// Where memory is short for the next step, empties large levels behind it, though no two in a row.
    /// Narrowing gets by without those.
    fn make_room(&mut self) -> Work<()> {
        let (sets, space) = (self.sets, self.sets.space());
        // Large levels grow by less than this from one to the next.
        let needed = 2 * self.level.bytes();
        while self.may_forget && (space.forgets_always || space.is_short_of(needed)) {
            let is_kept = |at: usize| self.behind.get(at).is_none_or(|level| !level.is_empty());
            let Some(at) = (1..self.behind.len()).rev().find(|&at| (at - 1..=at + 1).all(is_kept)) else {
                break;
            };
            self.forgotten += self.behind[at].stored() as u64;
            self.behind[at] = sets.level(self.behind[at].pegs(), &[])?;
        }
        Ok(())
    }

    /// Puts its level behind it, once the next has been made from both ends.
    pub(super) fn retire_level(&mut self) -> Work<()> {
        self.behind.push(std::mem::replace(&mut self.level, self.sets.level(0, &[])?));
        Ok(())
    }

    /// The pegs of its first level.
    pub(super) fn origin(&self) -> usize {
        self.behind.first().unwrap_or(&self.level).pegs()
    }

    /// Its steps so far.
    pub(crate) fn steps(&self) -> Vec<Step<'_>> {
        let levels = self.behind.iter().chain([&self.level]).skip(1);
        let steps = self.cuts.iter().zip(levels).map(|(cut, level)| Step {
            cut,
            pegs: level.pegs(),
            stored: level.stored(),
            parts: level.parts(),
            read: Box::new(|part, visit| {
                self.sets.positions(level, part).try_for_each(|(_, position)| visit(position))
            }),
        });
        steps.collect()
    }

    /// All positions, images included, of the last level that was still small.
    pub(super) fn landmarks(&self) -> Vec<Position> {
        self.landmarks_within(landmark_room(self.sets.effort(&self.level)))
    }

    fn landmarks_within(&self, room: usize) -> Vec<Position> {
        let (sets, group) = (self.sets, &self.sets.space().group);
        let is_small = |level: &&S::Level| (1..=room / group.len()).contains(&level.stored());
        let level = self.behind.iter().chain([&self.level]).take_while(is_small).last();
        let stored = level
            .into_iter()
            .flat_map(|level| (0..level.parts()).flat_map(move |part| sets.positions(level, part)));
        stored
            .flat_map(|(_, position)| group.iter().map(move |symmetry| symmetry.position(position)))
            .collect()
    }

    pub(crate) fn stored(&self) -> u64 {
        self.behind.iter().chain([&self.level]).map(|level| level.stored() as u64).sum::<u64>()
            + self.forgotten
    }
}

fn landmark_room(effort: Effort) -> usize {
    effort.affords(STEP_FOR_A_LANDMARK).clamp(LANDMARKS[0], LANDMARKS[1]) as usize
}

/// The linear programs that cost a small share of a step of this `effort`, after `steps` earlier ones.
pub(crate) fn affordable_programs(space: &Space, effort: Effort, steps: usize) -> usize {
    let programs = (effort / 8).affords(program_effort(space.board)).min(128) as usize;
    match programs {
        _ if space.learns_always && steps % 3 == 1 => 4,
        ..4 => 0,
        _ => programs,
    }
}

/// Looks for pagoda functions that shrink the step from `level`, or from a level that it is a fair part of.
pub(crate) fn learn<S: Sets>(
    sets: &S,
    pruning: &mut Pruning,
    level: &S::Level,
    landmarks: &[Position],
    programs: usize,
) -> Work<()> {
    pruning.aim_at(landmarks);
    let samples = sets.sample(level, 16 * programs, &mut Random::new(level.pegs() as u64));
    pruning.learn_ahead(samples, programs, sets.space().run)
}

/// Landmarks at most `steps` jumps from `seeds`, for a step of this `effort` from the other end.
#[cfg(feature = "large")]
pub(crate) fn scout<S: Sets>(
    sets: &S,
    puzzle: &Puzzle,
    (direction, seeds): (Direction, &[Position]),
    steps: usize,
    effort: Effort,
) -> Result<Vec<Position>, Halt> {
    let (mut front, room) = (Front::new(sets, puzzle, direction, seeds)?.unpruned(), landmark_room(effort));
    // A level is at least twice the one before it, or nearly so, while they are this small.
    while front.behind.len() < steps && 2 * front.level.stored() * sets.space().group.len() <= room {
        front.advance()?;
    }
    Ok(front.landmarks_within(room))
}

/// Jumps from `position` through `levels`, one after the other, looking each position up as `stored_as`.
pub(crate) fn trace<'a, S: Sets<Level: 'a>>(
    sets: &S,
    mut position: Position,
    direction: Direction,
    levels: impl Iterator<Item = &'a S::Level>,
    stored_as: impl Fn(Position) -> Position,
) -> Option<Vec<Jump>> {
    let step_into = |level| {
        let jump = *sets.space().board.jumps().iter().find(|&&jump| {
            direction.apply(position, jump).is_some_and(|next| sets.find(level, stored_as(next)).is_some())
        })?;
        position = position.flipped(jump);
        Some(jump)
    };
    levels.map(step_into).collect()
}
