//! A socket on top of another, with a filter between them. It is how one UDP port carries QUIC and
//! a meeting point's frames.

use quinn::udp::{RecvMeta, Transmit};
use quinn::{AsyncUdpSocket, UdpPoller};
use std::future::poll_fn;
use std::io::{self, IoSliceMut};
use std::net::{IpAddr, SocketAddr};
use std::pin::Pin;
use std::sync::{Arc, Mutex};
use std::task::{Context, Poll, ready};
use std::{array, fmt};
use tokio::sync::mpsc;
use tokio::task::AbortHandle;

/// A longer datagram is cut, and so lost.
pub(crate) const MAX_UDP_BYTES: usize = 1_500;
/// More than this waiting for the socket's reader are lost.
const MAX_WAITING: usize = 4_096;
/// The reads that one call may make.
const BATCH: usize = 8;

pub(crate) type Socket = Arc<dyn AsyncUdpSocket>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Path {
    pub remote: SocketAddr,
    /// A machine with several addresses must answer from the one that was dialled.
    pub local_ip: Option<IpAddr>,
}

impl From<SocketAddr> for Path {
    fn from(remote: SocketAddr) -> Path {
        Path { remote, local_ip: None }
    }
}

pub(crate) trait Filter: Send + Sync + 'static {
    /// Takes a datagram from the network.
    fn inbound(&self, from: Path, bytes: &[u8]);
    /// Takes a datagram for the network.
    fn outbound(&self, to: Path, bytes: &[u8]) -> io::Result<()>;
}

/// Where a filter puts what it lets through.
#[derive(Clone)]
pub(crate) struct Outlets {
    below: Socket,
    above: mpsc::Sender<(Path, Vec<u8>)>,
}

impl Outlets {
    pub fn deliver(&self, from: Path, bytes: &[u8]) {
        _ = self.above.try_send((from, bytes.to_vec()));
    }

    pub fn send(&self, to: Path, contents: &[u8]) -> io::Result<()> {
        send(&self.below, to, contents)
    }
}

pub(crate) fn send(socket: &Socket, to: Path, contents: &[u8]) -> io::Result<()> {
    let (destination, src_ip) = (to.remote, to.local_ip);
    socket.try_send(&Transmit { destination, src_ip, contents, ecn: None, segment_size: None })
}

/// Call this inside the tokio runtime that is to run `Filter::inbound`.
pub(crate) fn stack<F: Filter>(
    below: Socket,
    filter: impl FnOnce(Outlets) -> F,
) -> (Socket, Arc<F>) {
    let (above, waiting) = mpsc::channel(MAX_WAITING);
    let filter = Arc::new(filter(Outlets { below: below.clone(), above }));
    let inbound = filter.clone();
    let reader = read(below.clone(), move |from, bytes| inbound.inbound(from, bytes));
    let reader = tokio::spawn(reader).abort_handle();
    let layer = Layer { below, filter: filter.clone(), waiting: Mutex::new(waiting), reader };
    (Arc::new(layer), filter)
}

/// Hands each datagram to `take`, for as long as the socket works.
pub(crate) async fn read(socket: Socket, take: impl Fn(Path, &[u8])) -> io::Result<()> {
    // The system may hand over several of one sender's datagrams as one.
    let room = MAX_UDP_BYTES * socket.max_receive_segments();
    let mut storage: [Vec<u8>; BATCH] = array::from_fn(|_| vec![0; room]);
    let mut buffers = storage.each_mut().map(|buffer| IoSliceMut::new(buffer));
    let mut metas = [RecvMeta::default(); BATCH];
    loop {
        let count = poll_fn(|context| socket.poll_recv(context, &mut buffers, &mut metas)).await?;
        for (meta, buffer) in metas.iter().zip(&buffers).take(count) {
            let from = Path { remote: meta.addr, local_ip: meta.dst_ip };
            let datagrams = buffer[..meta.len].chunks(meta.stride.max(1));
            datagrams.for_each(|bytes| take(from, bytes));
        }
    }
}

struct Layer {
    below: Socket,
    filter: Arc<dyn Filter>,
    waiting: Mutex<mpsc::Receiver<(Path, Vec<u8>)>>,
    reader: AbortHandle,
}

impl AsyncUdpSocket for Layer {
    fn create_io_poller(self: Arc<Self>) -> Pin<Box<dyn UdpPoller>> {
        self.below.clone().create_io_poller()
    }

    fn try_send(&self, transmit: &Transmit) -> io::Result<()> {
        let to = Path { remote: transmit.destination, local_ip: transmit.src_ip };
        self.filter.outbound(to, transmit.contents)
    }

    fn poll_recv(
        &self,
        context: &mut Context,
        buffers: &mut [IoSliceMut<'_>],
        metas: &mut [RecvMeta],
    ) -> Poll<io::Result<usize>> {
        let next = ready!(crate::lock(&self.waiting).poll_recv(context));
        let (from, bytes) = next.ok_or(io::ErrorKind::BrokenPipe)?;
        let len = bytes.len().min(buffers[0].len());
        buffers[0][..len].copy_from_slice(&bytes[..len]);
        metas[0] =
            RecvMeta { addr: from.remote, dst_ip: from.local_ip, len, stride: len, ecn: None };
        Poll::Ready(Ok(1))
    }

    fn local_addr(&self) -> io::Result<SocketAddr> {
        self.below.local_addr()
    }
}

impl Drop for Layer {
    fn drop(&mut self) {
        self.reader.abort();
    }
}

impl fmt::Debug for Layer {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Layer").field("below", &self.below).finish_non_exhaustive()
    }
}
