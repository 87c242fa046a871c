//! The memory limit. Every table that can grow large books its bytes here *before* it allocates them.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};

use super::system;
use crate::error::Limit;

/// Up to here the default limit is not worth the time that it takes to ask the system.
const ALWAYS_AVAILABLE: usize = 4 << 20;
/// The most that is booked between two looks at the process, which may pass its limit by as much. A look costs far
/// less than filling this.
const MOST_UNCHECKED: usize = 2 << 20;

pub(super) struct Ledger {
    limit: OnceLock<usize>,
    used: AtomicUsize,
    peak: AtomicUsize,
    /// If the limit is for the whole process: the bytes booked since its memory was last looked at.
    unchecked: Option<AtomicUsize>,
}

impl Ledger {
    pub(super) fn new(limit: Option<usize>, is_for_process: bool) -> Ledger {
        let limit = limit.map_or_else(OnceLock::new, OnceLock::from);
        Ledger {
            limit,
            used: AtomicUsize::new(0),
            peak: AtomicUsize::new(0),
            unchecked: is_for_process.then(AtomicUsize::default),
        }
    }

    pub(super) fn used(&self) -> usize {
        self.used.load(Relaxed)
    }

    pub(super) fn peak(&self) -> usize {
        self.peak.load(Relaxed)
    }

    /// Whether `more` bytes may be booked, to make `total`.
    fn allows(&self, more: usize, total: usize) -> bool {
        if total <= ALWAYS_AVAILABLE && self.limit.get().is_none() {
            return true;
        }
        total <= self.limit() && self.process_has_room(more, total, system::resident_memory)
    }

    fn limit(&self) -> usize {
        *self.limit.get_or_init(|| system::available_memory() / 3 * 2)
    }

    /// The limit, less what else counts against it.
    pub(super) fn capacity(&self) -> usize {
        let resident = self.unchecked.as_ref().and_then(|_| system::resident_memory());
        self.limit().saturating_sub(resident.unwrap_or(0).saturating_sub(ALWAYS_AVAILABLE + self.used()))
    }

    /// An allocator holds on to memory that was freed, so the process can be much larger than its tables.
    fn process_has_room(&self, more: usize, total: usize, resident: impl FnOnce() -> Option<usize>) -> bool {
        let limit = self.limit();
        let Some(unchecked) = self.unchecked.as_ref().filter(|_| total > limit / 4) else { return true };
        if unchecked.fetch_add(more, Relaxed) + more < MOST_UNCHECKED.min(limit / 64) {
            return true;
        }
        let has_room =
            resident().is_none_or(|resident| (resident + more).saturating_sub(ALWAYS_AVAILABLE) <= limit);
        if has_room {
            unchecked.store(0, Relaxed);
        }
        has_room
    }
}

/// Bytes booked against the limit, given back on drop.
pub(crate) struct Lease {
    ledger: Arc<Ledger>,
    bytes: usize,
}

impl Lease {
    pub(super) fn new(ledger: &Arc<Ledger>, bytes: usize) -> Result<Lease, Limit> {
        let mut lease = Lease { ledger: Arc::clone(ledger), bytes: 0 };
        lease.resize(bytes)?;
        Ok(lease)
    }

    /// Changes the booking to `bytes`. If that is refused the booking stays as it was.
    pub(crate) fn resize(&mut self, bytes: usize) -> Result<(), Limit> {
        let ledger = &self.ledger;
        if bytes > self.bytes {
            let more = bytes - self.bytes;
            let book = |used: usize| used.checked_add(more).filter(|&total| ledger.allows(more, total));
            let before = ledger.used.fetch_update(Relaxed, Relaxed, book).map_err(|_| Limit::Memory)?;
            ledger.peak.fetch_max(before + more, Relaxed);
        } else {
            ledger.used.fetch_sub(self.bytes - bytes, Relaxed);
        }
        self.bytes = bytes;
        Ok(())
    }

    /// Makes room in `list` for `more` items, and adds what that takes to the booking.
    #[inline(always)]
    pub(crate) fn reserve<T>(&mut self, list: &mut Vec<T>, more: usize) -> Result<(), Limit> {
        if list.capacity() - list.len() < more {
            let capacity = list.capacity() * 3 / 2 + more;
            self.resize(self.bytes + (capacity - list.capacity()) * size_of::<T>())?;
            list.reserve_exact(capacity - list.len());
        }
        Ok(())
    }

    /// Takes over another booking with the same ledger.
    #[cfg(feature = "large")]
    pub(crate) fn absorb(&mut self, mut other: Lease) {
        self.bytes += std::mem::take(&mut other.bytes);
    }

    pub(crate) fn bytes(&self) -> usize {
        self.bytes
    }
}

impl Drop for Lease {
    fn drop(&mut self) {
        self.ledger.used.fetch_sub(self.bytes, Relaxed);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_process_passes_a_large_limit_by_no_more_than_a_small_one() {
        const STEP: usize = 64 << 10;
        for limit in [64 << 20, 1 << 30, 3 << 30] {
            let ledger = Ledger::new(Some(limit), true);
            // The tables take half of the limit, and the allocator the rest.
            let has_room = |&resident: &usize| ledger.process_has_room(STEP, limit / 2, || Some(resident));
            let reached = (limit - (1 << 20)..).step_by(STEP).find(|resident| !has_room(resident)).unwrap();
            assert!((limit..=limit + (6 << 20)).contains(&reached), "{reached} of {limit}");
        }
    }
}
