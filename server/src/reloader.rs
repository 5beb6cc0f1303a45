//! Reads the config file again on a thread of its own, since judging it loads every map in it.

use crate::config::Config;
use cub3d_host::ReloadRequest;
use std::sync::mpsc;
use tokio::sync::mpsc::UnboundedSender;

/// The config as it now is, and what to tell the host of it; or else what is wrong.
pub type Reloaded = Result<(Config, String), String>;

pub struct Reloader(mpsc::Sender<ReloadRequest>);

impl Reloader {
    pub fn start(
        mut read: impl FnMut() -> Reloaded + Send + 'static,
        done: UnboundedSender<(ReloadRequest, Reloaded)>,
    ) -> Reloader {
        let (requests, asked) = mpsc::channel();
        std::thread::spawn(move || {
            for request in asked {
                let outcome = read().map_err(|cause| format!("nothing was changed: {cause}"));
                match &outcome {
                    Ok((_, report)) => report.lines().for_each(|line| tracing::info!("{line}")),
                    Err(cause) => tracing::error!("{cause}"),
                }
                _ = done.send((request, outcome));
            }
        });
        Reloader(requests)
    }

    pub fn request(&self, request: ReloadRequest) {
        _ = self.0.send(request);
    }
}
