use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

use crate::{CLI, Folder, Ran};

static SOLUTION: LazyLock<PathBuf> = LazyLock::new(|| compiled("solution"));

fn compiled(name: &str) -> PathBuf {
    let program = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("{name}{}", std::env::consts::EXE_SUFFIX));
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/fixtures/{name}.rs"));
    let status = Command::new("rustc").args(["--edition=2024", "-O", "-o"]).args([&program, &source]).status();
    assert!(status.unwrap().success());
    program
}

fn stress(folder: &Folder, fault: &str) -> Ran {
    let mut command = Command::new(CLI);
    folder.execute(command.args(["stress", "--judge", "hdu", "-o", "found.ron", "--"]).arg(&*SOLUTION).arg(fault), "")
}

#[test]
fn wrong_answers_are_shrunk_to_a_small_board() {
    for fault in ["ties", "short", "exact", "greedy", "no-start", "stale"] {
        let folder = Folder::new();
        let ran = stress(&folder, fault);
        assert_eq!((ran.code, ran.stderr.lines().last()), (Some(1), Some("error: wrong answer")), "{fault}");
        assert!(
            ["Input:", "Expected:", "The program printed:", "Best path of case 1:"]
                .iter()
                .all(|part| ran.stdout.contains(part))
        );
        let found = gridwalk::format::read(folder.read("found.ron").as_bytes(), None).unwrap().puzzles;
        assert_eq!(found.len(), if fault == "stale" { 2 } else { 1 }, "{fault}");
        assert!(found.iter().all(|puzzle| puzzle.board.size().rows() <= 3), "{fault}: {}", ran.stdout);
    }
}

#[test]
fn other_failures_are_named() {
    for (fault, words) in [
        ("no-memo", "time-out"),
        ("crash", "crashed"),
        ("chatty", "something other than scores"),
        ("deaf", "never read its input"),
        ("endless", "was cut off"),
    ] {
        let ran = stress(&Folder::new(), fault);
        assert!(
            ran.code == Some(1) && ran.stderr.contains(words) && ran.stdout.starts_with("Input:"),
            "{fault}: {}",
            ran.stderr
        );
    }
    assert!(Folder::new().run("stress --judge poj -- ./missing", "").stderr.contains("cannot start"));
}

#[test]
fn right_programs_pass() {
    assert!(stress(&Folder::new(), "none").stdout.starts_with("Passed"));
    let ran = Folder::new()
        .execute(Command::new(CLI).args(["stress", "--judge", "swea", "--", CLI, "solve", "--judge", "swea"]), "");
    assert_eq!((ran.code, ran.stdout.starts_with("Passed")), (Some(0), true), "{ran:?}");
}

#[test]
fn each_recipe_catches_what_it_claims_to() {
    for (recipe, faults) in [("edge", &["ties", "short", "no-start"][..]), ("random --boards 5 --jump 2", &["greedy"])]
    {
        let folder = Folder::new();
        let input =
            folder.run(&format!("generate numbers --size 30x30 --seed a --answers a.out --recipe {recipe}"), "").stdout;
        let passes =
            |fault: &str| folder.execute(Command::new(&*SOLUTION).arg(fault), &input).stdout == folder.read("a.out");
        assert!(passes("none") && !faults.iter().any(|fault| passes(fault)), "{recipe}");
    }
}

#[test]
fn solutions_that_count_cells_are_judged_too() {
    let program = compiled("longest_path");
    for judge in ["poj1088", "uva10285", "boj1937", "leetcode329"] {
        let folder = Folder::new();
        let stress = |fault| {
            let mut command = Command::new(CLI);
            folder.execute(
                command.args(["stress", "--judge", judge, "-o", "found.ron", "--"]).arg(&program).args([judge, fault]),
                "",
            )
        };
        assert!(stress("none").stdout.starts_with("Passed"), "{judge}");
        assert!(stress("no-memo").stderr.contains("time-out"), "{judge}");
        for fault in ["ties", "corner", "never-up"] {
            assert!(stress(fault).stderr.contains("wrong answer"), "{judge} {fault}");
            let board = &gridwalk::format::read(folder.read("found.ron").as_bytes(), None).unwrap().puzzles[0].board;
            let problem = gridwalk::format::Problem::named(judge).unwrap();
            assert!(
                board.size().cells() <= 9
                    && problem.why_not(board).is_none()
                    && problem.limits.exceeded_by(board).is_empty()
            );
        }
    }
}
