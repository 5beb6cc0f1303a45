//! The pixels that a window shows.

use super::Window;
#[cfg(target_os = "linux")]
use super::shared_memory::SharedMemory;

/// Windows repaints from it, so keep it for as long as its window is polled.
pub struct Frame {
    size: (usize, usize),
    own: Vec<u32>,
    /// Takes the place of `own`, unless the display is on another machine.
    #[cfg(target_os = "linux")]
    shared: Option<SharedMemory>,
}

impl Frame {
    pub fn new(window: &Window) -> Frame {
        Frame {
            size: window.size(),
            own: Vec::new(),
            #[cfg(target_os = "linux")]
            shared: SharedMemory::for_window(window.system.window()).ok(),
        }
    }

    /// Rows of `0x00RRGGBB` to draw over, for a frame of this width and height.
    pub fn pixels(&mut self, size: (usize, usize)) -> &mut [u32] {
        self.size = size;
        #[cfg(target_os = "linux")]
        {
            if let Some(Err(error)) = self.shared.as_mut().map(|shared| shared.reclaim(size)) {
                tracing::debug!("frames go to the display by its socket: {error}");
                self.shared = None;
            }
            if let Some(shared) = &mut self.shared {
                return shared.pixels();
            }
        }
        self.own.resize(size.0 * size.1, 0);
        &mut self.own
    }

    pub(super) fn show(&self, window: &mut minifb::Window) -> Result<(), String> {
        #[cfg(target_os = "linux")]
        if let Some(shared) = &self.shared {
            return shared.show().map_err(|error| error.to_string());
        }
        window
            .update_with_buffer(&self.own, self.size.0, self.size.1)
            .map_err(|error| error.to_string())
    }
}
