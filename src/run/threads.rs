//! Work shared out among the threads of a [`Run`].

use std::sync::{Mutex, PoisonError};

use super::{Run, Work, system};

/// The most that a worker asks for in advance. Only small jobs gain by it.
const FIRST_HEAP: usize = 8 << 20;

impl Run {
    /// Started on first use, so that small puzzles never pay for it. `None` where there are no threads.
    fn pool(&self) -> Option<&rayon::ThreadPool> {
        let start = |wanted: usize| {
            let threads = Some(wanted.min(system::affordable_threads())).filter(|&threads| threads > 1)?;
            // A heap may keep twice this much of what is freed, which counts against the limit of a process.
            let heap = (self.memory_for_tables() / 64 / threads).min(FIRST_HEAP);
            let builder = rayon::ThreadPoolBuilder::new().num_threads(threads).stack_size(system::STACK);
            builder.start_handler(move |_| system::open_heap(heap)).build().ok()
        };
        self.pool
            .get_or_init(|| Some(self.thread_count()).filter(|&threads| threads > 1).and_then(start))
            .as_ref()
    }

    /// Runs up to `copies` of `work` at once. It is the only caller of rayon, and not generic, since every
    /// instance of a parallel iterator would cost seconds to compile.
    fn in_parallel(&self, copies: usize, work: &(dyn Fn() + Sync)) {
        let Some(pool) = (copies > 1).then(|| self.pool()).flatten() else { return work() };
        pool.scope(|scope| {
            (1..copies.min(pool.current_num_threads())).for_each(|_| scope.spawn(|_| work()));
            work();
        });
    }

    /// Runs `job` on a worker thread. Many short [`Run::map`] calls inside it then find the workers awake.
    pub(crate) fn among_workers<T: Send>(&self, job: impl FnOnce() -> T + Send) -> T {
        let Some(pool) = self.pool() else { return job() };
        pool.install(Box::new(job) as Box<dyn FnOnce() -> T + Send>)
    }

    /// Applies `task` to every item, on all threads, and returns the results in order.
    pub(crate) fn map<T: Send, R: Send>(
        &self,
        items: impl IntoIterator<Item = T>,
        task: impl Fn(T) -> Work<R> + Sync,
    ) -> Work<Vec<R>> {
        self.map_with(items, || (), |(), item| task(item))
    }

    /// Like [`Run::map`], with scratch space that a task inherits from the one before it.
    pub(crate) fn map_with<T: Send, S, R: Send>(
        &self,
        items: impl IntoIterator<Item = T>,
        scratch: impl Fn() -> S + Sync,
        task: impl Fn(&mut S, T) -> Work<R> + Sync,
    ) -> Work<Vec<R>> {
        self.share_out(items.into_iter().collect(), &scratch, &|scratch, item| {
            self.check().and_then(|()| task(scratch, item))
        })
    }

    /// Like [`Run::map`] for tasks that deal with the limits themselves: every one is run.
    pub(crate) fn map_unchecked<T: Send, R: Send>(
        &self,
        items: impl IntoIterator<Item = T>,
        task: impl Fn(T) -> R + Sync,
    ) -> Vec<R> {
        self.share_out(items.into_iter().collect(), &|| (), &|(), item| Ok(task(item))).unwrap_or_default()
    }

    fn share_out<T: Send, S, R: Send>(
        &self,
        items: Vec<T>,
        scratch: &(dyn Fn() -> S + Sync),
        task: &(dyn Fn(&mut S, T) -> Work<R> + Sync),
    ) -> Work<Vec<R>> {
        let count = items.len();
        let mut results: Vec<Option<R>> = std::iter::repeat_with(|| None).take(count).collect();
        // A failure takes the place of the tasks that are left.
        let queue: Mutex<Work<_>> = Mutex::new(Ok(items.into_iter().zip(&mut results)));
        let lock = || queue.lock().unwrap_or_else(PoisonError::into_inner);
        self.in_parallel(count, &|| {
            let (mut own, mut tasks) = (None, Vec::new());
            loop {
                // Many small tasks are taken a few at a time, so that the threads seldom meet at the lock.
                tasks.extend(lock().iter_mut().flatten().take(1 + count / 4096));
                if tasks.is_empty() {
                    return;
                }
                for (item, result) in tasks.drain(..) {
                    match task(own.get_or_insert_with(scratch), item) {
                        Ok(value) => *result = Some(value),
                        Err(limit) => return *lock() = Err(limit),
                    }
                }
            }
        });
        drop(queue.into_inner().unwrap_or_else(PoisonError::into_inner)?);
        Ok(results.into_iter().flatten().collect())
    }
}
