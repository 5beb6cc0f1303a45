//! The server's side: it answers its neighbours, and nobody else.

use super::{Answer, Ask, DISCOVERY_PORT, Listing, PACKET_BYTES};
use crate::networks::Lan;
use cub3d_protocol::Hello;
use socket2::{Domain, Socket, Type};
use std::io;
use std::net::{IpAddr, Ipv4Addr, SocketAddr, UdpSocket};
use std::time::{Duration, Instant};
use tokio::sync::mpsc;

/// A client asks once a second, and asks again if it is passed over.
const MAX_ANSWERS_A_SECOND: usize = 100;

pub struct Beacon {
    questions: mpsc::Receiver<Question>,
    /// Answers leave from the address that players can dial.
    mouth: Option<UdpSocket>,
    id: u32,
    port: u16,
}

pub struct Question {
    asker: SocketAddr,
    token: u32,
}

impl Beacon {
    /// For a server that listens on `listen`. Call this inside a tokio runtime.
    /// It opens no port for a server on loopback, or on one IPv6 address.
    pub fn start(listen: SocketAddr) -> Beacon {
        let (asked, questions) = mpsc::channel(MAX_ANSWERS_A_SECOND);
        let own_address = match listen.ip().to_canonical() {
            IpAddr::V4(ip) => Some(ip).filter(|ip| !ip.is_loopback()),
            IpAddr::V6(ip) => ip.is_unspecified().then_some(Ipv4Addr::UNSPECIFIED),
        };
        let mouth = own_address.and_then(|own_address| {
            let (ear, mouth) = open(own_address)
                .inspect_err(|error| {
                    tracing::warn!("not listed on the LAN: UDP port {DISCOVERY_PORT}: {error}")
                })
                .ok()?;
            tokio::spawn(hear(ear, own_address, asked));
            Some(mouth)
        });
        Beacon { questions, mouth, id: rand::random(), port: listen.port() }
    }

    /// None if there never will be one.
    pub async fn question(&mut self) -> Option<Question> {
        self.questions.recv().await
    }

    pub fn answer(&self, Question { asker, token }: Question, listing: Listing) {
        let (protocol, listing) = (Hello::ours().protocol, listing.cleaned());
        let answer = Answer { cub3d: token, server: self.id, port: self.port, protocol, listing };
        if let (Some(mouth), Ok(bytes)) = (&self.mouth, serde_json::to_vec(&answer)) {
            _ = mouth.send_to(&bytes, asker);
        }
    }
}

fn open(own_address: Ipv4Addr) -> io::Result<(tokio::net::UdpSocket, UdpSocket)> {
    let ear = Socket::new(Domain::IPV4, Type::DGRAM, None)?;
    ear.set_reuse_address(true)?;
    #[cfg(target_os = "macos")]
    ear.set_reuse_port(true)?;
    ear.set_nonblocking(true)?;
    // Only a socket on every interface hears broadcasts.
    ear.bind(&SocketAddr::from((Ipv4Addr::UNSPECIFIED, DISCOVERY_PORT)).into())?;
    let mouth = UdpSocket::bind((own_address, 0))?;
    mouth.set_nonblocking(true)?;
    Ok((tokio::net::UdpSocket::from_std(ear.into())?, mouth))
}

async fn hear(ear: tokio::net::UdpSocket, own_address: Ipv4Addr, asked: mpsc::Sender<Question>) {
    let mut packet = [0; PACKET_BYTES];
    let (mut lans, mut allowance, mut renewal) = (Vec::new(), 0, Instant::now());
    while !asked.is_closed() {
        let Ok((PACKET_BYTES, SocketAddr::V4(asker))) = ear.recv_from(&mut packet).await else {
            continue;
        };
        if Instant::now() >= renewal {
            lans = Lan::all();
            lans.retain(|lan| own_address.is_unspecified() || lan.own_address == own_address);
            (allowance, renewal) = (MAX_ANSWERS_A_SECOND, Instant::now() + Duration::from_secs(1));
        }
        if allowance > 0
            && lans.iter().any(|lan| lan.has(*asker.ip()))
            && let Ok(Ask { cub3d: token }) = serde_json::from_slice(&packet)
        {
            allowance -= 1;
            _ = asked.try_send(Question { asker: asker.into(), token });
        }
    }
}
