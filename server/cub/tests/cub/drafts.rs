//! Maps as an editor sees them: built though invalid, and painted on.

use crate::support::{CLASSIC, faults};
use cub3d_cub::{Code, Draft, LoadReport, Options, Source, kit_names, load_draft};
use cub3d_protocol::level::Form;
use cub3d_sim::Cell;

const KIT: &str = "INCLUDE assets/kit/kit.cub\n";

fn read(text: &str) -> (LoadReport, Option<Draft>) {
    load_draft(&Source::Text { name: "a.cub".into(), text: text.into() }, &Options::default())
}

fn draft(text: &str) -> Draft {
    read(text).1.unwrap()
}

fn painted(grid: &str, cells: &[(i32, i32)], symbol: char) -> String {
    let cells: Vec<_> = cells.iter().map(|&(x, y)| Cell::new(x, y)).collect();
    let text = draft(&format!("{CLASSIC}\n{grid}")).paint(&cells, symbol, None).unwrap();
    text.strip_prefix(&format!("{CLASSIC}\n")).unwrap().to_owned()
}

fn with_name(text: &str, name: &str, cell: Cell) -> String {
    let draft = draft(text);
    let spelling = &draft.spellings[name];
    draft.paint(&[cell], spelling.symbol, spelling.declaration.as_deref()).unwrap()
}

#[test]
fn a_map_that_leaks_is_still_built() {
    let (report, draft) = read(&format!("{CLASSIC}1111\n1N00\n1111"));
    assert_eq!(faults(&report), "leak@8:4");
    assert!(report.map.is_none());
    assert_eq!(draft.unwrap().map.unwrap().spawns[0].cell, Cell::new(1, 1));
}

#[test]
fn a_stroke_changes_its_cells_and_nothing_else() {
    assert_eq!(painted("1111  \n1N00\n1111\n\n", &[(3, 1)], '1'), "1111  \n1N01\n1111\n\n");
}

#[test]
fn the_grid_grows_on_any_side() {
    let grid = "111\n1N1\n111";
    assert_eq!(painted(grid, &[(3, 2), (4, 2), (4, 3)], '1'), "111\n1N1\n11111\n    1");
    assert_eq!(painted(grid, &[(-1, 0), (-1, -1)], '1'), "1\n1111\n 1N1\n 111");
    assert!(draft(grid).paint(&[Cell::new(i32::MAX, i32::MIN)], '1', None).is_err());
}

#[test]
fn rubbing_out_shrinks_the_grid() {
    assert_eq!(painted("111\n1N11\n111\n1", &[(3, 1), (0, 3), (-1, -1)], ' '), "111\n1N1\n111");
}

#[test]
fn a_cell_is_found_among_tabs_spaces_and_commas() {
    let tabbed = "\t1111\n11111001\n1N000001\n11111111";
    assert_eq!(painted(tabbed, &[(5, 0)], '0'), "    1011\n11111001\n1N000001\n11111111");
    assert_eq!(painted("1 1 1 1\n1 N 0 1\n1 1 1 1", &[(2, 1)], '1'), "1 1 1 1\n1 N 1 1\n1 1 1 1");
    assert_eq!(painted("1,1,1,1\n1,N,0,1\n1,1,1,1", &[(2, 1)], '1'), "1,1,1,1\n1,N,1,1\n1,1,1,1");
}

#[test]
fn a_name_is_declared_once_and_only_where_it_must_be() {
    let room = "# The grid\n11111\n1N001\n11111";
    let with_kit = with_name(&format!("{KIT}\n{room}"), "gunner", Cell::new(2, 1));
    assert_eq!(with_kit, format!("{KIT}\n# The grid\n11111\n1Ne01\n11111"));

    let once = with_name(&format!("{CLASSIC}\n{room}"), "gunner", Cell::new(2, 1));
    let twice = with_name(&once, "gunner", Cell::new(3, 1));
    assert_eq!(twice, format!("{CLASSIC}e_LIKE gunner\n\n# The grid\n11111\n1Nee1\n11111"));
}

#[test]
fn a_symbol_that_the_map_uses_keeps_its_meaning() {
    let cell = Cell::new(2, 1);
    let text = with_name(&format!("{CLASSIC}\n111111\n1N00e1\n111111"), "gunner", cell);
    assert!(text.ends_with("A_LIKE gunner\n\n111111\n1NA0e1\n111111"), "{text}");
    let text = with_name(&format!("R 1920 1080\n{CLASSIC}\n11111\n1N001\n11111"), "red-door", cell);
    assert!(text.contains("A_LIKE red-door"), "{text}");
}

#[test]
fn each_name_paints_the_thing_that_it_names() {
    let cell = Cell::new(2, 1);
    let thing = |text: &str| {
        let (report, _) = read(text);
        // A teleporter and a sinking wall each wait for a second stroke.
        let is_half_done = |code| matches!(code, Code::NoTeleportEnd | Code::UnsentSignal);
        assert!(report.diagnostics.iter().all(|it| is_half_done(it.code)), "{text}\n{report}");
        let map = report.map.unwrap();
        let placed = map.spawns.iter().chain(&map.placements).find(|it| it.cell == cell);
        let kind = placed.map_or(map.level.kind_at(cell), |it| map.level.kind(it.kind));
        let detail = match &kind.form {
            Form::Drop(drop) => {
                drop.item.map(|it| map.level.item(it).name.clone()).map(|it| format!("{it:?}"))
            }
            Form::Character(it) => Some(format!("{:?} {:?}", it.name, it.sprint)),
            Form::Door(door) => Some(format!("{:?} {}", door.direction, door.key.is_some())),
            Form::Wall(wall) => {
                Some(map.level.files[usize::from(wall.faces[0].frames[0].0)].hash.to_string())
            }
            _ => None,
        };
        (std::mem::discriminant(&kind.form), kind.hard, detail, placed.map(|it| it.yaw))
    };
    for header in [KIT, CLASSIC] {
        for name in kit_names().iter().map(|it| &it.name).filter(|it| *it != "wall") {
            let painted = with_name(&format!("{header}\n11111\n1N001\n11111"), name, cell);
            let declared = format!("{header}X_LIKE {name}\n\n11111\n1NX01\n11111");
            assert_eq!(thing(&painted), thing(&declared), "{name}");
        }
    }
}
