//! Whether the window fills the screen and holds the pointer. A map may ask; the player decides.

use crate::settings::Settings;
use cub3d_platform::Window;
use cub3d_protocol::level::HudOptions;

#[derive(Default)]
pub struct Wishes {
    chose_capture: bool,
}

impl Wishes {
    /// Call as a map starts.
    pub fn grant(&self, hud: &HudOptions, settings: &Settings, window: &mut Window) {
        let [fullscreen, capture] = self.granted(hud, settings);
        window.set_fullscreen(fullscreen.unwrap_or(window.is_fullscreen()));
        window.capture_pointer(capture.unwrap_or(window.pointer_is_captured()));
    }

    pub fn capture_pointer(&mut self, window: &mut Window) {
        self.chose_capture = true;
        window.capture_pointer(true);
    }

    fn granted(&self, hud: &HudOptions, settings: &Settings) -> [Option<bool>; 2] {
        [settings.fullscreen.or(hud.fullscreen), hud.capture_mouse.filter(|_| !self.chose_capture)]
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::play::tests::map;

    #[test]
    fn a_map_has_its_way_until_the_player_chooses() {
        let hud = map("FULLSCREEN TRUE\nMOUSE FALSE").level.hud.clone();
        let (wishes, mut settings) = (Wishes::default(), Settings::default());
        assert_eq!(wishes.granted(&map("").level.hud, &settings), [None, None]);
        assert_eq!(wishes.granted(&hud, &settings), [Some(true), Some(false)]);
        settings.fullscreen = Some(false);
        assert_eq!(Wishes { chose_capture: true }.granted(&hud, &settings), [Some(false), None]);
    }
}
