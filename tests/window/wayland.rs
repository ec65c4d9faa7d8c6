//! Under Wayland, in a compositor with no screen.

use std::os::unix::fs::{MetadataExt, chown};
use std::os::unix::process::CommandExt;
use std::path::PathBuf;
use std::process::Command;

use crate::{Process, editor, wait_for, wait_for_end};

const NOBODY: u32 = 65534;

struct Session {
    _sway: Process,
    runtime: tempfile::TempDir,
}

impl Session {
    fn start() -> Self {
        let runtime = tempfile::tempdir().unwrap();
        std::fs::write(runtime.path().join("config"), "xwayland disable\n").unwrap();
        let mut sway = Command::new("sway");
        sway.args(["--config", "config"]).current_dir(&runtime).env("XDG_RUNTIME_DIR", runtime.path());
        sway.envs([("WLR_BACKENDS", "headless"), ("WLR_RENDERER", "pixman"), ("WLR_LIBINPUT_NO_DEVICES", "1")]);
        // It refuses to run as root.
        if runtime.path().metadata().unwrap().uid() == 0 {
            chown(&runtime, Some(NOBODY), Some(NOBODY)).unwrap();
            sway.uid(NOBODY).gid(NOBODY);
        }
        Self { _sway: Process(sway.spawn().unwrap()), runtime }
    }

    fn socket(&self, prefix: &str) -> PathBuf {
        let is_wanted = |name: &str| name.starts_with(prefix) && !name.ends_with(".lock");
        let find = || {
            std::fs::read_dir(&self.runtime)
                .ok()?
                .flatten()
                .find(|entry| is_wanted(&entry.file_name().to_string_lossy()))
        };
        wait_for(prefix, find).path()
    }

    fn join(&self, mut command: Command) -> Command {
        command.env_remove("DISPLAY").env("XDG_RUNTIME_DIR", self.runtime.path());
        command.env("WAYLAND_DISPLAY", self.socket("wayland-")).env("SWAYSOCK", self.socket("sway-ipc"));
        command
    }

    fn output(&self, program: &str, arguments: &str) -> Option<String> {
        let output = self.join(Command::new(program)).args(arguments.split(' ')).output().expect(program);
        output.status.success().then(|| String::from_utf8_lossy(&output.stdout).into_owned())
    }

    /// The pause lets the editor learn the keymap of this new keyboard.
    fn press(&self, keys: &str) {
        self.output("wtype", &format!("-s 600 -d 60 {keys} -s 200")).unwrap();
    }

    #[track_caller]
    fn wait_for_title(&self, title: &str) {
        wait_for(title, || self.output("swaymsg", "-t get_tree").filter(|tree| tree.contains(&format!("\"{title}\""))));
    }
}

#[test]
#[ignore = "needs sway, wtype and wl-clipboard"]
fn an_edit_survives_save_as_quit_and_open() {
    let session = Session::start();
    // This keeps a keyboard on the seat between the presses.
    let _keyboard = Process(session.join(Command::new("wtype")).args(["-s", "600000", "-k", "F24"]).spawn().unwrap());
    let home = tempfile::tempdir().unwrap();
    std::fs::create_dir(home.path().join("gridwalk")).unwrap();
    std::fs::write(home.path().join("gridwalk/app.ron"), r#"{"preferences": "(types_paths: true)"}"#).unwrap();

    let mut first = Process(session.join(editor(home.path())).spawn().unwrap());
    session.wait_for_title("Examples - Gridwalk");
    session.press("-M ctrl -k n -m ctrl");
    session.wait_for_title("Untitled - Gridwalk");
    session.press("-k Down -k Right walk");
    session.press("-M ctrl -k s -k a -m ctrl mine -k Return");
    session.wait_for_title("mine.ron - Gridwalk");
    session.press("-M ctrl -k q -m ctrl");
    assert!(wait_for_end(&mut first).success());

    let _second = Process(session.join(editor(home.path())).arg("mine.ron").spawn().unwrap());
    session.wait_for_title("mine.ron - Gridwalk");
    session.press("-M ctrl -k a -k c -m ctrl");
    let copied = wait_for("the clipboard", || session.output("wl-paste", "--no-newline"));
    assert_eq!(copied.lines().nth(1), Some("\tW\tA\tL\tK\t\t\t"));
}
