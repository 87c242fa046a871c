//! The pairs of slots that one jump links: the inner loops of the fold.
//!
//! Neither who can play a jump nor where it lands can be predicted. So each is a loop of its own without a branch,
//! over a *batch* of members, and the processor has many look-ups under way at once.

use fearless_simd::{Simd, prelude::*, u16x8};

use super::feed::Feed;
use super::member::SQUAD;
use super::roster::Roster;
use super::slots::SlotTable;
use super::turn::Turn;
use crate::packed::apart;

/// So many members and their values stay in the first-level cache while they play all their jumps.
pub(super) const BATCH: usize = 2048;
/// So many are looked up before anything is written, since a look-up may have to wait for the writes before it.
const ABREAST: usize = 8;

#[derive(Clone, Copy, Default)]
pub(super) struct Link {
    /// The place in the batch.
    from: u32,
    to: u32,
}

impl Link {
    #[inline(always)]
    pub(super) fn ends(self) -> [usize; 2] {
        [self.from as usize, self.to as usize]
    }
}

/// For each byte, the places of its set bits.
static PLACES: [[u16; 8]; 256] = {
    let (mut table, mut byte) = ([[0; 8]; 256], 0usize);
    while byte < 256 {
        let (mut rest, mut count) = (byte, 0);
        while rest != 0 {
            table[byte][count] = rest.trailing_zeros() as u16;
            (rest, count) = (rest & (rest - 1), count + 1);
        }
        byte += 1;
    }
    table
};

/// What one thread needs to find links.
pub(super) struct Linker {
    /// Of the tile that the jumps land in.
    pub(super) slots: SlotTable,
    players: Box<[u16; BATCH + SQUAD]>,
    links: Box<[Link; BATCH + ABREAST]>,
}

impl Linker {
    pub(super) fn new(blocks: usize) -> Linker {
        Linker {
            slots: SlotTable::new(blocks),
            players: Box::new([0; _]),
            links: Box::new([Link::default(); _]),
        }
    }

    pub(super) fn weight(blocks: usize) -> usize {
        SlotTable::weight(blocks) + BATCH * (size_of::<u16>() + size_of::<Link>())
    }

    /// The links that `feed` makes from the batch of `roster` that begins with the member `first`.
    #[inline(always)]
    pub(super) fn links<S: Simd>(&mut self, simd: S, feed: &Feed, roster: &Roster, first: usize) -> &[Link] {
        let (demand, mut count) = (&feed.motion.demand, 0);
        apart!(simd => count = list(simd, roster.meeting(demand, first / SQUAD), &mut self.players));
        let (players, members, links) = (&self.players[..count], &roster.members[first..], &mut *self.links);
        let slots = &self.slots;
        match feed.back {
            None => apart!(simd => count = land(players, members, demand.flip, slots.finder(), links)),
            Some(Turn { middles, lanes, .. }) => apart!(simd => {
                // Sliced like this, its length is seen not to be zero, and the mask spares the check of the index.
                let (find, middles) = (slots.finder(), &middles[..=middles.len() - 1]);
                let turned = |member: usize| {
                    usize::from(middles[(member / 256) & (middles.len() - 1)]) * 256 + usize::from(lanes[member % 256])
                };
                count = land(players, members, demand.flip, #[inline(always)] |member| find(turned(member)), links);
            }),
        }
        &self.links[..count]
    }
}

/// Writes the places of the set bits in a batch's worth of `squads`, and returns their number.
#[inline(always)]
fn list<S: Simd>(simd: S, squads: impl Iterator<Item = u64>, places: &mut [u16; BATCH + SQUAD]) -> usize {
    let (mut count, mut first) = (0, u16x8::splat(simd, 0));
    for squad in squads.take(BATCH / SQUAD) {
        let (room, mut own) = (&mut places[count % BATCH..][..SQUAD], 0);
        for byte in squad.to_le_bytes() {
            let more: [u16; 8] = (u16x8::simd_from(simd, PLACES[usize::from(byte)]) + first).into();
            room[own..own + 8].copy_from_slice(&more);
            (own, first) = (own + byte.count_ones() as usize, first + 8);
        }
        count += own;
    }
    count
}

/// Writes a link for each of the `players` that lands on a position, and returns their number.
#[inline(always)]
fn land(
    players: &[u16],
    members: &[u32],
    flip: u32,
    find: impl Fn(usize) -> (bool, u32),
    links: &mut [Link; BATCH + ABREAST],
) -> usize {
    let ((groups, rest), mut count) = (players.as_chunks::<ABREAST>(), 0);
    for &group in groups {
        count += land_abreast(group, members, flip, &find, &mut links[count % BATCH..]);
    }
    for &player in rest {
        count += land_abreast([player], members, flip, &find, &mut links[count % BATCH..]);
    }
    count
}

#[inline(always)]
fn land_abreast<const N: usize>(
    players: [u16; N],
    members: &[u32],
    flip: u32,
    find: &impl Fn(usize) -> (bool, u32),
    links: &mut [Link],
) -> usize {
    let (links, mut found, mut count) = (&mut links[..N], [(false, 0); N], 0);
    for at in 0..N {
        found[at] = find((members[usize::from(players[at])] ^ flip) as usize);
    }
    for (from, (is_there, to)) in players.into_iter().zip(found) {
        links[count] = Link { from: from.into(), to };
        count += usize::from(is_there);
    }
    count
}
