//! Two bots play the built-in campaign across the death of their server's process.

use crate::shipped::{CAMPAIGN, PATIENCE, elevator};
use cub3d_bot::{Brain, Skill};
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
const HALFWAY: usize = 3;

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
    let (from, to) = (CAMPAIGN[next - 1].0, CAMPAIGN[next].0);
    for (seed, player) in (0..).zip(players) {
        let mut brain = Brain::new(Skill::Normal, seed);
        brain.head_for(Some(elevator(from, to)));
        arena.drive(player, move |game, seat| match game.level().name == from {
            true => brain.think(game, seat),
            false => IDLE,
        });
    }
    let has_arrived = |arena: &Arena, player| {
        arena.session(player).game().is_some_and(|it| it.level().name == to && it.seat(0).is_some())
    };
    for _ in 0..PATIENCE {
        arena.run(1);
        if players.iter().all(|player| has_arrived(arena, *player)) {
            return arena.run(30);
        }
    }
    panic!("they never both left {from}");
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
    assert!(players.iter().all(|it| arena.game(*it).level().name == CAMPAIGN[HALFWAY].0));
    (HALFWAY + 1..CAMPAIGN.len()).for_each(|next| play_level(&mut arena, players, next));
}
