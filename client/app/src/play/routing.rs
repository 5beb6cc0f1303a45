//! Where each press goes: to the menu, the chat line or a question, and failing those to a seat.

use super::Play;
use super::company::next_map_choice;
use super::prompts::{Chat, Confirmation};
use crate::app::AppContext;
use crate::input::{Action, Control, InputRequest, TouchEvent};
use crate::menu::{Gesture, Gestures, MenuAction, MenuContext};
use crate::scene;
use crate::settings::Within;
use crate::shell::AppRequest;
use crate::stored::SaveName;
use cub3d_input::{Button, Key, MouseButton, PadButton, PadEvent, PadId, WindowEvent};
use cub3d_protocol::{Cheat, Request, Sides};
use cub3d_render::palette;

/// In percent.
const SENSITIVITY_STEP: i64 = 10;

impl Play {
    pub(super) fn window_event(&mut self, event: WindowEvent, cx: &mut AppContext) {
        use WindowEvent::{FocusLost, Pressed, Released, Wheel};
        let (is_menus, keys) = (self.menu_takes(event), &cx.settings.bindings.keyboard);
        match event {
            Pressed(button) if is_menus && self.menu.is_listening() => {
                return self.gesture(Gesture::Bind(Control::Button(button)), cx);
            }
            Pressed(key @ Button::Key(Key::F11))
                if is_menus && keys.action_of(key) == Some(Action::Fullscreen) => {}
            _ if is_menus => {
                let gesture = self.gestures.window(event);
                let gesture = self.own_key_gesture(event).or(gesture);
                gesture.into_iter().for_each(|it| self.gesture(it, cx));
                // A second player's key may have gone down before the menu took it.
                if !matches!(event, Released(_) | FocusLost) {
                    return;
                }
            }
            _ if let Some(chat) = &mut self.chat => {
                if let Released(button) = event {
                    chat.release(button);
                }
                match Gestures::default().window(event) {
                    Some(Gesture::WantPaste) => cx.shell.request(AppRequest::Paste),
                    gesture => gesture.into_iter().for_each(|it| self.chat_gesture(it)),
                }
                // During chat, the mouse still turns the player.
                if matches!(event, Pressed(_) | Wheel(_)) {
                    return;
                }
            }
            Pressed(button) if self.intercept(Control::Button(button), cx) => return,
            _ => {}
        }
        let request = self.seats.inputs.window_event(event);
        self.grant(request, cx);
    }

    pub(super) fn pad_event(&mut self, pad: PadId, event: PadEvent, cx: &mut AppContext) {
        match event {
            // A pad is read whichever window has the focus, and a press is not meant for them all.
            PadEvent::Pressed(_) | PadEvent::Moved { .. } if !cx.shell.has_focus() => return,
            PadEvent::Pressed(button) if self.menu_takes_pad(pad) && self.menu.is_listening() => {
                return self.gesture(Gesture::Bind(Control::Pad(pad, button)), cx);
            }
            _ if self.menu_takes_pad(pad) => {
                self.gestures.gamepad(pad, event).into_iter().for_each(|it| self.gesture(it, cx));
                if event != PadEvent::Unplugged {
                    return;
                }
            }
            PadEvent::Pressed(button) if self.intercept(Control::Pad(pad, button), cx) => return,
            _ => {}
        }
        let request = self.seats.inputs.pad_event(pad, event);
        self.grant(request, cx);
    }

    pub(super) fn touch_event(&mut self, event: TouchEvent, cx: &mut AppContext) {
        match event {
            TouchEvent::Scroll(rows) if self.chat.is_some() => self.feed.scroll(-rows),
            TouchEvent::Scroll(rows) => self.menu.scroll(rows),
            TouchEvent::Pressed(action) if self.menu_covers(0) && self.menu.is_listening() => {
                return self.gesture(Gesture::Bind(Control::Touch(action)), cx);
            }
            TouchEvent::Pressed(_) if self.menu_covers(0) => {
                return self.gesture(Gesture::Back, cx);
            }
            TouchEvent::Pressed(_) if self.chat.is_some() => {
                return self.chat_gesture(Gesture::Back);
            }
            TouchEvent::Pressed(action) if self.intercept(Control::Touch(action), cx) => return,
            _ => {}
        }
        let request = self.seats.inputs.touch_event(event);
        self.grant(request, cx);
    }

    /// Gives a gesture to the menu.
    pub(super) fn gesture(&mut self, gesture: Gesture, cx: &mut AppContext) {
        match gesture {
            Gesture::WantPaste => cx.shell.request(AppRequest::Paste),
            gesture => self.update_menu(Some(gesture), cx),
        }
    }

    pub(super) fn update_menu(&mut self, gesture: Option<Gesture>, cx: &mut AppContext) {
        let (session, may_change_settings) = (self.servers.session(), gesture.is_some());
        let context = MenuContext {
            server_kind: self.servers.current().kind,
            is_campaign: session.game().is_none_or(|game| game.mode().is_campaign),
            map: session.game().map_or("", |game| &game.level().name),
            is_paused: session.is_paused(),
            is_watching: session.watching().is_some(),
            session: Some(session),
            seats: self.seats.taken().collect(),
            others: scene::watchable(session).collect(),
            hosted: self.servers.hosted(),
            saves: &self.saves,
            audience: &self.audience,
            route: self.servers.route(),
            lost: self.servers.lost(),
            catalog: &self.catalog,
            pad: self.gestures.pad,
            shell: &cx.shell,
        };
        let action = self.menu.update(gesture, &mut cx.settings, &context);
        let AppContext { settings, shell, .. } = cx;
        if may_change_settings {
            self.seats.apply(settings);
        }
        let Some(action) = action else { return };
        match action {
            MenuAction::Connect(destination) => return self.connect(destination, cx),
            MenuAction::OpenMap(place) => return self.open_map(place, cx),
            MenuAction::Save(name) => return self.save(name, cx),
            MenuAction::Load(id) => return self.load(id, cx),
            MenuAction::Delete(id) => return self.delete(id, cx),
            MenuAction::Seek(sought) => return self.seek(sought, cx),
            MenuAction::Open(sought, path) => {
                return shell.request(AppRequest::Open(sought, Some(path)));
            }
            MenuAction::Copy(text) => return shell.request(AppRequest::Copy(text)),
            MenuAction::Quit => return shell.request(AppRequest::Quit),
            MenuAction::Resume => {}
            MenuAction::GoToHub => {
                self.servers.go_to_hub(self.seats.user_infos(settings), shell);
                return self.menu.open_title();
            }
            MenuAction::Send(request) => self.servers.session_mut().request(request),
            MenuAction::CallVote(seat, motion) => {
                self.servers.session_mut().call_vote(seat, motion)
            }
            MenuAction::SayToTeam(seat, text) => {
                self.servers.session_mut().say_to_team(seat, &text)
            }
            MenuAction::SetIgnored(name, is_ignored) => {
                return self.servers.session_mut().set_ignored(&name, is_ignored);
            }
            MenuAction::AddPlayer => self.add_seat(None, cx),
            MenuAction::RemovePlayer(seat) => self.remove_seat(seat),
        }
        self.close_menu(cx);
    }

    /// Returns whether the press was for something other than a seat.
    fn intercept(&mut self, pressed: Control, cx: &mut AppContext) -> bool {
        if self.failure.is_some() {
            // Not any press, since the player may be in the middle of a fight.
            let is_start = matches!(pressed, Control::Pad(_, PadButton::Start));
            if is_start || pressed == Control::Button(Button::Key(Key::Escape)) {
                cx.shell.request(AppRequest::Quit);
            }
            return true;
        }
        let session = self.servers.session_mut();
        if let Some(asked) = self.confirmation
            && let Some(yes) = asked.answer(pressed)
        {
            self.confirmation = None;
            match asked.action {
                Action::FirstMap if yes => session.request(Request::GoToFirstMap),
                Action::Restart if yes => session.request(Request::Restart),
                Action::Leave if yes => self.remove_seat(asked.seat),
                _ => {}
            }
            return true;
        }
        let request = match self.seats.inputs.action_of(pressed) {
            Some(action) if let Some(choice) = next_map_choice(session, action) => Some(choice),
            Some(Action::Trigger) => scene::next_to_watch(session).map(Request::Watch),
            Some(Action::Use) => session.watching().map(|_| Request::Play),
            _ => None,
        };
        let is_click = pressed == Control::Button(Button::Mouse(MouseButton::Left));
        match request {
            Some(request) => session.request(request),
            None if is_click && !cx.shell.is_pointer_captured() => self.capture_pointer(cx),
            None => return false,
        }
        true
    }

    fn grant(&mut self, request: Option<InputRequest>, cx: &mut AppContext) {
        let (view, control, action) = match request {
            Some(InputRequest::Shortcut(view, control, action)) => (view, control, action),
            Some(InputRequest::SeatFor(pad)) => return self.add_seat(Some(pad), cx),
            None => return,
        };
        let is_keyboard_free = !self.menu_covers(0);
        let (seat, session) = (self.seats.huds[view].seat, self.servers.session_mut());
        let pad = if let Control::Pad(pad, _) = control { Some(pad) } else { None };
        let mut ask = |seat| self.confirmation = Some(Confirmation { action, seat, pad });
        let cheat = |cheat| Request::Cheat { seat, cheat };
        match action {
            Action::Menu => self.open_menu(seat, pad, cx),
            Action::Chat | Action::TeamChat
                if let Some(game) = session.game()
                    && is_keyboard_free =>
            {
                let is_to_team = action == Action::TeamChat && game.mode().sides == Sides::Teams;
                self.chat = Some(Chat::open(seat, is_to_team, control, cx.shell.name_of(control)));
                self.feed.scroll(isize::MIN);
            }
            Action::Mark => self.mark(seat),
            Action::VoteYes | Action::VoteNo if session.polls().vote.is_some() => {
                session.request(Request::Vote(action == Action::VoteYes))
            }
            Action::FirstMap | Action::Restart => ask(seat),
            Action::QuickSave => self.save(SaveName::Quick, cx),
            Action::QuickLoad => self.quick_load(cx),
            Action::Join => self.add_seat(None, cx),
            Action::Leave => self.seats.taken().skip(1).last().into_iter().for_each(ask),
            Action::Fullscreen => cx.settings.fullscreen = Some(!cx.shell.is_fullscreen()),
            Action::Invincibility => session.request(cheat(Cheat::Invincible)),
            Action::Noclip => session.request(cheat(Cheat::Ghost)),
            Action::MoreSensitive => self.change_sensitivity(seat, SENSITIVITY_STEP, cx),
            Action::LessSensitive => self.change_sensitivity(seat, -SENSITIVITY_STEP, cx),
            _ if let Some(game) = session.game() => {
                self.seats.huds[view].adjust(action, game.level())
            }
            _ => {}
        }
    }

    fn add_seat(&mut self, pad: Option<PadId>, cx: &AppContext) {
        match self.seats.add(pad, &cx.settings) {
            Some(seat) => self.servers.session_mut().add_seat(cx.settings.user_info(seat)),
            None => {
                let text = format!("A screen holds {} players at most", self.seats.huds.len());
                self.feed.say(text, palette::WARNING);
            }
        }
    }

    fn remove_seat(&mut self, seat: u8) {
        if self.seats.remove(seat) {
            self.servers.session_mut().remove_seat(seat);
        }
    }

    fn change_sensitivity(&mut self, seat: u8, percent: i64, cx: &mut AppContext) {
        let (name, player) = (cx.settings.name(seat), cx.settings.player_mut(seat));
        player.sensitivity = Within::clamped(i64::from(player.sensitivity.get()) + percent);
        self.feed.say(format!("{name} turns at {}%", player.sensitivity.get()), palette::TEXT);
        self.seats.apply(&cx.settings);
    }
}
