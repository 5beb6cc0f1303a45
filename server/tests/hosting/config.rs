//! The config file, and the rotation.

use crate::support::{Folder, Player};
use cub3d_core::Login;
use cub3d_transport::Identity;
use serde_json::json;

const ROOM: &str = "111111\n1N00W1\n111111\n";

#[test]
fn a_flag_wins_over_the_file_however_that_was_saved() {
    let text = "name = \"Café\"\nmode = \"teams\"\nmax-players = 7\nmap = \"room.cub\"\n\
                watch = false\nhttp = \"127.0.0.1:0\"\nroot = \"../etc\"\n";
    let from_windows = format!("\u{FEFF}{}", text.replace('\n', "\r\n"));
    let as_utf16 = from_windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [text.into(), from_windows.into_bytes(), as_utf16] {
        let folder = Folder::new();
        folder.save("etc/room.cub", ROOM);
        folder.save("etc/server.toml", bytes);
        let status = folder.start("--config etc/server.toml --max-players 9").status();
        let shown = ["name", "mode", "max_players", "map"].map(|key| &status[key]);
        assert_eq!(json!(shown), json!(["Café", "teams", 9, "room.cub"]));
    }
}

#[test]
fn a_mistake_gives_its_line_and_its_cause() {
    for (line, cause) in [
        ("max_players = 4", "there is no setting \"max_players\"; did you mean \"max-players\"?"),
        ("[server]", "there is no setting \"server\""),
        ("config = \"other.toml\"", "there is no setting \"config\""),
        ("mode = \"golf\"", "mode: the choices are coop, deathmatch, teams, ctf, survival"),
        ("no-vote = ['all']", "no-vote: the choices are map, mode, restart, kick"),
        ("rotation = [{ mode = 'ctf' }]", "rotation: give each entry a map"),
        ("rotation = [{ map = 'a.cub', mode = 'golf' }]", "rotation: a.cub: mode: the modes are"),
        ("rotation = [{ map = 'a.cub', frags = 1 }]", "a.cub: frags: an entry has no such key"),
        ("rotation = ['a.cub,frag-limit=-1']", "frag-limit: give a whole number"),
        ("skill = \"godlike\"", "skill: the choices are easy, normal, hard"),
        ("bots = 5000", "bots: 5000 is not in 0..=1024"),
        ("bots = false", "bots: this needs a value"),
        ("bots = [1]", "bots: this cannot be of type array"),
        ("watch = \"yes\"", "watch: write true or false"),
        ("admins = [\"ada\"]", "admins: a fingerprint is 64 hexadecimal digits"),
        ("rotation = [1]", "rotation: put each item in quotes"),
        ("name = \"\"", "name: a name has from 1 to 60 characters"),
        ("seed = 2", "duplicate key"),
        ("password = SECRET", "must be quoted"),
    ] {
        let folder = Folder::new();
        folder.save("server.toml", format!("# Mine\nseed = 1\n{line}\n"));
        let refusal = folder.refusal("--config server.toml");
        assert!(refusal.contains("server.toml:3: ") && refusal.contains(cause), "{refusal}");
        assert!(!refusal.contains("SECRET"), "{refusal}");
    }
}

#[test]
fn a_file_that_is_missing_huge_or_not_text_is_refused() {
    let folder = Folder::new();
    folder.save("huge.toml", "#\n".repeat(1 << 20));
    folder.save("latin.toml", b"\nname = \"Caf\xE9\"");
    for (name, cause) in [("none", "cannot read none.toml"), ("huge", "1 MiB"), ("latin", "line 2")]
    {
        let refusal = folder.refusal(&format!("--config {name}.toml"));
        assert!(refusal.contains(cause), "{refusal}");
    }
}

#[test]
fn every_fault_in_the_rotation_is_found_at_the_start() {
    let folder = Folder::new();
    folder.save("good.cub", ROOM);
    folder.save("leaky.cub", "111111\n1N0000\n111111\n");
    let refusal = folder.refusal("--rotation good.cub leaky.cub missing.cub");
    assert!(refusal.contains("leaky.cub:2:") && refusal.contains("missing.cub"), "{refusal}");
    assert!(!refusal.contains("good.cub"), "{refusal}");
}

#[test]
fn a_player_with_the_password_is_greeted_and_taken_through_the_rotation() {
    let folder = Folder::new();
    folder.save("room.cub", ROOM);
    folder.save(
        "server.toml",
        "password = \"-x y\"\ngreeting = \"Hello\\nBe kind\"\nmode = \"deathmatch\"\n\
         time-limit = 0.02\nrotation = [\"room.cub\", \"maps/smol.cub\"]",
    );
    let server = folder.start("--config server.toml");
    Player::join(server.address(), "Bo").saw.expect("ended: wrong password");
    let login = Login { password: "-x y".into(), ..Login::named("Ada") };
    let ada = Player::join_as(server.address(), login, &Identity::throwaway());
    for words in ["notice: Hello", "notice: Be kind", "in room.cub", "deathmatch in smol.cub"] {
        ada.saw.expect(words);
    }
}

#[test]
fn an_entry_of_the_rotation_has_its_own_mode_however_it_is_written() {
    let folder = Folder::new();
    folder.save("etc/a,b=c.cub", ROOM);
    folder.save(
        "etc/inline.toml",
        "rotation = [{ map = 'maps/duel.cub', mode = 'ctf' }, 'a,b=c.cub']",
    );
    folder.save(
        "etc/tables.toml",
        "[[rotation]]\nmap = 'maps/duel.cub'\nmode = 'ctf'\ntime-limit = 2.5\n\
         [[rotation]]\nmap = 'a,b=c.cub'\nfrag-limit = 3",
    );
    let typed = "--rotation maps/duel.cub,mode=ctf,capture-limit=1 etc/a,b=c.cub";
    for flags in [typed, "--config etc/inline.toml", "--config etc/tables.toml"] {
        let mut server = folder.start(&format!("--mode teams {flags}"));
        server.type_in("status\nnextmap");
        server.output.expect("ctf on duel.cub");
        server.output.expect("the map is now a,b=c.cub, in teams");
    }
}

#[test]
fn with_no_map_named_a_match_starts_in_an_arena() {
    for (mode, map) in
        [("coop", "hub"), ("deathmatch", "foundry"), ("ctf", "bastions"), ("survival", "holdout")]
    {
        let folder = Folder::new();
        let mut server = folder.start(&format!("--mode {mode}"));
        server.type_in("status");
        server.output.expect(&format!("{mode} on {map}.cub"));
    }
}

#[test]
fn checking_a_config_judges_it_and_its_maps_and_leaves_nothing_behind() {
    let folder = Folder::new();
    folder.save("leaky.cub", "111111\n1N0000\n111111\n");
    let start = "data-dir = 'data'\nlisten = '127.0.0.1:0'\n";
    folder.save("good.toml", format!("{start}results = 'rounds.jsonl'"));
    for line in ["--config good.toml --check-config", "--check-config good.toml"] {
        assert_eq!(folder.run(line), (0, "good.toml: ok\n".into(), "".into()));
    }
    assert!(!folder.path("data").exists() && !folder.path("rounds.jsonl").exists());
    for (line, cause) in [
        ("bots = -1", "bad.toml:3: bots"),
        ("map = 'leaky.cub'", "leaky.cub:2:"),
        ("rotation = ['maps/duel.cub', 'absent.cub']", "absent.cub"),
        ("public = true", "name one with --via"),
        ("tls-key = 'key.pem'", "say where with --web"),
        ("results = 'absent/rounds.jsonl'", "cannot write results"),
    ] {
        folder.save("bad.toml", format!("{start}{line}"));
        let (status, printed, said) = folder.run("--config bad.toml --check-config");
        assert!(status == 1 && printed.is_empty() && said.contains(cause), "{line}: {said}");
    }
    assert_eq!(folder.run("--check-config").0, 2);
}
