//! The map maker's guide tells the truth.

use crate::support::*;
use cub3d_cub::{Code, Rules, Severity, Source, kit_names, load};
use cub3d_protocol::level::Form;

const GUIDE: &str = include_str!("../../../../docs/map-guide.md");

#[test]
fn each_example_loads_cleanly_or_as_the_guide_shows() {
    let folder = Folder::new();
    let options = options_with(|it| it.root = Some(folder.path("")));
    let examples = GUIDE.split("```cub ").skip(1).map(|example| {
        let (name, text) = example.split("```").next().unwrap().split_once('\n').unwrap();
        folder.write(name, text);
        (example, name, text)
    });
    let mut last = None;
    for (example, name, text) in Vec::from_iter(examples.filter(|it| it.1 != "base.cub")) {
        let mut report = load(&Source::Text { name: name.into(), text: text.into() }, &options);
        report.follow_elevators(|_, _| Ok(()));
        assert!(example.contains(report.to_string().trim_end()), "{report}");
        assert_eq!(report.diagnostics.is_empty(), !example.contains("```text"), "{name}");
        last = report.map;
    }
    let map = last.unwrap();
    assert!(matches!(kind(&map, 'd').form, Form::Door(_)));
    assert!(matches!(kind(&map, 'L').form, Form::Elevator(_)));
    assert_eq!(kind(&map, 'e').max_health, 60);
}

#[test]
fn each_key_of_logic_and_of_an_arsenal_is_in_an_example() {
    let examples: String =
        GUIDE.split("```cub ").skip(1).filter_map(|it| it.split("```").next()).collect();
    let keys = "SIGNAL MESSAGE ON_SIGNAL OFF_SIGNAL ON_SIGNAL_DELAY ON_SIGNAL_COUNT OFF_SIGNAL_ONCE \
        STARTS_ON ONCE RESET_DELAY ON_SPRITE ON_LIGHT ON_SOUND OFF_SOUND SLIDE SECRET F TO FLASH_SPRITE \
        SPAWNS SPAWN_COUNT SPAWN_DELAY SPAWN_LIMIT AMMO_TYPE MAX_AMMO PICKUP_AMMO MAGAZINE RELOAD \
        RELOAD_SOUND PIERCE KNOCKBACK RECOIL KICK BLAST_DAMAGE BLAST_PUSH";
    for key in keys.split_whitespace() {
        assert!(examples.contains(&format!("_{key} ")), "{key}");
    }
}

#[test]
fn the_list_of_codes_is_complete() {
    let (_, table) = GUIDE.split_once("## Diagnostic codes").unwrap();
    let rows: Vec<&str> = table.lines().filter(|line| line.starts_with("| `")).collect();
    assert_eq!(rows.len(), Code::ALL.len());
    for (row, code) in rows.iter().zip(Code::ALL) {
        let severity = match [Rules::Default, Rules::Strict].map(|rules| code.severity(rules)) {
            [Severity::Error, _] => "error",
            [_, Severity::Error] => "warning, or error if strict",
            _ => "warning",
        };
        assert!(row.starts_with(&format!("| `{code}` | {severity} |")), "{row}");
    }
}

#[test]
fn every_name_of_the_kit_is_shown() {
    let docs = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("../../docs");
    let (_, kit) = GUIDE.split_once("## The kit").unwrap();
    let kit = format!("{kit}{}", include_str!("../../../../docs/scenery.md"));
    for name in kit_names().iter().map(|it| &it.name) {
        assert!(kit.contains(&format!("`{name}`")), "{name}");
        let picture = format!("pictures/kit/{name}.png");
        assert_eq!(kit.contains(&picture), docs.join(&picture).exists(), "{name}");
    }
}
