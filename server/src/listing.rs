//! Finds what a folder or a zip on the disk holds.

use crate::disk::Disk;
use crate::zips::ZipPath;
use cub3d_cub::limits::{MAX_ZIP_ENTRIES, MAX_ZIP_MAPS};
use cub3d_cub::{Collection, FileType, Files, is_macos_metadata, is_zip_name, unopened};
use std::io;
use std::path::{Path, PathBuf};

pub struct Listing {
    pub collection: Collection,
    /// Every folder or zip that was looked in.
    pub searched: Vec<PathBuf>,
}

impl Listing {
    /// Whether the path names a folder or a zip, and so no single map.
    pub fn is_at(path: &Path) -> bool {
        is_zip_name(path) || Disk.file_type(path) == Some(FileType::Folder)
    }

    /// Searches a folder of any size.
    pub fn find(path: &Path) -> io::Result<Listing> {
        Listing::find_among(path, usize::MAX)
    }

    /// Holds a folder to the limits of a zip, and leaves out each link that leads out of it.
    pub(crate) fn find_as_in_a_zip(path: &Path) -> io::Result<Collection> {
        let mut found = Listing::find_among(path, MAX_ZIP_ENTRIES)?.collection;
        let top = Disk.resolve(path).unwrap_or_default();
        found.retain_maps(|file| Disk.resolve(file).is_some_and(|it| it.starts_with(&top)));
        found.require_maps(MAX_ZIP_MAPS)?;
        Ok(found)
    }

    fn find_among(path: &Path, mut entries_left: usize) -> io::Result<Listing> {
        let mut found = Listing { collection: Collection::new(path), searched: Vec::new() };
        let Some(inside) = ZipPath::of(path) else {
            found.search(path, &mut entries_left)?;
            return found.collection.require_maps(usize::MAX).map(|()| found);
        };
        let listed = inside.with_archive(|archive, folder| {
            let files = archive.files_below(folder);
            files.for_each(|file| found.collection.note(inside.zip.join(file)));
        });
        listed.map_err(|cause| unopened(&inside.zip, cause))?;
        found.searched.push(inside.zip);
        found.collection.require_maps(MAX_ZIP_MAPS).map(|()| found)
    }

    /// Links to folders are not followed, since they can lead in a circle.
    fn search(&mut self, folder: &Path, entries_left: &mut usize) -> io::Result<()> {
        let listing = folder.read_dir().and_then(Iterator::collect::<io::Result<Vec<_>>>);
        let mut entries = listing.map_err(|cause| unopened(folder, cause))?;
        let too_many = || {
            self.collection.fault(format!("holds over {MAX_ZIP_ENTRIES} files; name a map in it"))
        };
        *entries_left = entries_left.checked_sub(entries.len()).ok_or_else(too_many)?;
        entries.retain(|entry| !is_macos_metadata(&entry.file_name().to_string_lossy()));
        entries.sort_by_key(|entry| entry.file_name());
        self.searched.push(folder.to_owned());
        for entry in entries {
            match entry.file_type()?.is_dir() {
                true => self.search(&entry.path(), entries_left)?,
                false => self.collection.note(entry.path()),
            }
        }
        Ok(())
    }
}
