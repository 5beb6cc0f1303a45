//! Groups the built-in pictures and sounds, so that a map costs few requests and no spare bytes.

use anyhow::Context;
use cub3d_assets::builtin::{self, FILES, File};
use cub3d_cub::{Options, Source};
use cub3d_protocol::Hash;
use std::collections::BTreeMap;

/// A file of the hub's that this many maps use counts as every map's, since each bundle costs a request.
const MOST_MAPS: usize = 6;

pub struct Bundle {
    /// The built-in maps that use it.
    pub maps: Vec<&'static str>,
    /// Sounds are apart from pictures, since a game starts without them.
    pub is_sound: bool,
    /// Places in `FILES`.
    pub files: Vec<usize>,
}

impl Bundle {
    pub fn is_common(&self) -> bool {
        self.maps.len() == maps().count()
    }
}

fn maps() -> impl Iterator<Item = &'static str> {
    builtin::maps().filter_map(|path| path.strip_prefix("maps/"))
}

/// What no built-in map uses is grouped by its folder.
pub fn all() -> anyhow::Result<Vec<Bundle>> {
    let mut used = Vec::new();
    for name in maps() {
        let report = cub3d_cub::load(&Source::Builtin(format!("maps/{name}")), &Options::default());
        used.push((name, report.map.with_context(|| format!("{name} does not load"))?.level.files));
    }
    let mut groups: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for (place, File { path, digest, .. }) in FILES.iter().enumerate() {
        let users =
            used.iter().filter(|(_, files)| files.iter().any(|it| it.hash == Hash::from(*digest)));
        let mut maps: Vec<_> = users.map(|(name, _)| *name).collect();
        if maps.contains(&"hub.cub") && maps.len() >= MOST_MAPS {
            maps = self::maps().collect();
        }
        let folder = path.rsplit_once('/').filter(|_| maps.is_empty()).map(|(folder, _)| folder);
        // A recorded loop is large, and nobody should fetch one for the sake of a chime.
        let folder = folder.map(|folder| if path.contains("/music-") { *path } else { folder });
        if !path.ends_with(".cub") {
            groups
                .entry((maps, path.starts_with("assets/sound/"), folder))
                .or_default()
                .push(place);
        }
    }
    Ok(groups
        .into_iter()
        .map(|((maps, is_sound, _), files)| Bundle { maps, is_sound, files })
        .collect())
}
