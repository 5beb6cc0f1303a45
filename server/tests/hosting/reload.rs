//! Reading the config file again.

use crate::control::ctl;
use crate::support::{Folder, Player};

#[test]
fn a_reload_drops_nobody_and_says_when_each_key_takes_hold() {
    let folder = Folder::new();
    folder.save("server.toml", "name = 'Old'\nmode = 'deathmatch'\nmap = 'maps/smol.cub'");
    let server = folder.start("--config server.toml");
    let ada = Player::join(server.address(), "Ada").playing();
    ctl(&folder, "bots 1").unwrap();
    let new = "name = 'New'\nmode = 'ctf'\nmap = 'maps/duel.cub'\npassword = 'pw'\nwatch = true";
    folder.save("server.toml", new);
    let restart = "not changed, since they need a restart: map, watch\n";
    let changes = "changed now: name, password\nchanged from the next round: mode\n";
    assert_eq!(ctl(&folder, "reload"), Ok(format!("reloaded the config file\n{changes}{restart}")));
    assert_eq!(ctl(&folder, "reload"), Ok(format!("reloaded the config file\n{restart}")));
    Player::join(server.address(), "Bo").saw.expect("ended: wrong password");
    server.log.expect("joined player=\"Bot\"");
    assert!(ctl(&folder, "status").unwrap().starts_with("New: deathmatch on smol.cub, 2 of"));
    ctl(&folder, "restart").unwrap();
    ada.saw.expect("playing ctf in smol.cub");
    assert_eq!(ada.saw.count("ended") + ada.saw.count("reconnecting"), 0);
}

#[test]
fn a_bad_file_changes_nothing() {
    let folder = Folder::new();
    folder.save("server.toml", "name = 'Old'");
    let server = folder.start("--config server.toml");
    server.address();
    for (line, cause) in
        [("bots = 'x'", "server.toml:2: bots"), ("[", ":2: "), ("rotation = ['no.cub']", "no.cub")]
    {
        folder.save("server.toml", format!("name = 'New'\n{line}"));
        let refusal = ctl(&folder, "reload").unwrap_err();
        assert!(refusal.contains("nothing was changed") && refusal.contains(cause), "{refusal}");
        assert!(ctl(&folder, "status").unwrap().starts_with("Old: "));
    }
}

#[cfg(unix)]
#[test]
fn a_hangup_reloads_and_ends_no_server_even_one_with_no_file() {
    let folder = Folder::new();
    folder.save("server.toml", "");
    let mut servers = [folder.start("--config server.toml"), folder.start("")];
    servers.iter().for_each(|server| _ = server.address());
    folder.save("server.toml", "mode = 'teams'");
    servers.iter().for_each(|server| server.signal(nix::sys::signal::SIGHUP));
    // With nobody in it, a round need not be waited for.
    servers[0].log.expect("changed the map map=\"foundry.cub\" mode=\"teams\"");
    servers[1].log.expect("there is no config file");
    servers[1].type_in("status");
    servers[1].output.expect("coop on hub.cub");
}
