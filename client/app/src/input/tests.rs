//! From device events to each seat's input.

use super::*;
use cub3d_input::{Button, Key, MouseButton, PadStyle, Stick};
use cub3d_sim::{Hands, Input, ItemId, TICK};

const FORWARD: PadEvent = PadEvent::Moved { stick: Stick::Left, right: 0.0, up: 1.0 };

fn pad(number: usize) -> PadId {
    PadId { number, style: PadStyle::Xbox }
}

fn chat_by(key: Key) -> Option<InputRequest> {
    Some(InputRequest::Shortcut(0, Control::Button(Button::Key(key)), Action::Chat))
}

impl SeatInputs {
    fn hold(&mut self, key: Key) -> Option<InputRequest> {
        self.window_event(WindowEvent::Pressed(Button::Key(key)))
    }

    fn let_go(&mut self, key: Key) {
        self.window_event(WindowEvent::Released(Button::Key(key)));
    }

    fn tap(&mut self, key: Key) {
        self.hold(key);
        self.let_go(key);
    }

    /// Each seat's input, with items in slots 0, 2 and 5 and the first of them in hand.
    fn tick(&mut self) -> Vec<Input> {
        let mut hands = Hands::default();
        [0, 2, 5].into_iter().for_each(|slot| hands.slots[slot] = Some(ItemId(0)));
        self.advance(TICK);
        self.seats.iter_mut().map(|seat| seat.take_input(&hands)).collect()
    }

    fn forwards(&mut self) -> Vec<i8> {
        self.tick().iter().map(|input| input.forward).collect()
    }
}

#[test]
fn a_tap_between_two_ticks_counts_for_one() {
    let mut controls = SeatInputs::new(1);
    controls.tap(Key::W);
    controls.window_event(WindowEvent::Pressed(Button::Mouse(MouseButton::Left)));
    controls.window_event(WindowEvent::Released(Button::Mouse(MouseButton::Left)));
    controls.advance(TICK / 4);
    assert_eq!(
        controls.tick(),
        [Input { forward: Input::FULL, trigger: true, ..Input::default() }]
    );
    assert_eq!(controls.tick(), [Input::default()]);
}

#[test]
fn two_taps_on_adjacent_ticks_are_two_presses() {
    let mut controls = SeatInputs::new(1);
    controls.tap(Key::Space);
    assert!(controls.tick()[0].trigger);
    controls.tap(Key::Space);
    assert_eq!([(); 3].map(|()| controls.tick()[0].trigger), [false, true, false]);
}

#[test]
fn opposite_moves_cancel_and_left_wins_a_turn() {
    let mut controls = SeatInputs::new(1);
    for key in [Key::W, Key::S, Key::A, Key::Left, Key::Right] {
        controls.hold(key);
    }
    let input = controls.tick()[0];
    assert_eq!((input.forward, input.strafe), (0, -Input::FULL));
    assert!((input.turn.signed_degrees() + 3.0).abs() < 0.01);
}

#[test]
fn the_same_mouse_travel_turns_the_same_angle_at_any_frame_rate() {
    for (frames, frames_per_tick) in [(1, 1), (30, 1), (270, 4), (27_000, 1)] {
        let mut controls = SeatInputs::new(1);
        let mut yaw = cub3d_sim::Angle::EAST;
        for frame in 1..=frames {
            controls
                .window_event(WindowEvent::Motion { right: 1350.0 / f64::from(frames), down: 9.0 });
            if frame % frames_per_tick == 0 || frame == frames {
                yaw = yaw + controls.tick()[0].turn;
            }
        }
        assert_eq!(yaw, cub3d_sim::Angle::SOUTH, "450 degrees in {frames} frames");
    }
}

#[test]
fn each_seat_has_its_own_sensitivity() {
    let mut controls = SeatInputs::new(2);
    controls.seats_mut()[1].sensitivity = 0.5;
    controls.hold(Key::C);
    controls.hold(Key::Right);
    controls.advance(Duration::from_millis(500));
    let turns: Vec<f64> = controls.seats().iter().map(SeatInput::turn_degrees).collect();
    assert_eq!(turns, [90.0, 45.0]);
}

#[test]
fn for_one_who_always_runs_the_sprint_key_walks_and_a_thumb_past_the_rim_does_not() {
    let mut inputs = SeatInputs::new(2);
    inputs.seats[0].always_runs = true;
    let sprints =
        |inputs: &mut SeatInputs| Vec::from_iter(inputs.tick().iter().map(|it| it.sprint));
    assert_eq!(sprints(&mut inputs), [true, false]);
    inputs.tap(Key::LeftShift);
    inputs.tap(Key::RightShift);
    assert_eq!(sprints(&mut inputs), [false, true]);
    inputs.touch_event(TouchEvent::Pressed(Action::Sprint));
    assert_eq!(sprints(&mut inputs), [true, false]);
}

#[test]
fn items_are_picked_by_number_or_in_turn() {
    let mut controls = SeatInputs::new(1);
    controls.tap(Key::Key9);
    assert_eq!(controls.tick()[0].select, Some(8));
    controls.tap(Key::R);
    controls.hold(Key::R);
    assert_eq!([(); 2].map(|()| controls.tick()[0].select), [Some(5), None]);
}

#[test]
fn the_wheel_steps_once_for_a_flick() {
    let mut controls = SeatInputs::new(1);
    let mut spin = || {
        controls.window_event(WindowEvent::Wheel(-1));
        controls.tick()[0].select
    };
    let steps: Vec<_> = (0..20).filter_map(|tick| Some((tick, spin()?))).collect();
    assert_eq!(steps, [(0, 5), (10, 5)]);
}

#[test]
fn the_arrows_are_the_first_seats_until_a_second_player_takes_them() {
    let mut controls = SeatInputs::new(1);
    controls.hold(Key::Up);
    assert_eq!(controls.forwards(), [31]);
    controls.add_seat(None);
    controls.let_go(Key::Up);
    controls.hold(Key::Down);
    assert_eq!(controls.forwards(), [0, -31]);
    assert_eq!(
        controls.control_for(1, Action::Use),
        Some(Control::Button(Button::Key(Key::Enter)))
    );
    controls.remove_seat(1);
    controls.hold(Key::Up);
    assert_eq!(controls.forwards(), [31]);
}

#[test]
fn pads_fill_the_vacant_seats_and_then_join_the_keyboard() {
    let mut controls = SeatInputs::new(3);
    for (number, expected) in [[0, 31, 0], [0, 31, 31], [31, 31, 31]].into_iter().enumerate() {
        assert_eq!(controls.pad_event(pad(number), PadEvent::Pressed(PadButton::South)), None);
        controls.pad_event(pad(number), FORWARD);
        assert_eq!(controls.forwards(), expected);
    }
    assert_eq!(controls.control_for(1, Action::Use), Some(Control::Pad(pad(0), PadButton::West)));
}

#[test]
fn start_asks_for_a_seat_and_then_for_the_menu() {
    let mut controls = SeatInputs::new(1);
    let start = PadEvent::Pressed(PadButton::Start);
    assert_eq!(controls.pad_event(pad(0), start), Some(InputRequest::SeatFor(pad(0))));
    controls.add_seat(Some(pad(0)));
    assert_eq!(
        controls.pad_event(pad(0), start),
        Some(InputRequest::Shortcut(1, Control::Pad(pad(0), PadButton::Start), Action::Menu))
    );
}

#[test]
fn an_unplugged_pad_leaves_its_player_standing_and_takes_the_seat_back() {
    let mut controls = SeatInputs::new(1);
    controls.add_seat(Some(pad(0)));
    controls.pad_event(pad(0), FORWARD);
    controls.pad_event(pad(0), PadEvent::Pressed(PadButton::RightTrigger));
    assert!(controls.tick()[1].trigger);
    controls.pad_event(pad(0), PadEvent::Unplugged);
    assert_eq!(controls.tick()[1], Input::default());
    assert!(controls.seats()[1].pad_is_unplugged());
    controls.pad_event(pad(0), PadEvent::Moved { stick: Stick::Left, right: 0.0, up: 0.5 });
    assert_eq!(controls.forwards(), [0, 16]);
    assert!(!controls.seats()[1].pad_is_unplugged());
}

#[test]
fn losing_focus_stops_keys_and_pads() {
    let mut controls = SeatInputs::new(1);
    controls.add_seat(Some(pad(0)));
    controls.hold(Key::W);
    controls.pad_event(pad(0), FORWARD);
    assert_eq!(controls.forwards(), [31, 31]);
    controls.window_event(WindowEvent::FocusLost);
    assert_eq!(controls.forwards(), [0, 0]);
}

#[test]
fn a_held_key_uses_or_drops_once_and_keeps_firing() {
    let mut controls = SeatInputs::new(1);
    for key in [Key::E, Key::Q, Key::Space] {
        controls.hold(key);
    }
    let firing = Input { trigger: true, ..Input::default() };
    assert_eq!(controls.tick(), [Input { action: true, drop: true, ..firing }]);
    assert_eq!(controls.tick(), [firing]);
}

#[test]
fn enter_chats_until_a_second_player_needs_it() {
    let mut controls = SeatInputs::new(1);
    assert_eq!(controls.hold(Key::Enter), chat_by(Key::Enter));
    controls.add_seat(None);
    assert_eq!(controls.hold(Key::Enter), None);
    assert!(controls.tick()[1].action);
}

#[test]
fn opening_chat_stops_those_on_the_keyboard_and_nobody_else() {
    let mut controls = SeatInputs::new(1);
    controls.add_seat(None);
    controls.add_seat(Some(pad(0)));
    controls.hold(Key::W);
    controls.hold(Key::Up);
    controls.pad_event(pad(0), FORWARD);
    assert_eq!(controls.forwards(), [31, 31, 31]);
    assert_eq!(controls.hold(Key::T), chat_by(Key::T));
    assert_eq!(controls.forwards(), [0, 0, 31]);
}
