use cub3d_sim::{Angle, Point};
use cub3d_tests::*;

#[test]
fn a_saved_map_is_reloaded_round_its_players() {
    let mut arena =
        Plan::new("111111\n1E00W1\n100001\n111111").serving(|it| it.watch = true).quic();
    let (ann, bob) = (arena.join("Ann"), arena.join("Bob"));
    arena.place(ann, 2.25, 2.5, Angle::NORTH);
    arena.place(bob, 4.5, 2.5, Angle::NORTH);
    let stood = arena.me(ann).body;
    arena.save("first.cub", "TITLE Edited\n111111\n1E00W1\n100011\n111111");
    for player in [ann, bob] {
        arena.until("the edit has come", |arena| {
            arena.session(player).game().is_some_and(|it| it.level().title.is_some())
        });
    }
    assert_eq!(arena.me(ann).body, stood);
    assert_ne!(arena.me(bob).body.position, Point::from_cells(4.5, 2.5), "that is a wall now");
}

#[test]
fn a_broken_save_keeps_the_level_and_shows_the_error() {
    let mut arena = Plan::new("111\n1N1\n111").serving(|it| it.watch = true).quic();
    let (ann, bob) = (arena.join_as_owner("Ann"), arena.join("Bob"));
    let level = arena.game(ann).level().clone();
    arena.save("first.cub", "111\n1N0\n111");
    arena.until("the error is shown", |arena| {
        arena.until_notified(ann).starts_with("Not reloaded: first.cub:2:3: ")
    });
    assert_eq!(arena.until_notified(bob), "Not reloaded: the map cannot be played");
    assert!(std::sync::Arc::ptr_eq(arena.game(ann).level(), &level));
    arena.save("first.cub", "1111\n1N01\n1111");
    arena.until("the repair has come", |arena| {
        arena.session(ann).game().is_some_and(|it| it.level().width == 4)
    });
}

#[test]
fn a_saved_include_or_texture_counts_too() {
    let picture = |colour: &str| format!("/* XPM */\n\"1 1 1 1\",\n\"a c {colour}\",\n\"a\"\n");
    let plan = Plan::new("INCLUDE keys.cub\n111\n1N1\n111").map("keys.cub", "NO wall.xpm");
    let mut arena = plan.file("wall.xpm", picture("red")).serving(|it| it.watch = true).quic();
    let ann = arena.connect(cub3d_core::Login::named("Ann"), cub3d_core::AssetCache::in_memory());
    arena.until_playing(ann);
    arena.save("wall.xpm", &picture("blue"));
    arena.until("the new picture has come", |arena| {
        arena.session(ann).game().is_some_and(|it| {
            it.files().iter().any(|file| **file == *picture("blue").trim_end().as_bytes())
        })
    });
    arena.save("keys.cub", "NO wall.xpm\nTITLE Edited");
    arena.until("the new key has come", |arena| {
        arena.session(ann).game().is_some_and(|it| it.level().title.is_some())
    });
}
