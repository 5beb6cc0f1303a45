//! The page of settings. Each takes effect at once.

use super::form::Form;
use super::{Page, Situation};
use crate::settings::{Colour, Settings, Within};
use cub3d_protocol::level::Rgb;
use cub3d_protocol::limits::MAX_NAME_CHARS;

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

pub fn page(
    form: &mut Form,
    settings: &mut Settings,
    seat: &mut u8,
    situation: &Situation,
) -> &'static str {
    if situation.seats.len() > 1 {
        form.choice("For", seat, &situation.seats, |seat| format!("Player {}", seat + 1));
        form.help("Each player on this screen has a name, a colour and a sensitivity.");
    }
    let player = settings.player_mut(*seat);
    form.entry("Name", &mut player.name.0, MAX_NAME_CHARS, "Player");
    form.help("Type the name that others see.");
    form.choice("Colour", &mut player.colour, &COLOURS.map(|(_, colour)| colour), |colour| {
        let named = COLOURS.iter().find(|(_, known)| known == colour);
        named.map_or((*colour).into(), |(name, _)| name.to_string())
    });
    form.tint(player.colour.0);
    form.help("Of your armour. Teams wear their own.");
    form.gauge("Sensitivity", &mut player.sensitivity, 5, "%");
    form.help("How fast you turn, by mouse, key or stick.");
    form.link("Controls", Page::Controls);
    form.help("See what each key and button does, and change it.");

    form.gauge("Effects volume", &mut settings.effects_volume, 5, "%");
    form.gauge("Music volume", &mut settings.music_volume, 5, "%");

    form.gauge("Field of view", &mut settings.field_of_view, 2, "°");
    form.help("Across a 4:3 picture. A wider window shows more at the sides.");
    let mut fullscreen = situation.is_fullscreen;
    form.switch("Full screen", &mut fullscreen);
    if fullscreen != situation.is_fullscreen {
        settings.fullscreen = Some(fullscreen);
    }
    let caps = FRAME_CAPS.map(Within::clamped);
    form.choice("Frame cap", &mut settings.frame_cap, &caps, |cap| match cap.get() {
        0 => "None".into(),
        frames => format!("{frames} a second"),
    });
    form.switch("Weapon bob", &mut settings.bob);
    form.help("Your weapon sways as you walk.");
    form.switch("Screen flashes", &mut settings.flashes);
    form.help("The view flashes when you are hurt or pick something up.");
    form.back();
    "Settings"
}
