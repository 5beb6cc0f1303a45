//! The networks that this machine is on.

use if_addrs::IfAddr;
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr};

/// An IPv4 network that can be broadcast on.
pub(crate) struct Lan {
    pub own_address: Ipv4Addr,
    mask: Ipv4Addr,
}

impl Lan {
    pub fn all() -> Vec<Lan> {
        let lans = interfaces().filter_map(|interface| match interface {
            IfAddr::V4(it) if it.prefixlen < 31 => {
                Some(Lan { own_address: it.ip, mask: it.netmask })
            }
            _ => None,
        });
        lans.collect()
    }

    pub fn has(&self, address: Ipv4Addr) -> bool {
        address & self.mask == self.own_address & self.mask
    }

    pub fn broadcast_address(&self) -> Ipv4Addr {
        self.own_address | !self.mask
    }
}

/// This machine's addresses that another machine could dial.
pub(crate) fn own_addresses() -> impl Iterator<Item = IpAddr> {
    let needs_a_zone = |ip: &IpAddr| matches!(ip, IpAddr::V6(ip) if ip.is_unicast_link_local());
    interfaces().map(|interface| interface.ip()).filter(move |ip| !needs_a_zone(ip))
}

/// Whether the internet has no route to it.
pub(crate) fn is_private(address: IpAddr) -> bool {
    match address.to_canonical() {
        IpAddr::V4(ip) => {
            let is_behind_a_provider = matches!(ip.octets(), [100, 64..128, ..]);
            ip.is_private() || ip.is_link_local() || is_behind_a_provider
        }
        IpAddr::V6(ip) => ip.is_unique_local() || ip.is_unicast_link_local(),
    }
}

fn interfaces() -> impl Iterator<Item = IfAddr> {
    let all = if_addrs::get_if_addrs().unwrap_or_default().into_iter();
    all.filter(|it| it.is_oper_up() && !it.is_loopback()).map(|it| it.addr)
}

/// A game that stays on this machine opens no port to the network.
pub(crate) fn local_address_for(server: SocketAddr) -> SocketAddr {
    let address: IpAddr = match server.ip() {
        IpAddr::V4(ip) if ip.is_loopback() => Ipv4Addr::LOCALHOST.into(),
        IpAddr::V6(ip) if ip.is_loopback() => Ipv6Addr::LOCALHOST.into(),
        IpAddr::V4(_) => Ipv4Addr::UNSPECIFIED.into(),
        IpAddr::V6(_) => Ipv6Addr::UNSPECIFIED.into(),
    };
    (address, 0).into()
}
