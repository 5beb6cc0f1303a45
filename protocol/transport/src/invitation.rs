//! What a host gives to friends: an address, with the fingerprint that proves the server.

use crate::networks::{is_private, own_addresses};
use cub3d_protocol::Hash;
use std::fmt;
use std::net::{IpAddr, SocketAddr};

/// It is shown as `HOST:PORT#FINGERPRINT`, which parses as a `ServerAddress`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Invitation {
    address: SocketAddr,
    fingerprint: Hash,
}

/// For a server that listens on `listen`: public addresses before private, IPv4 before IPv6.
pub fn invitations(listen: SocketAddr, fingerprint: Hash) -> Vec<Invitation> {
    let mut addresses: Vec<IpAddr> = match listen.ip().is_unspecified() {
        true => own_addresses().filter(|ip| ip.is_ipv4() || listen.is_ipv6()).collect(),
        false => vec![listen.ip()],
    };
    addresses.sort_by_key(|ip| (is_private(*ip), ip.is_ipv6()));
    let invite = |ip| Invitation::new(SocketAddr::new(ip, listen.port()), fingerprint);
    addresses.into_iter().map(invite).collect()
}

impl Invitation {
    pub fn new(address: SocketAddr, fingerprint: Hash) -> Invitation {
        Invitation { address, fingerprint }
    }

    pub fn address(&self) -> SocketAddr {
        self.address
    }

    /// Who can use it, and what would let others in.
    pub fn label(&self) -> String {
        let port = self.address.port();
        match self.address.ip() {
            ip if ip.is_loopback() => "this machine only".to_owned(),
            ip if !is_private(ip) => format!("public, if firewalls let UDP port {port} in"),
            IpAddr::V4(ip) => {
                format!("private: for friends elsewhere, forward UDP port {port} to {ip}")
            }
            IpAddr::V6(_) => "private: this network only".to_owned(),
        }
    }
}

impl fmt::Display for Invitation {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}#{}", self.address, self.fingerprint)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ServerAddress;

    #[test]
    fn an_invitation_is_labelled_and_can_be_typed_back() {
        let key = Hash::of(b"key");
        for (listen, label) in [
            ("127.0.0.1:5", "this machine only"),
            ("192.168.0.2:5", "private: for friends elsewhere, forward UDP port 5 to 192.168.0.2"),
            ("100.127.0.2:5", "private: for friends elsewhere, forward UDP port 5 to 100.127.0.2"),
            ("[fd00::2]:5", "private: this network only"),
            ("192.0.2.7:5", "public, if firewalls let UDP port 5 in"),
            ("[2001:db8::2]:5", "public, if firewalls let UDP port 5 in"),
        ] {
            let [invitation] = invitations(listen.parse().unwrap(), key)[..] else { panic!() };
            assert_eq!(invitation.label(), label);
            let typed: ServerAddress = invitation.to_string().parse().unwrap();
            assert_eq!((typed.to_string().as_str(), typed.fingerprint()), (listen, Some(key)));
        }
    }
}
