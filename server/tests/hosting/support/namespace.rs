//! A private network for one test, so that no broadcast reaches a real one.

use nix::sched::{CloneFlags, setns};
use std::fs::File;
use std::process::Command;

/// Set for the copy of the test that runs inside.
const INSIDE: &str = "CUB3D_TEST_IN_NAMESPACE";
const LAN: [&str; 6] = [
    "link set lo up",
    "link add lan0 type veth peer name lan1",
    "address add 192.168.7.2/24 dev lan0",
    "link set lan0 up",
    "link set lan1 up",
    "route add default dev lan0",
];

/// Runs the test called `name` again in a new network namespace, and there runs `body`, as
/// 192.168.7.2 on a cable that leads nowhere.
pub fn run(name: &str, body: impl FnOnce()) {
    if std::env::var_os(INSIDE).is_some() {
        assert_eq!(ip("-brief address show up"), "", "this is not a new namespace");
        LAN.iter().for_each(|command| _ = ip(command));
        super::eventually(|| {
            let link = ip("link show lan0");
            if link.contains("state UP") { Ok(()) } else { Err(link) }
        });
        return body();
    }
    run_again(name, Command::new("unshare").args(["--map-root-user", "--net"]));
}

/// The same, on an internet with these `sites`, as `tests/internet` takes them.
pub fn run_on_internet(name: &str, sites: &str, body: impl FnOnce()) {
    if std::env::var_os(INSIDE).is_some() {
        return body();
    }
    let script = concat!(env!("CARGO_MANIFEST_DIR"), "/../tests/internet");
    run_again(name, Command::new(script).args(sites.split(' ')).arg("--"));
}

/// Does `work` on one of that internet's machines. What it starts stays there.
pub fn at<T: Send>(machine: &str, work: impl FnOnce() -> T + Send) -> T {
    let namespace = File::open(format!("/run/netns/{machine}")).unwrap();
    let moved = || {
        setns(namespace, CloneFlags::CLONE_NEWNET).unwrap();
        work()
    };
    std::thread::scope(|scope| scope.spawn(moved).join().unwrap())
}

fn run_again(name: &str, again: &mut Command) {
    let path = format!("{}:/usr/sbin:/sbin", std::env::var("PATH").unwrap_or_default());
    again.env_clear().env("PATH", path);
    again.arg(std::env::current_exe().unwrap()).args(["--ignored", "--exact", name]);
    let output = again.env(INSIDE, "1").output().expect("`unshare` is installed");
    let [report, errors] = [&output.stdout, &output.stderr].map(|it| String::from_utf8_lossy(it));
    assert!(report.contains("ok. 1 passed"), "{report}{errors}");
}

pub fn ip(command: &str) -> String {
    let output = Command::new("ip").args(command.split(' ')).output().expect("`ip` is installed");
    assert!(output.status.success(), "ip {command}: {}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}
