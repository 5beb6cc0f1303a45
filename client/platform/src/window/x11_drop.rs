//! X11: files that are dropped on the window, by freedesktop.org's XDND protocol.
//!
//! Its messages go to whoever made a window, and minifb ignores them. So the window names a proxy.

use super::system::Fallible;
use std::ffi::OsString;
use std::os::unix::ffi::OsStringExt;
use std::path::PathBuf;
use x11rb::connection::Connection;
use x11rb::protocol::Event;
use x11rb::protocol::xproto::{
    self, AtomEnum, ClientMessageEvent, ConnectionExt as _, EventMask, PropMode, WindowClass,
};
use x11rb::rust_connection::RustConnection;
use x11rb::wrapper::ConnectionExt as _;

const VERSION: u32 = 5;
const ACCEPTED: u32 = 1;
/// How much of a list of files is read, in words of four bytes. Only its first file is wanted.
const MAX_LIST_WORDS: u32 = 4096;

x11rb::atom_manager! {
    Atoms: AtomsCookie {
        XdndAware,
        XdndProxy,
        XdndPosition,
        XdndStatus,
        XdndDrop,
        XdndFinished,
        XdndSelection,
        XdndActionCopy,
        uri_list: b"text/uri-list",
    }
}

pub(super) struct DropTarget {
    atoms: Atoms,
    window: xproto::Window,
    proxy: xproto::Window,
    /// The window that has been asked for its list of files.
    source: Option<xproto::Window>,
}

impl DropTarget {
    pub fn new(server: &RustConnection, window: xproto::Window) -> Fallible<DropTarget> {
        let (atoms, proxy) = (Atoms::new(server)?.reply()?, server.generate_id()?);
        let (class, attributes) = (WindowClass::INPUT_ONLY, xproto::CreateWindowAux::new());
        server.create_window(0, proxy, window, 0, 0, 1, 1, 0, class, 0, &attributes)?;
        for holder in [proxy, window] {
            let set = |name, kind: AtomEnum, value| {
                server.change_property32(PropMode::REPLACE, holder, name, kind, &[value])
            };
            set(atoms.XdndProxy, AtomEnum::WINDOW, proxy)?;
            set(atoms.XdndAware, AtomEnum::ATOM, VERSION)?.check()?;
        }
        Ok(DropTarget { atoms, window, proxy, source: None })
    }

    /// Returns the file, if this event ends a drop.
    pub fn handle(&mut self, server: &RustConnection, event: &Event) -> Fallible<Option<PathBuf>> {
        let DropTarget { atoms, window, proxy, .. } = *self;
        let tell = |source, kind, data: [u32; 5]| -> Fallible<()> {
            let message = ClientMessageEvent::new(32, source, kind, data);
            Ok(server.send_event(false, source, EventMask::NO_EVENT, message)?.check()?)
        };
        match event {
            Event::ClientMessage(message) if message.type_ == atoms.XdndPosition => {
                let status = [window, ACCEPTED, 0, 0, atoms.XdndActionCopy];
                tell(message.data.as_data32()[0], atoms.XdndStatus, status)?;
            }
            Event::ClientMessage(message) if message.type_ == atoms.XdndDrop => {
                let ([source, _, time, ..], list) = (message.data.as_data32(), atoms.uri_list);
                self.source = Some(source);
                server.convert_selection(proxy, atoms.XdndSelection, list, list, time)?.check()?;
            }
            Event::SelectionNotify(_) if let Some(source) = self.source.take() => {
                let (name, any) = (atoms.uri_list, AtomEnum::ANY);
                let list =
                    server.get_property(true, proxy, name, any, 0, MAX_LIST_WORDS)?.reply()?;
                _ = tell(
                    source,
                    atoms.XdndFinished,
                    [window, ACCEPTED, atoms.XdndActionCopy, 0, 0],
                );
                return Ok(first_file(&list.value));
            }
            _ => {}
        }
        Ok(None)
    }
}

/// Each line is a URI, such as `file:///a%20b`, `file://host/a` or `file:/a`.
fn first_file(list: &[u8]) -> Option<PathBuf> {
    let mut lines = list.split(|byte| b"\r\n\0".contains(byte));
    let mut path = lines.find_map(|line| line.strip_prefix(b"file:"))?;
    if let Some(from_host) = path.strip_prefix(b"//") {
        path = &from_host[from_host.iter().position(|byte| *byte == b'/')?..];
    }
    Some(OsString::from_vec(percent_encoding::percent_decode(path).collect()).into())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_first_file_is_found_however_a_file_manager_writes_it() {
        for list in [
            "file:///my%20maps/%C3%A9.cub\r\nfile:///other.cub\r\n",
            "# Two things\nhttps://example.org/a.cub\nfile://desk/my maps/é.cub",
            "file:/my%20maps/é.cub\0",
        ] {
            assert_eq!(first_file(list.as_bytes()), Some("/my maps/é.cub".into()), "{list}");
        }
        assert_eq!([&b""[..], b"some text", b"file://desk"].map(first_file), [None, None, None]);
    }
}
