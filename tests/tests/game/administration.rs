use crate::ROOM;
use crate::company::until_chat;
use crate::interruptions::sabotage;
use cub3d_core::{AssetCache, Login};
use cub3d_cub::Source;
use cub3d_host::{Ban, Host, HostedMap, MapName, Penalty, Settings, Target, Ticket};
use cub3d_tests::*;
use cub3d_transport::Identity;
use std::sync::Arc;
use std::time::Duration;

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
    assert_eq!(change.ban, Ban::new(Penalty::Ban, Target::Key(key), "Eve"));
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
        ("mode golf", "coop, deathmatch, teams, ctf and survival"),
        ("nextmap", "there is no rotation"),
        ("reload", "there is no config file"),
        ("mute Nobody 1h", "no player \"Nobody 1h\""),
        ("ban 192.0.2.1 10", "\"10\" is not a time"),
        ("ban 192.0.2.1 999y", "from 1s to 10y"),
        ("ban 192.0.2.0/33", "nor is that a key, an address or a range"),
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
    assert_eq!(arena.until_replied(eve), "/kick is for the server's administrators; see /help");
    arena.session_mut(ann).say(0, "/say Goodbye");
    assert_eq!(until_chat(&mut arena, eve), (None, "Goodbye".into()));
    arena.session_mut(ann).say(0, "/kick Eve");
    assert_eq!(arena.until_ended(eve), "kicked by an administrator");
}

#[test]
fn help_and_status_in_chat_suit_the_asker_and_fit_a_screen() {
    let mut arena = Plan::new(ROOM).simulated(1);
    let (ann, eve) = (arena.join_as_owner("Ann"), arena.join("Eve"));
    let [owners, guests] = [ann, eve].map(|it| arena.type_in_chat(it, "/HELP").join("\n"));
    for command in ["/vote map", "/vote kick", "/yes", "/team", "/ignore"] {
        assert!(owners.contains(command) && guests.contains(command), "{command}");
    }
    assert!(owners.contains("/ban WHO") && !guests.contains("/ban"));
    let status = arena.type_in_chat(ann, "/status");
    assert_eq!(status[2], "#1 \"Eve\" in first.cub, 0 kills, 0 deaths, 0 ms");
    let key = arena.identity(eve).fingerprint().to_string();
    assert!(arena.type_in_chat(ann, "/status eve")[0].ends_with(&key));
    assert_eq!(arena.type_in_chat(ann, "/ban Eve"), ["banned Eve"]);
    assert_eq!(arena.type_in_chat(ann, "/unban")[1], format!("{} Eve", &key[..8]));
    assert!(arena.type_in_chat(ann, &format!("/unban {}", &key[..8]))[0].starts_with("unbanned"));
}

#[test]
fn a_ban_tells_its_length_and_its_reason_and_ends_by_itself() {
    let mut arena = Plan::new(ROOM).simulated(1);
    let (_, eve) = (arena.join("Eve"), arena.join("Eve Two"));
    let key = arena.identity(eve).fingerprint();
    arena.with_host(|host| host.set_date(Duration::from_secs(1_000)));
    let reply = arena.command("ban Eve Two 3h wall hacks").unwrap();
    assert_eq!(reply, format!("banned Eve Two {key} for 3 hours: wall hacks"));
    assert_eq!(arena.until_ended(eve), "you are banned from this server for 3 hours: wall hacks");
    arena.with_host(|host| host.set_date(Duration::from_secs(1_000 + 3 * 3_600 - 600)));
    let again = connect_again(&mut arena, eve);
    assert!(arena.until_ended(again).ends_with("for 10 minutes: wall hacks"));
    arena.with_host(|host| host.set_date(Duration::from_secs(1_000 + 3 * 3_600)));
    arena.join_again(eve, "Eve");
    assert_eq!(arena.command("unban").unwrap(), "bans: 0");
}

#[test]
fn a_range_keeps_out_every_key_but_an_administrators_and_no_bot() {
    let mut arena = Plan::new(ROOM).with(|it| it.bots = 1).simulated(1);
    let (ann, eve) = (arena.join_as_owner("Ann"), arena.join("Eve"));
    for (typed, banned) in [
        ("127.0.0.2:5000", "127.0.0.2"),
        ("::ffff:10.0.0.1", "10.0.0.1"),
        ("2001:db8::7", "2001:db8::/64"),
    ] {
        assert_eq!(arena.command(&format!("ban {typed}")).unwrap(), format!("banned {banned}"));
    }
    assert_eq!(arena.with_host(|host| host.status().players.len()), 3);
    assert_eq!(arena.command("ban 127.9.9.9/8 spam").unwrap(), "banned 127.0.0.0/8: spam");
    assert_eq!(arena.until_ended(eve), "you are banned from this server: spam");
    let other = arena.connect(Login::named("Other"), AssetCache::levels_only());
    assert!(arena.until_ended(other).contains("banned"));
    assert_eq!(arena.names(ann).len(), 2);
    arena.command("unban 127.0.0.0/8").unwrap();
    arena.join("Other");
}

#[test]
fn a_muted_player_plays_on_and_has_no_way_to_be_heard() {
    let mut arena = Plan::new(ROOM).simulated(1);
    let (ann, eve) = (arena.join("Ann"), arena.join("Eve"));
    arena.command("mute eve spam").unwrap();
    assert_eq!(arena.until_notified(eve), "You are muted: spam");
    let eve = arena.join_again(eve, "Eva");
    for line in ["hello", "/t hello", "/vote restart"] {
        assert_eq!(arena.type_in_chat(eve, line), ["You are muted: spam"], "{line}");
    }
    arena.session_mut(eve).restyle(Login::named("Buy gold").seats.remove(0));
    arena.run(30);
    assert_eq!(arena.names(ann), ["Ann", "Eve", "Eva"]);
    arena.command("unmute Eva").unwrap();
    arena.session_mut(eve).say(0, "sorry");
    assert_eq!(until_chat(&mut arena, ann).1, "sorry");
}

#[test]
fn a_private_server_takes_its_listed_keys_its_owner_and_its_bots() {
    let friend = Identity::throwaway();
    let plan = Plan::new(ROOM).with(|it| (it.allowed, it.bots) = (vec![friend.fingerprint()], 1));
    let mut arena = plan.simulated(1);
    let eve = arena.connect(Login::named("Eve"), AssetCache::levels_only());
    let key = arena.identity(eve).fingerprint();
    assert!(arena.until_ended(eve).ends_with(&format!("ask its host to allow your key, {key}")));
    let bob = arena.connect_as(friend, Login::named("Bob"), AssetCache::levels_only());
    arena.join_as_owner("Ann");
    arena.until("all three play", |arena| arena.names(bob).len() == 3);
}

#[test]
fn a_console_that_waits_is_told_how_its_own_map_went() {
    let mut arena = Plan::new(ROOM).simulated(1);
    let outcomes = arena.with_host(|host| {
        [("map absent", 1), ("map smol", 2), ("bots 0", 3)].map(|it| host.order(it.0, Ticket(it.1)))
    });
    assert_eq!(outcomes, [None, None, Some(Ok("playing with 0 bots".into()))]);
    arena.run(1);
    let [failed, loaded] = arena.with_host(|host| [(); 2].map(|()| host.poll_outcome().unwrap()));
    assert!(failed.0 == Ticket(1) && failed.1.is_err_and(|cause| cause.contains("absent")));
    assert_eq!(loaded, (Ticket(2), Ok("the map is now smol.cub, in coop".into())));
}

#[test]
fn the_owners_menu_changes_the_whole_game_or_nothing_and_keeps_the_guests() {
    let mut arena = Plan::new(ROOM).simulated(1);
    let (ann, bob) = (arena.join_as_owner("Ann"), arena.join("Bob"));
    for map in ["absent", "duel"] {
        let game =
            Settings { ruleset: CTF, capture_limit: Some(7), bots: 2, ..Settings::default() };
        assert_eq!(arena.with_host(|host| host.status().mode), "coop");
        arena.with_host(move |host| host.start_game(MapName::Typed(map.into()), &game));
        arena.run(1);
    }
    assert!(arena.until_notified(ann).starts_with("The map was not changed: absent"));
    arena.until_mode(bob, "ctf", "duel.cub");
    arena.until("the bots and the flags have come", |arena| {
        let round = arena.session(bob).round();
        let has_flags = matches!(round.objective, cub3d_protocol::Objective::Flags(_));
        arena.names(bob).len() == 4 && has_flags && round.capture_limit == Some(7)
    });
}

#[test]
fn bots_make_up_the_least_number_of_players_and_leave_as_people_come() {
    let mut arena =
        Plan::new(ROOM).with(|it| (it.ruleset, it.min_players) = (TEAMS, 4)).simulated(1);
    let until_there_are = |arena: &mut Arena, people: usize, all: usize| {
        arena.until("the numbers are right", |arena| {
            let status = arena.with_host(|host| host.status());
            let blue = status.players.iter().filter(|it| it.profile.team == Some(0)).count();
            (status.people(), status.players.len(), blue) == (people, all, all / 2)
        });
    };
    until_there_are(&mut arena, 0, 4);
    let mut people = Vec::new();
    for count in 1..=4 {
        people.push(arena.join("Ann"));
        until_there_are(&mut arena, count, 4);
    }
    people.iter().skip(1).for_each(|it| arena.session_mut(*it).leave());
    until_there_are(&mut arena, 1, 4);
    arena.command("bots 5").unwrap();
    until_there_are(&mut arena, 1, 6);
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
    let heard: Vec<_> = (0..101).map(|_| arena.until_replied(ann)).collect();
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

/// Its grid has no width to divide by.
fn unbuildable(source: &Source) -> Result<Arc<HostedMap>, String> {
    let mut map = cub3d_cub::load(source, &cub3d_server::Disk::options()).map.unwrap();
    map.level.width = 0;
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
