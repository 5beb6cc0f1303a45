//! UPnP, where it is for us to find a port that is free.

use super::{Fault, LEASE_SECONDS, Lease, check_public, own_address};
use igd_next::PortMappingProtocol::UDP;
use igd_next::{AddPortError, Gateway, SearchOptions};
use std::net::SocketAddr;
use std::time::Duration;

const SEARCH_TIME: Duration = Duration::from_secs(3);
/// The game's own port is tried first, and then those after it.
const PORTS_TO_TRY: usize = 16;

struct Mapping {
    router: Gateway,
    local: SocketAddr,
    public: SocketAddr,
}

pub(super) fn ask(listen: SocketAddr) -> Result<Box<dyn Lease>, Fault> {
    let mut options = SearchOptions::default();
    options.timeout = Some(SEARCH_TIME);
    let router = igd_next::search_gateway(options).map_err(|_| Fault::Silence)?;
    let public_ip = router.get_external_ip().map_err(Fault::refusal)?;
    check_public(public_ip)?;
    let local = own_address(listen, router.addr.ip());
    let mut mapping = Mapping { router, local, public: (public_ip, 0).into() };
    for port in (listen.port()..=u16::MAX).chain(1_024..).take(PORTS_TO_TRY) {
        mapping.public.set_port(port);
        match mapping.add() {
            Ok(()) => return Ok(Box::new(mapping)),
            Err(AddPortError::PortInUse) => {}
            Err(AddPortError::OnlyPermanentLeasesSupported) => return Err(Fault::OnlyForEver),
            Err(refusal) => return Err(Fault::refusal(refusal)),
        }
    }
    Err(Fault::refusal(format!("{PORTS_TO_TRY} ports were tried, and all are taken")))
}

impl Mapping {
    fn add(&self) -> Result<(), AddPortError> {
        self.router.add_port(UDP, self.public.port(), self.local, LEASE_SECONDS, "cub3d")
    }
}

impl Lease for Mapping {
    fn public_address(&self) -> SocketAddr {
        self.public
    }

    fn seconds(&self) -> u32 {
        LEASE_SECONDS
    }

    fn renew(&mut self) -> Result<(), Fault> {
        self.public.set_ip(self.router.get_external_ip().map_err(Fault::refusal)?);
        self.add().map_err(Fault::refusal)
    }

    fn end(self: Box<Self>) {
        _ = self.router.remove_port(UDP, self.public.port());
    }
}
