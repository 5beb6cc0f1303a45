//! Makes connections, to a link's server or to one in the page, and saves the games of the latter.

use crate::local::{self, LocalGame, LocalHandle};
use crate::page::{Page, WebLink};
use crate::room::Project;
use crate::saves;
use cub3d_app::connection::{Connected, GameSetup, JoinTarget, ServerConnection, ServerKind};
use cub3d_app::stored::{ListedSave, SaveName};
use cub3d_catalog::{Hostable, Saves};
use cub3d_core::{AssetCache, Client, Login};
use cub3d_cub::{Options, Source};
use cub3d_host::{Host, SavedGame};
use cub3d_protocol::UserInfo;
use std::collections::HashMap;
use std::time::Duration;

pub struct Servers {
    pub page: Page,
    pub hostable: Hostable,
    /// The files of each map that is not built in.
    pub projects: HashMap<Source, Project>,
    /// Oldest first.
    local: Vec<LocalHandle>,
    /// The game that the menu has asked for, until its map has loaded.
    starting: Option<Box<ServerConnection>>,
    next_playthrough: u32,
}

impl Servers {
    pub fn new(page: Page, hostable: Hostable, seed: u64) -> Servers {
        let (projects, local, starting) = Default::default();
        Servers { page, hostable, projects, local, starting, next_playthrough: seed as u32 }
    }

    pub fn join(&self, target: JoinTarget, seats: Vec<UserInfo>) -> Box<ServerConnection> {
        let link = self.page.dial(&target.address);
        let login = Login { password: target.password.clone(), seats };
        let target = JoinTarget { address: link.address(), ..target };
        let client = Client::new(WebLink(link), login, AssetCache::kept_in(self.page.files()));
        Box::new(ServerConnection { client, kind: ServerKind::Remote, target, server: None })
    }

    pub fn host(
        &mut self,
        setup: &GameSetup,
        saved: Option<SavedGame>,
        seats: Vec<UserInfo>,
    ) -> Box<ServerConnection> {
        let (map, settings) = self.hostable.game(setup, saved.as_ref());
        let is_home = map == Source::hub() && settings.ruleset.is_campaign;
        let kind = if is_home { ServerKind::Home } else { ServerKind::Private };
        let private = || Options { is_private: true, ..Options::default() };
        let options = self.projects.get(&map).map_or_else(private, Project::options);
        let (playthrough, best_scores) = (self.new_playthrough(), saves::best_scores(&self.page));
        let game = LocalGame { map, settings, skill: setup.skill, saved, playthrough, best_scores };
        let (link, handle) = local::start(game, options);
        self.local.push(handle);
        let login = Login { password: String::new(), seats };
        let client = Client::new(link, login, AssetCache::in_memory());
        Box::new(ServerConnection { client, kind, target: JoinTarget::default(), server: None })
    }

    /// `advance` gives the outcome, so that a game that cannot start ends no other.
    pub fn start(&mut self, setup: &GameSetup, seats: Vec<UserInfo>) -> Result<(), String> {
        let playthrough = self.new_playthrough();
        let saved = setup.save.as_ref().map(|id| Saves(&self.page).load(id, playthrough));
        let saved = saved.transpose()?;
        if let Some(map @ Source::File(_)) = saved.as_ref().map(SavedGame::first_map)
            && !self.projects.contains_key(&map)
        {
            return Err(format!("open {} first, and then load this save", map.file_name()));
        }
        self.starting = Some(self.host(setup, saved, seats));
        Ok(())
    }

    pub fn cancel(&mut self) {
        self.starting = None;
    }

    /// Runs the page's servers. Returns the one that was being started, if it now has or has failed.
    pub fn advance(&mut self, elapsed: Duration) -> Option<Connected> {
        self.local.retain(|server| server.advance(elapsed));
        self.store(|_| {});
        let outcome = self.local.last().filter(|_| self.starting.is_some())?.outcome()?;
        self.starting.take().map(|connection| outcome.map(|()| connection))
    }

    /// Call before a server ends, and when the page may.
    pub fn autosave(&self) {
        self.store(Host::autosave);
    }

    pub fn save(&self, name: SaveName) -> Result<(), String> {
        let game = self.local.first().and_then(|server| server.with_host(Host::save));
        Saves(&self.page).save(game.ok_or("the game has not started")??, name)
    }

    pub fn saves(&self) -> Vec<ListedSave> {
        Saves(&self.page).list()
    }

    /// Keeps what each host has to be kept, once `prepare` has had its turn.
    fn store(&self, prepare: impl Fn(&mut Host)) {
        for server in &self.local {
            server.with_host(|host| {
                prepare(host);
                while let Some(request) = host.poll_save() {
                    let stored = Saves(&self.page).save(request.game.clone(), SaveName::Auto);
                    host.save_stored(request, stored);
                }
                host.poll_best_scores()
                    .into_iter()
                    .for_each(|it| saves::add_best_scores(&self.page, &it));
            });
        }
    }

    /// They are far apart, since a host counts on from its own.
    fn new_playthrough(&mut self) -> u32 {
        self.next_playthrough = self.next_playthrough.wrapping_add(1 << 16);
        self.next_playthrough
    }
}
