//! Work that waits for a disk or a server, done in order on a thread so that no frame waits.

use cub3d_app::AppEvent;
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread::JoinHandle;

type Errand = Box<dyn FnOnce() -> Option<AppEvent> + Send>;

pub struct Errands {
    queue: Sender<Errand>,
    answers: Receiver<AppEvent>,
    thread: JoinHandle<()>,
}

impl Errands {
    pub fn start() -> Errands {
        let ((queue, asked), (done, answers)) = (mpsc::channel::<Errand>(), mpsc::channel());
        let thread = std::thread::spawn(move || {
            asked.iter().filter_map(|errand| errand()).for_each(|answer| _ = done.send(answer))
        });
        Errands { queue, answers, thread }
    }

    pub fn add(&self, errand: impl FnOnce() -> Option<AppEvent> + Send + 'static) {
        _ = self.queue.send(Box::new(errand));
    }

    pub fn answers(&self) -> Vec<AppEvent> {
        self.answers.try_iter().collect()
    }

    /// Waits for those that are left.
    pub fn finish(self) {
        drop(self.queue);
        _ = self.thread.join();
    }
}
