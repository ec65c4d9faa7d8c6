//! Under X11, with the real GTK file dialog.

use std::io::BufRead;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Duration;

use crate::{Process, editor, output, wait_for, wait_for_end};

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
    Process(editor(home).spawn().unwrap())
}

/// Starts the editor on a file that holds `text`, and gives it the keyboard.
fn start_on(home: &Path, text: &str) -> Process {
    std::fs::write(home.join("board.txt"), text).unwrap();
    let editor = Process(editor(home).arg("board.txt").spawn().unwrap());
    focus("^board.txt - Gridwalk$");
    editor
}

/// A window manager, and a home folder with no settings.
fn desktop() -> (Process, tempfile::TempDir) {
    let manager = Process(Command::new("openbox").arg("--replace").spawn().unwrap());
    wait_for("the window manager", || output("wmctrl", &["-m"]));
    (manager, tempfile::tempdir().unwrap())
}

/// Presses keys with no pause between them.
fn press(keys: &str) {
    xdotool(&[vec!["key", "--delay", "0"], keys.split(' ').collect()].concat());
}

fn recovery_copies(home: &Path) -> String {
    let paths = std::fs::read_dir(home.join("gridwalk/recovery")).unwrap().map(|entry| entry.unwrap().path());
    paths.map(|path| std::fs::read_to_string(path).unwrap()).collect()
}

/// Types `path` into a file dialog, after the key that selects its path box.
fn answer_dialog(title: &str, key: &str, path: &Path) {
    focus(title);
    xdotool(&["key", key]);
    xdotool(&["type", "--delay", "40", path.to_str().unwrap()]);
    xdotool(&["key", "Return"]);
}

#[test]
#[ignore = "needs a desktop of its own"]
fn an_edit_survives_save_as_quit_and_open() {
    let (_manager, home) = desktop();
    let mut editor = start(home.path());
    focus("^Examples - Gridwalk$");
    xdotool(&["key", "ctrl+n"]);
    let window = focus("^Untitled - Gridwalk$");
    // Row 3, column 4 of the new 6 × 8 board, in a window of the usual size.
    xdotool(&["mousemove", "--window", &window, "603", "356", "click", "1"]);
    xdotool(&["type", "--delay", "60", "walk"]);
    focus("^Untitled\\* - Gridwalk$");
    xdotool(&["key", "ctrl+shift+s"]);
    answer_dialog("^Save puzzles", "ctrl+a", &home.path().join("mine"));
    focus("^mine.ron - Gridwalk$");
    assert!(std::fs::read_to_string(home.path().join("mine.ron")).unwrap().contains("\"...WALK.\""));
    output("wmctrl", &["-i", "-c", &window]).unwrap();
    assert!(wait_for_end(&mut editor).success());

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

#[test]
#[ignore = "needs a desktop of its own"]
fn the_window_keeps_its_size_at_any_scale_and_recovers_from_a_useless_one() {
    let (_manager, home) = desktop();
    std::fs::create_dir(home.path().join("gridwalk")).unwrap();
    std::fs::write(home.path().join("gridwalk/app.ron"), include_str!("../fixtures/settings-that-crash.ron")).unwrap();
    for expected in ["1280x800", "1000x700", "1000x700"] {
        let mut editor = start(home.path());
        let window = focus("^Examples - Gridwalk$");
        let geometry = output("xdotool", &["getwindowgeometry", &window]).unwrap();
        assert!(geometry.contains(expected), "{geometry}");
        xdotool(&["windowsize", &window, "1000", "700"]);
        press("ctrl+q");
        assert!(wait_for_end(&mut editor).success());
    }
}

#[test]
#[ignore = "needs a desktop of its own"]
fn a_signal_loses_no_key_and_keys_keep_their_order() {
    for signal in ["-TERM", "-HUP"] {
        let (_manager, home) = desktop();
        let mut editor = start_on(home.path(), "2 3\nAAA\nAAA");
        output("xdotool", &"key --delay 0 alt+f super+v ctrl+g 2 comma 2 Return y z".split(' ').collect::<Vec<_>>());
        output("kill", &[signal, &editor.0.id().to_string()]).unwrap();
        wait_for_end(&mut editor);
        let copy = recovery_copies(home.path());
        assert!(copy.contains("\"AAA\"") && copy.contains("\"AYZ\""), "{signal}: {copy}");
    }
}

#[test]
#[ignore = "needs a desktop of its own"]
fn the_work_is_kept_when_the_display_goes_away() {
    let home = tempfile::tempdir().unwrap();
    let mut server =
        Process(Command::new("Xvfb").args(["-displayfd", "1", "-noreset"]).stdout(Stdio::piped()).spawn().unwrap());
    let number = std::io::BufReader::new(server.0.stdout.take().unwrap()).lines().next().unwrap().unwrap();
    let display = format!(":{number}");
    let mut editor = Process(editor(home.path()).env("DISPLAY", &display).spawn().unwrap());
    let on_display = |words: &str| {
        let display = format!("DISPLAY={display}");
        wait_for(words, || output("env", &[vec![display.as_str(), "xdotool"], words.split(' ').collect()].concat()))
    };
    on_display("search --onlyvisible --name ^Examples windowfocus --sync sleep 1 key z");
    // The title shows the edit well before its recovery copy is due.
    on_display(r"search --name ^Examples\*");
    output("kill", &[&server.0.id().to_string()]).unwrap();
    wait_for_end(&mut editor);
    assert!(recovery_copies(home.path()).contains("\"ZHLMMDPD\""));
}

#[test]
#[ignore = "needs a desktop of its own"]
fn a_large_copy_reaches_other_programs_and_pastes_back() {
    let (_manager, home) = desktop();
    let row = vec!["1234567"; 1600];
    let _editor = start_on(home.path(), &format!("1600 1\n{}", format!("{}\n", row.join(" ")).repeat(1600)));
    press("ctrl+a ctrl+x");
    focus("^board.txt\\* - Gridwalk$");
    let expected = format!("{}\n", row.join("\t")).repeat(1600);
    assert!(expected.len() > 17 << 20);
    assert!(output("timeout", &["30", "xclip", "-o", "-selection", "clipboard"]) == Some(expected));
    press("ctrl+v");
    wait_for("the paste", || recovery_copies(home.path()).contains("1234567").then_some(()));
}

#[test]
#[ignore = "needs a desktop of its own"]
fn saving_works_after_a_cancelled_dialog_and_under_one_that_has_died() {
    let (_manager, home) = desktop();
    let _editor = start_on(home.path(), "1 2\nAB");
    press("ctrl+s");
    focus("^Save puzzles");
    press("Escape");
    focus("^board.txt - Gridwalk$");
    press("z ctrl+s");

    let dialog = focus("^Save puzzles");
    let owner = |name| {
        let method = "org.freedesktop.DBus.GetConnectionUnixProcessID";
        let reply = output("dbus-send", &["--print-reply=literal", "--dest=org.freedesktop.DBus", "/", method, name]);
        reply.unwrap().split_whitespace().last().unwrap().to_owned()
    };
    // The portal first, so that nothing is left to answer.
    output("kill", &["-KILL", &owner("string:org.freedesktop.portal.Desktop")]).unwrap();
    output("xdotool", &["windowkill", &dialog]);
    focus("^board.txt\\* - Gridwalk$");
    press("Return");
    focus("^board.ron - Gridwalk$");
    assert!(std::fs::read_to_string(home.path().join("board.ron")).unwrap().contains("\"ZB\""));
}
