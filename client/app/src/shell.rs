//! All that passes between the app and its shell.

use crate::connection::{
    Audience, Connected, Destination, GameSetup, ListedGame, ServerConnection,
};
use crate::input::{Control, TouchEvent};
use crate::media::{DecodeJob, DecodedLevel};
use crate::menu::OfferedMap;
use crate::replay::Replay;
use crate::settings::UserSettings;
use crate::stored::{Folder, ListedSave, SaveName, Sought};
use cub3d_input::{Button, Key, PadEvent, PadId, WindowEvent};
use cub3d_protocol::UserInfo;
use std::collections::HashMap;
use std::path::PathBuf;
use std::time::Duration;

/// In a frame, the answers to requests come before the player's input.
pub enum AppEvent {
    Window(WindowEvent),
    Pad(PadId, PadEvent),
    Touch(TouchEvent),
    /// Where the free pointer is, in pixels from the top left.
    Pointer((i32, i32)),
    /// The system has taken back the captured pointer, or refused it.
    PointerFreed,
    /// The player has left the full screen by the system's own means.
    LeftFullscreen,
    HasFocus(bool),
    /// What the player's keyboard prints on its keys. Any other key has its US name.
    KeyNames(HashMap<Key, String>),
    /// How long the last frame took, less its sleep.
    FrameTime(Duration),
    Pasted(String),
    Copied(Result<(), String>),
    /// What was wrong in the stored settings.
    SettingsIgnored(String),
    SettingsNotSaved,
    Connected(Connected),
    HubStarted(Connected),
    GameChanged(Result<(), String>),
    Saved(Result<(), String>),
    /// The latest first.
    Saves(Vec<ListedSave>),
    Folder(Folder),
    LanGames(Result<Vec<ListedGame>, String>),
    PublicGames(Result<Vec<ListedGame>, String>),
    /// Comes with each server of ours that friends can join, and whenever it changes.
    Audience(Audience),
    /// The file names of maps that go at the end of the `Catalog`.
    MapsAdded(Vec<String>),
    Dropped(Dropped),
    Decoded(DecodedLevel),
    /// An OpenType file, and which of its faces to draw with.
    Font(Vec<u8>, u32),
}

/// What was found in a file or a folder that was dropped on the game, or opened from its menu.
pub enum Dropped {
    /// Its place in the `Catalog`.
    Map(usize),
    /// Those that can be played come first, and have these places in the `Catalog`.
    Several(Vec<OfferedMap>, Vec<usize>),
    Replay(Box<Replay>),
    Unreadable(String),
}

/// A shell carries these out in order.
pub enum AppRequest {
    CapturePointer(bool),
    Fullscreen(bool),
    InputMode(InputMode),
    Title(String),
    /// Answered by `Pasted`.
    Paste,
    /// Answered by `Copied`.
    Copy(String),
    SaveSettings(Box<UserSettings>),
    /// Answered by `Connected`, unless `CancelConnect` comes first.
    Connect(Destination, Vec<UserInfo>),
    CancelConnect,
    /// Start a private server in the hub, and answer with `HubStarted`.
    StartHub(Vec<UserInfo>),
    /// Have our own server play this, with all who are on it. Answered by `GameChanged`.
    ChangeGame(GameSetup),
    /// Save our own server's game. Answered by `Saved`.
    Save(SaveName),
    /// Answered by `Saves`.
    ListSaves,
    DeleteSave(String),
    /// Answered by `Folder` or `Dropped`. With no path, the shell chooses where to look.
    Open(Sought, Option<PathBuf>),
    /// Say goodbye, so that the server keeps no body waiting for us.
    Close(Box<ServerConnection>),
    /// While this is on, send `LanGames`.
    SearchLan(bool),
    /// While this names a meeting point, send its `PublicGames`.
    ListGames(Option<String>),
    /// Run the job off the frame's thread, and answer with `Decoded`.
    Decode(DecodeJob),
    /// Seek fonts for these characters off the frame's thread, and send a `Font` for each found.
    FindFonts(Vec<char>),
    /// The program has failed for this reason. It still runs until `Quit`.
    Fail(String),
    Quit,
}

/// What the player's presses are for, so that a shell can show touch controls or a keyboard.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum InputMode {
    #[default]
    Playing,
    Menu,
    /// In a line of the menu.
    Typing,
    Chat,
}

/// The shell as the app knows it: the state of its window, and the requests that wait for it.
#[derive(Default)]
pub struct ShellProxy {
    requests: Vec<AppRequest>,
    key_names: HashMap<Key, String>,
    has_focus: bool,
    is_fullscreen: bool,
    is_captured: bool,
    input_mode: InputMode,
    is_searching: bool,
    listed_at: Option<String>,
}

impl ShellProxy {
    pub fn observe(&mut self, event: &AppEvent) {
        match event {
            AppEvent::HasFocus(has_focus) => self.has_focus = *has_focus,
            AppEvent::KeyNames(names) => self.key_names.clone_from(names),
            AppEvent::Window(WindowEvent::FocusLost) | AppEvent::PointerFreed => {
                self.capture_pointer(false)
            }
            _ => {}
        }
    }

    pub fn request(&mut self, request: AppRequest) {
        self.requests.push(request);
    }

    pub fn take_requests(&mut self) -> Vec<AppRequest> {
        std::mem::take(&mut self.requests)
    }

    pub fn has_focus(&self) -> bool {
        self.has_focus
    }

    pub fn is_fullscreen(&self) -> bool {
        self.is_fullscreen
    }

    pub fn is_pointer_captured(&self) -> bool {
        self.is_captured
    }

    pub fn set_fullscreen(&mut self, on: bool) {
        self.requests.extend(change(&mut self.is_fullscreen, on).map(AppRequest::Fullscreen));
    }

    pub fn capture_pointer(&mut self, on: bool) {
        self.requests.extend(change(&mut self.is_captured, on).map(AppRequest::CapturePointer));
    }

    pub fn set_input_mode(&mut self, mode: InputMode) {
        self.requests.extend(change(&mut self.input_mode, mode).map(AppRequest::InputMode));
    }

    pub fn search_lan(&mut self, on: bool) {
        self.requests.extend(change(&mut self.is_searching, on).map(AppRequest::SearchLan));
    }

    pub fn list_games(&mut self, at: Option<&str>) {
        if self.listed_at.as_deref() != at {
            self.listed_at = at.map(str::to_owned);
            self.requests.push(AppRequest::ListGames(self.listed_at.clone()));
        }
    }

    /// A control's name, as it is printed on the player's own keyboard or pad.
    pub fn name_of(&self, control: Control) -> &str {
        match control {
            Control::Pad(pad, button) => pad.style.name(button),
            Control::Button(Button::Key(key)) if let Some(name) = self.key_names.get(&key) => name,
            Control::Button(button) => button.us_name(),
            Control::Touch(action) => action.name(),
        }
    }
}

/// Returns the value if it is a new one.
fn change<T: Copy + PartialEq>(state: &mut T, value: T) -> Option<T> {
    (std::mem::replace(state, value) != value).then_some(value)
}
