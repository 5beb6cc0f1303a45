//! A valid map: the level that clients get, and what only the server needs.

use crate::text::Span;
use crate::{Project, Source, printable};
use cub3d_protocol::level::{KindId, Level, Placement};
use std::sync::Arc;

#[derive(Clone, Debug)]
pub struct Map {
    pub source: Source,
    /// The maps that its elevators lead to are loaded within this.
    pub project: Project,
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

impl Map {
    /// The map that an elevator leads to, as the disk stands now.
    pub fn destination(&self, elevator: KindId) -> Result<Source, String> {
        let exit = self.exits.iter().find(|(kind, _)| *kind == elevator);
        let (_, exit) = exit.ok_or("this is not an elevator")?;
        let found = exit.document.search.file(exit.text(), &mut Vec::new());
        found.ok_or_else(|| format!("the map {} is missing", printable(exit.text())))
    }
}
