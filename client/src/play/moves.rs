//! From one server to another. The game that is being played goes on until the next has let us in.

use super::App;
use super::connection::{Connection, Starting};
use crate::menu::{Page, Plan, Venue};
use crate::words;
use cub3d_core::{Login, Phase};
use cub3d_cub::Source;
use cub3d_render::palette;
use cub3d_sim::Input;
use cub3d_transport::{DEFAULT_PORT, ServerAddress};
use std::net::Ipv6Addr;
use std::time::Duration;

/// How long the window stays to show why the game ended, unless a key closes it.
const FAILURE_SHOWN: Duration = Duration::from_secs(10);

/// A server that has yet to start, or to answer.
pub struct Attempt {
    step: Step,
    /// Leaving the page that began it gives it up.
    page: Option<Page>,
}

enum Step {
    Hosting(Starting),
    Joining(Box<Connection>),
}

impl App {
    pub(super) fn host(&mut self, plan: &Plan) {
        if self.connection.venue == Venue::Hosted {
            // That frees the port.
            self.go_home();
        }
        let mut settings = self.flags.server_settings();
        plan.apply_to(&mut settings);
        let usual = self.flags.listen.unwrap_or((Ipv6Addr::UNSPECIFIED, DEFAULT_PORT).into());
        let (listen, seats) = (plan.is_open.then_some(usual), self.seats.wishes());
        self.menu.tell(format!("Loading {}…", words::map(&plan.map.file_name())), palette::ACCENT);
        self.give_up_attempt();
        let starting = self.network.start_hosting(plan.map.clone(), settings, listen, seats);
        self.attempt = Some(Attempt { step: Step::Hosting(starting), page: self.menu.page() });
    }

    pub(super) fn join(&mut self, address: ServerAddress, password: String) {
        self.menu.tell(format!("Connecting to {address}…"), palette::ACCENT);
        self.give_up_attempt();
        let connection = self.network.join(address, Login { password, seats: self.seats.wishes() });
        let step = Step::Joining(connection.into());
        self.attempt = Some(Attempt { step, page: self.menu.page() });
    }

    pub(super) fn give_up_attempt(&mut self) {
        if let Some(Attempt { step: Step::Joining(connection), .. }) = self.attempt.take() {
            connection.close();
        }
    }

    pub(super) fn follow_attempt(&mut self, elapsed: Duration) {
        if self.attempt.as_ref().is_some_and(|attempt| attempt.page != self.menu.page()) {
            self.give_up_attempt();
        }
        let Some(Attempt { step, page }) = self.attempt.take() else { return };
        let unfinished = match step {
            Step::Hosting(starting) => self.follow_hosting(starting),
            Step::Joining(connection) => self.follow_joining(connection, elapsed),
        };
        self.attempt = unfinished.map(|step| Attempt { step, page });
    }

    fn follow_hosting(&mut self, mut starting: Starting) -> Option<Step> {
        match starting.poll() {
            None => return Some(Step::Hosting(starting)),
            Some(Err(error)) => {
                self.menu.tell(words::sentence(&error.to_string()), palette::WARNING)
            }
            Some(Ok(connection)) if connection.venue == Venue::Hosted => {
                self.move_to(connection);
                self.menu.open(0);
                self.menu.enter(Page::Invite);
            }
            Some(Ok(connection)) => {
                self.move_to(connection);
                self.close_menu();
            }
        }
        None
    }

    fn follow_joining(
        &mut self,
        mut connection: Box<Connection>,
        elapsed: Duration,
    ) -> Option<Step> {
        connection.client.advance(elapsed, |_, _| Input::default());
        match connection.client.session().phase() {
            Phase::Joining | Phase::Reconnecting(_) => return Some(Step::Joining(connection)),
            Phase::Ended(reason) => self.menu.tell(words::sentence(&reason.text), palette::WARNING),
            Phase::Loading { .. } | Phase::Playing(_) => {
                connection.has_played = true;
                self.move_to(*connection);
                self.close_menu();
            }
        }
        None
    }

    pub(super) fn go_home(&mut self) {
        let hub = Source::hub();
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
            cub3d_cli::note!("cub3d: {reason}");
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
