//! What `cub3d-server check` writes, and where.

use std::fs;
use std::path::Path;
use std::process::Command;

fn check(folder: &Path, line: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_cub3d-server"));
    command.arg("check").args(line.split(' ')).current_dir(folder);
    command
}

#[test]
fn a_plan_replaces_only_a_png_file_that_the_map_does_not_need() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name| folder.path().join(name);
    image::RgbImage::new(4, 4).save(path("wall.png")).unwrap();
    fs::copy(path("wall.png"), path("plan.png")).unwrap();
    fs::write(path("a.cub"), "NO wall.png\n").unwrap();
    fs::write(path("b.cub"), "INCLUDE a.cub\n111\n1N1\n111\n").unwrap();
    for (output, flags) in
        [("a.cub", ""), ("b.cub", ""), ("wall.png", ""), ("wall.png", " --no-assets")]
    {
        let before = fs::read(path(output)).unwrap();
        let ran = check(folder.path(), &format!("--png {output} b.cub{flags}")).output().unwrap();
        let errors = String::from_utf8(ran.stderr).unwrap();
        assert!(!ran.status.success() && errors.contains("choose another name"), "{errors}");
        assert_eq!(fs::read(path(output)).unwrap(), before);
    }
    assert!(check(folder.path(), "--png plan.png b.cub").output().unwrap().status.success());
    assert_ne!(fs::read(path("plan.png")).unwrap(), fs::read(path("wall.png")).unwrap());
}

#[test]
fn a_failure_keeps_its_status_when_nobody_reads_about_it() {
    let folder = tempfile::tempdir().unwrap();
    for (line, status) in [("- -", 2), (".", 1), ("--png plan.png absent.cub", 1)] {
        let gone = || std::io::pipe().unwrap().1;
        let ended = check(folder.path(), line).stdout(gone()).stderr(gone()).status().unwrap();
        assert_eq!(ended.code(), Some(status), "{line}");
    }
}
