//! A real server and real clients on loopback, each behind a proxy that can spoil its link.

use crate::wire::{Driver, Wire};
use cub3d_cli::Frames;
use cub3d_core::{AssetCache, Client, Login, Session};
use cub3d_cub::Source;
use cub3d_host::Host;
use cub3d_server::{Config, Server};
use cub3d_transport::{Dialer, Faults, Identity, Proxy, Trust};
use std::net::{Ipv4Addr, SocketAddr};
use tokio::runtime::Runtime;

pub struct Quic {
    pub clients: Vec<(Client, Proxy)>,
    /// None once it has been stopped.
    pub server: Option<Server>,
    pub address: SocketAddr,
    pub identity: Identity,
    frames: Frames,
    /// It runs only during a step, so the clients and their links pause together.
    pub runtime: Runtime,
}

impl Quic {
    pub fn new(map: &Source, config: Config) -> Quic {
        let identity = Identity::throwaway();
        let server =
            Server::start(map, config, (Ipv4Addr::LOCALHOST, 0).into(), &identity).unwrap();
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap();
        let frames = runtime.block_on(async { Frames::new() });
        Quic {
            clients: Vec::new(),
            address: server.address(),
            server: Some(server),
            identity,
            frames,
            runtime,
        }
    }

    pub fn dialer(&self, address: SocketAddr, identity: &Identity) -> Dialer {
        let trust = Trust::Only(self.identity.fingerprint());
        Dialer {
            address: address.into(),
            identity: identity.clone(),
            trust,
            faults: Faults::default(),
        }
    }
}

impl Wire for Quic {
    fn connect(&mut self, identity: &Identity, login: Login, assets: AssetCache, faults: Faults) {
        let _inside = self.runtime.enter();
        let proxy = Proxy::start(self.address, faults).unwrap();
        self.clients.push((
            Client::new(self.dialer(proxy.address(), identity).start(), login, assets),
            proxy,
        ));
    }

    fn step(&mut self, drivers: &mut [Driver]) {
        let elapsed = self.runtime.block_on(self.frames.next());
        for ((client, _), driver) in self.clients.iter_mut().zip(drivers) {
            client.advance(elapsed, driver);
        }
    }

    fn session(&self, player: usize) -> &Session {
        self.clients[player].0.session()
    }

    fn session_mut(&mut self, player: usize) -> &mut Session {
        self.clients[player].0.session_mut()
    }

    fn set_faults(&mut self, player: usize, faults: Faults) {
        self.clients[player].1.state().faults = faults;
    }

    fn with_host(&mut self, errand: Box<dyn FnOnce(&mut Host) + Send>) {
        self.server.as_ref().and_then(|server| server.with_host(errand)).expect("the server runs");
    }
}
