//! Asks in the window which of a zip's or a folder's maps to play.

use crate::desktop::Desktop;
use cub3d_app::settings::UserSettings;
use cub3d_app::{MapChooser, OfferedMap};
use cub3d_cub::{Source, printable};
use cub3d_platform::Window;
use cub3d_server::{ChoiceError, Disk, SeveralMaps};
use std::path::Path;
use tokio::task::AbortHandle;

pub struct Chosen {
    pub map: Source,
    /// All that could have been chosen, for the menu to offer.
    pub playable: Vec<Source>,
    /// The window that it was chosen in, which the game takes over.
    pub window: Option<Window>,
}

/// Asks if there are several maps. None if the player leaves instead.
pub fn choose(
    named: Result<Source, ChoiceError>,
    settings: &UserSettings,
    interrupt: &AbortHandle,
) -> anyhow::Result<Option<Chosen>> {
    let several = match named {
        Err(ChoiceError::Several(several)) => several,
        named => return Ok(Some(Chosen { map: named?, playable: Vec::new(), window: None })),
    };
    let title = printable(&format!("cub3d - {}", several.path.display()));
    let chooser = MapChooser::new(offers(&several));
    let Ok(mut desktop) = Desktop::open(chooser, settings.clone(), &title, true, "") else {
        return Err(ChoiceError::Several(several).into());
    };
    while desktop.is_open() && !interrupt.is_finished() {
        desktop.frame(|_| None)?;
        let map = if let Some(index) = desktop.app.chosen() {
            Disk::map(Some(&several.maps[index].path))
        } else if desktop.window.has_dropped_file() {
            // The game opens it.
            Source::hub()
        } else {
            continue;
        };
        return Ok(Some(Chosen {
            map,
            playable: playable(&several),
            window: Some(desktop.window),
        }));
    }
    Ok(None)
}

pub fn playable(several: &SeveralMaps) -> Vec<Source> {
    let playable = several.maps.iter().filter(|map| map.verdict.is_ok());
    playable.map(|map| Disk::map(Some(&map.path))).collect()
}

/// Each map's folder is given from the one that holds them all.
pub fn offers(SeveralMaps { path, maps }: &SeveralMaps) -> Vec<OfferedMap> {
    let holds_all = |top: &&Path| maps.iter().all(|map| map.path.starts_with(top));
    let top = maps[0].path.ancestors().find(holds_all).unwrap_or(path);
    let offers = maps.iter().map(|map| {
        let folder = map.path.strip_prefix(top).ok().and_then(Path::parent);
        // The slash keeps a folder called `invalid` from reading as a verdict.
        let folder = folder.map(|it| it.join(""));
        OfferedMap {
            name: printable(&map.path.file_name().unwrap_or_default().to_string_lossy()),
            folder: printable(&folder.unwrap_or_default().to_string_lossy()),
            verdict: map.verdict.clone(),
        }
    });
    offers.collect()
}
