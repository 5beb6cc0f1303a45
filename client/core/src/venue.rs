//! A level with all that it takes to play it.

use cub3d_protocol::level::Level;
use cub3d_protocol::snapshot::{Context, Snapshot};
use cub3d_protocol::{Epoch, Malformed, Mode};
use cub3d_sim::Grid;
use std::sync::Arc;

pub(crate) struct Venue {
    pub epoch: Epoch,
    pub mode: Mode,
    pub level: Arc<Level>,
    pub grid: Grid,
    pub files: Vec<Arc<[u8]>>,
    /// In a replay, nothing is predicted.
    pub is_recorded: bool,
}

impl Venue {
    pub fn decode<'a>(
        &self,
        datagram: &[u8],
        received: impl Iterator<Item = &'a Snapshot>,
    ) -> Result<Option<Snapshot>, Malformed> {
        let context = Context { epoch: self.epoch, level: &self.level, grid: &self.grid };
        Snapshot::decode(datagram, &context, received)
    }
}
