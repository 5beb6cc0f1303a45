//! One seat's menu on a split screen, while the game goes on for the others.

use super::company::Evening;
use super::*;
use cub3d_input::Stick;

const PAD: PadId = PadId { number: 0, style: PadStyle::Xbox };
const HALL: &str = "11111111111\n1E000000001\n1E000000001\n1E000000001\n11111111111";

fn has_moved(evening: &Evening, seat: u8) -> bool {
    evening.shell.session().game().unwrap().eye(seat).is_some_and(|eye| eye.x > 2.5)
}

fn press(key: Key) -> AppEvent {
    AppEvent::Window(WindowEvent::Pressed(Button::Key(key)))
}

#[test]
fn a_pads_menu_leaves_the_keyboard_the_pointer_and_the_other_view_alone() {
    let mut evening = Evening::start(HALL, 1, Default::default());
    let start = || AppEvent::Pad(PAD, PadEvent::Pressed(PadButton::Start));
    evening.shell.frame([start()]);
    evening.until(|it| it.shell.session().game().unwrap().eye(1).is_some());
    evening.shell.frame([start()]);
    let tilt = PadEvent::Moved { stick: Stick::Left, right: 0.0, up: 1.0 };
    evening.shell.frame([AppEvent::Pad(PAD, tilt), press(Key::W)]);
    assert_eq!(evening.shell.play().menu.selected(), "Quit");
    evening.until(|it| has_moved(it, 0));
    let (play, seen) = (evening.shell.play(), &evening.shell.seen);
    assert!(!has_moved(&evening, 1) && seen.is_captured && seen.input_mode == InputMode::Playing);
    assert_eq!([0, 1].map(|view| play.menu_covers(view)), [false, true]);
}

#[test]
fn the_keyboards_menu_leaves_the_arrows_to_a_second_player() {
    let mut evening = Evening::start(HALL, 1, Default::default());
    evening.shell.tap(Key::P);
    evening.until(|it| it.shell.session().game().unwrap().eye(1).is_some());
    evening.shell.tap(Key::Escape);
    evening.shell.frame([press(Key::Up)]);
    evening.until(|it| has_moved(it, 1));
    assert_eq!(evening.shell.play().menu.selected(), "Resume");
    while evening.shell.play().menu.selected() != "Settings" {
        evening.shell.tap(Key::W);
    }
    evening.shell.tap(Key::E);
    evening.shell.tap(Key::S);
    evening.shell.write(",");
    assert_eq!(evening.shell.play().menu.selected(), "Name");
    assert_eq!(evening.shell.app.parts().1.settings.name(0), "Player");
    assert!(!has_moved(&evening, 0));
}

#[test]
fn a_menu_that_pauses_the_game_has_the_whole_window() {
    let mut shell = TestShell::in_hub();
    shell.tap(Key::P);
    shell.tap(Key::Escape);
    shell.tap(Key::Up);
    assert!(shell.play().menu_has_window() && shell.play().menu.selected() == "Quit");
}
