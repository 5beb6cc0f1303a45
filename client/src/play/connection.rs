//! The link to a server, which may be one inside this process. Play is the same either way.

use crate::args::PlayFlags;
use crate::menu::Venue;
use cub3d_core::{Client, Library, Login};
use cub3d_cub::Source;
use cub3d_protocol::{Mode, SeatWish};
use cub3d_server::{Server, Settings};
use cub3d_transport::{
    DataDir, Dialer, Faults, Identity, Invitation, KnownServers, ServerAddress, Trust,
};
use std::net::{Ipv4Addr, SocketAddr};
use tokio::runtime::{self, Handle};
use tokio::task::JoinHandle;

/// What outlasts each connection.
pub struct Network {
    data: DataDir,
    identity: Identity,
    faults: Faults,
    runtime: Handle,
    interrupt: JoinHandle<std::io::Result<()>>,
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
    runtime: Handle,
}

impl Network {
    pub fn start(flags: &PlayFlags) -> anyhow::Result<Network> {
        let data = DataDir::new(flags.data_dir.as_deref())?;
        let identity = Identity::load_or_create(&data.file("player-identity.toml"))?;
        let runtime = start_runtime()?;
        let interrupt = runtime.spawn(tokio::signal::ctrl_c());
        Ok(Network { data, identity, faults: flags.faults, runtime, interrupt })
    }

    /// The game that the command line asks for.
    pub fn open(&self, flags: &PlayFlags, seats: Vec<SeatWish>) -> anyhow::Result<Connection> {
        let settings = flags.server_settings();
        match flags.connect.clone() {
            Some(address) => Ok(self.join(address, Login { password: settings.password, seats })),
            None => self.host(&Source::named(flags.map.as_deref()), settings, flags.listen, seats),
        }
    }

    pub fn join(&self, address: ServerAddress, login: Login) -> Connection {
        let trust = Trust::FirstUse(KnownServers::at(self.data.file("known-servers.toml")));
        self.dial(address, trust, login, Library::on_disk(self.data.cache()))
    }

    /// With no address to listen at, only this machine can reach it.
    pub fn host(
        &self,
        map: &Source,
        mut settings: Settings,
        listen: Option<SocketAddr>,
        seats: Vec<SeatWish>,
    ) -> anyhow::Result<Connection> {
        let is_home = *map == Source::named(None) && settings.mode == Mode::Coop;
        let (venue, identity) = match listen {
            Some(_) => {
                (Venue::Hosted, Identity::load_or_create(&self.data.file("server-identity.toml"))?)
            }
            None if is_home => (Venue::Home, Identity::throwaway()),
            None => (Venue::Private, Identity::throwaway()),
        };
        settings.ban_file = listen.map(|_| self.data.file("bans.toml"));
        settings.owner = Some(self.identity.fingerprint());
        settings.name = format!("{}'s game", seats[0].name);
        let login = Login { password: settings.password.clone(), seats };
        let address = listen.unwrap_or((Ipv4Addr::LOCALHOST, 0).into());
        let server = Server::start(map, settings, address, &identity)?;
        let (address, trust) = (reachable(server.address()), Trust::Only(identity.fingerprint()));
        Ok(Connection {
            venue,
            invitations: listen.map_or(Vec::new(), |_| server.invitations()),
            server: Some(server),
            // Our own server's files are on this disk already.
            ..self.dial(address.into(), trust, login, Library::in_memory())
        })
    }

    /// Ctrl-C was pressed in the terminal.
    pub fn is_interrupted(&self) -> bool {
        self.interrupt.is_finished()
    }

    fn dial(
        &self,
        address: ServerAddress,
        trust: Trust,
        login: Login,
        library: Library,
    ) -> Connection {
        let _within = self.runtime.enter();
        let (identity, faults) = (self.identity.clone(), self.faults);
        let dialer = Dialer { address: address.clone(), identity, trust, faults };
        Connection {
            password: login.password.clone(),
            client: Client::connect(dialer, login, library),
            venue: Venue::Visited,
            address,
            invitations: Vec::new(),
            has_played: false,
            wants_pause: false,
            server: None,
            runtime: self.runtime.clone(),
        }
    }
}

impl Connection {
    /// Where our server listens, if friends can join it.
    pub fn public_address(&self) -> Option<SocketAddr> {
        self.server.as_ref().filter(|_| self.venue == Venue::Hosted).map(Server::address)
    }

    /// Says goodbye, so that the server keeps no body waiting for us.
    pub fn close(self) {
        self.runtime.block_on(self.client.leave());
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
