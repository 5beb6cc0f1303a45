//! Discovery and invitations, each test on a network of its own.

use crate::support::namespace::{self, ip};
use crate::support::{Folder, Player, eventually};
use cub3d_transport::{DISCOVERY_PORT, Discovery, FoundServer, Listing, discover};
use serde_json::{Value, json};
use std::net::UdpSocket;
use std::time::{Duration, Instant};

fn listed(discovery: &Discovery, count: usize) -> Vec<FoundServer> {
    eventually(|| match discovery.servers() {
        servers if servers.len() == count => Ok(servers),
        servers => Err(format!("{servers:#?}")),
    })
}

fn ask(socket: &UdpSocket, token: u32, bytes: usize) {
    let query = format!("{:bytes$}", json!({ "cub3d": token }).to_string());
    socket.send_to(query.as_bytes(), ("192.168.7.2", DISCOVERY_PORT)).unwrap();
}

fn token_of_answer(socket: &UdpSocket) -> Option<u64> {
    let mut answer = [0; 2_048];
    let length = socket.recv(&mut answer).ok()?;
    serde_json::from_slice::<Value>(&answer[..length]).unwrap()["cub3d"].as_u64()
}

#[test]
#[ignore = "it needs `ip`, and leave to make a network namespace"]
fn servers_are_listed_once_each_while_they_run() {
    namespace::run("lan::servers_are_listed_once_each_while_they_run", || {
        ip("address add 10.1.0.2/16 dev lan1");
        let folder = Folder::new();
        let _everywhere = folder.start("--listen 4242 --name A");
        let one =
            folder.start("maps/smol.cub --listen 10.1.0.2:5000 --name B --mode teams --password x");
        let discovery = discover().unwrap();
        let [a, b] = &listed(&discovery, 2)[..] else { unreachable!() };
        let (name, map, mode) = ("B".into(), "smol.cub".into(), "teams".into());
        let listing = Listing { name, map, mode, players: 0, max_players: 64, has_password: true };
        assert_eq!((b.address, &b.listing, b.is_compatible), (one.address(), &listing, true));

        let _ada = Player::join(a.address, "Ada").playing();
        drop(one);
        eventually(|| match &listed(&discovery, 1)[0].listing {
            Listing { players: 1, .. } => Ok(()),
            listing => Err(format!("{listing:?}")),
        });
    });
}

#[test]
#[ignore = "it needs `ip`, and leave to make a network namespace"]
fn a_server_on_loopback_opens_no_other_port() {
    namespace::run("lan::a_server_on_loopback_opens_no_other_port", || {
        let folder = Folder::new();
        let server = folder.start("--upnp");
        server.address();
        server.log.expect("a router cannot forward to 127.0.0.1");
        UdpSocket::bind(("0.0.0.0", DISCOVERY_PORT)).unwrap();
    });
}

#[test]
#[ignore = "it needs `ip`, and leave to make a network namespace"]
fn only_whole_questions_from_neighbours_are_answered_and_not_too_many() {
    namespace::run(
        "lan::only_whole_questions_from_neighbours_are_answered_and_not_too_many",
        || {
            ip("address add 198.51.100.9/32 dev lo");
            let folder = Folder::new();
            let server = folder.start("--listen 4242");
            server.address();
            let [stranger, neighbour] =
                ["198.51.100.9:0", "192.168.7.2:0"].map(|it| UdpSocket::bind(it).unwrap());
            let start = Instant::now();
            ask(&stranger, 1, 1_024);
            ask(&neighbour, 2, 1_023);
            ask(&neighbour, 3, 1_024);
            neighbour.set_read_timeout(Some(Duration::from_secs(60))).unwrap();
            assert_eq!(token_of_answer(&neighbour), Some(3));
            stranger.set_nonblocking(true).unwrap();
            assert_eq!(token_of_answer(&stranger), None);

            // Each question waits for its answer, so that none is lost in a full buffer.
            neighbour.set_read_timeout(Some(Duration::from_millis(200))).unwrap();
            let answers = (0..1_000).map_while(|token| {
                ask(&neighbour, token, 1_024);
                token_of_answer(&neighbour)
            });
            assert!(answers.count() as u64 <= 100 * (start.elapsed().as_secs() + 1));
        },
    );
}

#[test]
#[ignore = "it needs `ip`, and leave to make a network namespace"]
fn a_strange_answer_is_cleaned_or_ignored() {
    namespace::run("lan::a_strange_answer_is_cleaned_or_ignored", || {
        let mock = UdpSocket::bind(("0.0.0.0", DISCOVERY_PORT)).unwrap();
        std::thread::spawn(move || {
            let mut query = [0; 1_024];
            while let Ok((_, asker)) = mock.recv_from(&mut query) {
                let token = serde_json::from_slice::<Value>(&query).unwrap()["cub3d"].as_u64();
                let (name, map) = ("a\x1B[2J\nb".into(), "m".repeat(500));
                let listing = Listing { name, map, ..Listing::default() };
                let answer = |token, id| json!({"cub3d": token, "server": id, "port": id, "protocol": 999, "listing": listing});
                for answer in [json!([]), answer(token.map(|it| it ^ 1), 1), answer(token, 2)] {
                    mock.send_to(answer.to_string().as_bytes(), asker).unwrap();
                }
            }
        });
        let FoundServer { address, listing, is_compatible, .. } =
            listed(&discover().unwrap(), 1).remove(0);
        assert_eq!((address.port(), is_compatible), (2, false));
        assert_eq!((listing.name.as_str(), listing.map.len()), ("a [2J b", 60));
    });
}

#[test]
#[ignore = "it needs `ip`, and leave to make a network namespace"]
fn each_address_gets_a_labelled_invitation_that_works() {
    namespace::run("lan::each_address_gets_a_labelled_invitation_that_works", || {
        ip("address add 2001:db8::2/64 dev lan0 nodad");
        let folder = Folder::new();
        let server = folder.start("--listen 4242 --log-format json");
        for (nth, start, reach) in [
            (1, "[2001:db8::2]:4242#", "public, if firewalls let UDP port 4242 in"),
            (2, "192.168.7.2:4242#", "private: for friends elsewhere, forward UDP port 4242"),
        ] {
            let line: Value = server.log.expect_nth(nth, "invitation: ").parse().unwrap();
            let invitation = line["message"].as_str().unwrap().replace("invitation: ", "");
            assert!(
                invitation.starts_with(start) && line["reach"].to_string().contains(reach),
                "{line}"
            );
            Player::join(invitation, "Ada").playing();
        }
    });
}
