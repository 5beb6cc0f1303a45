//! A server as other threads see it: the console, the HTTP routes and a fleet's sidecar.

use super::meters::Meters;
use super::{Errand, Shell};
use crate::Status;
use std::time::Duration;
use tokio::sync::mpsc::WeakUnboundedSender;

/// A server that does not get to an errand in this time has stalled.
const PATIENCE: Duration = Duration::from_secs(2);

/// It does not keep the server running. Each call waits for the tick under way to end.
#[derive(Clone)]
pub struct Remote {
    errands: WeakUnboundedSender<Errand>,
    meters: Meters,
}

impl Remote {
    pub(super) fn new(errands: WeakUnboundedSender<Errand>, meters: Meters) -> Remote {
        Remote { errands, meters }
    }

    /// None if the server has stalled or stopped. An idle one answers at once.
    pub fn status(&self) -> Option<Status> {
        self.ask(|shell| shell.host.status())
    }

    /// One line of the console's language.
    pub fn command(&self, line: String) -> Result<String, String> {
        let reply = self.ask(move |shell| {
            shell.refresh_bans();
            let reply = shell.host.command(&line);
            shell.save_bans().and(reply)
        });
        reply.unwrap_or_else(|| Err("the server has stalled; it will obey if it recovers".into()))
    }

    /// From now on nobody new is let in.
    pub fn drain(&self) {
        self.ask(|shell| shell.host.drain());
    }

    /// In Prometheus's text format. Those of a stalled server are the last that it gave.
    pub fn metrics(&self) -> String {
        self.ask(|shell| shell.meters.count_status(&shell.host.status()));
        self.meters.report()
    }

    fn ask<T: Send + 'static>(
        &self,
        errand: impl FnOnce(&mut Shell) -> T + Send + 'static,
    ) -> Option<T> {
        let (answer, awaited) = std::sync::mpsc::channel();
        self.errands.upgrade()?.send(Box::new(move |shell| _ = answer.send(errand(shell)))).ok()?;
        awaited.recv_timeout(PATIENCE).ok()
    }
}
