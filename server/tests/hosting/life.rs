//! Starting, stopping and crashing.

use crate::support::{Folder, Player, Running};
use cub3d_protocol::Hash;

#[test]
fn it_names_its_real_port_and_its_invitation_is_checked() {
    let folder = Folder::new();
    let server = folder.start("");
    let (address, invitation) = (server.address(), server.invitation());
    assert!(address.port() != 0 && invitation.starts_with(&format!("{address}#")));
    server.log.expect("this machine only");
    Player::join(&invitation, "Ada").playing();
    Player::join(invitation.replace("127.0.0.1", "localhost"), "Ada").playing();
    let misled = Player::join(format!("{address}#{}", Hash::of(b"another")), "Bo");
    misled.saw.expect("and not the expected");
}

#[cfg(unix)]
#[test]
fn a_signal_tells_the_players_and_exits_cleanly() {
    use nix::sys::signal::{SIGINT, SIGTERM};
    for (signal, sequel) in [(SIGINT, "ended"), (SIGTERM, "reconnecting")] {
        let folder = Folder::new();
        let mut server = folder.start("");
        let ada = Player::join(server.address(), "Ada").playing();
        server.signal(signal);
        assert_eq!(server.exit_code(), Some(0));
        ada.saw.expect(&format!("{sequel}: the server is shutting down"));
        if signal == SIGTERM {
            let _restarted = folder.start(&format!("--listen {}", server.address()));
            ada.saw.expect_nth(2, "playing");
        }
    }
}

#[cfg(unix)]
#[test]
fn draining_ends_with_its_time_or_with_a_second_signal() {
    use nix::sys::signal::SIGTERM;
    for (flags, is_signalled_again) in [("--drain 1", false), ("--drain 1000", true)] {
        let folder = Folder::new();
        let mut server = folder.start(flags);
        let ada = Player::join(server.address(), "Ada").playing();
        server.signal(SIGTERM);
        ada.saw.expect("notice: The server will shut down soon");
        if is_signalled_again {
            server.signal(SIGTERM);
        }
        assert_eq!(server.exit_code(), Some(0));
        ada.saw.expect("reconnecting: the server is shutting down");
    }
}

#[test]
fn a_port_in_use_is_named() {
    let folder = Folder::new();
    let first = folder.start("--http 127.0.0.1:0");
    let refusal = folder.refusal(&format!("--listen {}", first.address()));
    assert!(refusal.contains(&format!("UDP port {} is in use", first.address().port())));
    let refusal = folder.refusal(&format!("--http {}", first.http_address()));
    assert!(refusal.contains(&format!("cannot serve HTTP on {}", first.http_address())));
}

#[test]
fn a_data_folder_that_cannot_be_written_is_named() {
    let folder = Folder::new();
    folder.save("file", "");
    let refusal = folder.refusal("--data-dir file/data");
    assert!(refusal.contains("cannot write file/data") && refusal.contains("--data-dir"));
}

#[test]
fn a_file_that_cannot_be_read_stops_the_start_and_is_left_alone() {
    for (name, text, cause) in [
        ("server-identity.toml", "version = 1\nprivate_key = \"", "line 2"),
        ("bans.toml", "version = 1\n[bans]\nabc = \"Ada\"", "64 hexadecimal digits"),
        ("bans.toml", "version = 1\n[bands]", "unknown field `bands`"),
        ("bans.toml", "version = 2", "from a newer cub3d"),
    ] {
        let folder = Folder::new();
        folder.save(&format!("data/{name}"), text);
        let refusal = folder.refusal("");
        assert!(refusal.contains(name) && refusal.contains(cause), "{refusal}");
        assert_eq!(folder.read(&format!("data/{name}")), text);
    }
}

#[test]
fn after_a_kill_it_is_the_same_server_and_its_players_come_back() {
    let folder = Folder::new();
    let first = folder.start("");
    let (address, invitation) = (first.address(), first.invitation());
    let ada = Player::join(&invitation, "Ada").playing();
    drop(first);
    let second = folder.start(&format!("--listen {address}"));
    assert_eq!(second.invitation(), invitation);
    ada.saw.expect("reconnecting");
    ada.saw.expect_nth(2, "playing");
}

#[test]
fn it_runs_on_when_nobody_reads_what_it_writes_or_types_to_it() {
    let folder = Folder::new();
    let address = folder.start("").address();
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let mut command = folder.command(&format!("--listen {address}"));
    let mut child = command.stdout(writer.try_clone().unwrap()).stderr(writer).spawn().unwrap();
    drop(child.stdin.take());
    let mut server = Running { child, output: Default::default(), log: Default::default() };
    let ada = Player::join(address, "Ada").playing();
    ada.say("anybody there?");
    ada.saw.expect("chat: anybody there?");
    assert_eq!(server.child.try_wait().unwrap(), None);
}
