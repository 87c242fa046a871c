//! The positions of a tile one by one, for work that must move a value for each.
//!
//! Beside its members a roster has a *plane* for each hole inside the tile, with a bit for each member that has a peg
//! there. So three words say which of 64 members can play a jump.

use super::layout::LANE_BITS;
use super::member::{Demand, MEMBER, SQUAD, member, planes_of};
use super::tile::Tile;
use super::tiling::Tiled;
use crate::packed::dispatch;

pub(super) struct Roster {
    /// In the order of their slots, each as a [`member`].
    pub(super) members: Vec<u32>,
    /// One after another, so that a jump reads only those of its own holes.
    planes: Vec<u64>,
}

impl Roster {
    /// The bytes that the roster of a tile with so many positions takes.
    pub(super) fn weight(positions: usize) -> usize {
        positions.div_ceil(SQUAD) * (size_of::<[u32; SQUAD]>() + size_of::<[u64; MEMBER + 1]>()) + 96
    }

    pub(super) fn new(sets: &Tiled, pegs: usize, tile: &Tile) -> Roster {
        dispatch!(sets.vectors, _ => {
            let (members, squads) = (members(sets, pegs, tile), tile.len.div_ceil(SQUAD));
            let mut planes = vec![0; squads * (MEMBER + 1)];
            for (at, squad) in members.as_chunks().0.iter().enumerate() {
                for (hole, &pegs) in planes_of(squad)[..=MEMBER].iter().enumerate() {
                    planes[hole * squads + at] = pegs;
                }
            }
            Roster { members, planes }
        })
    }

    /// For each squad from the `first` on, the members that meet the demand.
    #[inline(always)]
    pub(super) fn meeting(&self, demand: &Demand, first: usize) -> impl Iterator<Item = u64> {
        let squads = self.members.len() / SQUAD;
        let plane = |hole: usize| self.planes[hole * squads..][first..squads].iter();
        let ([a, b, c], [not_a, not_b, not_c]) = (demand.holes, demand.inversions);
        let planes = plane(a).zip(plane(b)).zip(plane(c)).zip(plane(MEMBER));
        planes.map(move |(((a, b), c), members)| (a ^ not_a) & (b ^ not_b) & (c ^ not_c) & members)
    }
}

/// The positions of `tile` in the order of their slots. Zeros fill up the last squad.
#[inline(always)]
fn members(sets: &Tiled, pegs: usize, tile: &Tile) -> Vec<u32> {
    /// Most words have no more positions than this. To write so many in any case spares a branch that cannot be
    /// predicted.
    const USUAL: usize = 4;
    let (tile_class, padded) = (sets.tile_class(pegs, tile.key), tile.len.next_multiple_of(SQUAD));
    let (mut members, mut count) = (vec![0; padded + USUAL], 0);
    for (middle, index) in tile.contents() {
        let block = member(middle << LANE_BITS | 1 << MEMBER, tile_class ^ sets.middle_classes[middle]);
        for (mut bits, lanes) in tile.blocks[index].0.into_iter().zip(sets.lane_members.as_chunks::<64>().0) {
            let end = count + bits.count_ones() as usize;
            loop {
                for member in &mut members[count..count + USUAL] {
                    *member = block ^ lanes[bits.trailing_zeros() as usize % 64];
                    bits &= bits.wrapping_sub(1);
                }
                count += USUAL;
                if bits == 0 {
                    break;
                }
            }
            count = end;
        }
    }
    members.truncate(padded);
    members[count..].fill(0);
    members
}
