//! The server beside a mock of the Agones sidecar, on loopback.

use crate::support::{Folder, Player, Running, Transcript, mock};
use nix::sys::signal::SIGTERM;
use serde_json::json;
use std::net::TcpListener;
use std::sync::{Arc, Mutex};

struct Pod {
    server: Running,
    calls: Transcript,
    state: Arc<Mutex<&'static str>>,
    _folder: Folder,
}

impl Pod {
    /// The sidecar fails those calls for which `fails` says so.
    fn start(flags: &str, mut fails: impl FnMut(&str) -> bool + Send + 'static) -> Pod {
        let (listener, state) =
            (TcpListener::bind("127.0.0.1:0").unwrap(), Arc::new(Mutex::new("Ready")));
        let (port, shown) = (listener.local_addr().unwrap().port().to_string(), state.clone());
        let calls = mock::serve(listener, move |call| match call.trim() {
            call if fails(call) => (503, "{}".into()),
            "GET /gameserver" => {
                (200, json!({"status": {"state": *shown.lock().unwrap()}}).to_string())
            }
            _ => (200, "{}".into()),
        });
        let folder = Folder::new();
        let server = Running::spawn(folder.command(flags).env("AGONES_SDK_HTTP_PORT", port));
        Pod { server, calls, state, _folder: folder }
    }

    /// Until the server has had a whole report to act on what is so now.
    fn await_report(&self) {
        self.calls.expect_nth(self.calls.count("POST /health {}") + 2, "POST /health {}");
    }
}

fn counter(people: u8) -> String {
    format!(r#"PATCH /v1beta1/counters/players {{"capacity":"8","count":"{people}"}}"#)
}

#[test]
fn it_reports_and_shuts_down_once_its_allocated_match_has_emptied() {
    let mut refusals = 0..1;
    let mut pod = Pod::start("--max-players 8 --bots 2", move |_| refusals.next().is_some());
    pod.calls.expect(&counter(0));
    assert_eq!(pod.calls.lines()[..3], ["POST /ready {}", "POST /ready {}", "POST /health {}"]);

    // A visitor before the allocation is no match.
    let visitor = Player::join(pod.server.address(), "Bo");
    pod.calls.expect(&counter(1));
    drop(visitor);
    pod.calls.expect_nth(2, &counter(0));
    *pod.state.lock().unwrap() = "Allocated";
    pod.await_report();
    let ada = Player::join(pod.server.address(), "Ada");
    pod.calls.expect_nth(2, &counter(1));
    assert_eq!(pod.calls.count("/shutdown"), 0);

    drop(ada);
    pod.calls.expect("POST /shutdown {}");
    pod.await_report();
    assert_eq!(pod.calls.count("/shutdown"), 1);
    pod.server.signal(SIGTERM);
    assert_eq!(pod.server.exit_code(), Some(0));
}

#[test]
fn on_sigterm_it_stays_healthy_and_lets_nobody_in_until_its_players_have_left() {
    let mut pod = Pod::start("", |_| false);
    let ada = Player::join(pod.server.address(), "Ada").playing();
    pod.server.signal(SIGTERM);
    ada.saw.expect("The server will shut down soon");
    Player::join(pod.server.address(), "Bo").saw.expect("ended: the server is shutting down");
    pod.await_report();
    assert_eq!(ada.saw.count("ended"), 0);
    drop(ada);
    assert_eq!(pod.server.exit_code(), Some(0));
    pod.calls.expect("POST /shutdown {}");
}

#[test]
fn a_counter_that_the_manifest_lacks_is_logged_once() {
    let pod = Pod::start("", |call| call.starts_with("PATCH"));
    pod.server.log.expect("Agones: /v1beta1/counters/players");
    pod.await_report();
    pod.await_report();
    assert_eq!(pod.server.log.count("Agones: "), 1);
}

#[test]
fn players_do_not_wait_for_a_pod_to_come_back() {
    let pod = Pod::start("--drain 0", |_| false);
    let ada = Player::join(pod.server.address(), "Ada").playing();
    pod.server.signal(SIGTERM);
    ada.saw.expect("ended: the server is shutting down");
}
