//! Looking up and down.

use super::*;
use cub3d_input::Stick;

impl TestShell {
    fn pitch(&self) -> f64 {
        let (play, cx) = self.app.parts();
        play.seats.camera(self.session(), 0, &cx.settings).unwrap().pitch_degrees
    }

    fn push_mouse(&mut self, up: f64) -> f64 {
        self.frame([AppEvent::Window(WindowEvent::Motion { right: 0.0, down: -up })]);
        self.pitch().round()
    }

    fn with_mouse() -> TestShell {
        let mut shell = TestShell::in_hub();
        shell.click(Button::Mouse(MouseButton::Left));
        shell
    }

    fn toggle(&mut self, setting: &str) {
        self.choose("Settings").choose(setting).tap(Key::Escape);
        self.tap(Key::Escape);
    }
}

#[test]
fn the_mouse_looks_up_and_down_so_far_unless_that_is_inverted_or_turned_off() {
    let mut shell = TestShell::with_mouse();
    assert_eq!(
        [30.0, 900.0, -30.0, -900.0].map(|it| shell.push_mouse(it)),
        [10.0, 30.0, 20.0, -30.0]
    );
    shell.toggle("Invert looking");
    assert_eq!(shell.push_mouse(-30.0), -20.0);
    shell.toggle("Look up and down");
    assert_eq!([0.0, 30.0].map(|it| shell.push_mouse(it)), [0.0; 2]);
}

#[test]
fn the_right_stick_looks_up_but_not_for_a_thumb_that_only_turns() {
    let mut shell = TestShell::with_mouse();
    let pad = PadId { number: 0, style: PadStyle::Xbox };
    let tilt = |right, up| AppEvent::Pad(pad, PadEvent::Moved { stick: Stick::Right, right, up });
    shell.frame([AppEvent::Pad(pad, PadEvent::Pressed(PadButton::South)), tilt(0.95, 0.25)]);
    shell.until(|it| it.session().game().unwrap().eye(0).unwrap().yaw_degrees.abs() > 45.0);
    assert_eq!(shell.pitch(), 0.0);
    shell.frame([tilt(0.0, 1.0)]);
    shell.until(|it| it.pitch() == 30.0);
}

#[test]
fn the_view_levels_out_in_death_and_stays_so() {
    let grid = "INCLUDE assets/kit/kit.cub\nMAX_HEALTH 20\nP_DAMAGE 0\n1111111\n1E000b1\n1111111";
    let mut shell = TestShell::start(grid, 1, None);
    shell.reach("hub.cub");
    shell.click(Button::Mouse(MouseButton::Left));
    assert_eq!(shell.push_mouse(60.0), 20.0);
    shell.until(|it| it.session().game().unwrap().seat(0).unwrap().is_dead());
    shell.until(|it| it.pitch() == 0.0);
    assert_eq!(shell.push_mouse(60.0), 0.0);
}
