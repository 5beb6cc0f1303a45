//! The pages of settings and of bindings. Each change takes effect at once.

use super::builder::{Page, PageBuilder, PageResult, Rebinding};
use super::game_pages::MenuContext;
use crate::input::{Action, BindingTable, Bindings, Control};
use crate::settings::{Colour, CrosshairShape, Resolution, UserSettings, Within};
use cub3d_input::{Button, Key, PadId, PadStyle};
use cub3d_protocol::level::Rgb;
use cub3d_protocol::limits::MAX_NAME_CHARS;
use std::mem::discriminant;

const COLOURS: [(&str, Colour); 9] = [
    ("Any", Colour(None)),
    ("Blue", Colour(Some(Rgb(60, 140, 255)))),
    ("Red", Colour(Some(Rgb(240, 70, 60)))),
    ("Green", Colour(Some(Rgb(70, 205, 90)))),
    ("Yellow", Colour(Some(Rgb(250, 205, 50)))),
    ("Violet", Colour(Some(Rgb(190, 100, 250)))),
    ("Pink", Colour(Some(Rgb(255, 120, 190)))),
    ("Orange", Colour(Some(Rgb(255, 140, 40)))),
    ("White", Colour(Some(Rgb(235, 235, 240)))),
];
const FRAME_CAPS: [i64; 8] = [30, 60, 90, 120, 144, 165, 240, 0];
const RESOLUTIONS: [Option<u8>; 6] = [None, Some(100), Some(67), Some(50), Some(33), Some(25)];

pub fn settings(
    page: &mut PageBuilder,
    settings: &mut UserSettings,
    seat: &mut u8,
    context: &MenuContext,
) -> &'static str {
    let (seats, is_fullscreen) = (&context.seats, context.shell.is_fullscreen());
    if seats.len() > 1 {
        page.choice("For", seat, seats, |seat| format!("Player {}", seat + 1));
        page.help("Each player on this screen has a name, a colour, a sensitivity and a pace.");
    }
    let player = settings.player_mut(*seat);
    page.text_field("Name", &mut player.name.0, MAX_NAME_CHARS, "Player");
    page.help("Type the name that others see.");
    colour_choice(page, "Colour", &mut player.colour, "Any");
    page.help("Of your armour. Teams wear their own.");
    page.gauge("Sensitivity", &mut player.sensitivity, 5, "%");
    page.help("How fast you turn, by mouse, key or stick.");
    page.switch("Look up and down", &mut player.look_up_and_down);
    page.help("Shots stay level either way, and hit what is above or below the crosshair.");
    page.switch("Invert looking", &mut player.invert_look);
    page.help("Pushing the mouse or the stick forward then looks down.");
    page.switch("Always run", &mut player.always_run);
    page.help("The sprint key then makes you walk.");
    page.switch("Draw new weapons", &mut settings.switch_to_new_weapon);
    page.help("Switch to a weapon when you pick it up.");
    page.link("Controls", Page::Controls);
    page.help("See what each key and button does, and change it.");
    page.link("HUD and colours", Page::Hud);
    page.help("The HUD's size, the crosshair, and team colours for the colour-blind.");

    page.gauge("Effects volume", &mut settings.effects_volume, 5, "%");
    page.gauge("Music volume", &mut settings.music_volume, 5, "%");

    page.gauge("Field of view", &mut settings.field_of_view, 2, "°");
    page.help("Across a 4:3 picture. A wider window shows more at the sides.");
    let mut fullscreen = is_fullscreen;
    page.switch("Full screen", &mut fullscreen);
    if fullscreen != is_fullscreen {
        settings.fullscreen = Some(fullscreen);
    }
    if !crate::IS_IN_BROWSER {
        let caps = FRAME_CAPS.map(Within::clamped);
        page.choice("Frame cap", &mut settings.frame_cap, &caps, |cap| match cap.get() {
            0 => "None".into(),
            frames => format!("{frames} a second"),
        });
    }
    page.choice("Resolution", &mut settings.resolution, &RESOLUTIONS.map(Resolution), |it| {
        it.0.map_or("Automatic".into(), |_| String::from(*it))
    });
    page.help("Of the world; text stays sharp. Automatic lowers it only to hold the frame rate.");
    page.switch("Weapon bob", &mut settings.bob);
    page.help("Your weapon sways as you walk.");
    page.switch("Screen flashes", &mut settings.flashes);
    page.help("The view flashes when you are hurt or pick something up, and shots light the dark.");
    page.back();
    "Settings"
}

pub fn hud(page: &mut PageBuilder, settings: &mut UserSettings) -> &'static str {
    page.gauge("HUD size", &mut settings.hud_size, 10, "%");
    page.help("It grows as far as the view has room.");
    page.choice("Crosshair", &mut settings.crosshair, &CrosshairShape::ALL, |it| it.name().into());
    colour_choice(page, "Crosshair colour", &mut settings.crosshair_colour, "Usual");
    page.switch("Colour-blind teams", &mut settings.colour_blind_teams);
    page.help("On this screen the Red team is Yellow, in its colours and by name.");
    page.back();
    "HUD and colours"
}

/// `none` names the choice that leaves it to the game.
fn colour_choice(page: &mut PageBuilder, label: &str, value: &mut Colour, none: &str) {
    page.choice(label, value, &COLOURS.map(|(_, colour)| colour), |colour| {
        match COLOURS.iter().find(|(_, known)| known == colour) {
            Some((_, Colour(None))) => none.into(),
            Some((name, _)) => name.to_string(),
            None => (*colour).into(),
        }
    });
    page.tint(value.0);
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum BindingSet {
    #[default]
    Keyboard,
    SecondPlayer,
    Gamepad,
}

pub fn controls(
    page: &mut PageBuilder,
    bindings: &mut Bindings,
    set: &mut BindingSet,
    context: &MenuContext,
) -> &'static str {
    let sets = [BindingSet::Keyboard, BindingSet::SecondPlayer, BindingSet::Gamepad];
    let names = ["Keyboard and mouse", "Second player's keys", "Gamepad"];
    page.choice("For", set, &sets, |set| names[*set as usize].into());
    let pad = context.pad.unwrap_or(PadId { number: 0, style: PadStyle::Xbox });
    let question = if *set == BindingSet::Gamepad { "Press a button" } else { "Press a key" };
    for (action, label) in Action::named() {
        let keys =
            |table: &BindingTable<Button>| table.controls_of(action).map(Control::Button).collect();
        let bound: Vec<Control> = match set {
            BindingSet::Keyboard => keys(&bindings.keyboard),
            BindingSet::SecondPlayer => keys(&bindings.arrows),
            BindingSet::Gamepad => {
                bindings.pad.controls_of(action).map(|it| Control::Pad(pad, it)).collect()
            }
        };
        let bound: Vec<_> =
            bound.into_iter().map(|control| context.shell.name_of(control)).collect();
        let bound = if bound.is_empty() { "–".into() } else { bound.join(" · ") };
        let binding = page.binding(label, bound, question);
        page.help("Choose it, then press what should do it. Delete clears it.");
        if let Some(loser) = binding.and_then(|it| rebind(bindings, *set, action, it)) {
            page.result = Some(PageResult::Warn(format!("That was taken from “{loser}”.")));
        }
    }
    if page.button("Reset all controls", "") {
        *bindings = Bindings::default();
    }
    page.back();
    "Controls"
}

/// Returns the name of the action that lost a control to this one.
fn rebind(
    bindings: &mut Bindings,
    set: BindingSet,
    action: Action,
    binding: Rebinding,
) -> Option<&'static str> {
    let Bindings { keyboard, arrows, pad } = bindings;
    let (ours, theirs) =
        if set == BindingSet::SecondPlayer { (arrows, keyboard) } else { (keyboard, arrows) };
    let loser = match (set, binding) {
        (BindingSet::Gamepad, Rebinding::Cleared) => return clear(pad, action),
        (_, Rebinding::Cleared) => return clear(ours, action),
        (BindingSet::Gamepad, Rebinding::Pressed(Control::Pad(_, button))) => {
            let loser = pad.action_of(button);
            if loser != Some(Action::Menu) {
                pad.set(action, &[button]);
            }
            loser
        }
        (BindingSet::Gamepad, _)
        | (_, Rebinding::Pressed(Control::Pad(..) | Control::Touch(_))) => None,
        (_, Rebinding::Pressed(Control::Button(Button::Key(Key::Escape)))) => None,
        (_, Rebinding::Pressed(Control::Button(button))) => {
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
    Action::named().find(|(named, _)| *named == loser).map(|(_, name)| name)
}

fn clear<C: Copy + PartialEq>(table: &mut BindingTable<C>, action: Action) -> Option<&'static str> {
    table.set(action, &[]);
    None
}
