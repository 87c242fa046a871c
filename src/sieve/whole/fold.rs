//! Carries a value along every jump that leads into a row.

use super::motion::Motion;
use super::rows::Link;
use super::tables::{Home, Whole};
use crate::packed::prefetch;
use crate::sieve::carry::carry;
use crate::sieve::sets::{Course, Passage, Value, Values};

/// A jump into the row at hand, from the row that is stored at `home`.
pub(super) struct Feed<'a> {
    motion: &'a Motion,
    links: Option<&'a [Link]>,
    home: Home,
}

impl Whole<'_> {
    /// What the row `key` takes in from the `values` of the level with so many `pegs`. The `feeds` are scratch space.
    pub(super) fn fold_row<'a, V: Value>(
        &'a self,
        (pegs, values): (usize, &Values<V>),
        course: Course,
        key: usize,
        feeds: &mut Vec<Feed<'a>>,
    ) -> Vec<V> {
        let kind = self.kind(course.direction().pegs_after(pegs), key);
        let mut sums = vec![V::default(); self.rows.settings[kind].len()];
        if sums.is_empty() {
            return sums;
        }
        let times = course.times(|| self.mirror_key(key).map_or(0, |image| self.homes[image].part.into()));
        let motions = self.motions[course.direction() as usize].iter();
        feeds.clear();
        feeds.extend(motions.filter(|motion| key & motion.flip == motion.after).map(|motion| Feed {
            motion,
            links: motion.links.as_ref().map(|links| &links[kind][..]),
            home: self.homes[key ^ motion.flip],
        }));
        feeds.retain(|feed| times(feed.home.part.into()) > 0 && feed.links != Some(&[]));
        for (at, &Feed { motion, links, home }) in feeds.iter().enumerate() {
            if let Some(next) = feeds.get(at + 1) {
                prefetch(next.links.unwrap_or_default());
                if next.home.part != home.part {
                    values.prefetch(next.home.part as usize);
                }
            }
            let (values, symmetry) = (&values.parts[home.part as usize], usize::from(home.symmetry));
            let passage =
                || Passage { leaving: self.space.group[symmetry].jump(motion.jump), arriving: motion.jump };
            let turn = (symmetry != 0).then(|| &self.turns[symmetry][self.kind(pegs, key ^ motion.flip)][..]);
            for _ in 0..times(home.part.into()) {
                add(links, turn, values, passage, &mut sums);
            }
        }
        sums
    }
}

/// Takes the `values` of a row along the `links` of a jump. If the row is stored as an image, `turn` has the ranks there.
#[inline(never)]
fn add<V: Value>(
    links: Option<&[Link]>,
    turn: Option<&[u16]>,
    values: &[V],
    passage: impl Fn() -> Passage + Copy,
    sums: &mut [V],
) {
    match (links, turn) {
        (None, None) => sums.iter_mut().zip(values).for_each(|(sum, value)| sum.take_in(value, passage)),
        (None, Some(turn)) => {
            sums.iter_mut()
                .zip(turn)
                .for_each(|(sum, &from)| sum.take_in(&values[usize::from(from)], passage));
        }
        (Some(links), None) => carry(links, |link| link.map(usize::from), values, passage, sums),
        (Some(links), Some(turn)) => {
            carry(links, |[from, to]| [turn[usize::from(from)], to].map(usize::from), values, passage, sums);
        }
    }
}
