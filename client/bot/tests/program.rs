//! `cub3d-bot`, run as a user runs it, against a real server.

use cub3d_cub::Source;
use cub3d_server::{Config, Server};
use cub3d_transport::Identity;
use serde_json::{Value, json};
use std::io::Write;
use std::process::{Command, Stdio};

const HALL: &str = "INCLUDE assets/kit/kit.cub\n\n1111111111\n1E000d00$1\n1111111111";

fn serve(map: &str, change: impl FnOnce(&mut Config)) -> Server {
    let (source, mut settings) =
        (Source::Text { name: "hall.cub".into(), text: map.into() }, Config::default());
    change(&mut settings);
    Server::start(&source, settings, "127.0.0.1:0".parse().unwrap(), &Identity::throwaway())
        .unwrap()
}

/// The exit status, the lines of JSON on standard output, and standard error.
fn run(server: &Server, flags: &str, input: &str) -> (i32, Vec<Value>, String) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_cub3d-bot"));
    command.arg(server.address().to_string()).args(flags.split(' '));
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
    let output = child.wait_with_output().unwrap();
    let lines = serde_json::Deserializer::from_slice(&output.stdout).into_iter();
    let errors = String::from_utf8(output.stderr).unwrap();
    (output.status.code().unwrap(), lines.map(Result::unwrap).collect(), errors)
}

#[test]
fn a_swarm_plays_and_prints_its_totals() {
    let server = serve("1111111\n1E000W1\n1E000W1\n1111111", |it| {
        it.game.ruleset = "deathmatch".parse().unwrap()
    });
    let (status, lines, errors) = run(&server, "--count 4 --seconds 4 --json", "");
    let [totals] = &lines[..] else { panic!("{lines:?}, {errors}") };
    assert_eq!((status, &totals["joined"], &totals["dropped"]), (0, &json!(4), &json!(0)));
    let count = |field: &str| totals[field].as_u64().unwrap();
    assert!(count("snapshots") > count("corrections"), "{totals}");
    assert!(count("shots") > 0 && count("shots") >= count("kills"), "{totals}");
    assert!(count("hits") >= count("kills"), "{totals}");
}

#[test]
fn a_driven_player_moves_for_exactly_the_ticks_that_it_is_given() {
    let input = "\u{FEFF}{\"ticks\":30,\"forward\":1}\r\n\n{\"use\":true}\n{\"ticks\":90}
        {\"ticks\":70,\"forward\":1}\n{\"yaw\":90}\n{\"ticks\":2}";
    let (status, states, errors) = run(&serve(HALL, |_| {}), "--stdio", input);
    assert_eq!((status, states.len()), (0, 7), "{errors}");
    let me = |line: usize, field: &str| states[line]["me"][field].as_f64().unwrap();
    assert_eq!((&states[0]["map"], me(0, "x"), me(0, "y")), (&json!("hall.cub"), 1.5, 1.5));
    let [slots, items] = ["slots", "items"].map(|it| states[0]["me"][it].as_array().unwrap());
    assert!(slots.len() == 9 && slots.iter().filter(|it| !it.is_null()).eq(items), "{slots:?}");
    assert!((me(1, "x") - 3.5).abs() < 0.001, "{}", states[1]);
    let door = |line: usize| {
        let entities = states[line]["entities"].as_array().unwrap();
        entities.iter().find(|it| it["kind"] == "door").unwrap().clone()
    };
    assert_eq!((&door(1)["symbol"], &door(1)["x"]), (&json!("d"), &json!(5.5)));
    assert_eq!((&door(1)["open"], &door(3)["open"]), (&json!(0.0), &json!(1.0)));
    assert!(me(3, "score") == 0.0 && me(4, "score") > 0.0);
    assert_eq!((me(5, "yaw"), me(6, "yaw"), me(6, "x")), (90.0, 90.0, me(4, "x")));
}

#[test]
fn a_driven_player_speaks_and_is_given_each_line_of_chat_once() {
    let input = "{\"say\":\"ça \\\"va\\\"\\n?\",\"ticks\":20}\n{\"say\":\"/no\",\"ticks\":20}\n{}";
    let (status, states, errors) = run(&serve(HALL, |_| {}), "--stdio --name Zoë", input);
    assert_eq!((status, states.len()), (0, 4), "{errors}");
    let chat: Vec<_> = states.iter().flat_map(|state| state["chat"].as_array().unwrap()).collect();
    assert_eq!(chat, ["Zoë: ça \"va\" ?", "No vote is open"]);
}

#[test]
fn a_bad_line_is_named_with_its_cause() {
    let server = serve(HALL, |_| {});
    let (longest, too_long) = (format!("{:4095}", "{}"), format!("{:4096}", "{}"));
    for (line, cause) in [
        (&*too_long, "over 4096"),
        ("{\"slot\":0}", "from 1 to 9"),
        ("{\"jump\":1}", "jump"),
        ("go", "expected"),
    ] {
        let (status, _, errors) = run(&server, "--stdio", &format!("{longest}\n{line}\n"));
        assert!(
            status == 1 && errors.contains("input line 2") && errors.contains(cause),
            "{errors}"
        );
    }
}

#[test]
fn a_refusal_is_status_1_with_the_reason() {
    let server = serve(HALL, |it| (it.game.password, it.game.max_players) = ("sesame".into(), 1));
    for (flags, reason) in [
        ("--stdio --password open", "wrong password"),
        ("--seconds 0", "wrong password"),
        ("--password sesame --count 2 --seconds 0 --json", "the server is full"),
    ] {
        let (status, _, errors) = run(&server, flags, "");
        assert!(status == 1 && errors.contains(reason), "{flags}: {errors}");
    }
}

#[test]
fn a_swarm_plays_on_and_a_driven_player_leaves_when_nobody_reads_their_output() {
    let server = serve(HALL, |_| {});
    for (flag, status) in [("--seconds=0", 0), ("--stdio", 1)] {
        let gone = || std::io::pipe().unwrap().1;
        let mut command = Command::new(env!("CARGO_BIN_EXE_cub3d-bot"));
        command.args([&server.address().to_string(), flag]).stdin(Stdio::null());
        let ended = command.stdout(gone()).stderr(gone()).status().unwrap();
        assert_eq!(ended.code(), Some(status), "{flag}");
    }
}
