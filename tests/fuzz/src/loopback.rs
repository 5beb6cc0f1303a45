//! Real QUIC on loopback, for the readers that sit behind a handshake.

use cub3d_transport::{Identity, tls_client};
use quinn::{ClientConfig, Connection, Endpoint};
use std::net::{IpAddr, Ipv4Addr, SocketAddr};
use std::sync::Arc;
use std::time::Duration;

pub const ANY_PORT: SocketAddr = SocketAddr::new(IpAddr::V4(Ipv4Addr::LOCALHOST), 0);
/// No exchange waits for a timer, so one that takes this long has hung.
const PATIENCE: Duration = Duration::from_secs(8);

/// All that the exchange has started ends with it.
pub fn run<T>(exchange: impl Future<Output = T>) -> T {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap();
    runtime.block_on(async { tokio::time::timeout(PATIENCE, exchange).await.expect("it has hung") })
}

/// Also returns a handle on the connection's socket, to send other datagrams from.
pub async fn connect(server: SocketAddr, protocol: &str) -> (Connection, std::net::UdpSocket) {
    let socket = std::net::UdpSocket::bind(ANY_PORT).unwrap();
    let (handle, runtime) = (socket.try_clone().unwrap(), Arc::new(quinn::TokioRuntime));
    let endpoint = Endpoint::new(Default::default(), None, socket, runtime).unwrap();
    let config = ClientConfig::new(tls_client(&Identity::throwaway(), protocol));
    (endpoint.connect_with(config, server, "localhost").unwrap().await.unwrap(), handle)
}

pub fn framed(message: &[u8]) -> Vec<u8> {
    [&(message.len() as u16).to_be_bytes(), message].concat()
}
