//! A meeting point's UDP port for each host that has a link. A browser cannot frame its packets, so
//! the port that they come to says whose they are.
//!
//! Nothing is forwarded from an address, or to it, until it has echoed a QUIC Retry. The host
//! cannot finish a handshake that we have begun with one, so that first dial is then refused. It
//! earns its address a *pass*, with which the page dials again.

use super::MAX_HOSTS;
use super::frame::{Frame, Kind, Ticket};
use super::message::Tell;
use super::relay::{Ends, Forwarder};
use crate::address::canonical;
use crate::layer::{self, Path, Socket};
use crate::tuning::IDLE_TIMEOUT;
use crate::{Identity, JoinCode, lock, socket, tls};
use cub3d_protocol::Hash;
use cub3d_protocol::limits::household;
use quinn_proto::{DatagramEvent, Endpoint, ServerConfig};
use std::collections::HashMap;
use std::net::{IpAddr, SocketAddr};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};
use tokio::runtime::Handle;
use tokio::sync::OwnedMutexGuard;
use tokio::task::JoinSet;

const PASS_TIME: Duration = Duration::from_secs(60);
/// For one port. Further addresses are refused until some have run out.
const MAX_PASSES: usize = 1_024;
const SWEEP_INTERVAL: Duration = Duration::from_secs(1);

/// The ports that follow the meeting point's own, one for each host that it can have.
pub(super) struct Ports {
    own: SocketAddr,
    runtime: Handle,
    forwarder: Arc<Forwarder>,
    slots: Vec<Slot>,
}

struct Slot {
    number: u16,
    /// Who had it last. It is kept for them while there are others, so that their link lasts.
    holder: Mutex<Option<JoinCode>>,
    in_use: Arc<tokio::sync::Mutex<()>>,
}

/// Dropping it closes the port.
pub(super) struct Port {
    pub number: u16,
    _task: JoinSet<()>,
}

impl Ports {
    /// Packets are forwarded on `runtime`.
    pub fn after(own: SocketAddr, runtime: Handle, forwarder: Arc<Forwarder>) -> Ports {
        let numbers = (own.port()..=u16::MAX).chain(1_024..).skip(1).take(MAX_HOSTS);
        let slot = |number| Slot { number, holder: Mutex::default(), in_use: Arc::default() };
        Ports { own, runtime, forwarder, slots: numbers.map(slot).collect() }
    }

    /// The search starts where the code says, so a host gets the same port after we restart.
    pub async fn open(
        &self,
        code: JoinCode,
        host: Path,
        tell: impl Fn(Tell) + Send + 'static,
    ) -> Option<Port> {
        let [first, ..] = <[u8; 32]>::from(Hash::of(code.to_string().as_bytes()));
        let mut slots: Vec<_> = self.slots.iter().collect();
        slots.rotate_left(usize::from(first) % MAX_HOSTS);
        let is_own = |slot: &Slot| *lock(&slot.holder) == Some(code);
        slots.sort_by_cached_key(|slot| (!is_own(slot), lock(&slot.holder).is_some()));
        for slot in slots {
            let turn = match is_own(slot) {
                // The host's last stay may still be closing it.
                true => Some(slot.in_use.clone().lock_owned().await),
                false => slot.in_use.clone().try_lock_owned().ok(),
            };
            let _inside = self.runtime.enter();
            let bind = || socket::open((self.own.ip(), slot.number).into()).ok();
            let Some((_turn, socket)) = turn.and_then(|turn| Some((turn, bind()?))) else {
                continue;
            };
            *lock(&slot.holder) = Some(code);
            let config = ServerConfig::with_crypto(tls::server(&Identity::throwaway(), &[], None));
            let gate = Gate {
                code,
                host,
                tell: Box::new(tell),
                forwarder: self.forwarder.clone(),
                validator: Endpoint::new(Arc::default(), Some(Arc::new(config)), false, None),
                passes: HashMap::new(),
                browsers: HashMap::new(),
                socket,
                _turn,
            };
            let mut task = JoinSet::new();
            task.spawn(gate.run());
            return Some(Port { number: slot.number, _task: task });
        }
        None
    }
}

/// What goes on at one port.
struct Gate {
    code: JoinCode,
    host: Path,
    tell: Box<dyn Fn(Tell) + Send>,
    forwarder: Arc<Forwarder>,
    /// It sends and checks Retries, and accepts no connection.
    validator: Endpoint,
    /// One for each household: the address that earned it, and when.
    passes: HashMap<IpAddr, (IpAddr, Instant)>,
    /// Each one's tunnel, and when it was last heard.
    browsers: HashMap<SocketAddr, (Ticket, Instant)>,
    socket: Socket,
    /// Last, so that the socket has closed when the next one gets its turn.
    _turn: OwnedMutexGuard<()>,
}

impl Gate {
    async fn run(self) {
        let gate = Mutex::new(self);
        let socket = lock(&gate).socket.clone();
        let sweep = async {
            loop {
                tokio::time::sleep(SWEEP_INTERVAL).await;
                lock(&gate).sweep(Instant::now());
            }
        };
        let forward = |from, bytes: &[u8]| _ = lock(&gate).forward(from, bytes, Instant::now());
        tokio::select!(_ = layer::read(socket, forward) => {}, () = sweep => {});
    }

    fn forward(&mut self, from: Path, packet: &[u8], now: Instant) -> Option<()> {
        let known = self.browsers.get(&from.remote).map(|(ticket, _)| *ticket);
        let ticket = known.or_else(|| self.admit(from, packet, now))?;
        self.browsers.insert(from.remote, (ticket, now));
        self.forwarder.forward(from, Frame { kind: Kind::ToRelay, ticket, packet })
    }

    /// Opens a tunnel, if the packet starts a dial from an address with a pass.
    fn admit(&mut self, from: Path, packet: &[u8], now: Instant) -> Option<Ticket> {
        let (Path { remote, local_ip }, mut answer) = (from, Vec::new());
        let event = self.validator.handle(now, remote, local_ip, None, packet.into(), &mut answer);
        let DatagramEvent::NewConnection(dial) = event? else { return None };
        let home = household(remote.ip());
        if dial.remote_address_validated() {
            if self.passes.len() < MAX_PASSES {
                self.passes.insert(home, (remote.ip(), now));
            }
            _ = self.validator.refuse(dial, &mut answer);
        } else if self.passes.get(&home).is_none_or(|(ip, _)| *ip != remote.ip()) {
            _ = self.validator.retry(dial, &mut answer);
        } else if let Some(ticket) = self.open_tunnel(from, now) {
            self.validator.ignore(dial);
            return Some(ticket);
        } else {
            _ = self.validator.refuse(dial, &mut answer);
        }
        _ = layer::send(&self.socket, from, &answer);
        None
    }

    fn open_tunnel(&self, player: Path, now: Instant) -> Option<Ticket> {
        let ends = Ends { code: self.code, host: self.host, player };
        let ticket = self.forwarder.switch().open_to_browser(ends, &self.socket, now)?;
        (self.tell)(Tell::Browser { ticket, address: canonical(player.remote) });
        Some(ticket)
    }

    /// We cannot read a browser's goodbye, so its tunnel lasts until it falls silent.
    fn sweep(&mut self, now: Instant) {
        self.passes.retain(|_, (_, earned)| now - *earned < PASS_TIME);
        for (_, (ticket, _)) in self.browsers.extract_if(|_, it| now - it.1 > IDLE_TIMEOUT) {
            self.forwarder.switch().close(ticket);
            (self.tell)(Tell::Gone { ticket });
        }
    }
}

impl Drop for Gate {
    fn drop(&mut self) {
        self.browsers.values().for_each(|(ticket, _)| self.forwarder.switch().close(*ticket));
    }
}
