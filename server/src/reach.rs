//! The ways by which players can get to a server. They open and close while it runs.

use cub3d_protocol::Hash;
use cub3d_transport::{
    BrowserPort, Browsers, Fragment, Invitation, Outcome, Page, PageUrl, ServerAddress,
};
use std::net::{Ipv4Addr, SocketAddr};
use std::time::SystemTime;
use tokio::sync::watch;

/// A clone follows the same server, and does not keep it running.
#[derive(Clone)]
pub struct Reach {
    pub(crate) fingerprint: Hash,
    /// At this machine's own addresses.
    pub(crate) local: Vec<Invitation>,
    pub(crate) forward: Option<watch::Receiver<Outcome<SocketAddr>>>,
    pub(crate) join_code: Option<watch::Receiver<Outcome<ServerAddress>>>,
    pub(crate) browsers: Option<Browsers>,
    pub(crate) browser_port: Option<watch::Receiver<Outcome<BrowserPort>>>,
    /// Where it serves the page itself.
    pub(crate) site: Option<SocketAddr>,
    /// Whether it asks its meeting point to list it.
    pub is_public: bool,
}

/// What a friend opens in a browser.
#[derive(Clone, Debug)]
pub struct WebLink {
    pub page: PageUrl,
    /// None for the server's own page, which asks it afresh, so that the link never runs out.
    pub fragment: Option<Fragment>,
}

impl std::fmt::Display for WebLink {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "{}", self.page)?;
        self.fragment.iter().try_for_each(|fragment| write!(f, "#{fragment}"))
    }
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

    /// The link that leads through the meeting point. None unless one was to be asked for.
    pub fn relayed_link(&self) -> Option<Outcome<WebLink>> {
        let certificates = self.browsers.as_ref()?.certificates.borrow();
        let link = |BrowserPort { address, page }| {
            let fragment = certificates.fragment(address, SystemTime::now());
            WebLink { page, fragment: Some(fragment.with_fingerprint(self.fingerprint)) }
        };
        Some(self.browser_port.as_ref()?.borrow().clone().map(|port| port.map(link)))
    }

    /// The link that leads to the game's own port.
    pub fn direct_link(&self) -> Option<WebLink> {
        let Browsers { certificates, page, .. } =
            self.browsers.as_ref().filter(|it| it.is_direct)?;
        match (page.as_ref()?, self.site) {
            (page, Some(site)) => {
                Some(WebLink { page: page.url(&site.into()).ok()?, fragment: None })
            }
            (Page::At(page), None) => {
                let server = self.invitations().first()?.address();
                let fragment = certificates.borrow().fragment(server, SystemTime::now());
                Some(WebLink { page: page.clone(), fragment: Some(fragment) })
            }
            (Page::Here { .. }, None) => None,
        }
    }

    /// Hands over each line for standard output once it works, and again if it changes.
    pub async fn announce(self, print: impl Fn(&str)) {
        let (mut watched, mut told) = (self.clone(), [None, None, None]);
        let mut certificates = watched.browsers.map(|browsers| browsers.certificates);
        loop {
            let code = self.join_code().flatten().and_then(Result::ok);
            let relayed = self.relayed_link().flatten().and_then(Result::ok);
            let [direct, relayed] = [self.direct_link(), relayed]
                .map(|link| link.map(|link| format!("play at {link}")));
            let lines = [direct, code.map(|code| format!("join code: {code}")), relayed];
            for (line, told) in lines.into_iter().zip(&mut told) {
                if let Some(line) = line.filter(|line| Some(line) != told.as_ref()) {
                    print(told.insert(line));
                }
            }
            tokio::select! {
                Some(()) = changed(&mut watched.forward) => {}
                Some(()) = changed(&mut watched.join_code) => {}
                Some(()) = changed(&mut watched.browser_port) => {}
                Some(()) = changed(&mut certificates) => {}
                else => return,
            }
        }
    }
}

/// None if it will never change again.
async fn changed<T>(watched: &mut Option<watch::Receiver<T>>) -> Option<()> {
    watched.as_mut()?.changed().await.ok()
}

/// The address that reaches furthest, of those that a socket listens on.
pub(crate) fn own_address(listen: SocketAddr) -> SocketAddr {
    let first = cub3d_transport::dialable_addresses(listen).into_iter().next();
    first.unwrap_or((Ipv4Addr::LOCALHOST, listen.port()).into())
}
