//! `cub3d-server ctl`.

use crate::support::{Folder, Player};

#[track_caller]
pub fn ctl(folder: &Folder, words: &str) -> Result<String, String> {
    match folder.run(&format!("ctl {words} --data-dir data")) {
        (0, printed, said) if said.is_empty() => Ok(printed),
        (1, printed, said) if printed.is_empty() => Err(said),
        other => panic!("{words}: {other:?}"),
    }
}

#[test]
fn it_waits_for_the_real_outcome_and_fails_when_the_command_does() {
    let folder = Folder::new();
    folder.save("leaky.cub", "111111\n1N0000\n111111\n");
    assert!(ctl(&folder, "status").unwrap_err().contains("no server is running"));
    let server = folder.start("");
    let ada = Player::join(server.address(), "Ada").playing();
    assert_eq!(ctl(&folder, "map duel").unwrap(), "the map is now duel.cub, in coop\n");
    assert_eq!(ctl(&folder, "mode ctf").unwrap(), "the mode is now ctf, on duel.cub\n");
    for (words, cause) in
        [("map leaky", "leaky.cub:2:"), ("kick Bo", "no player"), ("x", "no command")]
    {
        assert!(ctl(&folder, words).unwrap_err().contains(cause), "{words}");
    }
    assert!(ctl(&folder, &"x".repeat(1_025)).unwrap_err().contains("1024 characters"));
    assert!(ctl(&folder, "status").unwrap().starts_with("cub3d: ctf on duel.cub, 1 of 64"));
    assert!(ctl(&folder, "help").unwrap().contains("nextmap"));
    assert_eq!(ctl(&folder, "say à -5 demain").unwrap(), "");
    ada.saw.expect("chat: à -5 demain");
}

#[test]
fn it_lists_several_servers_and_overlooks_one_that_was_killed() {
    let folder = Folder::new();
    let [one, two] = ["One", "Two"].map(|name| folder.start(&format!("--name {name}")));
    let addresses = [one.address(), two.address()];
    let list = ctl(&folder, "status").unwrap_err();
    assert!(addresses.iter().all(|it| list.contains(&format!("\n  {it}"))), "{list}");
    let status =
        |server: &dyn std::fmt::Display| ctl(&folder, &format!("status --server {server}"));
    assert!(status(&addresses[0]).unwrap().starts_with("One: "));
    assert!(status(&addresses[1].port()).unwrap().starts_with("Two: "));

    drop(one);
    assert!(status(&addresses[0]).unwrap_err().contains("no server listens on"));
    assert!(ctl(&folder, "status").unwrap().starts_with("Two: "));
    drop(two);
    assert!(ctl(&folder, "status").unwrap_err().contains("no server is running"));
    let next = folder.start("");
    next.address();
    assert_eq!(folder.path("data/control").read_dir().unwrap().count(), 1);
}

#[cfg(unix)]
#[test]
fn the_socket_is_in_a_private_folder_however_long_its_path_and_goes_with_the_server() {
    use std::os::unix::fs::{FileTypeExt, PermissionsExt};
    let (folder, data) = (Folder::new(), "long/".repeat(40) + "data");
    let control = folder.path(&data).join("control");
    std::fs::create_dir_all(&control).unwrap();
    std::fs::set_permissions(&control, std::fs::Permissions::from_mode(0o777)).unwrap();
    let mut server = folder.start(&format!("--data-dir {data}"));
    server.address();
    assert_eq!(control.metadata().unwrap().permissions().mode() & 0o777, 0o700);
    let sockets =
        || control.read_dir().unwrap().map(|it| it.unwrap().file_type().unwrap().is_socket());
    assert!(sockets().eq([true]));
    assert_eq!(folder.run(&format!("ctl restart --data-dir {data}")).1, "restarted the round\n");
    server.signal(nix::sys::signal::SIGTERM);
    assert_eq!((server.exit_code(), sockets().count()), (Some(0), 0));
}
