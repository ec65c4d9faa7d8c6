//! The ways in which a Unix system ends a program without asking the window to close.

use std::sync::OnceLock;
use std::time::Duration;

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

    crate::signals::before_ending(|| {
        close_window();
        rescue();
        std::thread::sleep(GRACE);
        rescue();
    });
}

extern "C" fn rescue() {
    // During `exit` this thread's own storage is gone already, so the work gets a fresh thread.
    if let Some(keeper) = KEEPER.get()
        && let Ok(thread) = std::thread::Builder::new().spawn(|| {
            crate::testing::stop_all();
            keeper.rescue()
        })
    {
        let _ = thread.join();
    }
}
