//! Browsers as players, directly and through a meeting point. `site` has the page's own port.

use crate::support::{Browser, Folder, Player, Running, receive};
use cub3d_core::Login;
use cub3d_protocol::Hash;
use std::net::UdpSocket;
use std::time::{Duration, SystemTime, UNIX_EPOCH};

const PAGE: &str = "https://play.example/";

fn offer(folder: &Folder, flags: &str) -> Running {
    folder.start(&format!("--web-url {PAGE} --http 127.0.0.1:0 {flags}"))
}

fn relay(folder: &Folder, flags: &str) -> Running {
    folder.start(&format!("--relay --data-dir relay --http 127.0.0.1:0 {flags}"))
}

fn join(browser: &Browser, name: &str) -> Player {
    Player::in_browser(browser, Login::named(name))
}

fn handshake(browser: &Browser, protocol: &str) -> Result<(), String> {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap();
    runtime.block_on(browser.dial(protocol)).map(drop).map_err(|error| error.to_string())
}

#[test]
fn a_browser_plays_with_a_desktop_on_the_same_port_under_a_key_of_its_own() {
    let folder = Folder::new();
    let server = offer(&folder, "");
    let link = server.link();
    assert_eq!(server.output.lines()[1..], [format!("play at {link}")]);
    assert!(link.starts_with(&format!("{PAGE}#server={}&cert=", server.address())), "{link}");
    let until = Duration::from_secs(link.split_once("&until=").unwrap().1.parse().unwrap());
    let hours_left =
        (UNIX_EPOCH + until).duration_since(SystemTime::now()).unwrap().as_secs() / 3_600;
    assert!((12 * 24 - 1..=24 * 24).contains(&hours_left), "{hours_left}");

    let browser = Browser::at(&link);
    let (ada, bob) = (join(&browser, "Ada").playing(), Player::join(server.invitation(), "Bob"));
    let bob = bob.playing();
    ada.say("from a tab");
    bob.saw.expect("chat: from a tab");
    let arrival = server.log.expect("a browser connected directly");
    assert!(arrival.contains(&format!("key={}", browser.fingerprint())), "{arrival}");
    server.expect_metric("cub3d_browsers", 1);
    drop(ada);
    assert!(server.log.expect("left").contains("left the game"));
    assert_eq!(server.status()["players"].as_array().unwrap().len(), 1);
    server.expect_metric("cub3d_browsers", 0);
}

#[test]
fn no_browser_gets_in_while_no_link_leads_to_that_port() {
    let folder = Folder::new();
    let (relay, mut browser) = (relay(&folder, ""), Browser::at(&offer(&folder, "").link()));
    // These have the same certificates.
    let (plain, relayed) =
        (folder.start(""), offer(&folder, &format!("--via {}", relay.address())));
    relayed.link();
    for server in [&plain, &relayed] {
        browser.server = server.address();
        assert!(handshake(&browser, "h3").unwrap_err().contains("aborted by peer"));
    }
    assert_eq!(plain.output.count("play at"), 0);
}

#[test]
fn a_browser_is_told_of_a_password_a_full_server_and_a_ban_and_can_be_an_admin() {
    let folder = Folder::new();
    let admin = Browser::at(&offer(&folder, "").link());
    let flags = format!("--password pw --max-players 2 --admins {}", admin.fingerprint());
    let server = offer(&folder, &flags);
    let [guest, late] = [(); 2].map(|()| Browser::at(&server.link()));
    let admin = Browser { key: admin.key, ..guest.clone() };
    let join_with_password = |browser, name| {
        Player::in_browser(browser, Login { password: "pw".into(), ..Login::named(name) })
    };
    assert!(join(&guest, "Eve").saw.expect("ended: ").contains("password"));
    let [ada, eve] =
        [(&admin, "Ada"), (&guest, "Eve")].map(|(it, name)| join_with_password(it, name).playing());
    join_with_password(&late, "Bob").saw.expect("ended: the server is full");
    ada.say("/ban Eve");
    assert!(eve.saw.expect("ended: ").contains("banned"));
    assert!(join_with_password(&guest, "Eva").saw.expect("ended: ").contains("banned"));
}

#[test]
fn a_closed_tab_keeps_its_body_for_its_key() {
    let folder = Folder::new();
    let server = offer(&folder, "");
    let browser = Browser { leaves_silently: true, ..Browser::at(&server.link()) };
    drop(join(&browser, "Ada").playing());
    server.log.expect("the page was closed");
    assert_eq!(server.status()["players"][0]["away"], true);
    let _ada = join(&browser, "Ada").playing();
    server.log.expect("came back");
}

#[cfg(unix)]
#[test]
fn a_link_outlasts_a_restart_and_a_browser_hears_why_the_server_stops() {
    use nix::sys::signal::{SIGINT, SIGTERM};
    let folder = Folder::new();
    let mut first = offer(&folder, "");
    let ada = join(&Browser::at(&first.link()), "Ada").playing();
    first.signal(SIGTERM);
    ada.saw.expect("reconnecting: the server is shutting down");
    assert_eq!(first.exit_code(), Some(0));
    let second = offer(&folder, &format!("--listen {}", first.address()));
    assert_eq!(second.link(), first.link());
    ada.saw.expect_nth(2, "playing ");
    second.signal(SIGINT);
    ada.saw.expect("ended: the server is shutting down");
}

#[test]
fn a_proof_counts_only_if_it_is_whole_and_was_made_for_this_server_alone() {
    let folder = Folder::new();
    let server = offer(&folder, "");
    let honest = Browser::at(&server.link());
    let garblings: [fn(&mut Vec<u8>); 5] = [
        |proof| proof[100] ^= 1,
        |proof| proof[5] ^= 1,
        |proof| proof.truncate(155 + 32),
        |proof| proof.push(0),
        Vec::clear,
    ];
    for garble in garblings {
        let browser = Browser { garble, ..honest.clone() };
        join(&browser, "Eve").saw.expect("ended: the browser did not prove its key");
    }
    let mut misled = honest.clone();
    misled.hashes.push(Hash::of(b"another server's"));
    join(&misled, "Eve").saw.expect("ended: the link is not this game's");
    assert_eq!(server.log.count("connected"), 0);
    join(&honest, "Ada").playing();
}

#[test]
fn damaged_certificates_stop_the_start_and_are_left_alone() {
    let (folder, text) = (Folder::new(), "version = 1\n[terms\n");
    folder.save("data/browser-certificates.toml", text);
    let refusal = folder.refusal(&format!("--web-url {PAGE}"));
    assert!(refusal.contains("browser-certificates.toml: line 2"), "{refusal}");
    assert_eq!(folder.read("data/browser-certificates.toml"), text);
}

#[test]
fn a_meeting_point_serves_the_page_and_forwards_a_browser_on_the_hosts_own_port() {
    let folder = Folder::new();
    folder.save("site/index.html", "");
    let relay = relay(&folder, "--web 127.0.0.1:0 --web-root site");
    let [ann, bob] = ["ann", "bob"]
        .map(|name| folder.start(&format!("--via {} --data-dir {name}", relay.address())));
    let links = [ann.link(), bob.link()];
    assert!(links.iter().all(|link| link.starts_with(&format!("{}#", relay.link()))), "{links:?}");
    let [to_ann, to_bob] = links.map(|link| Browser::at(&link));
    assert!(to_ann.server != to_bob.server && to_ann.server != ann.address());

    let ada = join(&to_ann, "Ada").playing();
    ada.say("hello");
    ada.saw.expect("chat: hello");
    ann.log.expect("a browser connected through the relay address=0.0.0.0:");
    assert_eq!(bob.log.count("connected"), 0);
    relay.expect_metric("cub3d_relay_browsers", 1);
    drop(ada);
    ann.log.expect("left");
    relay.expect_metric("cub3d_relay_players", 0);
}

#[test]
fn a_ban_of_the_relays_address_spares_those_whom_it_relays() {
    let folder = Folder::new();
    let relay = relay(&folder, "");
    let mut host = offer(&folder, &format!("--via {}", relay.address()));
    host.type_in(format!("ban {}", relay.address().ip()));
    host.output.expect("banned");
    Player::join(host.address(), "Near").saw.expect("ended: you are banned");
    let ada = join(&Browser::at(&host.link()), "Ada").playing();
    host.type_in("ban 0.0.0.0");
    ada.saw.expect("ended: you are banned");
}

#[test]
fn a_host_has_no_link_if_neither_it_nor_its_meeting_point_has_a_page() {
    let folder = Folder::new();
    let relay = relay(&folder, "");
    let host = folder.start(&format!("--via {}", relay.address()));
    Player::join(host.join_code(), "Ada").playing();
    assert_eq!(host.output.count("play at"), 0);
}

#[test]
fn a_relayed_link_outlasts_a_crash_of_the_host_and_of_the_meeting_point() {
    let folder = Folder::new();
    let first_relay = relay(&folder, "");
    let address = first_relay.address();
    let first = offer(&folder, &format!("--via {address}"));
    let link = first.link();
    drop(first);
    let second = offer(&folder, &format!("--via {address}"));
    assert_eq!(second.link(), link);

    drop(first_relay);
    let _relay = relay(&folder, &format!("--listen {address}"));
    second.log.expect_nth(2, "registered");
    join(&Browser::at(&link), "Ada").playing();
    assert_eq!(second.output.count("play at"), 1);
}

#[test]
fn a_hosts_port_forwards_nothing_from_an_address_until_that_has_answered() {
    let folder = Folder::new();
    let relay = relay(&folder, "");
    let host = offer(&folder, &format!("--via {}", relay.address()));
    let (browser, stranger) = (Browser::at(&host.link()), UdpSocket::bind("127.0.0.1:0").unwrap());
    let initial = {
        let decoy = UdpSocket::bind("127.0.0.1:0").unwrap();
        let _eve = join(&Browser { server: decoy.local_addr().unwrap(), ..browser.clone() }, "Eve");
        receive(&decoy)
    };
    for packet in [&[1; 9][..], &[0x40; 1_200], &initial, &initial] {
        stranger.send_to(packet, browser.server).unwrap();
    }
    for answer in [receive(&stranger), receive(&stranger)] {
        assert!(answer[0] & 0xF0 == 0xF0 && answer.len() < initial.len() / 4, "{answer:?}");
    }
    assert!(handshake(&browser, "h3").unwrap_err().contains("refused"));
    assert_eq!(relay.metric("cub3d_relay_forwarded_packets_total"), 0);
    assert_eq!(handshake(&browser, "h3"), Ok(()));
}

#[test]
fn whoever_finds_a_hosts_port_learns_no_code_and_gets_no_place() {
    let folder = Folder::new();
    let relay = relay(&folder, "");
    let host = offer(&folder, &format!("--via {}", relay.address()));
    let mut finder = Browser::at(&host.link());
    // The certificate is there for anybody to see.
    finder.hashes.truncate(1);
    join(&finder, "Eve").saw.expect("ended: the link is not this game's");
    let ended = Player::join(finder.server, "Eve").saw.expect("ended: ");
    assert!(ended.contains("cannot reach"), "{ended}");
    assert_eq!(host.log.count("connected"), 0);
}

#[cfg(target_os = "linux")]
#[test]
#[ignore = "it needs `ip`, and leave to make a network namespace"]
fn one_address_has_32_browsers_relayed_until_their_tunnels_fall_silent() {
    let name = "browsers::one_address_has_32_browsers_relayed_until_their_tunnels_fall_silent";
    crate::support::namespace::run(name, || {
        let folder = Folder::new();
        let relay = relay(&folder, "--listen 192.168.7.2");
        let host = offer(&folder, &format!("--listen 5000 --via {}", relay.address()));
        let browser = Browser::at(&host.link());
        handshake(&browser, "h3").unwrap_err();
        let crowd: Vec<_> = (0..32).map(|_| join(&browser, "Ada")).collect();
        host.log.expect_nth(32, "a browser connected");
        assert!(handshake(&browser, "h3").unwrap_err().contains("refused"));
        assert_eq!(relay.metric("cub3d_relay_browsers"), 32);
        drop(crowd);
        crate::support::eventually(|| handshake(&browser, "h3"));
    });
}
