//! The ways by which players can get to a server. They open and close while it runs.

use cub3d_protocol::Hash;
use cub3d_transport::{Invitation, Outcome, ServerAddress};
use std::net::SocketAddr;
use tokio::sync::watch;

/// A clone follows the same server, and does not keep it running.
#[derive(Clone)]
pub struct Reach {
    pub(crate) fingerprint: Hash,
    /// At this machine's own addresses.
    pub(crate) local: Vec<Invitation>,
    pub(crate) forward: Option<watch::Receiver<Outcome<SocketAddr>>>,
    pub(crate) join_code: Option<watch::Receiver<Outcome<ServerAddress>>>,
    /// Whether it asks its meeting point to list it.
    pub is_public: bool,
}

impl Reach {
    /// What to give to friends, the one that reaches furthest first.
    pub fn invitations(&self) -> Vec<Invitation> {
        let forwarded = self.forward().flatten().and_then(Result::ok);
        let forwarded = forwarded.map(|address| Invitation::new(address, self.fingerprint));
        forwarded.into_iter().chain(self.local.iter().copied()).collect()
    }

    /// The router's port. None unless the router was to be asked.
    pub fn forward(&self) -> Option<Outcome<SocketAddr>> {
        self.forward.as_ref().map(|it| it.borrow().clone())
    }

    /// None unless it has a meeting point.
    pub fn join_code(&self) -> Option<Outcome<ServerAddress>> {
        self.join_code.as_ref().map(|it| it.borrow().clone())
    }

    /// Ends when the router has answered or been given up, if it was asked.
    pub async fn router_answered(self) {
        if let Some(mut forward) = self.forward {
            _ = forward.wait_for(Option::is_some).await;
        }
    }

    /// The line for standard output, once the code works. None if it never will.
    pub async fn join_code_line(self) -> Option<String> {
        let mut join_code = self.join_code?;
        let registered = join_code.wait_for(|it| matches!(it, Some(Ok(_)))).await.ok()?.clone();
        Some(format!("join code: {}", registered?.ok()?))
    }
}
