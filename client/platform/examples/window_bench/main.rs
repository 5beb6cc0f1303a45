//! Starts a game on the X display, watches its window from outside, and prints what it measured
//! as one JSON object. The display must have no window manager.
//!
//! `window_bench target/release/cub3d maps/hub.cub --mute --size 1280x720`

#![allow(clippy::print_stdout, clippy::print_stderr, reason = "a tool for developers")]

#[cfg(target_os = "linux")]
mod watch;

#[cfg(target_os = "linux")]
fn main() -> watch::Fallible<()> {
    let mut command = std::env::args_os().skip(1);
    let program = command.next().ok_or("name the game's program, and then its flags")?;
    let mut game = watch::Game::start(std::process::Command::new(program).args(command))?;
    let start_ms = game.first_frame_ms()?;
    let (fps, cpu) = game.frame_rate_and_cpu_percent()?;
    let key_ms = game.median_key_to_frame_ms()?;
    game.hide()?;
    let (_, hidden_cpu) = game.frame_rate_and_cpu_percent()?;
    let peak_mib = game.peak_mib()?;
    println!(
        r#"{{"start_ms":{start_ms:.0},"fps":{fps:.0},"cpu":{cpu:.0},"key_ms":{key_ms:.1},"hidden_cpu":{hidden_cpu:.1},"peak_mib":{peak_mib:.0}}}"#
    );
    Ok(())
}

#[cfg(not(target_os = "linux"))]
fn main() {
    eprintln!("this benchmark needs Linux and an X display");
}
