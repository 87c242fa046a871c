//! A guess at the disk that a job will take, from its first levels.

use super::DiskStore;
use crate::large::Notice;
use crate::large::archive::{Kind, Label};
use crate::large::checkpoint::Checkpoint;
use crate::large::trouble::Attempt;
use crate::packed::Direction::{self, Forward};
use crate::sieve::plan::{Name, provide};

/// Smaller levels say little about those to come.
const TELLING_BYTES: u64 = 256 << 10;

impl DiskStore<'_> {
    /// `label` has just been made from `from`. The sieve keeps all its levels, and a census the last two.
    pub(super) fn forecast_sieve(
        &mut self,
        label: Label,
        from: &Checkpoint,
        direction: Direction,
    ) -> Attempt<()> {
        if self.has_warned || from.bytes() < TELLING_BYTES {
            return Ok(());
        }
        let half = self.space().board.hole_count() / 2;
        let steps =
            if direction == Forward { label.1.saturating_sub(half) } else { half.saturating_sub(label.1) };
        let levels = coming_levels(from.bytes(), self.archive.read(label)?.bytes(), steps);
        let needed = match label.0 {
            Kind::Reachable => 2.0 * levels.last().unwrap_or(0.0),
            _ => levels.sum::<f64>() * if self.route.is_mirrored { 1.0 } else { 2.0 },
        };
        self.warn(needed as u64);
        Ok(())
    }

    /// The fold holds two levels of counts, and a third if it comes from both ends.
    pub(super) fn forecast_fold(&mut self) -> Attempt<()> {
        let name = Name::Winning(self.route.middle);
        provide(self, name)?;
        let middle = self.archive.read(name.into())?;
        let positions: u64 = middle.index.iter().map(|entry| u64::from(entry.positions)).sum();
        // A count gains about a byte in three jumps.
        let count_bytes = 1 + (self.route.end(Forward) - self.route.middle) as u64 / 3;
        self.warn(positions * count_bytes * if self.route.is_mirrored { 2 } else { 3 });
        Ok(())
    }

    fn warn(&mut self, needed: u64) {
        let available = self.archive.shelf.folder.room();
        if needed > available && !std::mem::replace(&mut self.has_warned, true) {
            (self.notify)(Notice::UnlikelyToFit { needed, available });
        }
    }
}

/// The sizes of the next `steps` levels, after two of `before` and `now` bytes.
///
/// From a nearly full or nearly empty board, the logarithm of the growth from one level to the next falls about
/// evenly, as it does for binomial coefficients. It is taken to reach zero after `steps`, at half the holes.
fn coming_levels(before: u64, now: u64, steps: usize) -> impl Iterator<Item = f64> {
    let growth = (now as f64 / before.max(1) as f64).max(1.0).ln();
    (1..=steps).scan(now as f64, move |size, step| {
        *size *= (growth * (1.0 - step as f64 / steps as f64)).exp();
        Some(*size)
    })
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_largest_english_level_is_foreseen_to_a_factor_of_two() {
        // OEIS A112737: 9,751 and 31,312 positions after 8 and 9 jumps, and 3,626,632 after 17.
        let largest = super::coming_levels(9751, 31_312, 8).last().unwrap();
        assert!((0.5..2.0).contains(&(largest / 3_626_632.0)), "{largest}");
    }
}
