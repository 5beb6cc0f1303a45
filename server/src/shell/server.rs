//! A host on a thread of its own, with a port.

use super::archivist::Archivist;
use super::ban_file::BanFile;
use super::bots::Bots;
use super::loader::{Loader, Reader};
use super::meters::Meters;
use super::switchboard::Switchboard;
use super::{Errand, Shell};
use crate::{Host, Remote, Settings};
use cub3d_cub::Source;
use cub3d_protocol::{Goodbye, Hash};
use cub3d_transport::{Beacon, Identity, Invitation, Listener, PortForward, StorageError};
use std::io;
use std::net::SocketAddr;
use std::path::PathBuf;
use std::thread::JoinHandle;
use tokio::sync::mpsc;
use tracing::subscriber::{NoSubscriber, with_default};

#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum StartError {
    #[error("the map cannot be played\n\n{0}")]
    Map(String),
    #[error("the rotation has a map that cannot be played\n\n{0}")]
    Rotation(String),
    #[error(transparent)]
    Bans(#[from] StorageError),
    #[error("cannot keep replays in {}: {}", .0.display(), .1)]
    Replays(PathBuf, io::Error),
    #[error("UDP port {} is in use, perhaps by another server; stop that one, or pick a port with --listen", .0.port())]
    PortInUse(SocketAddr),
    #[error("cannot listen on {0}: {1}")]
    Listen(SocketAddr, io::Error),
}

/// Dropping it tells the players, and waits for its thread to end.
pub struct Server {
    address: SocketAddr,
    fingerprint: Hash,
    meters: Meters,
    running: Option<(mpsc::UnboundedSender<Errand>, JoinHandle<()>)>,
    forward: Option<PortForward>,
}

impl Server {
    /// The maps are loaded first, so a bad one opens no port.
    pub fn start(
        map: &Source,
        settings: Settings,
        listen: SocketAddr,
        identity: &Identity,
    ) -> Result<Server, StartError> {
        check_rotation(&settings)?;
        let mut reader = Reader::new(settings.map_options.clone(), settings.watch);
        let first = reader.load_named(map).map_err(StartError::Map)?;
        let loader = Loader::start(reader);
        let ban_file = settings.ban_file.clone().map(BanFile::at);
        let bans = ban_file.as_ref().map(BanFile::load).transpose()?;
        let archivist = settings.record.as_deref().map(|folder| {
            Archivist::start(folder).map_err(|error| StartError::Replays(folder.into(), error))
        });
        let archivist = archivist.transpose()?;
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
        let (bots, meters) = (Bots::new(&settings), Meters::new());
        let mut host = Host::new(first, settings);
        host.set_bans(bans.unwrap_or_default());
        let switchboard = Switchboard::new(meters.clone());
        let shell = Shell {
            host,
            listener,
            beacon,
            switchboard,
            bots,
            loader,
            ban_file,
            archivist,
            meters: meters.clone(),
            farewell: Goodbye::deliberate("the server is shutting down"),
        };
        let (errands, to_run) = mpsc::unbounded_channel();
        let thread = std::thread::spawn(move || runtime.block_on(shell.run(to_run)));
        Ok(Server {
            address,
            fingerprint: identity.fingerprint(),
            meters,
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

    pub fn remote(&self) -> Remote {
        let (errands, _) = self.running.as_ref().expect("it runs until it is dropped");
        Remote::new(errands.downgrade(), self.meters.clone())
    }

    /// Runs `errand` between two ticks and waits for its answer. None if the server has failed.
    pub fn with_host<T: Send + 'static>(
        &self,
        errand: impl FnOnce(&mut Host) -> T + Send + 'static,
    ) -> Option<T> {
        let (answer, awaited) = std::sync::mpsc::channel();
        let errand = move |shell: &mut Shell| _ = answer.send(errand(&mut shell.host));
        self.running.as_ref()?.0.send(Box::new(errand)).ok()?;
        awaited.recv().ok()
    }

    /// When the server stops, its players will dial again, as for one that is being restarted.
    pub fn expect_restart(&self) {
        if let Some((errands, _)) = &self.running {
            _ = errands.send(Box::new(|shell| shell.farewell.accidental = true));
        }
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

/// Otherwise a bad map would be found hours later, with nobody there to mend it.
fn check_rotation(settings: &Settings) -> Result<(), StartError> {
    let mut reader = Reader::new(settings.map_options.clone(), false);
    let faults = settings.rotation.iter().filter_map(|map| reader.load_named(map).err());
    // A map's warnings are logged when it is played.
    let faults: Vec<_> = with_default(NoSubscriber::default(), || faults.collect());
    let faults = faults.join("\n\n");
    if faults.is_empty() { Ok(()) } else { Err(StartError::Rotation(faults)) }
}
