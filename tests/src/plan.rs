//! What an arena is to be: its files, its config and its link.

use crate::home::Home;
use crate::quic::Quic;
use crate::simulated::Simulated;
use crate::{Arena, Uplink};
use cub3d_cub::Source;
use cub3d_server::Config;
use cub3d_transport::{Faults, Identity};
use tempfile::TempDir;

pub struct Plan {
    folder: TempDir,
    first: Source,
    config: Config,
    owner: Identity,
    faults: Faults,
}

impl Plan {
    /// The text is saved as `first.cub`, less its indentation.
    pub fn new(map: &str) -> Plan {
        let folder = tempfile::tempdir().unwrap();
        let first = Source::File(folder.path().canonicalize().unwrap().join("first.cub"));
        // A round that ended by itself would move everybody in the middle of a test.
        let mut config = Config::default();
        (config.game.frag_limit, config.game.time_limit_minutes) = (Some(0), Some(0.0));
        config.game.capture_limit = Some(0);
        let owner = Identity::throwaway();
        config.game.owner = Some(owner.fingerprint());
        Plan { folder, first, config, owner, faults: Faults::default() }.map("first.cub", map)
    }

    pub fn built_in(path: &str) -> Plan {
        Plan::on(Source::Builtin(path.to_owned()))
    }

    pub fn on(first: Source) -> Plan {
        Plan { first, ..Plan::new("") }
    }

    pub fn map(self, name: &str, text: &str) -> Plan {
        self.file(name, unindented(text))
    }

    pub fn file(self, name: &str, bytes: impl AsRef<[u8]>) -> Plan {
        std::fs::write(self.folder.path().join(name), bytes).unwrap();
        self
    }

    pub fn with(self, change: impl FnOnce(&mut cub3d_host::Settings)) -> Plan {
        self.serving(|config| change(&mut config.game))
    }

    pub fn serving(mut self, change: impl FnOnce(&mut Config)) -> Plan {
        change(&mut self.config);
        self
    }

    pub fn rotation(mut self, names: &[&str]) -> Plan {
        let source = |name| Source::File(self.folder.path().join(name)).into();
        self.config.game.rotation = names.iter().map(source).collect();
        self
    }

    /// Every player's link starts with these faults.
    pub fn link(self, faults: Faults) -> Plan {
        Plan { faults, ..self }
    }

    pub fn simulated(mut self, seed: u64) -> Arena {
        self.config.game.seed = seed;
        Arena::new(
            Box::new(Simulated::new(&self.first, self.config)),
            self.folder,
            self.owner,
            self.faults,
            seed,
        )
    }

    /// QUIC in virtual time, with all that the host sends going through `uplink`.
    pub fn behind(mut self, uplink: &Uplink) -> Arena {
        self.config.game.seed = 0;
        let home = Home::new(&self.first, self.config, uplink.clone());
        Arena::new(Box::new(home), self.folder, self.owner, self.faults, 0)
    }

    pub fn quic(mut self) -> Arena {
        self.config.game.seed = 0;
        Arena::new(
            Box::new(Quic::new(&self.first, self.config)),
            self.folder,
            self.owner,
            self.faults,
            0,
        )
    }
}

pub(crate) fn unindented(text: &str) -> String {
    text.lines().map(str::trim_start).collect::<Vec<_>>().join("\n")
}
