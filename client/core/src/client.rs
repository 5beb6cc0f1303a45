//! A session on a QUIC link, which it dials again by itself if the link is lost.

use crate::{Game, Library, Login, Phase, Session};
use cub3d_protocol::limits::RECONNECT_WINDOW;
use cub3d_protocol::{Goodbye, Packet};
use cub3d_sim::Input;
use cub3d_transport::{Dialer, Link};
use std::time::Duration;
use tokio::runtime::Handle;
use tokio::sync::oneshot;

const REDIAL_PAUSE: Duration = Duration::from_millis(500);
/// So that a server that floods cannot hold up a frame.
const MAX_PACKETS_A_FRAME: usize = 256;

enum Line {
    Dialing(oneshot::Receiver<Result<Link, Goodbye>>),
    Up(Link),
    Down,
}

pub struct Client {
    session: Session,
    dialer: Dialer,
    runtime: Handle,
    line: Line,
    /// The time since we last had a seat, or else since the server first answered. With none, it
    /// never has, and we do not try again.
    unseated_for: Option<Duration>,
}

impl Client {
    /// Call this inside a tokio runtime. It does not wait; the session's phase tells how it goes.
    pub fn connect(dialer: Dialer, login: Login, library: Library) -> Client {
        let (session, runtime) = (Session::new(login, library), Handle::current());
        let mut client = Client { session, dialer, runtime, line: Line::Down, unseated_for: None };
        client.dial(Duration::ZERO);
        client
    }

    /// Once a frame: receives, runs the ticks that are due, and sends.
    pub fn advance(&mut self, elapsed: Duration, input: impl FnMut(&Game, u8) -> Input) {
        self.unseated_for = match self.session.phase() {
            Phase::Loading { .. } | Phase::Playing(_) => Some(Duration::ZERO),
            _ => self.unseated_for.map(|time| time + elapsed),
        };
        if let Some(goodbye) = self.receive() {
            self.hang_up(goodbye);
        }
        self.session.advance(elapsed, input);
        self.send();
    }

    /// Returns why the line went down, if it did.
    fn receive(&mut self) -> Option<Goodbye> {
        if let Line::Dialing(answer) = &mut self.line {
            match answer.try_recv().ok()? {
                Ok(link) => {
                    self.line = Line::Up(link);
                    self.unseated_for.get_or_insert_default();
                }
                Err(goodbye) => return Some(goodbye),
            }
        }
        let Line::Up(link) = &mut self.line else { return None };
        for packet in std::iter::from_fn(|| link.poll()).take(MAX_PACKETS_A_FRAME) {
            match packet {
                Packet::Goodbye(goodbye) => return Some(goodbye),
                packet => self.session.receive(packet),
            }
        }
        None
    }

    fn hang_up(&mut self, goodbye: Goodbye) {
        let in_time =
            self.unseated_for.is_some_and(|t| t.as_secs_f64() < RECONNECT_WINDOW.seconds());
        let gave_up = matches!(self.session.phase(), Phase::Ended(_));
        if goodbye.accidental && in_time && !gave_up {
            let cause = match self.session.phase() {
                Phase::Reconnecting(first_cause) => first_cause.clone(),
                _ => goodbye,
            };
            self.session.rejoin(cause);
            self.dial(REDIAL_PAUSE);
        } else {
            self.session.receive(Packet::Goodbye(goodbye));
            self.line = Line::Down;
        }
    }

    fn dial(&mut self, pause: Duration) {
        let (dialer, (answer, awaited)) = (self.dialer.clone(), oneshot::channel());
        self.line = Line::Dialing(awaited);
        self.runtime.spawn(async move {
            tokio::time::sleep(pause).await;
            _ = answer.send(dialer.dial().await);
        });
    }

    fn send(&mut self) {
        if let Line::Up(link) = &self.line {
            std::iter::from_fn(|| self.session.poll_send()).for_each(|packet| link.send(packet));
        }
    }

    pub fn session(&self) -> &Session {
        &self.session
    }

    pub fn session_mut(&mut self) -> &mut Session {
        &mut self.session
    }

    pub fn round_trip(&self) -> Option<Duration> {
        let Line::Up(link) = &self.line else { return None };
        Some(link.round_trip())
    }

    /// Says goodbye, and gives that a moment to go out before the program ends.
    pub async fn leave(mut self) {
        self.session.leave();
        self.send();
        let delay_ms = self.dialer.faults.latency_ms / 2 + self.dialer.faults.jitter_ms + 30;
        let pause = async move { tokio::time::sleep(Duration::from_millis(delay_ms.into())).await };
        _ = self.runtime.spawn(pause).await;
    }
}
