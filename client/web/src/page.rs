//! What the page's scripts do for the game, and the traits that the game knows them by.

use cub3d_hud::Lettering;
use cub3d_protocol::{Cache, DisconnectReason, Hash, Link, Packet};
use cub3d_render::{Mask, Rect};
use std::sync::Arc;
use std::time::Duration;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    /// See `page/shell.js`.
    #[wasm_bindgen(typescript_type = "object")]
    pub type Page;
    #[wasm_bindgen(method, js_name = capturePointer)]
    pub fn capture_pointer(this: &Page, on: bool);
    #[wasm_bindgen(method, js_name = setFullscreen)]
    pub fn set_fullscreen(this: &Page, on: bool);
    #[wasm_bindgen(method, js_name = setInputMode)]
    pub fn set_input_mode(this: &Page, mode: &str);
    #[wasm_bindgen(method, js_name = setTitle)]
    pub fn set_title(this: &Page, title: &str);
    #[wasm_bindgen(method)]
    pub fn paste(this: &Page);
    #[wasm_bindgen(method)]
    pub fn recall(this: &Page, name: &str) -> Option<String>;
    #[wasm_bindgen(method)]
    pub fn remember(this: &Page, name: &str, text: &str) -> bool;
    #[wasm_bindgen(method)]
    pub fn forget(this: &Page, name: &str);
    #[wasm_bindgen(method)]
    pub fn remembered(this: &Page) -> Vec<String>;
    #[wasm_bindgen(method, js_name = chooseFiles)]
    pub fn choose_files(this: &Page);
    #[wasm_bindgen(method)]
    pub fn fail(this: &Page, reason: &str);
    #[wasm_bindgen(method)]
    pub fn quit(this: &Page);
    #[wasm_bindgen(method)]
    pub fn dial(this: &Page, link: &str) -> Connection;
    #[wasm_bindgen(method, getter)]
    pub fn files(this: &Page) -> FileStore;
    #[wasm_bindgen(method, getter)]
    pub fn fonts(this: &Page) -> Fonts;

    #[wasm_bindgen(js_namespace = Date, js_name = now)]
    pub fn date_ms() -> f64;

    /// See `page/connection.js`.
    pub type Connection;
    #[wasm_bindgen(method, js_name = nextMessage)]
    fn next_message(this: &Connection) -> Option<Vec<u8>>;
    #[wasm_bindgen(method, js_name = nextDatagram)]
    fn next_datagram(this: &Connection) -> Option<Vec<u8>>;
    #[wasm_bindgen(method, js_name = takeEnding)]
    fn take_ending(this: &Connection) -> Option<Ending>;
    #[wasm_bindgen(method, js_name = sendMessage)]
    fn send_message(this: &Connection, bytes: &[u8]);
    #[wasm_bindgen(method, js_name = sendDatagram)]
    fn send_datagram(this: &Connection, bytes: Vec<u8>);
    #[wasm_bindgen(method)]
    fn close(this: &Connection, reason: &str, is_accident: bool);
    #[wasm_bindgen(method, getter, js_name = isUp)]
    fn is_up(this: &Connection) -> bool;
    #[wasm_bindgen(method)]
    fn redial(this: &Connection);
    #[wasm_bindgen(method, getter)]
    pub fn address(this: &Connection) -> String;

    type Ending;
    #[wasm_bindgen(method, getter)]
    fn reason(this: &Ending) -> String;
    #[wasm_bindgen(method, getter, js_name = isAccident)]
    fn is_accident(this: &Ending) -> bool;

    /// See `page/files.js`.
    pub type FileStore;
    #[wasm_bindgen(method, js_name = isSeeking)]
    fn seeks(this: &FileStore, hash: &str) -> bool;
    #[wasm_bindgen(method)]
    fn found(this: &FileStore, hash: &str) -> Option<Vec<u8>>;
    #[wasm_bindgen(method)]
    fn store(this: &FileStore, hash: &str, bytes: &[u8]);
    #[wasm_bindgen(method)]
    fn tidy(this: &FileStore);

    /// See `page/fonts.js`.
    pub type Fonts;
    #[wasm_bindgen(method)]
    fn measure(this: &Fonts, word: &str) -> f32;
    #[wasm_bindgen(method)]
    fn paint(this: &Fonts, word: &str, em: f32, x: i32, y: i32, width: i32, height: i32)
    -> Vec<u8>;
}

/// Dropping it disconnects, or gives up dialling.
pub struct WebLink(pub Connection);

impl Drop for WebLink {
    fn drop(&mut self) {
        self.0.close("left the game", false);
    }
}

impl Link for WebLink {
    fn poll(&mut self) -> Option<Packet> {
        let ending = |ending: Ending| DisconnectReason {
            accidental: ending.is_accident(),
            ..DisconnectReason::deliberate(ending.reason())
        };
        (self.0.next_message().map(Packet::Reliable))
            .or_else(|| self.0.next_datagram().map(Packet::Datagram))
            .or_else(|| self.0.take_ending().map(ending).map(Packet::Disconnect))
    }

    fn send(&mut self, packet: Packet) {
        match packet {
            Packet::Reliable(bytes) => self.0.send_message(&bytes),
            Packet::Datagram(bytes) => self.0.send_datagram(bytes),
            Packet::Disconnect(reason) => self.0.close(&reason.text, reason.accidental),
        }
    }

    fn round_trip(&self) -> Option<Duration> {
        self.0.is_up().then_some(Duration::ZERO)
    }

    fn redial(&mut self) {
        self.0.redial();
    }

    fn parting_time(&self) -> Duration {
        Duration::ZERO
    }
}

impl Cache for FileStore {
    fn find(&self, hash: Hash) -> Option<Arc<[u8]>> {
        self.found(&hash.to_string()).filter(|bytes| Hash::of(bytes) == hash).map(Arc::from)
    }

    fn is_seeking(&self, hash: Hash) -> bool {
        self.seeks(&hash.to_string())
    }

    fn keep(&self, hash: Hash, bytes: &[u8]) {
        self.store(&hash.to_string(), bytes);
    }

    fn make_room(&self) {
        self.tidy();
    }
}

impl Lettering for Fonts {
    fn width(&self, word: &str) -> f32 {
        self.measure(word)
    }

    fn draw(&self, word: &str, em: f32) -> Mask {
        // Half an em to spare on each side, for marks and flourishes.
        let [x, y, width, height] =
            [-0.5, -1.5, self.measure(word) + 1.0, 2.0].map(|ems| (ems * em).ceil() as i32);
        Mask::new(Rect::new(x, y, width, height), &self.paint(word, em, x, y, width, height))
    }
}
