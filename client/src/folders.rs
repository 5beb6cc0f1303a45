//! Lists a folder for the menu, in search of a map or a replay, and opens a replay.

use cub3d_app::stored::{Folder, FolderEntry, Sought};
use cub3d_app::{Dropped, Replay};
use cub3d_core::Playback;
use cub3d_cub::{is_map_name, is_zip_name, printable};
use std::path::Path;
use std::{fs, io};

/// The others can be reached by typing their paths.
const MAX_ENTRIES: usize = 2_000;

pub fn is_replay_name(path: &Path) -> bool {
    path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("replay"))
}

pub fn open_replay(path: &Path) -> Dropped {
    let name = printable(&path.file_name().unwrap_or_default().to_string_lossy());
    let open = || anyhow::Ok(Playback::new(fs::File::open(path)?)?);
    match open() {
        Ok(playback) => Dropped::Replay(Replay::new(playback, name).into()),
        Err(cause) => Dropped::Unreadable(format!("cannot play {name}: {cause}")),
    }
}

/// Maps go by their names, and replays by their age.
pub fn list(folder: &Path, sought: Sought) -> io::Result<Folder> {
    let folder = std::path::absolute(folder)?;
    let is_sought = |path: &Path| match sought {
        Sought::Map => is_map_name(path) || is_zip_name(path),
        Sought::Replay => is_replay_name(path),
    };
    let entries = fs::read_dir(&folder)?.flatten().filter_map(|entry| {
        let (name, path) = (printable(&entry.file_name().to_string_lossy()), entry.path());
        let about = path.metadata().ok().filter(|_| !name.starts_with('.'))?;
        let age = about.modified().ok().and_then(|it| it.elapsed().ok()).unwrap_or_default();
        let age = Some(age).filter(|_| about.is_file() && is_sought(&path));
        (about.is_dir() || age.is_some()).then_some(FolderEntry { name, path, age })
    });
    let mut entries: Vec<_> = entries.take(MAX_ENTRIES).collect();
    entries.sort_by_cached_key(|FolderEntry { name, age, .. }| {
        (age.is_none(), age.filter(|_| sought == Sought::Replay), name.to_lowercase())
    });
    let home = std::env::home_dir().filter(|home| *home != folder);
    let ways_out = [("Up one folder", folder.parent().map(Path::to_owned)), ("Home folder", home)];
    for (name, path) in ways_out.into_iter().rev() {
        entries.splice(..0, path.map(|path| FolderEntry { name: name.into(), path, age: None }));
    }
    Ok(Folder { path: printable(&folder.to_string_lossy()), entries })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_folder_lists_what_is_sought_and_then_its_folders() {
        let folder = tempfile::tempdir().unwrap();
        for name in ["b.CUB", "A.zip", "notes.txt", ".hidden.cub", "1-hub.replay"] {
            fs::write(folder.path().join(name), "").unwrap();
        }
        fs::create_dir(folder.path().join("art")).unwrap();
        let names = |sought| {
            let entries = list(folder.path(), sought).unwrap().entries.into_iter();
            entries.filter(|it| it.path.parent() == Some(folder.path())).map(|it| it.name)
        };
        assert_eq!(names(Sought::Map).collect::<Vec<_>>(), ["A.zip", "b.CUB", "art"]);
        assert_eq!(names(Sought::Replay).collect::<Vec<_>>(), ["1-hub.replay", "art"]);
    }
}
