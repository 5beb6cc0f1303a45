//! `cub3d servers --via`, run as a user runs it, against servers on loopback.

use cub3d_cub::Source;
use cub3d_server::{Config, Server};
use cub3d_transport::{Identity, Meeting};
use std::process::Command;

fn start(meeting: Meeting) -> Server {
    let config = Config { meeting, is_public: true, ..Config::default() };
    Server::start(&Source::hub(), config, ([127, 0, 0, 1], 0).into(), &Identity::throwaway())
        .unwrap()
}

#[tokio::test]
async fn it_lists_a_public_game_by_its_code_and_with_no_address() {
    let relay = start(Meeting { is_relay: true, via: None });
    let host = start(Meeting { is_relay: false, via: Some(relay.address().into()) });
    let (print, mut printed) = tokio::sync::mpsc::unbounded_channel();
    tokio::spawn(host.reach().announce(move |line| _ = print.send(line.to_owned())));
    let code = printed.recv().await.unwrap().replace("join code: ", "");
    let folder = tempfile::tempdir().unwrap();
    let run = |flags: &str| {
        let mut command = Command::new(env!("CARGO_BIN_EXE_cub3d"));
        let output = command
            .args(["servers", "--data-dir"])
            .arg(folder.path())
            .args(flags.split(' '))
            .output();
        let output = output.unwrap();
        (
            output.status.code().unwrap(),
            String::from_utf8([output.stdout, output.stderr].concat()).unwrap(),
        )
    };

    let (status, table) = run(&format!("--via {}", relay.address()));
    let cells: Vec<_> = table.lines().last().unwrap().split_whitespace().collect();
    assert_eq!(
        (status, &cells[..5], cells[6]),
        (0, &[&code, "cub3d", "hub.cub", "coop", "0/64"][..], "ms")
    );

    assert!(matches!(run("--via"), (1, error) if error.contains("no meeting point is set")));
    let settings = format!("meeting_point = \"{}\"", relay.address());
    std::fs::write(folder.path().join("settings.toml"), settings).unwrap();
    let game: serde_json::Value = serde_json::from_str(&run("--json --via").1).unwrap();
    assert!(
        game["code"] == code && game["ping_ms"].is_f64() && game.get("address").is_none(),
        "{game}"
    );

    let no_relay = run(&format!("--via {}", host.address()));
    assert!(matches!(no_relay, (1, error) if error.contains("without --relay")));
}
