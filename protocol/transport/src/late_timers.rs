//! Lets every acknowledgement ride with a datagram.
//!
//! On a short path, or if the request to wait longer was lost, quinn holds one back for only
//! 25 ms, and has no setting for that. Datagrams are 33 ms apart, so an unlucky player would get
//! a packet of its own for each, and half as much traffic again. So quinn is woken a little late.

use quinn::{AsyncTimer, AsyncUdpSocket, Runtime, TokioRuntime};
use std::io;
use std::pin::Pin;
use std::sync::Arc;
use std::task::{Context, Poll};
use std::time::{Duration, Instant};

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
