//! Two bots play the built-in campaign across the death of their server's process.

use crate::shipped::{route, travel};
use cub3d_core::{AssetCache, Login};
use cub3d_cub::Source;
use cub3d_server::Saving;
use cub3d_tests::*;
use cub3d_world::Difficulty;
use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Command, Stdio};

/// Names the folder, for the process that plays the first half.
const FOLDER: &str = "CUB3D_FIRST_HALF";
const TEST: &str = "campaign::two_players_finish_after_their_server_was_killed_halfway";
const HALFWAY: usize = 5;

fn start(folder: &Path) -> (Arena, [Player; 2]) {
    let saving = Saving::in_file(&folder.join("campaign.save"), &Source::hub()).unwrap();
    let plan = Plan::built_in("maps/hub.cub").with(|it| it.difficulty = Difficulty::Easy);
    let mut arena =
        plan.serving(|it| (it.saving, it.game.owner) = (Some(saving), None)).simulated(1);
    let players = ["Ada", "Bob"].map(|name| {
        let identity = cub3d_cli::load_or_create_identity(&folder.join(name)).unwrap();
        let player = arena.connect_as(identity, Login::named(name), AssetCache::levels_only());
        arena.until_playing(player)
    });
    (arena, players)
}

/// Plays on until both have reached the map at this place in the campaign.
fn play_level(arena: &mut Arena, players: [Player; 2], next: usize) {
    travel(arena, &players, (route()[next - 1], route()[next]));
    arena.run(30);
}

fn things(arena: &Arena, players: [Player; 2]) -> String {
    let things = players.map(|it| arena.me(it)).map(|it| (it.hands.slots, it.hands.ammo, it.score));
    assert_ne!(things[0], things[1]);
    format!("halfway with {things:?}")
}

#[test]
fn two_players_finish_after_their_server_was_killed_halfway() {
    if let Some(folder) = std::env::var_os(FOLDER) {
        let (mut arena, players) = start(folder.as_ref());
        (1..=HALFWAY).for_each(|next| play_level(&mut arena, players, next));
        writeln!(std::io::stdout(), "\n{}", things(&arena, players)).unwrap();
        // Nothing comes, and this ends only if the test that started it has gone.
        _ = std::io::stdin().read_line(&mut String::new());
        std::process::exit(1);
    }
    let folder = tempfile::tempdir().unwrap();
    let mut command = Command::new(std::env::current_exe().unwrap());
    command.args(["--exact", TEST]).env(FOLDER, folder.path());
    let mut server = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let said = BufReader::new(server.stdout.take().unwrap()).lines().map(Result::unwrap);
    let mut before = Vec::new();
    let halfway = said.inspect(|it| before.push(it.clone())).find(|it| it.starts_with("halfway"));
    server.kill().and_then(|()| server.wait()).unwrap();

    let (mut arena, players) = start(folder.path());
    assert_eq!(halfway, Some(things(&arena, players)), "{before:#?}");
    assert!(players.iter().all(|it| arena.game(*it).level().name == route()[HALFWAY]));
    (HALFWAY + 1..route().len()).for_each(|next| play_level(&mut arena, players, next));
}
