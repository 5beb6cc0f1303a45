//! Maps that were written for other projects' games.

use crate::support::*;
use cub3d_assets::Picture;
use cub3d_cub::{LoadReport, Map, Role, Rules, UnknownAs};
use cub3d_protocol::level::{Form, Sprite, Surface};
use cub3d_sim::{Angle, Cell};

const BLACK: u32 = 0xFF00_0000;
const RED: u32 = 0xFFFF_0000;
const BLUE: u32 = 0xFF00_00FF;
const MAGENTA: u32 = 0xFFFF_00FF;

/// Rows are parted by `/`.
fn grid(rows: &str) -> LoadReport {
    classic(&rows.replace('/', "\n"))
}

/// Such as `D door, X prop`.
#[track_caller]
fn assumed(report: &LoadReport) -> String {
    assert!(report.is_valid(), "{report}");
    let each = report.assumed.iter().map(|(symbol, class)| format!("{symbol} {class}"));
    each.collect::<Vec<_>>().join(", ")
}

/// Each grid, with what its symbols are taken for.
const GRIDS: [(&str, &str); 22] = [
    ("1111111/100X001/1E000Z1/10K0001/1111111", "K prop, X prop, Z prop"),
    ("11111111111/10011111001/1E000h000s1/10011111031/11111111111", "3 prop, h prop, s prop"),
    ("1111111111/1001001001/1E0200|001/1001001001/1111111111", "2 door, | door"),
    ("1111111111/1001001001/1E0C00O001/1001001001/1111111111", "C door, O door"),
    ("1111111/1001001/1E0P001/100P001/1001001/1111111", "P door"),
    ("1111111/1000001/1E0A0d1/1000001/1111111", "A prop, d prop"),
    ("111111111/1E00d0001/111111111", "d door"),
    ("11111111111/1Ea11111001/10000A00001/10011111001/11111111111", "A door, a prop"),
    ("11111/10001/1ED01/10001/11111", "D door"),
    ("11D11/1E001/11111", "D wall"),
    ("22222/3E004/55555", "2 wall, 3 wall, 4 wall, 5 wall"),
    ("111111111/1E0000001/102222201/100000001/111111111", "2 wall"),
    ("111111111/1E0000001/111111101/102222201/111111111", "2 prop"),
    ("1111111/1E.o..1/1.111.1/1.0...1/1111111", ". pickup, o prop"),
    ("#####/#P..#/#...#/#####", "# wall, . floor, P spawn"),
    ("1111111/1E0~~~1/10~~~~1/1~~~~~1/1111111", "~ floor"),
    ("111111/1E*@)1/111111", ") pickup, * pickup, @ pickup"),
    ("11111/1e001/11111", "e spawn"),
    ("11111/10001/1Ne>1/10001/11111", "> prop, e prop"),
    ("AAEEEBB/A00000B/A>0000E/A00000B/AAEEEBB", "> spawn, A wall, B wall, E wall"),
    ("WWWWW/W0N0W/WWWWW", "W wall"),
    ("1 1 1 1 1/1 0 0 0 1/1 N 0 X 1/1 0 0 0 1/1 1 1 1 1", "X prop"),
];

#[test]
fn a_symbol_is_judged_by_where_it_stands() {
    for (rows, expected) in GRIDS {
        assert_eq!(assumed(&grid(rows)), expected, "{rows}");
    }
}

#[test]
fn each_guess_is_one_warning_whose_line_settles_it() {
    for (rows, _) in GRIDS {
        let guessed = grid(rows);
        assert_eq!(guessed.diagnostics.len(), guessed.assumed.len(), "{guessed}");
        let lines = guessed.diagnostics.iter().map(|it| it.help.split('`').nth(1).unwrap());
        let lines = lines.collect::<Vec<_>>().join("\n");
        let settled = classic(&format!("{lines}\n{}", rows.replace('/', "\n")));
        assert_eq!((faults(&settled), assumed(&settled)), Default::default(), "{rows}");
        let (guessed, settled) = (valid(guessed), valid(settled));
        let forms = |map: &Map| {
            let kinds = map.level.cells.iter().map(|id| map.level.kind(*id));
            kinds.map(|it| (std::mem::discriminant(&it.form), it.hard)).collect::<Vec<_>>()
        };
        assert_eq!(forms(&guessed), forms(&settled), "{rows}");
        assert_eq!((guessed.spawns, guessed.placements), (settled.spawns, settled.placements));
    }
}

#[test]
fn a_guessed_thing_can_be_walked_through() {
    let map = valid(grid("11111111/10000001/1EXYZAB1/10000001/11111111"));
    assert!("XYZAB".chars().all(|symbol| !kind(&map, symbol).hard));
}

#[test]
fn a_guessed_spawn_faces_as_its_symbol_says() {
    let facings =
        [("n^", Angle::NORTH), ("sv", Angle::SOUTH), ("e>", Angle::EAST), ("w<", Angle::WEST)];
    for (symbols, yaw) in facings {
        for symbol in symbols.chars() {
            let spawns = valid(grid(&format!("111/1{symbol}1/111"))).spawns;
            assert_eq!((spawns.len(), spawns[0].yaw), (1, yaw), "{symbol}");
        }
    }
}

#[test]
fn a_guess_never_opens_the_map() {
    let role = |rows, x, y| {
        let report = grid(rows);
        assert!(report.is_valid(), "{report}");
        report.plan.unwrap().role(Cell::new(x, y))
    };
    let things = "111X111/1000001/10X0X01/1E00001/1111111";
    assert_eq!((role(things, 3, 0), role(things, 2, 2)), (Role::Wall, Role::Prop));
    assert_eq!(role("0000000/011D110/01E0010/0111110/0000000", 3, 1), Role::Wall);
}

#[test]
fn a_guessed_wall_opens_where_it_would_seal_off_a_room() {
    let map = valid(grid("2222222/2E02002/2222222"));
    let Form::Door(door) = &map.level.kind_at(Cell::new(3, 1)).form else { panic!() };
    let Form::Wall(wall) = &map.level.kind_at(Cell::new(0, 1)).form else { panic!() };
    assert!(wall.faces.contains(&door.leaf) && map.level.kind_at(Cell::new(3, 1)).targetable);
}

#[test]
fn a_real_leak_stays_an_error_at_its_gap() {
    for (rows, expected) in [
        ("111111111/100100001/1E0D00001/100100001/111111011", "assumed-symbol@9:4, leak@11:7"),
        ("11N11/10001/11111", "leak@7:3"),
        ("111111111111/1E         1/1          1/11111111 111", "leak@10:9"),
        ("111111111/1E      1/1111111 1/1       1/1/111111111", "leak@11:9"),
        ("11111111/1E     1/1      1/11   111", "leak@10:3"),
        ("\t11111/    1E001/\t10001/    11011", "leak@10:7"),
        ("1 1 1 1/1 N 0 0/1 1 1 1", "leak@8:7"),
    ] {
        assert_eq!(faults(&grid(rows)), expected, "{rows}");
    }
}

#[test]
fn the_flag_overrides_every_guess_but_the_spawn() {
    for (unknown_as, class) in [(UnknownAs::Floor, "floor"), (UnknownAs::Wall, "wall")] {
        let options = options_with(|it| it.unknown_as = Some(unknown_as));
        let report = load_with("1111111\n1e0X2D1\n1111111", &options);
        assert_eq!(assumed(&report), format!("2 {class}, D {class}, X {class}, e spawn"));
    }
}

#[test]
fn nothing_is_guessed_with_the_kit_the_bonus_alphabet_or_strict_rules() {
    let rows = "11111\n1E0X1\n1h001\n11111";
    assert_eq!(assumed(&classic(rows)), "X prop, h prop");
    for key in ["ALPHABET BONUS", "INCLUDE assets/kit/doors.cub"] {
        let report = classic(&format!("{key}\n{rows}"));
        assert_eq!(faults(&report), "unknown-symbol@9:4, assumed-symbol@10:2");
        assert_eq!(report.assumed[&'h'], "wall");
    }
    let strict = judge(&format!("{CLASSIC}{rows}"), Rules::StrictBonus);
    assert_eq!(faults(&strict), "unknown-symbol@8:4");
    let asked = classic(&format!("INCLUDE assets/kit/doors.cub\nALPHABET GUESSED\n{rows}"));
    assert_eq!(assumed(&asked), "X prop, h prop");
}

#[test]
fn other_ways_to_lay_a_grid_out_give_the_same_cells() {
    let cells = |rows: &str| {
        let report = grid(rows);
        assert!(report.is_valid(), "{report}");
        let level = valid(report).level;
        let symbols = level.cells.iter().map(|id| level.kind(*id).symbol).collect::<String>();
        symbols.split_whitespace().collect::<String>()
    };
    for rows in [
        "\t1111/    1E01/\t1111",
        "\t1111/        1E01/  \t1111",
        "1 1 1 1/1 E 0 1/1 1 1 1",
        "1,1,1,1/1,E,0,1/1,1,1,1",
        "A story, of some length./> In two parts/1111/1E01/1111",
        "1111/1E01/1111//Made in a week, with love",
    ] {
        assert_eq!(cells(rows), "111110011111", "{rows}");
    }
    assert_eq!(cells("111/1E1/111//111/101/111"), "111101111".repeat(2));
}

struct Project(Folder);

impl Project {
    /// With pictures of one colour each, whose height tells them apart.
    fn with(names: &[&str]) -> Project {
        let folder = Folder::new();
        for (index, name) in names.iter().enumerate() {
            folder.write(name, xpm(index + 1, "red"));
        }
        Project(folder)
    }

    fn draw(&self, name: &str, width: u32, pixels: &[u32]) {
        let height = pixels.len() as u32 / width;
        self.0.write(name, Picture { width, height, pixels: pixels.to_vec() }.to_png().unwrap());
    }

    fn load(&self, header: &str, rows: &str) -> LoadReport {
        self.0.load("a.cub", format!("{header}\n\n{}", rows.replace('/', "\n")))
    }
}

fn frames(map: &Map, sprite: &Sprite) -> Vec<Picture> {
    sprite.frames.iter().map(|it| Picture::decode(&map.files[usize::from(it.0)]).unwrap()).collect()
}

/// Which of a project's pictures a sprite shows, from 1.
fn which(map: &Map, sprite: &Sprite) -> Vec<u32> {
    frames(map, sprite).iter().map(|frame| frame.height).collect()
}

fn front(map: &Map, symbol: char) -> &Sprite {
    match &kind(map, symbol).form {
        Form::Wall(wall) => &wall.faces[0],
        Form::Door(door) => &door.leaf,
        Form::Billboard(look) => &look.still.views[0],
        Form::Drop(drop) => &drop.look.still.views[0],
        Form::Character(character) => &character.look.still.views[0],
        other => panic!("{other:?}"),
    }
}

const TWO_ROOMS: &str = "1111111/1001001/1E0D001/1001001/1111111";

#[test]
fn floors_ceilings_and_doors_are_found_under_other_keys() {
    let project = Project::with(&["a.xpm", "b.xpm", "c.xpm", "door_open.xpm", "door_shut.xpm"]);
    for (header, door) in [
        ("F 1,2,3\nC 4,5,6\nFT a.xpm\nCT b.xpm\nDR c.xpm", 3),
        ("FLOOR a.xpm\nCEILING_TEXTURE b.xpm\nDOOR_OPEN a.xpm\nDOOR_CLOSED c.xpm", 3),
        ("FO a.xpm\nCI b.xpm\nOD door_open.xpm\nCD door_shut.xpm", 5),
    ] {
        let map = valid(project.load(header, TWO_ROOMS));
        let area = map.level.atmosphere.areas[0];
        let (Surface::Picture(floor), Surface::Picture(ceiling)) = (area.floor, area.ceiling)
        else {
            panic!("{header}")
        };
        let shown = [&Sprite::still(floor), &Sprite::still(ceiling), front(&map, 'D')];
        assert_eq!(shown.map(|it| which(&map, it)[0]), [1, 2, door], "{header}");
    }
    let map = valid(project.load("F 1,2,3\nFT lost.xpm", TWO_ROOMS));
    assert!(matches!(map.level.atmosphere.areas[0].floor, Surface::Colour(it) if it.2 == 3));
}

#[test]
fn pictures_go_to_the_symbols_that_they_are_named_for() {
    let project = Project::with(&["a.xpm", "b.xpm", "zombie.xpm", "coin.xpm", "gun.xpm"]);
    for (header, [first, second], expected, pictures) in [
        ("SP M a.xpm 1 1\nS1 b.xpm", ['M', '3'], "3 prop, M prop", [1, 2]),
        ("S a.xpm\nS1 b.xpm", ['2', '3'], "2 prop, 3 prop", [1, 2]),
        ("W3 b.xpm\nW2 a.xpm", ['2', '3'], "2 wall, 3 wall", [1, 2]),
        ("Z zombie.xpm\nB_k coin.xpm", ['Z', 'k'], "Z enemy, k pickup", [3, 4]),
        ("M zombie.xpm\nK1 coin.xpm\nK2 a.xpm", ['m', 'K'], "K pickup, m enemy", [3, 4]),
        ("GUN gun.xpm\nSPRITE_BOSS a.xpm\nX2 b.xpm", ['B', 'X'], "B enemy, X prop", [1, 2]),
        ("S a.xpm\nGUN gun.xpm\nBS b.xpm", ['2', '3'], "2 prop, 3 prop", [1, 2]),
    ] {
        let rows = format!("1111111/1000001/1E{first}0{second}01/1000001/1111111");
        let report = project.load(header, &rows);
        assert_eq!(assumed(&report), expected, "{header}");
        let map = valid(report);
        assert_eq!([first, second].map(|it| which(&map, front(&map, it))[0]), pictures, "{header}");
    }
}

#[test]
fn a_path_on_its_own_line_is_the_next_frame() {
    let project = Project::with(&["a.xpm", "b.xpm"]);
    for header in ["W1 a.xpm\nb.xpm", "NO a.xpm\n  ./b.xpm", "NO a.xpm b.xpm"] {
        let map = valid(project.load(header, "111/1N1/111"));
        assert_eq!(which(&map, front(&map, '1')), [1, 2], "{header}");
        assert!(front(&map, '1').looped && front(&map, '1').frame_ms > 0);
    }
}

#[test]
fn numbers_after_a_path_cut_a_sheet_into_frames() {
    let project = Project::with(&[]);
    project.draw("sheet.png", 4, &[RED, RED, BLUE, BLUE, RED, RED, BLUE, BLUE]);
    for (numbers, expected, frame_ms) in [
        ("2,2 250", &[vec![RED; 4], vec![BLUE; 4]][..], 250),
        ("0.5 N 2", &[vec![RED; 4], vec![BLUE; 4]], 100),
        ("64,64 10", &[[RED, RED, BLUE, BLUE].repeat(2)], 0),
    ] {
        let map = valid(project.load(&format!("NO sheet.png {numbers}"), "111/1N1/111"));
        let pixels = frames(&map, front(&map, '1')).into_iter().map(|frame| frame.pixels);
        assert_eq!((&*Vec::from_iter(pixels), front(&map, '1').frame_ms), (expected, frame_ms));
    }
}

#[test]
fn a_sprites_backdrop_is_clear_unless_it_has_its_own_alpha() {
    let ring = |outside, inside| {
        let rows =
            [[outside; 5], [outside, RED, RED, RED, outside], [outside, RED, inside, RED, outside]];
        [0, 1, 2, 1, 0].map(|row| rows[row]).concat()
    };
    let project = Project::with(&[]);
    for (drawn, shown) in [
        (ring(BLACK, BLACK), ring(0, BLACK)),
        (ring(MAGENTA, MAGENTA), ring(0, 0)),
        (ring(BLACK, 0), ring(BLACK, 0)),
        (vec![BLUE; 25], vec![BLUE; 25]),
    ] {
        project.draw("a.png", 5, &drawn);
        let map = valid(project.load("S a.png\nNO a.png", "11111/10001/1N201/10001/11111"));
        assert_eq!(frames(&map, front(&map, '2'))[0].pixels, shown);
        assert_eq!(frames(&map, front(&map, '1'))[0].pixels, drawn, "a wall keeps all of it");
    }
}

#[test]
fn a_repeated_key_stays_an_error() {
    assert_eq!(faults(&classic(&format!("NO a.xpm 64,64 10\n{ROOM}"))), "repeated-key@7:1");
}

#[test]
fn a_row_that_is_commented_out_beside_a_closed_grid_is_no_part_of_it() {
    let map = cub3d_cub::load_text("#10001\n11111\n1N0X1\n11111\n#10001\nthe end").unwrap();
    assert_eq!((map.level.width, map.level.height), (5, 3));
}
