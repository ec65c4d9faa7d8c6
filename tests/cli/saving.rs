//! The editor and the command line write files through the same function.

use std::fs::{self, Permissions};
use std::os::unix::fs::{MetadataExt, PermissionsExt, symlink};
use std::os::unix::process::CommandExt;
use std::process::Command;

use crate::{CLI, Folder};

const LARGE: &str = "generate numbers --size 100x100 --seed a -o old.ron";

fn with_old_file() -> Folder {
    let folder = Folder::new();
    fs::write(folder.path("old.ron"), "old").unwrap();
    folder
}

#[test]
fn saving_keeps_permissions_and_follows_a_link() {
    let folder = with_old_file();
    fs::set_permissions(folder.path("old.ron"), Permissions::from_mode(0o640)).unwrap();
    symlink("old.ron", folder.path("link.ron")).unwrap();
    folder.run("convert - link.ron", "1 1\nQ");
    assert!(folder.path("link.ron").is_symlink() && folder.read("old.ron").contains("\"Q\""));
    assert_eq!(fs::metadata(folder.path("old.ron")).unwrap().mode() & 0o777, 0o640);
}

/// A limit on file size fails a write part-way as a full disk does, or kills the writer there.
#[test]
fn a_write_that_fails_or_is_killed_part_way_leaves_the_old_file_whole() {
    for (on_limit, code) in [("trap '' XFSZ", Some(1)), (":", None)] {
        let folder = with_old_file();
        let script = format!("{on_limit}; ulimit -c 0; ulimit -f 4; exec \"$0\" {LARGE}");
        let ran = folder.execute(Command::new("sh").args(["-c", &script, CLI]), "");
        assert_eq!((ran.code, folder.read("old.ron").as_str()), (code, "old"), "{ran:?}");
    }
}

#[test]
fn a_read_only_folder_leaves_the_old_file_whole() {
    let folder = with_old_file();
    fs::copy(CLI, folder.path("cli")).unwrap();
    fs::set_permissions(folder.0.path(), Permissions::from_mode(0o555)).unwrap();
    let mut command = Command::new("sh");
    // Permissions do not bind root.
    if fs::metadata(folder.path("old.ron")).unwrap().uid() == 0 {
        command.uid(65_534);
    }
    // A process forked by another test may still hold the fresh copy open for writing.
    let ran = folder.execute(
        command.args(["-c", &format!("for _ in 1 2 3; do ./cli -V && break; sleep 1; done; ./cli {LARGE}")]),
        "",
    );
    fs::set_permissions(folder.0.path(), Permissions::from_mode(0o700)).unwrap();
    assert!(ran.stderr.contains("cannot write old.ron: Permission denied"), "{ran:?}");
    assert_eq!(folder.read("old.ron"), "old");
}
