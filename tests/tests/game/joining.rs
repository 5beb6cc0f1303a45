use crate::ROOM;
use cub3d_core::{AssetCache, Login, News};
use cub3d_protocol::{Hello, Packet};
use cub3d_tests::*;

#[test]
fn two_players_see_each_other_walk() {
    let mut arena = Plan::new(ROOM).quic();
    let (ann, bob) = (arena.join("Ann"), arena.join("Bob"));
    arena.act(ann, WALK, 30);
    let (walked, id) = (arena.me(ann).body, arena.id(ann));
    assert!((walked.position.x.cells() - 3.5).abs() < 0.001, "{walked:?}");
    arena.until("Bob draws Ann where she is", |arena| {
        arena
            .interpolated(bob, id)
            .is_some_and(|seen| (seen.x - 3.5).abs() < 0.02 && seen.yaw_degrees == 0.0)
    });
    assert!(arena.interpolated(ann, arena.id(bob)).is_some());
}

#[test]
fn a_player_who_leaves_is_gone_for_the_others() {
    let mut arena = Plan::new(ROOM).quic();
    let (ann, bob) = (arena.join("Ann"), arena.join("Bob"));
    let id = arena.id(bob);
    arena.until("Ann sees Bob", |arena| arena.interpolated(ann, id).is_some());
    arena.session_mut(bob).leave();
    arena.until("Bob is gone", |arena| {
        arena.interpolated(ann, id).is_none() && arena.names(ann) == ["Ann"]
    });
    let news: Vec<_> = std::iter::from_fn(|| arena.session_mut(ann).poll_news()).collect();
    assert_eq!(news, [News::Joined("Bob".into()), News::Left("Bob".into())]);
}

#[test]
fn a_full_server_says_so() {
    let mut arena = Plan::new(ROOM).with(|settings| settings.max_players = 1).quic();
    arena.join("Ann");
    let bob = arena.connect(Login::named("Bob"), AssetCache::levels_only());
    assert_eq!(arena.until_ended(bob), "the server is full");
}

#[test]
fn only_the_right_password_gets_in() {
    let mut arena = Plan::new(ROOM).with(|settings| settings.password = "sésame".into()).quic();
    let mut connect = |password: &str| {
        arena.connect(
            Login { password: password.into(), ..Login::named("Ann") },
            AssetCache::levels_only(),
        )
    };
    let (wrong, none, right) = (connect("sesame"), connect(""), connect("sésame"));
    assert_eq!(arena.until_ended(wrong), "wrong password");
    assert_eq!(arena.until_ended(none), "wrong password: this server needs one");
    arena.until_playing(right);
}

#[test]
fn another_version_is_told_which_side_to_update() {
    let mut arena = Plan::new(ROOM).quic();
    for (protocol, remedy) in [(0, "update your game"), (u16::MAX, "update the server")] {
        let mut link = arena.bare_link();
        link.send(Packet::Reliable(Hello { protocol, release: "9.9".into() }.encode()));
        let reason = arena.until_hung_up(&mut link).text;
        assert!(reason.starts_with("version mismatch") && reason.ends_with(remedy), "{reason}");
    }
}

#[test]
fn a_server_that_stops_tells_its_players_why() {
    let mut arena = Plan::new(ROOM).quic();
    let ann = arena.join("Ann");
    arena.stop_server();
    assert_eq!(arena.until_ended(ann), "the server is shutting down");
}

#[test]
fn an_address_with_no_server_names_the_likely_causes() {
    let mut arena = Plan::new(ROOM).link(OUTAGE).quic();
    let ann = arena.connect(Login::named("Ann"), AssetCache::levels_only());
    let reason = arena.until_ended(ann);
    assert!(
        reason.starts_with("no answer from 127.0.0.1") && reason.contains("firewall"),
        "{reason}"
    );
}

#[test]
fn names_are_made_plain_and_distinct() {
    let mut arena = Plan::new(ROOM).simulated(1);
    let long = "x".repeat(40);
    let players = ["Zoë", "Zoë", "a\u{1b}[2J\nb", "", &long, &long].map(|name| arena.join(name));
    let (cut, numbered) = ("x".repeat(24), "x".repeat(22) + " 2");
    assert_eq!(arena.names(players[5]), ["Zoë", "Zoë 2", "a [2J b", "Player", &cut, &numbered]);
}

#[test]
fn one_key_can_play_in_two_windows() {
    let mut arena = Plan::new(ROOM).quic();
    let first = arena.join("Ann");
    let second = arena.join_again(first, "Ann");
    arena.act(first, WALK, 5);
    assert_eq!(arena.names(second), ["Ann", "Ann 2"]);
}

#[test]
fn a_server_that_everyone_has_left_comes_to_rest() {
    let mut arena = Plan::new(ROOM).simulated(1);
    let ann = arena.join("Ann");
    assert!(!arena.with_host(|host| host.is_idle()));
    arena.session_mut(ann).leave();
    arena.until("the host is idle", |arena| arena.with_host(|host| host.is_idle()));
}

#[test]
fn a_handshake_that_gets_no_answer_is_tried_afresh() {
    use cub3d_transport::{Dialer, Identity, Trust};
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap();
    runtime.block_on(async {
        let deaf = tokio::net::UdpSocket::bind("127.0.0.1:0").await.unwrap();
        let (address, identity) = (deaf.local_addr().unwrap().into(), Identity::throwaway());
        let dialer = Dialer { address, identity, trust: Trust::Anyone, faults: Default::default() };
        let caller = async || deaf.recv_from(&mut [0; 2_048]).await.unwrap().1;
        let second_caller = async {
            let first = caller().await;
            while caller().await == first {}
        };
        tokio::select! {
            _ = dialer.dial() => panic!("it gave up after one try"),
            () = second_caller => {}
        }
    });
}
