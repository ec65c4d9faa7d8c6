//! The ways in which a Unix system ends a program without asking the window to close.

use std::ffi::c_int;
use std::sync::OnceLock;
use std::time::Duration;

use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};

use crate::editor::files::Keeper;

/// How long the window has to take in its last input and close by itself.
const GRACE: Duration = Duration::from_secs(2);

static KEEPER: OnceLock<Keeper> = OnceLock::new();

/// Has `keeper` write the unsaved work however the program ends. On a signal, it first calls `close_window`.
pub(in crate::ui) fn guard(keeper: Keeper, close_window: impl FnOnce() + Send + 'static) {
    if KEEPER.set(keeper).is_err() {
        return;
    }
    // Xlib calls `exit` when the display goes away, so no Rust code gets to clean up.
    // SAFETY: `rescue` lives as long as the program does, and does not unwind.
    #[allow(unsafe_code)]
    unsafe {
        libc::atexit(rescue);
    }

    let heeded = [SIGTERM, SIGHUP, SIGINT].into_iter().filter(|&signal| !is_ignored(signal));
    let Ok(mut signals) = signal_hook::iterator::Signals::new(heeded) else { return };
    std::thread::spawn(move || {
        if let Some(signal) = signals.forever().next() {
            close_window();
            rescue();
            std::thread::sleep(GRACE);
            rescue();
            let _ = signal_hook::low_level::emulate_default_handler(signal);
        }
    });
}

extern "C" fn rescue() {
    // During `exit` this thread's own storage is gone already, so the work gets a fresh thread.
    if let Some(keeper) = KEEPER.get()
        && let Ok(thread) = std::thread::Builder::new().spawn(|| keeper.rescue())
    {
        let _ = thread.join();
    }
}

/// Whether the program was started with `signal` ignored, as `nohup` does.
#[allow(unsafe_code)]
fn is_ignored(signal: c_int) -> bool {
    // SAFETY: all zeros is a valid `sigaction`, and with no new action the call only fills it in.
    unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &raw mut action) == 0 && action.sa_sigaction == libc::SIG_IGN
    }
}
