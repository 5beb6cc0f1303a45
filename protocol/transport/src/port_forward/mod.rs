//! Asks the home router to pass the game's port on to this machine, by PCP, NAT-PMP or UPnP.

mod pcp;
mod upnp;

use crate::Outcome;
use crate::address::{Lan, is_private};
use cub3d_protocol::limits::MAX_NOTICE_CHARS;
use cub3d_protocol::plain_text;
use std::fmt::Display;
use std::net::{IpAddr, SocketAddr};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread::JoinHandle;
use std::time::Duration;
use tokio::sync::watch;

/// After a crash, the port closes by itself within this time.
const LEASE_SECONDS: u32 = 3_600;
/// The time between renewals or tries, and so how soon a router that has restarted forwards again.
const RENEWAL_INTERVAL: Duration = Duration::from_secs(120);

/// Dropping it closes the port again.
pub struct PortForward {
    public_address: watch::Receiver<Outcome<SocketAddr>>,
    running: Option<(mpsc::Sender<()>, JoinHandle<()>)>,
}

/// A router's promise to forward a port. Its calls wait for the router.
trait Lease {
    fn public_address(&self) -> SocketAddr;
    /// How long the router has granted it for.
    fn seconds(&self) -> u32;
    fn renew(&mut self) -> Result<(), Fault>;
    fn end(self: Box<Self>);
}

/// Why there is no lease, from what tells a host least to what tells most.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Fault {
    Silence,
    Refusal(String),
    OnlyForEver,
    BehindAnother(IpAddr),
}

impl PortForward {
    /// Keeps the port of `listen` forwarded, on a thread of its own.
    pub fn start(listen: SocketAddr) -> PortForward {
        let ((keep, kept), (tell, public_address)) = (mpsc::channel(), watch::channel(None));
        let thread = std::thread::spawn(move || keep_forwarded(listen, &tell, &kept));
        PortForward { public_address, running: Some((keep, thread)) }
    }

    /// The first answer takes a few seconds if there is no router. An error says what to do instead.
    pub fn public_address(&self) -> watch::Receiver<Outcome<SocketAddr>> {
        self.public_address.clone()
    }
}

impl Drop for PortForward {
    fn drop(&mut self) {
        let is_open = matches!(*self.public_address.borrow(), Some(Ok(_)));
        // A search is not waited for. Its thread gives back whatever it gets.
        if let Some((keep, thread)) = self.running.take().filter(|_| is_open) {
            drop(keep);
            _ = thread.join();
        }
    }
}

fn keep_forwarded(
    listen: SocketAddr,
    tell: &watch::Sender<Outcome<SocketAddr>>,
    kept: &Receiver<()>,
) {
    let report = |outcome: Result<SocketAddr, String>| {
        if let Err(why) = &outcome
            && tell.borrow().as_ref() != Some(&outcome)
        {
            tracing::warn!("the router's port is not open: {why}");
        }
        tell.send_replace(Some(outcome));
    };
    if !listen.ip().is_unspecified() && (listen.ip().is_loopback() || listen.is_ipv6()) {
        return report(Err(format!(
            "a router cannot forward to {listen}; listen on every interface"
        )));
    }
    let mut held: Option<Box<dyn Lease>> = None;
    loop {
        let renewed = held.take().and_then(|mut lease| lease.renew().ok().map(|()| lease));
        let lease = renewed.map_or_else(|| ask(listen), Ok).and_then(useful);
        report(
            lease.as_ref().map(|it| it.public_address()).map_err(|it| it.explain(listen.port())),
        );
        held = lease.ok();
        let half = held.as_ref().map_or(u32::MAX, |lease| lease.seconds() / 2).max(1);
        let pause = RENEWAL_INTERVAL.min(Duration::from_secs(half.into()));
        if kept.recv_timeout(pause) != Err(RecvTimeoutError::Timeout) {
            return held.into_iter().for_each(Lease::end);
        }
    }
}

fn ask(listen: SocketAddr) -> Result<Box<dyn Lease>, Fault> {
    pcp::ask(listen).or_else(|first| upnp::ask(listen).map_err(|second| first.max(second)))
}

fn useful(lease: Box<dyn Lease>) -> Result<Box<dyn Lease>, Fault> {
    match check_public(lease.public_address().ip()) {
        Ok(()) => Ok(lease),
        Err(fault) => {
            lease.end();
            Err(fault)
        }
    }
}

fn check_public(router: IpAddr) -> Result<(), Fault> {
    let is_public = !is_private(router) && !router.is_unspecified();
    is_public.then_some(()).ok_or(Fault::BehindAnother(router))
}

/// The address that `router` is to forward to.
fn own_address(listen: SocketAddr, router: IpAddr) -> SocketAddr {
    let shares = |lan: &Lan| matches!(router, IpAddr::V4(router) if lan.has(router));
    match Lan::all().into_iter().find(shares) {
        Some(lan) if listen.ip().is_unspecified() => (lan.own_address, listen.port()).into(),
        _ => listen,
    }
}

impl Fault {
    /// A router's words end up in the log.
    fn refusal(cause: impl Display) -> Fault {
        Fault::Refusal(plain_text(&cause.to_string(), MAX_NOTICE_CHARS))
    }

    fn explain(&self, port: u16) -> String {
        let what = match self {
            Fault::Silence => "no router answers UPnP, PCP or NAT-PMP".to_owned(),
            Fault::Refusal(cause) => format!("the router does not forward the port ({cause})"),
            Fault::OnlyForEver => "the router would keep the port open after a crash".to_owned(),
            Fault::BehindAnother(address) => {
                return format!(
                    "the router's own address, {address}, is not public: there is another router \
                     beyond it, perhaps the provider's; use a meeting point"
                );
            }
        };
        format!("{what}; use a meeting point, or forward UDP port {port} in the router's settings")
    }
}
