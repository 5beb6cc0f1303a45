//! Joining by code through routers, each test on an internet of its own. See `tests/internet`.

use crate::support::namespace::{at, run_on_internet};
use crate::support::{Browser, Folder, Player, Running};
use cub3d_core::Login;
use cub3d_transport::Identity;
use nix::sys::signal::SIGINT;

/// Not its first address, so that it must take care to answer from this one.
const MEETING_POINT: &str = "198.51.1.3";

struct Game {
    relay: Running,
    host: Running,
    code: String,
    folder: Folder,
}

impl Game {
    /// The meeting point is the first site, and the host the second.
    fn start(flags: &str) -> Game {
        let folder = Folder::new();
        let relay = start_relay(&folder);
        let flags = format!("--listen 4242 --via {MEETING_POINT} {flags}");
        let host = at("host", || folder.start(&flags));
        Game { code: host.join_code(), relay, host, folder }
    }

    fn join(&self, site: &str, password: &str) -> Player {
        let login = Login { password: password.into(), ..Login::named(site) };
        at(site, || Player::join_as(&self.code, login, &Identity::throwaway()))
    }
}

fn start_relay(folder: &Folder) -> Running {
    let flags = "--relay --listen 4242 --data-dir relay --http 127.0.0.1:0";
    let relay = at("meet", || folder.start(flags));
    relay.address();
    relay
}

/// Both ends agree on the route, the relay's count bears them out, and chat goes there and back.
fn expect_route(name: &str, host: &str, friend: &str, route: &str) {
    run_on_internet(name, &format!("meet=public host={host} ada={friend}"), || {
        let game = Game::start("");
        let ada = game.join("ada", "").playing();
        ada.say("hello");
        ada.saw.expect("chat: hello");
        assert_eq!(ada.saw.expect("connected "), format!("connected {route}"));
        game.host.log.expect(&format!("connected {route} address=198.51.3.2:"));
        at("meet", || {
            let is_relayed = route != "directly";
            game.relay.expect_metric("cub3d_relay_players", is_relayed.into());
            assert_eq!(game.relay.metric("cub3d_relay_forwarded_bytes_total") > 0, is_relayed);
        });
    });
}

macro_rules! routes {
    ($($name:ident: $host:literal, $friend:literal => $route:literal;)*) => {$(
        #[test]
        #[ignore = "it needs `ip`, `nft`, and leave to make network namespaces"]
        fn $name() {
            expect_route(concat!("nat::", stringify!($name)), $host, $friend, $route);
        }
    )*};
}

routes! {
    home_to_home_is_direct: "home", "home" => "directly";
    a_host_behind_a_double_nat_is_direct: "double", "home" => "directly";
    two_double_nats_are_direct: "double", "double" => "directly";
    a_symmetric_friend_is_relayed: "home", "symmetric" => "through the relay";
    a_symmetric_host_is_relayed: "symmetric", "home" => "through the relay";
    two_symmetric_nats_are_relayed: "symmetric", "symmetric" => "through the relay";
    a_symmetric_friend_of_a_public_host_is_direct: "public", "symmetric" => "directly";
}

#[test]
#[ignore = "it needs `ip`, `nft`, and leave to make network namespaces"]
fn a_friend_behind_the_hosts_own_router_gets_in_by_the_code() {
    let name = "nat::a_friend_behind_the_hosts_own_router_gets_in_by_the_code";
    run_on_internet(name, "meet=public host=home", || {
        // This router does not turn a packet for its own public address back inside.
        let game = Game::start("");
        game.join("host", "").playing().saw.expect("connected through the relay");
    });
}

#[test]
#[ignore = "it needs `ip`, `nft`, and leave to make network namespaces"]
fn the_address_alone_does_not_get_through_a_home_router() {
    let name = "nat::the_address_alone_does_not_get_through_a_home_router";
    run_on_internet(name, "meet=public host=home ada=home", || {
        let _game = Game::start("");
        at("ada", || Player::join("198.51.2.2", "Ada")).saw.expect("ended: no answer");
    });
}

#[test]
#[ignore = "it needs `ip`, `nft`, and leave to make network namespaces"]
fn relayed_players_count_under_their_own_addresses() {
    let name = "nat::relayed_players_count_under_their_own_addresses";
    run_on_internet(name, "meet=public host=symmetric ada=home eve=home", || {
        let mut game = Game::start("--password pw");
        for nth in (1..).take_while(|_| game.host.log.count("too many wrong passwords") == 0) {
            let _eve = game.join("eve", "guess");
            game.host.log.expect_nth(nth, "turned away");
        }
        let ada = game.join("ada", "pw").playing();
        assert!(game.host.log.expect("too many wrong passwords").contains("origin=198.51.4.2:"));
        assert!(game.host.log.expect("joined").contains("origin=198.51.3.2:"));
        assert_eq!(game.host.log.count("connected directly"), 0);
        game.host.type_in("ban ada");
        ada.saw.expect("banned");
    });
}

#[test]
#[ignore = "it needs `ip`, `nft`, and leave to make network namespaces"]
fn a_relayed_player_outlasts_a_restart_of_the_relay_and_hears_the_hosts_goodbye() {
    let name = "nat::a_relayed_player_outlasts_a_restart_of_the_relay_and_hears_the_hosts_goodbye";
    run_on_internet(name, "meet=public host=home ada=symmetric", || {
        let mut game = Game::start("");
        let ada = game.join("ada", "").playing();
        game.relay.signal(SIGINT);
        assert_eq!(game.relay.exit_code(), Some(0));
        game.relay = start_relay(&game.folder);
        game.host.log.expect("came back");
        ada.saw.expect_nth(2, "playing ");

        game.host.signal(SIGINT);
        ada.saw.expect("ended: the server is shutting down");
        at("meet", || game.relay.expect_metric("cub3d_relay_players", 0));
    });
}

#[test]
#[ignore = "it needs `ip`, `nft`, and leave to make network namespaces"]
fn a_host_whose_public_address_changes_is_found_again() {
    let name = "nat::a_host_whose_public_address_changes_is_found_again";
    run_on_internet(name, "meet=public host=home ada=home", || {
        let game = Game::start("");
        let ip = |command| at("host-r", || crate::support::namespace::ip(command));
        ip("address del 198.51.2.2/24 dev wan");
        ip("address add 198.51.2.9/24 dev wan");
        ip("route replace default via 198.51.2.1");
        game.relay.log.expect("a host registered address=198.51.2.9:");
        game.join("ada", "").playing().saw.expect("connected directly");
    });
}

#[test]
#[ignore = "it needs `ip`, `nft`, and leave to make network namespaces"]
fn a_browser_reaches_a_host_behind_any_router_and_counts_under_its_own_address() {
    let name = "nat::a_browser_reaches_a_host_behind_any_router_and_counts_under_its_own_address";
    run_on_internet(name, "meet=public host=symmetric ada=symmetric", || {
        let game = Game::start("--web-url https://play.example");
        let browser = Browser::at(&game.host.link());
        assert_eq!(browser.server.ip().to_string(), MEETING_POINT);
        assert!((4_243..=4_498).contains(&browser.server.port()));
        let ada = at("ada", || Player::in_browser(&browser, Login::named("Ada"))).playing();
        game.host.log.expect("a browser connected through the relay address=198.51.3.2:");
        game.host.signal(SIGINT);
        ada.saw.expect("ended: the server is shutting down");
    });
}
