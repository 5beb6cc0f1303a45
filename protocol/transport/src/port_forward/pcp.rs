//! PCP, and NAT-PMP that came before it. A router picks another port by itself if ours is taken.

use super::{Fault, LEASE_SECONDS, Lease, own_address};
use crab_nat::InternetProtocol::Udp;
use crab_nat::{PortMapping, PortMappingOptions, PortMappingType, TimeoutConfig, natpmp, pcp};
use std::net::{IpAddr, SocketAddr};
use std::num::NonZeroU16;
use std::time::Duration;
use tokio::runtime::{self, Runtime};

/// Each question is asked twice, in three quarters of a second.
const PATIENCE: TimeoutConfig = TimeoutConfig {
    initial_timeout: Duration::from_millis(250),
    max_retries: 1,
    max_retry_timeout: None,
};

struct Mapping {
    runtime: Runtime,
    mapping: PortMapping,
    public_ip: IpAddr,
}

pub(super) fn ask(listen: SocketAddr) -> Result<Box<dyn Lease>, Fault> {
    let (router, port) = gateway().zip(NonZeroU16::new(listen.port())).ok_or(Fault::Silence)?;
    let runtime = runtime::Builder::new_current_thread().enable_all().build();
    let runtime = runtime.map_err(Fault::refusal)?;
    let options = PortMappingOptions {
        external_port: Some(port),
        lifetime_seconds: Some(LEASE_SECONDS),
        timeout_config: Some(PATIENCE),
    };
    let request =
        pcp::BaseMapRequest::new(router.into(), own_address(listen, router).ip(), Udp, port);
    let mapping = runtime.block_on(async {
        let first = match pcp::port_mapping(request, None, None, options).await {
            Ok(mapping) => return Ok(mapping),
            Err(
                pcp::Failure::Timeout
                | pcp::Failure::Socket(_)
                | pcp::Failure::UnsupportedVersion(_),
            ) => Fault::Silence,
            Err(refusal) => Fault::refusal(refusal),
        };
        // After a refusal too: PCP keeps the port for the secret of a run that has crashed.
        let mapping = natpmp::port_mapping(router.into(), Udp, port, options).await;
        mapping.map_err(|second| first.max(fault(second)))
    })?;
    let public_ip = runtime.block_on(public_ip(&mapping))?;
    Ok(Box::new(Mapping { runtime, mapping, public_ip }))
}

/// The IPv4 router that this machine reaches the internet through.
fn gateway() -> Option<IpAddr> {
    let routes = netroute::list_routes().ok()?.into_iter();
    let defaults = routes.filter(|route| route.destination.prefix_len == 0);
    let gateways = defaults.filter_map(|route| Some((route.metric, route.gateway?)));
    gateways.filter(|(_, ip)| ip.is_ipv4() && !ip.is_unspecified()).min().map(|(_, ip)| ip)
}

async fn public_ip(mapping: &PortMapping) -> Result<IpAddr, Fault> {
    match mapping.mapping_type() {
        PortMappingType::Pcp { external_ip, .. } => Ok(external_ip.to_canonical()),
        PortMappingType::NatPmp => {
            let address = natpmp::external_address(mapping.gateway(), Some(PATIENCE)).await;
            address.map(IpAddr::V4).map_err(fault)
        }
    }
}

fn fault(failure: natpmp::Failure) -> Fault {
    match failure {
        natpmp::Failure::Timeout | natpmp::Failure::Socket(_) => Fault::Silence,
        refusal => Fault::refusal(refusal),
    }
}

impl Lease for Mapping {
    fn public_address(&self) -> SocketAddr {
        (self.public_ip, self.mapping.external_port().get()).into()
    }

    fn seconds(&self) -> u32 {
        self.mapping.lifetime()
    }

    fn renew(&mut self) -> Result<(), Fault> {
        self.runtime.block_on(self.mapping.renew()).map_err(Fault::refusal)?;
        self.public_ip = self.runtime.block_on(public_ip(&self.mapping))?;
        Ok(())
    }

    fn end(self: Box<Self>) {
        _ = self.runtime.block_on(self.mapping.try_drop());
    }
}
