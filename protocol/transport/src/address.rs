//! Addresses as people type them, and the invitations that a host gives to friends.

use crate::JoinCode;
use cub3d_protocol::{DisconnectReason, Hash};
use if_addrs::IfAddr;
use std::fmt;
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, ToSocketAddrs};
use std::str::FromStr;

pub const DEFAULT_PORT: u16 = 4242;
/// The most addresses of each family, for one name. The rest are not tried.
const MAX_ADDRESSES: usize = 8;

/// `[CODE@]HOST[:PORT][#FINGERPRINT]`, where HOST is a name, an IPv4 address or an IPv6 address.
/// With a code, HOST is the meeting point. An address is shown without the fingerprint.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ServerAddress {
    code: Option<JoinCode>,
    host: String,
    port: u16,
    fingerprint: Option<Hash>,
}

impl ServerAddress {
    /// The key that the server must show, if this came from an invitation.
    pub fn fingerprint(&self) -> Option<Hash> {
        self.fingerprint
    }

    /// The game's code and its meeting point, if this is a join code.
    pub fn code(&self) -> Option<(JoinCode, ServerAddress)> {
        Some((self.code?, ServerAddress { code: None, fingerprint: None, ..self.clone() }))
    }

    /// The join code of a game at this meeting point.
    pub(crate) fn with_code(&self, code: JoinCode) -> ServerAddress {
        ServerAddress { code: Some(code), fingerprint: None, ..self.clone() }
    }

    /// Another port of the same machine.
    pub(crate) fn with_port(&self, port: u16) -> ServerAddress {
        ServerAddress { code: None, host: self.host.clone(), port, fingerprint: None }
    }

    /// The name's addresses, in the order to try them.
    pub(crate) async fn resolve(&self) -> Result<Vec<SocketAddr>, DisconnectReason> {
        let found = tokio::net::lookup_host((self.host.as_str(), self.port)).await;
        let unknown = |_| format!("no machine is called {}; check the address", self.host);
        Ok(by_turns(found.map_err(unknown).map_err(DisconnectReason::accidental)?))
    }
}

/// IPv4 and IPv6 take turns. IPv4 is first, since IPv6 is the more often unreachable.
fn by_turns(addresses: impl Iterator<Item = SocketAddr>) -> Vec<SocketAddr> {
    let (v4, v6): (Vec<_>, Vec<_>) = addresses.partition(SocketAddr::is_ipv4);
    (0..MAX_ADDRESSES).flat_map(|nth| [v4.get(nth), v6.get(nth)]).flatten().copied().collect()
}

impl From<SocketAddr> for ServerAddress {
    fn from(address: SocketAddr) -> ServerAddress {
        let (host, port) = (address.ip().to_string(), address.port());
        ServerAddress { code: None, host, port, fingerprint: None }
    }
}

impl FromStr for ServerAddress {
    type Err = String;
    fn from_str(text: &str) -> Result<ServerAddress, String> {
        if text.contains("://") {
            return Err(
                "that is a link, to open in a browser; an address looks like example.org:4242"
                    .into(),
            );
        }
        let (text, fingerprint) = match text.split_once('#') {
            Some((text, fingerprint)) => (text.trim(), Some(parse_fingerprint(fingerprint)?)),
            None => (text.trim(), None),
        };
        let (code, text) = match text.split_once('@') {
            // The line that a host prints may be pasted whole.
            Some((code, text)) => {
                (Some(code.trim_start_matches("join code:").parse()?), text.trim())
            }
            None if text
                .parse::<JoinCode>()
                .is_ok_and(|it| text.eq_ignore_ascii_case(&it.to_string())) =>
            {
                return Err("a join code ends in @ and its meeting point; copy all of it".into());
            }
            None => (None, text),
        };
        let (host, port) = match text.rsplit_once(':') {
            Some((host, port)) if text.parse::<IpAddr>().is_err() && !text.ends_with(']') => {
                (host, port.parse().map_err(|_| format!("{port:?} is not a port from 0 to 65535"))?)
            }
            _ => (text, DEFAULT_PORT),
        };
        let host = host.trim_matches(['[', ']']).to_lowercase();
        if host.is_empty()
            || host
                .contains(|c: char| c.is_whitespace() || c.is_control() || matches!(c, '/' | '@'))
        {
            return Err("an address looks like example.org, 192.0.2.7:4242 or [::1]:4242".into());
        }
        Ok(ServerAddress { code, host, port, fingerprint })
    }
}

impl fmt::Display for ServerAddress {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let ServerAddress { code, host, port, .. } = self;
        code.iter().try_for_each(|code| write!(f, "{code}@"))?;
        if host.contains(':') { write!(f, "[{host}]:{port}") } else { write!(f, "{host}:{port}") }
    }
}

pub fn parse_fingerprint(text: &str) -> Result<Hash, &'static str> {
    text.trim().parse().map_err(|_| "a fingerprint is 64 hexadecimal digits; copy all of it")
}

/// `HOST[:PORT]`, or an invitation to that server.
pub fn parse_meeting_point(text: &str) -> Result<ServerAddress, String> {
    match text.contains('@') {
        true => Err("that is a join code; a meeting point is only the part after its @".into()),
        false => text.parse(),
    }
}

/// `HOST[:PORT]`, or a port alone for every interface.
pub fn parse_listen_address(text: &str) -> Result<SocketAddr, String> {
    if let Ok(port) = text.strip_prefix(':').unwrap_or(text).parse::<u16>() {
        return Ok((Ipv6Addr::UNSPECIFIED, port).into());
    }
    let ServerAddress { host, port, fingerprint: None, code: None } = text.parse()? else {
        return Err("an address to listen on has no fingerprint or code".into());
    };
    let found = (host.as_str(), port).to_socket_addrs().into_iter().flatten();
    found.min_by_key(SocketAddr::is_ipv6).ok_or(format!("no machine is called {host}"))
}

/// An invitation is shown as `HOST:PORT#FINGERPRINT`, which parses as a `ServerAddress`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Invitation {
    address: SocketAddr,
    fingerprint: Hash,
}

/// Where a socket can be dialled: public addresses before private, IPv4 before IPv6.
pub fn dialable_addresses(listen: SocketAddr) -> Vec<SocketAddr> {
    let mut addresses: Vec<IpAddr> = match listen.ip().is_unspecified() {
        true => own_addresses().filter(|ip| ip.is_ipv4() || listen.is_ipv6()).collect(),
        false => vec![listen.ip()],
    };
    addresses.sort_by_key(|ip| (is_private(*ip), ip.is_ipv6()));
    addresses.into_iter().map(|ip| SocketAddr::new(ip, listen.port())).collect()
}

pub fn invitations(listen: SocketAddr, fingerprint: Hash) -> Vec<Invitation> {
    dialable_addresses(listen).into_iter().map(|it| Invitation::new(it, fingerprint)).collect()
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

// The networks that this machine is on.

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

/// An IPv6 socket writes IPv4 addresses as IPv6 ones, which this undoes.
pub(crate) fn canonical(address: SocketAddr) -> SocketAddr {
    match address.ip().to_canonical() {
        IpAddr::V4(ip) => (ip, address.port()).into(),
        IpAddr::V6(_) => address,
    }
}

/// Whether the internet has no route to it.
pub fn is_private(address: IpAddr) -> bool {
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_port_may_be_left_out() {
        for (typed, meant) in [
            ("Example.org", "example.org:4242"),
            (" 192.0.2.7:80 ", "192.0.2.7:80"),
            ("::1", "[::1]:4242"),
            ("[::1]", "[::1]:4242"),
            ("[::1]:7", "[::1]:7"),
        ] {
            assert_eq!(typed.parse::<ServerAddress>().unwrap().to_string(), meant);
        }
    }

    #[test]
    fn a_bad_address_names_its_fault() {
        assert!("host:99999".parse::<ServerAddress>().unwrap_err().contains("not a port"));
        assert!(":80".parse::<ServerAddress>().unwrap_err().contains("looks like"));
        let link = "https://example.org/#server=example.org:4242&cert=a.b&until=1";
        assert!(link.parse::<ServerAddress>().unwrap_err().contains("in a browser"));
    }

    #[test]
    fn any_address_may_carry_a_fingerprint() {
        let key = Hash::of(b"key");
        for plain in ["example.org", "192.0.2.7:80", "::1", "[::1]:7"] {
            let invited: ServerAddress = format!("{plain}#{key}\r\n").parse().unwrap();
            assert_eq!(invited.fingerprint(), Some(key));
            assert_eq!(invited.to_string(), plain.parse::<ServerAddress>().unwrap().to_string());
        }
        assert!("host#12ab".parse::<ServerAddress>().unwrap_err().contains("copy all of it"));
    }

    #[test]
    fn a_join_code_names_its_meeting_point() {
        let code = JoinCode::of(Hash::of(b"key"));
        let lower = code.to_string().to_lowercase();
        for typed in
            [format!("{lower} @ Meet.example"), format!("join code: {code}@meet.example:4242\r\n")]
        {
            let address: ServerAddress = typed.parse().unwrap();
            assert_eq!(address.to_string(), format!("{code}@meet.example:4242"));
            assert_eq!(address.code(), Some((code, "meet.example".parse().unwrap())));
            assert!(parse_meeting_point(&typed).unwrap_err().contains("after its @"));
        }
        let fault = |text: String| text.parse::<ServerAddress>().unwrap_err();
        assert!(fault(lower).contains("copy all of it"));
        assert!(fault(format!("{code}@")).contains("looks like"));
        assert!(fault(format!("{code}@a@b")).contains("looks like"));
        assert!(fault("ada@meet.example".into()).contains("not 3"));
    }

    #[test]
    fn ipv6_is_tried_second_however_many_ipv4_addresses_there_are() {
        let v6: SocketAddr = "[2001:db8::1]:1".parse().unwrap();
        let v4 = |host| SocketAddr::from(([192, 0, 2, host], 1));
        let tried = by_turns((1..=20).map(v4).chain([v6]));
        assert_eq!((&tried[..3], tried.len()), (&[v4(1), v6, v4(2)][..], MAX_ADDRESSES + 1));
    }

    #[test]
    fn a_port_alone_listens_everywhere() {
        assert_eq!(parse_listen_address("5000").unwrap().to_string(), "[::]:5000");
        assert_eq!(parse_listen_address("127.0.0.1").unwrap().to_string(), "127.0.0.1:4242");
    }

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
