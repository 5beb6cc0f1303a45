//! The same host and sessions with no sockets, in virtual time. A seed decides every fault.

use crate::wire::{Driver, Wire};
use cub3d_bots::Bots;
use cub3d_core::{AssetCache, Login, Session};
use cub3d_cub::Source;
use cub3d_host::{Host, Origin, PeerId};
use cub3d_protocol::{DisconnectReason, Hash, Packet};
use cub3d_server::{Config, MapReader, ReplayFolder, Saving};
use cub3d_sim::TICK;
use cub3d_transport::{Faults, Identity};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;
use std::collections::VecDeque;
use std::net::Ipv4Addr;
use std::time::Duration;

/// Packets move this many times a tick, so that delays are not whole ticks.
const SUBSTEPS: u32 = 4;

pub struct Simulated {
    host: Host,
    bots: Bots,
    reader: MapReader,
    saving: Option<Saving>,
    pub replay_folder: Option<ReplayFolder>,
    pub ends: Vec<End>,
    now: Duration,
    rng: Pcg32,
}

pub struct End {
    session: Session,
    key: Hash,
    peer: PeerId,
    faults: Faults,
    up: Pipe,
    down: Pipe,
    /// The substep at which its frames fall.
    phase: u32,
    /// How fast its clock runs against the server's. At 0 the program is frozen.
    pub clock_rate: f64,
    unspent: Duration,
    /// Turns each packet that it sends into those that the server gets.
    pub tamper: Box<dyn FnMut(Packet) -> Vec<Packet>>,
}

/// One direction of a link.
#[derive(Default)]
struct Pipe {
    datagrams: Vec<(Duration, Packet)>,
    /// Each has the time of its arrival, or if it was lost, of its next try.
    stream: VecDeque<(Result<Duration, Duration>, Packet)>,
}

impl Simulated {
    pub fn new(map: &Source, config: Config) -> Simulated {
        let rng = Pcg32::seed_from_u64(config.game.seed);
        let mut reader = MapReader::new(&config);
        let first = reader.load_first(map, &config.settings()).unwrap();
        let mut host = Host::new(first.clone(), config.settings());
        if let Some(saving) = &config.saving {
            saving.attach(&mut host, first, &mut reader).unwrap();
        }
        Simulated {
            replay_folder: config
                .record
                .as_deref()
                .map(|folder| ReplayFolder::new(folder).unwrap()),
            host,
            bots: Bots::new(&config.game, config.skill),
            saving: config.saving,
            reader,
            ends: Vec::new(),
            now: Duration::ZERO,
            rng,
        }
    }

    /// The client gives the link up, as after a long silence, and dials again.
    pub fn cut(&mut self, player: usize, server_notices: bool) {
        let (end, lost) =
            (&mut self.ends[player], DisconnectReason::accidental("lost the connection"));
        if server_notices {
            self.host.receive(end.peer, Packet::Disconnect(lost.clone()));
        }
        end.session.rejoin(lost);
        (end.peer, end.up, end.down) =
            (self.host.connect(end.key, origin()), Pipe::default(), Pipe::default());
    }

    fn tick_host(&mut self) {
        while let Some(request) = self.host.poll_map_request() {
            let map = self.reader.answer(&request);
            self.host.map_loaded(request, map);
        }
        self.bots.play(&mut self.host);
        self.host.tick();
        while let Some((request, saving)) = self.host.poll_save().zip(self.saving.as_ref()) {
            let stored = (saving.store)(request.game.clone());
            self.host.save_stored(request, stored);
        }
        while let Some(frame) = self.host.poll_recorded_frame() {
            self.replay_folder.as_mut().expect("the host was told to record").keep(frame);
        }
        while let Some((peer, packet)) = self.host.poll_send() {
            if let Some(end) = self.ends.iter_mut().find(|end| end.peer == peer) {
                end.down.send(packet, self.now, end.faults, &mut self.rng);
            } else {
                self.bots.send(peer, packet);
            }
        }
    }
}

impl Wire for Simulated {
    fn connect(&mut self, identity: &Identity, login: Login, assets: AssetCache, faults: Faults) {
        let key = identity.fingerprint();
        self.ends.push(End {
            session: Session::new(login, assets),
            key,
            peer: self.host.connect(key, origin()),
            faults,
            up: Pipe::default(),
            down: Pipe::default(),
            phase: self.rng.random_range(0..SUBSTEPS),
            clock_rate: 1.0,
            unspent: Duration::ZERO,
            tamper: Box::new(|packet| vec![packet]),
        });
    }

    fn step(&mut self, drivers: &mut [Driver]) {
        for substep in 0..SUBSTEPS {
            self.now += TICK / SUBSTEPS;
            for (end, driver) in
                self.ends.iter_mut().zip(&mut *drivers).filter(|(end, _)| end.phase == substep)
            {
                end.frame(driver, self.now, &mut self.rng);
            }
        }
        for end in &mut self.ends {
            for packet in end.up.arrivals(self.now, end.faults, &mut self.rng) {
                self.host.receive(end.peer, packet);
            }
        }
        self.tick_host();
    }

    fn session(&self, player: usize) -> &Session {
        &self.ends[player].session
    }

    fn session_mut(&mut self, player: usize) -> &mut Session {
        &mut self.ends[player].session
    }

    fn set_faults(&mut self, player: usize, faults: Faults) {
        self.ends[player].faults = faults;
    }

    fn with_host(&mut self, errand: Box<dyn FnOnce(&mut Host) + Send>) {
        errand(&mut self.host);
    }
}

impl End {
    fn frame(&mut self, driver: &mut Driver, now: Duration, rng: &mut Pcg32) {
        if self.clock_rate == 0.0 {
            return self.unspent += TICK;
        }
        for packet in self.down.arrivals(now, self.faults, rng) {
            self.session.receive(packet);
        }
        self.session
            .advance(std::mem::take(&mut self.unspent) + TICK.mul_f64(self.clock_rate), driver);
        for packet in std::iter::from_fn(|| self.session.poll_send()).flat_map(&mut self.tamper) {
            self.up.send(packet, now, self.faults, rng);
        }
    }
}

impl Pipe {
    fn send(&mut self, packet: Packet, now: Duration, faults: Faults, rng: &mut Pcg32) {
        if let Packet::Datagram(_) = packet {
            self.datagrams
                .extend(faults.delays(rng).into_iter().map(|delay| (now + delay, packet.clone())));
        } else {
            self.stream.push_back((attempt(now, faults, rng), packet));
        }
    }

    fn arrivals(&mut self, now: Duration, faults: Faults, rng: &mut Pcg32) -> Vec<Packet> {
        for (fate, _) in
            self.stream.iter_mut().filter(|(fate, _)| fate.is_err_and(|retry| retry <= now))
        {
            *fate = attempt(now, faults, rng);
        }
        self.datagrams.sort_by_key(|(due, _)| *due);
        let datagrams =
            self.datagrams.extract_if(.., |(due, _)| *due <= now).map(|(_, packet)| packet);
        let stream = std::iter::from_fn(|| {
            self.stream.pop_front_if(|(fate, _)| fate.is_ok_and(|due| due <= now))
        });
        datagrams.chain(stream.map(|(_, packet)| packet)).collect()
    }
}

fn attempt(now: Duration, faults: Faults, rng: &mut Pcg32) -> Result<Duration, Duration> {
    let retry = now + Duration::from_millis(faults.latency_ms.into()) + TICK;
    faults.delays(rng).first().map(|delay| now + *delay).ok_or(retry)
}

fn origin() -> Origin {
    Origin::Network((Ipv4Addr::LOCALHOST, 0).into())
}
