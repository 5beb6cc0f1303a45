//! What a key or a button can do, and which one does what.

use cub3d_input::{Button, Key, MouseButton, PadButton, PadId, PadStyle};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    Forward,
    Back,
    StrafeLeft,
    StrafeRight,
    TurnLeft,
    TurnRight,
    Sprint,
    Trigger,
    Use,
    Drop,
    NextItem,
    PreviousItem,
    /// Counting from 0.
    Slot(u8),
    Scores,
    LargeMap,
    // The rest happen once for each press, and are no part of a tick's input.
    Menu,
    Chat,
    TeamChat,
    Mark,
    VoteYes,
    VoteNo,
    Fullscreen,
    Join,
    Leave,
    FirstMap,
    Restart,
    QuickSave,
    QuickLoad,
    Invincibility,
    Noclip,
    MoreSensitive,
    LessSensitive,
    ToggleMinimap,
    ToggleStatus,
    TogglePrompt,
    ToggleHud,
    ToggleDebug,
    ZoomIn,
    ZoomOut,
    ZoomReset,
}

/// An action, its name, and its default keys, second player's keys and gamepad buttons.
type Bindable = (Action, &'static str, &'static [Key], &'static [Key], &'static [PadButton]);

/// The menu's key and button are not here, so that no binding can lock anyone out.
const BINDABLE: &[Bindable] = {
    use {Action::*, Key as K, PadButton as P};
    &[
        (Forward, "Forward", &[K::W], &[K::Up], &[]),
        (Back, "Backward", &[K::S], &[K::Down], &[]),
        (StrafeLeft, "Strafe left", &[K::A], &[K::Comma], &[]),
        (StrafeRight, "Strafe right", &[K::D], &[K::Period], &[]),
        (TurnLeft, "Turn left", &[K::Z], &[K::Left], &[]),
        (TurnRight, "Turn right", &[K::C], &[K::Right], &[]),
        (Sprint, "Sprint", &[K::LeftShift], &[K::RightShift], &[P::LeftStick, P::LeftTrigger]),
        // Many laptops have no right Ctrl.
        (Trigger, "Fire", &[K::Space], &[K::RightCtrl, K::RightAlt], &[P::RightTrigger]),
        (Use, "Use", &[K::E], &[K::Enter], &[P::West, P::South]),
        (Drop, "Drop", &[K::Q], &[K::Backspace], &[P::East]),
        (NextItem, "Next item", &[K::R], &[K::Slash], &[P::North, P::RightBumper]),
        (PreviousItem, "Previous item", &[], &[], &[P::LeftBumper]),
        (Chat, "Chat", &[K::T, K::Enter], &[], &[]),
        (TeamChat, "Team chat", &[K::U], &[], &[]),
        (Mark, "Mark", &[K::G], &[K::Delete], &[P::RightStick]),
        (VoteYes, "Vote yes", &[K::Y], &[], &[]),
        (VoteNo, "Vote no", &[K::X], &[], &[]),
        (Scores, "Scores", &[K::Tab], &[K::Apostrophe], &[P::Down]),
        (LargeMap, "Large map", &[K::M], &[K::Semicolon], &[P::Back]),
        (Slot(0), "Slot 1", &[K::Key1], &[], &[]),
        (Slot(1), "Slot 2", &[K::Key2], &[], &[]),
        (Slot(2), "Slot 3", &[K::Key3], &[], &[]),
        (Slot(3), "Slot 4", &[K::Key4], &[], &[]),
        (Slot(4), "Slot 5", &[K::Key5], &[], &[]),
        (Slot(5), "Slot 6", &[K::Key6], &[], &[]),
        (Slot(6), "Slot 7", &[K::Key7], &[], &[]),
        (Slot(7), "Slot 8", &[K::Key8], &[], &[]),
        (Slot(8), "Slot 9", &[K::Key9], &[], &[]),
        (LessSensitive, "Turn slower", &[K::LeftBracket], &[K::PageDown], &[P::Left]),
        (MoreSensitive, "Turn faster", &[K::RightBracket], &[K::PageUp], &[P::Right]),
        (ToggleMinimap, "Minimap", &[K::F4], &[K::End], &[P::Up]),
        (ZoomIn, "Zoom in", &[K::Equal], &[], &[]),
        (ZoomOut, "Zoom out", &[K::Minus], &[], &[]),
        (ZoomReset, "Reset zoom", &[K::Key0], &[], &[]),
        (ToggleStatus, "Hide status", &[K::F2], &[], &[]),
        (TogglePrompt, "Hide prompts", &[K::F5], &[], &[]),
        (ToggleHud, "Hide HUD", &[K::F6], &[], &[]),
        (ToggleDebug, "Debug overlay", &[K::F3], &[], &[]),
        (Fullscreen, "Full screen", &[K::F11, K::F1], &[], &[]),
        (Join, "Add a player", &[K::P], &[], &[]),
        (Leave, "Remove a player", &[K::O], &[], &[]),
        (FirstMap, "First map", &[K::H], &[], &[P::Guide]),
        (QuickSave, "Quick save", &[K::F8], &[], &[]),
        (QuickLoad, "Quick load", &[K::F10], &[], &[]),
        (Restart, "Restart", &[K::F9], &[], &[]),
        (Invincibility, "Invincibility", &[], &[], &[]),
        (Noclip, "Pass through walls", &[], &[], &[]),
    ]
};

impl Action {
    /// The actions that a player may bind, with their names.
    pub fn named() -> impl Iterator<Item = (Action, &'static str)> {
        BINDABLE.iter().map(|&(action, name, ..)| (action, name))
    }

    pub fn name(self) -> &'static str {
        Action::named().find(|(action, _)| *action == self).map_or("Menu", |(_, name)| name)
    }
}

/// What a browser has in place of the function keys, which are its own, and of the second
/// player's Ctrl and Alt: with the first player's W, one would close the tab.
const IN_A_BROWSER: [(Key, Option<Key>); 12] = [
    (Key::F1, None),
    (Key::F2, Some(Key::J)),
    (Key::F3, Some(Key::Backquote)),
    (Key::F4, Some(Key::N)),
    (Key::F5, Some(Key::K)),
    (Key::F6, Some(Key::L)),
    (Key::F8, Some(Key::V)),
    (Key::F9, Some(Key::B)),
    (Key::F10, Some(Key::I)),
    (Key::F11, Some(Key::F)),
    (Key::RightCtrl, Some(Key::Backslash)),
    (Key::RightAlt, Some(Key::NumPad0)),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Control {
    Button(Button),
    Pad(PadId, PadButton),
    /// A button on a touch screen, which bears its action's name.
    Touch(Action),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "StoredBindings", into = "StoredBindings")]
pub struct Bindings {
    /// The first seat's keys and mouse buttons.
    pub keyboard: BindingTable<Button>,
    /// A second player's share of the keyboard. With no such player, the first seat's too,
    /// where `keyboard` has no use for a key.
    pub arrows: BindingTable<Button>,
    pub pad: BindingTable<PadButton>,
}

/// No control is in a table twice. Where an action has several, prompts name the first.
#[derive(Clone, Debug)]
pub struct BindingTable<C>(Vec<(C, Action)>);

impl Default for Bindings {
    fn default() -> Bindings {
        Bindings::usual(if crate::IS_IN_BROWSER { &IN_A_BROWSER } else { &[] })
    }
}

impl Bindings {
    fn usual(swaps: &[(Key, Option<Key>)]) -> Bindings {
        let button = |key: &Key| {
            let swap = swaps.iter().find(|(from, _)| from == key);
            swap.map_or(Some(*key), |(_, to)| *to).map(Button::Key)
        };
        let mut keyboard = vec![(Button::Key(Key::Escape), Action::Menu)];
        let (mut arrows, mut pad) = (Vec::new(), vec![(PadButton::Start, Action::Menu)]);
        for &(action, _, first_keys, second_keys, buttons) in BINDABLE {
            keyboard.extend(first_keys.iter().filter_map(button).map(|key| (key, action)));
            arrows.extend(second_keys.iter().filter_map(button).map(|key| (key, action)));
            pad.extend(buttons.iter().map(|button| (*button, action)));
        }
        keyboard.push((Button::Mouse(MouseButton::Left), Action::Trigger));
        keyboard.push((Button::Mouse(MouseButton::Right), Action::Use));
        keyboard.push((Button::Mouse(MouseButton::Middle), Action::Mark));
        let [keyboard, arrows] = [keyboard, arrows].map(BindingTable);
        Bindings { keyboard, arrows, pad: BindingTable(pad) }
    }

    /// A key that was chosen for the second player is no default of the first's. `named` are the
    /// first's actions whose keys were chosen too.
    fn spare_second_players_keys(&mut self, named: &Names) {
        let (usual, Bindings { keyboard, arrows, .. }) = (Bindings::default().arrows, self);
        keyboard.0.retain(|&(key, action)| {
            let is_chosen = arrows.action_of(key).is_some() && usual.action_of(key).is_none();
            !is_chosen || named.contains_key(&key_of(action.name()))
        });
    }
}

impl<C: Copy + PartialEq> BindingTable<C> {
    pub fn action_of(&self, control: C) -> Option<Action> {
        self.0.iter().find(|(bound, _)| *bound == control).map(|(_, action)| *action)
    }

    pub fn controls_of(&self, action: Action) -> impl Iterator<Item = C> {
        self.0.iter().filter(move |(_, bound)| *bound == action).map(|(control, _)| *control)
    }

    pub fn release(&mut self, control: C) {
        self.0.retain(|(bound, _)| *bound != control);
    }

    /// Gives an action just these controls, taking them from whatever had them.
    pub fn set(&mut self, action: Action, controls: &[C]) {
        self.0.retain(|(control, bound)| *bound != action && !controls.contains(control));
        self.0.extend(controls.iter().map(|control| (*control, action)));
    }
}

/// The order of different actions means nothing.
impl<C: Copy + PartialEq> PartialEq for BindingTable<C> {
    fn eq(&self, other: &BindingTable<C>) -> bool {
        let mut actions = self.0.iter().chain(&other.0).map(|(_, action)| *action);
        actions.all(|action| self.controls_of(action).eq(other.controls_of(action)))
    }
}

type Names = BTreeMap<String, Vec<String>>;

/// Bindings as the settings file holds them: `strafe_left = ["A", "Left"]`. An action that is left
/// out keeps its usual controls, less those given to another.
#[derive(Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct StoredBindings {
    keyboard: Names,
    second_player: Names,
    gamepad: Names,
}

impl From<Bindings> for StoredBindings {
    fn from(Bindings { keyboard, arrows, pad }: Bindings) -> StoredBindings {
        StoredBindings {
            keyboard: spell(&keyboard, Button::us_name),
            second_player: spell(&arrows, Button::us_name),
            gamepad: spell(&pad, pad_name),
        }
    }
}

impl TryFrom<StoredBindings> for Bindings {
    type Error = String;
    fn try_from(stored: StoredBindings) -> Result<Bindings, String> {
        let keys = Key::ALL.iter().copied().map(Button::Key);
        let buttons: Vec<_> = keys.chain(MouseButton::ALL.map(Button::Mouse)).collect();
        let mut bindings = Bindings::default();
        read(&stored.keyboard, &buttons, Button::us_name, &mut bindings.keyboard)?;
        read(&stored.second_player, &buttons, Button::us_name, &mut bindings.arrows)?;
        read(&stored.gamepad, PadButton::ALL, pad_name, &mut bindings.pad)?;
        bindings.spare_second_players_keys(&stored.keyboard);
        let menu = Some(Action::Menu);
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

fn spell<C: Copy + PartialEq>(table: &BindingTable<C>, name: fn(C) -> &'static str) -> Names {
    let names = |action| table.controls_of(action).map(|it| name(it).to_owned()).collect();
    Action::named().map(|(action, title)| (key_of(title), names(action))).collect()
}

fn read<C: Copy + PartialEq>(
    names: &Names,
    all: &[C],
    name: fn(C) -> &'static str,
    table: &mut BindingTable<C>,
) -> Result<(), String> {
    for (key, written) in names {
        let action = Action::named().find(|(_, title)| key_of(title) == *key);
        let (action, _) = action.ok_or(format!("no action is called {key:?}"))?;
        let controls = written.iter().map(|written| {
            let found = all.iter().find(|it| name(**it).eq_ignore_ascii_case(written));
            found.copied().ok_or(format!("no button is called {written:?}"))
        });
        table.set(action, &controls.collect::<Result<Vec<_>, _>>()?);
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_control_is_bound_twice_and_every_action_but_the_menu_has_a_name() {
        fn check<C: Copy + PartialEq>(table: BindingTable<C>) {
            for (control, action) in &table.0 {
                assert_eq!(table.action_of(*control), Some(*action));
                let is_named = Action::named().any(|(named, _)| named == *action);
                assert_eq!(is_named, *action != Action::Menu, "{action:?}");
            }
        }
        for Bindings { keyboard, arrows, pad } in [&[][..], &IN_A_BROWSER].map(Bindings::usual) {
            check(keyboard);
            check(arrows);
            check(pad);
        }
    }

    #[test]
    fn an_action_that_is_not_stored_has_its_usual_key_unless_another_was_given_it() {
        let fire = |key: &str| Names::from([("fire".into(), vec![key.into()])]);
        let quick_save = |keyboard, second_player| {
            let stored = StoredBindings { keyboard, second_player, gamepad: Names::new() };
            Bindings::try_from(stored).unwrap().keyboard.controls_of(Action::QuickSave).next()
        };
        assert_eq!(quick_save(fire("F7"), fire("F12")), Some(Button::Key(Key::F8)));
        assert_eq!(quick_save(fire("F8"), fire("F12")), None);
        assert_eq!(quick_save(fire("F7"), fire("F8")), None);
    }

    #[test]
    fn a_browser_keeps_its_function_keys_and_its_shortcuts() {
        let Bindings { keyboard, arrows, .. } = Bindings::usual(&IN_A_BROWSER);
        for name in keyboard.0.iter().chain(&arrows.0).map(|(button, _)| button.us_name()) {
            let is_function_key = name.len() > 1 && name.starts_with('F');
            assert!(
                !is_function_key && !name.ends_with("Ctrl") && !name.ends_with("Alt"),
                "{name}"
            );
        }
    }
}
