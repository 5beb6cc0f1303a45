use crate::ROOM;
use crate::company::until_chat;
use crate::interruptions::sabotage;
use cub3d_core::{AssetCache, Login};
use cub3d_cub::Source;
use cub3d_host::{Host, HostedMap};
use cub3d_tests::*;
use cub3d_transport::Identity;
use std::sync::Arc;

fn connect_again(arena: &mut Arena, player: Player) -> Player {
    arena.connect_as(arena.identity(player), Login::named("Eve"), AssetCache::levels_only())
}

#[test]
fn a_kicked_player_may_return_and_a_banned_one_not_until_unbanned() {
    let mut arena = Plan::new(ROOM).simulated(1);
    let (ann, eve) = (arena.join("Ann"), arena.join("Eve Two"));
    assert_eq!(arena.command("kick Eve Two").unwrap(), "kicked Eve Two");
    assert_eq!(arena.until_ended(eve), "kicked by an administrator");

    let eve = arena.join_again(eve, "Eve");
    arena.command(&format!("ban #{}", arena.id(eve).0)).unwrap();
    assert_eq!(arena.until_ended(eve), "you are banned from this server");
    let again = connect_again(&mut arena, eve);
    assert_eq!(arena.until_ended(again), "you are banned from this server");
    assert_eq!(arena.names(ann), ["Ann"]);

    let key = arena.identity(eve).fingerprint();
    let change = arena.with_host(|host| host.poll_ban_change()).unwrap();
    assert_eq!(change.ban, cub3d_host::Ban { key, name: "Eve".into() });
    assert_eq!(arena.command("unban").unwrap(), format!("bans: 1\n{key} Eve"));
    arena.command("unban Eve").unwrap();
    arena.join_again(eve, "Eve");
    assert_eq!(arena.with_host(|host| host.status().refusals), 1);
}

#[test]
fn the_console_changes_the_map_and_the_mode_with_nobody_dropped() {
    let mut arena = Plan::new(ROOM).map("second.cub", ROOM).link(BAD_LINK).simulated(1);
    let (ann, bob) = (arena.join("Ann"), arena.join("Bob"));
    arena.command("map absent.cub").unwrap();
    arena.run(30);
    arena.command(&format!("map {}", arena.folder().join("second.cub").display())).unwrap();
    arena.until_in(ann, "second.cub");
    arena.command("MODE teams").unwrap();
    arena.until("Bob plays teams", |arena| {
        arena.session(bob).game().is_some_and(|game| game.mode().name == "teams")
    });
    let teams: Vec<_> = arena.session(bob).players().values().map(|it| it.profile.team).collect();
    assert_eq!(teams, [Some(0), Some(1)]);
    let status = arena.command("status").unwrap();
    assert!(status.starts_with("cub3d: teams on second.cub, 2 of 64 players\n#0 \"Ann\" in"));
    assert_eq!(arena.with_host(|host| host.status().worlds), ["second.cub"]);
}

#[test]
fn a_mistaken_command_names_its_cause() {
    let mut arena = Plan::new(ROOM).simulated(1);
    for (line, cause) in [
        ("dance", "no command \"dance\""),
        ("kick", "usage: kick PLAYER"),
        ("kick Nobody", "no player \"Nobody\""),
        ("unban Nobody", "is not banned"),
        ("mode ctf", "coop, deathmatch and teams"),
        ("bots 1025", "from 0 to 1024"),
    ] {
        let error = arena.command(line).unwrap_err();
        assert!(error.contains(cause), "{line}: {error}");
    }
}

#[test]
fn only_an_administrator_commands_in_chat() {
    let admin = Identity::throwaway();
    let mut arena = Plan::new(ROOM)
        .with(|it| (it.admins, it.greeting) = (vec![admin.fingerprint()], "Be kind".into()))
        .simulated(1);
    let eve = arena.join("Eve");
    assert_eq!(arena.until_notified(eve), "Be kind");
    let ann = arena.connect_as(admin, Login::named("Ann"), AssetCache::levels_only());
    arena.until_playing(ann);
    arena.session_mut(eve).say(0, "/kick Ann");
    assert_eq!(arena.until_notified(eve), "Commands are for the server's administrators");
    arena.session_mut(ann).say(0, "/say Goodbye");
    assert_eq!(until_chat(&mut arena, eve), (None, "Goodbye".into()));
    arena.session_mut(ann).say(0, "/kick Eve");
    assert_eq!(arena.until_ended(eve), "kicked by an administrator");
}

#[test]
fn a_long_reply_in_chat_is_cut_short() {
    let admin = Identity::throwaway();
    let mut arena = Plan::new(ROOM).with(|it| it.admins = vec![admin.fingerprint()]).simulated(1);
    let ann = arena.connect_as(admin, Login::named("Ann"), AssetCache::levels_only());
    arena.until_playing(ann);
    for number in 0..150 {
        arena.command(&format!("ban {number:064}")).unwrap();
    }
    arena.session_mut(ann).say(0, "/unban");
    let heard: Vec<_> = (0..101).map(|_| arena.until_notified(ann)).collect();
    assert_eq!(heard[0], "bans: 150");
    assert_eq!(heard[100], "and 51 more; the console shows them all");
}

#[test]
fn the_console_adds_and_removes_bots() {
    let mut arena = Plan::new(ROOM).quic();
    let ann = arena.join("Ann");
    arena.command("bots 3").unwrap();
    arena.until("they are in", |arena| arena.names(ann).len() == 4);
    arena.command("bots 1").unwrap();
    arena.until("one is left", |arena| arena.names(ann) == ["Ann", "Bot"]);
}

#[test]
fn a_draining_server_keeps_its_players_and_takes_no_more() {
    let mut arena = Plan::new(ROOM).simulated(1);
    let ann = arena.join("Ann");
    arena.with_host(|host| host.drain());
    let bob = arena.connect(Login::named("Bob"), AssetCache::levels_only());
    assert_eq!(arena.until_ended(bob), "the server is shutting down");
    arena.cut(ann);
    arena.until_playing(ann);
}

#[test]
fn a_panic_in_one_world_ends_that_world_only() {
    let hall = "v_TYPE ELEVATOR\nv_MAP_PATH second.cub\n\n11111\n1E0Ev\n11111";
    let mut arena = Plan::new(hall).map("second.cub", ROOM).simulated(1);
    let (ann, bob) = (arena.join("Ann"), arena.join("Bob"));
    arena.place(bob, 3.5, 1.5, cub3d_sim::Angle::EAST);
    arena.act(bob, USE, 1);
    arena.until_in(bob, "second.cub");
    let stay = arena.game(ann).level().clone();
    sabotage(&mut arena, &[bob]);
    arena.hold(bob, FIRE);
    assert!(arena.until_notified(bob).starts_with("second.cub has ended"));
    arena.until_in(bob, "first.cub");
    assert!(Arc::ptr_eq(&stay, arena.game(ann).level()), "Ann's game was disturbed");
}

/// It places a thing of a kind that its level lacks.
fn unbuildable(source: &Source) -> Result<Arc<HostedMap>, String> {
    let mut map = cub3d_cub::load(source, &cub3d_server::Disk::options()).map.unwrap();
    map.placements = map.spawns.clone();
    map.level.kinds.clear();
    Ok(HostedMap::new(map))
}

#[test]
fn a_panic_in_building_a_world_leaves_everyone_where_they_are() {
    const FAULT: &str = "could not start, through a fault in the server";
    let mut arena = Plan::new(ROOM).map("second.cub", ROOM).simulated(1);
    let ann = arena.join_as_owner("Ann");
    let stay = arena.game(ann).level().clone();
    let (first, second) = (arena.folder().join("first.cub"), arena.folder().join("second.cub"));

    arena.with_host(move |host| {
        let source = cub3d_server::Disk::map(Some(&first));
        host.map_edited(&source, unbuildable(&source));
    });
    assert_eq!(arena.until_notified(ann), format!("Not reloaded: first.cub {FAULT}"));

    arena.with_host(move |host| {
        host.command(&format!("map {}", second.display())).unwrap();
        let request = host.poll_map_request().unwrap();
        host.map_loaded(request, unbuildable(&cub3d_server::Disk::map(Some(&second))));
    });
    arena.join("Bob");
    assert_eq!(arena.with_host(|host| host.status().worlds), ["first.cub"]);
    assert!(Arc::ptr_eq(&stay, arena.game(ann).level()), "Ann's game was disturbed");
}

#[test]
fn a_panic_in_building_the_first_world_turns_players_away_until_the_map_is_changed() {
    let mut arena = Plan::new(ROOM).map("second.cub", ROOM).simulated(1);
    let first = cub3d_server::Disk::map(Some(&arena.folder().join("first.cub")));
    arena.with_host(move |host| {
        *host = Host::new(unbuildable(&first).unwrap(), cub3d_server::Config::default().game)
    });
    let ann = arena.connect(Login::named("Ann"), AssetCache::levels_only());
    assert_eq!(arena.until_ended(ann), "first.cub could not start, through a fault in the server");
    assert!(arena.command("mode teams").is_err());
    assert!(!arena.with_host(|host| host.status().is_healthy));
    arena.command(&format!("map {}", arena.folder().join("second.cub").display())).unwrap();
    arena.join("Bob");
    assert!(arena.with_host(|host| host.status().is_healthy));
}
