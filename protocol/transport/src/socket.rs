//! The UDP socket under every endpoint.

use quinn::udp::{RecvMeta, Transmit};
use quinn::{AsyncUdpSocket, Runtime, TokioRuntime, UdpPoller};
use socket2::{Domain, Socket, Type};
use std::fmt;
use std::io::{self, ErrorKind, IoSliceMut};
use std::net::SocketAddr;
use std::pin::Pin;
use std::sync::Arc;
use std::task::{Context, Poll, ready};
use tokio::net::UdpSocket;

/// Call this inside a tokio runtime. An IPv6 socket takes IPv4 too.
pub fn open(address: SocketAddr) -> io::Result<Arc<dyn AsyncUdpSocket>> {
    TokioRuntime.wrap_udp_socket(bind(address)?).or_else(|error| {
        // Wine refuses some of quinn's options. A new socket has none of the others either.
        tracing::debug!("using a plain socket, as quinn's options are refused: {error}");
        PlainSocket::open(address)
    })
}

fn bind(address: SocketAddr) -> io::Result<std::net::UdpSocket> {
    let socket = Socket::new(Domain::for_address(address), Type::DGRAM, None)?;
    if address.is_ipv6() {
        socket.set_only_v6(false)?;
    }
    // Hundreds of clients' datagrams arrive during one tick. The system may grant less.
    _ = socket.set_recv_buffer_size(4 << 20);
    socket.set_nonblocking(true)?;
    socket.bind(&address.into())?;
    Ok(socket.into())
}

/// One datagram for each call, with no congestion marks and no choice of source address.
#[derive(Debug)]
struct PlainSocket(UdpSocket);

impl PlainSocket {
    fn open(address: SocketAddr) -> io::Result<Arc<dyn AsyncUdpSocket>> {
        Ok(Arc::new(PlainSocket(UdpSocket::from_std(bind(address)?)?)))
    }
}

impl AsyncUdpSocket for PlainSocket {
    fn create_io_poller(self: Arc<Self>) -> Pin<Box<dyn UdpPoller>> {
        Box::pin(Writable { socket: self, wait: None })
    }

    fn try_send(&self, transmit: &Transmit) -> io::Result<()> {
        match self.0.try_send_to(transmit.contents, transmit.destination) {
            Err(error) if error.kind() == ErrorKind::WouldBlock => Err(error),
            // Any other failure is a lost packet. Told of it, quinn would end the connection.
            _ => Ok(()),
        }
    }

    fn poll_recv(
        &self,
        context: &mut Context,
        buffers: &mut [IoSliceMut<'_>],
        meta: &mut [RecvMeta],
    ) -> Poll<io::Result<usize>> {
        loop {
            ready!(self.0.poll_recv_ready(context))?;
            // Windows fails a read for a datagram that is too long, or for a peer that has gone.
            // Neither may end the endpoint.
            if let Ok((len, addr)) = self.0.try_recv_from(&mut buffers[0]) {
                meta[0] = RecvMeta { addr, len, stride: len, ecn: None, dst_ip: None };
                return Poll::Ready(Ok(1));
            }
        }
    }

    fn local_addr(&self) -> io::Result<SocketAddr> {
        self.0.local_addr()
    }
}

/// Each connection waits with one of these, since tokio's `poll_send_ready` wakes only one task.
struct Writable {
    socket: Arc<PlainSocket>,
    wait: Option<Pin<Box<dyn Future<Output = io::Result<()>> + Send + Sync>>>,
}

impl UdpPoller for Writable {
    fn poll_writable(self: Pin<&mut Self>, context: &mut Context) -> Poll<io::Result<()>> {
        let Writable { socket, wait } = self.get_mut();
        let waiting = wait.get_or_insert_with(|| {
            let socket = socket.clone();
            Box::pin(async move { socket.0.writable().await })
        });
        let result = ready!(waiting.as_mut().poll(context));
        *wait = None;
        Poll::Ready(result)
    }
}

impl fmt::Debug for Writable {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.debug_struct("Writable").finish_non_exhaustive()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::future::poll_fn;

    async fn send(from: &Arc<dyn AsyncUdpSocket>, destination: SocketAddr, contents: &[u8]) {
        let mut poller = from.clone().create_io_poller();
        poll_fn(|context| poller.as_mut().poll_writable(context)).await.unwrap();
        let transmit =
            Transmit { destination, contents, ecn: None, segment_size: None, src_ip: None };
        from.try_send(&transmit).unwrap();
    }

    #[tokio::test]
    async fn a_plain_socket_outlives_a_failed_send_a_missing_peer_and_a_long_datagram() {
        let plain = || PlainSocket::open(([127, 0, 0, 1], 0).into()).unwrap();
        let (ann, bob) = (plain(), plain());
        let (to_ann, gone) = (ann.local_addr().unwrap(), plain().local_addr().unwrap());
        send(&ann, gone, &[0; 70_000]).await;
        send(&ann, gone, b"anyone?").await;
        send(&bob, to_ann, &[0; 100]).await;
        send(&bob, to_ann, b"hello").await;

        let (mut bytes, mut meta) = ([0; 16], [RecvMeta::default()]);
        while &bytes[..meta[0].len] != b"hello" {
            let buffers = &mut [IoSliceMut::new(&mut bytes)];
            poll_fn(|context| ann.poll_recv(context, buffers, &mut meta)).await.unwrap();
        }
        assert_eq!((meta[0].addr, meta[0].stride), (bob.local_addr().unwrap(), 5));
    }
}
