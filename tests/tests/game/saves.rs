//! Saved games: what comes back, to whom, and after what.

use cub3d_cub::Source;
use cub3d_host::SavedGame;
use cub3d_protocol::{Entity, Packet, Request, SeatState};
use cub3d_server::{Saving, save_file};
use cub3d_sim::Angle;
use cub3d_tests::*;
use cub3d_transport::Identity;
use std::path::Path;

/// A weapon `g` lies between the spawns and the elevator.
const FIRST: &str = "L_TYPE ELEVATOR\nL_MAP_PATH second.cub\nL_TARGETABLE TRUE
    g_TYPE WEAPON\ng_DAMAGE 100\ng_AMMO_USAGE 1\nd_TYPE DROP\nd_ITEM g\nd_AUTO_PICKUP TRUE
    111111
    1E0d0L
    1E0001
    111111";
/// A key `k` for the door `D`, a dummy `m`, treasure `t`, and poison `x` that kills.
const SECOND: &str = "L_TYPE ELEVATOR\nL_MAP_PATH third.cub\nL_TARGETABLE TRUE
    g_TYPE WEAPON\ng_DAMAGE 100\ng_AMMO_USAGE 1
    Y_TYPE KEY\nk_TYPE DROP\nk_ITEM Y\nD_TYPE DOOR\nD_KEY Y\nD_TARGETABLE TRUE
    D_DIRECTION EAST\nD_DOOR_SPRITE assets/art/floors/tiles.bmp
    m_TYPE CHARACTER\nm_TARGETABLE TRUE
    T_TYPE COLLECTIBLE\nT_SCORE 50\nt_TYPE DROP\nt_ITEM T\nt_AUTO_USE TRUE
    X_TYPE COLLECTIBLE\nX_HEALTH -500\nx_TYPE DROP\nx_ITEM X\nx_AUTO_USE TRUE
    11111111111
    1E0000m1111
    1E0k0t0D00L
    1x000t01111
    11111111111";
const THIRD: &str = "g_TYPE WEAPON\ng_DAMAGE 100\ng_AMMO_USAGE 1\n1111\n1EW1\n1111";
const EAST: Angle = Angle(0);

/// Each is in a new folder, as for a project that has been moved.
fn plan(file: &Path) -> Plan {
    let saving = Saving::in_file(file, &Source::File("first.cub".into())).unwrap();
    let plan = Plan::new(FIRST).map("second.cub", SECOND).map("third.cub", THIRD);
    plan.serving(|config| (config.saving, config.game.owner) = (Some(saving), None))
}

fn join(arena: &mut Arena, identity: &Identity, name: &str) -> Player {
    let (login, assets) = (cub3d_core::Login::named(name), cub3d_core::AssetCache::levels_only());
    let player = arena.connect_as(identity.clone(), login, assets);
    arena.until_playing(player)
}

fn leave(arena: &mut Arena, player: Player) {
    let id = arena.id(player);
    let goodbye = cub3d_protocol::DisconnectReason::deliberate("left the game");
    arena.tamper(player, move |_| vec![Packet::Disconnect(goodbye.clone())]);
    let has_left = move |host: &mut cub3d_host::Host| host.with_world_of(id, |_| ()).is_none();
    arena.until("the player has left", |arena| arena.with_host(has_left));
    arena.run(30);
}

fn ride(arena: &mut Arena, player: Player, (x, y): (f64, f64), to: &str) {
    arena.place(player, x, y, EAST);
    arena.hold(player, USE);
    arena.until_in(player, to);
    arena.hold(player, IDLE);
    arena.until_playing(player);
}

fn visit(arena: &mut Arena, player: Player, x: f64, y: f64) {
    arena.place(player, x, y, EAST);
    arena.act(player, IDLE, 3);
}

/// Brings the gun into the second map, and there takes one treasure, kills the dummy, takes the key.
fn play_half(arena: &mut Arena, player: Player) {
    visit(arena, player, 3.5, 1.5);
    ride(arena, player, (4.5, 1.5), "second.cub");
    visit(arena, player, 5.5, 3.5);
    arena.place(player, 4.5, 1.5, EAST);
    arena.act(player, cub3d_sim::Input { select: Some(2), ..FIRE }, 1);
    visit(arena, player, 3.5, 2.5);
    assert_eq!(state(arena, player), HALF);
}

/// The items, ammunition, score and keys that a player has, and the drops and living monsters left.
type Standing = [usize; 6];
const HALF: Standing = [3, 33, 50, 1, 2, 0];

fn state(arena: &mut Arena, player: Player) -> Standing {
    let SeatState { hands, score, keys, .. } = arena.me(player);
    let [drops, monsters] = arena.in_world(player, |world| {
        let is_monster = |it: &Entity| matches!(it, Entity::Character(it) if it.player.is_none() && it.activity != cub3d_protocol::Activity::Dead);
        let count = |is: fn(&Entity) -> bool| world.entities().filter(|(_, it)| is(it)).count();
        [count(|it| matches!(it, Entity::Drop(_))), count(is_monster)]
    });
    let items = hands.slots.iter().flatten().count();
    [items, hands.ammo as usize, score as usize, keys.iter().count(), drops, monsters]
}

fn die(arena: &mut Arena, player: Player) {
    visit(arena, player, 1.5, 3.5);
    assert!(arena.me(player).is_dead());
}

fn map_of(arena: &Arena, player: Player) -> String {
    arena.game(player).level().name.clone()
}

#[test]
fn dying_alone_returns_to_the_last_save_and_a_restart_to_what_was_brought() {
    let mut arena = Plan::new(FIRST).map("second.cub", SECOND).simulated(1);
    let ada = arena.join_as_owner("Ada");
    play_half(&mut arena, ada);
    let at_the_key = arena.me(ada).body;
    visit(&mut arena, ada, 5.5, 2.5);
    die(&mut arena, ada);
    arena.until("she is back", |arena| !arena.me(ada).is_dead());
    assert_eq!((state(&mut arena, ada), arena.me(ada).body), (HALF, at_the_key));

    let on_arrival = [3, 34, 0, 0, 4, 1];
    arena.session_mut(ada).request(Request::Restart);
    arena.until("the map has restarted", |arena| state(arena, ada) == on_arrival);
    die(&mut arena, ada);
    arena.until("she is back", |arena| !arena.me(ada).is_dead());
    assert_eq!(state(&mut arena, ada), on_arrival);
}

#[test]
fn each_friend_gets_their_own_things_and_place_back_after_a_restart() {
    let (folder, [ada, bob]) =
        (tempfile::tempdir().unwrap(), [(); 2].map(|()| Identity::throwaway()));
    let file = &folder.path().join("campaign.save");
    let mut arena = plan(file).simulated(1);
    // Bob comes once the gun has been taken, or he would get one too.
    let first = join(&mut arena, &ada, "Ada");
    play_half(&mut arena, first);
    let second = join(&mut arena, &bob, "Bob");
    ride(&mut arena, second, (4.5, 1.5), "second.cub");
    arena.place(first, 6.5, 2.5, EAST);
    arena.act(first, USE, 1);
    arena.act(first, WALK, 120);
    let past_the_door = arena.me(first).body;
    assert!(past_the_door.position.cell().x > 7);
    [first, second].into_iter().for_each(|player| leave(&mut arena, player));
    arena.until("the server rests", |arena| arena.with_host(|host| host.is_idle()));
    drop(arena);

    let mut arena = plan(file).simulated(2);
    arena.run(3_000);
    let (second, first) = (join(&mut arena, &bob, "Robert"), join(&mut arena, &ada, "Ada"));
    assert_eq!((state(&mut arena, first), arena.me(first).body), (HALF, past_the_door));
    assert_eq!(state(&mut arena, second), [2, 24, 0, 1, 2, 0]);
    let stranger = arena.join("Ada");
    assert_eq!((map_of(&arena, stranger), state(&mut arena, stranger)[0]), ("first.cub".into(), 2));

    // One who has left keeps up with those who ride on.
    leave(&mut arena, first);
    ride(&mut arena, second, (9.5, 2.5), "third.cub");
    let first = join(&mut arena, &ada, "Ada");
    assert_eq!(
        (map_of(&arena, first), &state(&mut arena, first)[..3]),
        ("third.cub".into(), &HALF[..3])
    );
}

#[test]
fn quitting_while_dead_saves_the_last_checkpoint() {
    let (folder, ada) = (tempfile::tempdir().unwrap(), Identity::throwaway());
    let file = &folder.path().join("campaign.save");
    let mut arena = plan(file).simulated(1);
    let player = join(&mut arena, &ada, "Ada");
    play_half(&mut arena, player);
    die(&mut arena, player);
    leave(&mut arena, player);
    drop(arena);
    let mut arena = plan(file).simulated(1);
    let player = join(&mut arena, &ada, "Ada");
    assert_eq!((state(&mut arena, player), arena.me(player).health), (HALF, 100));
}

#[test]
fn only_a_map_that_has_really_changed_starts_afresh_and_with_what_was_carried() {
    let afresh = [3, 33, 50, 0, 4, 1];
    for (edit, expected) in [
        (("1E0000m1111", "1E000m01111"), afresh),
        (("D_KEY Y", "D_HARD TRUE"), afresh),
        (("m_TYPE", "# A comment, and a new colour.\r\nF 1,2,3\r\nm_TYPE"), HALF),
    ] {
        let (folder, ada) = (tempfile::tempdir().unwrap(), Identity::throwaway());
        let file = &folder.path().join("campaign.save");
        let mut arena = plan(file).simulated(1);
        let player = join(&mut arena, &ada, "Ada");
        play_half(&mut arena, player);
        leave(&mut arena, player);
        drop(arena);
        let mut arena = plan(file).map("second.cub", &SECOND.replace(edit.0, edit.1)).simulated(1);
        let player = join(&mut arena, &ada, "Ada");
        assert_eq!(state(&mut arena, player), expected, "{edit:?}");
        let mut news = std::iter::from_fn(|| arena.session_mut(player).poll_news());
        assert_eq!(news.any(|it| format!("{it:?}").contains("has changed")), expected == afresh);
    }
}

#[test]
fn other_maps_and_modes_leave_the_campaign_as_it_was() {
    let (folder, ada) = (tempfile::tempdir().unwrap(), Identity::throwaway());
    let file = &folder.path().join("campaign.save");
    let mut arena = plan(file).simulated(1);
    let player = join(&mut arena, &ada, "Ada");
    play_half(&mut arena, player);
    let mut order = |line: &str, map| {
        arena.command(line).unwrap();
        arena.until_in(player, map);
        arena.run(30);
        let saved = SavedGame::decode(&save_file::read(file).unwrap()).unwrap();
        (state(&mut arena, player), saved.whereabouts().unwrap().0.to_owned())
    };
    assert_eq!(order("mode deathmatch", "first.cub"), ([2, 24, 0, 0, 1, 0], "second.cub".into()));
    assert_eq!(order("mode coop", "second.cub"), (HALF, "second.cub".into()));
    assert_eq!(order("map smol", "smol.cub").1, "second.cub");
    assert!(arena.command("save").unwrap_err().contains("only the campaign of first.cub"));
    arena.command(&format!("map {}", arena.folder().join("first.cub").display())).unwrap();
    arena.until_in(player, "second.cub");
    assert_eq!(state(&mut arena, player), HALF);
}

#[test]
fn no_edit_of_a_save_stops_the_server_or_reaches_another_folder() {
    let (folder, ada) = (tempfile::tempdir().unwrap(), Identity::throwaway());
    let file = &folder.path().join("campaign.save");
    let mut arena = plan(file).simulated(1);
    let player = join(&mut arena, &ada, "Ada");
    play_half(&mut arena, player);
    leave(&mut arena, player);
    drop(arena);
    let text = save_file::read(file).unwrap();

    let numbers = text.match_indices(':').map(|(at, _)| at + 1);
    let mut opened = 0;
    for at in numbers.filter(|at| text[*at..].starts_with(|it: char| it.is_ascii_digit())) {
        let rest = text[at..].trim_start_matches(|it: char| it.is_ascii_digit());
        for number in ["0", "-2147483648", "2147483647", "4294967295"] {
            let edited = format!("{}{number}{rest}", &text[..at]);
            if SavedGame::decode(&edited).is_ok() {
                std::fs::write(file, &edited).unwrap();
                let mut arena = plan(file).simulated(1);
                let player = join(&mut arena, &ada, "Ada");
                arena.act(player, cub3d_sim::Input { trigger: true, ..WALK }, 5);
                assert_eq!(map_of(&arena, player), "second.cub", "{edited}");
                opened += 1;
            }
        }
    }
    assert!(opened > 40, "{opened}");

    let outside = folder.path().join("outside.cub");
    std::fs::write(&outside, "111\n1N1\n111").unwrap();
    let options = cub3d_cub::Options { files: &cub3d_server::Disk, ..Default::default() };
    let arena = Plan::new(FIRST).simulated(1);
    let first = cub3d_cub::load(&Source::File(arena.folder().join("first.cub")), &options);
    let first = cub3d_host::HostedMap::new(first.map.unwrap());
    let beside = format!("../{}/outside.cub", folder.path().file_name().unwrap().display());
    for way in [outside.display().to_string().replace('\\', "\\\\"), beside] {
        let saved =
            SavedGame::decode(&text.replace("\"file\":\"second.cub", &format!("\"file\":\"{way}")))
                .unwrap();
        let opened = saved.open(first.clone(), |map, _| panic!("{map} was opened"));
        assert!(opened.is_err_and(|fault| fault.contains("is missing")));
    }
}

/// These files stand for those that people have kept, and are never made again.
#[test]
fn the_saves_of_version_1_open_whole() {
    let (kept, folder) =
        (Path::new(env!("CARGO_MANIFEST_DIR")).join("kept"), tempfile::tempdir().unwrap());
    let ada = cub3d_cli::load_or_create_identity(&kept.join("1/player-identity.toml")).unwrap();
    let (file, read) =
        (&folder.path().join("a.save"), |name| std::fs::read(kept.join(name)).unwrap());

    std::fs::write(file, read("1-save/campaign.save")).unwrap();
    let plan = plan(file).file("first.cub", read("1-save/first.cub"));
    let mut arena = plan.file("second.cub", read("1-save/second.cub")).simulated(1);
    let player = join(&mut arena, &ada, "Ada");
    assert_eq!(state(&mut arena, player), HALF);
    assert_eq!(arena.me(player).body.position.cell(), cub3d_sim::Cell::new(7, 2));
    drop(arena);

    // The built-in levels may change, but not what was carried in them.
    std::fs::write(file, read("1.save")).unwrap();
    let saving = Saving::in_file(file, &Source::hub()).unwrap();
    let mut arena = Plan::built_in("maps/hub.cub")
        .serving(|it| (it.saving, it.game.owner) = (Some(saving), None))
        .simulated(1);
    let player = join(&mut arena, &ada, "Ada");
    assert_eq!(
        (map_of(&arena, player), &state(&mut arena, player)[..3]),
        ("docks.cub".into(), &[3, 170, 700][..])
    );
}

#[test]
fn a_visit_to_the_hub_leaves_no_save_to_hide_a_better_one() {
    for (map, is_saved) in [("maps/hub.cub", false), ("maps/docks.cub", true)] {
        let mut arena = Plan::built_in(map).simulated(1);
        arena.with_host(|host| host.keep_campaigns(cub3d_host::Kept::All, 1));
        arena.join_as_owner("Ada");
        let quit = |host: &mut cub3d_host::Host| (host.autosave(), host.poll_save().is_some()).1;
        assert_eq!(arena.with_host(quit), is_saved, "{map}");
    }
}

#[test]
fn a_save_at_a_hopeless_moment_still_gives_a_chance_and_the_floor_is_named() {
    let map = "AMMO 10\n0_INVENTORY P\nP_TYPE WEAPON\nP_AMMO_USAGE 5\nP_USE_DELAY 0.1
        a_TYPE AIR\na_DAMAGE 80\nc_TYPE AIR\nc_CHECKPOINT TRUE\n\n1111111\n1E0a0c1\n1111111";
    let mut arena = Plan::new(map).simulated(1);
    let ada = arena.join_as_owner("Ada");
    arena.hold(ada, FIRE);
    arena.place(ada, 3.5, 1.5, EAST);
    arena.until("she is weak", |arena| arena.me(ada).health <= 40);
    visit(&mut arena, ada, 5.5, 1.5);
    arena.hold(ada, FIRE);
    assert!(arena.me(ada).health <= 40 && arena.me(ada).hands.ammo == 0);
    arena.place(ada, 3.5, 1.5, EAST);
    let culprit = arena.until_news(ada, |news| match news {
        cub3d_core::News::Kill { culprit, .. } => Some(culprit),
        _ => None,
    });
    assert_eq!(culprit.as_deref(), Some("Hazard"));
    arena.run(240);
    let me = arena.me(ada);
    assert_eq!((me.body.position.cell().x, me.health, me.hands.ammo), (5, 50, 5));
}
