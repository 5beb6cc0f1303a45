//! What is drawn for other players, and the menu.

use cub3d_hud::*;
use cub3d_render::*;

const RED: Rgba = Rgba(255, 0, 0, 255);

fn drawn([width, height]: [usize; 2], draw: impl FnOnce(&mut Hud, &mut Canvas)) -> Vec<u32> {
    let mut pixels = vec![0; width * height];
    draw(&mut Hud::default(), &mut Canvas::new(&mut pixels, width, height));
    pixels
}

fn rows(count: usize, text: &str) -> Vec<MenuRow> {
    let entry = TextField { before_caret: text.into(), ..TextField::default() };
    let values = [
        MenuValue::Text(text.into()),
        MenuValue::Choice(text.into(), None),
        MenuValue::Gauge(text.into(), 0.5),
        MenuValue::TextField(entry),
    ];
    let row = |value| MenuRow { label: text.into(), value, help: text.into() };
    values.into_iter().cycle().take(count).map(row).collect()
}

#[test]
fn a_name_floats_over_its_player_and_is_hidden_behind_the_viewer() {
    let middle_column = |x, y| {
        let tag = NameTag { name: ColouredName { text: "Zoë", colour: RED }, x, y };
        let pixels = drawn([400, 300], |hud, canvas| {
            hud.draw_name_tags(canvas, &Camera::new(0.0, 0.0, 0.0), [tag].into_iter());
        });
        let columns = || (0..400 * 150).filter(|at| pixels[*at] == 0xFF_0000).map(|at| at % 400);
        Some((columns().min()? + columns().max()?).div_ceil(2))
    };
    // A cell at a depth of 4 spans 77 pixels.
    assert!(middle_column(4.0, 0.0).unwrap().abs_diff(200) <= 1);
    assert!(middle_column(4.0, 1.0).unwrap().abs_diff(277) <= 1);
    assert_eq!(middle_column(-4.0, 0.0), None);
}

fn flag_at(x: f64, y: f64) -> Waypoint {
    Waypoint { x, y, symbol: Symbol::Flag, colour: RED, label: Some("Take".into()) }
}

#[test]
fn names_and_waypoints_follow_the_horizon_and_a_waypoint_stays_in_view() {
    let first_rows = |pitch_degrees| {
        let camera = &Camera { pitch_degrees, ..Camera::new(0.0, 0.0, 0.0) };
        let tag = NameTag { name: ColouredName { text: "Zoë", colour: RED }, x: 4.0, y: 0.0 };
        let name = drawn([400, 300], |hud, it| hud.draw_name_tags(it, camera, [tag].into_iter()));
        let flag =
            drawn([400, 300], |hud, it| hud.draw_waypoints(it, camera, &[flag_at(9.0, 0.0)]));
        [name, flag].map(|it| it.iter().position(|pixel| *pixel == 0xFF_0000).map(|at| at / 400))
    };
    // Ten degrees are 54 pixels.
    assert_eq!(first_rows(10.0), first_rows(0.0).map(|row| Some(row.unwrap() + 54)));
    assert!(first_rows(30.0)[1].is_some() && first_rows(-30.0)[1].is_some());
}

#[test]
fn a_waypoint_out_of_the_view_is_at_the_edge_of_the_shorter_turn() {
    let fifth_of_the_view = |waypoint| {
        let pixels = drawn([640, 360], |hud, canvas| {
            hud.draw_waypoints(canvas, &Camera::new(0.0, 0.0, 0.0), &[waypoint]);
        });
        pixels.iter().position(|pixel| *pixel == 0xFF_0000).map(|at| at % 640 / 128)
    };
    let places = [(9.0, 0.0), (9.0, 4.0), (1.0, 9.0), (-9.0, 1.0), (-9.0, -1.0)];
    assert_eq!(places.map(|(x, y)| fifth_of_the_view(flag_at(x, y))), [2, 3, 4, 4, 0].map(Some));
    assert_eq!(fifth_of_the_view(Waypoint { label: None, ..flag_at(9.0, 0.0) }), None);
}

#[test]
fn the_hud_grows_with_its_setting_while_it_has_room_and_fills_an_upright_phone() {
    // The chat line's frame is 18 units high.
    let height = |view: [usize; 2], size| {
        let pixels = drawn(view, |hud, canvas| {
            hud.set_size(size);
            hud.draw_chat_entry(canvas, "", &TextField::default());
        });
        pixels.chunks(view[0]).filter(|row| row[view[0] / 4] != 0).count()
    };
    assert_eq!([0.5, 1.0, 1.5].map(|size| height([1280, 720], size)), [14, 29, 43]);
    assert_eq!([1.0, 1.5].map(|size| height([400, 860], size)), [18, 20]);
}

#[test]
fn a_long_menu_scrolls_to_its_selected_row() {
    let (rows, mut layout) = (rows(40, "Row"), MenuLayout::default());
    for selected in [0, 39, 20, 0] {
        let page = MenuPage { title: "Long", notice: None, rows: &rows, selected, keys: &[] };
        drawn([640, 360], |hud, canvas| hud.draw_menu(canvas, &page, &mut layout));
        assert!((0..360).any(|y| layout.row_at((100, y)) == Some(selected)), "row {selected}");
    }
}

#[test]
fn the_longest_text_fits_a_view_of_any_size() {
    let text = &"Wé".repeat(100);
    let (name, rows) = (ColouredName { text, colour: RED }, &rows(8, text));
    let notice = Notice { speaker: Some(name), text, colour: RED };
    for size in [[1, 1], [2, 900], [900, 2], [31, 17], [160, 1080], [3840, 2160]] {
        let pixels = drawn(size, |hud, canvas| {
            let (killer, opacity) = (Some(name), 1.0);
            let kill =
                KillLine { killer, weapon: Some(text), victim: name, highlighted: true, opacity };
            hud.draw_kill_feed(canvas, [kill].into_iter());
            hud.draw_notices(canvas, [notice].into_iter(), true);
            hud.draw_chat_entry(
                canvas,
                text,
                &TextField { after_caret: text.clone(), ..TextField::default() },
            );
            let below = hud.draw_headline(canvas, &Headline { title: text, text, opacity });
            let counts = &[("Secrets", u32::MAX, 0)];
            hud.draw_tally(
                canvas,
                &TallyCard { title: text, time: text, verdict: (text, true), counts, opacity },
                below,
            );
            let sides = Some([(u32::MAX, RED); 2]);
            let [clock, caption, question] = [(); 3].map(|()| text.clone());
            let flags =
                Some([true, false].map(|urgent| Badge { text: text.clone(), colour: RED, urgent }));
            hud.draw_standing(canvas, &Standing { clock, urgent: true, sides, caption, flags });
            hud.draw_vote(canvas, &VoteCard { question, ..VoteCard::default() });
            hud.draw_announcement(canvas, text, RED);
            let next_maps = &vec![MapOffer { name: text.clone(), ..MapOffer::default() }; 4];
            hud.draw_scoreboard(
                canvas,
                &Scoreboard { summary: text, next_maps, ..Default::default() },
            );
            let far = |x| Waypoint { label: Some(text.clone()), ..flag_at(x, 1e4) };
            hud.draw_waypoints(canvas, &Camera::new(0.0, 0.0, 0.0), &[1e-9, -3e4, 3e4].map(far));
            hud.draw_caption(canvas, text, text);
            let page = MenuPage {
                title: text,
                notice: Some(notice),
                rows,
                selected: 3,
                keys: &[(text, text)],
            };
            hud.draw_menu(canvas, &page, &mut MenuLayout::default());
        });
        assert!(pixels.iter().any(|pixel| *pixel != 0), "{size:?}");
    }
}
