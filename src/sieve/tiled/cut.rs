//! Pagoda bounds applied to whole tiles and blocks.
//!
//! What the outer and the middle holes weigh leaves a weight that the holes inside a block must make up, and a table
//! has the lanes that do. The bounds are worked out side by side, so that no branch depends on a weight.

use fearless_simd::{Simd, u64x4};

use super::draft::ROW;
use super::level::TiledLevel;
use super::tile::{Block, Tile, is_occupied};
use super::tiling::Tiled;
use crate::board::{Hole, ones};
use crate::packed::dispatch;
use crate::prove::{Bound, MAX_BOUNDS, Margins};
use crate::sieve::holes::subset_table;

/// Weights inside a block are rounded up to one of this many grades, which can only keep more positions.
const GRADES: i32 = 64;

/// In blocks with fewer positions than this, what is ruled out soon empties blocks.
const WELL_FILLED: usize = 4;
/// Cuts make a step a fifth dearer, so they must empty one block in so many.
const BLOCKS_FOR_AN_EMPTY_ONE: usize = 5;
/// That is tried on so many tiles, and so many blocks of each.
const TRIAL: usize = 64;

/// See [`Sets::is_worth_cutting`](crate::sieve::Sets::is_worth_cutting).
pub(super) fn is_worthwhile(sets: &Tiled, level: &TiledLevel, bounds: &[Bound]) -> bool {
    let blocks: usize = level.tiles.iter().map(Tile::block_count).sum();
    if level.tiles.iter().map(|tile| tile.len).sum::<usize>() < WELL_FILLED * blocks {
        return true;
    }
    // Odd strides, lest all that is tried agree on a hole.
    let stride = |count: usize| (count / TRIAL) | 1;
    let (cuts, mut tried, mut emptied) = (Cuts::new(sets, bounds), 0, 0);
    for tile in level.tiles.iter().step_by(stride(level.tiles.len())) {
        let (cuts, stride) = (cuts.in_tile(level.pegs, tile.key), stride(tile.block_count()));
        for (middle, index) in tile.contents().step_by(stride) {
            let keeps = |cuts: &TileCuts| dispatch!(sets.vectors, simd => is_occupied(cuts.apply(middle, tile.blocks[index].load(simd))));
            tried += stride;
            emptied += if cuts.as_ref().is_some_and(keeps) { 0 } else { stride };
        }
    }
    emptied * BLOCKS_FOR_AN_EMPTY_ONE >= tried
}

pub(crate) struct Cuts<'a> {
    sets: &'a Tiled<'a>,
    /// The bounds that there are, rounded up to a number that is worked on at once. The others rule nothing out.
    count: usize,
    /// The weight of each outer hole, of each row, and of each block within a row.
    outer: Vec<Margins>,
    rows: Vec<Margins>,
    in_row: [Margins; ROW],
    /// What a position must weigh, less the least that the holes inside a block can, ready to be rounded down to a grade.
    needed: Margins,
    /// The most that the middle holes can weigh.
    heaviest: Margins,
    /// A grade is this power of two, and no lane reaches the last.
    grade_bits: Margins,
    last_grades: Margins,
    /// By class, bound and grade, the lanes that reach the grade.
    reaching: Vec<Block>,
    /// Where the grades of each bound begin within a class, and how many blocks a class has.
    firsts: Margins,
    per_class: usize,
}

fn sum(mut margins: Margins, more: Margins) -> Margins {
    margins.iter_mut().zip(more).for_each(|(margin, more)| *margin += more);
    margins
}

impl<'a> Cuts<'a> {
    pub(super) fn new(sets: &'a Tiled<'a>, bounds: &[Bound]) -> Self {
        let layout = sets.layout;
        let weights = |hole: &Hole| -> Margins {
            std::array::from_fn(|at| bounds.get(at).map_or(0, |bound| bound.weights[hole.index()]))
        };
        let table = |holes: &[Hole]| subset_table(holes.iter().map(weights), sum);
        let extreme = |holes: &[Hole], pick: fn(i32, i32) -> i32| {
            holes.iter().map(|hole| weights(hole).map(|weight| pick(weight, 0))).fold([0; _], sum)
        };
        let inner = [&layout.lanes[..], &layout.pivots[..]].concat();
        let (lightest, heaviest) = (extreme(&inner, i32::min), extreme(&inner, i32::max));
        let spread = |at: usize| heaviest[at].abs_diff(lightest[at]);
        let grade_bits: Margins = std::array::from_fn(|at| {
            spread(at).div_ceil(GRADES as u32 - 1).next_power_of_two().ilog2() as i32
        });
        let grade = |at: usize, above_lightest: u32| above_lightest.div_ceil(1 << grade_bits[at]) as usize;
        let last_grades: Margins = std::array::from_fn(|at| grade(at, spread(at)) as i32 + 1);
        let mut per_class = 0;
        let firsts = last_grades.map(|last| {
            per_class += last as usize + 1;
            per_class as i32 - last - 1
        });

        let (lanes, pivots, count) =
            (table(&layout.lanes), table(&layout.pivots), bounds.len().next_multiple_of(4));
        let mut reaching = vec![Block::default(); if count == 0 { 0 } else { pivots.len() * per_class }];
        for (class, reaching) in reaching.chunks_mut(per_class).enumerate() {
            for (lane, &weights) in lanes.iter().enumerate() {
                let weights = sum(weights, pivots[class ^ usize::from(sets.lane_classes[lane])]);
                for at in 0..count {
                    reaching[firsts[at] as usize + grade(at, weights[at].abs_diff(lightest[at]))].add(lane);
                }
            }
            for place in (0..count).flat_map(|at| (firsts[at]..firsts[at] + last_grades[at]).rev()) {
                reaching[place as usize] = reaching[place as usize].or(reaching[place as usize + 1]);
            }
        }
        let (in_row, rows) = layout.middle.split_at(layout.middle.len().min(ROW.ilog2() as usize));
        let (in_row, least) = (table(in_row), |at: usize| bounds.get(at).map_or(0, |bound| bound.least));
        Cuts {
            sets,
            count,
            outer: layout.outer.iter().map(weights).collect(),
            rows: table(rows),
            in_row: std::array::from_fn(|bit| in_row[bit % in_row.len()]),
            needed: std::array::from_fn(|at| least(at) - lightest[at] + (1 << grade_bits[at]) - 1),
            heaviest: extreme(&layout.middle, i32::max),
            grade_bits,
            last_grades,
            reaching,
            firsts,
            per_class,
        }
    }

    /// The cuts as they act in one tile, or `None` if one of them rules out all of it.
    pub(super) fn in_tile(&self, pegs: usize, key: u64) -> Option<TileCuts<'_>> {
        let outer = ones(key).map(|bit| self.outer[bit]).fold([0; _], sum);
        let needed: Margins = std::array::from_fn(|at| self.needed[at] - outer[at]);
        let is_in_reach =
            |at: usize| (needed[at] - self.heaviest[at]) >> self.grade_bits[at] < self.last_grades[at];
        (0..self.count).all(is_in_reach).then(|| TileCuts {
            cuts: self,
            needed,
            class: self.sets.tile_class(pegs, key),
        })
    }
}

pub(super) struct TileCuts<'a> {
    cuts: &'a Cuts<'a>,
    needed: Margins,
    class: u8,
}

impl TileCuts<'_> {
    #[inline(always)]
    pub(super) fn apply<S: Simd>(&self, middle: usize, mut block: u64x4<S>) -> u64x4<S> {
        let cuts = self.cuts;
        if cuts.count == 0 {
            return block;
        }
        let (row, in_row) = (&cuts.rows[middle / ROW], &cuts.in_row[middle % ROW]);
        let first = usize::from(self.class ^ cuts.sets.middle_classes[middle]) * cuts.per_class;
        let mut places = [0; MAX_BOUNDS];
        for at in 0..MAX_BOUNDS {
            let grade = (self.needed[at] - row[at] - in_row[at]) >> (cuts.grade_bits[at] & 31);
            // Every lane reaches the first grade of any bound, and one such block is the more likely to be at hand.
            let place =
                if grade > 0 { first as i32 + cuts.firsts[at] + grade.min(cuts.last_grades[at]) } else { 0 };
            places[at] = place as u32;
        }
        for places in places[..cuts.count].as_chunks::<4>().0 {
            for &place in places {
                block &= cuts.reaching[place as usize].load(block.simd);
            }
        }
        block
    }
}

#[cfg(test)]
mod tests {
    use crate::board::Puzzle;
    use crate::packed::Direction::Forward;
    use crate::packed::Vectors;
    use crate::prove::Bound;
    use crate::run::Run;
    use crate::sieve::{Keep, Level, Sets, Space, Tiled};

    #[test]
    fn a_bound_is_worth_applying_if_it_empties_blocks_and_not_if_it_only_thins_them() {
        let (puzzle, run) = (Puzzle::builtin("triangle6").unwrap(), Run::new());
        let space = Space { group: vec![puzzle.board().symmetries()[0].clone()], ..Space::of(&puzzle, &run) };
        let layout = space.layout(6).unwrap();
        let sets = Tiled::new(&space, &layout, Vectors::detect()).unwrap();
        let mut level = sets.level(puzzle.start().len(), &[puzzle.start()]).unwrap();
        while level.pegs() > 10 {
            level = sets.step(&level, Forward, Keep::Passing(&[])).unwrap();
        }
        let is_worth_asking_for = |peg| {
            let weights = puzzle.board().holes().map(|hole| i32::from(hole == peg)).collect();
            sets.is_worth_cutting(&level, &[Bound { weights, least: 1 }])
        };
        assert!(is_worth_asking_for(layout.middle[0]));
        assert!(!is_worth_asking_for(layout.lanes[0]));
    }
}
