//! A menu on a split screen, in a game that goes on. It keeps to the view and the devices of the
//! seat that opened it, and the other seats play on.

use super::Play;
use crate::app::AppContext;
use crate::connection::ServerKind;
use crate::input::{Action, Control};
use crate::menu::Gesture;
use cub3d_input::{Button, PadId, WindowEvent};

impl Play {
    /// None if no menu is open, or if it has the whole window and every device.
    pub(super) fn menu_view(&self) -> Option<usize> {
        let (session, kind) = (self.servers.session(), self.servers.current().kind);
        let goes_on =
            matches!(kind, ServerKind::Hosted | ServerKind::Remote) && !session.is_paused();
        let is_split = self.seats.huds.len() > 1 && session.watching().is_none();
        let is_confined =
            self.menu.page().is_some() && goes_on && is_split && session.game().is_some();
        self.seats.view_of(self.menu_opener).filter(|_| is_confined)
    }

    /// The keyboard, the mouse and fingers go with the first view.
    pub(super) fn menu_covers(&self, view: usize) -> bool {
        self.menu.page().is_some() && self.menu_view().is_none_or(|own| own == view)
    }

    pub(super) fn menu_has_window(&self) -> bool {
        self.menu.page().is_some() && self.menu_view().is_none()
    }

    pub(super) fn menu_takes_pad(&self, pad: PadId) -> bool {
        self.seats.inputs.seat_of(pad).map_or(self.menu_has_window(), |it| self.menu_covers(it))
    }

    pub(super) fn menu_takes(&self, event: WindowEvent) -> bool {
        use WindowEvent::{Pressed, Released, Repeated, Text};
        match event {
            _ if !self.menu_shares_keyboard() => self.menu_covers(0),
            Pressed(key) | Repeated(key) | Released(key) => {
                self.seats.inputs.bindings.arrows.action_of(key).is_none()
            }
            Text(_) => false,
            _ => true,
        }
    }

    /// While the arrows and Enter are a second player's, the first steers with their own keys.
    pub(super) fn own_key_gesture(&self, event: WindowEvent) -> Option<Gesture> {
        let (WindowEvent::Pressed(key @ Button::Key(_)) | WindowEvent::Repeated(key)) = event
        else {
            return None;
        };
        let action = self.seats.inputs.action_of(Control::Button(key));
        match action.filter(|_| self.menu_shares_keyboard())? {
            Action::Forward => Some(Gesture::Up),
            Action::Back => Some(Gesture::Down),
            Action::StrafeLeft => Some(Gesture::Left),
            Action::StrafeRight => Some(Gesture::Right),
            Action::Use if event == WindowEvent::Pressed(key) => Some(Gesture::Accept),
            _ => None,
        }
    }

    /// Call on each frame: the menu's share changes as other screens come and go.
    pub(super) fn yield_to_menu(&mut self, cx: &mut AppContext) {
        for view in 0..self.seats.huds.len() {
            if self.menu_covers(view) {
                self.seats.inputs.seats_mut()[view].release_all();
            }
        }
        if self.menu_covers(0) {
            cx.shell.capture_pointer(false);
            (self.confirmation, self.chat) = (None, None);
        }
        let inputs = &self.seats.inputs;
        let name = |action| {
            let key = inputs.bindings.keyboard.controls_of(action).next();
            key.map_or("", |key| cx.shell.name_of(Control::Button(key)))
        };
        let names = (self.menu_view() == Some(0) && inputs.is_keyboard_shared()).then(|| {
            let moves = [Action::Forward, Action::Back].map(name).join(" ");
            let changes = [Action::StrafeLeft, Action::StrafeRight].map(name).join(" ");
            [moves, changes, name(Action::Use).to_owned()]
        });
        self.menu.set_own_keys(names);
    }

    /// Typing, as in chat, takes the whole keyboard, and so does a row that waits for a key.
    fn menu_shares_keyboard(&self) -> bool {
        let takes_all = self.menu.is_typing() || self.menu.is_listening();
        self.menu_view() == Some(0) && self.seats.inputs.is_keyboard_shared() && !takes_all
    }
}
