//! Gathers a level's pictures and sounds. A file joins only if it decodes as one, so a map
//! cannot make a server hand out anything else.

use crate::diagnostic::quote;
use crate::limits::MAX_PATHS;
use crate::text::{Author, Span};
use crate::{Code, LoadReport, Source};
use cub3d_assets::{Clip, Picture};
use cub3d_protocol::Hash;
use cub3d_protocol::level::{FileId, FileRef, FileTally, Medium, TooMuch};
use std::collections::{BTreeMap, HashMap};
use std::io::ErrorKind;
use std::sync::{Arc, Mutex, PoisonError};

#[derive(Clone)]
pub struct File {
    pub reference: FileRef,
    pub bytes: Arc<[u8]>,
    /// In pixels. It is 0 for a sound, and for built-in art, which is not decoded.
    pub height: u32,
    pixels_or_samples: usize,
}

#[derive(Default)]
pub struct Files {
    pub list: Vec<File>,
    disk: &'static dyn crate::Files,
    skip_disk: bool,
    /// By the document that names a path, the path, and whether a picture is wanted.
    by_path: HashMap<(usize, String, bool), Option<FileId>>,
    by_source: HashMap<(Source, bool), Result<FileId, Refusal>>,
    tally: FileTally,
}

#[derive(Clone)]
enum Refusal {
    Broken(String),
    OverLimit,
}

impl Files {
    pub fn new(disk: &'static dyn crate::Files, skip_disk: bool) -> Files {
        Files { disk, skip_disk, ..Files::default() }
    }

    /// The file that `span` names. A fault is reported where its path first appears.
    pub fn named(
        &mut self,
        span: &Span,
        medium: Medium,
        report: &mut LoadReport,
    ) -> Option<FileId> {
        self.at_path(span.text(), span, medium, report)
    }

    /// The same, for a path that is worked out from `span`.
    pub fn at_path(
        &mut self,
        path: &str,
        span: &Span,
        medium: Medium,
        report: &mut LoadReport,
    ) -> Option<FileId> {
        let key = (Arc::as_ptr(&span.document).addr(), path.to_owned(), medium == Medium::Picture);
        if let Some(known) = self.by_path.get(&key) {
            return *known;
        }
        if self.by_path.len() == MAX_PATHS {
            report_limit(span, report);
            return None;
        }
        let found = self.find(path, span, medium, report);
        self.by_path.insert(key, found);
        found
    }

    pub fn builtin_picture(&mut self, path: &str) -> Option<FileId> {
        self.add(Source::builtin(path)?, Medium::Picture).ok()
    }

    fn find(
        &mut self,
        path: &str,
        at: &Span,
        medium: Medium,
        report: &mut LoadReport,
    ) -> Option<FileId> {
        let document = &at.document;
        if self.skip_disk && !matches!(document.source, Source::Builtin(_)) {
            return None;
        }
        let noun = if medium == Medium::Picture { "picture" } else { "sound" };
        let Some(source) = report.find(path, at) else {
            if document.author != Author::FallbackKit {
                let message = format!("cannot find the {noun} {}", quote(path));
                let help =
                    report.has_room_for(Code::MissingFile).then(|| document.search.describe(path));
                report.at(at, Code::MissingFile, message, help.unwrap_or_default());
            }
            return None;
        };
        match self.add(source, medium) {
            Ok(file) => return Some(file),
            Err(Refusal::OverLimit) => report_limit(at, report),
            Err(Refusal::Broken(why)) => {
                let formats = match medium {
                    Medium::Picture => "BMP, PNG, JPEG or XPM",
                    Medium::Sound => "WAV, MP3, Ogg Vorbis or FLAC",
                };
                let message = format!("cannot use {} as a {noun}: {why}", quote(path));
                report.at(at, Code::BadFile, message, format!("save it again as {formats}"));
            }
        }
        None
    }

    fn add(&mut self, source: Source, medium: Medium) -> Result<FileId, Refusal> {
        let key = (source, medium == Medium::Picture);
        if let Some(known) = self.by_source.get(&key) {
            return known.clone();
        }
        let added = self.read(&key.0, medium).and_then(|file| self.keep(file));
        self.by_source.insert(key, added.clone());
        added
    }

    fn read(&mut self, source: &Source, medium: Medium) -> Result<File, Refusal> {
        let room = self.tally.room().map_err(|_| Refusal::OverLimit)?;
        let bytes = source.read(room, self.disk).map_err(|error| match error.kind() {
            ErrorKind::FileTooLarge => Refusal::OverLimit,
            _ => Refusal::Broken(error.to_string()),
        })?;
        let file = |hash, height, pixels_or_samples| {
            let reference = FileRef { hash, size: bytes.len() as u32, medium };
            File { reference, bytes: Arc::from(&*bytes), height, pixels_or_samples }
        };
        let trusted = if medium == Medium::Picture { "assets/art/" } else { "assets/sound/" };
        if let Some(hash) = source.known_hash().filter(|_| source.is_builtin_under(trusted))
            && let Some(extent) = builtin_extent(&bytes, medium)
        {
            // So that every map shares one copy.
            static COPIED: Mutex<BTreeMap<Hash, File>> = Mutex::new(BTreeMap::new());
            let mut copied = COPIED.lock().unwrap_or_else(PoisonError::into_inner);
            return Ok(copied.entry(hash).or_insert_with(|| file(hash, 0, extent)).clone());
        }
        let hash = Hash::of(&bytes);
        let is_copy = |kept: &&File| (kept.reference.hash, kept.reference.medium) == (hash, medium);
        if let Some(copy) = self.list.iter().find(is_copy) {
            return Ok(copy.clone());
        }
        let decoded = match medium {
            Medium::Picture => Picture::decode(&bytes).map(|it| (it.height, it.pixels.len())),
            Medium::Sound => Clip::decode(&bytes).map(|clip| (0, clip.samples.len())),
        };
        let (height, extent) = decoded.map_err(|error| Refusal::Broken(error.to_string()))?;
        Ok(file(hash, height, extent))
    }

    /// Copies of one file are sent once.
    fn keep(&mut self, file: File) -> Result<FileId, Refusal> {
        if let Some(copy) = self.list.iter().position(|kept| kept.reference == file.reference) {
            return Ok(FileId(copy as u16));
        }
        self.tally.add(file.bytes.len(), file.pixels_or_samples).map_err(|_| Refusal::OverLimit)?;
        self.list.push(file);
        Ok(FileId(self.list.len() as u16 - 1))
    }
}

/// Its pixels or samples, without decoding it. No WAV has more samples than bytes. None for the
/// map text that lies among the art.
fn builtin_extent(bytes: &[u8], medium: Medium) -> Option<usize> {
    match medium {
        Medium::Picture => Picture::measure(bytes).ok().map(|[x, y]| x as usize * y as usize),
        Medium::Sound => Some(bytes.len()),
    }
}

fn report_limit(span: &Span, report: &mut LoadReport) {
    if !report.has(Code::Limit) {
        let help = format!("{TooMuch}, named by {MAX_PATHS} paths");
        report.at(span, Code::Limit, "the map's pictures and sounds are too much to send", help);
    }
}
