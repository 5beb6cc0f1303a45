//! What a player asks of the server. The login follows it, ready for a rejoin.

use super::Session;
use cub3d_protocol::limits::{MAX_CHAT_CHARS, MAX_NAME_CHARS};
use cub3d_protocol::{ClientMessage, Request, UserInfo, plain_text};

impl Session {
    pub fn add_seat(&mut self, info: UserInfo) {
        if self.login.seats.iter().all(|taken| taken.seat != info.seat) {
            self.login.seats.push(info.clone());
            self.send(ClientMessage::AddSeat(info));
        }
    }

    /// The last seat cannot be removed.
    pub fn remove_seat(&mut self, seat: u8) {
        if self.login.seats.iter().any(|other| other.seat != seat) {
            self.login.seats.retain(|info| info.seat != seat);
            self.send(ClientMessage::RemoveSeat(seat));
        }
    }

    /// Changes the name or colour of a seat that is taken.
    pub fn restyle(&mut self, mut info: UserInfo) {
        info.name = plain_text(&info.name, MAX_NAME_CHARS);
        if let Some(taken) =
            self.login.seats.iter_mut().find(|it| it.seat == info.seat && **it != info)
        {
            taken.clone_from(&info);
            self.send(ClientMessage::Restyle(info));
        }
    }

    pub fn say(&mut self, seat: u8, text: &str) {
        self.send(ClientMessage::Say { seat, text: plain_text(text, MAX_CHAT_CHARS) });
    }

    pub fn request(&mut self, request: Request) {
        self.send(ClientMessage::Request(request));
    }
}
