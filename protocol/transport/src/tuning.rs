//! Where quinn's defaults, which suit the web, are wrong for a game.

use crate::congestion::{Uplink, WINDOW_BYTES};
use crate::layer::Socket;
use cub3d_protocol::limits::MAX_DATAGRAM_BYTES;
use quinn::{
    AckFrequencyConfig, AsyncTimer, AsyncUdpSocket, Endpoint, EndpointConfig, Runtime,
    ServerConfig, Side, TokioRuntime, TransportConfig,
};
use quinn_proto::RandomConnectionIdGenerator;
use std::io;
use std::pin::Pin;
use std::sync::Arc;
use std::task::{Context, Poll};
use std::time::{Duration, Instant};

/// Silence for this long is a lost connection.
pub(crate) const IDLE_TIMEOUT: Duration = Duration::from_secs(10);

pub(crate) fn transport(side: Side) -> TransportConfig {
    // An acknowledgement can wait to ride with the next datagram, which saves a packet.
    // A client is asked for one at every second packet, since they time its download.
    let unacknowledged: u32 = if side.is_server() { 1 } else { 10 };
    let mut acks = AckFrequencyConfig::default();
    acks.ack_eliciting_threshold(unacknowledged.into())
        .reordering_threshold(0_u32.into())
        .max_ack_delay(Some(Duration::from_millis(100)));
    let stream_window: u32 = if side.is_server() { 32 << 10 } else { WINDOW_BYTES };
    let mut config = TransportConfig::default();
    config
        .congestion_controller_factory(Arc::new(Uplink::default()))
        .ack_frequency_config(Some(acks))
        // A download's packets leave in bursts, which the least jitter shuffles. Only time tells
        // which of them are lost.
        .packet_threshold(u32::MAX)
        .time_threshold(4.0 / 3.0)
        // Datagrams fit any path, and small packets hold the others up for less time.
        .mtu_discovery_config(None)
        .initial_rtt(Duration::from_millis(100))
        .max_idle_timeout(IDLE_TIMEOUT.try_into().ok())
        .keep_alive_interval(Some(Duration::from_millis(500)))
        .max_concurrent_bidi_streams(u32::from(side.is_server()).into())
        .max_concurrent_uni_streams(0_u32.into())
        .stream_receive_window(stream_window.into())
        .receive_window(stream_window.into())
        .send_window(WINDOW_BYTES.into())
        // A datagram that cannot leave now is better replaced by the next.
        .datagram_send_buffer_size(2 * (MAX_DATAGRAM_BYTES + 100))
        .datagram_receive_buffer_size(Some(32 << 10));
    config
}

/// A server's, with room for the streams of HTTP/3 itself.
pub(crate) fn transport_with_browsers() -> TransportConfig {
    let mut config = transport(Side::Server);
    config.max_concurrent_bidi_streams(2_u32.into()).max_concurrent_uni_streams(3_u32.into());
    config
}

/// Whom an endpoint talks to.
pub(crate) enum Peers {
    One,
    /// A meeting point and a host, or one host several times, which may be at the same address.
    Several,
    Clients(ServerConfig),
}

pub(crate) fn endpoint(socket: Socket, peers: Peers) -> io::Result<Endpoint> {
    // Every packet carries its receiver's connection id. A connection with a socket to itself
    // needs none; a server needs one to follow a client whose address changes.
    let (id_bytes, server) = match peers {
        Peers::One => (0, None),
        Peers::Several => (4, None),
        Peers::Clients(server) => (4, Some(server)),
    };
    let mut config = EndpointConfig::default();
    config.cid_generator(move || Box::new(RandomConnectionIdGenerator::new(id_bytes)));
    // The fixed bit tells QUIC from a meeting point's frames.
    config.grease_quic_bit(false);
    Endpoint::new_with_abstract_socket(config, server, socket, Arc::new(LateTimers))
}

// Lets every acknowledgement ride with a datagram.
//
// On a short path, or if the request to wait longer was lost, quinn holds one back for only
// 25 ms, and has no setting for that. Datagrams are 33 ms apart, so an unlucky player would get
// a packet of its own for each, and half as much traffic again. So quinn is woken a little late.

const LATENESS: Duration = Duration::from_millis(12);

#[derive(Debug)]
pub(crate) struct LateTimers;

#[derive(Debug)]
struct LateTimer(Pin<Box<dyn AsyncTimer>>);

impl Runtime for LateTimers {
    fn new_timer(&self, due: Instant) -> Pin<Box<dyn AsyncTimer>> {
        Box::pin(LateTimer(TokioRuntime.new_timer(due + LATENESS)))
    }

    fn spawn(&self, future: Pin<Box<dyn Future<Output = ()> + Send>>) {
        TokioRuntime.spawn(future);
    }

    fn wrap_udp_socket(&self, socket: std::net::UdpSocket) -> io::Result<Arc<dyn AsyncUdpSocket>> {
        TokioRuntime.wrap_udp_socket(socket)
    }

    fn now(&self) -> Instant {
        TokioRuntime.now()
    }
}

impl AsyncTimer for LateTimer {
    fn reset(mut self: Pin<&mut Self>, due: Instant) {
        self.0.as_mut().reset(due + LATENESS);
    }

    fn poll(mut self: Pin<&mut Self>, context: &mut Context) -> Poll<()> {
        self.0.as_mut().poll(context)
    }
}
