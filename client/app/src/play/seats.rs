//! The players on this screen, in the order of their views.
//!
//! A *view* is a place in that order, and moves up when somebody leaves. A *seat* is the
//! connection's number for a player, and never changes.

use crate::input::SeatInputs;
use crate::scene;
use crate::seat_hud::SeatHud;
use crate::settings::{USUAL_FIELD_OF_VIEW, UserSettings};
use cub3d_core::Session;
use cub3d_input::PadId;
use cub3d_protocol::UserInfo;
use cub3d_protocol::limits::MAX_SEATS;
use cub3d_render::Camera;
use cub3d_sim::{Hands, Input};

/// One `SeatInput` and one HUD for each view.
pub struct Seats {
    pub inputs: SeatInputs,
    pub huds: Vec<SeatHud>,
}

impl Seats {
    pub fn new(count: u8, settings: &UserSettings) -> Seats {
        let huds = (0..count).map(SeatHud::new).collect();
        let mut seats = Seats { inputs: SeatInputs::new(count.into()), huds };
        seats.apply(settings);
        seats
    }

    /// Call when the settings have changed.
    pub fn apply(&mut self, settings: &UserSettings) {
        self.inputs.bindings.clone_from(&settings.bindings);
        for (hud, seat_input) in self.huds.iter().zip(self.inputs.seats_mut()) {
            let player = settings.player(hud.seat);
            (seat_input.sensitivity, seat_input.always_runs) =
                (player.sensitivity.factor(), player.always_run);
            seat_input.pitch.is_turned_off = !player.look_up_and_down;
            seat_input.pitch.is_inverted = player.invert_look;
        }
    }

    pub fn taken(&self) -> impl Iterator<Item = u8> {
        self.huds.iter().map(|hud| hud.seat)
    }

    pub fn user_infos(&self, settings: &UserSettings) -> Vec<UserInfo> {
        self.taken().map(|seat| settings.user_info(seat)).collect()
    }

    /// Returns the new seat, or none if the screen is full.
    pub fn add(&mut self, pad: Option<PadId>, settings: &UserSettings) -> Option<u8> {
        let seat = (0..MAX_SEATS as u8).find(|seat| self.view_of(*seat).is_none())?;
        self.huds.push(SeatHud::new(seat));
        self.inputs.add_seat(pad);
        self.apply(settings);
        Some(seat)
    }

    /// Returns whether the seat went. The first view's stays.
    pub fn remove(&mut self, seat: u8) -> bool {
        let Some(view @ 1..) = self.view_of(seat) else { return false };
        self.huds.remove(view);
        self.inputs.remove_seat(view);
        true
    }

    pub fn take_input(&mut self, seat: u8, hands: &Hands) -> Input {
        let view = self.view_of(seat);
        view.map_or(Input::default(), |view| self.inputs.seats_mut()[view].take_input(hands))
    }

    /// Call on each frame. Whoever has no living body looks straight ahead, and so comes back level.
    pub fn rest_views(&mut self, session: &Session) {
        for (hud, seat_input) in self.huds.iter().zip(self.inputs.seats_mut()) {
            let player = session.game().and_then(|game| game.seat(hud.seat));
            seat_input.pitch.is_resting = player.is_none_or(|it| it.is_dead());
        }
    }

    /// The camera has turned as far as the player's hand has, without waiting for a tick.
    pub fn camera(&self, session: &Session, view: usize, user: &UserSettings) -> Option<Camera> {
        let (game, seat) = (session.game()?, self.huds[view].seat);
        let mut camera = match session.watching() {
            Some(followed) => scene::spectator_camera(game, followed)?,
            None => scene::camera(game, seat)?,
        };
        let widening = f64::from(user.field_of_view.get()) - f64::from(USUAL_FIELD_OF_VIEW);
        camera.fov_degrees = (camera.fov_degrees + widening).clamp(1.0, 179.0);
        if game.seat(seat).is_some_and(|player| !player.is_dead()) {
            camera.yaw_degrees += self.inputs.seats()[view].turn_degrees();
        }
        camera.pitch_degrees = self.inputs.seats()[view].pitch.degrees();
        if user.bob {
            camera.pitch_degrees += self.huds[view].kick_degrees(game.level());
        }
        Some(camera)
    }

    pub fn view_of(&self, seat: u8) -> Option<usize> {
        self.taken().position(|taken| taken == seat)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use cub3d_input::{Button, Key, WindowEvent};

    #[test]
    fn a_seat_keeps_its_number_and_its_keys_when_another_leaves() {
        let mut settings = UserSettings::default();
        settings.player_mut(0).name.0 = "Ada".into();
        let mut seats = Seats::new(2, &settings);
        assert_eq!(seats.add(None, &settings).map(|it| settings.name(it)).unwrap(), "Player 3");
        assert!(seats.remove(1) && !seats.remove(1) && !seats.remove(0));
        seats.inputs.window_event(WindowEvent::Pressed(Button::Key(Key::Up)));
        let forwards = [0, 1, 2].map(|seat| seats.take_input(seat, &Hands::default()).forward);
        assert_eq!(forwards, [0, 0, Input::FULL]);
        assert_eq!([(); 3].map(|()| seats.add(None, &settings)), [Some(1), Some(3), None]);
        assert_eq!(seats.user_infos(&settings)[0].name, "Ada");
    }
}
