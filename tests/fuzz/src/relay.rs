//! What a meeting point is sent, and what one that lies sends to a host or to a reader of its list.

use crate::loopback::{ANY_PORT, connect, framed, run};
use crate::{Target, assert_printable, joined, pieces};
use cub3d_transport::{Browsers, Identity, JoinCode, Listener, Listing, Meeting, PublicGame};
use cub3d_transport::{StoredCertificates, public_games, tls_server};
use quinn::{Endpoint, SendStream, ServerConfig};
use serde_json::{Value, json};
use std::net::{SocketAddr, UdpSocket};
use std::time::SystemTime;
use tokio::io::AsyncReadExt;

pub const RELAY: Target = Target { name: "relay", check, seeds };

const PROTOCOL: &str = "cub3d-meet";
/// In a message, it stands for the honest host's code.
const CODE: &str = "CODE";

/// The first piece names the victim. Each other is a message, a datagram if it starts with a
/// frame's kind, or bare bytes for the stream if it starts with 0.
fn check(input: &[u8]) -> bool {
    let mut pieces = pieces(input).take(16);
    match pieces.next().unwrap_or_default() {
        b"p" => run(visit(pieces.collect())),
        b"h" => run(lie_to_a_host(pieces.collect())),
        b"l" => run(lie_to_a_reader(pieces.collect())),
        _ => false,
    }
}

struct Speaker {
    stream: SendStream,
    socket: UdpSocket,
    to: SocketAddr,
    /// It is XORed into each frame's own.
    ticket: u64,
}

impl Speaker {
    async fn say(&mut self, piece: &[u8]) {
        match piece {
            [0, bare @ ..] => _ = self.stream.write_all(bare).await,
            [1..=4, ..] => {
                let mut frame = piece.to_vec();
                frame[1..]
                    .iter_mut()
                    .zip(self.ticket.to_be_bytes())
                    .for_each(|(it, key)| *it ^= key);
                _ = self.socket.send_to(&frame, self.to);
            }
            message => _ = self.stream.write_all(&framed(message)).await,
        }
        tokio::task::yield_now().await;
    }
}

/// Whatever a visitor says, an honest host stays on the list.
async fn visit(pieces: Vec<&[u8]>) -> bool {
    let Some((first, others)) = pieces.split_first() else { return false };
    let meeting = Meeting { is_relay: true, via: None };
    let point = Listener::bind(ANY_PORT, &Identity::throwaway(), meeting, None).unwrap();
    let (to, identity) = (point.address().unwrap(), Identity::throwaway());
    let host = host_via(to, &identity, None);
    host.join_code().unwrap().wait_for(Option::is_some).await.unwrap().clone().unwrap().unwrap();

    let code = JoinCode::of(identity.fingerprint()).to_string();
    let (connection, socket) = connect(to, PROTOCOL).await;
    let (stream, mut answers) = connection.open_bi().await.unwrap();
    let mut speaker = Speaker { stream, socket, to, ticket: 0 };
    let first = String::from_utf8_lossy(first).replace(CODE, &code);
    _ = speaker.stream.write_all(&framed(first.as_bytes())).await;
    let Ok(length) = answers.read_u16().await else { return false };
    let mut answer = vec![0; length.into()];
    answers.read_exact(&mut answer).await.unwrap();
    let answer: Value = serde_json::from_slice(&answer).unwrap();
    speaker.ticket = answer["meet"]["ticket"].as_u64().unwrap_or_default();
    for piece in others {
        speaker.say(piece).await;
    }
    let games = public_games(&to.into()).await.unwrap();
    games.iter().for_each(assert_plain);
    assert!(games.iter().any(|game| game.code.to_string().starts_with(&code)));
    true
}

async fn lie_to_a_host(pieces: Vec<&[u8]>) -> bool {
    let (liar, socket) = liar();
    let certificates = StoredCertificates::default().renew(SystemTime::now()).unwrap();
    let certificates = tokio::sync::watch::channel(certificates).1;
    let browsers = Browsers { certificates, page: None, is_direct: false };
    let host = host_via(liar.local_addr().unwrap(), &Identity::throwaway(), Some(browsers));
    let mut outcome = host.join_code().unwrap();
    let (ended, mut port) =
        (outcome.wait_for(|it| matches!(it, Some(Err(_)))), host.browser_port().unwrap());
    let (_connection, ended) = tokio::join!(lie(&liar, socket, pieces), ended);
    let cause = ended.unwrap().clone().unwrap().unwrap_err();
    assert_printable(&cause);
    assert!(port.borrow_and_update().as_ref().is_some_and(Result::is_err));
    cause.contains("the stream was closed")
}

async fn lie_to_a_reader(pieces: Vec<&[u8]>) -> bool {
    let (liar, socket) = liar();
    let via = liar.local_addr().unwrap().into();
    match tokio::join!(lie(&liar, socket, pieces), public_games(&via)).1 {
        Ok(games) => games.iter().for_each(assert_plain),
        Err(cause) => {
            assert_printable(&cause.to_string());
            return false;
        }
    }
    true
}

fn host_via(point: SocketAddr, identity: &Identity, browsers: Option<Browsers>) -> Listener {
    let meeting = Meeting { is_relay: false, via: Some(point.into()) };
    let host = Listener::bind(ANY_PORT, identity, meeting, browsers).unwrap();
    host.publish(Listing::default());
    host
}

fn liar() -> (Endpoint, UdpSocket) {
    let config = ServerConfig::with_crypto(tls_server(&Identity::throwaway(), &[PROTOCOL], None));
    let (socket, runtime) = (UdpSocket::bind(ANY_PORT).unwrap(), quinn::default_runtime().unwrap());
    let handle = socket.try_clone().unwrap();
    (Endpoint::new(Default::default(), Some(config), socket, runtime).unwrap(), handle)
}

/// Returns what must be kept for the lies to arrive.
async fn lie(liar: &Endpoint, socket: UdpSocket, pieces: Vec<&[u8]>) -> impl Sized + use<> {
    let connection = liar.accept().await.unwrap().await.unwrap();
    let (stream, questions) = connection.accept_bi().await.unwrap();
    let mut speaker = Speaker { stream, socket, to: connection.remote_address(), ticket: 7 };
    for piece in pieces {
        speaker.say(piece).await;
    }
    _ = speaker.stream.finish();
    (speaker, questions)
}

fn assert_plain(PublicGame { listing: Listing { name, map, mode, .. }, .. }: &PublicGame) {
    assert!(![name, map, mode].iter().any(|text| text.contains(char::is_control)));
}

fn seeds() -> Vec<Vec<u8>> {
    let listing = Listing { name: "a\u{1B}".into(), ..Listing::default() };
    let register = json!({"register": {"protocol": 2, "listing": listing, "browsers": "yes"}});
    // Nobody is punched at port 0.
    let tunnel = json!({"ticket": 7, "address": "127.0.0.1:0"});
    let code = "2345-6789-ACDE-FHJK-MNPR-TVWX";
    let game = json!({"game": {"code": code, "protocol": 2, "listing": listing, "ping_ms": 5}});
    let port = |page: Value| json!({"port": {"port": 9, "page": page}});
    let to_a_host = vec![
        json!("registered"),
        port(json!({"at": "https://example.org/"})),
        port(json!({"here": {"port": 80, "is_https": true}})),
        json!({"meet": tunnel}),
        json!({"browser": tunnel}),
        json!({"gone": {"ticket": 7}}),
    ];
    let seed = |(victim, messages): (&str, Vec<Value>)| {
        let frames = (1..=4).map(|kind| [&[kind][..], &[0; 8], b"packet"].concat());
        let messages = messages.into_iter().map(|it| it.to_string().into_bytes());
        joined([victim.into()].into_iter().chain(messages).chain(frames))
    };
    let scripts = [
        ("p", vec![register.clone(), register]),
        ("p", vec![json!({"join": {"code": CODE}})]),
        ("p", vec![json!("list")]),
        ("h", to_a_host),
        ("l", vec![game, json!("end_of_list")]),
    ];
    scripts.map(seed).into()
}
