//! The moments at which a campaign is worth saving.

use crate::ai::flood_from;
use crate::state::Index;
use crate::{Outcome, World};

impl World {
    /// Cells that touch are one checkpoint, so that a line across a hall saves only once.
    pub(crate) fn pass_checkpoint(&mut self, player: Index) {
        let cell = self.state.things.position(player).cell();
        let is_checkpoint = |cell| self.level.kind_at(cell).is_checkpoint;
        if is_checkpoint(cell)
            && self.character(player).is_alive()
            && !self.state.checkpoints.contains(&cell)
        {
            let mut flood = flood_from(cell);
            let joined = std::iter::from_fn(|| flood.next(|_, to| is_checkpoint(to)));
            self.state.checkpoints.extend(joined);
            self.report_checkpoint();
        }
    }

    pub(crate) fn report_checkpoint(&mut self) {
        if self.ruleset.is_campaign {
            self.outcomes.push(Outcome::Checkpoint);
        }
    }
}
