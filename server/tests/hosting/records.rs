//! The results of rounds, and the best scores.

use crate::support::{Folder, Player, eventually};
use serde_json::{Value, json};

#[test]
fn each_round_adds_a_line_to_the_results() {
    let folder = Folder::new();
    folder.save("rounds.jsonl", "{}\n");
    let server =
        folder.start("maps/smol.cub --mode teams --time-limit 0.05 --results rounds.jsonl");
    let _zoe = Player::join(server.address(), "\"Zoë\"").playing();
    let line = eventually(|| {
        let text = folder.read("rounds.jsonl");
        text.strip_prefix("{}\n").and_then(|it| it.parse::<Value>().ok()).ok_or(text)
    });
    let players = json!([{ "name": "\"Zoë\"", "team": "blue", "kills": 0, "deaths": 0 }]);
    let expected = json!({ "map": "smol.cub", "mode": "teams", "seconds": 3, "winner": null, "players": players });
    assert_eq!(line, expected);
    assert!(folder.refusal("--results absent/rounds.jsonl").contains("cannot write results to"));
}

#[test]
fn a_best_score_is_stored_as_it_is_made_and_outlasts_a_kill() {
    let folder = Folder::new();
    folder.save("data/best-scores.toml", "[survival]\n'maps/duel.cub' = 900\n");
    let server = folder.start("maps/smol.cub --mode survival --bots 3 --seed 1");
    let _ada = Player::join(server.address(), "Ada").playing();
    let best = || {
        let text = folder.read("data/best-scores.toml");
        assert!(text.contains("'maps/duel.cub' = 900"), "{text}");
        let scores: toml::Table = text.parse().unwrap();
        scores["survival"].get("maps/smol.cub").cloned().ok_or(text)
    };
    eventually(best);
    drop(server);
    let server = folder.start("maps/smol.cub --mode survival");
    Player::join(server.address(), "Bo").saw.expect(&format!("best score is {}.", best().unwrap()));
}
