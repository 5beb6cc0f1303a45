//! What people type or paste: commands, addresses, join codes, links and settings.

use crate::pair::{MAP, Pair};
use crate::{Target, assert_printable};
use cub3d_app::settings::UserSettings;
use cub3d_transport::{PageUrl, ServerAddress};

pub const TYPED: Target = Target { name: "typed", check, seeds };

/// The first word says which it is. What is accepted is read the same after it has been shown.
fn check(input: &[u8]) -> bool {
    let text = String::from_utf8_lossy(input);
    let outcome = match text.split_once(' ').unwrap_or_default() {
        ("address", text) => text.parse().map(|address: ServerAddress| {
            let shown = address.to_string();
            assert_eq!(shown.parse().map(|it: ServerAddress| it.to_string()), Ok(shown.clone()));
            shown
        }),
        ("page", text) => text.parse().map(|url: PageUrl| {
            assert_eq!(url.to_string().parse(), Ok(url.clone()));
            url.to_string()
        }),
        ("settings", text) => {
            let Ok(settings) = toml::from_str::<UserSettings>(text) else { return false };
            let stored = toml::to_string(&settings).expect("the settings are a table");
            assert_eq!(toml::from_str(&stored), Ok(settings));
            return true;
        }
        ("commands", lines) => obey(lines),
        _ => return false,
    };
    let (Ok(shown) | Err(shown)) = &outcome;
    assert_printable(shown);
    outcome.is_ok()
}

/// Lines come from the console, or with a `/` from the chat. Returns the console's last answer.
fn obey(lines: &str) -> Result<String, String> {
    let (mut pair, mut answer) = (Pair::new(MAP.clone(), |_| {}), Ok(String::new()));
    pair.play(8);
    for line in lines.lines().take(8) {
        if line.starts_with('/') {
            pair.session.say(0, line);
        } else {
            answer = pair.host.command(line);
            let (Ok(shown) | Err(shown)) = &answer;
            assert_printable(shown);
        }
        pair.play(2);
    }
    answer
}

fn seeds() -> Vec<Vec<u8>> {
    let seeds = [
        format!("address [2001:db8::1]:4242#{}", "ab".repeat(32)),
        "address join code: 2345-6789-ACDE-FHJK-MNPR-TVWX@example.org".into(),
        "page https://example.org:8443/play/?a=b".into(),
        // The file's version is taken out before the settings are read.
        include_str!("../../kept/1/settings.toml").replace("version = 1", "settings "),
        format!("settings {}", toml::to_string(&UserSettings::default()).expect("it is a table")),
        "commands ban 10.0.0.0/8 2h rude\nmute Eve 1d\nunban\nunmute Eve\nbots 2\nstatus Eve"
            .into(),
        "commands /vote restart\n/help\nmode teams\nmap duel\nsay hi\nkick #1\nstatus".into(),
    ];
    seeds.map(Vec::from).into()
}
