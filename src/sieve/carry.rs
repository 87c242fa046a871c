//! Moves values along the links of one jump: the innermost loop of a fold.

use super::sets::{Passage, Value};

/// So many values are found before any is added, since a look-up may have to wait for the writes before it. More do
/// not fit the registers.
const ABREAST: usize = 4;

/// Each link has two `ends`: a place in `values`, and one in `sums`.
#[inline(always)]
pub(super) fn carry<L: Copy, V: Value>(
    links: &[L],
    ends: impl Fn(L) -> [usize; 2],
    values: &[V],
    passage: impl Fn() -> Passage + Copy,
    sums: &mut [V],
) {
    let (groups, rest) = links.as_chunks::<ABREAST>();
    for group in groups {
        let carried: [_; ABREAST] = std::array::from_fn(|at| {
            let [from, to] = ends(group[at]);
            (&values[from], to)
        });
        for (value, to) in carried {
            sums[to].take_in(value, passage);
        }
    }
    for &link in rest {
        let [from, to] = ends(link);
        sums[to].take_in(&values[from], passage);
    }
}
