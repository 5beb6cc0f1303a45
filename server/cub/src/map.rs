//! A valid map: the level that clients get, and what only the server needs.

use crate::text::Span;
use crate::{Project, Source, printable};
use cub3d_protocol::level::{KindId, Level, Placement};
use std::sync::Arc;

#[derive(Clone, Debug)]
pub struct Map {
    pub source: Source,
    /// It goes without files because it lies in a shared folder.
    pub lacks_a_folder: bool,
    pub level: Level,
    /// In reading order. Each one's kind is a character.
    pub spawns: Vec<Placement>,
    /// Characters and drops, in reading order.
    pub placements: Vec<Placement>,
    /// The contents of `level.files`.
    pub files: Vec<Arc<[u8]>>,
    /// Each elevator's `MAP_PATH`.
    pub(crate) exits: Vec<(KindId, Span)>,
}

/// An elevator's `MAP_PATH`.
#[derive(Clone, Debug)]
pub struct Exit(Span);

impl Map {
    pub fn exit(&self, elevator: KindId) -> Option<Exit> {
        self.exits.iter().find(|(kind, _)| *kind == elevator).map(|(_, path)| Exit(path.clone()))
    }
}

impl Exit {
    /// The map that it leads to, as the disk stands now.
    pub fn destination(&self) -> Result<Source, String> {
        let found = self.0.document.search.file(self.0.text(), &mut Vec::new());
        found.ok_or_else(|| format!("the map {} is missing", printable(self.0.text())))
    }

    /// The destination is loaded within this.
    pub fn project(&self) -> &Project {
        &self.0.document.search.project
    }
}
