//! The editor and the command line write files through the same function.

use std::fs::{self, Permissions};
use std::os::unix::fs::{MetadataExt, PermissionsExt, chown, symlink};
use std::os::unix::process::CommandExt;
use std::process::{Command, Stdio};

use crate::folder::{CLI, Folder, Ran};

const LARGE: &str = "generate numbers --size 100x100 --seed a -o old.ron";
const LETTERS: &str = "1 2\nAB\n";
const NOBODY: u32 = 65_534;

fn with_old_file() -> Folder {
    let folder = Folder::new();
    fs::write(folder.path("old.ron"), "old").unwrap();
    folder
}

fn set_mode(folder: &Folder, name: &str, mode: u32) {
    fs::set_permissions(folder.path(name), Permissions::from_mode(mode)).unwrap();
}

/// Runs a shell script in which `"$0"` is the command line.
fn shell(folder: &Folder, script: &str) -> Ran {
    folder.execute(Command::new("sh").args(["-c", script, CLI]), LETTERS)
}

fn is_root(folder: &Folder) -> bool {
    fs::metadata(folder.0.path()).unwrap().uid() == 0
}

/// Runs the command line as a user whom permissions bind.
fn unprivileged(folder: &Folder, arguments: &str) -> Ran {
    let home = Folder::new();
    set_mode(&home, ".", 0o755);
    // Copied by another process, so that no child that a test forks meanwhile holds it open for writing.
    assert!(Command::new("cp").arg(CLI).arg(home.path("cli")).status().unwrap().success());
    let mut command = Command::new(home.path("cli"));
    if is_root(&home) {
        command.uid(NOBODY).gid(NOBODY);
    }
    folder.execute(command.args(arguments.split(' ')), LETTERS)
}

fn names(folder: &Folder) -> Vec<String> {
    let entries = fs::read_dir(folder.0.path()).unwrap();
    itertools::sorted(entries.map(|entry| entry.unwrap().file_name().into_string().unwrap())).collect()
}

#[test]
fn saving_keeps_permissions_and_follows_a_link() {
    let folder = with_old_file();
    set_mode(&folder, "old.ron", 0o640);
    symlink("old.ron", folder.path("link.ron")).unwrap();
    folder.run("convert - link.ron", "1 1\nQ");
    assert!(folder.path("link.ron").is_symlink() && folder.read("old.ron").contains("\"Q\""));
    assert_eq!(fs::metadata(folder.path("old.ron")).unwrap().mode() & 0o777, 0o640);
}

#[test]
fn saving_keeps_hard_links() {
    let folder = with_old_file();
    fs::hard_link(folder.path("old.ron"), folder.path("twin.ron")).unwrap();
    for command in [LARGE, "convert - old.ron"] {
        folder.run(command, LETTERS);
        assert!(gridwalk::format::read(folder.read("twin.ron").as_bytes(), None).is_ok());
        assert_eq!(folder.read("twin.ron"), folder.read("old.ron"));
    }
    assert_eq!(names(&folder), ["old.ron", "twin.ron"]);
}

/// A limit on file size fails a write part-way as a full disk does, or kills the writer there.
#[test]
fn a_write_that_fails_or_is_killed_part_way_leaves_the_old_file_whole() {
    for (on_limit, code) in [("trap '' XFSZ", Some(1)), (":", None)] {
        for link in [":", "ln old.ron twin.ron"] {
            let folder = with_old_file();
            let ran = shell(&folder, &format!("{link}; {on_limit}; ulimit -c 0; ulimit -f 4; exec \"$0\" {LARGE}"));
            assert_eq!((ran.code, folder.read("old.ron").as_str()), (code, "old"), "{ran:?}");
        }
    }
}

#[test]
fn a_read_only_folder_leaves_the_old_file_whole() {
    let folder = with_old_file();
    set_mode(&folder, ".", 0o555);
    let ran = unprivileged(&folder, LARGE);
    set_mode(&folder, ".", 0o700);
    assert!(ran.stderr.contains("cannot write old.ron: Permission denied"), "{ran:?}");
    assert_eq!(folder.read("old.ron"), "old");
}

#[test]
#[ignore = "needs root, to act as several users"]
fn a_shared_folder_gives_nobody_another_users_file() {
    let folder = with_old_file();
    set_mode(&folder, ".", 0o777);
    chown(folder.path("old.ron"), Some(1234), Some(NOBODY)).unwrap();
    let access =
        || fs::metadata(folder.path("old.ron")).map(|file| (file.uid(), file.gid(), file.mode() & 0o777)).unwrap();

    set_mode(&folder, "old.ron", 0o644);
    assert!(unprivileged(&folder, "convert - old.ron").stderr.contains("Permission denied"));
    assert_eq!(folder.read("old.ron"), "old");

    set_mode(&folder, "old.ron", 0o660);
    assert_eq!(unprivileged(&folder, "convert - old.ron").code, Some(0));
    assert_eq!((access(), folder.read("old.ron").contains("AB")), ((1234, NOBODY, 0o660), true));
    assert_eq!((folder.run(LARGE, "").code, access()), (Some(0), (1234, NOBODY, 0o660)));
}

#[test]
#[ignore = "needs strace, to make system calls fail"]
fn a_missing_feature_of_the_file_system_is_no_failure_but_a_real_one_is() {
    for (calls, error, saves) in [
        ("fchmod,fchown,flistxattr", "EOPNOTSUPP", true),
        ("fchmod", "EPERM", true),
        ("fsync", "EINVAL", true),
        ("fsync", "EOPNOTSUPP", true),
        ("fsync", "EIO", false),
    ] {
        let folder = with_old_file();
        let ran =
            shell(&folder, &format!("strace -f -o /dev/null -e inject={calls}:error={error} \"$0\" convert - old.ron"));
        assert_eq!((ran.code == Some(0), folder.read("old.ron") != "old"), (saves, saves), "{calls} {error}: {ran:?}");
        assert_eq!(names(&folder), ["old.ron"]);
    }
    // The second of two files fails at the last moment.
    let folder = Folder::new();
    let fail = "strace -f -o /dev/null -e inject=rename,renameat,renameat2:error=EIO:when=2";
    let ran = shell(&folder, &format!("printf old > a.in; {fail} \"$0\" convert - a.in --answers a.out"));
    assert_eq!((ran.code, folder.read("a.in").as_str(), names(&folder).len()), (Some(1), "old", 1), "{ran:?}");
}

#[test]
fn the_answers_never_take_the_place_of_another_file_of_the_command() {
    for script in [
        "mkdir x; \"$0\" convert - a.in --answers x/../a.in",
        "ln -s a.in link; \"$0\" convert - a.in --answers link",
        "\"$0\" convert - - --answers a.in > a.in",
        "cat > in.txt; \"$0\" convert in.txt a.in --answers ./in.txt",
    ] {
        let ran = shell(&Folder::new(), script);
        assert!(ran.code == Some(2) && ran.stderr.contains("a file of its own"), "{script}: {ran:?}");
    }
}

#[test]
fn an_input_file_and_its_answers_are_written_both_or_neither() {
    let folder = Folder::new();
    fs::write(folder.path("a.in"), "old").unwrap();
    assert_eq!(folder.run("convert - a.in --answers missing/a.out", LETTERS).code, Some(1));
    assert_eq!((folder.read("a.in").as_str(), names(&folder).len()), ("old", 1));

    let mut command = Command::new(CLI);
    command.args("generate numbers --size 100x100 --seed a --boards 50 --answers a.in".split(' '));
    let mut child = command.current_dir(folder.0.path()).stdout(Stdio::piped()).spawn().unwrap();
    drop(child.stdout.take());
    assert!(child.wait().unwrap().success());
    assert_eq!(folder.read("a.in").lines().count(), 50);
}

#[test]
fn answers_go_down_a_pipe_or_onto_the_end_of_a_log() {
    for (script, expected) in [
        ("echo old > log; \"$0\" convert - a.in --answers /dev/stderr 2>> log", "old\n2\n"),
        ("echo old > log; \"$0\" convert - a.in --answers /dev/fd/5 5>> log", "old\n2\n"),
        ("mkfifo pipe; cat pipe > log & \"$0\" convert - a.in --answers pipe; wait", "2\n"),
    ] {
        let folder = Folder::new();
        let ran = shell(&folder, script);
        assert_eq!([folder.read("log"), folder.read("a.in")], [expected, LETTERS], "{script}: {ran:?}");
    }
}

#[test]
fn the_input_is_written_over_only_if_nothing_is_lost() {
    let folder = Folder::new();
    folder.run("convert - two.ron", &LETTERS.repeat(2));
    let commented = format!("// Mine.\n{}", folder.read("two.ron"));
    fs::write(folder.path("two.ron"), &commented).unwrap();
    fs::write(folder.path("page.txt"), format!("Sample Input\n{LETTERS}")).unwrap();
    fs::copy(folder.path("two.ron"), folder.path("ron.txt")).unwrap();
    for (script, lost) in [
        ("\"$0\" convert two.ron ./two.ron --puzzle 2", "1 other puzzle"),
        ("\"$0\" convert - two.ron --puzzle 2 < two.ron", "1 other puzzle"),
        ("\"$0\" convert page.txt page.txt", "the text that was skipped"),
        ("\"$0\" convert ron.txt ron.txt", "what this format cannot hold"),
    ] {
        let ran = shell(&folder, script);
        assert!(ran.code == Some(2) && ran.stderr.contains(lost), "{script}: {ran:?}");
    }
    assert_eq!(folder.run("convert two.ron two.ron", "").code, Some(0));
    assert_eq!(folder.read("two.ron"), commented);
}
