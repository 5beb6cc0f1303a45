//! The link to a server, which may be one inside this process. Play is the same either way.

use crate::args::PlayFlags;
use crate::menu::Venue;
use cub3d_cli::{DataDir, KnownServers};
use cub3d_core::{AssetCache, Client, Login};
use cub3d_cub::Source;
use cub3d_protocol::UserInfo;
use cub3d_server::{Config, Server, StartError};
use cub3d_transport::{Dialer, Faults, Identity, Invitation, ServerAddress, Trust};
use std::net::{Ipv4Addr, SocketAddr};
use std::sync::{Arc, Mutex};
use tokio::runtime::{self, Handle};
use tokio::sync::oneshot::{self, error::TryRecvError};
use tokio::task::AbortHandle;

/// What outlasts each connection.
#[derive(Clone)]
pub struct Network {
    data: DataDir,
    identity: Identity,
    faults: Faults,
    runtime: Handle,
    interrupt: AbortHandle,
    /// Held while a server starts, so that one that was given up frees its port for the next.
    starting: Arc<Mutex<()>>,
}

/// A server of our own that is loading its map. Dropping it gives it up.
pub struct Starting(oneshot::Receiver<anyhow::Result<Connection>>);

impl Starting {
    pub fn poll(&mut self) -> Option<anyhow::Result<Connection>> {
        match self.0.try_recv() {
            Ok(started) => Some(started),
            Err(TryRecvError::Empty) => None,
            Err(TryRecvError::Closed) => Some(Err(anyhow::anyhow!("the server failed to start"))),
        }
    }
}

pub struct Connection {
    pub client: Client,
    pub venue: Venue,
    pub address: ServerAddress,
    pub password: String,
    /// Empty unless friends can join.
    pub invitations: Vec<Invitation>,
    /// It has reached a level at least once.
    pub has_played: bool,
    /// What the server was last told.
    pub wants_pause: bool,
    server: Option<Server>,
}

impl Network {
    pub fn start(flags: &PlayFlags) -> anyhow::Result<Network> {
        let data = DataDir::new(flags.data_dir.as_deref())?;
        let identity = cub3d_cli::load_or_create_identity(&data.file("player-identity.toml"))?;
        let runtime = start_runtime()?;
        let interrupt = catch_signals(&runtime, !cub3d_platform::outlives_its_terminal())?;
        let (faults, starting) = (flags.faults.into(), Arc::default());
        Ok(Network { data, identity, faults, runtime, interrupt, starting })
    }

    /// The game that the command line asks for.
    pub fn open(&self, flags: &PlayFlags, seats: Vec<UserInfo>) -> anyhow::Result<Connection> {
        let settings = flags.server_settings();
        match flags.connect.clone() {
            Some(address) => {
                Ok(self.join(address, Login { password: settings.game.password, seats }))
            }
            None => self.host(
                &cub3d_server::Disk::map(flags.map.as_deref()),
                settings,
                flags.listen,
                seats,
            ),
        }
    }

    pub fn join(&self, address: ServerAddress, login: Login) -> Connection {
        let trust = KnownServers::at(self.data.file("known-servers.toml")).trust();
        self.dial(
            address,
            trust,
            login,
            AssetCache::kept_in(cub3d_cli::DiskCache::within(self.data.cache())),
        )
    }

    /// With no address to listen at, only this machine can reach it.
    pub fn host(
        &self,
        map: &Source,
        mut settings: Config,
        listen: Option<SocketAddr>,
        seats: Vec<UserInfo>,
    ) -> anyhow::Result<Connection> {
        let is_home = *map == Source::hub() && settings.game.ruleset.is_campaign;
        let (venue, identity) = match listen {
            Some(_) => (
                Venue::Hosted,
                cub3d_cli::load_or_create_identity(&self.data.file("server-identity.toml"))?,
            ),
            None if is_home => (Venue::Home, Identity::throwaway()),
            None => (Venue::Private, Identity::throwaway()),
        };
        settings.ban_file = listen.map(|_| self.data.file("bans.toml"));
        settings.map_options.is_private = listen.is_none();
        settings.map_options.stored = self.data.folders();
        settings.game.owner = Some(self.identity.fingerprint());
        settings.game.name = format!("{}'s game", seats[0].name);
        let login = Login { password: settings.game.password.clone(), seats };
        let address = listen.unwrap_or((Ipv4Addr::LOCALHOST, 0).into());
        let server = Server::start(map, settings, address, &identity)?;
        let (address, trust) = (reachable(server.address()), Trust::Only(identity.fingerprint()));
        Ok(Connection {
            venue,
            invitations: listen.map_or(Vec::new(), |_| server.invitations()),
            server: Some(server),
            // Our own server's files are on this disk already.
            ..self.dial(address.into(), trust, login, AssetCache::in_memory())
        })
    }

    /// As `host`, on another thread. If the port is taken, any other will do.
    pub fn start_hosting(
        &self,
        map: Source,
        settings: Config,
        listen: Option<SocketAddr>,
        seats: Vec<UserInfo>,
    ) -> Starting {
        let (network, (done, awaited)) = (self.clone(), oneshot::channel());
        std::thread::spawn(move || {
            let _turn = network.starting.lock();
            if done.is_closed() {
                return;
            }
            let host = |listen| network.host(&map, settings.clone(), listen, seats.clone());
            _ = done.send(host(listen).or_else(|error| match error.downcast_ref() {
                Some(StartError::PortInUse(taken)) => host(Some(SocketAddr::new(taken.ip(), 0))),
                _ => Err(error),
            }));
        });
        Starting(awaited)
    }

    /// Ctrl-C was pressed, the terminal has closed, or the system has asked us to end.
    pub fn is_interrupted(&self) -> bool {
        self.interrupt.is_finished()
    }

    fn dial(
        &self,
        address: ServerAddress,
        trust: Trust,
        login: Login,
        assets: AssetCache,
    ) -> Connection {
        let _within = self.runtime.enter();
        let (identity, faults) = (self.identity.clone(), self.faults);
        let dialer = Dialer { address: address.clone(), identity, trust, faults };
        Connection {
            password: login.password.clone(),
            client: Client::new(dialer.start(), login, assets),
            venue: Venue::Visited,
            address,
            invitations: Vec::new(),
            has_played: false,
            wants_pause: false,
            server: None,
        }
    }
}

impl Connection {
    /// Where our server listens, if friends can join it.
    pub fn public_address(&self) -> Option<SocketAddr> {
        self.server.as_ref().filter(|_| self.venue == Venue::Hosted).map(Server::address)
    }

    /// Says goodbye, so that the server keeps no body waiting for us.
    pub fn close(mut self) {
        std::thread::sleep(self.client.leave());
    }
}

/// "Every interface" is not an address that can be dialled.
fn reachable(address: SocketAddr) -> SocketAddr {
    if address.ip().is_unspecified() {
        (Ipv4Addr::LOCALHOST, address.port()).into()
    } else {
        address
    }
}

/// The window needs the main thread, so packets move on another.
fn start_runtime() -> std::io::Result<Handle> {
    let runtime = runtime::Builder::new_current_thread().enable_all().build()?;
    let handle = runtime.handle().clone();
    let thread = std::thread::Builder::new().name("network".into());
    thread.spawn(move || runtime.block_on(std::future::pending::<()>()))?;
    Ok(handle)
}

/// The task ends on a signal to stop.
#[cfg_attr(not(unix), expect(unused_variables))]
fn catch_signals(runtime: &Handle, heeds_hangup: bool) -> std::io::Result<AbortHandle> {
    let _within = runtime.enter();
    let interrupted = cub3d_cli::interruption()?;
    #[cfg(unix)]
    if heeds_hangup {
        let mut hangup = tokio::signal::unix::signal(tokio::signal::unix::SignalKind::hangup())?;
        let either = async move { tokio::select!(_ = interrupted => {}, _ = hangup.recv() => {}) };
        return Ok(runtime.spawn(either).abort_handle());
    }
    Ok(runtime.spawn(interrupted).abort_handle())
}

#[cfg(test)]
mod tests {
    use super::*;
    use clap::Parser;
    use std::time::{Duration, Instant};

    fn until<T>(mut poll: impl FnMut() -> Option<T>) -> T {
        let deadline = Instant::now() + Duration::from_secs(60);
        loop {
            if let Some(found) = poll() {
                return found;
            }
            assert!(Instant::now() < deadline, "it never happened");
            std::thread::sleep(Duration::from_millis(5));
        }
    }

    #[test]
    fn hosting_does_not_wait_for_the_disk_and_passes_over_a_port_that_is_taken() {
        let folder = tempfile::tempdir().unwrap();
        let flags = ["cub3d", "--data-dir", folder.path().to_str().unwrap()];
        let network = Network::start(&crate::Cli::parse_from(flags).play).unwrap();
        // The server cannot store its new key while this is held.
        let lock = std::fs::File::create(folder.path().join(".server-identity.toml.lock")).unwrap();
        lock.lock().unwrap();
        let squatter = std::net::UdpSocket::bind("127.0.0.1:0").unwrap();
        let (taken, seats) = (squatter.local_addr().ok(), Login::named("Ada").seats);
        let mut starting = network.start_hosting(Source::hub(), Config::default(), taken, seats);
        assert!(starting.poll().is_none());
        lock.unlock().unwrap();
        let address = until(|| starting.poll()).unwrap().public_address();
        assert!(address.is_some() && address != taken);
    }

    #[test]
    fn a_map_in_a_shared_folder_has_its_art_until_others_can_join_and_then_its_owner_is_told() {
        let (data, picture) =
            (tempfile::tempdir().unwrap(), tempfile::NamedTempFile::new().unwrap());
        let map = tempfile::NamedTempFile::with_suffix(".cub").unwrap();
        std::fs::write(&picture, r#"/* XPM */ "1 1 1 1" "a c red" "a""#).unwrap();
        let sky = picture.path().file_name().unwrap().display();
        std::fs::write(&map, format!("BACKGROUND_SPRITE {sky}\n111\n1N1\n111")).unwrap();
        let flags = ["cub3d", "--data-dir", data.path().to_str().unwrap()];
        let network = Network::start(&crate::Cli::parse_from(flags).play).unwrap();
        for listen in [None, Some((Ipv4Addr::LOCALHOST, 0).into())] {
            let (map, seats) =
                (cub3d_server::Disk::map(Some(map.path())), Login::named("Ada").seats);
            let mut own = network.host(&map, Config::default(), listen, seats).unwrap();
            let has_sky = until(|| {
                own.client.advance(Duration::ZERO, |_, _| Default::default());
                own.client.session().game().map(|game| game.level().sky.is_some())
            });
            let mut news = std::iter::from_fn(|| own.client.session_mut().poll_news());
            let is_told = news.any(|it| format!("{it:?}").contains("a folder of their own"));
            assert_eq!((has_sky, is_told), (listen.is_none(), listen.is_some()));
        }
    }

    #[cfg(unix)]
    #[test]
    fn a_signal_to_end_is_caught_so_that_the_game_can_say_goodbye() {
        let runtime = start_runtime().unwrap();
        for signal in ["INT", "TERM", "HUP"] {
            let caught = catch_signals(&runtime, true).unwrap();
            assert!(!caught.is_finished());
            let kill = format!("kill -{signal} {}", std::process::id());
            std::process::Command::new("sh").args(["-c", &kill]).status().unwrap();
            until(|| caught.is_finished().then_some(()));
        }
    }
}
