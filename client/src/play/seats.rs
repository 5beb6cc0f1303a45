//! The players on this screen, in the order of their views.
//!
//! A *view* is a place in that order, and moves up when somebody leaves. A *seat* is the
//! connection's number for a player, and never changes.

use super::pane::Pane;
use super::{company, scene};
use crate::input::Controls;
use crate::settings::{Settings, USUAL_FIELD_OF_VIEW};
use cub3d_core::Session;
use cub3d_platform::PadId;
use cub3d_protocol::limits::MAX_SEATS;
use cub3d_protocol::{PlayerId, UserInfo};
use cub3d_render::Camera;
use cub3d_sim::{Hands, Input};

pub struct Seats {
    /// It has a seat for each pane, in the same order.
    pub controls: Controls,
    pub panes: Vec<Pane>,
    /// By seat, taken or not.
    wishes: [UserInfo; MAX_SEATS],
    /// Added to the field of view that the map gives.
    widening_degrees: f64,
}

impl Seats {
    pub fn new(count: u8, settings: &Settings) -> Seats {
        let (controls, panes) = (Controls::new(count.into()), (0..count).map(Pane::new).collect());
        let mut seats = Seats { controls, panes, wishes: wishes(settings), widening_degrees: 0.0 };
        seats.adopt(settings);
        seats
    }

    /// Call when the settings have changed, or a seat has been added.
    pub fn adopt(&mut self, settings: &Settings) {
        self.wishes = wishes(settings);
        self.widening_degrees =
            f64::from(settings.field_of_view.get()) - f64::from(USUAL_FIELD_OF_VIEW);
        self.controls.bindings.clone_from(&settings.bindings);
        for (pane, hands) in self.panes.iter().zip(self.controls.seats_mut()) {
            hands.sensitivity = settings.player(pane.seat).sensitivity.factor();
        }
    }

    pub fn wishes(&self) -> Vec<UserInfo> {
        self.panes.iter().map(|pane| self.wish(pane.seat)).collect()
    }

    pub fn name(&self, seat: u8) -> String {
        self.wish(seat).name
    }

    pub fn players(&self, session: &Session) -> Vec<PlayerId> {
        self.panes.iter().flat_map(|pane| session.player_in(pane.seat)).collect()
    }

    pub fn view_of(&self, seat: u8) -> Option<usize> {
        self.panes.iter().position(|pane| pane.seat == seat)
    }

    /// What to ask of the server, or none if the screen is full.
    pub fn add(&mut self, pad: Option<PadId>) -> Option<UserInfo> {
        let seat = (0..MAX_SEATS as u8).find(|seat| self.view_of(*seat).is_none())?;
        self.panes.push(Pane::new(seat));
        self.controls.add_seat(pad);
        Some(self.wish(seat))
    }

    /// Whether it went. The first view stays.
    pub fn remove(&mut self, seat: u8) -> bool {
        let Some(view @ 1..) = self.view_of(seat) else { return false };
        self.panes.remove(view);
        self.controls.remove_seat(view);
        true
    }

    pub fn take_input(&mut self, seat: u8, hands: &Hands) -> Input {
        let view = self.view_of(seat);
        view.map_or(Input::default(), |view| self.controls.seats_mut()[view].take_input(hands))
    }

    /// It has turned as far as the player's hand has, without waiting for a tick.
    pub fn camera(&self, session: &Session, view: usize) -> Option<Camera> {
        let (game, seat) = (session.game()?, self.panes[view].seat);
        let mut camera = match session.watching() {
            Some(followed) => company::borrowed_camera(game, followed)?,
            None => scene::camera(game, seat)?,
        };
        camera.fov_degrees = (camera.fov_degrees + self.widening_degrees).clamp(1.0, 179.0);
        if game.seat(seat).is_some_and(|player| !player.is_dead()) {
            camera.yaw_degrees += self.controls.seats()[view].turn_degrees();
        }
        Some(camera)
    }

    fn wish(&self, seat: u8) -> UserInfo {
        self.wishes[usize::from(seat)].clone()
    }
}

fn wishes(settings: &Settings) -> [UserInfo; MAX_SEATS] {
    [0, 1, 2, 3].map(|seat| UserInfo {
        seat,
        name: settings.name(seat),
        colour: settings.player(seat).colour.0,
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use cub3d_platform::{Button, Event, Key};

    #[test]
    fn a_seat_keeps_its_number_and_its_keys_when_another_leaves() {
        let mut settings = Settings::default();
        settings.player_mut(0).name.0 = "Ada".into();
        let mut seats = Seats::new(2, &settings);
        assert_eq!(seats.add(None).map(|wish| seats.name(wish.seat)).as_deref(), Some("Player 3"));
        assert!(seats.remove(1) && !seats.remove(1) && !seats.remove(0));
        seats.controls.window_event(Event::Pressed(Button::Key(Key::Up)));
        let forwards = [0, 1, 2].map(|seat| seats.take_input(seat, &Hands::default()).forward);
        assert_eq!(forwards, [0, 0, Input::FULL]);
        assert_eq!(
            [(); 3].map(|()| seats.add(None).map(|wish| wish.seat)),
            [Some(1), Some(3), None]
        );
        assert_eq!(seats.wishes()[0].name, "Ada");
    }
}
