//! The threads that draw beside the calling thread.

use rayon::{ThreadPool, ThreadPoolBuilder};
use std::num::NonZeroUsize;
use std::sync::{Arc, Mutex};
use std::{io, iter, thread};

/// The default has none.
#[derive(Default)]
pub struct Crew(Option<ThreadPool>);

impl Crew {
    /// `count` includes the calling thread.
    pub fn new(count: NonZeroUsize) -> io::Result<Crew> {
        let pool = ThreadPoolBuilder::new().num_threads(count.get() - 1);
        let pool = (count.get() > 1).then(|| pool.thread_name(|_| "draw".into()).build());
        Ok(Crew(pool.transpose().map_err(io::Error::other)?))
    }

    /// The calling thread takes jobs too, so work starts before a worker has woken.
    pub fn run<T>(&self, jobs: impl Iterator<Item = T> + Send, work: impl Fn(T) + Sync) {
        let Some(pool) = &self.0 else { return jobs.for_each(work) };
        let jobs = Mutex::new(jobs);
        let take_jobs = &|| iter::from_fn(|| jobs.lock().ok()?.next()).for_each(&work);
        // Each worker holds a copy until it ends, even by a panic.
        let busy = Arc::new(());
        pool.in_place_scope(|scope| {
            for busy in vec![busy.clone(); pool.current_num_threads()] {
                scope.spawn(move |_| {
                    take_jobs();
                    drop(busy);
                });
            }
            take_jobs();
            // The scope would sleep, and waking takes longer than what is left of a job.
            while Arc::strong_count(&busy) > 1 {
                thread::yield_now();
            }
        });
    }
}
