//! Under Agones, a sidecar on loopback is told how the server does, and says when it has a match.

use anyhow::{Context, anyhow};
use attohttpc::{Method, ProxySettings, RequestBuilder};
use cub3d_host::Status;
use cub3d_server::ServerHandle;
use serde_json::{Value, json};
use std::thread::sleep;
use std::time::{Duration, Instant};

/// Agones sets this in each game server's container.
const PORT_VARIABLE: &str = "AGONES_SDK_HTTP_PORT";
/// Within the 30 seconds that Kubernetes allows by default.
pub const DRAIN_TIME: Duration = Duration::from_secs(25);
const REPORT_INTERVAL: Duration = Duration::from_secs(1);
/// The sidecar may start after the server.
const STARTING_TIME: Duration = Duration::from_secs(30);
/// A match that nobody has come to in this time is over.
const ARRIVAL_TIME: Duration = Duration::from_secs(120);

#[derive(Clone, Copy)]
pub struct Sidecar {
    port: u16,
}

#[derive(Default)]
struct Match {
    allocated: Option<Instant>,
    has_begun: bool,
    has_ended: bool,
    /// The number of people that the sidecar knows of.
    reported: Option<usize>,
}

impl Sidecar {
    pub fn from_environment() -> anyhow::Result<Option<Sidecar>> {
        let port = std::env::var(PORT_VARIABLE).ok().map(|port| port.parse()).transpose();
        let port = port.with_context(|| format!("{PORT_VARIABLE} is not a port"))?;
        Ok(port.map(|port| Sidecar { port }))
    }

    /// Reports until the program ends, unless the sidecar never answers.
    pub async fn attend(self, server: ServerHandle) -> Option<anyhow::Error> {
        let (fail, failure) = tokio::sync::oneshot::channel();
        std::thread::spawn(move || match self.report_ready() {
            Ok(()) => self.keep_reporting(&server),
            Err(error) => _ = fail.send(error),
        });
        failure.await.ok()
    }

    /// Agones answers by deleting the pod, which sends SIGTERM.
    pub fn shut_down(self) {
        if let Err(error) = self.call(Method::POST, "/shutdown", json!({})) {
            tracing::warn!("{error:#}");
        }
    }

    fn report_ready(self) -> anyhow::Result<()> {
        let start = Instant::now();
        while let Err(error) = self.call(Method::POST, "/ready", json!({})) {
            if start.elapsed() > STARTING_TIME {
                return Err(
                    error.context(format!("{PORT_VARIABLE} is set, but no sidecar answers"))
                );
            }
            sleep(REPORT_INTERVAL);
        }
        tracing::info!("told Agones that the server is ready");
        Ok(())
    }

    fn keep_reporting(self, server: &ServerHandle) {
        let (mut game, mut last_fault) = (Match::default(), None);
        loop {
            // A stalled or broken server reports nothing, and so is replaced.
            if let Some(status) = server.status().filter(|status| status.is_healthy) {
                let fault =
                    self.report(&status, &mut game, server).err().map(|it| format!("{it:#}"));
                if let Some(fault) = fault.as_ref().filter(|_| fault != last_fault) {
                    tracing::warn!("{fault}");
                }
                last_fault = fault;
            }
            sleep(REPORT_INTERVAL);
        }
    }

    fn report(
        self,
        status: &Status,
        game: &mut Match,
        server: &ServerHandle,
    ) -> anyhow::Result<()> {
        self.call(Method::POST, "/health", json!({}))?;
        let people = status.people();
        let state = &self.call(Method::GET, "/gameserver", json!({}))?["status"]["state"];
        if !game.has_ended && game.is_over(state == "Allocated", people, Instant::now()) {
            server.drain();
            self.call(Method::POST, "/shutdown", json!({}))?;
            tracing::info!("told Agones that the match is over");
            game.has_ended = true;
        }
        // Last, since it fails where the manifest declares no such counter.
        if game.reported != Some(people) {
            let (count, capacity) = (people.to_string(), status.max_players.to_string());
            let counter = json!({ "count": count, "capacity": capacity });
            self.call(Method::PATCH, "/v1beta1/counters/players", counter)?;
            game.reported = Some(people);
        }
        Ok(())
    }

    fn call(self, method: Method, path: &str, body: Value) -> anyhow::Result<Value> {
        let body = if method == Method::GET { String::new() } else { body.to_string() };
        let response = RequestBuilder::new(method, format!("http://127.0.0.1:{}{path}", self.port))
            .proxy_settings(ProxySettings::builder().build())
            .follow_redirects(false)
            .timeout(REPORT_INTERVAL)
            .header("Content-Type", "application/json")
            .bytes(body)
            .send();
        let failed = |cause: &dyn std::fmt::Display| anyhow!("Agones: {path}: {cause}");
        let response = response.and_then(|it| it.error_for_status()).map_err(|e| failed(&e))?;
        serde_json::from_reader(response).map_err(|error| failed(&error))
    }
}

impl Match {
    fn is_over(&mut self, is_allocated: bool, people: usize, now: Instant) -> bool {
        if !is_allocated {
            return false;
        }
        let allocated = *self.allocated.get_or_insert(now);
        self.has_begun |= people > 0;
        people == 0 && (self.has_begun || now - allocated > ARRIVAL_TIME)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_match_that_nobody_comes_to_ends_counting_from_its_allocation() {
        let (mut game, start) = (Match::default(), Instant::now());
        assert!(!game.is_over(false, 1, start));
        assert!(!game.is_over(true, 0, start + 5 * ARRIVAL_TIME));
        assert!(!game.is_over(true, 0, start + 6 * ARRIVAL_TIME));
        assert!(game.is_over(true, 0, start + 7 * ARRIVAL_TIME));
    }
}
