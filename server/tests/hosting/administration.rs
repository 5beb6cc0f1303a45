//! The console, the same commands in chat, and bans that last.

use crate::support::{Folder, Player};
use cub3d_core::Login;
use cub3d_protocol::Hash;
use cub3d_transport::Identity;

#[test]
fn the_console_runs_the_game() {
    let folder = Folder::new();
    let mut server = folder.start("");
    // An idle server must wake for this.
    server.type_in("\u{FEFF}map maps/smol.cub\r");
    server.log.expect("changed the map map=\"smol.cub\"");
    let ada = Player::join(server.address(), "Ada");
    ada.saw.expect("playing coop in smol.cub");
    server.type_in("mode teams");
    ada.saw.expect("playing teams in smol.cub");
    server.type_in("bots 1");
    server.log.expect("joined player=\"Bot\"");
    server.type_in("say Last round");
    ada.saw.expect("chat: Last round");
    server.type_in("restart\nstatus");
    server.output.expect("restarted the round");
    server.output.expect("cub3d: teams on smol.cub, 2 of 64 players");
    server.type_in("kick Ada");
    ada.saw.expect("ended: kicked");
}

#[test]
fn the_console_survives_what_is_not_a_command() {
    let folder = Folder::new();
    let mut server = folder.start("");
    server.type_in(b"\xFF\x1B[2J");
    server.type_in("x".repeat(100_000));
    server.type_in("status");
    server.output.expect("0 of 64 players");
    assert_eq!(server.output.count("error: there is no command"), 2);
    assert_eq!(server.output.count("\x1B"), 0);
}

#[test]
fn a_ban_from_chat_or_the_console_outlasts_a_kill_until_it_is_lifted() {
    let folder = Folder::new();
    let [admin, bo, cy] = [(); 3].map(|()| Identity::throwaway());
    let mut server = folder.start(&format!("--admins {}", admin.fingerprint()));
    let join = |address, name, key| Player::join_as(address, Login::named(name), key);
    let [ada, second, third] = [("Ada", &admin), ("Bo", &bo), ("Cy", &cy)]
        .map(|(name, key)| join(server.address(), name, key).playing());
    second.say("/ban Ada");
    second.saw.expect("reply: /ban is for the server's administrators");
    server.type_in("ban Cy");
    third.saw.expect("ended: you are banned");
    ada.say("/ban Bo");
    second.saw.expect("ended: you are banned");
    server.log.expect("the console gave a command line=\"ban Cy\"");
    let key = admin.fingerprint();
    server
        .log
        .expect(&format!("administrator gave a command player=\"Ada\" key={key} line=\"ban Bo\""));
    drop(server);

    assert!(folder.read("data/bans.toml").starts_with("version = 1\n"));
    #[cfg(unix)]
    {
        use std::os::unix::fs::MetadataExt;
        assert_eq!(folder.path("data/bans.toml").metadata().unwrap().mode() & 0o777, 0o600);
    }
    let mut server = folder.start("");
    join(server.address(), "Not Bo", &bo).saw.expect("ended: you are banned");
    server.type_in("unban Bo");
    server.output.expect("unbanned Bo");
    drop(server);

    let server = folder.start("");
    join(server.address(), "Bo", &bo).playing();
    join(server.address(), "Cy", &cy).saw.expect("ended: you are banned");
}

#[test]
fn mutes_and_bans_keep_their_terms_through_a_kill() {
    let (folder, eve) = (Folder::new(), Identity::throwaway());
    let mut server = folder.start("");
    server.type_in(format!("mute {} 3d spam\nban 127.0.0.0/24 3h floods", eve.fingerprint()));
    server.output.expect("banned 127.0.0.0/24 for 3 hours: floods");
    drop(server);

    let mut server = folder.start("");
    Player::join(server.address(), "Bo").saw.expect("banned from this server for 3 hours: floods");
    server.type_in("unban 127.0.0.0/24");
    server.output.expect("unbanned");
    let eve = Player::join_as(server.address(), Login::named("Eve"), &eve).playing();
    eve.say("hello");
    eve.saw.expect("notice: You are muted for 3 days: spam");
}

#[test]
fn a_ban_file_that_breaks_during_a_game_is_reported_and_left_alone() {
    let folder = Folder::new();
    let mut server = folder.start("");
    server.address();
    folder.save("data/bans.toml", "half an edit");
    server.type_in(format!("ban {}", Hash::of(b"key")));
    server.output.expect("error: the ban lasts only until a restart, unless you try again: cannot");
    assert_eq!(folder.read("data/bans.toml"), "half an edit");

    folder.save("data/bans.toml", "version = 1");
    server.type_in(format!("ban {}", Hash::of(b"key")));
    server.output.expect("banned the key");
    let saved = folder.read("data/bans.toml");
    assert!(saved.contains(&Hash::of(b"key").to_string()));

    folder.save("data/bans.toml", "half an edit");
    server.type_in(format!("unban {}", Hash::of(b"key")));
    server.output.expect("error: the ban stays");
    folder.save("data/bans.toml", saved);
    server.type_in(format!("unban {}", Hash::of(b"key")));
    server.output.expect("unbanned");
}

#[test]
fn two_servers_on_one_data_folder_keep_each_others_bans() {
    let folder = Folder::new();
    let mut servers = [folder.start(""), folder.start("")];
    servers.iter().for_each(|server| _ = server.address());
    let keys = [b"one", b"two"].map(|key| Hash::of(key).to_string());
    for (server, key) in servers.iter_mut().zip(&keys) {
        server.type_in(format!("ban {key}"));
        server.output.expect("banned");
    }
    assert_eq!(keys.each_ref().map(|key| folder.read("data/bans.toml").contains(key)), [true; 2]);
    servers[0].type_in(format!("unban {}", keys[1]));
    servers[0].output.expect("unbanned");
    assert_eq!(keys.map(|key| folder.read("data/bans.toml").contains(&key)), [true, false]);
}

#[test]
fn a_name_with_quotes_a_newline_and_escapes_garbles_nothing() {
    for format in ["text", "json"] {
        let folder = Folder::new();
        let mut server = folder.start(&format!("--http 127.0.0.1:0 --log-format {format}"));
        let player = Player::join(server.address(), "\"a\\\nb\x1B[2J\r\u{9B}\u{202E}c").playing();
        player.say("hi\nforged\x1B]0;x\x07");
        server.log.expect("\"hi forged");
        let name = "\"a\\ b [2J   c";
        assert_eq!(server.status()["players"][0]["name"], name);
        server.type_in(format!("status\nban #{}\nunban", server.status()["players"][0]["id"]));
        server.output.expect(&format!(" {name:?} in hub.cub"));
        server.output.expect_nth(2, name);
        server.log.expect("you are banned");

        for line in server.log.lines() {
            match format {
                "json" => {
                    assert!(line.parse::<serde_json::Value>().unwrap()["message"].is_string())
                }
                _ => assert!(line.contains("Z  INFO "), "{line}"),
            }
        }
        let all = [server.log.lines(), server.output.lines()].concat().concat();
        assert!(!all.contains(|c: char| c.is_control() || c == '\u{202E}'), "{all:?}");
        drop(server);
        let mut server = folder.start("");
        server.type_in(format!("unban {name}"));
        server.output.expect("unbanned");
    }
}
