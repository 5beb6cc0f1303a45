//! A server inside the page, for playing alone: the real `Host`, whose link is a queue.

use crate::art::Lack;
use cub3d_bot::Skill;
use cub3d_bots::Bots;
use cub3d_cub::{Options, Source};
use cub3d_host::{BestScores, Host, HostedMap, Kept, MapName, MapRequest, Origin, PeerId};
use cub3d_host::{SavedGame, Settings};
use cub3d_protocol::{DisconnectReason, Hash, Link, Packet};
use cub3d_sim::TICK;
use std::collections::VecDeque;
use std::net::Ipv4Addr;
use std::sync::{Arc, Mutex, MutexGuard, Weak};
use std::time::Duration;

/// Ticks that are late by less than this are made up. After a longer stall the time is lost.
const MAX_ARREARS: Duration = Duration::from_millis(100);

/// The server runs for as long as its link is kept.
pub struct LocalLink(Arc<Mutex<LocalServer>>);

/// What the shell keeps time with, and saves the game by.
pub struct LocalHandle(Weak<Mutex<LocalServer>>);

pub struct LocalGame {
    pub map: Source,
    pub settings: Settings,
    pub skill: Skill,
    pub saved: Option<SavedGame>,
    pub playthrough: u32,
    pub best_scores: BestScores,
}

struct LocalServer {
    state: State,
    options: Options,
    lack: Lack,
    to_player: VecDeque<Packet>,
}

enum State {
    Loading(Box<LocalGame>),
    Running(Box<Running>),
    Failed(String),
}

struct Running {
    host: Host,
    bots: Bots,
    player: PeerId,
    arrears: Duration,
    /// The map that the host waits for.
    request: Option<MapRequest>,
}

/// The link comes up once the maps and their art are here.
pub fn start(game: LocalGame, options: Options) -> (LocalLink, LocalHandle) {
    let options = Options { goal: game.settings.goal_in(&game.map), ..options };
    let (state, (lack, to_player)) = (State::Loading(game.into()), Default::default());
    let server = Arc::new(Mutex::new(LocalServer { state, options, lack, to_player }));
    let handle = LocalHandle(Arc::downgrade(&server));
    (LocalLink(server), handle)
}

impl LocalHandle {
    /// False once the server has ended.
    pub fn advance(&self, elapsed: Duration) -> bool {
        self.0.upgrade().map(|server| LocalLink(server).server().advance(elapsed)).is_some()
    }

    /// How its start went. None while it is loading.
    pub fn outcome(&self) -> Option<Result<(), String>> {
        match &LocalLink(self.0.upgrade()?).server().state {
            State::Loading(_) => None,
            State::Running(_) => Some(Ok(())),
            State::Failed(fault) => Some(Err(fault.clone())),
        }
    }

    pub fn with_host<T>(&self, work: impl FnOnce(&mut Host) -> T) -> Option<T> {
        match &mut LocalLink(self.0.upgrade()?).server().state {
            State::Running(running) => Some(work(&mut running.host)),
            _ => None,
        }
    }
}

impl LocalServer {
    fn advance(&mut self, elapsed: Duration) {
        let LocalServer { state, options, lack, to_player } = self;
        match state {
            State::Loading(game) => match lack.attempt(|| Running::start(game, options)) {
                None => {}
                Some(Ok(running)) => *state = State::Running(running),
                Some(Err(fault)) => {
                    to_player.push_back(Packet::Disconnect(DisconnectReason::deliberate(&fault)));
                    *state = State::Failed(fault);
                }
            },
            State::Running(running) => {
                running.load_map(options, lack);
                running.arrears = (running.arrears + elapsed).min(MAX_ARREARS);
                while let Some(rest) = running.arrears.checked_sub(TICK) {
                    running.arrears = rest;
                    running.tick(to_player);
                }
            }
            State::Failed(_) => {}
        }
    }
}

impl Running {
    fn start(game: &LocalGame, options: &Options) -> Result<Box<Running>, String> {
        let (first, key) = (load(&game.map, options)?, Hash::of(b"the page's player"));
        let mut host =
            Host::new(first.clone(), Settings { owner: Some(key), ..game.settings.clone() });
        host.set_best_scores(game.best_scores.clone());
        host.keep_campaigns(Kept::All, game.playthrough);
        if let Some(saved) = game.saved.clone() {
            let load = |map: &Source, project| load(map, &Options { project, ..options.clone() });
            host.resume(saved.open(first, load)?)?;
        }
        let player = host.connect(key, Origin::Network((Ipv4Addr::LOCALHOST, 0).into()));
        let bots = Bots::new(&game.settings, game.skill);
        Ok(Box::new(Running { host, bots, player, arrears: Duration::ZERO, request: None }))
    }

    fn tick(&mut self, to_player: &mut VecDeque<Packet>) {
        self.host.hear(self.player);
        self.bots.play(&mut self.host);
        self.host.tick();
        while let Some((peer, packet)) = self.host.poll_send() {
            match peer == self.player {
                true => to_player.push_back(packet),
                false => self.bots.send(peer, packet),
            }
        }
    }

    fn load_map(&mut self, options: &Options, lack: &mut Lack) {
        let Some(request) = self.request.take().or_else(|| self.host.poll_map_request()) else {
            return;
        };
        let options = Options { goal: request.goal(), ..options.clone() };
        match lack.attempt(|| load_named(&request.name, &options)) {
            Some(map) => self.host.map_loaded(request, map),
            None => self.request = Some(request),
        }
    }
}

fn load_named(name: &MapName, options: &Options) -> Result<Arc<HostedMap>, String> {
    match name {
        MapName::Typed(text) => {
            let source = Source::builtin(&format!("maps/{}.cub", text.trim_end_matches(".cub")));
            load(&source.ok_or("no built-in map has that name")?, options)
        }
        MapName::Listed(source) => load(source, options),
        MapName::Exit(exit) => {
            let options = Options { project: Some(exit.project().clone()), ..options.clone() };
            load(&exit.destination()?, &options)
        }
    }
}

fn load(source: &Source, options: &Options) -> Result<Arc<HostedMap>, String> {
    let mut report = cub3d_cub::load(&source.canonical(options.files), options);
    report.map.take().map(HostedMap::new).ok_or_else(|| report.summary())
}

impl LocalLink {
    fn server(&self) -> MutexGuard<'_, LocalServer> {
        self.0.lock().expect("a panic ends the page's module")
    }
}

impl Link for LocalLink {
    fn poll(&mut self) -> Option<Packet> {
        self.server().to_player.pop_front()
    }

    fn send(&mut self, packet: Packet) {
        if let State::Running(running) = &mut self.server().state {
            running.host.receive(running.player, packet);
        }
    }

    fn round_trip(&self) -> Option<Duration> {
        matches!(self.server().state, State::Running(_)).then_some(Duration::ZERO)
    }

    fn redial(&mut self) {
        let reason = DisconnectReason::deliberate("the game has stopped");
        self.server().to_player.push_back(Packet::Disconnect(reason));
    }

    fn parting_time(&self) -> Duration {
        Duration::ZERO
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use cub3d_core::{AssetCache, Client, Login, Phase};

    fn play(map: Source, settings: Settings) -> (Client, LocalHandle) {
        let (skill, saved, playthrough, best_scores) = Default::default();
        let game = LocalGame { map, settings, skill, saved, playthrough, best_scores };
        let (link, clock) = start(game, Options::default());
        let mut client = Client::new(link, Login::named("Ada"), AssetCache::in_memory());
        for _ in 0..120 {
            assert!(clock.advance(TICK));
            client.advance(TICK, |_, _| Default::default());
        }
        (client, clock)
    }

    #[test]
    fn a_player_and_bots_get_in_and_the_server_ends_with_its_link() {
        let settings = Settings { max_players: 8, bots: 3, ..Settings::default() };
        let (client, clock) = play(Source::hub(), settings);
        assert!(client.session().game().is_some());
        assert_eq!(client.session().players().len(), 4);
        drop(client);
        assert!(!clock.advance(TICK));
    }

    #[test]
    fn a_map_that_cannot_be_played_ends_the_session_with_its_fault() {
        let map = Source::Text { name: "open.cub".into(), text: "111\n1N0\n111".into() };
        let (client, _) = play(map, Settings::default());
        let Phase::Ended(reason) = client.session().phase() else { panic!("it went on") };
        assert!(reason.text.contains("open.cub"), "{reason}");
    }
}
