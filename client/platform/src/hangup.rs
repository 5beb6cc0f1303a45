//! Whether the game should end with its terminal.

/// Whether the program was started by `nohup`, or the like. Ask before SIGHUP is caught, which undoes that.
#[cfg(target_os = "linux")]
#[allow(unsafe_code)]
pub fn outlives_its_terminal() -> bool {
    // SAFETY: all zeroes is a valid `sigaction`, and with no new action the call only fills it in.
    unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(libc::SIGHUP, std::ptr::null(), &mut action);
        action.sa_sigaction == libc::SIG_IGN
    }
}

#[cfg(not(target_os = "linux"))]
pub fn outlives_its_terminal() -> bool {
    false
}
