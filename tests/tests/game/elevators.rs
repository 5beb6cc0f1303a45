use cub3d_core::{AssetCache, Login, Phase};
use cub3d_host::Elevators;
use cub3d_protocol::Request;
use cub3d_sim::Angle;
use cub3d_tests::*;

pub fn stop(destination: &str) -> String {
    format!(
        "INCLUDE assets/kit/kit.cub
        L_MAP_PATH {destination}

        11111
        1E0L1
        1E0L1
        1/001
        11111"
    )
}

fn plan() -> Plan {
    Plan::new(&stop("second.cub")).map("second.cub", &stop("first.cub"))
}

#[test]
fn a_second_player_follows_the_first_into_the_same_world() {
    let mut arena = plan().quic();
    let (ann, bob) = (arena.join("Ann"), arena.join("Bob"));
    arena.act(ann, FIRE, 1);
    arena.act(ann, USE, 1);
    arena.until_in(ann, "second.cub");
    assert_eq!(arena.me(ann).hands.ammo, 23, "what she had came with her");
    let id = arena.id(ann);
    arena.until("Bob learns where she is", |arena| {
        arena.session(bob).players()[&id].profile.map == "second.cub"
    });
    assert_eq!(arena.game(bob).level().name, "first.cub");
    arena.until("she has left his sight", |arena| arena.interpolated(bob, id).is_none());

    arena.act(bob, USE, 1);
    arena.until_in(bob, "second.cub");
    arena.until("he sees her again", |arena| arena.interpolated(bob, id).is_some());
}

#[test]
fn everyone_rides_whether_dead_downloading_or_cut_off() {
    let first = "INCLUDE assets/kit/kit.cub\nFRIENDLY_FIRE TRUE\nMAX_HEALTH 1\nL_MAP_PATH second.cub\n\n11111\n1EEL1\n1EE01\n11111";
    let plan = plan().map("first.cub", first).with(|it| it.elevators = Elevators::Everyone);
    let mut arena = plan.link(SLOW_LINK).simulated(1);
    let [ann, dead, cut_off] = ["Ann", "Dead", "Cut"].map(|name| arena.join(name));
    arena.act(ann, FIRE, 1);
    arena.until("one is dead", |arena| arena.me(dead).is_dead());
    arena.place(ann, 3.5, 2.5, Angle::NORTH);
    arena.set_faults(cut_off, OUTAGE);
    arena.cut(cut_off);
    let loading = arena.connect(Login::named("Loading"), AssetCache::in_memory());
    arena.until("one is downloading", |arena| {
        matches!(arena.session(loading).phase(), Phase::Loading { .. })
    });
    arena.set_faults(loading, OUTAGE);
    arena.act(ann, USE, 1);
    arena.until_in(ann, "second.cub");

    for player in [dead, cut_off, loading] {
        arena.set_faults(player, SLOW_LINK);
        arena.until_in(player, "second.cub");
        assert!(!arena.me(player).is_dead());
    }
    assert_eq!(arena.names(ann), ["Ann", "Dead", "Cut", "Loading"]);
}

#[test]
fn a_missing_or_broken_destination_leaves_the_owner_with_the_reason() {
    let mut arena = Plan::new(&stop("second.cub")).quic();
    let ann = arena.join_as_owner("Ann");
    arena.act(ann, USE, 1);
    assert_eq!(
        arena.until_notified(ann),
        "The elevator is out of order: the map second.cub is missing"
    );

    arena.save("second.cub", "111\n1N0\n111");
    arena.hold(ann, USE);
    let mut notice = String::new();
    arena.until("the new fault is named", |arena| {
        notice = arena.until_notified(ann);
        !notice.contains("missing")
    });
    assert!(notice.starts_with("The elevator is out of order: second.cub:2:3: "), "{notice}");
    assert_eq!(arena.game(ann).level().name, "first.cub");
}

#[test]
fn nobody_is_stranded_in_co_op() {
    let mut arena = plan().simulated(1);
    let (ann, bob) = (arena.join("Ann"), arena.join("Bob"));
    arena.act(ann, USE, 1);
    arena.until_in(ann, "second.cub");
    let friend = arena.id(ann);
    arena.session_mut(bob).request(Request::GoToPlayer(friend));
    arena.until_in(bob, "second.cub");
    arena.session_mut(ann).request(Request::GoToFirstMap);
    arena.until_in(ann, "first.cub");
}

#[test]
fn an_empty_world_waits_a_while_and_then_starts_afresh() {
    let mut arena = plan().simulated(1);
    let ann = arena.join("Ann");
    let mut treasure_after = |away: u32| {
        arena.place(ann, 1.5, 3.5, Angle::EAST);
        arena.act(ann, IDLE, 2);
        arena.place(ann, 1.5, 1.5, Angle::EAST);
        for (map, wait) in [("second.cub", away), ("first.cub", 0)] {
            arena.act(ann, USE, 1);
            arena.until_in(ann, map);
            arena.run(wait);
        }
        arena.game(ann).interpolated_entities().count()
    };
    assert_eq!([treasure_after(25 * 60), treasure_after(35 * 60)], [0, 1]);
}

#[test]
fn a_player_is_told_that_a_map_failed_and_nothing_of_why() {
    let admin = cub3d_transport::Identity::throwaway();
    let plan = plan().map("second.cub", "AMMO secret\n111\n1N1\n111");
    let mut arena = plan.with(|it| it.admins = vec![admin.fingerprint()]).quic();
    let ann = arena.connect_as(admin, Login::named("Ann"), AssetCache::levels_only());
    arena.until_playing(ann);
    arena.act(ann, USE, 1);
    assert_eq!(arena.until_notified(ann), "The elevator is out of order: the map cannot be played");
    let line = format!("/map {}", arena.folder().join("second.cub").display());
    arena.session_mut(ann).say(0, &line);
    assert!(arena.until_replied(ann).starts_with("loading"));
    assert_eq!(arena.until_notified(ann), "The map was not changed: the map cannot be played");
}

#[test]
fn one_rider_cannot_use_up_the_worlds() {
    let lift = |to: usize| format!("L_TYPE ELEVATOR\nL_MAP_PATH {to}.cub\n111\n1EL\n111");
    let plan = (1..=70)
        .fold(Plan::new(&lift(1)), |plan, it| plan.map(&format!("{it}.cub"), &lift(it + 1)));
    let mut arena = plan.simulated(1);
    let ann = arena.join("Ann");
    for stop in 1..=70 {
        arena.act(ann, USE, 1);
        arena.until_in(ann, &format!("{stop}.cub"));
    }
    let worlds = arena.with_host(|host| host.status().worlds);
    assert_eq!((worlds.len(), worlds[0].as_str()), (64, "7.cub"));
}

#[test]
fn outside_co_op_an_elevator_takes_everybody_or_nobody() {
    let mut arena = plan().with(|it| it.ruleset = DEATHMATCH).simulated(1);
    let (ann, bob) = (arena.join("Ann"), arena.join("Bob"));
    arena.act(ann, USE, 1);
    assert!(arena.until_notified(ann).starts_with("In this mode nobody rides alone"));
    arena.run(90);
    assert_eq!(arena.with_host(|host| host.status().worlds), ["first.cub"]);

    arena.session_mut(bob).play_as_bot();
    arena.run(10);
    arena.act(ann, USE, 1);
    arena.until_in(bob, "second.cub");
    let late = arena.join("Late");
    assert_eq!(arena.game(late).level().name, "second.cub");

    let plan = plan().with(|it| (it.ruleset, it.elevators) = (CTF, Elevators::Everyone));
    let mut arena = plan.simulated(1);
    let (ann, bob) = (arena.join("Ann"), arena.join("Bob"));
    arena.place(ann, 2.5, 1.5, Angle::EAST);
    arena.act(ann, USE, 1);
    arena.until_in(bob, "second.cub");
    assert!(arena.game(bob).level().flag(0).is_some());
}

#[test]
fn in_co_op_bots_go_with_the_last_person_to_leave() {
    let mut arena = plan().simulated(1);
    let (ann, bob) = (arena.join("Ann"), arena.join("Bob"));
    let maps = |arena: &mut Arena| {
        let players = arena.with_host(|host| host.status().players);
        let bots = players.into_iter().filter(|it| it.profile.is_bot);
        bots.map(|it| it.profile.map).collect::<Vec<_>>()
    };
    arena.act(ann, USE, 1);
    arena.until_in(ann, "second.cub");
    arena.command("bots 1").unwrap();
    arena.run(30);
    assert_eq!(maps(&mut arena), ["first.cub"]);
    arena.act(bob, USE, 1);
    arena.until_in(bob, "second.cub");
    assert_eq!(maps(&mut arena), ["second.cub"]);
    arena.command("bots 2").unwrap();
    arena.until("a new bot has followed", |arena| maps(arena) == ["second.cub"; 2]);
}

#[test]
fn a_level_with_a_par_keeps_its_best_run_unless_that_was_cheated() {
    let keys = "L_LIKE elevator\nT_LIKE treasure\nL_MAP_PATH";
    let level = format!("PAR 60\n{keys} second.cub\n11111\n1TE0L\n11111");
    let run = |wait: u32, cheats: bool, stored: cub3d_host::BestScores| {
        let mut arena = Plan::new(&level).map("second.cub", "111\n1E1\n111").simulated(1);
        let map = arena.folder().canonicalize().unwrap().join("first.cub").display().to_string();
        let mut stored = stored;
        // Each run has a folder of its own.
        for maps in stored.campaign.values_mut() {
            *maps = maps.values().map(|best| (map.clone(), *best)).collect();
        }
        arena.with_host(|host| host.set_best_scores(stored));
        let ann = arena.join("Ann");
        let id = arena.id(ann);
        if cheats {
            arena.in_world(ann, move |world| world.cheat(id, cub3d_protocol::Cheat::Invincible));
        }
        arena.run(wait * cub3d_sim::TICKS_PER_SECOND);
        arena.act(ann, USE, 1);
        let exit = |news| if let cub3d_core::News::Exit(it) = news { Some(it) } else { None };
        (arena.until_news(ann, exit), arena.with_host(|host| host.poll_best_scores()))
    };
    let (first, news) = run(5, false, Default::default());
    assert_eq!((first.seconds, first.par_seconds, first.best), (5, Some(60), None));
    let mut stored = news.unwrap();
    let (second, news) = run(9, false, stored.clone());
    assert_eq!(second.best.map(|it| it.seconds), Some(5));
    stored.merge(&news.unwrap());
    assert!(stored.campaign["normal"].values().any(|it| it.seconds == 5));
    assert_eq!(run(1, true, stored).1, None);
}
