//! The server that we are on, and the move to another. Play goes on until the next has let us in.

use crate::connection::{
    Connected, Destination, GameSetup, JoinTarget, ServerConnection, ServerKind,
};
use crate::shell::{AppRequest, ShellProxy};
use cub3d_core::{Client, Phase, Session};
use cub3d_protocol::{Request, Route, UserInfo};
use cub3d_sim::Input;
use std::time::Duration;

pub struct Servers {
    current: Box<ServerConnection>,
    /// What the current server was started with, and what the next is to be, if they are ours.
    setups: (GameSetup, GameSetup),
    /// Whether the current server has ever let us into a level.
    has_played: bool,
    /// What the current server was last told.
    wants_pause: bool,
    attempt: Option<ConnectAttempt>,
    awaits_hub: bool,
    /// The server that dropped us.
    lost: Option<JoinTarget>,
    /// What the player was last told of the way to the current server.
    told_route: Option<Route>,
}

enum ConnectAttempt {
    Queued(Destination, Vec<UserInfo>),
    Requested,
    Answered(Connected),
}

impl Servers {
    pub fn new(current: Box<ServerConnection>, setup: GameSetup) -> Servers {
        let (has_played, wants_pause, attempt, awaits_hub, lost) = Default::default();
        let setups = (setup, GameSetup::default());
        Servers {
            current,
            setups,
            has_played,
            wants_pause,
            attempt,
            awaits_hub,
            lost,
            told_route: None,
        }
    }

    pub fn current(&self) -> &ServerConnection {
        &self.current
    }

    pub fn client(&mut self) -> &mut Client {
        &mut self.current.client
    }

    pub fn session(&self) -> &Session {
        self.current.client.session()
    }

    pub fn session_mut(&mut self) -> &mut Session {
        self.current.client.session_mut()
    }

    /// What the game was started with, if we host it for friends.
    pub fn hosted(&self) -> Option<&GameSetup> {
        (self.current.kind == ServerKind::Hosted).then_some(&self.setups.0)
    }

    pub fn lost(&self) -> Option<&JoinTarget> {
        self.lost.as_ref()
    }

    /// Whether the current server is about to give way to our own hub.
    pub fn awaits_hub(&self) -> bool {
        self.awaits_hub
    }

    pub fn note_level_started(&mut self) {
        self.has_played = true;
    }

    /// Which way a game that was joined by its code has turned out to go.
    pub fn route(&self) -> Option<Route> {
        self.current.target.is_code().then(|| self.current.client.route())
    }

    /// The route, if the player has yet to be told of it.
    pub fn take_new_route(&mut self) -> Option<Route> {
        let route = self.route();
        let told = std::mem::replace(&mut self.told_route, route);
        route.filter(|_| told != route)
    }

    pub fn set_paused(&mut self, paused: bool) {
        if self.session().game().is_some() && self.wants_pause != paused {
            self.wants_pause = paused;
            self.session_mut().request(Request::Pause(paused));
        }
    }

    pub fn connect(
        &mut self,
        destination: Destination,
        seats: Vec<UserInfo>,
        shell: &mut ShellProxy,
    ) {
        self.cancel(shell);
        if let Destination::Host(setup) = &destination {
            self.setups.1 = setup.clone();
            if self.hosted().is_some() {
                // Leaving the server that we host frees its port for the next.
                self.go_to_hub(seats.clone(), shell);
            }
        }
        self.attempt = Some(ConnectAttempt::Queued(destination, seats));
    }

    pub fn cancel(&mut self, shell: &mut ShellProxy) {
        match self.attempt.take() {
            Some(ConnectAttempt::Requested) => shell.request(AppRequest::CancelConnect),
            Some(ConnectAttempt::Answered(Ok(next))) => shell.request(AppRequest::Close(next)),
            _ => {}
        }
    }

    pub fn connected(&mut self, answer: Connected) {
        self.attempt = Some(ConnectAttempt::Answered(answer));
    }

    /// Call on each frame. Returns how the attempt has ended, if it just has.
    pub fn advance(
        &mut self,
        elapsed: Duration,
        shell: &mut ShellProxy,
    ) -> Option<Result<(), String>> {
        let mut next = match self.attempt.take_if(|_| !self.awaits_hub)? {
            ConnectAttempt::Answered(Ok(next)) => next,
            ConnectAttempt::Answered(Err(reason)) => return Some(Err(reason)),
            unanswered => {
                if let ConnectAttempt::Queued(destination, seats) = unanswered {
                    shell.request(AppRequest::Connect(destination, seats));
                }
                self.attempt = Some(ConnectAttempt::Requested);
                return None;
            }
        };
        let is_remote = next.kind == ServerKind::Remote;
        next.client.advance(elapsed, |_, _| Input::default());
        match next.client.session().phase() {
            Phase::Ended(reason) if is_remote => return Some(Err(reason.text.clone())),
            Phase::Joining | Phase::Reconnecting(_) if is_remote => {
                self.connected(Ok(next));
                return None;
            }
            _ => self.switch_to(next, shell),
        }
        (self.has_played, self.lost) = (is_remote, None);
        self.setups.0 = std::mem::take(&mut self.setups.1);
        Some(Ok(()))
    }

    pub fn go_to_hub(&mut self, seats: Vec<UserInfo>, shell: &mut ShellProxy) {
        if !std::mem::replace(&mut self.awaits_hub, true) {
            shell.request(AppRequest::StartHub(seats));
        }
    }

    /// Gives up a server that cannot go on. False if the program cannot either: the game never
    /// began, which a script must be able to see, or the server was the hub itself.
    pub fn fall_back_to_hub(&mut self, seats: Vec<UserInfo>, shell: &mut ShellProxy) -> bool {
        let ServerConnection { kind, target, .. } = &*self.current;
        let can_go_on = self.has_played && *kind != ServerKind::Home;
        if can_go_on {
            self.lost = (*kind == ServerKind::Remote).then(|| target.clone());
            self.go_to_hub(seats, shell);
        }
        can_go_on
    }

    pub fn switch_to(&mut self, next: Box<ServerConnection>, shell: &mut ShellProxy) {
        shell.request(AppRequest::Close(std::mem::replace(&mut self.current, next)));
        (self.has_played, self.wants_pause, self.awaits_hub) = (false, false, false);
        self.told_route = None;
    }

    pub fn close(mut self, shell: &mut ShellProxy) {
        self.cancel(shell);
        shell.request(AppRequest::Close(self.current));
    }
}
