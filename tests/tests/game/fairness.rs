//! Nobody gets a hold over others by a name, by guessing, or by a crowded map.

use crate::ROOM;
use cub3d_core::{AssetCache, Login};
use cub3d_protocol::Entity;
use cub3d_sim::Angle;
use cub3d_tests::*;

fn names_given(infos: &[&str]) -> Vec<String> {
    let mut arena = Plan::new(ROOM).simulated(1);
    let last = infos.iter().map(|info| arena.join(info)).last().unwrap();
    arena.names(last).into_iter().map(String::from).collect()
}

#[test]
fn no_name_is_a_number_invisible_or_the_servers() {
    for (wished, given) in [
        ("#0", "0"),
        ("\u{200B}＃ #1", "1"),
        ("\u{3164}\u{2800}\u{200D}\u{301}", "Player"),
        ("Server", "Player"),
        ("[SERVER]", "Player"),
        ("Ѕеrvеr: obey", "Player"),
        ("Ser\u{AD}ver", "Player"),
        ("Observer #1", "Observer #1"),
        ("می\u{200C}روم", "می\u{200C}روم"),
    ] {
        assert_eq!(names_given(&[wished]), [given]);
    }
}

#[test]
fn no_name_looks_the_same_as_another() {
    for (first, second, given) in [
        ("A B", "A\u{A0}B", "A B 2"),
        ("A B", "A  B", "A  B 2"),
        ("Ann", "Аnn", "Аnn 2"),
        ("Ann", "An\u{200B}n", "An\u{200B}n 2"),
        ("Zoë", "Zoe\u{308}", "Zoe\u{308} 2"),
        ("Bill", "BiII", "BiII 2"),
        ("Zoë", "Zoe", "Zoe"),
    ] {
        assert_eq!(names_given(&[first, second]), [first, given]);
    }
}

#[test]
fn after_five_wrong_passwords_an_address_gets_one_try_in_five_seconds() {
    let mut arena = Plan::new(ROOM).with(|it| it.password = "right".into()).simulated(1);
    let connect = |arena: &mut Arena, password: &str| {
        let login = Login { password: password.into(), ..Login::named("Eve") };
        arena.connect(login, AssetCache::levels_only())
    };
    let refusal = |arena: &mut Arena, password| {
        let eve = connect(arena, password);
        arena.until_ended(eve)
    };
    (0..5).for_each(|_| assert_eq!(refusal(&mut arena, "wrong"), "wrong password"));
    assert!(!arena.with_host(|host| host.is_idle()), "the wait would never end");
    for _ in 0..2 {
        arena.run(280);
        assert!(refusal(&mut arena, "right").starts_with("too many wrong passwords"));
        arena.run(20);
        assert_eq!(refusal(&mut arena, "wrong"), "wrong password");
    }
    arena.run(300);
    let ann = connect(&mut arena, "right");
    arena.until_playing(ann);
}

#[test]
fn a_late_player_is_seen_across_a_hall_of_more_pickups_than_a_client_is_told_of() {
    let (wall, row) = ("1".repeat(72), format!("1{}1\n", "@".repeat(70)));
    let spawns = format!("1E{}1\n", "0".repeat(69));
    let hall =
        format!("INCLUDE assets/kit/kit.cub\n\n{wall}\n{spawns}{}{spawns}{wall}", row.repeat(64));
    let mut arena = Plan::new(&hall).with(|it| it.ruleset = DEATHMATCH).simulated(1);
    let ann = arena.join("Ann");
    arena.place(ann, 1.5, 1.5, Angle::SOUTH);
    arena.until("her view is full", |arena| arena.game(ann).latest().entities.len() > 4_090);
    arena.run(30);
    let bob = arena.join("Bob");
    arena.place(bob, 70.5, 66.5, Angle::NORTH);
    let id = arena.id(bob);
    assert!(arena.until("she sees him", |arena| arena.interpolated(ann, id).is_some()) < 30);

    // What is near a player who has moved takes the place of what is now far.
    arena.place(ann, 68.5, 66.5, Angle::NORTH);
    arena.until("she sees the pickup beside her", |arena| {
        let mut entities = arena.game(ann).latest().entities.iter();
        entities.any(|it| matches!(it.entity, Entity::Drop(it) if it.position.cell() == cub3d_sim::Cell::new(70, 65)))
    });
}
