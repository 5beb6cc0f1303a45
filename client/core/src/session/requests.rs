//! What a player asks of the server. The login follows it, ready for a rejoin.

use super::Session;
use cub3d_protocol::limits::{MAX_CHAT_CHARS, MAX_NAME_CHARS};
use cub3d_protocol::{ClientMessage, Request, SeatWish, plain_text};

impl Session {
    pub fn add_seat(&mut self, wish: SeatWish) {
        if self.login.seats.iter().all(|taken| taken.seat != wish.seat) {
            self.login.seats.push(wish.clone());
            self.send(ClientMessage::AddSeat(wish));
        }
    }

    /// The last seat cannot be removed.
    pub fn remove_seat(&mut self, seat: u8) {
        if self.login.seats.iter().any(|other| other.seat != seat) {
            self.login.seats.retain(|wish| wish.seat != seat);
            self.send(ClientMessage::RemoveSeat(seat));
        }
    }

    /// Changes the name or colour of a seat that is taken.
    pub fn restyle(&mut self, mut wish: SeatWish) {
        wish.name = plain_text(&wish.name, MAX_NAME_CHARS);
        if let Some(taken) =
            self.login.seats.iter_mut().find(|it| it.seat == wish.seat && **it != wish)
        {
            taken.clone_from(&wish);
            self.send(ClientMessage::Restyle(wish));
        }
    }

    pub fn say(&mut self, seat: u8, text: &str) {
        self.send(ClientMessage::Say { seat, text: plain_text(text, MAX_CHAT_CHARS) });
    }

    pub fn request(&mut self, request: Request) {
        self.send(ClientMessage::Request(request));
    }
}
