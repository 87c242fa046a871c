//! Two numbers of paths for each position, as the halves of one integer, so that one fold carries both.

use num_bigint::BigUint;

use super::tally::{Ways, widen};
use crate::board::Position;
use crate::run::{Run, Work};
use crate::sieve::{Course, Folds, Halt, Slot, Values};

/// For a [paired](crate::sieve::Space::paired) space: the ways from the start, and those from the mirror images of the
/// goals. Seen in the mirror, the second are the ways on.
pub(super) enum Pairs {
    Narrow(Values<u64>),
    Wide(Values<u128>),
}

impl Pairs {
    /// For the first level, which has the positions at which each kind of way begins.
    pub(super) fn new<S: Folds>(sets: &S, level: &S::Level, origins: [&[Position]; 2]) -> Work<Pairs> {
        let pair = |position| {
            let [lower, upper] = origins.map(|origins| u64::from(origins.contains(&position)));
            lower | upper << 32
        };
        Ok(Pairs::Narrow(sets.fill(level, pair)?))
    }

    #[inline(always)]
    fn get(&self, slot: Slot) -> [u128; 2] {
        match self {
            Pairs::Narrow(values) => halves(*values.get(slot)),
            Pairs::Wide(values) => {
                [*values.get(slot) as u64, (values.get(slot) >> 64) as u64].map(u128::from)
            }
        }
    }
}

impl Ways for Pairs {
    /// Calls the job off if 64 bits may not hold a half.
    fn extend<S: Folds>(
        &mut self,
        sets: &S,
        from: &S::Level,
        course: Course,
        onto: &S::Level,
    ) -> Result<Pairs, Halt> {
        let (run, terms) = (sets.space().run, course.most_terms(sets.space().board));
        if let Pairs::Narrow(values) = self
            && u64::from(greatest::<u32, _>(values, run)?) * terms > u32::MAX.into()
        {
            let spread = |pair| halves(pair)[0] | halves(pair)[1] << 64;
            *self = Pairs::Wide(widen(values, spread, 0, run)?);
        }
        Ok(match self {
            Pairs::Narrow(values) => Pairs::Narrow(sets.fold(from, values, course, onto)?),
            Pairs::Wide(values) => {
                greatest::<u64, _>(values, run)?.checked_mul(terms).ok_or(Halt::CalledOff)?;
                Pairs::Wide(sets.fold(from, values, course, onto)?)
            }
        })
    }

    /// Either kind of way here goes on by the other kind there. So each solution is counted twice: here, and at the
    /// image of this position.
    #[inline(always)]
    fn small_product(&self, slot: Slot, other: &Pairs, partner: Slot) -> Option<u128> {
        let (here, there) = (self.get(slot), other.get(partner));
        (here[0] * there[1]).checked_add(here[1] * there[0])
    }

    fn product(&self, slot: Slot, other: &Pairs, partner: Slot) -> BigUint {
        let (here, there) = (self.get(slot), other.get(partner));
        BigUint::from(here[0] * there[1]) + here[1] * there[0]
    }

    fn prefetch(&self, part: usize) {
        match self {
            Pairs::Narrow(values) => values.prefetch(part),
            Pairs::Wide(values) => values.prefetch(part),
        }
    }
}

#[inline(always)]
fn halves(pair: u64) -> [u128; 2] {
    [pair as u32, (pair >> 32) as u32].map(u128::from)
}

/// The greatest of the halves.
fn greatest<Half, Pair>(values: &Values<Pair>, run: &Run) -> Work<Half>
where
    Half: bytemuck::Pod + Ord + Default + Send,
    Pair: bytemuck::Pod + Sync,
{
    let of = |halves: &[Half]| halves.iter().copied().fold(Half::default(), Half::max);
    Ok(of(&run.map(&values.parts, |part| Ok(of(bytemuck::cast_slice(part))))?))
}
