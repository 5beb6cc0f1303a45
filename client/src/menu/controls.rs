//! The page that shows every binding, and changes it.

use super::Situation;
use super::form::{Binding, Form, Outcome};
use crate::input::{Action, Bindings, Command, Control, Table};
use cub3d_platform::{Button, Key, PadId, PadStyle};
use std::mem::discriminant;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Device {
    #[default]
    Keyboard,
    SecondPlayer,
    Gamepad,
}

pub fn page(
    form: &mut Form,
    bindings: &mut Bindings,
    device: &mut Device,
    situation: &Situation,
) -> &'static str {
    let devices = [Device::Keyboard, Device::SecondPlayer, Device::Gamepad];
    let names = ["Keyboard and mouse", "Second player's keys", "Gamepad"];
    form.choice("For", device, &devices, |device| names[*device as usize].into());
    let pad = situation.pad.unwrap_or(PadId { number: 0, style: PadStyle::Xbox });
    let question = if *device == Device::Gamepad { "Press a button" } else { "Press a key" };
    for &(action, label) in Action::NAMED {
        let keys = |table: &Table<Button>| table.controls_of(action).map(Control::Button).collect();
        let bound: Vec<Control> = match device {
            Device::Keyboard => keys(&bindings.keyboard),
            Device::SecondPlayer => keys(&bindings.arrows),
            Device::Gamepad => {
                bindings.pad.controls_of(action).map(|it| Control::Pad(pad, it)).collect()
            }
        };
        let bound: Vec<_> = bound.into_iter().map(situation.name_of).collect();
        let bound = if bound.is_empty() { "–".into() } else { bound.join(" · ") };
        let binding = form.binding(label, bound, question);
        form.help("Choose it, then press what should do it. Delete clears it.");
        if let Some(loser) = binding.and_then(|it| rebind(bindings, *device, action, it)) {
            form.outcome = Some(Outcome::Warn(format!("That was taken from “{loser}”.")));
        }
    }
    if form.button("Reset all controls", "") {
        *bindings = Bindings::default();
    }
    form.back();
    "Controls"
}

/// Returns the name of the action that lost a control to this one.
fn rebind(
    bindings: &mut Bindings,
    device: Device,
    action: Action,
    binding: Binding,
) -> Option<&'static str> {
    let Bindings { keyboard, arrows, pad } = bindings;
    let (ours, theirs) =
        if device == Device::SecondPlayer { (arrows, keyboard) } else { (keyboard, arrows) };
    let loser = match (device, binding) {
        (Device::Gamepad, Binding::Cleared) => return clear(pad, action),
        (_, Binding::Cleared) => return clear(ours, action),
        (Device::Gamepad, Binding::Pressed(Control::Pad(_, button))) => {
            let loser = pad.action_of(button);
            if loser != Some(Action::Do(Command::Menu)) {
                pad.set(action, &[button]);
            }
            loser
        }
        (Device::Gamepad, _) | (_, Binding::Pressed(Control::Pad(..))) => None,
        (_, Binding::Pressed(Control::Button(Button::Key(Key::Escape)))) => None,
        (_, Binding::Pressed(Control::Button(button))) => {
            let loser = ours.action_of(button).or(theirs.action_of(button));
            // A key replaces the keys and leaves the mouse's buttons, and the other way round.
            let kept =
                ours.controls_of(action).filter(|it| discriminant(it) != discriminant(&button));
            let controls: Vec<_> = [button].into_iter().chain(kept).collect();
            ours.set(action, &controls);
            theirs.release(button);
            loser
        }
    };
    let loser = loser.filter(|loser| *loser != action)?;
    Action::NAMED.iter().find(|(named, _)| *named == loser).map(|(_, name)| *name)
}

fn clear<C: Copy + PartialEq>(table: &mut Table<C>, action: Action) -> Option<&'static str> {
    table.set(action, &[]);
    None
}
