//! The editor.

// Without this, Windows opens a console behind the window.
#![windows_subsystem = "windows"]

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    gridwalk::ui::main()
}
