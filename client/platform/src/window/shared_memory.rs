//! Linux: a frame in memory that the X server reads too.
//!
//! minifb copies a frame and then writes it to a socket, which costs more than drawing it. Here
//! the game sends one short request, and sleeps or reads input while the server takes the pixels.

#![allow(unsafe_code)]

use super::system::Fallible;
use memmap2::MmapMut;
use rustix::fs::{MemfdFlags, memfd_create};
use std::fs::File;
use x11rb::connection::Connection;
use x11rb::protocol::shm::{ConnectionExt as _, Seg};
use x11rb::protocol::xproto::{self, ConnectionExt as _, CreateGCAux, ImageFormat};
use x11rb::rust_connection::RustConnection;

pub struct SharedMemory {
    server: RustConnection,
    window: xproto::Window,
    context: xproto::Gcontext,
    depth: u8,
    segment: Seg,
    size: (u16, u16),
    memory: MmapMut,
}

impl SharedMemory {
    pub fn for_window(window: xproto::Window) -> Fallible<SharedMemory> {
        let (server, _) = x11rb::connect(None)?;
        let depth = server.get_geometry(window)?.reply()?.depth;
        let (context, segment) = (server.generate_id()?, server.generate_id()?);
        server.create_gc(context, window, &CreateGCAux::new().graphics_exposures(0))?;
        let memory = share(&server, segment, 1)?;
        Ok(SharedMemory { server, window, context, depth, segment, size: (1, 1), memory })
    }

    /// Waits until the server has read the last frame, and makes room for one of this size.
    pub fn reclaim(&mut self, (width, height): (usize, usize)) -> Fallible<()> {
        // Requests are served in order, so any answer will do.
        self.server.get_input_focus()?.reply()?;
        if let Some(error) = self.server.poll_for_event()? {
            return Err(format!("{error:?}").into());
        }
        let size = (width.try_into()?, height.try_into()?);
        if std::mem::replace(&mut self.size, size) != size {
            self.server.shm_detach(self.segment)?;
            self.memory = share(&self.server, self.segment, width * height)?;
        }
        Ok(())
    }

    pub fn pixels(&mut self) -> &mut [u32] {
        bytemuck::cast_slice_mut(&mut self.memory)
    }

    #[rustfmt::skip]
    pub fn show(&self) -> Fallible<()> {
        let ((width, height), format) = (self.size, ImageFormat::Z_PIXMAP.into());
        self.server.shm_put_image(
            self.window, self.context, width, height,
            0, 0, width, height, 0, 0,
            self.depth, format, false, self.segment, 0,
        )?;
        Ok(self.server.flush()?)
    }
}

fn share(server: &RustConnection, segment: Seg, pixels: usize) -> Fallible<MmapMut> {
    let file = File::from(memfd_create("frame", MemfdFlags::CLOEXEC)?);
    file.set_len((pixels * size_of::<u32>()) as u64)?;
    // SAFETY: the file has no name, and the only other holder is told to map it for reading.
    let memory = unsafe { MmapMut::map_mut(&file)? };
    server.shm_attach_fd(segment, file, true)?.check()?;
    Ok(memory)
}
