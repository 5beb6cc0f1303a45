//! A host behind a home's uplink, and its friends, on real QUIC in virtual time.
//!
//! All share one thread, whose clock moves only when nothing is left to do. So what takes a
//! second here would take a second on an idle machine, however busy this one is.

use crate::Uplink;
use crate::wire::{Driver, Wire};
use cub3d_core::{AssetCache, Client, Login, Session};
use cub3d_cub::Source;
use cub3d_host::{Host, Origin, PeerId};
use cub3d_protocol::Packet;
use cub3d_server::{Config, MapReader};
use cub3d_sim::TICK;
use cub3d_transport::{Arrival, Dialer, Faults, Identity, Listener, Proxy, QuicLink, Trust};
use std::collections::BTreeMap;
use std::net::Ipv4Addr;
use std::time::Duration;
use tokio::runtime::{Builder, Runtime};
use tokio::time::{Instant, sleep, timeout_at};

/// The clock would jump to the next timer while a packet lay in a socket, so one is always near.
const CLOCK_STEP: Duration = Duration::from_millis(1);

pub struct Home {
    host: Host,
    reader: MapReader,
    listener: Listener,
    links: BTreeMap<PeerId, QuicLink>,
    uplink: Uplink,
    pub clients: Vec<(Client, Proxy)>,
    next_tick: Instant,
    runtime: Runtime,
}

impl Home {
    pub fn new(map: &Source, config: Config, uplink: Uplink) -> Home {
        let runtime =
            Builder::new_current_thread().enable_all().start_paused(true).build().unwrap();
        let inside = runtime.enter();
        let listener = Listener::bind(
            (Ipv4Addr::LOCALHOST, 0).into(),
            &Identity::throwaway(),
            Default::default(),
            None,
        );
        let (listener, next_tick) = (listener.unwrap(), Instant::now());
        drop(inside);
        runtime.spawn(async {
            loop {
                sleep(CLOCK_STEP).await;
            }
        });
        let mut reader = MapReader::new(&config);
        let host =
            Host::new(reader.load_first(map, &config.settings()).unwrap(), config.settings());
        Home {
            host,
            reader,
            listener,
            links: BTreeMap::new(),
            uplink,
            clients: Vec::new(),
            next_tick,
            runtime,
        }
    }

    fn tick_host(&mut self) {
        for (&peer, link) in &mut self.links {
            std::iter::from_fn(|| link.poll()).for_each(|packet| self.host.receive(peer, packet));
        }
        while let Some(request) = self.host.poll_map_request() {
            let map = self.reader.answer(&request);
            self.host.map_loaded(request, map);
        }
        self.host.tick();
        while let Some((peer, packet)) = self.host.poll_send() {
            let is_last = matches!(packet, Packet::Disconnect(_));
            self.links[&peer].send(packet);
            if is_last {
                self.links.remove(&peer);
            }
        }
    }
}

impl Wire for Home {
    fn connect(&mut self, identity: &Identity, login: Login, assets: AssetCache, faults: Faults) {
        let _inside = self.runtime.enter();
        let proxy = Proxy::start(self.listener.address().unwrap(), faults).unwrap();
        let uplink = self.uplink.clone();
        proxy.state().queue = Some(Box::new(move |bytes| uplink.enqueue(bytes)));
        let (address, identity) = (proxy.address().into(), identity.clone());
        let dialer = Dialer { address, identity, trust: Trust::Anyone, faults: Faults::default() };
        self.clients.push((Client::new(dialer.start(), login, assets), proxy));
    }

    fn step(&mut self, drivers: &mut [Driver]) {
        let runtime = self.runtime.handle().clone();
        let _inside = runtime.enter();
        self.next_tick += TICK;
        while let Ok(Some(Arrival { link, key })) =
            self.runtime.block_on(timeout_at(self.next_tick, self.listener.accept()))
        {
            self.links.insert(self.host.connect(key, Origin::Network(link.address())), link);
        }
        self.tick_host();
        for ((client, _), driver) in self.clients.iter_mut().zip(drivers) {
            client.advance(TICK, driver);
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
        errand(&mut self.host);
    }
}
