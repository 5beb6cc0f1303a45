//! The shell round a host: it keeps time and moves bytes.

use crate::bots::Bots;
use crate::loader::{Loaded, Loader};
use crate::switchboard::Switchboard;
use crate::{Host, Settings, Status};
use cub3d_cub::Source;
use cub3d_protocol::Hash;
use cub3d_sim::TICK;
use cub3d_transport::{Beacon, Identity, Invitation, Listener, Listing, PortForward};
use std::io;
use std::net::SocketAddr;
use std::thread::JoinHandle;
use std::time::Duration;
use tokio::sync::mpsc;
use tokio::time::Instant;

/// Ticks that are late by less than this are made up. After a longer stall the time is lost.
const MAX_ARREARS: Duration = Duration::from_millis(100);

#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum StartError {
    #[error("the map cannot be played\n\n{0}")]
    Map(String),
    #[error("UDP port {} is in use, perhaps by another server; stop that one, or pick a port with --listen", .0.port())]
    PortInUse(SocketAddr),
    #[error("cannot listen on {0}: {1}")]
    Listen(SocketAddr, io::Error),
}

type Errand = Box<dyn FnOnce(&mut Host) + Send>;

/// Dropping it tells the players, and waits for its thread to end.
pub struct Server {
    address: SocketAddr,
    fingerprint: Hash,
    running: Option<(mpsc::UnboundedSender<Errand>, JoinHandle<()>)>,
    forward: Option<PortForward>,
}

struct Shell {
    host: Host,
    listener: Listener,
    beacon: Beacon,
    switchboard: Switchboard,
    bots: Bots,
    loader: Loader,
}

impl Server {
    /// The map is loaded first, so a bad one opens no port.
    pub fn start(
        map: &Source,
        settings: Settings,
        listen: SocketAddr,
        identity: &Identity,
    ) -> Result<Server, StartError> {
        let (loader, first) = Loader::start(map, settings.map_options.clone(), settings.watch)?;
        let failed = |error: io::Error| match error.kind() {
            io::ErrorKind::AddrInUse => StartError::PortInUse(listen),
            _ => StartError::Listen(listen, error),
        };
        let runtime =
            tokio::runtime::Builder::new_current_thread().enable_all().build().map_err(failed)?;
        let inside = runtime.enter();
        let listener = Listener::bind(listen, identity).map_err(failed)?;
        let address = listener.address().map_err(failed)?;
        let beacon = Beacon::start(address);
        drop(inside);
        let forward = settings.upnp.then(|| PortForward::open(address));
        let forward = forward.and_then(|it| it.map_err(|why| tracing::warn!("--upnp: {why}")).ok());
        let (bots, switchboard) = (Bots::new(&settings), Switchboard::default());
        let shell =
            Shell { host: Host::new(first, settings), listener, beacon, switchboard, bots, loader };
        let (errands, to_run) = mpsc::unbounded_channel();
        let thread = std::thread::spawn(move || runtime.block_on(shell.run(to_run)));
        Ok(Server {
            address,
            fingerprint: identity.fingerprint(),
            running: Some((errands, thread)),
            forward,
        })
    }

    pub fn address(&self) -> SocketAddr {
        self.address
    }

    /// What to give to friends, the one that reaches furthest first.
    pub fn invitations(&self) -> Vec<Invitation> {
        let forwarded = self.forward.iter().map(PortForward::public_address);
        let forwarded = forwarded.map(|address| Invitation::new(address, self.fingerprint));
        forwarded.chain(cub3d_transport::invitations(self.address, self.fingerprint)).collect()
    }

    /// Runs `errand` between two ticks and waits for its answer. None if the server has failed.
    pub fn with_host<T: Send + 'static>(
        &self,
        errand: impl FnOnce(&mut Host) -> T + Send + 'static,
    ) -> Option<T> {
        let (answer, awaited) = std::sync::mpsc::channel();
        self.running.as_ref()?.0.send(Box::new(move |host| _ = answer.send(errand(host)))).ok()?;
        awaited.recv().ok()
    }

    /// Ends only if the server's thread dies.
    pub async fn failure(&self) {
        if let Some((errands, _)) = &self.running {
            errands.closed().await;
        }
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        if let Some((errands, thread)) = self.running.take() {
            drop(errands);
            _ = thread.join();
        }
    }
}

impl Shell {
    async fn run(mut self, mut errands: mpsc::UnboundedReceiver<Errand>) {
        let mut due = Instant::now();
        loop {
            let is_awake = !self.host.is_idle();
            tokio::select! {
                () = tokio::time::sleep_until(due), if is_awake => {
                    self.tick();
                    due = (due + TICK).max(Instant::now() - MAX_ARREARS);
                    // Even when behind, the links' tasks must get their turn.
                    tokio::task::yield_now().await;
                }
                Some(arrival) = self.listener.accept() => self.switchboard.connect(arrival, &mut self.host),
                Some(question) = self.beacon.question() => self.beacon.answer(question, self.listing()),
                Some(Loaded { source, outcome, edited }) = self.loader.results.recv() => match edited {
                    true => self.host.reload(&source, outcome),
                    false => self.host.loaded(&source, outcome),
                },
                errand = errands.recv() => match errand {
                    Some(errand) => errand(&mut self.host),
                    None => break,
                },
            }
        }
        self.listener.close().await;
    }

    fn listing(&self) -> Listing {
        let Status { name, map, mode, max_players, has_password, players, .. } = self.host.status();
        let (mode, players) = (mode.to_string(), players.len() as u16);
        Listing { name, map, mode, players, max_players, has_password }
    }

    fn tick(&mut self) {
        self.switchboard.deliver(&mut self.host);
        self.bots.play(&mut self.host);
        self.host.tick();
        while let Some((peer, packet)) = self.host.poll_send() {
            if let Some(packet) = self.switchboard.send(peer, packet) {
                self.bots.send(peer, packet);
            }
        }
        while let Some(source) = self.host.poll_load() {
            self.loader.request(source);
        }
    }
}
