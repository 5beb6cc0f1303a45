//! Work that may be spread over threads. Whoever has threads lends them, so a browser needs none.

use std::sync::Mutex;

pub trait Workers: Send + Sync {
    /// Calls `job` on this thread, and at the same time on up to `helpers` others. It returns when
    /// all have, and passes on a panic from any.
    fn run(&self, helpers: usize, job: &(dyn Fn() + Sync));
}

/// Does `work` on each item, in no order. A thread takes `grain` of them at a time.
pub fn spread<T: Send>(
    workers: Option<&dyn Workers>,
    items: &mut [T],
    grain: usize,
    work: &(dyn Fn(&mut T) + Sync),
) {
    let helpers = items.len().saturating_sub(1) / grain;
    let Some(workers) = workers.filter(|_| helpers > 0) else {
        return items.iter_mut().for_each(work);
    };
    let batches = Mutex::new(items.chunks_mut(grain));
    let next = || batches.lock().expect("no work is done under the lock").next();
    workers.run(helpers, &|| std::iter::from_fn(next).flatten().for_each(work));
}
