//! X11: what turns keys into text. minifb asks Xlib for it, which goes by the locale and by
//! `XMODIFIERS`.

use std::ptr::{null, null_mut};
use x11_dl::xlib::Xlib;

const VARIABLE: &str = "XMODIFIERS";
/// Xlib's own, which joins dead keys to their letters and needs no daemon.
const BUILT_IN: &str = "@im=none";

/// Call this before a window is opened.
#[allow(unsafe_code)]
pub(super) fn choose() {
    // The locale that a program starts in knows `é` but not `š`.
    // SAFETY: the name ends in a nul. No other code of the game sets the locale, and the tables of
    // the one that is replaced are static, so a thread that is reading them is not harmed.
    unsafe { libc::setlocale(libc::LC_CTYPE, c"C.UTF-8".as_ptr()) };

    // minifb crashes if the input method that is named does not answer.
    if std::env::var_os(VARIABLE).is_some_and(|it| it != BUILT_IN) && answers() == Some(false) {
        tracing::info!("the input method in {VARIABLE} does not answer, so keys type as they are");
        // SAFETY: the variable exists, so the C library swaps one pointer and frees nothing that
        // another thread could be reading.
        unsafe { std::env::set_var(VARIABLE, BUILT_IN) };
    }
}

/// None if there is no display to ask.
#[allow(unsafe_code)]
fn answers() -> Option<bool> {
    let xlib = Xlib::open().ok()?;
    // SAFETY: these are the calls that minifb will make, in its order, and each result is checked
    // before it is used.
    unsafe {
        (xlib.XInitThreads)();
        // Never closed: an X server resets when its last client leaves.
        let display = (xlib.XOpenDisplay)(null());
        if display.is_null() {
            return None;
        }
        (xlib.XSetLocaleModifiers)(c"".as_ptr());
        let method = (xlib.XOpenIM)(display, null_mut(), null_mut(), null_mut());
        if !method.is_null() {
            (xlib.XCloseIM)(method);
        }
        Some(!method.is_null())
    }
}
