//! All that the menu is told about the game behind it.

use crate::input::Control;
use cub3d_platform::PadId;
use cub3d_protocol::PlayerId;
use cub3d_transport::{Invitation, Listing, ServerAddress};
use std::net::SocketAddr;
use std::time::Duration;

pub struct Situation<'a> {
    pub venue: Venue,
    pub is_campaign: bool,
    /// The file name of the map that is being played.
    pub map: &'a str,
    pub is_paused: bool,
    pub is_watching: bool,
    pub is_fullscreen: bool,
    /// The seats that are taken on this screen.
    pub seats: Vec<u8>,
    /// Those who play on other screens, bots included.
    pub others: Vec<Other<'a>>,
    /// The addresses that reach the game that we host.
    pub invitations: &'a [Invitation],
    /// The servers on the local network.
    pub nearby: Vec<Nearby>,
    /// The server that dropped us, and its password.
    pub lost: Option<&'a (ServerAddress, String)>,
    /// The gamepad that was used last, if it was not the keyboard or the mouse.
    pub pad: Option<PadId>,
    /// As it is printed on the player's own keyboard or pad.
    pub name_of: &'a dyn Fn(Control) -> String,
}

/// Whose server the game is on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Venue {
    /// Ours, closed to others, and starting in the hub.
    Home,
    /// Any other of ours that is closed to others.
    Private,
    Hosted,
    Visited,
}

pub struct Other<'a> {
    pub id: PlayerId,
    pub name: &'a str,
    pub map: &'a str,
}

pub struct Nearby {
    pub address: SocketAddr,
    pub listing: Listing,
    pub ping: Duration,
    pub is_compatible: bool,
}
