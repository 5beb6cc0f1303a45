//! The meeting point's register of hosts, and its answer to each visitor.

use super::message::{Ask, PortWish, Reader, Tell, Writer, channel, encode, out_of_turn};
use super::ports::Port;
use super::relay::{Ends, Relay};
use super::{MAX_HOSTS, MAX_HOSTS_PER_ADDRESS, MAX_TUNNELS_PER_HOST};
use crate::address::canonical;
use crate::layer::{Path, Socket};
use crate::link::{close, explain};
use crate::{JoinCode, Listing, Page, lock};
use cub3d_protocol::limits::household;
use cub3d_protocol::{DisconnectReason, Hash};
use quinn::{Connection, RecvStream, SendStream};
use std::collections::BTreeMap;
use std::io;
use std::net::SocketAddr;
use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};
use tokio::sync::mpsc;
use tokio::time::{sleep, timeout};

/// How long a visitor may take to say what it wants, and to take a list.
const PATIENCE: Duration = Duration::from_secs(10);
/// A tunnel outlasts its ends by this, so that a goodbye that is on its way gets through.
const LINGER: Duration = Duration::from_millis(500);
/// A host that is silent for this long, while its key registers again, has crashed. A live one is
/// heard twice a second.
const CRASH_SILENCE: Duration = Duration::from_secs(2);
/// The least time between two of a host's listings.
const LISTING_INTERVAL: Duration = Duration::from_millis(500);

/// What a meeting point holds now, and what it has done since it started.
#[derive(Clone, Copy, Debug, Default)]
pub struct RelayLoad {
    pub hosts: u64,
    pub tunnels: u64,
    /// The tunnels that lead to browsers.
    pub browsers: u64,
    pub introductions: u64,
    pub refusals: u64,
    pub forwarded_packets: u64,
    /// UDP's payload.
    pub forwarded_bytes: u64,
    pub dropped_packets: u64,
}

pub(crate) struct MeetingPoint {
    relay: Relay,
    hosts: Mutex<BTreeMap<JoinCode, Registered>>,
    refusals: AtomicU64,
    page: Option<Page>,
}

#[derive(Clone)]
struct Visitor {
    connection: Connection,
    /// Where its handshake came from, which proves that it gets what is sent there.
    path: Path,
}

#[derive(Clone)]
struct Registered {
    visitor: Visitor,
    outbox: mpsc::Sender<Tell>,
    protocol: u16,
    listing: Option<Listing>,
    browsers: PortWish,
}

type Ended = Result<(), DisconnectReason>;

impl MeetingPoint {
    /// Also returns the socket for the server's endpoint.
    pub fn bind(address: SocketAddr, page: Option<Page>) -> io::Result<(Socket, MeetingPoint)> {
        let (socket, relay) = Relay::bind(address)?;
        Ok((socket, MeetingPoint { relay, hosts: Mutex::default(), refusals: 0.into(), page }))
    }

    pub fn load(&self) -> RelayLoad {
        let (hosts, load) = (lock(&self.hosts).len() as u64, self.relay.switch().load());
        RelayLoad { hosts, refusals: load.refusals + self.refusals.load(Relaxed), ..load }
    }

    /// Ends when the visitor holds nothing here any more. `key` is the one that it proved.
    pub async fn serve(
        &self,
        (connection, stream): (Connection, (SendStream, RecvStream)),
        path: Path,
        key: Hash,
    ) {
        let (writer, mut reader) = channel(&connection, stream);
        let visitor = &Visitor { connection, path };
        let ended = match timeout(PATIENCE, reader.read()).await {
            Ok(Ok(Ask::Register { protocol, listing, browsers })) => {
                let (outbox, to_tell) = mpsc::channel(4 * MAX_TUNNELS_PER_HOST);
                let listing = listing.map(Listing::cleaned);
                let host =
                    Registered { visitor: visitor.clone(), outbox, protocol, listing, browsers };
                self.attend_host(JoinCode::of(key), host, to_tell, writer, reader).await
            }
            Ok(Ok(Ask::Join { code })) => self.introduce(visitor, code, writer).await,
            Ok(Ok(Ask::List)) => self.list(visitor, writer).await,
            Ok(Err(fault)) => Err(fault),
            Err(_) => Err(self.refuse("nothing was asked for")),
        };
        if let Err(reason) = ended {
            close(&visitor.connection, &reason);
        }
    }

    fn refuse(&self, reason: impl ToString) -> DisconnectReason {
        self.refusals.fetch_add(1, Relaxed);
        DisconnectReason::accidental(reason)
    }

    async fn attend_host(
        &self,
        code: JoinCode,
        host: Registered,
        mut to_tell: mpsc::Receiver<Tell>,
        mut writer: Writer,
        mut reader: Reader,
    ) -> Ended {
        let visitor = host.visitor.clone();
        self.register(code, host.clone()).await?;
        tracing::info!(address = %visitor.address(), "a host registered");
        let tell = async {
            writer.write(&Tell::Registered).await?;
            let _port = self.open_port(code, &host).await;
            while let Some(news) = to_tell.recv().await {
                writer.write(&news).await?;
            }
            Ok(())
        };
        let listen = async {
            while let Ask::Register { listing, .. } = reader.read().await? {
                if let Some(host) = lock(&self.hosts).get_mut(&code).filter(|it| it.is(&visitor)) {
                    host.listing = listing.map(Listing::cleaned);
                }
                sleep(LISTING_INTERVAL).await;
            }
            Err(out_of_turn())
        };
        let ended = tokio::select! {
            ended = tell => ended,
            ended = listen => ended,
            reason = visitor.gone() => Err(reason),
        };
        lock(&self.hosts).retain(|_, host| !host.is(&visitor));
        tracing::info!(address = %visitor.address(), "a host left");
        ended
    }

    async fn open_port(&self, code: JoinCode, host: &Registered) -> Option<Port> {
        let told = host.clone();
        let port = match (host.browsers, &self.page) {
            (PortWish::No, _) => return None,
            (PortWish::WithYourPage, None) => None,
            _ => self.relay.ports.open(code, host.visitor.path, move |news| told.tell(news)).await,
        };
        host.tell(Tell::Port { port: port.as_ref().map(|it| it.number), page: self.page.clone() });
        port
    }

    async fn register(&self, code: JoinCode, host: Registered) -> Ended {
        let address = host.visitor.address();
        let mut former = lock(&self.hosts).get(&code).map(|it| it.visitor.clone());
        // One port cannot have two live hosts, so one that has restarted there need not wait.
        if let Some(other) = former.as_ref().filter(|it| it.address() != address)
            && other.is_alive().await
        {
            former = None;
        }
        let mut hosts = lock(&self.hosts);
        if let Some(former) = former {
            close(&former.connection, &DisconnectReason::accidental("its key registered again"));
            hosts.retain(|_, host| !host.is(&former));
        }
        let homes = hosts.values().map(|it| household(it.visitor.address().ip()));
        if hosts.contains_key(&code) {
            Err(self.refuse(
                "another host with the same key is running, and has this join code; stop that \
                 one, or give this one a key of its own with another --data-dir",
            ))
        } else if homes.filter(|it| *it == household(address.ip())).count() >= MAX_HOSTS_PER_ADDRESS
        {
            Err(self.refuse(format!("it takes {MAX_HOSTS_PER_ADDRESS} hosts from one address")))
        } else if hosts.len() >= MAX_HOSTS {
            Err(self.refuse("it has as many hosts as it can take"))
        } else {
            hosts.insert(code, host);
            Ok(())
        }
    }

    async fn introduce(&self, player: &Visitor, code: JoinCode, mut writer: Writer) -> Ended {
        let host = lock(&self.hosts).get(&code).cloned().ok_or_else(|| {
            self.refuse(
                "no game there has that code; check it, and that the host's game is running",
            )
        })?;
        let ends = Ends { code, host: host.visitor.path, player: player.path };
        let ticket = self.relay.switch().open(ends, Instant::now());
        let ticket = ticket.map_err(|limit| self.refuse(limit))?;
        host.tell(Tell::Meet { ticket, address: player.address() });
        let stay = async {
            writer.write(&Tell::Meet { ticket, address: host.visitor.address() }).await?;
            Err(player.gone().await)
        };
        let ended = tokio::select! {
            ended = stay => ended,
            _ = host.visitor.connection.closed() => Err(DisconnectReason::accidental("the host has left")),
        };
        sleep(LINGER).await;
        self.relay.switch().close(ticket);
        host.tell(Tell::Gone { ticket });
        ended
    }

    async fn list(&self, reader: &Visitor, mut writer: Writer) -> Ended {
        let game = |(&code, host): (&JoinCode, &Registered)| {
            let ping_ms = host.visitor.connection.rtt().as_millis().try_into().unwrap_or(u16::MAX);
            let (protocol, listing) = (host.protocol, host.listing.clone()?);
            Some(Tell::Game { code, protocol, listing, ping_ms })
        };
        let games: Vec<_> = lock(&self.hosts).iter().filter_map(game).collect();
        let bytes: Vec<u8> = games.iter().chain([&Tell::EndOfList]).flat_map(encode).collect();
        if !self.relay.switch().afford_list(reader.address().ip(), bytes.len(), Instant::now()) {
            return Err(self.refuse("it is too busy to list its games"));
        }
        let taken = async {
            writer.write_encoded(&bytes).await?;
            Err(reader.gone().await)
        };
        timeout(PATIENCE, taken).await.unwrap_or(Err(DisconnectReason::accidental("too slow")))
    }
}

impl Registered {
    fn is(&self, visitor: &Visitor) -> bool {
        self.visitor.connection.stable_id() == visitor.connection.stable_id()
    }

    fn tell(&self, news: Tell) {
        if self.outbox.try_send(news).is_err() {
            close(
                &self.visitor.connection,
                &DisconnectReason::accidental("the connection stalled"),
            );
        }
    }
}

impl Visitor {
    fn address(&self) -> SocketAddr {
        canonical(self.path.remote)
    }

    /// A visitor whose address changes must come again, since a sender's address can be forged.
    async fn gone(&self) -> DisconnectReason {
        while self.connection.remote_address() == self.path.remote {
            if let Ok(error) = timeout(Duration::from_secs(1), self.connection.closed()).await {
                return explain(error);
            }
        }
        DisconnectReason::accidental("your address has changed")
    }

    async fn is_alive(&self) -> bool {
        let heard = || self.connection.stats().frame_rx;
        let watch = async {
            // The last packets of a host that has crashed may still be on their way.
            sleep(LINGER).await;
            let before = heard();
            sleep(CRASH_SILENCE).await;
            (heard().acks, heard().ping) != (before.acks, before.ping)
        };
        tokio::select!(is_alive = watch => is_alive, _ = self.connection.closed() => false)
    }
}
