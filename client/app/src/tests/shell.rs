//! A shell with no window or socket: a link is a call into a `Host`, and a frame is one tick.

use super::{catalog, load, usual_setup};
use crate::connection::{
    Audience, Destination, GameSetup, Invite, JoinTarget, ServerConnection, ServerKind,
};
use crate::settings::UserSettings;
use crate::stored::{ListedSave, Sought};
use crate::{App, AppEvent, AppRequest, Graphics, Play};
use cub3d_core::{AssetCache, Client, Login};
use cub3d_host::{Host, HostedMap, Origin, PeerId, Settings};
use cub3d_input::{Button, Key, WindowEvent};
use cub3d_protocol::{Hash, Link, Packet, UserInfo};
use cub3d_render::Canvas;
use cub3d_sim::TICK;
use std::collections::{BTreeMap, VecDeque};
use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::Duration;

pub const ROOM: &str = "1111111\n1E000W1\n1000001\n1E000W1\n1111111";

#[derive(Clone)]
pub struct TestServer(Arc<Mutex<Served>>);

pub struct Served {
    pub host: Host,
    inboxes: BTreeMap<PeerId, VecDeque<Packet>>,
}

impl TestServer {
    pub fn start(name: &str, text: &str, settings: Settings) -> TestServer {
        let map = HostedMap::new(load(name, text));
        let host = Host::new(map, Settings { max_players: 8, ..settings });
        TestServer(Arc::new(Mutex::new(Served { host, inboxes: BTreeMap::new() })))
    }

    pub fn lock(&self) -> MutexGuard<'_, Served> {
        self.0.lock().unwrap()
    }

    pub fn names(&self) -> Vec<String> {
        self.lock().host.status().players.into_iter().map(|it| it.profile.name).collect()
    }

    pub fn tick(&self) {
        let Served { host, inboxes } = &mut *self.lock();
        host.tick();
        while let Some((peer, packet)) = host.poll_send() {
            inboxes.entry(peer).or_default().push_back(packet);
        }
    }

    pub fn link(&self, name: &str) -> impl Link + use<> {
        let key = Hash::of(name.as_bytes());
        let peer = self.lock().host.connect(key, Origin::Network(([192, 0, 2, 1], 1).into()));
        DirectLink(self.clone(), peer)
    }

    pub fn client(&self, login: Login) -> Client {
        Client::new(self.link(&login.seats[0].name), login, AssetCache::in_memory())
    }

    fn connect(
        &self,
        kind: ServerKind,
        target: JoinTarget,
        seats: Vec<UserInfo>,
    ) -> Box<ServerConnection> {
        let client = self.client(Login { password: target.password.clone(), seats });
        Box::new(ServerConnection { client, kind, target, server: None })
    }
}

struct DirectLink(TestServer, PeerId);

impl Link for DirectLink {
    fn poll(&mut self) -> Option<Packet> {
        self.0.lock().inboxes.get_mut(&self.1)?.pop_front()
    }

    fn send(&mut self, packet: Packet) {
        self.0.lock().host.receive(self.1, packet);
    }

    fn round_trip(&self) -> Option<Duration> {
        Some(TICK)
    }

    fn redial(&mut self) {
        panic!("no link here is lost by accident");
    }

    fn parting_time(&self) -> Duration {
        Duration::ZERO
    }
}

pub struct TestShell {
    pub app: App<Play>,
    pub answers: Vec<AppEvent>,
    /// The server that the app started last.
    pub own: TestServer,
    /// The server at `den:1` and `DEN@meet:1`, whose password is `pw`.
    pub den: TestServer,
    pub seen: Seen,
    /// Whether a request to host is left unanswered.
    pub is_slow: bool,
}

/// What the app has asked of its shell.
#[derive(Default)]
pub struct Seen {
    pub is_captured: bool,
    pub input_mode: crate::InputMode,
    pub is_fullscreen: bool,
    pub is_searching: bool,
    pub listed_at: Option<String>,
    pub title: String,
    pub clipboard: String,
    /// The characters that fonts were sought for.
    pub fonts_for: String,
    pub saved: Option<UserSettings>,
    pub setup: Option<GameSetup>,
    pub saves: Vec<ListedSave>,
    pub opened: Vec<(Sought, Option<PathBuf>)>,
    /// Each server that was started, left or given up, in order.
    pub moves: Vec<String>,
    pub failure: Option<String>,
    pub has_quit: bool,
}

impl TestShell {
    /// The app starts in a map of its own, or with a password joins `den:1`.
    pub fn start(map: &str, players: u8, password: Option<&str>) -> TestShell {
        let settings = UserSettings::default();
        let own = TestServer::start("hub.cub", map, Settings::default());
        let locked = Settings { password: "pw".into(), ..Settings::default() };
        let den = TestServer::start("den.cub", ROOM, locked);
        let seats = (0..players).map(|seat| settings.user_info(seat)).collect();
        let connection = match password.map(String::from) {
            Some(password) => den.connect(
                ServerKind::Remote,
                JoinTarget { address: "den:1".into(), password },
                seats,
            ),
            None => own.connect(ServerKind::Home, JoinTarget::default(), seats),
        };
        let play = Play::new(connection, players, catalog(), usual_setup(), &settings);
        let (app, answers) =
            (App::new(play, settings, Graphics::default(), 1).0, vec![AppEvent::HasFocus(true)]);
        TestShell { app, answers, own, den, seen: Seen::default(), is_slow: false }
    }

    /// Returns the frame's pixels, 160 by 90.
    pub fn frame(&mut self, input: impl IntoIterator<Item = AppEvent>) -> Vec<u32> {
        [&self.own, &self.den].into_iter().for_each(TestServer::tick);
        let (events, mut pixels) =
            (self.answers.drain(..).chain(input).collect(), vec![0; 160 * 90]);
        for request in self.app.frame(events, TICK, Some(&mut Canvas::new(&mut pixels, 160, 90))) {
            self.serve(request);
        }
        pixels
    }

    #[track_caller]
    pub fn until(&mut self, is_done: impl Fn(&TestShell) -> bool) {
        for _ in 0..1000 {
            self.frame([]);
            if is_done(self) {
                return;
            }
        }
        panic!("it never happened");
    }

    pub fn tap(&mut self, key: Key) {
        self.click(Button::Key(key));
    }

    pub fn click(&mut self, button: Button) {
        self.frame(
            [WindowEvent::Pressed(button), WindowEvent::Released(button)].map(AppEvent::Window),
        );
    }

    pub fn write(&mut self, text: &str) {
        self.frame(text.chars().map(WindowEvent::Text).map(AppEvent::Window));
    }

    fn serve(&mut self, request: AppRequest) {
        let TestShell { answers, seen, .. } = self;
        match request {
            AppRequest::CapturePointer(on) => seen.is_captured = on,
            AppRequest::Fullscreen(on) => seen.is_fullscreen = on,
            AppRequest::SearchLan(on) => seen.is_searching = on,
            AppRequest::ListGames(at) => seen.listed_at = at,
            AppRequest::Title(title) => seen.title = title,
            AppRequest::Paste => answers.push(AppEvent::Pasted(seen.clipboard.clone())),
            AppRequest::Copy(text) => {
                seen.clipboard = text;
                answers.push(AppEvent::Copied(Ok(())));
            }
            AppRequest::SaveSettings(settings) => seen.saved = Some(*settings),
            AppRequest::Connect(Destination::Join(target), seats) => {
                answers.push(AppEvent::Connected(match target.name() {
                    "den:1" | "DEN@meet:1" => {
                        Ok(self.den.connect(ServerKind::Remote, target, seats))
                    }
                    _ => Err("that is no address".into()),
                }));
            }
            AppRequest::Connect(Destination::Host(_), _) if self.is_slow => {}
            AppRequest::Connect(Destination::Host(setup), seats) => {
                let settings = Settings {
                    ruleset: cub3d_world::modes::ALL[setup.mode],
                    ..Settings::default()
                };
                let maps = catalog().maps;
                let name = maps.get(setup.map).map_or("dropped.cub", |(name, _)| name);
                self.own = TestServer::start(name, ROOM, settings);
                let kind = if setup.is_open { ServerKind::Hosted } else { ServerKind::Private };
                answers.push(AppEvent::Connected(Ok(self.own.connect(
                    kind,
                    JoinTarget::default(),
                    seats,
                ))));
                let (address, label, text) = ("ours:1".into(), "here".into(), "ours:1#key".into());
                answers.extend(setup.is_open.then(|| {
                    AppEvent::Audience(Audience {
                        code: Some("OURS@meet:1".into()),
                        invites: vec![Invite { address, label, text }],
                        ..Audience::default()
                    })
                }));
                seen.moves.push(format!("start {kind:?}"));
                seen.setup = Some(setup);
            }
            AppRequest::ChangeGame(setup) => {
                answers.push(AppEvent::GameChanged(Ok(())));
                seen.moves.push("change".into());
                seen.setup = Some(setup);
            }
            AppRequest::Save(name) => {
                let (id, contents) = (format!("{name:?}"), Ok(Default::default()));
                seen.saves.insert(0, ListedSave { id, name, contents });
                answers.push(AppEvent::Saved(Ok(())));
            }
            AppRequest::ListSaves => answers.push(AppEvent::Saves(seen.saves.clone())),
            AppRequest::DeleteSave(id) => seen.saves.retain(|it| it.id != id),
            AppRequest::Open(sought, path) => seen.opened.push((sought, path)),
            AppRequest::CancelConnect => seen.moves.push("cancel".into()),
            AppRequest::StartHub(seats) => {
                self.own = TestServer::start("hub.cub", ROOM, Settings::default());
                let hub = self.own.connect(ServerKind::Home, JoinTarget::default(), seats);
                answers.push(AppEvent::HubStarted(Ok(hub)));
                seen.moves.push("start Home".into());
            }
            AppRequest::Close(mut connection) => {
                _ = connection.client.leave();
                seen.moves.push(format!("leave {:?}", connection.kind));
            }
            AppRequest::Decode(job) => answers.push(AppEvent::Decoded(job.run(true))),
            AppRequest::InputMode(mode) => seen.input_mode = mode,
            AppRequest::FindFonts(characters) => seen.fonts_for.extend(characters),
            AppRequest::Fail(reason) => assert_eq!(seen.failure.replace(reason), None),
            AppRequest::Quit => seen.has_quit = true,
        }
    }
}
