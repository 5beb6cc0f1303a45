//! `--http`.

use crate::support::{Folder, Player, Running, eventually};
use serde_json::json;
use std::io::{Read, Write};
use std::net::TcpStream;

fn metric(server: &Running, name: &str) -> f64 {
    let (_, text) = server.fetch("GET /metrics");
    let value = text.lines().find_map(|line| line.strip_prefix(name)?.strip_prefix(' '));
    value.unwrap_or_else(|| panic!("no {name} in {text}")).parse().unwrap()
}

#[test]
fn an_empty_server_does_not_tick_and_is_healthy() {
    let folder = Folder::new();
    let server = folder.start("--http 127.0.0.1:0");
    for (request, answer) in [
        ("GET /healthz?probe=1", "200"),
        ("HEAD /healthz", "200"),
        ("GET /status", "application/json"),
        ("GET /metrics", "text/plain; version=0.0.4"),
        ("GET /", "404"),
        ("POST /status", "405"),
    ] {
        assert!(server.fetch(request).0.contains(answer), "{request}");
    }
    assert_eq!(metric(&server, "cub3d_tick_seconds_count"), 0.0);
}

#[test]
fn the_metrics_and_the_status_follow_the_game() {
    let folder = Folder::new();
    let server = folder.start("--http 127.0.0.1:0 --max-players 1");
    let _ada = Player::join(server.address(), "Ada").playing();
    Player::join(server.address(), "Bo").saw.expect("the server is full");
    for (name, value) in [
        ("cub3d_players{state=\"connected\"}", 1.0),
        ("cub3d_players{state=\"bot\"}", 0.0),
        ("cub3d_max_players", 1.0),
        ("cub3d_worlds", 1.0),
        ("cub3d_snapshots_per_second", 30.0),
        ("cub3d_refusals_total", 1.0),
    ] {
        assert_eq!(metric(&server, name), value, "{name}");
    }
    for name in [
        "cub3d_tick_seconds_sum",
        "cub3d_round_trip_seconds_sum",
        "cub3d_sent_bytes_total",
        "cub3d_received_bytes_total",
        "cub3d_sent_packets_total",
    ] {
        let before = metric(&server, name);
        eventually(|| (metric(&server, name) > before).then_some(()).ok_or(name.to_owned()));
    }
    let status = server.status();
    assert_eq!(
        (&status["worlds"], &status["players"][0]["name"]),
        (&json!(["hub.cub"]), &json!("Ada"))
    );
    assert_eq!(status["overloaded"], json!(false));
    assert!(!status.to_string().contains("127.0.0.1"));
}

#[test]
fn a_bad_link_shows_in_the_metrics_and_the_ping() {
    let folder = Folder::new();
    let server = folder.start("--http 127.0.0.1:0");
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap();
    let _inside = runtime.enter();
    let faults =
        cub3d_transport::Faults { latency_ms: 80, loss_percent: 10.0, ..Default::default() };
    let proxy = cub3d_transport::Proxy::start(server.address(), faults).unwrap();
    let _ada = Player::join(proxy.address(), "Ada");
    runtime
        .block_on(runtime.spawn_blocking(move || {
            eventually(|| {
                let ping_ms = server.status()["players"][0]["ping_ms"].as_u64();
                let lost = metric(&server, "cub3d_lost_packets_total");
                (ping_ms >= Some(70) && lost > 0.0)
                    .then_some(())
                    .ok_or(format!("{ping_ms:?}, {lost}"))
            })
        }))
        .unwrap();
}

#[test]
fn a_request_that_is_silent_or_not_http_holds_up_no_other() {
    let folder = Folder::new();
    let server = folder.start("--http 127.0.0.1:0");
    let mut silent = TcpStream::connect(server.http_address()).unwrap();
    let (mut garbled, mut answer) = (TcpStream::connect(server.http_address()).unwrap(), [0; 12]);
    garbled.write_all(b"\x16\x03\x01\r\n\r\n").unwrap();
    garbled.read_exact(&mut answer).unwrap();
    assert_eq!(&answer, b"HTTP/1.1 400");
    assert_eq!(server.fetch("GET /healthz").1, "ok\n");
    silent.set_read_timeout(Some(std::time::Duration::from_secs(60))).unwrap();
    assert_eq!(silent.read(&mut answer).unwrap(), 0, "the server hangs up");
}
