//! The real program in a real window. It needs a display and a session bus of its own, and one test
//! at a time, so plain `cargo test` leaves it out. `.ci/run` shows how to run it.

#![cfg(target_os = "linux")]

mod wayland;
mod x11;

use std::path::Path;
use std::process::{Child, Command};
use std::time::{Duration, Instant};

struct Process(Child);

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

fn output(program: &str, arguments: &[&str]) -> Option<String> {
    let output = Command::new(program).args(arguments).output().expect(program);
    output.status.success().then(|| String::from_utf8_lossy(&output.stdout).into_owned())
}

#[track_caller]
fn wait_for<T>(what: &str, mut probe: impl FnMut() -> Option<T>) -> T {
    let began = Instant::now();
    loop {
        if let Some(found) = probe() {
            return found;
        }
        assert!(began.elapsed() < Duration::from_secs(40), "waited in vain for {what}");
        std::thread::sleep(Duration::from_millis(100));
    }
}

fn editor(home: &Path) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_gridwalk"));
    command.env("XDG_DATA_HOME", home).current_dir(home);
    command
}

#[track_caller]
fn wait_for_end(editor: &mut Process) -> std::process::ExitStatus {
    wait_for("the editor to end", || editor.0.try_wait().unwrap())
}
