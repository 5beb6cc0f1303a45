//! Map text, and the zips and packs that it comes in.

use crate::pair::Pair;
use crate::{Target, assert_printable, joined, pieces};
use cub3d_cub::{MemoryFiles, Options, PACK_MANIFEST, Rules, Source, Tour};
use cub3d_cub::{load, load_draft, load_grid, write_zip};
use cub3d_host::HostedMap;
use std::io::Cursor;
use std::sync::LazyLock;

pub const MAP: Target = Target { name: "map", check: check_map, seeds: map_seeds };
pub const PACK: Target = Target { name: "pack", check: check_pack, seeds: pack_seeds };

const ROOM: &str = "NO a.xpm\nSO a.xpm\nWE a.xpm\nEA a.xpm\nF 1,2,3\nC 4,5,6\n\n1111\n1N01\n1111\n";

/// Any text gets a verdict that can be shown, the strict rules only ever refuse more, and a valid
/// map can be joined.
fn check_map(input: &[u8]) -> bool {
    let source = Source::from_reader("fuzz.cub", input).expect("it is short");
    let options = |rules| Options { rules, skip_assets: true, ..Options::default() };
    let (default, _) = load_draft(&source, &options(Rules::Default));
    let strict = load(&source, &options(Rules::StrictBonus));
    assert!(default.is_valid() || !strict.is_valid());
    for report in [&default, &strict, &load_grid(&source, &options(Rules::Strict))] {
        assert_printable(&report.to_string());
        assert_eq!(report.is_valid(), report.map.is_some());
    }
    let Some(map) = default.map else { return false };
    let mut pair = Pair::new(HostedMap::new(map), |_| {});
    pair.play(20);
    assert!(pair.session.game().is_some());
    true
}

/// The guide's maps between them use most keys.
fn map_seeds() -> Vec<Vec<u8>> {
    let blocks = include_str!("../../../docs/map-guide.md").split("```cub ").skip(1);
    let maps = blocks.filter_map(|block| Some(block.split_once('\n')?.1.split_once("```")?.0));
    let maps = maps.map(|map| map.replace("INCLUDE base.cub", "F 1,2,3\nC 4,5,6"));
    let valid = maps.filter(|map| cub3d_cub::load_text(map).is_ok());
    valid.chain([ROOM.into()]).map(Vec::from).collect()
}

/// An input is a zip, or else names and contents by turns. A checksum would stop most edits to those.
fn check_pack(input: &[u8]) -> bool {
    static FILES: LazyLock<MemoryFiles> = LazyLock::new(MemoryFiles::default);
    let mut zip = input.to_vec();
    if !input.starts_with(b"PK") {
        let pieces: Vec<_> = pieces(input).collect();
        let named = pieces.chunks_exact(2).map(|it| (String::from_utf8_lossy(it[0]).into(), it[1]));
        zip.clear();
        if write_zip(Cursor::new(&mut zip), &named.collect()).is_err() {
            return false;
        }
    }
    FILES.start("fuzz.zip");
    let open = || {
        FILES.set_zip(zip)?;
        let (collection, options) =
            (FILES.collection(), Options { files: &*FILES, ..Options::default() });
        let best = collection.rank(collection.maps(&options)?, &options).into_iter().next();
        let start = collection.start(&*FILES)?.map(Into::into).or(best.map(|it| it.path));
        let start = start.ok_or_else(|| collection.fault("holds no map"))?;
        std::io::Result::Ok(Tour::from(&Source::File(start), &options).reports)
    };
    let Ok(reports) = open().inspect_err(|it| assert_printable(&it.to_string())) else {
        return false;
    };
    reports.iter().for_each(|report| assert_printable(&report.to_string()));
    reports[0].is_valid()
}

fn pack_seeds() -> Vec<Vec<u8>> {
    let first = "INCLUDE ../walls.cub\nL_TYPE ELEVATOR\nL_MAP_PATH ../next.cub\n\n1111\n1N0L\n1111";
    let named = [
        [PACK_MANIFEST, "version = 1\nmap = 'maps/first.cub'"],
        ["maps/first.cub", first],
        ["walls.cub", "NO art/a.xpm\nSO ./A.XPM\nWE a.xpm\nEA art\\a.xpm\nF 1,2,3\nC 4,5,6"],
        ["next.cub", ROOM],
        ["art/a.xpm", crate::media::XPM],
    ];
    vec![joined(named.concat()), include_bytes!("../../kept/1.zip").into()]
}
