//! Files of format 1, as the first release wrote or read them. Never make them again: they stand for
//! those that people have kept. The keys in them protect nothing.

use crate::support::{Folder, Player};
use cub3d_cli::{KnownServers, load_or_create_identity};
use cub3d_core::Login;
use cub3d_protocol::Hash;
use std::{fs, path::Path};

const SERVER_KEY: &str = "2c52bec4f0ed5fcdc0cfa3638ecc2c2d7ca05944290f9020bce3b6a0ef4457fa";

#[test]
fn the_first_releases_map_config_keys_and_bans_open_unchanged() {
    let (folder, kept) =
        (Folder::new(), Path::new(env!("CARGO_MANIFEST_DIR")).join("../tests/kept/1"));
    let names =
        fs::read_dir(&kept).unwrap().map(|it| it.unwrap().file_name().into_string().unwrap());
    let files: Vec<_> = names.map(|it| (fs::read_to_string(kept.join(&it)).unwrap(), it)).collect();
    files.iter().for_each(|(text, name)| folder.save(name, text));

    let server = folder.start("--config server.toml --data-dir .");
    assert!(server.invitation().ends_with(SERVER_KEY));
    let login = || Login { password: "change me".into(), ..Login::named("Ada") };
    let ada = Player::join_as(server.address(), login(), &cub3d_transport::Identity::throwaway());
    ada.saw.expect("playing teams in map.cub");
    ada.saw.expect("notice: Welcome. Be kind.");
    assert_eq!(server.log.count("warning"), 0);

    let banned = load_or_create_identity(&folder.path("player-identity.toml")).unwrap();
    Player::join_as(server.address(), login(), &banned).saw.expect("ended: you are banned");

    let (known, home) =
        (KnownServers::at(folder.path("known-servers.toml")), "192.0.2.7".parse().unwrap());
    assert!(known.admit(&home, Hash::of(b"another")).is_err());
    assert_eq!(known.admit(&home, SERVER_KEY.parse().unwrap()), Ok(()));
    files.iter().for_each(|(text, name)| assert_eq!(folder.read(name), *text));
}
