//! Meeting points and join codes, on loopback. `nat` has the routers.

use crate::support::{Folder, Player, Running, eventually, receive};
use cub3d_protocol::Hash;
use cub3d_transport::{JoinCode, PublicGame, public_games};
use std::net::UdpSocket;

fn relay(folder: &Folder) -> Running {
    folder.start("--relay --data-dir relay --http 127.0.0.1:0")
}

fn host(folder: &Folder, relay: &Running, flags: &str) -> Running {
    folder.start(&format!("--via {} {flags}", relay.address()))
}

fn listed(relay: &Running) -> Vec<PublicGame> {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap();
    runtime.block_on(public_games(&relay.address().into())).unwrap()
}

#[test]
fn a_code_follows_the_address_lets_a_player_in_and_outlasts_a_crash() {
    let folder = Folder::new();
    let relay = relay(&folder);
    let first = host(&folder, &relay, "");
    let code = first.join_code();
    let key = first.invitation().split_once('#').unwrap().1.parse().unwrap();
    assert_eq!(code, format!("{}@{}", JoinCode::of(key), relay.address()));
    assert_eq!(first.output.lines()[1..], [format!("join code: {code}")]);
    let ada = Player::join(code.to_lowercase(), "Ada").playing();
    ada.saw.expect("connected directly");

    drop(first);
    let second = host(&folder, &relay, "");
    assert_eq!(second.join_code(), code);
    assert_eq!(second.log.count("same key"), 0);
    ada.saw.expect_nth(2, "playing ");
}

#[test]
fn a_second_live_host_with_the_key_is_told_why_and_takes_over_when_the_first_has_gone() {
    let folder = Folder::new();
    let relay = relay(&folder);
    let first = host(&folder, &relay, "");
    let (code, second) = (first.join_code(), host(&folder, &relay, ""));
    second.log.expect("another host with the same key is running");
    let _ada = Player::join(&code, "Ada").playing();
    first.log.expect("Ada");
    assert_eq!(second.output.count("join code"), 0);
    drop(first);
    assert_eq!(second.join_code(), code);
}

#[test]
fn a_direct_game_outlives_the_relay_and_its_host_registers_again() {
    let folder = Folder::new();
    let relay = relay(&folder);
    let (mut host, address) = (host(&folder, &relay, ""), relay.address());
    let ada = Player::join(host.join_code(), "Ada").playing();
    drop(relay);
    host.log.expect("no join code for now");
    host.type_in("say still here");
    ada.saw.expect("still here");

    let _relay = folder.start(&format!("--relay --data-dir relay --listen {address}"));
    host.log.expect_nth(2, "registered");
    Player::join(host.join_code(), "Bob").playing();
    assert_eq!((ada.saw.count("reconnecting"), host.output.count("join code")), (0, 1));
}

#[test]
fn only_public_games_are_listed_and_the_list_follows_them() {
    let folder = Folder::new();
    let relay = relay(&folder);
    let private = host(&folder, &relay, "--name Den");
    let public =
        host(&folder, &relay, "maps/duel.cub --public --name Pit --mode teams --data-dir pit");
    let (_, code) = (private.join_code(), public.join_code());
    let [game] = &listed(&relay)[..] else { panic!("{:?}", listed(&relay)) };
    let listing = &game.listing;
    assert_eq!([&listing.name, &listing.map, &listing.mode], ["Pit", "duel.cub", "teams"]);
    assert_eq!((game.code.to_string(), listing.players, game.is_compatible), (code, 0, true));

    let _ada = Player::join(&game.code, "Ada").playing();
    eventually(|| match &listed(&relay)[..] {
        [game] if game.listing.players == 1 => Ok(()),
        games => Err(format!("{games:?}")),
    });
    drop(public);
    relay.expect_metric("cub3d_relay_hosts", 1);
    assert!(listed(&relay).is_empty());
}

#[test]
fn a_meeting_point_hosts_a_game_of_its_own_and_can_list_it() {
    let folder = Folder::new();
    let address = folder.start("").address();
    let server = folder.start(&format!("--relay --listen {address} --via {address} --public"));
    let _ada = Player::join(server.join_code(), "Ada").playing();
    let _bob = Player::join(address, "Bob").playing();
    assert_eq!(listed(&server).len(), 1);
}

#[test]
fn each_mistake_is_named() {
    let folder = Folder::new();
    let (relay, plain) = (relay(&folder), folder.start("--http 127.0.0.1:0"));
    let code = JoinCode::of(Hash::of(b"nobody"));
    let join = |via: &Running| Player::join(format!("{code}@{}", via.address()), "Ada");
    join(&relay).saw.expect("no game there has that code");
    relay.expect_metric("cub3d_relay_refusals_total", 1);
    join(&plain).saw.expect("started without --relay");
    assert!(!plain.fetch("GET /metrics").1.contains("relay"));

    let lost = host(&folder, &plain, "");
    lost.log.expect("started without --relay");
    Player::join(lost.address(), "Ada").playing();
    let pinned = folder.start(&format!("--via {}#{}", relay.address(), Hash::of(b"other")));
    pinned.log.expect("not the expected one");

    for (flags, words) in
        [("--public", "name one with --via"), (&format!("--via {code}@a"), "after its @")]
    {
        let mut server = folder.start(flags);
        assert_eq!(server.exit_code(), Some(2));
        server.log.expect(words);
    }
}

#[test]
fn one_address_registers_eight_hosts() {
    let folder = Folder::new();
    let relay = relay(&folder);
    let start = |nth| host(&folder, &relay, &format!("maps/smol.cub --data-dir {nth}"));
    let hosts: Vec<_> = (0..8).map(start).collect();
    hosts.iter().for_each(|host| _ = host.join_code());
    start(8).log.expect("8 hosts from one address");
    relay.expect_metric("cub3d_relay_hosts", 8);
}

#[test]
fn a_stranger_gets_no_more_bytes_than_it_sent() {
    let folder = Folder::new();
    let (relay, stranger) = (relay(&folder), UdpSocket::bind("127.0.0.1:0").unwrap());
    let initial = {
        let decoy = UdpSocket::bind("127.0.0.1:0").unwrap();
        let _ada = Player::join(decoy.local_addr().unwrap(), "Ada");
        receive(&decoy)
    };
    // A frame with no tunnel, punches, and a short packet of another QUIC version get nothing.
    let (frames, other_version) = ((0..=4).map(|kind| vec![kind; 9]), vec![0xC0, 9, 9, 9, 9, 0, 0]);
    for packet in frames.chain([other_version, initial.clone()]) {
        stranger.send_to(&packet, relay.address()).unwrap();
    }
    let answer = receive(&stranger);
    let is_retry = answer[0] & 0xF0 == 0xF0 && answer[1..5] == [0, 0, 0, 1];
    assert!(is_retry && answer.len() < initial.len() / 4, "{answer:?}");
    relay.expect_metric("cub3d_relay_dropped_packets_total", 1);
}
