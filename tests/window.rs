//! The real program in a real window, with the real GTK file dialog. It needs a display and a
//! session bus of its own, so plain `cargo test` leaves it out; `.ci/run` shows how to run it.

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

/// Sends input, and leaves time for it to be taken.
fn xdotool(arguments: &[&str]) {
    output("xdotool", arguments).expect("xdotool failed");
    std::thread::sleep(Duration::from_millis(700));
}

/// Waits for a window whose title matches, and gives it the keyboard.
#[track_caller]
fn focus(title: &str) -> String {
    let window = wait_for(title, || {
        output("xdotool", &["search", "--onlyvisible", "--name", title])?.lines().last().map(str::to_owned)
    });
    std::thread::sleep(Duration::from_secs(1));
    xdotool(&["windowfocus", "--sync", &window]);
    window
}

fn start(home: &Path) -> Process {
    Process(Command::new(env!("CARGO_BIN_EXE_gridwalk")).env("XDG_DATA_HOME", home).current_dir(home).spawn().unwrap())
}

/// Types `path` into a file dialog, after the key that selects its path box.
fn answer_dialog(title: &str, key: &str, path: &Path) {
    focus(title);
    xdotool(&["key", key]);
    xdotool(&["type", "--delay", "40", path.to_str().unwrap()]);
    xdotool(&["key", "Return"]);
}

#[test]
#[ignore = "needs Xvfb, openbox, xdotool, xclip and the GTK portal"]
fn an_edit_survives_save_as_quit_and_open() {
    let home = tempfile::tempdir().unwrap();
    let _manager = Process(Command::new("openbox").spawn().unwrap());
    wait_for("the window manager", || output("wmctrl", &["-m"]));

    let mut editor = start(home.path());
    focus("^Examples - Gridwalk$");
    xdotool(&["key", "ctrl+n"]);
    let window = focus("^Untitled - Gridwalk$");
    // Row 3, column 4 of the new 6 × 8 board, in a window of the usual size.
    xdotool(&["mousemove", "--window", &window, "582", "376", "click", "1"]);
    xdotool(&["type", "--delay", "60", "walk"]);
    focus("^Untitled\\* - Gridwalk$");
    xdotool(&["key", "ctrl+shift+s"]);
    answer_dialog("^Save puzzles", "ctrl+a", &home.path().join("mine"));
    focus("^mine.ron - Gridwalk$");
    assert!(std::fs::read_to_string(home.path().join("mine.ron")).unwrap().contains("\"...WALK.\""));
    output("wmctrl", &["-i", "-c", &window]).unwrap();
    assert!(wait_for("the editor to quit", || editor.0.try_wait().unwrap()).success());

    let settings = std::fs::read_to_string(home.path().join("gridwalk/app.ron")).unwrap();
    assert!(settings.contains("mine.ron"), "the recent files are kept");

    let _editor = start(home.path());
    focus("^Examples - Gridwalk$");
    xdotool(&["key", "ctrl+o"]);
    answer_dialog("^Open puzzles", "ctrl+l", &home.path().join("mine.ron"));
    focus("^mine.ron - Gridwalk$");
    xdotool(&["key", "ctrl+a", "ctrl+c"]);
    let copied = wait_for("the clipboard", || output("xclip", &["-o", "-selection", "clipboard"]));
    assert_eq!(copied.lines().nth(2), Some("\t\t\tW\tA\tL\tK\t"));
}
