//! Where each press goes: to whatever is open over the game, and failing that to a seat.

use super::question::Question;
use super::{App, company};
use crate::input::{Action, Command, Control};
use crate::menu::Gesture;
use crate::words;
use cub3d_platform::{Button, Event, Key, MouseButton, PadEvent, PadId};
use cub3d_protocol::Request;

impl App {
    pub(super) fn read_devices(&mut self) {
        let events = self.window.poll();
        if let Some((x, y)) = self.window.pointer().filter(|_| self.menu.page().is_some()) {
            let gesture = self.gestures.point((x as i32, y as i32));
            gesture.into_iter().for_each(|gesture| self.work_menu(Some(gesture)));
        }
        for event in events {
            let is_taken = match event {
                _ if self.menu.page().is_some() => self.offer_to_menu(event),
                _ if self.chat.is_some() => self.offer_to_chat(event),
                Event::Pressed(button) => self.intercept(Control::Button(button)),
                _ => false,
            };
            if !is_taken {
                let request = self.seats.controls.window_event(event);
                self.grant(request, None);
            }
        }
        // A pad is read whichever window has the focus, and a press is not meant for them all.
        let focused = self.window.has_focus();
        for (pad, event) in self.pads.poll() {
            let is_taken = match event {
                PadEvent::Pressed(_) | PadEvent::Moved { .. } if !focused => true,
                _ if self.menu.page().is_some() => self.offer_pad_to_menu(pad, event),
                PadEvent::Pressed(button) => self.intercept(Control::Pad(pad, button)),
                _ => false,
            };
            if !is_taken {
                let request = self.seats.controls.pad_event(pad, event);
                self.grant(request, Some(pad));
            }
        }
    }

    /// These four return whether they took the event.
    fn offer_to_menu(&mut self, event: Event) -> bool {
        let gesture = match event {
            Event::Pressed(button) if self.menu.is_listening() => {
                Some(Gesture::Bind(Control::Button(button)))
            }
            Event::Pressed(button @ Button::Key(Key::F11)) => {
                let action = self.seats.controls.action_of(Control::Button(button));
                return action != Some(Action::Do(Command::Fullscreen));
            }
            _ => self.gestures.window(event, || self.clipboard.paste()),
        };
        gesture.into_iter().for_each(|gesture| self.work_menu(Some(gesture)));
        true
    }

    fn offer_pad_to_menu(&mut self, pad: PadId, event: PadEvent) -> bool {
        let gesture = match event {
            PadEvent::Pressed(button) if self.menu.is_listening() => {
                Some(Gesture::Bind(Control::Pad(pad, button)))
            }
            _ => self.gestures.gamepad(pad, event, || self.clipboard.paste()),
        };
        gesture.into_iter().for_each(|gesture| self.work_menu(Some(gesture)));
        event != PadEvent::Unplugged
    }

    /// The mouse still turns the player.
    fn offer_to_chat(&mut self, event: Event) -> bool {
        let Some(mut chat) = self.chat.take() else { return false };
        if let Event::Released(button) = event {
            chat.release(button);
        }
        match self.gestures.window(event, || self.clipboard.paste()) {
            Some(Gesture::Accept) if !chat.text.trim().is_empty() => {
                self.connection.client.session_mut().say(chat.seat, &chat.text);
            }
            Some(Gesture::Accept | Gesture::Back) => {}
            gesture => {
                gesture.inspect(|gesture| chat.edit(gesture));
                self.chat = Some(chat);
            }
        }
        matches!(event, Event::Pressed(_) | Event::Wheel(_))
    }

    fn intercept(&mut self, pressed: Control) -> bool {
        if self.failure.is_some() {
            self.quitting |= Question::closes_a_message(pressed);
            return true;
        }
        if let Some(question) = self.question
            && let Some(yes) = question.answer(pressed)
        {
            self.question = None;
            if yes {
                self.take_step(question);
            }
            return true;
        }
        let session = self.connection.client.session_mut();
        let request = match self.seats.controls.action_of(pressed) {
            Some(Action::Trigger) => company::next_to_watch(session).map(Request::Watch),
            Some(Action::Use) => session.watching().map(|_| Request::Play),
            _ => None,
        };
        if let Some(request) = request {
            session.request(request);
            return true;
        }
        let click = pressed == Control::Button(Button::Mouse(MouseButton::Left));
        let captures = click && !self.window.pointer_is_captured();
        if captures {
            self.capture_pointer();
        }
        captures
    }

    pub(super) fn capture_pointer(&mut self) {
        self.wishes.capture_pointer(&mut self.window);
        self.bulletins.retract(words::POINTER_HINT);
    }
}
