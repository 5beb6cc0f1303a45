//! The maps in a folder or a zip, and the one that a pack starts in.

use crate::disk::Disk;
use crate::zips::ZipPath;
use cub3d_cub::limits::MAX_ZIP_ENTRIES;
use cub3d_cub::{
    FileType, Files, Options, PACK_MANIFEST, Source, folded, includes, is_macos_metadata,
    is_map_name, is_zip_name, printable,
};
use std::collections::HashSet;
use std::fmt::Display;
use std::io;
use std::path::{Path, PathBuf};

/// In a zip, or in a folder that a map is chosen from.
const MAX_MAPS: usize = 2_000;
/// The text of all a zip's maps. A file counts each time that it is included.
const MAX_ZIP_TEXT_BYTES: u64 = 128 << 20;
const MAX_MANIFEST_BYTES: usize = 64 << 10;

/// What a folder or a zip holds. Each path starts as that one was spelt.
#[derive(Default)]
pub struct Collection {
    path: PathBuf,
    /// In the order of their paths.
    cub_files: Vec<PathBuf>,
    manifests: Vec<PathBuf>,
    /// Every folder or zip that was looked in.
    pub searched: Vec<PathBuf>,
}

/// The content of `PACK_MANIFEST`.
#[derive(serde::Serialize, serde::Deserialize)]
pub struct Manifest {
    /// From the pack's top, with `/` between folders.
    pub map: String,
}

impl Manifest {
    pub fn text(&self) -> String {
        format!("version = 1\n{}", toml::to_string(self).expect("a manifest is a table"))
    }

    fn read(path: &Path) -> io::Result<Manifest> {
        let bytes = Disk.read(path, MAX_MANIFEST_BYTES)?;
        cub3d_cli::storage::parse(&encoding_rs::UTF_8.decode(&bytes).0).map_err(io::Error::other)
    }
}

impl Collection {
    /// Whether the path names a folder or a zip, and so no single map.
    pub fn is_at(path: &Path) -> bool {
        is_zip_name(path) || Disk.file_type(path) == Some(FileType::Folder)
    }

    /// Searches a folder of any size.
    pub fn find(path: &Path) -> io::Result<Collection> {
        Collection::find_among(path, usize::MAX)
    }

    /// Holds a folder to the limits of a zip, and leaves out each link that leads out of it.
    pub(crate) fn find_as_in_a_zip(path: &Path) -> io::Result<Collection> {
        let mut found = Collection::find_among(path, MAX_ZIP_ENTRIES)?;
        let top = Disk.resolve(path).unwrap_or_default();
        found.cub_files.retain(|file| Disk.resolve(file).is_some_and(|it| it.starts_with(&top)));
        found.require_maps(MAX_MAPS)?;
        Ok(found)
    }

    fn find_among(path: &Path, mut entries_left: usize) -> io::Result<Collection> {
        let mut found = Collection { path: path.to_owned(), ..Collection::default() };
        let Some(inside) = ZipPath::of(path) else {
            found.search(path, &mut entries_left)?;
            return found.require_maps(usize::MAX).map(|()| found);
        };
        let listed = inside.with_archive(|archive, folder| {
            archive.files_below(folder).for_each(|file| found.note(inside.zip.join(file)));
        });
        listed.map_err(|cause| unopened(&inside.zip, cause))?;
        found.searched.push(inside.zip);
        found.require_maps(MAX_MAPS).map(|()| found)
    }

    /// Links to folders are not followed, since they can lead in a circle.
    fn search(&mut self, folder: &Path, entries_left: &mut usize) -> io::Result<()> {
        let listing = folder.read_dir().and_then(Iterator::collect::<io::Result<Vec<_>>>);
        let mut entries = listing.map_err(|cause| unopened(folder, cause))?;
        let too_many =
            || self.fault(format!("holds over {MAX_ZIP_ENTRIES} files; name a map in it"));
        *entries_left = entries_left.checked_sub(entries.len()).ok_or_else(too_many)?;
        entries.retain(|entry| !is_macos_metadata(&entry.file_name().to_string_lossy()));
        entries.sort_by_key(|entry| entry.file_name());
        self.searched.push(folder.to_owned());
        for entry in entries {
            match entry.file_type()?.is_dir() {
                true => self.search(&entry.path(), entries_left)?,
                false => self.note(entry.path()),
            }
        }
        Ok(())
    }

    fn note(&mut self, file: PathBuf) {
        if is_map_name(&file) {
            self.cub_files.push(file);
        } else if file.ends_with(PACK_MANIFEST) {
            self.manifests.push(file);
        }
    }

    fn require_maps(&self, most: usize) -> io::Result<()> {
        match self.cub_files.len() {
            0 => Err(self.fault("holds no .cub file")),
            count if count <= most => Ok(()),
            _ => Err(self.fault(format!("holds over {most} .cub files; name one of them"))),
        }
    }

    /// The map that its manifest names, if this is one pack, perhaps unpacked or zipped again.
    pub(crate) fn start(&self) -> io::Result<Option<&Path>> {
        let [manifest] = &self.manifests[..] else { return Ok(None) };
        let top = manifest.parent().unwrap_or(manifest);
        if !self.cub_files.iter().all(|file| file.starts_with(top)) {
            return Ok(None);
        }
        let Manifest { map } = Manifest::read(manifest).map_err(|it| unopened(manifest, it))?;
        // An archiver on macOS takes the accents in a name apart.
        let spelling = |path: &Path| PathBuf::from(folded(&path.to_string_lossy()));
        let (exact, files) = (top.join(&map), || self.cub_files.iter());
        let alike = spelling(&exact);
        let start =
            files().find(|it| **it == exact).or_else(|| files().find(|it| spelling(it) == alike));
        let lacking =
            || self.fault(format!("lacks the map {map:?} that its {PACK_MANIFEST} names"));
        Ok(Some(start.ok_or_else(lacking)?))
    }

    /// Its `.cub` files, but for each that has no grid and is included by one that has.
    pub fn maps(&self, options: &Options) -> io::Result<Vec<PathBuf>> {
        let zip = ZipPath::of(&self.path);
        let unpacked = || zip.as_ref()?.with_archive(|archive, _| archive.unpacked_bytes()).ok();
        let before = unpacked().unwrap_or(0);
        let (mut have_grids, mut included) = (Vec::new(), HashSet::new());
        for file in &self.cub_files {
            let includes = includes(&Source::File(file.clone()), options);
            have_grids.push(includes.is_some());
            included.extend(includes.into_iter().flatten());
            if unpacked().is_some_and(|now| now > before + MAX_ZIP_TEXT_BYTES) {
                let mib = MAX_ZIP_TEXT_BYTES >> 20;
                return Err(self.fault(format!("holds over {mib} MiB of maps; name one of them")));
            }
        }
        let maps = self.cub_files.iter().zip(have_grids).filter(|(file, has_grid)| {
            *has_grid || !included.contains(&Source::named(file, &Disk))
        });
        Ok(maps.map(|(file, _)| file.clone()).collect())
    }

    fn fault(&self, predicate: impl Display) -> io::Error {
        io::Error::other(printable(&format!("{} {predicate}", self.path.display())))
    }
}

fn unopened(path: &Path, cause: io::Error) -> io::Error {
    io::Error::other(printable(&format!("cannot open {}: {cause}", path.display())))
}
