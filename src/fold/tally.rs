//! Numbers of paths through levels, in the narrowest integers that provably hold them.

use std::ops::BitOrAssign;

use num_bigint::BigUint;

use super::walk::Load;
use crate::board::Position;
use crate::run::{Run, Work};
use crate::sieve::{Course, Folds, Halt, Slot, Value, Values};

/// What a count carries from an end to the middle.
pub(crate) trait Ways: Sized + Sync {
    /// Extends the paths by one jump, from the level `from` to the level `onto`.
    fn extend<S: Folds>(
        &mut self,
        sets: &S,
        from: &S::Level,
        course: Course,
        onto: &S::Level,
    ) -> Result<Self, Halt>;

    /// The games that arrive by the ways at `slot`, and go on by those of `other` at `partner`.
    fn product(&self, slot: Slot, other: &Self, partner: Slot) -> BigUint;

    /// The same, if it is quick to find.
    fn small_product(&self, slot: Slot, other: &Self, partner: Slot) -> Option<u128>;

    fn prefetch(&self, part: usize);
}

/// A count for each position of a level.
pub(crate) enum Tallies {
    Narrow(Values<u64>),
    Wide(Values<u128>),
    Unbounded(Values<BigUint>),
}

impl Tallies {
    pub(crate) fn ones<S: Folds>(sets: &S, level: &S::Level) -> Work<Tallies> {
        Ok(Tallies::Narrow(sets.fill(level, |_| 1)?))
    }

    /// One for each of the `origins`, and none for the rest of their level.
    pub(super) fn at<S: Folds>(sets: &S, level: &S::Level, origins: &[Position]) -> Work<Tallies> {
        Ok(Tallies::Narrow(sets.fill(level, |position| origins.contains(&position).into())?))
    }

    pub(crate) fn get(&self, slot: Slot) -> BigUint {
        match self {
            Tallies::Narrow(values) => (*values.get(slot)).into(),
            Tallies::Wide(values) => (*values.get(slot)).into(),
            Tallies::Unbounded(values) => values.get(slot).clone(),
        }
    }

    /// The count, unless the level's counts are unbounded.
    #[inline(always)]
    pub(crate) fn get_small(&self, slot: Slot) -> Option<u128> {
        match self {
            Tallies::Narrow(values) => Some((*values.get(slot)).into()),
            Tallies::Wide(values) => Some(*values.get(slot)),
            Tallies::Unbounded(_) => None,
        }
    }
}

impl Load for Tallies {
    fn fold<S: Folds>(
        &mut self,
        sets: &S,
        from: &S::Level,
        course: Course,
        onto: &S::Level,
    ) -> Work<Tallies> {
        let run = sets.space().run;
        let terms = course.most_terms(sets.space().board);
        if let Tallies::Narrow(values) = self
            && ceiling(values, run)?.checked_mul(terms).is_none()
        {
            *self = Tallies::Wide(widen(values, u128::from, 0, run)?);
        }
        if let Tallies::Wide(values) = self
            && ceiling(values, run)?.checked_mul(terms.into()).is_none()
        {
            *self = Tallies::Unbounded(widen(values, BigUint::from, digit_bytes(128), run)?);
        }
        Ok(match self {
            Tallies::Narrow(values) => Tallies::Narrow(sets.fold(from, values, course, onto)?),
            Tallies::Wide(values) => Tallies::Wide(sets.fold(from, values, course, onto)?),
            Tallies::Unbounded(values) => {
                let digits = sets.level_slots(onto) * digit_bytes(ceiling(values, run)?.bits());
                let booked = run.lease(digits)?;
                let mut sums = sets.fold(from, values, course, onto)?;
                drop(booked);
                sums.lease.resize(sums.lease.bytes() + digits)?;
                Tallies::Unbounded(sums)
            }
        })
    }
}

impl Ways for Tallies {
    fn extend<S: Folds>(
        &mut self,
        sets: &S,
        from: &S::Level,
        course: Course,
        onto: &S::Level,
    ) -> Result<Tallies, Halt> {
        Ok(self.fold(sets, from, course, onto)?)
    }

    fn product(&self, slot: Slot, other: &Tallies, partner: Slot) -> BigUint {
        self.get(slot) * other.get(partner)
    }

    #[inline(always)]
    fn small_product(&self, slot: Slot, other: &Tallies, partner: Slot) -> Option<u128> {
        self.get_small(slot)?.checked_mul(other.get_small(partner)?)
    }

    fn prefetch(&self, part: usize) {
        if let Tallies::Narrow(values) = self {
            values.prefetch(part);
        }
    }
}

/// What the allocator sets aside for a number that may grow a word beyond `bits` and double its room.
fn digit_bytes(bits: u64) -> usize {
    2 * (bits as usize / 8 + 16) + 16
}

/// The bitwise OR of `values`: no less than the greatest, as many bits long, and quicker to find.
fn ceiling<V: Value + for<'a> BitOrAssign<&'a V>>(values: &Values<V>, run: &Run) -> Work<V> {
    let of = |part: &Vec<V>| {
        let mut bits = V::default();
        part.iter().for_each(|value| bits |= value);
        bits
    };
    Ok(of(&run.map(&values.parts, |part| Ok(of(part)))?))
}

pub(super) fn widen<V: Copy + Sync, W: Send>(
    values: &Values<V>,
    wider: impl Fn(V) -> W + Sync,
    heap_bytes: usize,
    run: &Run,
) -> Work<Values<W>> {
    let lease =
        run.lease(values.parts.iter().map(|part| part.len() * (size_of::<W>() + heap_bytes)).sum())?;
    let parts = run.map(&values.parts, |part| Ok(part.iter().map(|&value| wider(value)).collect()))?;
    Ok(Values { parts, lease })
}
