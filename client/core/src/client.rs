//! A session on a link, which it dials again by itself if the link is lost.

use crate::{AssetCache, Game, Login, Phase, Session};
use cub3d_protocol::limits::RECONNECT_WINDOW;
use cub3d_protocol::{DisconnectReason, Link, Packet, Route};
use cub3d_sim::Input;
use std::time::Duration;

/// The most packets read in a frame, so that a server that floods cannot hold one up.
const MAX_PACKETS_A_FRAME: usize = 256;

pub struct Client {
    session: Session,
    link: Box<dyn Link>,
    /// The time since we last had a seat, or else since the server first answered. With none, it
    /// never has, and we do not try again.
    unseated_for: Option<Duration>,
}

impl Client {
    /// The session's phase tells how joining goes.
    pub fn new(link: impl Link + 'static, login: Login, assets: AssetCache) -> Client {
        Client { session: Session::new(login, assets), link: Box::new(link), unseated_for: None }
    }

    /// Once a frame: receives, runs the ticks that are due, and sends.
    pub fn advance(&mut self, elapsed: Duration, input: impl FnMut(&Game, u8) -> Input) {
        self.unseated_for = match self.session.phase() {
            Phase::Loading { .. } | Phase::Playing(_) => Some(Duration::ZERO),
            _ => self.unseated_for.map(|time| time + elapsed),
        };
        for _ in 0..MAX_PACKETS_A_FRAME {
            let packet = self.link.poll();
            if self.unseated_for.is_none() && self.round_trip().is_some() {
                self.unseated_for = Some(Duration::ZERO);
            }
            match packet {
                Some(Packet::Disconnect(reason)) => self.lose_link(reason),
                Some(packet) => self.session.receive(packet),
                None => break,
            }
        }
        self.session.advance(elapsed, input);
        self.send();
    }

    fn lose_link(&mut self, reason: DisconnectReason) {
        let in_time =
            self.unseated_for.is_some_and(|it| it.as_secs_f64() < RECONNECT_WINDOW.seconds());
        let cause = match self.session.phase() {
            Phase::Ended(_) => return,
            _ if !(reason.accidental && in_time) => {
                return self.session.receive(Packet::Disconnect(reason));
            }
            Phase::Reconnecting(first_cause) => first_cause.clone(),
            _ => reason,
        };
        self.session.rejoin(cause);
        self.link.redial();
    }

    /// The session's packets wait until the link is up.
    fn send(&mut self) {
        if self.round_trip().is_some() {
            std::iter::from_fn(|| self.session.poll_send())
                .for_each(|packet| self.link.send(packet));
        }
    }

    pub fn session(&self) -> &Session {
        &self.session
    }

    pub fn session_mut(&mut self) -> &mut Session {
        &mut self.session
    }

    pub fn round_trip(&self) -> Option<Duration> {
        self.link.round_trip()
    }

    pub fn route(&self) -> Route {
        self.link.route()
    }

    /// Tells the server, and returns how long the program must keep running for that to go out.
    #[must_use]
    pub fn leave(&mut self) -> Duration {
        self.session.leave();
        self.send();
        self.link.parting_time()
    }
}
