//! Ctrl-C and its relatives. They cancel the work, which then prints what it knows and cleans up.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::time::{Duration, Instant};

use pegsol::Run;

use crate::progress::end_progress;

pub const INTERRUPTED_STATUS: u8 = 130;

/// The longest that cancelled work gets to end by itself. It may have gigabytes to free and to delete.
const PATIENCE: Duration = Duration::from_secs(10);
/// The same while it is waiting for another program, which may never come back.
const PATIENCE_WHEN_BLOCKED: Duration = Duration::from_millis(200);

static INTERRUPTED: AtomicBool = AtomicBool::new(false);
static BLOCKED: AtomicUsize = AtomicUsize::new(0);

pub fn was_interrupted() -> bool {
    INTERRUPTED.load(Relaxed)
}

/// Does something that cancelling cannot end, such as writing to a full pipe.
pub fn blocking<T>(wait: impl FnOnce() -> T) -> T {
    BLOCKED.fetch_add(1, Relaxed);
    let outcome = wait();
    BLOCKED.fetch_sub(1, Relaxed);
    outcome
}

/// Makes the signals cancel `run`. One that the parent process has set to be ignored stays ignored.
pub fn watch(run: &Arc<Run>) {
    #[cfg(unix)]
    let _held = unix::Held::new();
    let cancelled = Arc::clone(run);
    // This fails for an ignored signal, which is as it should be.
    let _ = ctrlc::try_set_handler(move || interrupt(&cancelled));
    #[cfg(unix)]
    unix::watch(Arc::clone(run), interrupt);
}

fn interrupt(run: &Run) {
    if INTERRUPTED.swap(true, Relaxed) {
        return;
    }
    run.cancel();
    end_progress();
    let (began, mut last_free) = (Instant::now(), Instant::now());
    while began.elapsed() < PATIENCE && last_free.elapsed() < PATIENCE_WHEN_BLOCKED {
        std::thread::sleep(Duration::from_millis(5));
        if BLOCKED.load(Relaxed) == 0 {
            last_free = Instant::now();
        }
    }
    std::process::exit(INTERRUPTED_STATUS.into());
}

/// Makes a write past `ulimit -f` fail like one to a full disk. By default it kills the process.
pub fn survive_file_size_limit() {
    #[cfg(unix)]
    let _ = signal_hook::flag::register(signal_hook::consts::SIGXFSZ, Arc::default());
}

#[cfg(unix)]
mod unix {
    use std::sync::Arc;

    use nix::sys::signal::{SigSet, SigmaskHow, Signal};
    use pegsol::Run;
    use signal_hook::consts::{SIGHUP, SIGTERM};
    use signal_hook::iterator::Signals;

    /// While it lives, the signals wait, also in the threads that are started. `signal_hook` catches a signal a moment
    /// before it knows what to do with it, and one that came then would be lost.
    pub struct Held(nix::Result<SigSet>);

    impl Held {
        pub fn new() -> Held {
            Held((Signal::SIGTERM | Signal::SIGHUP).thread_swap_mask(SigmaskHow::SIG_BLOCK))
        }
    }

    impl Drop for Held {
        fn drop(&mut self) {
            let _ = self.0.and_then(|before| before.thread_set_mask());
        }
    }

    pub fn watch(run: Arc<Run>, interrupt: fn(&Run)) {
        // Where the system does not tell, hang-ups are left alone, so that `nohup` holds.
        let ignored = ignored_signals().unwrap_or(1 << (SIGHUP - 1));
        let wanted = [SIGTERM, SIGHUP].into_iter().filter(move |signal| ignored >> (signal - 1) & 1 == 0);
        // The signals are taken only once there is a thread to hear them.
        let Ok(mut signals) = Signals::new([0; 0]) else { return };
        let handle = signals.handle();
        if std::thread::Builder::new().spawn(move || signals.forever().for_each(|_| interrupt(&run))).is_ok()
        {
            wanted.for_each(|signal| drop(handle.add_signal(signal)));
        }
    }

    /// A bit for each signal, from 1 upward.
    fn ignored_signals() -> Option<u64> {
        let status = std::fs::read_to_string("/proc/self/status").ok()?;
        u64::from_str_radix(status.lines().find_map(|line| line.strip_prefix("SigIgn:"))?.trim(), 16).ok()
    }
}
