//! What an arena needs of whatever joins its players to its host.

use cub3d_core::{AssetCache, Game, Login, Session};
use cub3d_host::Host;
use cub3d_sim::Input;
use cub3d_transport::{Faults, Identity};
use std::any::Any;

pub type Driver = Box<dyn FnMut(&Game, u8) -> Input>;

/// Players are numbered in the order that they connect.
pub trait Wire: Any {
    fn connect(&mut self, identity: &Identity, login: Login, assets: AssetCache, faults: Faults);
    /// About a tick passes.
    fn step(&mut self, drivers: &mut [Driver]);
    fn session(&self, player: usize) -> &Session;
    fn session_mut(&mut self, player: usize) -> &mut Session;
    fn set_faults(&mut self, player: usize, faults: Faults);
    fn with_host(&mut self, errand: Box<dyn FnOnce(&mut Host) + Send>);
}
