//! The page's TCP port, on a thread of its own, so that no download delays a tick.

use super::site::Site;
use cub3d_protocol::limits::household;
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper_util::rt::{TokioIo, TokioTimer};
use socket2::{Domain, Socket, Type};
use std::collections::HashMap;
use std::convert::Infallible;
use std::io::{self, ErrorKind};
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr};
use std::sync::{Arc, Weak};
use std::thread::JoinHandle;
use std::time::Duration;
use tokio::io::{AsyncRead, AsyncWrite};
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::{Semaphore, oneshot};
use tokio::time::timeout;
use tokio_rustls::TlsAcceptor;

/// Further connections wait their turn.
const MAX_CONNECTIONS: usize = 256;
/// For an IPv4 address or IPv6 /64, loopback aside. Further ones are closed. A browser opens six.
const MAX_CONNECTIONS_PER_ADDRESS: usize = 48;
const MAX_CONNECTION_TIME: Duration = Duration::from_mins(5);
/// How long a connection may take over its handshake, and over asking for the next file.
const PATIENCE: Duration = Duration::from_secs(10);
/// It bounds a request, and what waits to be written.
const MAX_BUFFER_BYTES: usize = 64 << 10;

/// `[::]` means IPv4 too, or alone where there is no IPv6.
pub fn bind(address: SocketAddr) -> io::Result<std::net::TcpListener> {
    let listen = |address| {
        let socket = Socket::new(Domain::for_address(address), Type::STREAM, None)?;
        if address.is_ipv6() {
            socket.set_only_v6(false)?;
        }
        // Unix needs this for a quick restart. On Windows it would let others take the port.
        socket.set_reuse_address(cfg!(unix))?;
        socket.set_nonblocking(true)?;
        socket.bind(&address.into())?;
        socket.listen(MAX_CONNECTIONS as i32).map(|()| socket.into())
    };
    listen(address).or_else(|error| {
        match address.ip() == Ipv6Addr::UNSPECIFIED && error.kind() != ErrorKind::AddrInUse {
            true => listen((Ipv4Addr::UNSPECIFIED, address.port()).into()),
            false => Err(error),
        }
    })
}

/// Dropping it closes the port.
pub struct SiteThread {
    pub address: SocketAddr,
    running: Option<(oneshot::Sender<()>, JoinHandle<()>)>,
}

struct Service {
    site: Site,
    game: SocketAddr,
    tls: Option<TlsAcceptor>,
}

impl SiteThread {
    pub(super) fn start(
        site: Site,
        game: SocketAddr,
        listener: std::net::TcpListener,
        tls: Option<TlsAcceptor>,
    ) -> io::Result<SiteThread> {
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
        let (address, inside) = (listener.local_addr()?, runtime.enter());
        runtime
            .spawn(Arc::new(Service { site, game, tls }).accept(TcpListener::from_std(listener)?));
        drop(inside);
        let (keep, kept) = oneshot::channel();
        let thread = std::thread::Builder::new().name("site".into());
        let thread = thread.spawn(move || _ = runtime.block_on(kept))?;
        Ok(SiteThread { address, running: Some((keep, thread)) })
    }
}

impl Drop for SiteThread {
    fn drop(&mut self) {
        if let Some((keep, thread)) = self.running.take() {
            drop(keep);
            _ = thread.join();
        }
    }
}

impl Service {
    async fn accept(self: Arc<Self>, listener: TcpListener) {
        let places = Arc::new(Semaphore::new(MAX_CONNECTIONS));
        let mut by_address: HashMap<IpAddr, Weak<()>> = HashMap::new();
        while let Ok(place) = places.clone().acquire_owned().await {
            let Ok((stream, from)) = listener.accept().await else {
                // A failure, such as for want of file descriptors, would come again at once.
                tokio::time::sleep(Duration::from_millis(100)).await;
                continue;
            };
            let home = household(from.ip());
            let token = by_address.get(&home).and_then(Weak::upgrade).unwrap_or_default();
            let is_crowded = Arc::strong_count(&token) > MAX_CONNECTIONS_PER_ADDRESS;
            if is_crowded && !from.ip().to_canonical().is_loopback() {
                continue;
            }
            by_address.retain(|_, token| token.strong_count() > 0);
            by_address.insert(home, Arc::downgrade(&token));
            let service = self.clone();
            tokio::spawn(async move {
                _ = timeout(MAX_CONNECTION_TIME, service.attend(stream)).await;
                drop((place, token));
            });
        }
    }

    async fn attend(&self, stream: TcpStream) -> io::Result<()> {
        stream.set_nodelay(true)?;
        let reached_at = stream.local_addr()?.ip().to_canonical();
        match &self.tls {
            Some(tls) => self.talk(timeout(PATIENCE, tls.accept(stream)).await??, reached_at).await,
            None => self.talk(stream, reached_at).await,
        }
    }

    async fn talk(
        &self,
        stream: impl AsyncRead + AsyncWrite + Unpin,
        reached_at: IpAddr,
    ) -> io::Result<()> {
        let answer = service_fn(|request| {
            let answer = self.site.answer(&request.into_parts().0, self.game, reached_at);
            std::future::ready(Ok::<_, Infallible>(answer))
        });
        let connection = http1::Builder::new()
            .timer(TokioTimer::new())
            .header_read_timeout(PATIENCE)
            .half_close(true)
            .max_buf_size(MAX_BUFFER_BYTES)
            .serve_connection(TokioIo::new(stream), answer);
        connection.await.map_err(io::Error::other)
    }
}
