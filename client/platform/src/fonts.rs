//! Finds the system's fonts for characters that the game's own font lacks.

use fontdb::{Database, FaceInfo, ID, Stretch, Style};
use read_fonts::{FontRef, TableProvider, types::Tag};
use std::sync::mpsc::{Receiver, SyncSender, channel, sync_channel};

/// The most bytes of fonts that are handed over in all. A font that would pass it is skipped.
const MAX_BYTES: usize = 256 << 20;
/// Requests past this many are dropped while a search is under way.
const MAX_QUEUED_REQUESTS: usize = 256;
/// Parts of the names of plain families that fit in a tight line, best first.
const PREFERRED: [&str; 7] = [" UI", "Noto Sans", "PingFang", "Geeza", "Sans", "Gothic", "Hei"];

pub struct FontFile {
    pub bytes: Vec<u8>,
    /// Which of the file's faces to use.
    pub index: u32,
}

/// The system's fonts, which are not listed until a character is wanted.
#[derive(Default)]
pub struct SystemFonts {
    database: Option<Database>,
    handed_over: Vec<ID>,
    bytes: usize,
}

impl SystemFonts {
    /// The best font for each character, less those returned before. This waits for the disk.
    pub fn find(&mut self, mut wanted: Vec<char>) -> Vec<FontFile> {
        let mut found = Vec::new();
        if wanted.is_empty() {
            return found;
        }
        let database = self.database.get_or_insert_with(|| {
            let mut database = Database::new();
            database.load_system_fonts();
            database
        });
        let mut faces: Vec<_> = database.faces().collect();
        faces.sort_by_cached_key(|face| (rank(face), face.index, &face.post_script_name));
        for face in faces {
            database.with_face_data(face.id, |bytes, index| {
                let is_new = !self.handed_over.contains(&face.id);
                let fits = !is_new || self.bytes + bytes.len() <= MAX_BYTES;
                if fits && remove_covered(bytes, index, &mut wanted) == Some(true) && is_new {
                    self.handed_over.push(face.id);
                    self.bytes += bytes.len();
                    found.push(FontFile { bytes: bytes.to_vec(), index });
                }
            });
            if wanted.is_empty() {
                break;
            }
        }
        found
    }
}

/// Lower is better: upright, of normal width, of a preferred family, and near a regular weight.
fn rank(face: &FaceInfo) -> (bool, bool, usize, bool, u16) {
    let named = |part: &&str| face.families.iter().any(|(name, _)| name.contains(part));
    let family = PREFERRED.iter().position(named).unwrap_or(PREFERRED.len());
    let (slanted, stretched) = (face.style != Style::Normal, face.stretch != Stretch::Normal);
    (slanted, stretched, family, face.monospaced, face.weight.0.abs_diff(440))
}

/// Whether a face has outlines for any of `wanted`. None if it has no outlines, or is damaged.
fn remove_covered(bytes: &[u8], index: u32, wanted: &mut Vec<char>) -> Option<bool> {
    let font = FontRef::from_index(bytes, index).ok()?;
    [b"glyf", b"CFF ", b"CFF2"].into_iter().find_map(|tag| font.table_data(Tag::new(tag)))?;
    let (cmap, before) = (font.cmap().ok()?, wanted.len());
    wanted.retain(|it| cmap.map_codepoint(*it).is_none_or(|id| id.to_u32() == 0));
    Some(wanted.len() < before)
}

/// [`SystemFonts`] on a thread, which is started when the first character is wanted.
#[derive(Default)]
pub struct FontSearch(Option<(SyncSender<Vec<char>>, Receiver<FontFile>)>);

impl FontSearch {
    /// Starts a search for fonts that have these characters, and does not wait for it.
    pub fn ask(&mut self, wanted: Vec<char>) {
        _ = self.0.get_or_insert_with(start_thread).0.try_send(wanted);
    }

    /// The fonts that have been found since the last call.
    pub fn found(&self) -> impl Iterator<Item = FontFile> {
        self.0.iter().flat_map(|(_, found)| found.try_iter())
    }
}

fn start_thread() -> (SyncSender<Vec<char>>, Receiver<FontFile>) {
    let ((ask, asked), (answer, answers)) = (sync_channel(MAX_QUEUED_REQUESTS), channel());
    let search = move || {
        let mut fonts = SystemFonts::default();
        _ = asked.iter().flat_map(|wanted| fonts.find(wanted)).try_for_each(|it| answer.send(it));
    };
    if let Err(error) = std::thread::Builder::new().name("fonts".into()).spawn(search) {
        tracing::warn!("cannot look for fonts, so some characters are drawn as boxes: {error}");
    }
    (ask, answers)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn among(fonts: &[&[u8]]) -> SystemFonts {
        let mut database = Database::new();
        fonts.iter().for_each(|font| database.load_font_data(font.to_vec()));
        SystemFonts { database: Some(database), ..SystemFonts::default() }
    }

    #[test]
    fn nothing_is_listed_or_started_until_a_character_is_wanted() {
        let (mut fonts, search) = (SystemFonts::default(), FontSearch::default());
        assert!(fonts.find(Vec::new()).is_empty() && fonts.database.is_none());
        assert!(search.found().next().is_none() && search.0.is_none());
    }

    #[test]
    fn the_plainest_font_with_the_characters_is_handed_over_once() {
        use dejavu::{sans, sans_condensed, sans_mono, serif};
        let others =
            [serif::regular(), sans_mono::regular(), sans_condensed::regular(), sans::bold()];
        let mut fonts = among(&[&others[..], &[b"no font", sans::regular()]].concat());
        assert!(fonts.find(vec!['中']).is_empty());
        let found = fonts.find(vec!['م', 'ש', '中']);
        assert!(found.len() == 1 && found[0].bytes == sans::regular());
        assert!(fonts.find(vec!['ب']).is_empty());
    }

    #[test]
    fn a_font_past_the_limit_is_skipped() {
        let (large, small) = (dejavu::sans::regular(), dejavu::sans_mono::regular());
        let mut fonts = SystemFonts { bytes: MAX_BYTES - small.len(), ..among(&[large, small]) };
        let found = fonts.find(vec!['م', 'ש']);
        assert!(found.len() == 1 && found[0].bytes == small);
    }
}
