//! The terminal that the program was started from, and a dialog for when a click started it.

#![allow(unsafe_code)]

pub use system::{attach_terminal, show_unless_printed};

#[cfg(windows)]
mod system {
    use windows_sys::Win32::Storage::FileSystem::{FILE_TYPE_UNKNOWN, GetFileType};
    use windows_sys::Win32::System::Console as console;
    use windows_sys::Win32::UI::WindowsAndMessaging as win;
    use windows_sys::core::w;

    /// A program that opens no console of its own has to ask for its parent's.
    pub fn attach_terminal() {
        let streams =
            [console::STD_INPUT_HANDLE, console::STD_OUTPUT_HANDLE, console::STD_ERROR_HANDLE];
        // SAFETY: the only handles that are set are those that the process had.
        unsafe {
            let redirected = streams.map(|it| is_open(it).then(|| (it, console::GetStdHandle(it))));
            console::AttachConsole(console::ATTACH_PARENT_PROCESS);
            for (stream, handle) in redirected.into_iter().flatten() {
                console::SetStdHandle(stream, handle);
            }
        }
    }

    /// Shows a fatal error and waits, if standard error goes nowhere.
    pub fn show_unless_printed(error: &str) {
        if !is_open(console::STD_ERROR_HANDLE) {
            let text: Vec<u16> = super::abridged(error).encode_utf16().chain([0]).collect();
            let style = win::MB_ICONERROR | win::MB_SETFOREGROUND;
            // SAFETY: both strings end in a nul.
            unsafe {
                win::MessageBoxW(
                    std::ptr::null_mut(),
                    text.as_ptr(),
                    w!("cub3d cannot go on"),
                    style,
                )
            };
        }
    }

    fn is_open(stream: console::STD_HANDLE) -> bool {
        // SAFETY: any value may be asked for its type.
        unsafe { GetFileType(console::GetStdHandle(stream)) != FILE_TYPE_UNKNOWN }
    }
}

#[cfg(target_os = "macos")]
mod system {
    use objc2::MainThreadMarker;
    use objc2_app_kit::{NSAlert, NSApplication, NSApplicationActivationPolicy};
    use objc2_foundation::{NSString, ns_string};

    const LAUNCHD: u32 = 1;

    /// Only Windows has anything to do.
    pub fn attach_terminal() {}

    /// Shows a fatal error and waits, if the Finder or the Dock started the program.
    pub fn show_unless_printed(error: &str) {
        if let (LAUNCHD, Some(main)) =
            (std::os::unix::process::parent_id(), MainThreadMarker::new())
        {
            NSApplication::sharedApplication(main)
                .setActivationPolicy(NSApplicationActivationPolicy::Regular);
            let alert = NSAlert::new(main);
            alert.setMessageText(ns_string!("cub3d cannot go on"));
            alert.setInformativeText(&NSString::from_str(&super::abridged(error)));
            alert.runModal();
        }
    }
}

#[cfg(target_os = "linux")]
mod system {
    /// Only Windows has anything to do.
    pub fn attach_terminal() {}

    /// X11 has no dialogs. A desktop keeps what its programs print in the session's log.
    pub fn show_unless_printed(_: &str) {}
}

/// A dialog does not scroll, and a map may have hundreds of faults.
#[cfg(any(test, not(target_os = "linux")))]
fn abridged(text: &str) -> String {
    const MAX_LINES: usize = 20;
    const MAX_LINE_CHARS: usize = 200;
    let mut lines = text.trim().lines().map(|it| it.chars().take(MAX_LINE_CHARS).collect());
    let mut shown: Vec<String> = lines.by_ref().take(MAX_LINES).collect();
    shown.extend(lines.next().map(|_| "…".into()));
    shown.join("\n")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_error_is_cut_to_fit_a_dialog() {
        assert_eq!(abridged("no such map\n  here\n"), "no such map\n  here");
        let long = format!("{}\n", "é".repeat(999)).repeat(99);
        assert_eq!(abridged(&long), format!("{}\n", "é".repeat(200)).repeat(20) + "…");
    }
}
