//! One connection: datagrams, and a stream of messages that each follow their length.

use crate::congestion::write_burst;
use crate::tuning::IDLE_TIMEOUT;
use crate::web::Session;
use cub3d_protocol::limits::{MAX_CLIENT_MESSAGE_BYTES, MAX_SERVER_MESSAGE_BYTES};
use cub3d_protocol::{DisconnectReason, Packet, Route};
use quinn::{Connection, ConnectionError, RecvStream, SendStream, TransportErrorCode, VarInt};
use std::net::SocketAddr;
use std::pin::pin;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::task::{Context, Poll, Waker};
use std::time::Duration;
use tokio::io::AsyncReadExt;
use tokio::sync::mpsc::{self, error::TryRecvError};

/// When this many messages wait to be polled, the stream pauses.
const INBOX_MESSAGES: usize = 64;
/// A peer that lets this many messages pile up is disconnected.
const OUTBOX_MESSAGES: usize = 8_192;
/// Messages are gathered up to this, to be written together.
const MAX_BURST_BYTES: usize = 256 << 10;
/// A backlog of more than this is a download, until all of it is written.
const DOWNLOAD_BYTES: usize = 32 << 10;

/// A browser's streams may break off this long before its goodbye comes.
const GOODBYE_LAG: Duration = Duration::from_secs(1);

const DELIBERATE: VarInt = VarInt::from_u32(0);
const ACCIDENTAL: VarInt = VarInt::from_u32(1);

/// Dropping it disconnects.
pub struct QuicLink {
    carrier: Carrier,
    address: SocketAddr,
    route: Route,
    inbox: mpsc::Receiver<Packet>,
    outbox: mpsc::Sender<Vec<u8>>,
    paced: Arc<AtomicBool>,
}

/// A QUIC connection, and for a browser the session on top of it.
#[derive(Clone)]
pub(crate) struct Carrier {
    pub connection: Connection,
    pub session: Option<Session>,
}

/// What a link has carried so far. The bytes are UDP's payload.
#[derive(Clone, Copy, Debug, Default)]
pub struct Totals {
    pub bytes_sent: u64,
    pub bytes_received: u64,
    pub packets_sent: u64,
    /// The sent packets that were lost.
    pub packets_lost: u64,
}

impl QuicLink {
    pub(crate) fn new(
        carrier: Carrier,
        (mut send, mut receive): (SendStream, RecvStream),
        address: SocketAddr,
        route: Route,
    ) -> QuicLink {
        let (arrived, inbox) = mpsc::channel(INBOX_MESSAGES);
        let (outbox, to_send) = mpsc::channel(OUTBOX_MESSAGES);
        let paced = Arc::new(AtomicBool::new(true));
        let link = QuicLink {
            carrier: carrier.clone(),
            address,
            route,
            inbox,
            outbox,
            paced: paced.clone(),
        };
        tokio::spawn(async move {
            let connection = &carrier.connection;
            let max_bytes = match connection.side() {
                quinn::Side::Server => MAX_CLIENT_MESSAGE_BYTES,
                quinn::Side::Client => MAX_SERVER_MESSAGE_BYTES,
            };
            let fault = tokio::select! {
                fault = read_messages(&mut receive, max_bytes, &arrived) => fault,
                _ = write_messages(connection, &mut send, to_send, &paced) => None,
                Some(reason) = async { Some(carrier.session.as_ref()?.closed().await) } => Some(reason),
            };
            let reason = match fault {
                Some(fault) => fault,
                None => carrier.ending().await,
            };
            carrier.close(&reason);
            _ = arrived.send(Packet::Disconnect(reason)).await;
            // The stream stays open, or a page would see it end before it is told why.
            connection.closed().await;
        });
        link
    }

    /// The next packet that has arrived. The last is always a disconnect.
    pub fn poll(&mut self) -> Option<Packet> {
        match self.inbox.try_recv() {
            Ok(last @ Packet::Disconnect(_)) => {
                self.inbox.close();
                Some(last)
            }
            Ok(message) => Some(message),
            Err(TryRecvError::Empty) => self.carrier.poll_datagram().map(Packet::Datagram),
            Err(TryRecvError::Disconnected) => None,
        }
    }

    /// Never waits. A failure shows as a disconnect from `poll`.
    pub fn send(&self, packet: Packet) {
        match packet {
            Packet::Datagram(bytes) => self.carrier.send_datagram(bytes),
            Packet::Reliable(bytes) => {
                if let Err(mpsc::error::TrySendError::Full(_)) = self.outbox.try_send(bytes) {
                    let stalled = DisconnectReason::accidental("the connection stalled");
                    self.carrier.close(&stalled);
                }
            }
            Packet::Disconnect(reason) => self.carrier.close(&reason),
        }
    }

    /// Writes the stream at full speed, for a peer whose packets cross no network.
    pub fn stop_pacing(&self) {
        self.paced.store(false, Relaxed);
    }

    /// Where the handshake came from. For a relayed player, it is where the meeting point saw them.
    pub fn address(&self) -> SocketAddr {
        self.address
    }

    pub fn route(&self) -> Route {
        self.route
    }

    pub fn is_browser(&self) -> bool {
        self.carrier.session.is_some()
    }

    pub fn round_trip(&self) -> Duration {
        self.carrier.connection.rtt()
    }

    pub fn totals(&self) -> Totals {
        let stats = self.carrier.connection.stats();
        Totals {
            bytes_sent: stats.udp_tx.bytes,
            bytes_received: stats.udp_rx.bytes,
            packets_sent: stats.path.sent_packets,
            packets_lost: stats.path.lost_packets,
        }
    }

    /// Grows as long as the other program runs, even while it is too busy to say anything.
    pub fn packets_heard(&self) -> u64 {
        self.carrier.connection.stats().udp_rx.datagrams
    }
}

impl Drop for QuicLink {
    fn drop(&mut self) {
        self.carrier.close(&DisconnectReason::deliberate("left the game"));
    }
}

impl Carrier {
    fn send_datagram(&self, bytes: Vec<u8>) {
        let wrapped = self.session.as_ref().map(|session| session.wrap_datagram(&bytes));
        _ = self.connection.send_datagram(wrapped.unwrap_or(bytes).into());
    }

    /// Datagrams wait in quinn, which drops the oldest, so no task has to wake for them.
    fn poll_datagram(&self) -> Option<Vec<u8>> {
        loop {
            let next = pin!(self.connection.read_datagram());
            let Poll::Ready(Ok(datagram)) = next.poll(&mut Context::from_waker(Waker::noop()))
            else {
                return None;
            };
            match self.session.as_ref().map(|session| session.unwrap_datagram(&datagram)) {
                Some(Some(bytes)) => return Some(bytes.into()),
                Some(None) => {}
                None => return Some(datagram.into()),
            }
        }
    }

    fn close(&self, reason: &DisconnectReason) {
        match &self.session {
            Some(session) => session.close(reason),
            None => close(&self.connection, reason),
        }
    }

    /// Why the stream has ended, if the other side made no fault.
    async fn ending(&self) -> DisconnectReason {
        let unexplained = "the stream was closed";
        match &self.session {
            Some(session) => tokio::time::timeout(GOODBYE_LAG, session.closed())
                .await
                .unwrap_or_else(|_| DisconnectReason::accidental(unexplained)),
            None => (self.connection.close_reason())
                .map_or_else(|| DisconnectReason::deliberate(unexplained), explain),
        }
    }
}

pub(crate) fn close(connection: &Connection, reason: &DisconnectReason) {
    if connection.close_reason().is_none() {
        let code = if reason.accidental { ACCIDENTAL } else { DELIBERATE };
        connection.close(code, reason.text.as_bytes());
    }
}

pub(crate) fn explain(error: ConnectionError) -> DisconnectReason {
    let given_up =
        || DisconnectReason::accidental("lost the connection: the other side gave up waiting");
    match error {
        ConnectionError::ApplicationClosed(close) if !close.reason.is_empty() => DisconnectReason {
            accidental: close.error_code == ACCIDENTAL,
            ..DisconnectReason::deliberate(String::from_utf8_lossy(&close.reason))
        },
        ConnectionError::TimedOut => DisconnectReason::accidental(format!(
            "lost the connection: no answer for {} seconds",
            IDLE_TIMEOUT.as_secs()
        )),
        ConnectionError::LocallyClosed => DisconnectReason::accidental("lost the connection"),
        // A program that drops a connection, or is still in its handshake, gives no reason.
        ConnectionError::ApplicationClosed(_) | ConnectionError::Reset => given_up(),
        ConnectionError::ConnectionClosed(close)
            if close.error_code == TransportErrorCode::APPLICATION_ERROR =>
        {
            given_up()
        }
        error => DisconnectReason::accidental(format!("lost the connection: {error}")),
    }
}

/// Ends with the peer's fault, if it made one.
async fn read_messages(
    stream: &mut RecvStream,
    max_bytes: usize,
    arrived: &mpsc::Sender<Packet>,
) -> Option<DisconnectReason> {
    loop {
        match read_message(stream, max_bytes).await? {
            Ok(message) => arrived.send(Packet::Reliable(message)).await.ok()?,
            Err(fault) => return Some(fault),
        }
    }
}

/// None when the stream has ended.
pub(crate) async fn read_message(
    stream: &mut RecvStream,
    max_bytes: usize,
) -> Option<Result<Vec<u8>, DisconnectReason>> {
    let length = usize::from(stream.read_u16().await.ok()?);
    if length > max_bytes {
        return Some(Err(DisconnectReason::deliberate(format!(
            "oversized message: {length} bytes, where the limit is {max_bytes}"
        ))));
    }
    let mut message = vec![0; length];
    stream.read_exact(&mut message).await.ok()?;
    Some(Ok(message))
}

async fn write_messages(
    connection: &Connection,
    stream: &mut SendStream,
    mut to_send: mpsc::Receiver<Vec<u8>>,
    paced: &AtomicBool,
) -> Option<()> {
    let (mut unwritten, mut is_download) = (Vec::new(), false);
    loop {
        if unwritten.is_empty() {
            (unwritten, is_download) = (framed(&to_send.recv().await?)?, false);
        }
        while unwritten.len() < MAX_BURST_BYTES
            && let Ok(message) = to_send.try_recv()
        {
            unwritten.extend(framed(&message)?);
        }
        is_download |= unwritten.len() > DOWNLOAD_BYTES;
        let written = match paced.load(Relaxed) {
            true => write_burst(connection, stream, &unwritten, is_download).await?,
            false => stream.write(&unwritten).await.ok()?,
        };
        unwritten.drain(..written);
    }
}

pub(crate) fn framed(message: &[u8]) -> Option<Vec<u8>> {
    Some([&u16::try_from(message.len()).ok()?.to_be_bytes(), message].concat())
}
