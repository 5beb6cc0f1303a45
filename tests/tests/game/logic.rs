//! Switches, teleporters, push walls and pushes, as players and bots meet them.

use cub3d_bot::{Brain, Skill};
use cub3d_core::{Game, News, Playback, Usable};
use cub3d_protocol::EventKind;
use cub3d_sim::{Angle, Cell, Input};
use cub3d_tests::*;

const KEYS: &str = "
    s_LIKE switch
    w_LIKE sinking-wall
    D_LIKE door
    D_ON_SIGNAL switch
    T_LIKE teleporter
    T_FACING EAST
    P_LIKE push-wall
    t_LIKE trigger
    a_LIKE acid
    L_LIKE elevator
    L_MAP_PATH next.cub";

/// A switch to the north, its door and its wall, a teleporter, and a push wall before a way south.
const COURSE: &str = "
    1s111111111111
    1EDw0T1T0P0001
    11111111110111
    11111111110111
    11111111111111";

fn plan(keys: &str, grid: &str) -> Plan {
    Plan::new(&format!("{KEYS}\n{keys}\n{grid}")).map("next.cub", "111\n1N1\n111")
}

/// Sprints east without a pause, and works whatever there is to work. It starts by facing north.
fn hurry(game: &Game, seat: u8) -> Input {
    let (body, usable) = (game.seat(seat).unwrap().body, game.usable(seat));
    match usable {
        _ if game.openings().next().is_none() => {
            Input { turn: Angle::NORTH - body.yaw, action: usable == Some(Usable::Switch), ..IDLE }
        }
        _ => Input {
            turn: Angle::EAST - body.yaw,
            action: usable == Some(Usable::PushWall),
            ..SPRINT
        },
    }
}

#[test]
fn a_player_goes_through_a_switchs_door_a_teleporter_and_a_push_wall_with_no_correction() {
    // These open in less than a round trip, so only a prediction lets the player through in time.
    let quick = "D_ANIMATION_DELAY 0.05\nw_ANIMATION_DELAY 0.1\nP_ANIMATION_DELAY 0.1";
    let mut lost = 0;
    for (seed, keys) in (0..20).zip(["", quick].into_iter().cycle()) {
        let mut arena = plan(keys, COURSE).link(BAD_LINK).simulated(seed);
        let ann = arena.join("Ann");
        arena.run(180);
        arena.drive(ann, hurry);
        arena.until("she is through", |it| it.me(ann).body.position.cell().x == 10);
        arena.run(60);
        let stats = arena.session(ann).stats();
        assert_eq!(stats.corrections, 0, "with seed {seed}");
        lost += stats.lost_snapshots;

        let cues = arena.cues(ann);
        let count = |is: fn(EventKind) -> bool| cues.iter().filter(|it| is(it.what)).count();
        assert_eq!(count(|it| matches!(it, EventKind::DoorOpening(_))), 4, "with seed {seed}");
        assert_eq!(count(|it| matches!(it, EventKind::Teleported(_))), 1, "with seed {seed}");
    }
    assert!(lost > 0, "the link was not bad");
}

#[test]
fn a_switch_and_its_door_move_before_the_server_has_heard_of_it() {
    let mut arena = plan("", COURSE).link(SLOW_LINK).simulated(1);
    let ann = arena.join("Ann");
    arena.run(60);
    assert_eq!(arena.game(ann).usable(0), Some(Usable::Sealed));
    arena.drive(ann, hurry);
    arena.run(4);
    let cells = Vec::from_iter(arena.game(ann).openings().map(|it| it.cell));
    assert_eq!(cells, [(1, 0), (2, 1), (3, 1)].map(|(x, y)| Cell::new(x, y)));
    assert_eq!(arena.me(ann).body.yaw, Angle::EAST);
}

#[test]
fn a_late_joiner_finds_everything_as_it_was_left_until_a_restart() {
    let mut arena = plan("", COURSE).link(BAD_LINK).simulated(1);
    let ann = arena.join("Ann");
    arena.drive(ann, hurry);
    arena.until("she is through", |it| it.me(ann).body.position.cell().x == 10);
    arena.act(ann, IDLE, 60);
    let bob = arena.join("Bob");
    arena.run(30);
    let openings = Vec::from_iter(arena.game(bob).openings());
    assert_eq!(Vec::from_iter(openings.iter().map(|it| it.openness)), [1.0; 4]);
    assert_eq!((openings[3].cell, openings[3].slid), (Cell::new(9, 1), (2.0, 0.0)));
    arena.in_world(ann, |world| world.restart());
    arena.until("all is as it began", |it| it.game(bob).openings().count() == 0);
}

#[test]
fn a_replay_has_the_walls_where_they_were_and_the_messages() {
    let folder = tempfile::tempdir().unwrap();
    let plan = plan("s_MESSAGE Click", COURSE).serving(|it| it.record = Some(folder.path().into()));
    let mut arena = plan.simulated(1);
    let ann = arena.join("Ann");
    arena.run(60);
    arena.drive(ann, hurry);
    arena.until("she is through", |it| it.me(ann).body.position.cell().x == 10);
    arena.run(120);
    let live = Vec::from_iter(arena.game(ann).openings());
    drop(arena);

    let file = std::fs::read_dir(folder.path()).unwrap().next().unwrap().unwrap().path();
    let mut playback = Playback::new(std::fs::File::open(file).unwrap()).unwrap();
    let openings = |it: &Playback| Vec::from_iter(it.session().game().unwrap().openings());
    playback.advance(playback.length()).unwrap();
    let mut news = std::iter::from_fn(|| playback.session_mut().poll_news());
    assert!(news.any(|it| it == News::MapMessage("Click".into())));
    assert_eq!((live.len(), openings(&playback)), (4, live));
    playback.seek(std::time::Duration::ZERO).unwrap();
    assert_eq!(openings(&playback), []);
}

#[test]
fn nobody_is_drawn_between_a_teleporter_and_its_end() {
    let mut arena = plan("", "111111111111\n1E0T000000T1\n1E0000000001\n111111111111")
        .link(BAD_LINK)
        .simulated(1);
    let [ann, bob] = ["Ann", "Bob"].map(|name| arena.join(name));
    arena.run(60);
    arena.hold(ann, WALK);
    for _ in 0..90 {
        arena.run(1);
        let seen =
            [arena.game(ann).eye(0).unwrap().x, arena.interpolated(bob, arena.id(ann)).unwrap().x];
        assert!(seen.iter().all(|x| !(3.5..10.4).contains(x)), "{seen:?}");
    }
    assert!(arena.interpolated(bob, arena.id(ann)).unwrap().x > 10.4);
}

#[test]
fn a_message_reaches_everybody_in_the_map() {
    let mut arena =
        plan("t_MESSAGE Look out", "11111\n1Et01\n1E001\n11111").link(BAD_LINK).simulated(1);
    let players = ["Ann", "Bob"].map(|name| arena.join(name));
    arena.act(players[0], WALK, 20);
    for player in players {
        let text = arena
            .until_news(player, |it| if let News::MapMessage(it) = it { Some(it) } else { None });
        assert_eq!(text, "Look out");
    }
}

#[test]
fn a_recoil_and_a_reload_are_predicted_exactly() {
    let keys = "0_INVENTORY gun\ngun_LIKE pistol\ngun_SINGLE_USE FALSE
        gun_RECOIL 0.5\ngun_MAGAZINE 3\ngun_RELOAD 0.5\ngun_AMMO_TYPE darts";
    let mut arena = plan(keys, "11111111111\n100000000E1\n11111111111").link(BAD_LINK).simulated(1);
    let ann = arena.join("Ann");
    arena.run(60);
    arena.act(ann, FIRE, 400);
    let me = arena.me(ann);
    assert_eq!((me.hands.stock(1), me.body.position.cell().x), (0, 4));
    assert_eq!(arena.session(ann).stats().corrections, 0);
    let cues = arena.cues(ann);
    assert_eq!(cues.iter().filter(|it| matches!(it.what, EventKind::Reloading(_))).count(), 3);
}

/// The bot's health as it rides out of a map whose elevator is in this cell.
fn health_at_the_exit(keys: &str, grid: &str, exit: Cell, seed: u64) -> u32 {
    let mut arena = plan(keys, grid).link(SLOW_LINK).simulated(seed);
    let bot = arena.join("Bot");
    let mut brain = Brain::new(Skill::Normal, seed);
    brain.head_for(Some(exit));
    arena.drive(bot, move |game, seat| brain.think(game, seat));
    arena.until_in(bot, "next.cub");
    arena.me(bot).health
}

#[test]
fn a_bot_finds_the_exit_by_a_switch_a_teleporter_a_push_wall_and_a_trigger_and_keeps_dry() {
    let grid = "
        111111111111111111111
        10001000T1T000P000001
        1E00D00aa1000010001t1
        10001a00010aa0110a001
        11s1100001000011w1111
        1111111111111111L1111";
    for seed in 0..4 {
        let keys = "t_SIGNAL plate\nw_ON_SIGNAL plate";
        assert_eq!(health_at_the_exit(keys, grid, Cell::new(16, 5), seed), 100, "with seed {seed}");
    }
}

#[test]
fn a_bot_wades_where_there_is_no_other_way() {
    let health = health_at_the_exit("", "11111111\n1E0aa00L\n11111111", Cell::new(7, 1), 1);
    assert!((70..100).contains(&health), "{health}");
}

#[test]
fn a_bot_that_dies_alone_throws_again_the_switch_that_the_save_took_back() {
    let grid = format!(
        "1s{walls}\n1E{floor}DL\n11{walls}",
        walls = "1".repeat(42),
        floor = "0".repeat(40)
    );
    let mut arena = plan("T_TYPE AIR", &grid).simulated(1);
    let bot = arena.join("Bot");
    let mut brain = Brain::new(Skill::Normal, 1);
    brain.head_for(Some(Cell::new(43, 1)));
    arena.drive(bot, move |game, seat| brain.think(game, seat));
    let is_thrown = |arena: &mut Arena| arena.game(bot).terrain().is_on(Cell::new(1, 0));
    arena.until("it has walked on", |it| is_thrown(it) && it.me(bot).body.position.cell().x > 5);
    arena.in_world(bot, |world| world.restart());
    arena.until("the switch is back", |arena| !is_thrown(arena));
    let ticks = arena.until("it is thrown again", is_thrown);
    assert!(ticks < 120, "{ticks}");
}
