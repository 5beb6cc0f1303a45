//! The link to a server, which may be one inside this process. Play is the same either way.

use crate::args::PlayFlags;
use cub3d_core::{Client, Library, Login};
use cub3d_cub::Source;
use cub3d_protocol::SeatWish;
use cub3d_server::Server;
use cub3d_transport::{DataDir, Dialer, Identity, KnownServers, ServerAddress, Trust};
use std::net::{Ipv4Addr, SocketAddr};
use tokio::runtime::{self, Handle};
use tokio::task::JoinHandle;

pub struct Connection {
    pub client: Client,
    pub address: ServerAddress,
    /// Where friends can join, if they can.
    pub public_address: Option<SocketAddr>,
    server: Option<Server>,
    runtime: Handle,
    interrupt: JoinHandle<std::io::Result<()>>,
}

impl Connection {
    pub fn open(flags: &PlayFlags, seats: Vec<SeatWish>) -> anyhow::Result<Connection> {
        let data = DataDir::new(flags.data_dir.as_deref())?;
        let identity = Identity::load_or_create(&data.file("player-identity.toml"))?;
        let password = flags.password.clone().unwrap_or_default();
        let (server, address, trust) = match &flags.connect {
            Some(address) => {
                let known = KnownServers::at(data.file("known-servers.toml"));
                (None, address.clone(), Trust::FirstUse(known))
            }
            None => {
                let (server, trust) = host(flags, &data, &identity)?;
                let address = reachable(server.address()).into();
                (Some(server), address, trust)
            }
        };
        // Our own server's files are on this disk already.
        let library =
            if server.is_some() { Library::in_memory() } else { Library::on_disk(data.cache()) };

        let runtime = start_runtime()?;
        let _within = runtime.enter();
        let dialer = Dialer { address: address.clone(), identity, trust, faults: flags.faults };
        Ok(Connection {
            client: Client::connect(dialer, Login { password, seats }, library),
            address,
            public_address: flags.listen.and(server.as_ref().map(Server::address)),
            server,
            interrupt: runtime.spawn(tokio::signal::ctrl_c()),
            runtime: runtime.clone(),
        })
    }

    pub fn is_hosting(&self) -> bool {
        self.server.is_some()
    }

    /// Ctrl-C was pressed in the terminal.
    pub fn is_interrupted(&self) -> bool {
        self.interrupt.is_finished()
    }

    /// Says goodbye, so that the server keeps no body waiting for us.
    pub fn close(self) {
        self.runtime.block_on(self.client.leave());
    }
}

fn host(flags: &PlayFlags, data: &DataDir, player: &Identity) -> anyhow::Result<(Server, Trust)> {
    let (listen, identity) = match flags.listen {
        Some(address) => (address, Identity::load_or_create(&data.file("server-identity.toml"))?),
        None => ((Ipv4Addr::LOCALHOST, 0).into(), Identity::throwaway()),
    };
    let mut settings = flags.game.settings();
    settings.password = flags.password.clone().unwrap_or_default();
    settings.owner = Some(player.fingerprint());
    let server = Server::start(&Source::named(flags.map.as_deref()), settings, listen, &identity)?;
    Ok((server, Trust::Only(identity.fingerprint())))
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
