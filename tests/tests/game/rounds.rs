use cub3d_core::News;
use cub3d_host::{BestScores, RoundRules, VoteKind};
use cub3d_protocol::{Objective, Packet, Request, Winner};
use cub3d_sim::{Angle, Input};
use cub3d_tests::*;

const CORRIDOR: &str = "111111\n1E00W1\n111111";

fn shoot_on_and_on(arena: &mut Arena, player: Player) {
    let mut trigger = false;
    arena.drive(player, move |_, _| {
        trigger ^= true;
        Input { trigger, ..IDLE }
    });
}

fn until_won(arena: &mut Arena, player: Player) -> Winner {
    arena.until("the round is won", |arena| arena.session(player).round().winner.is_some());
    arena.session(player).round().winner.unwrap()
}

fn kills(arena: &Arena, player: Player) -> Vec<u32> {
    arena.session(player).players().values().map(|it| it.tally.kills).collect()
}

#[test]
fn the_frag_limit_ends_a_round_and_the_next_starts_from_nothing() {
    let plan = Plan::new(CORRIDOR).with(|it| (it.ruleset, it.frag_limit) = (DEATHMATCH, Some(1)));
    let mut arena = plan.simulated(1);
    let (ann, bob) = (arena.join("Ann"), arena.join("Bob"));
    shoot_on_and_on(&mut arena, ann);
    assert_eq!(until_won(&mut arena, bob), Winner::Player(arena.id(ann)));
    assert_eq!(kills(&arena, bob), [1, 0]);
    let feed = arena.until_news(bob, |news| match news {
        News::Kill { killer, victim, .. } => Some((killer?.name, victim.name)),
        _ => None,
    });
    assert_eq!(feed, ("Ann".into(), "Bob".into()));

    let result = arena.with_host(|host| host.poll_result()).unwrap();
    let tallies: Vec<_> = result.players.iter().map(|it| (it.2.kills, it.2.deaths)).collect();
    assert_eq!((result.map.as_str(), &tallies[..]), ("first.cub", &[(1, 0), (0, 1)][..]));

    arena.hold(ann, IDLE);
    let shown = arena.until("the next begins", |arena| arena.session(bob).round().winner.is_none());
    assert!((465..=495).contains(&shown), "the result stood for {shown} ticks");
    assert_eq!((kills(&arena, bob), arena.me(bob).health), (vec![0, 0], 100));
}

#[test]
fn nobody_can_shoot_while_the_result_is_shown() {
    let mut arena = Plan::new(CORRIDOR)
        .with(|it| (it.ruleset, it.time_limit_minutes) = (DEATHMATCH, Some(0.1)))
        .simulated(1);
    let (ann, bob) = (arena.join("Ann"), arena.join("Bob"));
    assert_eq!(until_won(&mut arena, ann), Winner::Nobody);
    let ammo = arena.me(ann).hands.ammo;
    arena.tamper(ann, |packet| {
        let Packet::Datagram(bytes) = packet else { return vec![packet] };
        let mut inputs = cub3d_protocol::Inputs::decode(&bytes).unwrap();
        inputs.frames.iter_mut().for_each(|frame| frame.seats[0] = Some(FIRE));
        vec![Packet::Datagram(inputs.encode())]
    });
    shoot_on_and_on(&mut arena, bob);
    arena.run(200);
    assert_eq!((arena.me(ann).hands.ammo, arena.me(bob).health), (ammo, 100));
    assert_eq!(arena.cues(bob), []);
}

#[test]
fn when_time_is_up_the_leading_team_wins() {
    let mut arena = Plan::new(CORRIDOR)
        .with(|it| (it.ruleset, it.time_limit_minutes) = (TEAMS, Some(0.25)))
        .simulated(1);
    let (ann, bob) = (arena.join("Ann"), arena.join("Bob"));
    assert_eq!(arena.session(ann).round().seconds_left, Some(15));
    shoot_on_and_on(&mut arena, bob);
    let ticks = arena.until("it is won", |arena| arena.session(ann).round().winner.is_some());
    assert!((870..=915).contains(&ticks), "it took {ticks} ticks");
    let round = arena.session(ann).round();
    assert_eq!((round.winner, round.team_kills), (Some(Winner::Team(1)), [0, 1]));
}

#[test]
fn rounds_go_through_the_rotation_and_past_a_broken_map() {
    let mut arena = Plan::new(CORRIDOR)
        .map("second.cub", crate::ROOM)
        .map("broken.cub", "111\n1N0\n111")
        .rotation(&["first.cub", "second.cub", "broken.cub"])
        .with(|it| it.time_limit_minutes = Some(0.02))
        .link(BAD_LINK)
        .simulated(1);
    let ann = arena.join("Ann");
    let mut played = Vec::new();
    for _ in 0..5 {
        until_won(&mut arena, ann);
        arena.until_playing(ann);
        played.push(arena.game(ann).level().name.clone());
        arena.until("the next begins", |arena| arena.session(ann).round().winner.is_none());
    }
    assert_eq!(played, ["first.cub", "second.cub", "second.cub", "first.cub", "second.cub"]);
}

fn three_maps() -> Plan {
    let names = ["first.cub", "second.cub", "third.cub"];
    let plan = names.iter().fold(Plan::new(""), |plan, name| plan.map(name, crate::ROOM));
    plan.rotation(&names).with(|it| {
        (it.ruleset, it.frag_limit) = (DEATHMATCH, Some(9));
        it.rotation[1].rules =
            RoundRules { ruleset: Some(CTF), capture_limit: Some(5), ..RoundRules::default() };
    })
}

fn limits(arena: &mut Arena) -> (Option<u32>, Option<u32>) {
    let round = arena.with_host(|host| host.status().round);
    (round.frag_limit, round.capture_limit)
}

#[test]
fn an_entry_has_its_own_rules_and_the_rotation_goes_on_from_a_map_that_is_jumped_to() {
    let mut arena = three_maps().simulated(1);
    let ann = arena.join("Ann");
    arena.command(&format!("map {}", arena.folder().join("second").display())).unwrap();
    arena.until_mode(ann, "ctf", "second.cub");
    assert!(arena.game(ann).level().flag(0).is_some());
    assert_eq!(limits(&mut arena), (None, Some(5)));
    for (line, mode, map) in [
        ("nextmap", "deathmatch", "third.cub"),
        ("map smol", "deathmatch", "smol.cub"),
        ("mode teams", "teams", "smol.cub"),
        ("nextmap", "teams", "first.cub"),
        ("nextmap", "ctf", "second.cub"),
        ("mode deathmatch", "deathmatch", "second.cub"),
    ] {
        arena.command(line).unwrap();
        arena.until_mode(ann, mode, map);
        assert_eq!(arena.game(ann).level().flag(0).is_some(), mode == "ctf");
    }
    assert_eq!(limits(&mut arena), (Some(9), None));
    assert!(arena.with_host(|host| host.poll_result()).is_none());
}

fn offered(arena: &mut Arena, player: Player) -> Vec<String> {
    until_won(arena, player);
    arena.run(30);
    let maps = arena.session(player).polls().next_maps.iter();
    maps.map(|it| format!("{} {}", it.name, it.votes)).collect()
}

#[test]
fn the_result_screen_offers_the_next_maps_and_the_most_chosen_is_played() {
    let mut arena = three_maps().with(|it| it.time_limit_minutes = Some(0.02)).simulated(1);
    let [ann, bob, cy] = ["Ann", "Bob", "Cy"].map(|name| arena.join(name));
    assert_eq!(offered(&mut arena, ann), ["second.cub 0", "third.cub 0", "first.cub 0"]);
    assert_eq!(arena.session(ann).polls().next_maps[0].mode, CTF.title);
    for (player, place) in [(ann, 2), (ann, 1), (bob, 1), (cy, 0), (cy, 200)] {
        arena.session_mut(player).request(Request::ChooseNextMap(place));
    }
    let late = arena.join("Late");
    assert_eq!(offered(&mut arena, late), ["second.cub 1", "third.cub 2", "first.cub 0"]);
    arena.until_mode(ann, "deathmatch", "third.cub");
    arena.until("the offer has gone", |arena| arena.session(ann).polls().next_maps.is_empty());
    assert_eq!(offered(&mut arena, ann)[0], "first.cub 0");
}

#[test]
fn with_no_rotation_the_arenas_are_offered_unless_the_host_allows_no_choice() {
    let all = ["first.cub 0", "foundry.cub 0", "duel.cub 0", "concourse.cub 0"];
    for (barred, count) in [(vec![], 4), (vec![VoteKind::Map], 1)] {
        let plan = Plan::new(CORRIDOR).with(|it| {
            (it.ruleset, it.time_limit_minutes, it.barred_votes) = (TEAMS, Some(0.02), barred)
        });
        let mut arena = plan.simulated(1);
        let ann = arena.join("Ann");
        assert_eq!(offered(&mut arena, ann), all[..count]);
    }
}

#[test]
fn captures_and_not_kills_win_a_round_of_flags() {
    for (limit, minutes) in [(1, 0.0), (0, 0.1)] {
        let plan = Plan::new(crate::ROOM).with(|it| {
            (it.ruleset, it.capture_limit, it.time_limit_minutes) =
                (CTF, Some(limit), Some(minutes))
        });
        let mut arena = plan.simulated(1);
        let (ann, bob) = (arena.join("Ann"), arena.join("Bob"));
        arena.place(ann, 4.5, 2.5, Angle::EAST);
        arena.run(15);
        let Objective::Flags(flags) = arena.session(bob).round().objective else { panic!() };
        for flag in flags {
            arena.place(bob, flag.base.x.cells(), flag.base.y.cells(), Angle::EAST);
            arena.act(bob, IDLE, 2);
        }
        assert_eq!(until_won(&mut arena, ann), Winner::Team(1));
        assert_eq!(arena.session(ann).round().captures, [0, 1]);
    }
}

#[test]
fn a_wave_ends_the_round_and_its_score_is_the_one_to_beat_on_that_map() {
    let plan = Plan::new(&hall_of_pillars(13)).with(|it| it.ruleset = SURVIVAL);
    let mut arena = plan.simulated(1);
    let map = arena.folder().canonicalize().unwrap().join("first.cub").display().to_string();
    let survival = [(map.clone(), 1), ("other/first.cub".into(), 9_999_999)].into();
    let stored = BestScores { survival, ..BestScores::default() };
    arena.with_host(|host| host.set_best_scores(stored));
    let ann = arena.join("Ann");
    assert_eq!(arena.session(ann).round().best_score, 1);
    let score = |arena: &Arena| match arena.session(ann).round().objective {
        Objective::Wave(wave) => wave.score,
        _ => 0,
    };
    arena.automate(ann);
    arena.until("she has scored", |arena| score(arena) > 1);
    arena.hold(ann, IDLE);
    assert_eq!(until_won(&mut arena, ann), Winner::Nobody);
    let made = score(&arena);
    let news = arena.with_host(|host| host.poll_best_scores()).unwrap();
    assert_eq!(news.survival, [(map, made)].into());
    arena.until("the next begins", |arena| arena.session(ann).round().winner.is_none());
    assert_eq!((arena.session(ann).round().best_score, score(&arena)), (made, 0));
}

#[test]
fn the_kill_feed_names_the_weapon() {
    let map = format!("INCLUDE assets/kit/kit.cub\n\n{CORRIDOR}");
    let mut arena = Plan::new(&map).with(|it| it.ruleset = DEATHMATCH).simulated(1);
    let (ann, bob) = (arena.join("Ann"), arena.join("Bob"));
    shoot_on_and_on(&mut arena, ann);
    let weapon = arena.until_news(bob, |news| match news {
        News::Kill { weapon, .. } => weapon,
        _ => None,
    });
    assert_eq!(weapon, "Pistol");
}
