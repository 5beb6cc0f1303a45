//! The app's requests about games: joining and listing them, and hosting and saving its own.

use crate::catalog::Hostable;
use crate::errands::Errands;
use crate::{folders, saves};
use cub3d_app::connection::{
    Audience, Destination, GameSetup, JoinTarget, ListedGame, ServerConnection, ServerKind,
};
use cub3d_app::stored::Sought;
use cub3d_app::{AppEvent, AppRequest, Dropped};
use cub3d_catalog::SaveStore;
use cub3d_cli::{DataDir, DiskCache, KnownServers, load_or_create_identity};
use cub3d_core::{AssetCache, Client, Login};
use cub3d_cub::Source;
use cub3d_protocol::UserInfo;
use cub3d_server::{
    ChoiceError, Config, Reach, Server, ServerHandle, StartError, WebError, WebFlags, choose_map,
    find_site,
};
use cub3d_transport::{
    DEFAULT_PORT, Dialer, Discovery, Faults, FoundServer, Identity, Listing, PublicGame,
    ServerAddress, Trust, parse_meeting_point, public_games,
};
use std::io::Write;
use std::net::{Ipv4Addr, Ipv6Addr, SocketAddr};
use std::path::PathBuf;
use std::sync::{Arc, Mutex};
use std::thread::JoinHandle;
use std::time::Duration;
use tokio::runtime::{self, Handle};
use tokio::sync::mpsc;
use tokio::sync::oneshot::{self, error::TryRecvError};

#[cfg(test)]
mod tests;

/// The folder, among the player's data, that the menu records in.
const REPLAYS: &str = "replays";
const LISTING_INTERVAL: Duration = Duration::from_secs(3);

/// With the server's reach, if friends can join it.
type Started = anyhow::Result<(Box<ServerConnection>, Option<Reach>, ServerHandle)>;
type Listed = Result<Vec<ListedGame>, String>;

pub struct Network {
    connector: Connector,
    hostable: Hostable,
    /// Where a game that is hosted from the menu listens.
    listen: SocketAddr,
    /// A server of our own that is loading its map. Dropping the receiver gives it up.
    starting: Option<oneshot::Receiver<Started>>,
    /// Held while a server starts, so that one that was given up frees its port for the next.
    start_lock: Arc<Mutex<()>>,
    searching: Option<JoinHandle<Result<Source, ChoiceError>>>,
    discovery: Option<Discovery>,
    /// Dropping it ends the asking.
    public_games: Option<mpsc::Receiver<Listed>>,
    /// The last server that friends could join, and what the app has been told of it.
    hosted: Option<(Reach, Audience)>,
    /// Our own servers that the app has been handed, of which it plays on the last that still runs.
    own: Vec<ServerHandle>,
    saving: Errands,
    browsing: Errands,
    /// Where the player last looked for a map.
    map_folder: PathBuf,
}

impl Network {
    pub fn new(connector: Connector, hostable: Hostable, listen: Option<SocketAddr>) -> Network {
        let listen = listen.unwrap_or((Ipv6Addr::UNSPECIFIED, DEFAULT_PORT).into());
        let (starting, start_lock, discovery, public_games, hosted) = Default::default();
        Network {
            connector,
            hostable,
            listen,
            starting,
            start_lock,
            searching: None,
            discovery,
            public_games,
            hosted,
            own: Vec::new(),
            saving: Errands::start(),
            browsing: Errands::start(),
            map_folder: ".".into(),
        }
    }

    pub fn adopt(&mut self, server: ServerHandle) {
        self.own.retain(ServerHandle::is_running);
        self.own.push(server);
    }

    /// Waits for the saves that are under way.
    pub fn finish(self) {
        self.saving.finish();
    }

    /// Tells standard output, and from now on the app, how friends can join a server of ours.
    pub fn announce(&mut self, address: &str, reach: Reach) {
        _ = writeln!(cub3d_cli::output(), "listening on {address}");
        let print = |line: &str| _ = writeln!(cub3d_cli::output(), "{line}");
        self.connector.runtime.spawn(reach.clone().announce(print));
        self.hosted = Some((reach, Audience::default()));
    }

    /// Returns the answer, if there is one at once.
    pub fn serve(&mut self, request: AppRequest) -> Option<AppEvent> {
        match request {
            AppRequest::Connect(Destination::Join(JoinTarget { address, password }), seats) => {
                let join = |address| self.connector.join(address, Login { password, seats });
                return Some(AppEvent::Connected(address.parse().map(join)));
            }
            AppRequest::Connect(Destination::Host(setup), seats) => {
                let (map, mut config) = match self.config(&setup) {
                    Ok(game) => game,
                    Err(fault) => return Some(AppEvent::Connected(Err(fault))),
                };
                let listen = setup.is_open.then_some(self.listen);
                // With no word from the command line, the page comes from this game if it has one.
                if let Some(web @ WebFlags { web: None, web_url: None, .. }) = &mut config.web
                    && (web.web_root.is_some() || find_site(None).is_ok())
                {
                    web.web = listen;
                }
                let (connector, lock) = (self.connector.clone(), self.start_lock.clone());
                let (done, starting) = oneshot::channel();
                self.starting = Some(starting);
                std::thread::spawn(move || {
                    let _turn = lock.lock();
                    if !done.is_closed() {
                        _ = done.send(connector.host_on_any_port(&map, config, listen, &seats));
                    }
                });
            }
            AppRequest::CancelConnect => self.starting = None,
            AppRequest::StartHub(seats) => {
                let hub = self.connector.host(&Source::hub(), Config::default(), None, seats);
                let hub = hub.inspect(|(.., server)| self.adopt(server.clone()));
                return Some(AppEvent::HubStarted(hub.map(|it| it.0).map_err(|it| it.to_string())));
            }
            AppRequest::ChangeGame(setup) => {
                let (server, game) = (self.own_server(), self.config(&setup));
                let change = move || {
                    let (map, config) = game?;
                    server?.change_game(&map, &config).map_err(|it| crate::in_brief(&it.into()))
                };
                self.saving.add(|| Some(AppEvent::GameChanged(change())));
            }
            AppRequest::Save(name) => {
                let (server, saves) = (self.own_server(), saves::within(&self.connector.data));
                let save = move || saves.save(server?.save()?, name);
                self.saving.add(|| Some(AppEvent::Saved(save())));
            }
            AppRequest::ListSaves => {
                let saves = saves::within(&self.connector.data);
                self.saving.add(move || Some(AppEvent::Saves(saves.list())));
            }
            AppRequest::DeleteSave(id) => {
                let saves = saves::within(&self.connector.data);
                self.saving.add(move || Some(AppEvent::Saved(Err(saves.0.remove(&id).err()?))));
            }
            AppRequest::Open(sought, path) => self.open(sought, path),
            AppRequest::Close(mut connection) => std::thread::sleep(connection.client.leave()),
            AppRequest::SearchLan(on) => match on.then(cub3d_transport::discover).transpose() {
                Ok(discovery) => self.discovery = discovery,
                Err(error) => return Some(AppEvent::LanGames(Err(error.to_string()))),
            },
            AppRequest::ListGames(at) => {
                self.public_games = at.map(|at| {
                    let (tell, told) = mpsc::channel(1);
                    self.connector.runtime.spawn(keep_listing(at, tell));
                    told
                });
            }
            _ => {}
        }
        None
    }

    fn config(&self, setup: &GameSetup) -> Result<(Source, Config), String> {
        let (data, saves) = (&self.connector.data, saves::within(&self.connector.data));
        let saved = setup.save.as_ref().map(|id| saves.load(id, rand::random())).transpose()?;
        let (map, mut config) = self.hostable.config(setup, saved.as_ref());
        config.meeting.via = meeting_point(setup)?;
        config.record = setup.records.then(|| config.record.unwrap_or(data.file(REPLAYS)));
        config.map_options.stored = data.folders();
        config.saving = Some(saves::saving(saves, saved));
        Ok((map, config))
    }

    fn own_server(&self) -> Result<ServerHandle, String> {
        let server = self.own.iter().rfind(|it| it.is_running());
        server.cloned().ok_or("the game has stopped".into())
    }

    /// Lists a folder, or opens a file as if it had been dropped.
    fn open(&mut self, sought: Sought, path: Option<PathBuf>) {
        let path = match (path, sought) {
            (Some(path), _) if !path.is_dir() => return self.open_dropped(path),
            (Some(path), _) => path,
            (None, Sought::Map) => self.map_folder.clone(),
            (None, Sought::Replay) => {
                let folder = self.connector.data.file(REPLAYS);
                _ = std::fs::create_dir_all(&folder);
                folder
            }
        };
        if sought == Sought::Map {
            self.map_folder.clone_from(&path);
        }
        self.browsing.add(move || {
            let unread = |cause| Dropped::Unreadable(format!("cannot read that folder: {cause}"));
            let listed = folders::list(&path, sought).map_err(unread);
            Some(listed.map_or_else(AppEvent::Dropped, AppEvent::Folder))
        });
    }

    /// Opens a replay, or searches a file or a folder for maps to host. The game goes on meanwhile.
    pub fn open_dropped(&mut self, path: PathBuf) {
        if folders::is_replay_name(&path) {
            return self.browsing.add(move || Some(AppEvent::Dropped(folders::open_replay(&path))));
        }
        let options = self.hostable.map_options();
        self.searching = Some(std::thread::spawn(move || choose_map(Some(&path), &options)));
    }

    /// Call on each frame, for the answers that took time.
    pub fn poll(&mut self) -> impl Iterator<Item = AppEvent> + use<> {
        let started = match self.starting.as_mut().map(oneshot::Receiver::try_recv) {
            None | Some(Err(TryRecvError::Empty)) => None,
            Some(Ok(started)) => Some(started.map_err(|error| crate::in_brief(&error))),
            Some(Err(TryRecvError::Closed)) => Some(Err("the server failed to start".into())),
        };
        self.starting.take_if(|_| started.is_some());
        if let Some(Ok((own, reach, server))) = &started {
            reach.iter().for_each(|reach| self.announce(&own.target.address, reach.clone()));
            self.adopt(server.clone());
        }
        let started = started.map(|started| AppEvent::Connected(started.map(|it| it.0)));
        let audience = self.hosted.as_mut().and_then(|(reach, told)| {
            let now = crate::reach::audience(reach);
            (std::mem::replace(told, now.clone()) != now).then_some(AppEvent::Audience(now))
        });
        let found = self.discovery.as_ref().map(|it| it.servers().into_iter().map(lan_game));
        let nearby = found.map(|games| AppEvent::LanGames(Ok(games.collect())));
        let public = self.public_games.as_mut().and_then(|told| told.try_recv().ok());
        let answers = [started, audience, nearby, public.map(AppEvent::PublicGames)];
        let errands = self.saving.answers().into_iter().chain(self.browsing.answers());
        answers
            .into_iter()
            .flatten()
            .chain(errands)
            .chain(self.poll_dropped().into_iter().flatten())
    }

    fn poll_dropped(&mut self) -> Option<[AppEvent; 2]> {
        let found = self.searching.take_if(|thread| thread.is_finished())?.join();
        let failed = |_| Err(std::io::Error::other("its maps could not be read").into());
        Some(self.hostable.add_dropped(found.unwrap_or_else(failed)))
    }
}

fn meeting_point(setup: &GameSetup) -> Result<Option<ServerAddress>, String> {
    let typed = Some(setup.meeting_point.trim()).filter(|it| setup.is_open && !it.is_empty());
    typed
        .map(parse_meeting_point)
        .transpose()
        .map_err(|fault| format!("the meeting point: {fault}"))
}

async fn keep_listing(at: String, tell: mpsc::Sender<Listed>) {
    let list = async || -> Listed {
        let games = public_games(&parse_meeting_point(&at)?).await.map_err(|it| it.text)?;
        Ok(games.into_iter().map(public_game).collect())
    };
    while !tell.is_closed() && tell.send(list().await).await.is_ok() {
        tokio::time::sleep(LISTING_INTERVAL).await;
    }
}

fn lan_game(FoundServer { address, listing, ping, is_compatible, .. }: FoundServer) -> ListedGame {
    listed_game(address.to_string(), listing, ping, is_compatible)
}

fn public_game(PublicGame { code, listing, ping, is_compatible }: PublicGame) -> ListedGame {
    listed_game(code.to_string(), listing, ping, is_compatible)
}

fn listed_game(
    address: String,
    listing: Listing,
    ping: Duration,
    is_compatible: bool,
) -> ListedGame {
    let Listing { name, map, mode, players, max_players, has_password } = listing;
    ListedGame { address, name, map, mode, players, max_players, has_password, ping, is_compatible }
}

/// Makes connections, with the player's key and stored files.
#[derive(Clone)]
pub struct Connector {
    data: DataDir,
    identity: Identity,
    faults: Faults,
    runtime: Handle,
}

impl Connector {
    pub fn new(data: DataDir, faults: Faults, runtime: Handle) -> anyhow::Result<Connector> {
        let identity = load_or_create_identity(&data.file("player-identity.toml"))?;
        Ok(Connector { data, identity, faults, runtime })
    }

    pub fn join(&self, address: ServerAddress, login: Login) -> Box<ServerConnection> {
        let trust = KnownServers::at(self.data.file("known-servers.toml")).trust();
        let assets = AssetCache::kept_in(DiskCache::within(self.data.cache()));
        self.dial(address, trust, login, assets)
    }

    /// With no address to listen at, only this machine can reach the server.
    pub fn host(
        &self,
        map: &Source,
        mut config: Config,
        listen: Option<SocketAddr>,
        seats: Vec<UserInfo>,
    ) -> Started {
        let is_home = *map == Source::hub() && config.game.ruleset.is_campaign;
        let key_file = self.data.file("server-identity.toml");
        let (kind, identity) = match listen {
            Some(_) => (ServerKind::Hosted, load_or_create_identity(&key_file)?),
            None if is_home => (ServerKind::Home, Identity::throwaway()),
            None => (ServerKind::Private, Identity::throwaway()),
        };
        // Playing alone asks nothing of a router or a meeting point, and offers no link.
        config.upnp &= listen.is_some();
        config.meeting.via.take_if(|_| listen.is_none());
        config.web.take_if(|_| listen.is_none());
        config.certificate_file = Some(self.data.file("browser-certificates.toml"));
        config.ban_file = listen.map(|_| self.data.file("bans.toml"));
        config.score_file = Some(self.data.file("best-scores.toml"));
        config.saving.get_or_insert_with(|| saves::saving(saves::within(&self.data), None));
        config.map_options.is_private = listen.is_none();
        config.map_options.stored = self.data.folders();
        config.game.owner = Some(self.identity.fingerprint());
        config.game.name = format!("{}'s game", seats[0].name);
        let login = Login { password: config.game.password.clone(), seats };
        let wanted = listen.unwrap_or((Ipv4Addr::LOCALHOST, 0).into());
        let server = Server::start(map, config, wanted, &identity)?;
        let (bound, trust) = (server.address(), Trust::Only(identity.fingerprint()));
        // "Every interface" is not an address that can be dialled.
        let ip = if bound.ip().is_unspecified() { Ipv4Addr::LOCALHOST.into() } else { bound.ip() };
        let address = SocketAddr::new(ip, bound.port()).into();
        // Our own server's files are on this disk already.
        let mut own = self.dial(address, trust, login, AssetCache::in_memory());
        let (reach, handle) = (listen.map(|_| server.reach()), server.handle());
        (own.kind, own.target.address) = (kind, bound.to_string());
        own.server = Some(Box::new(server));
        Ok((own, reach, handle))
    }

    /// Passes over the game's port, and the page's, if they are taken.
    fn host_on_any_port(
        &self,
        map: &Source,
        mut config: Config,
        mut listen: Option<SocketAddr>,
        seats: &[UserInfo],
    ) -> Started {
        loop {
            let started = self.host(map, config.clone(), listen, seats.to_vec());
            let taken = match started.as_ref().err().and_then(|error| error.downcast_ref()) {
                Some(StartError::PortInUse(_)) => listen.as_mut(),
                Some(StartError::Web(WebError::Listen(..))) => {
                    config.web.as_mut().and_then(|flags| flags.web.as_mut())
                }
                _ => None,
            };
            match taken.filter(|address| address.port() != 0) {
                Some(address) => address.set_port(0),
                None => return started,
            }
        }
    }

    fn dial(
        &self,
        address: ServerAddress,
        trust: Trust,
        login: Login,
        assets: AssetCache,
    ) -> Box<ServerConnection> {
        let _within = self.runtime.enter();
        let key = address.fingerprint().map_or(String::new(), |key| format!("#{key}"));
        let target =
            JoinTarget { address: format!("{address}{key}"), password: login.password.clone() };
        let link = Dialer { address, identity: self.identity.clone(), trust, faults: self.faults };
        let (client, kind) = (Client::new(link.start(), login, assets), ServerKind::Remote);
        Box::new(ServerConnection { client, kind, target, server: None })
    }
}

/// The window needs the main thread, so packets move on another.
pub fn start_runtime() -> std::io::Result<Handle> {
    let runtime = runtime::Builder::new_current_thread().enable_all().build()?;
    let handle = runtime.handle().clone();
    let thread = std::thread::Builder::new().name("network".into());
    thread.spawn(move || runtime.block_on(std::future::pending::<()>()))?;
    Ok(handle)
}
