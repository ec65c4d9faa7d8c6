use std::process::{Command, Stdio};

use crate::{CLI, Folder};

const BOTH: &str = "3 6\nHFDFFB\nAJHGDH\nDGAGEH\n3 1\n1 2 5\n10 11 6\n12 12 7\n";

#[test]
fn solve_prints_what_its_flags_ask_for() {
    for (flags, input, expected) in [
        ("", BOTH, "6\n37\n"),
        ("- --count", BOTH, "6\t3\n37\t1\n"),
        ("--judge swea", BOTH, "#1 6\n#2 37\n"),
        ("--judge uva", BOTH, "6\n\n37\n"),
        ("--start 3,3 --jump 2", BOTH, "7\n19\n"),
        ("--path --start anywhere", "1 3\nAAB", "2\t1,2 1,3\n"),
        ("--json", "1 2\nAB", "{\"title\":\"\",\"score\":2,\"path\":[[1,1],[1,2]]}\n"),
        ("--json --count", "1 2\n.B", "{\"title\":\"\",\"score\":0,\"path\":[],\"count\":0,\"count_is_exact\":true}\n"),
    ] {
        let ran = Folder::new().run(&format!("solve {flags}"), input);
        assert_eq!((ran.code, ran.stdout.as_str(), ran.stderr.as_str()), (Some(0), expected, ""), "{flags}");
    }
}

#[test]
fn bad_input_exits_1_and_bad_usage_exits_2() {
    for (arguments, input, code, words) in [
        ("solve", "2 2\nAB\nA", 1, "standard input: line 3, column 2"),
        ("solve missing.txt", "", 1, "cannot read missing.txt"),
        ("solve --start 9,9", BOTH, 1, "row 9, column 9, is off the 3 × 6 board"),
        ("solve", "1,2\n3,4", 2, "--jump"),
        ("solve --jump 0", BOTH, 2, "--jump"),
        ("convert - out.docx", BOTH, 2, ".ron"),
        ("convert - out.csv", BOTH, 1, "one board"),
        ("convert - a.in --puzzle 1 --answers ./a.in", BOTH, 2, "a file of its own"),
        ("render - out.jpg", BOTH, 2, ".svg"),
        ("render - out.gif", BOTH, 2, "--explain"),
        ("render - out.gif --explain memoised --puzzle 1", BOTH, 1, "greedy, backtracking"),
        ("render - out.pdf --explain greedy --steps 900-999", BOTH, 1, "the replay ends at step"),
        ("generate letters --size 2x2 --seed a --min-length 5", "", 1, "does not fit"),
        ("generate letters --size 8x8 --seed a --word noon", "", 1, "O twice"),
        ("generate numbers --size 8x8 --seed a --word cat", "", 2, "--word is for letter boards"),
        ("render - out.png --title March", BOTH, 2, "booklets and web pages"),
    ] {
        let ran = Folder::new().run(arguments, input);
        assert!(ran.code == Some(code) && ran.stdout.is_empty() && ran.stderr.contains(words), "{arguments}: {ran:?}");
    }
}

#[test]
fn a_file_past_the_limit_is_refused_unread() {
    let folder = Folder::new();
    std::fs::File::create(folder.path("huge.txt")).unwrap().set_len((1 << 30) + 1).unwrap();
    assert!(folder.run("solve huge.txt", "").stderr.contains("larger than 1 GiB"));
}

#[test]
fn a_mapped_input_reads_like_a_small_one() {
    let folder = Folder::new();
    let cases = (2 << 20) / BOTH.len();
    std::fs::write(folder.path("large.txt"), BOTH.repeat(cases)).unwrap();
    for ran in [folder.run("solve large.txt", ""), folder.run("solve", &BOTH.repeat(cases))] {
        assert!(ran.stdout == "6\n37\n".repeat(cases), "{}", ran.stderr);
    }
}

#[test]
fn a_closed_pipe_ends_it_quietly() {
    let mut command = Command::new(CLI);
    command.args(["generate", "numbers", "--size", "100x100", "--seed", "a", "--boards", "50"]);
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    drop(child.stdout.take());
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()));
}

#[test]
fn convert_writes_a_judges_input_and_answers() {
    let folder = Folder::new();
    folder.run("convert - both.ron", BOTH);
    folder.run("convert both.ron a.in --puzzle 2 --judge uva --answers a.out", "");
    assert_eq!([folder.read("a.in"), folder.read("a.out")], ["1\n\n3 1\n1 2 5\n10 11 6\n12 12 7\n", "37\n"]);
}

#[test]
fn the_command_in_a_puzzles_notes_makes_it_again() {
    for arguments in [
        "numbers --size 5x5 --seed=\"-it's \\$HOME; a seed\" --unique --jump 2",
        "letters --size 3x3 --seed='week 4'",
        "letters --size 6x6 --seed a --word 'black smith' --difficulty medium",
    ] {
        let folder = Folder::new();
        folder.run(&format!("generate {arguments} --boards 2 -o first.ron"), "");
        let puzzles = gridwalk::format::read(folder.read("first.ron").as_bytes(), None).unwrap().puzzles;
        let (_, arguments) = puzzles[1].notes.split_once("gridwalk-cli ").unwrap();
        // No shell gives these characters a meaning that another does not.
        assert!(arguments.chars().all(|c| c.is_ascii_alphanumeric() || " -=\"".contains(c)), "{arguments}");
        folder.run(&format!("{arguments} -o second.ron"), "");
        assert_eq!(folder.read("first.ron"), folder.read("second.ron"));
    }
}

#[test]
fn render_writes_the_format_that_the_name_asks_for() {
    let folder = Folder::new();
    for (name, signature) in
        [("a.svg", &b"<svg"[..]), ("a.png", b"\x89PNG"), ("a.pdf", b"%PDF"), ("a.html", b"<!doctype html>")]
    {
        folder.run(&format!("render - {name}"), BOTH);
        assert!(std::fs::read(folder.path(name)).unwrap().starts_with(signature), "{name}");
    }
}

#[test]
fn a_subcommands_help_begins_with_its_line_in_the_list() {
    let folder = Folder::new();
    let list = folder.run("--help", "").stdout;
    for name in ["solve", "convert", "generate", "render", "validate", "stress"] {
        let line = list.lines().find_map(|line| line.strip_prefix(&format!("  {name} "))).unwrap();
        assert_eq!(folder.run(&format!("{name} --help"), "").stdout.lines().next(), Some(line.trim()));
    }
}
