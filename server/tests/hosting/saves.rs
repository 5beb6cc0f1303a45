//! `--save`, with the real program and the real disk.

use crate::support::{Folder, Player};
use cub3d_core::Login;
use cub3d_host::SavedGame;
use cub3d_transport::Identity;

/// Its thousands of drops make a save take long enough to be caught in.
fn folder_with_a_large_map() -> Folder {
    let (wall, row) = ("1".repeat(62), format!("1{}1\n", "t".repeat(60)));
    let keys = "T_TYPE COLLECTIBLE\nt_TYPE DROP\nt_ITEM T";
    let folder = Folder::new();
    let grid = format!("{wall}\n1N{}1\n{}{wall}\n", "0".repeat(59), row.repeat(60));
    folder.save("maps/vault.cub", format!("{keys}\n{grid}"));
    folder
}

#[test]
fn a_hundred_kills_in_the_middle_of_saving_lose_no_save() {
    let (folder, flags) = (folder_with_a_large_map(), "maps/vault.cub --save kept/vault.save");
    let mut server = folder.start(flags);
    let ada = Player::join_as(server.address(), Login::named("Ada"), &Identity::throwaway());
    ada.saw.expect("playing ");
    server.type_in("save");
    server.output.expect("saved the campaign");
    drop((server, ada));

    let files = || std::fs::read_dir(folder.path("kept")).unwrap().flatten().map(|it| it.path());
    let is_unfinished = |path: &std::path::PathBuf| !path.to_string_lossy().contains("vault");
    let mut caught = 0;
    for _ in 0..1_000 {
        let mut server = folder.start(flags);
        server.address();
        server.type_in(["save"; 500].join("\n"));
        // A save is under way for as long as its new file has yet to take the old one's name.
        while !files().any(|it| is_unfinished(&it)) && server.output.count("saved") < 500 {}
        drop(server);
        let saved = SavedGame::decode(&folder.read("kept/vault.save")).unwrap();
        assert!(saved.players().eq(["Ada"]));
        caught += files().filter(is_unfinished).map(|it| std::fs::remove_file(it).unwrap()).count();
        if caught >= 100 {
            return;
        }
    }
    panic!("only {caught} kills came in the middle of a save");
}

#[test]
fn a_file_that_holds_anything_else_is_left_as_it_is() {
    let folder = Folder::new();
    let kept = include_str!("../../../tests/kept/1.save");
    for (text, flags, cause) in [
        ("my notes", "", "no saved game"),
        (&kept[..kept.len() / 2], "", "damaged"),
        (&kept.replace("\"version\":1", "\"version\":2"), "", "newer cub3d"),
        (&kept.replace("\"Weapon\"", "\"a\\u001b[2J\""), "", "`a [2J`"),
        (kept, "maps/smol.cub", "starts in hub.cub"),
        (kept, "--mode deathmatch maps/hub.cub", "co-op"),
        (&kept.replace("maps/docks.cub", "maps/gone.cub"), "", "gone.cub is missing"),
    ] {
        folder.save("a.save", text);
        let refusal = folder.refusal(&format!("{flags} --save a.save"));
        assert!(refusal.contains(cause), "{refusal}");
        assert_eq!(folder.read("a.save"), text);
    }
    let first = folder.start("--save b.save");
    first.address();
    assert!(folder.refusal("--save b.save").contains("another server"));
}
