//! Every way to store and step levels, against the naive reference. Small puzzles would otherwise never
//! reach the tiles, so these tests choose the storage themselves.

use num_bigint::BigUint;

use super::census::census_in;
use super::pairs::Pairs;
use super::tally::Ways;
use super::{CensusOptions, CountJob, MovesJob, ProspectsJob, count_whole};
use crate::board::{Goal, Lattice, Puzzle, Solution};
use crate::packed::Direction::Forward;
use crate::packed::Vectors;
use crate::prove::goal_positions;
use crate::reference::naive::Naive;
use crate::reference::puzzles::{Dice, solved_puzzles, symmetric_puzzles, thoroughness};
use crate::run::Run;
use crate::sieve::{Course, Halt, Job, Sets, Space, Storage, winning_levels};

fn storages(case: usize) -> [Storage; 3] {
    // Few middle holes leave some for the tile keys even on a small board. Seven fill two rows.
    let tiled = |vectors, shift| Storage::Tiled { vectors, middle_bits: [0, 1, 3, 7][(case + shift) % 4] };
    [Storage::Sparse, tiled(Vectors::detect(), 0), tiled(Vectors::Portable, 1)]
}

/// Returns whether the goal has a symmetry that the start lacks.
fn check(naive: &Naive, case: usize, runs: &[Run]) -> bool {
    let mut has_many_starts = false;
    let (puzzle, run) = (&naive.puzzle, &runs[case % runs.len()]);
    let goals = goal_positions(puzzle, "").unwrap();
    if !goals.is_empty() && puzzle.board().hole_count() <= 20 {
        for space in [Space::of(puzzle, run), Space::around_goal(puzzle, run)] {
            assert_eq!(count_whole(&space, &goals).unwrap(), naive.start().solutions, "{puzzle:?}");
        }
    }
    for storage in storages(case) {
        let context = format!("{storage:?} {puzzle:?}");
        let space = |puzzle| Space {
            storage: Some(storage),
            learns_always: case.is_multiple_of(2),
            forgets_always: case.is_multiple_of(3),
            ..Space::of(puzzle, run)
        };
        for merge_symmetric in [false, true] {
            let census =
                census_in(puzzle, CensusOptions { merge_symmetric, ..Default::default() }, space).unwrap();
            let levels: Vec<_> = census
                .levels
                .iter()
                .map(|level| (level.reachable.unwrap(), level.winning.unwrap()))
                .collect();
            assert_eq!(levels, naive.census(merge_symmetric), "{context}");
        }
        if goals.is_empty() {
            assert!(!naive.is_solvable(), "{context}");
            continue;
        }
        let mut plain = space(puzzle).one_ended();
        plain.group.truncate(1);
        let wide = Space { group: Space::around_goal(puzzle, run).group, ..space(puzzle).one_ended() };
        let wide = Some(wide).filter(|wide| wide.starts().len() > 1);
        has_many_starts |= wide.is_some();
        for space in [space(puzzle), plain].into_iter().chain(wide) {
            assert_eq!(
                space.perform(&CountJob::new(puzzle, &goals)).unwrap(),
                naive.start().solutions,
                "{context}"
            );
            if goals[0] != puzzle.start() {
                let counts = space
                    .perform(&ProspectsJob { puzzle, goals: &goals })
                    .unwrap()
                    .into_iter()
                    .map(|prospect| prospect.solutions);
                let after = puzzle
                    .board()
                    .legal_jumps(puzzle.start())
                    .map(|jump| &naive.facts[&puzzle.start().flipped(jump)]);
                assert!(counts.eq(after.map(|facts| facts.solutions.clone())), "{context}");
            }
            if goals[0] != puzzle.start() && space.starts().len() == 1 && MovesJob::takes(puzzle.board()) {
                let jumps = space.perform(&MovesJob { puzzle, goals: &goals }).unwrap();
                let moves = jumps.map(|jumps| Solution::checked(puzzle, jumps).unwrap().moves().count());
                assert_eq!(moves, naive.start().moves, "{context}");
            }
        }
    }
    has_many_starts
}

#[test]
fn every_storage_agrees_with_the_reference_on_random_puzzles() {
    let runs = [1, 3].map(|threads| Run::new().threads(threads));
    let cases = solved_puzzles(0, 100 * thoroughness(), 4000).enumerate();
    assert!(cases.filter(|(case, naive)| check(naive, *case, &runs)).count() > 2);
}

#[test]
fn every_storage_agrees_with_the_reference_where_symmetry_abounds() {
    let runs = [Run::new().threads(2)];
    let patterns = ["plus", "fireplace", "pyramid"].map(|name| Puzzle::builtin(name).unwrap());
    // Only the goal of this one has all eight symmetries.
    let played = patterns[2].with_start(Dice(0).play(patterns[2].board(), patterns[2].start(), 2)).unwrap();
    // It has won already, and so have its images in the other corners.
    let square = Puzzle::builtin("4x4").unwrap();
    let corner = square.board().holes().next().unwrap();
    let lone = Puzzle::new(square.board().clone(), corner.into(), Goal::OnePeg).unwrap();
    for (case, puzzle) in symmetric_puzzles().iter().chain(&patterns).chain([&played, &lone]).enumerate() {
        check(&Naive::new(puzzle), case, &runs);
    }
}

#[test]
fn paired_counts_agree_with_the_reference() {
    let run = Run::new().threads(2);
    let (mut dice, mut solvable) = (Dice(0), 0);
    let builtin = |name| Puzzle::builtin(name).unwrap();
    // Odd and even boards, whose mirror is the identity, a reflection or a turn.
    let diagonal = |name| Puzzle::builtin_on(name, Lattice::Diagonal).unwrap();
    let boards =
        [builtin("triangle4"), builtin("triangle5"), builtin("4x4"), diagonal("3x4"), diagonal("3x5")];
    for (case, board) in boards.iter().cycle().take(40 * thoroughness()).enumerate() {
        let (board, mut start) = (board.board(), board.board().full());
        for _ in 0..1 + usize::from(case % 4 == 3) {
            start.set(dice.pick(board.holes()).unwrap(), false);
        }
        let end = dice.play(board, start, 2 * start.len() - board.hole_count());
        let is_pattern = end.len() + start.len() == board.hole_count();
        let puzzle =
            Puzzle::new(board.clone(), start, if is_pattern { Goal::Pattern(end) } else { Goal::OnePeg });
        let puzzle = &puzzle.unwrap();
        let goals = goal_positions(puzzle, "").unwrap();
        if goals.is_empty() {
            continue;
        }
        let wanted = Naive::new(puzzle).start().solutions.clone();
        for space in [Space::of(puzzle, &run), Space::around_goal(puzzle, &run)] {
            let Some(space) = space.paired(&goals) else { continue };
            assert_eq!(count_whole(&space, &goals).unwrap(), wanted, "{puzzle:?}");
            solvable += usize::from(wanted != BigUint::ZERO && space.mirrored_goals(&goals).is_some());
        }
    }
    assert!(solvable > 20, "{solvable}");
}

/// Folds pairs that begin as `first` from the start to the goal, and gives their product with a pair of ones there.
struct PairsJob<'a> {
    puzzle: &'a Puzzle,
    first: [u64; 2],
}

impl Job for PairsJob<'_> {
    type Output = BigUint;

    fn run<S: Sets>(&self, sets: &S) -> Result<BigUint, Halt> {
        let goals = goal_positions(self.puzzle, "").unwrap();
        let levels = winning_levels(sets, self.puzzle, &goals)?.unwrap();
        let (top, [lower, upper]) = (&levels[levels.len() - 1], self.first);
        let mut pairs = match (lower | upper) >> 32 {
            0 => Pairs::Narrow(sets.fill(top, |_| lower | upper << 32)?),
            _ => Pairs::Wide(sets.fill(top, |_| u128::from(lower) | u128::from(upper) << 64)?),
        };
        for pair in levels.windows(2).rev() {
            pairs = pairs.extend(sets, &pair[1], Course::Along(Forward), &pair[0])?;
        }
        let slot = sets.find(&levels[0], goals[0]).unwrap();
        Ok(pairs.product(slot, &Pairs::new(sets, &levels[0], [&goals, &goals])?, slot))
    }
}

#[test]
fn neither_half_of_a_pair_overflows() {
    let (puzzle, run) = (&Puzzle::builtin("triangle5").unwrap().finish("a1").unwrap(), Run::new());
    let fold = |first| Space::of(puzzle, &run).attempt(&PairsJob { puzzle, first });
    for first in [[1, 2], [1 << 21, 3], [3, 1 << 21], [u32::MAX.into(); 2], [1 << 40, 1]] {
        assert_eq!(fold(first), Ok(BigUint::from(first[0] + first[1]) * 6816u32));
    }
    assert_eq!([[1 << 55, 1], [1, 1 << 55]].map(fold), [Err(Halt::CalledOff), Err(Halt::CalledOff)]);
}
