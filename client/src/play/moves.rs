//! From one server to another. The game that is being played goes on until the next has let us in.

use super::App;
use super::connection::Connection;
use crate::menu::{Page, Plan, Venue};
use crate::words;
use cub3d_core::{Login, Phase};
use cub3d_cub::Source;
use cub3d_render::palette;
use cub3d_server::StartError;
use cub3d_sim::Input;
use cub3d_transport::{DEFAULT_PORT, ServerAddress};
use std::net::{Ipv6Addr, SocketAddr};
use std::time::Duration;

/// How long the window stays to show why the game ended, unless a key closes it.
const FAILURE_SHOWN: Duration = Duration::from_secs(10);

/// A server that has yet to answer.
pub struct Attempt {
    connection: Connection,
    /// Leaving the page that began it gives it up.
    page: Option<Page>,
}

impl App {
    pub(super) fn host(&mut self, plan: &Plan) {
        if self.connection.venue == Venue::Hosted {
            // That frees the port.
            self.go_home();
        }
        let mut settings = self.flags.server_settings();
        plan.apply_to(&mut settings);
        let start =
            |listen| self.network.host(&plan.map, settings.clone(), listen, self.seats.wishes());
        let usual = self.flags.listen.unwrap_or((Ipv6Addr::UNSPECIFIED, DEFAULT_PORT).into());
        let started =
            start(plan.is_open.then_some(usual)).or_else(|error| match error.downcast_ref() {
                // Any port will do, since the next page shows it.
                Some(StartError::PortInUse(_)) => start(Some(SocketAddr::new(usual.ip(), 0))),
                _ => Err(error),
            });
        match started {
            Err(error) => {
                return self.menu.tell(words::sentence(&error.to_string()), palette::WARNING);
            }
            Ok(connection) => self.move_to(connection),
        }
        if plan.is_open {
            self.menu.open(0);
            self.menu.enter(Page::Invite);
        } else {
            self.close_menu();
        }
    }

    pub(super) fn join(&mut self, address: ServerAddress, password: String) {
        self.menu.tell(format!("Connecting to {address}…"), palette::ACCENT);
        let connection = self.network.join(address, Login { password, seats: self.seats.wishes() });
        if let Some(earlier) = self.attempt.replace(Attempt { connection, page: self.menu.page() })
        {
            earlier.connection.close();
        }
    }

    pub(super) fn follow_attempt(&mut self, elapsed: Duration) {
        let Some(mut attempt) = self.attempt.take() else { return };
        attempt.connection.client.advance(elapsed, |_, _| Input::default());
        match attempt.connection.client.session().phase() {
            _ if attempt.page != self.menu.page() => attempt.connection.close(),
            Phase::Joining | Phase::Reconnecting(_) => self.attempt = Some(attempt),
            Phase::Ended(goodbye) => {
                self.menu.tell(words::sentence(&goodbye.reason), palette::WARNING)
            }
            Phase::Loading { .. } | Phase::Playing(_) => {
                attempt.connection.has_played = true;
                self.move_to(attempt.connection);
                self.close_menu();
            }
        }
    }

    pub(super) fn go_home(&mut self) {
        let hub = Source::named(None);
        match self.network.host(&hub, Default::default(), None, self.seats.wishes()) {
            Ok(connection) => self.move_to(connection),
            Err(error) => self.fail(error.to_string()),
        }
    }

    /// The game cannot go on. If it never began, neither can the program, so that scripts see it.
    pub(super) fn lose(&mut self, reason: String) {
        if self.failure.is_some()
            || !self.connection.has_played
            || self.connection.venue == Venue::Home
        {
            return self.fail(reason);
        }
        tracing::warn!("disconnected: {reason}");
        let Connection { address, password, venue, .. } = &self.connection;
        let lost = (*venue == Venue::Visited).then(|| (address.clone(), password.clone()));
        self.go_home();
        if self.failure.is_some() {
            return;
        }
        self.lost = lost;
        self.open_menu(0, self.gestures.pad);
        self.menu.tell(format!("Disconnected. {}", words::sentence(&reason)), palette::WARNING);
    }

    /// Only the first cause is told.
    fn fail(&mut self, reason: String) {
        if self.failure.is_none() {
            eprintln!("cub3d: {reason}");
            self.window.capture_pointer(false);
            self.menu.close();
            (self.failure, self.question) = (Some((reason, self.now + FAILURE_SHOWN)), None);
        }
    }

    fn move_to(&mut self, connection: Connection) {
        std::mem::replace(&mut self.connection, connection).close();
        (self.lost, self.question, self.chat) = (None, None, None);
        self.bulletins = Default::default();
    }
}
