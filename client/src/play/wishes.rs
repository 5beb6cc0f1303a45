//! Whether the window fills the screen and holds the pointer. A map may ask; the player decides.

use cub3d_platform::Window;
use cub3d_protocol::level::Hud;

#[derive(Default)]
pub struct Wishes {
    chose_fullscreen: bool,
    chose_capture: bool,
}

impl Wishes {
    /// Call as a map starts.
    pub fn grant(&self, hud: &Hud, window: &mut Window) {
        let [fullscreen, capture] = self.granted(hud);
        window.set_fullscreen(fullscreen.unwrap_or(window.is_fullscreen()));
        window.capture_pointer(capture.unwrap_or(window.pointer_is_captured()));
    }

    pub fn toggle_fullscreen(&mut self, window: &mut Window) {
        self.chose_fullscreen = true;
        window.set_fullscreen(!window.is_fullscreen());
    }

    pub fn capture_pointer(&mut self, captured: bool, window: &mut Window) {
        self.chose_capture = true;
        window.capture_pointer(captured);
    }

    fn granted(&self, hud: &Hud) -> [Option<bool>; 2] {
        [
            hud.fullscreen.filter(|_| !self.chose_fullscreen),
            hud.capture_mouse.filter(|_| !self.chose_capture),
        ]
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::play::tests::map;

    #[test]
    fn a_map_has_its_way_until_the_player_chooses() {
        let hud = map("FULLSCREEN TRUE\nMOUSE FALSE").level.hud.clone();
        assert_eq!(Wishes::default().granted(&map("").level.hud), [None, None]);
        assert_eq!(Wishes::default().granted(&hud), [Some(true), Some(false)]);
        let wishes = Wishes { chose_fullscreen: true, ..Wishes::default() };
        assert_eq!(wishes.granted(&hud), [None, Some(false)]);
    }
}
