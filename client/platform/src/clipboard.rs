//! The system's clipboard, for text.

#[derive(Debug, thiserror::Error)]
#[error("cannot use the clipboard: {0}")]
pub struct ClipboardError(arboard::Error);

/// On X11, what was copied is lost when the `Clipboard` is dropped.
#[derive(Default)]
pub struct Clipboard(Option<arboard::Clipboard>);

impl Clipboard {
    pub fn copy(&mut self, text: &str) -> Result<(), ClipboardError> {
        self.open().and_then(|clipboard| clipboard.set_text(text)).map_err(ClipboardError)
    }

    /// Empty if the clipboard holds no text.
    pub fn paste(&mut self) -> String {
        self.open().and_then(|clipboard| clipboard.get_text()).unwrap_or_default()
    }

    fn open(&mut self) -> Result<&mut arboard::Clipboard, arboard::Error> {
        let clipboard = self.0.take().map_or_else(arboard::Clipboard::new, Ok)?;
        Ok(self.0.insert(clipboard))
    }
}
