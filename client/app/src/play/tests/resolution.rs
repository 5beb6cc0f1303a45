//! Holding the frame rate, on machines whose frames take as long as a test says.

use super::*;
use crate::settings::Resolution;
use cub3d_render::Canvas;

const SIZE: (usize, usize) = (480, 480);

impl TestShell {
    /// Runs frames whose work takes `ms` for the world's scale, and returns each scale in turn.
    fn scales(&mut self, seconds: f64, mut ms: impl FnMut(f64) -> f64) -> Vec<f64> {
        const FRAME: Duration = Duration::from_millis(100);
        let mut scales = vec![self.app.parts().1.world_scale()];
        for _ in 0..(seconds / FRAME.as_secs_f64()) as u32 {
            let work = Duration::from_secs_f64(ms(scales[scales.len() - 1]) / 1000.0);
            self.large_frame(vec![AppEvent::FrameTime(work)], FRAME);
            scales.push(self.app.parts().1.world_scale());
        }
        scales.dedup();
        scales
    }

    fn large_frame(&mut self, events: Vec<AppEvent>, elapsed: Duration) -> Vec<u32> {
        self.own.tick();
        let mut pixels = vec![0; SIZE.0 * SIZE.1];
        self.app.frame(events, elapsed, Some(&mut Canvas::new(&mut pixels, SIZE.0, SIZE.1)));
        pixels
    }
}

/// A machine that takes so long over all of the world's pixels, and 2 ms over the rest.
fn machine(ms: f64) -> impl Fn(f64) -> f64 {
    move |scale| 2.0 + ms * scale * scale
}

#[test]
fn a_slow_machine_gets_a_coarser_world_under_the_same_hud_until_it_has_room_again() {
    let mut shell = TestShell::in_hub();
    assert_eq!(shell.scales(6.0, machine(12.0)), [1.0]);
    let fine = shell.large_frame(Vec::new(), TICK);
    assert_eq!(shell.scales(5.0, machine(40.0)), [1.0, 2.0 / 3.0, 0.5]);
    let coarse = shell.large_frame(Vec::new(), TICK);

    // The left of the view's upper half has no HUD.
    let world = |frame: &[u32]| -> Vec<u32> {
        frame.chunks(SIZE.0).take(200).flat_map(|row| &row[..200]).copied().collect()
    };
    let is_doubled = |frame: &[u32]| world(frame).chunks(2).all(|pair| pair[0] == pair[1]);
    assert!(is_doubled(&coarse) && !is_doubled(&fine));
    let text = |frame: &[u32]| -> Vec<usize> {
        (0..frame.len()).filter(|at| frame[*at] == cub3d_render::palette::TEXT.pixel()).collect()
    };
    assert!(text(&fine).len() > 50);
    assert!(text(&coarse) == text(&fine));

    assert_eq!(shell.scales(8.0, machine(5.0)), [0.5, 2.0 / 3.0, 1.0]);
}

#[test]
fn hitches_and_a_load_that_hovers_at_the_limit_make_no_flutter() {
    let (mut shell, mut frame) = (TestShell::in_hub(), 0);
    let hitching = |_| {
        frame += 1;
        if frame % 30 < 4 { 200.0 } else { 5.0 }
    };
    assert_eq!(shell.scales(10.0, hitching), [1.0]);
    let hovering = |scale| {
        frame += 1;
        machine(if frame % 100 < 30 { 15.0 } else { 11.0 })(scale)
    };
    assert_eq!(shell.scales(40.0, hovering), [1.0, 2.0 / 3.0]);
}

#[test]
fn a_step_up_that_proves_too_dear_is_tried_ever_less_often() {
    let (mut shell, mut frame) = (TestShell::in_hub(), 0);
    // The whole picture is slow whenever it is back, but the step down is measured to save little.
    let mut slow_frames = 0;
    let treacherous = |scale| {
        frame += 1;
        slow_frames = if scale == 1.0 { frame + 5 } else { slow_frames };
        match scale {
            1.0 => 16.0,
            _ if frame <= slow_frames => 14.0,
            _ => 5.0,
        }
    };
    let rises = shell.scales(60.0, treacherous).len() / 2 - 1;
    assert_eq!(rises, 4, "after 3, 6, 12 and 24 seconds");
}

#[test]
fn the_picture_stays_whole_where_fewer_pixels_do_not_help() {
    let mut shell = TestShell::in_hub();
    assert_eq!(shell.scales(10.0, |_| 30.0), [1.0, 2.0 / 3.0, 0.5, 1.0]);
    assert_eq!(shell.app.affordable_scale(), 0.0);
    assert_eq!(shell.scales(1.0, |_| 5.0), [1.0]);
    assert_eq!(shell.app.affordable_scale(), 1.0);
}

#[test]
fn a_first_step_that_seems_to_save_nothing_does_not_stop_the_next() {
    let noisy = |scale| if scale > 0.5 { 30.0 } else { 20.0 };
    assert_eq!(TestShell::in_hub().scales(10.0, noisy), [1.0, 2.0 / 3.0, 0.5]);
}

#[test]
fn a_lower_frame_cap_leaves_more_time_and_a_hidden_window_is_not_judged() {
    let mut shell = TestShell::in_hub();
    shell.large_frame(Vec::new(), TICK);
    for _ in 0..200 {
        shell.own.tick();
        shell.app.frame(vec![AppEvent::FrameTime(Duration::from_secs(1))], TICK, None);
        assert_eq!(shell.app.affordable_scale(), 1.0);
    }
    shell.choose("Settings").select("Frame cap");
    (0..3).for_each(|_| shell.tap(Key::Left));
    assert_eq!(shell.app.frame_cap(), 30);
    assert_eq!(shell.scales(3.0, machine(25.0)), [1.0]);
}

#[test]
fn the_setting_fixes_the_resolution_and_is_saved() {
    let mut shell = TestShell::in_hub();
    shell.choose("Settings").select("Resolution").tap(Key::Right);
    assert_eq!(shell.scales(3.0, machine(40.0)), [1.0]);
    (0..2).for_each(|_| shell.tap(Key::Right));
    assert_eq!(shell.scales(5.0, machine(1.0)), [0.5]);
    (0..2).for_each(|_| shell.tap(Key::Escape));
    shell.until(|it| it.seen.saved.as_ref().is_some_and(|it| String::from(it.resolution) == "50%"));
}

#[test]
fn a_resolution_is_read_as_people_write_it_or_refused() {
    let read = |text: &str| Resolution::try_from(text.to_owned()).map(|it| it.0).ok();
    assert_eq!(["Auto", " 75 % ", "25"].map(read), [Some(None), Some(Some(75)), Some(Some(25))]);
    assert_eq!(["24%", "101%", "", "1920x1080"].map(read), [None; 4]);
}
