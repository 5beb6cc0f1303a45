//! Bindings as the settings file holds them: `strafe_left = ["A", "Left"]`.

use super::bindings::{Bindings, Table};
use super::{Action, Command};
use cub3d_platform::{Button, Key, MouseButton, PadButton, PadStyle};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

type Names = BTreeMap<String, Vec<String>>;

/// An action that is left out keeps its usual controls, less those given to another.
#[derive(Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Spelled {
    keyboard: Names,
    second_player: Names,
    gamepad: Names,
}

impl From<Bindings> for Spelled {
    fn from(Bindings { keyboard, arrows, pad }: Bindings) -> Spelled {
        Spelled {
            keyboard: spell(&keyboard, Button::us_name),
            second_player: spell(&arrows, Button::us_name),
            gamepad: spell(&pad, pad_name),
        }
    }
}

impl TryFrom<Spelled> for Bindings {
    type Error = String;
    fn try_from(spelled: Spelled) -> Result<Bindings, String> {
        let keys = Key::ALL.iter().copied().map(Button::Key);
        let buttons: Vec<_> = keys.chain(MouseButton::ALL.map(Button::Mouse)).collect();
        let mut bindings = Bindings::default();
        read(&spelled.keyboard, &buttons, Button::us_name, &mut bindings.keyboard)?;
        read(&spelled.second_player, &buttons, Button::us_name, &mut bindings.arrows)?;
        read(&spelled.gamepad, &PadButton::ALL, pad_name, &mut bindings.pad)?;
        let menu = Some(Action::Do(Command::Menu));
        let escape = Button::Key(Key::Escape);
        let has_menu = bindings.keyboard.action_of(escape) == menu
            && bindings.arrows.action_of(escape).is_none()
            && bindings.pad.action_of(PadButton::Start) == menu;
        has_menu.then_some(bindings).ok_or("Esc or Start opens the menu, and nothing else".into())
    }
}

fn pad_name(button: PadButton) -> &'static str {
    PadStyle::Xbox.name(button)
}

fn key_of(action_name: &str) -> String {
    action_name.to_lowercase().replace(' ', "_")
}

fn spell<C: Copy + PartialEq>(table: &Table<C>, name: fn(C) -> &'static str) -> Names {
    let names = |action| table.controls_of(action).map(|it| name(it).to_owned()).collect();
    Action::NAMED.iter().map(|(action, title)| (key_of(title), names(*action))).collect()
}

fn read<C: Copy + PartialEq>(
    names: &Names,
    all: &[C],
    name: fn(C) -> &'static str,
    table: &mut Table<C>,
) -> Result<(), String> {
    for (key, written) in names {
        let action = Action::NAMED.iter().find(|(_, title)| key_of(title) == *key);
        let (action, _) = action.ok_or(format!("no action is called {key:?}"))?;
        let controls = written.iter().map(|written| {
            let found = all.iter().find(|it| name(**it).eq_ignore_ascii_case(written));
            found.copied().ok_or(format!("no button is called {written:?}"))
        });
        table.set(*action, &controls.collect::<Result<Vec<_>, _>>()?);
    }
    Ok(())
}
