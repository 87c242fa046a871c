//! How much memory this process can really have.

use std::path::Path;

/// The stack of a worker thread.
pub(super) const STACK: usize = 8 << 20;
/// The addresses that glibc's allocator reserves for each thread.
const ARENA: usize = 64 << 20;

/// Opens this thread's heap for so many bytes, and touches none of them. glibc would open it a page at a time, each
/// with a system call that holds up the other threads: a tenth of a small sieve.
pub(super) fn open_heap(bytes: usize) {
    // The first block is mapped apart. Once that is freed, glibc takes blocks of its size from the heap.
    for _ in 0..2 {
        let mut block = Vec::<u8>::new();
        drop(block.try_reserve_exact(bytes));
        std::hint::black_box(block);
    }
}

fn read(path: &Path) -> Option<String> {
    std::fs::read_to_string(path).ok()
}

/// Bytes that can be taken without swapping, failing an allocation or being killed.
pub(super) fn available_memory() -> usize {
    let bytes = [machine_memory(), container_memory(&read), address_space(&read)].into_iter().flatten().min();
    // A 32-bit process cannot count on more than half of its address space.
    bytes.unwrap_or(u64::MAX).min(isize::MAX as u64) as usize
}

/// The most threads that can be started without taking the address space that tables need.
pub(super) fn affordable_threads() -> usize {
    threads_within_address_space(&read)
}

/// The bytes of this process that no file backs, where the system tells.
pub(super) fn resident_memory() -> Option<usize> {
    Some((number_after(&std::fs::read_to_string("/proc/self/status").ok()?, "RssAnon:")? as usize) << 10)
}

#[cfg(not(target_family = "wasm"))]
fn machine_memory() -> Option<u64> {
    let mut system = sysinfo::System::new();
    system.refresh_memory();
    // An unknown system reports 0; assume a modest machine.
    Some(system.available_memory()).filter(|&bytes| bytes > 0).or(Some(2 << 30))
}

#[cfg(target_family = "wasm")]
fn machine_memory() -> Option<u64> {
    Some(1 << 30)
}

/// The room left in the tightest control group (version 1 or 2) that holds this process. A limit can sit
/// on any ancestor of the process's own group.
fn container_memory(read: &dyn Fn(&Path) -> Option<String>) -> Option<u64> {
    let groups = read(Path::new("/proc/self/cgroup"))?;
    let room_along = |line: &str| {
        let (controllers, group) = line.split_once(':')?.1.split_once(':')?;
        let (root, limits, usage, caches): (_, &[&str], _, _) = match controllers {
            // Past `memory.high` nothing is killed, but the process is slowed to a crawl.
            "" => (
                "/sys/fs/cgroup",
                &["memory.max", "memory.high"],
                "memory.current",
                ["inactive_file", "active_file"],
            ),
            _ if controllers.split(',').any(|name| name == "memory") => (
                "/sys/fs/cgroup/memory",
                &["memory.limit_in_bytes"],
                "memory.usage_in_bytes",
                ["total_inactive_file", "total_active_file"],
            ),
            _ => return None,
        };
        let room_in = |group: &Path| {
            let text = |file: &str| read(&Path::new(root).join(group).join(file));
            let number = |file: &str| number_after(&text(file)?, "");
            let limit = limits.iter().filter_map(|limit| number(limit)).min()?;
            // The kernel drops file cache, even what is in use, before it kills anything.
            let statistics = text("memory.stat").unwrap_or_default();
            let cache = caches.iter().filter_map(|cache| number_after(&statistics, cache)).sum();
            Some(limit.saturating_sub(number(usage).unwrap_or(0).saturating_sub(cache)))
        };
        Path::new(group.trim_start_matches('/')).ancestors().filter_map(room_in).min()
    };
    groups.lines().filter_map(room_along).min()
}

/// The room left under `ulimit -v` and under `ulimit -d`, where they are set, each with what a thread takes of it.
fn address_limits(read: &dyn Fn(&Path) -> Option<String>) -> impl Iterator<Item = (u64, usize)> {
    let limits = read(Path::new("/proc/self/limits")).unwrap_or_default();
    let room = move |(limit, usage, per_thread)| {
        let limit = number_after(&limits, limit)?;
        let used = number_after(&read(Path::new("/proc/self/status"))?, usage)? << 10;
        Some((limit.saturating_sub(used), per_thread))
    };
    [("Max address space", "VmSize:", STACK + ARENA), ("Max data size", "VmData:", STACK)]
        .into_iter()
        .filter_map(room)
}

/// Half of the least of those, because allocators reserve more than they use.
fn address_space(read: &dyn Fn(&Path) -> Option<String>) -> Option<u64> {
    address_limits(read).map(|(room, _)| room / 2).min()
}

/// Threads may take a third of the room.
fn threads_within_address_space(read: &dyn Fn(&Path) -> Option<String>) -> usize {
    let threads = address_limits(read).map(|(room, per_thread)| (room / 3 / per_thread as u64).max(1));
    threads.min().map_or(usize::MAX, |threads| threads as usize)
}

/// The number that follows `label` at the start of a line.
fn number_after(text: &str, label: &str) -> Option<u64> {
    text.lines().find_map(|line| line.strip_prefix(label))?.split_whitespace().next()?.parse().ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn files(files: &'static [(&str, &str)]) -> impl Fn(&Path) -> Option<String> {
        |path| files.iter().find(|(name, _)| Path::new(name) == path).map(|(_, text)| text.to_string())
    }

    #[test]
    fn the_tightest_version_2_ancestor_counts() {
        let read = files(&[
            ("/proc/self/cgroup", "0::/jobs/one\n"),
            ("/sys/fs/cgroup/jobs/one/memory.max", "max\n"),
            ("/sys/fs/cgroup/jobs/memory.max", "1000\n"),
            ("/sys/fs/cgroup/jobs/memory.current", "400\n"),
            ("/sys/fs/cgroup/jobs/memory.stat", "anon 5\ninactive_file 100\n"),
            ("/sys/fs/cgroup/memory.max", "5000\n"),
        ]);
        assert_eq!(container_memory(&read), Some(700));
    }

    #[test]
    fn the_soft_limit_counts_and_file_cache_does_not() {
        let read = files(&[
            ("/proc/self/cgroup", "0::/\n"),
            ("/sys/fs/cgroup/memory.max", "2000\n"),
            ("/sys/fs/cgroup/memory.high", "1000\n"),
            ("/sys/fs/cgroup/memory.current", "950\n"),
            ("/sys/fs/cgroup/memory.stat", "anon 50\ninactive_file 100\nactive_file 800\n"),
        ]);
        assert_eq!(container_memory(&read), Some(950));
    }

    #[test]
    fn a_version_1_container_sees_its_limit_at_the_root() {
        let read = files(&[
            ("/proc/self/cgroup", "5:cpu:/docker/abc\n4:memory:/docker/abc\n"),
            ("/sys/fs/cgroup/memory/memory.limit_in_bytes", "2000\n"),
            ("/sys/fs/cgroup/memory/memory.usage_in_bytes", "500\n"),
            ("/sys/fs/cgroup/memory/memory.stat", "active_file 7\ntotal_active_file 200\n"),
        ]);
        assert_eq!(container_memory(&read), Some(1700));
        assert_eq!(container_memory(&files(&[("/proc/self/cgroup", "0::/\n")])), None);
    }

    #[test]
    fn an_address_space_limit_counts() {
        let read = files(&[
            (
                "/proc/self/limits",
                "Max data size  unlimited unlimited bytes\nMax address space  10240  20480  bytes\n",
            ),
            ("/proc/self/status", "VmSize:\t  2 kB\nVmData:\t 1 kB\n"),
        ]);
        assert_eq!(address_space(&read), Some(4096));
        assert_eq!(threads_within_address_space(&read), 1);
        assert_eq!(threads_within_address_space(&files(&[])), usize::MAX);
    }
}
