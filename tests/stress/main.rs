//! Tests of `gridwalk-cli stress`. This same program plays each of the solutions that are tested.

#[path = "../cli/folder.rs"]
mod folder;
#[path = "../fixtures/longest_path.rs"]
mod longest_path;
mod misbehaving;
#[path = "../fixtures/solution.rs"]
mod solution;

use std::process::Command;
use std::time::{Duration, Instant};

use folder::{CLI, Folder, Ran};

const ROLE: &str = "GRIDWALK_TEST_ROLE";

macro_rules! trials {
    ($($test:ident),* $(,)?) => {
        vec![$(libtest_mimic::Trial::test(stringify!($test), || { $test(); Ok(()) })),*]
    };
}

fn main() {
    match std::env::var(ROLE).as_deref() {
        Ok("solution") => return solution::main(),
        Ok("longest_path") => return longest_path::main(),
        Ok(_) => return misbehaving::main(),
        Err(_) => {}
    }
    let trials = trials![
        wrong_answers_are_shrunk_to_a_small_board,
        other_failures_are_named,
        right_programs_pass,
        each_recipe_catches_what_it_claims_to,
        solutions_that_count_cells_are_judged_too,
        only_a_program_that_never_read_its_input_is_told_so,
        a_report_is_short_and_keeps_what_matters,
        right_scores_in_another_layout_pass_with_a_warning,
        each_way_of_naming_a_program_wrongly_gets_its_own_advice,
        no_process_outlives_the_time_limit_or_a_signal,
    ];
    libtest_mimic::run(&libtest_mimic::Arguments::from_args(), trials).exit();
}

/// `gridwalk-cli stress` with `flags`, on this program in a `role`.
fn command(flags: &str, role: &str, arguments: &[&str]) -> Command {
    let mut command = Command::new(CLI);
    command
        .arg("stress")
        .args(flags.split(' '))
        .arg("--")
        .arg(std::env::current_exe().unwrap())
        .args(arguments)
        .env(ROLE, role);
    command
}

fn stress(folder: &Folder, fault: &str) -> Ran {
    folder.execute(&mut command("--judge hdu -o found.ron", "solution", &[fault]), "")
}

fn misbehave(flags: &str, habit: &str) -> Ran {
    Folder::new().execute(&mut command(flags, "misbehaving", &[habit]), "")
}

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

fn right_programs_pass() {
    assert!(stress(&Folder::new(), "none").stdout.starts_with("Passed"));
    let ran = Folder::new()
        .execute(Command::new(CLI).args(["stress", "--judge", "swea", "--", CLI, "solve", "--judge", "swea"]), "");
    assert_eq!((ran.code, ran.stdout.starts_with("Passed")), (Some(0), true), "{ran:?}");
}

fn each_recipe_catches_what_it_claims_to() {
    for (recipe, faults) in [("edge", &["ties", "short", "no-start"][..]), ("random --boards 5 --jump 2", &["greedy"])]
    {
        let folder = Folder::new();
        let input =
            folder.run(&format!("generate numbers --size 30x30 --seed a --answers a.out --recipe {recipe}"), "").stdout;
        let passes = |fault: &str| {
            folder
                .execute(Command::new(std::env::current_exe().unwrap()).env(ROLE, "solution").arg(fault), &input)
                .stdout
                == folder.read("a.out")
        };
        assert!(passes("none") && !faults.iter().any(|fault| passes(fault)), "{recipe}");
    }
}

fn solutions_that_count_cells_are_judged_too() {
    for judge in ["poj1088", "uva10285", "boj1937", "leetcode329"] {
        let folder = Folder::new();
        let stress = |fault| {
            folder.execute(&mut command(&format!("--judge {judge} -o found.ron"), "longest_path", &[judge, fault]), "")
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

fn only_a_program_that_never_read_its_input_is_told_so() {
    let stuck = misbehave("--judge poj --time-limit 0.3", "waits-for-a-file").stderr;
    assert!(["time-out", "never read its input"].iter().all(|words| stuck.contains(words)), "{stuck}");
    if cfg!(unix) {
        assert_eq!(misbehave("--judge poj", "opens-dev-stdin").stderr, "error: wrong answer\n");
    }
}

fn a_report_is_short_and_keeps_what_matters() {
    let crash = misbehave("--judge poj -o missing/found.ron", "traceback");
    assert!(crash.stdout.contains("RecursionError: too deep") && crash.stdout.len() < 1000, "{crash:?}");
    assert!(crash.stderr.contains("cannot write missing") && crash.stderr.contains("crashed"), "{crash:?}");
    let slow = misbehave("--judge boj1937 --time-limit 1", "slow-on-large");
    assert!(
        slow.stdout.len() < 3000 && slow.stderr.contains("-o FILE") && slow.stderr.contains("--time-limit"),
        "{slow:?}"
    );
}

fn right_scores_in_another_layout_pass_with_a_warning() {
    let ran = misbehave("--judge hdu --time-limit 20", "one-line");
    assert!(ran.code == Some(0) && ran.stderr.contains("not laid out as the judge expects"), "{ran:?}");
}

fn each_way_of_naming_a_program_wrongly_gets_its_own_advice() {
    let folder = Folder::new();
    for name in ["x.py", "x.cpp"] {
        std::fs::write(folder.path(name), "").unwrap();
    }
    for (program, advice) in [
        ("'python3 x.py'", "separate words"),
        ("x.py", "its interpreter"),
        ("./x.cpp", "compile it"),
        ("./a.out", "no such"),
    ] {
        let ran = folder.run(&format!("stress --judge poj -- {program}"), "");
        assert!(ran.code == Some(1) && ran.stderr.contains(advice), "{ran:?}");
    }
}

fn no_process_outlives_the_time_limit_or_a_signal() {
    let wait_until = |folder: &Folder, is_alive: bool| {
        let began = Instant::now();
        while !std::fs::File::open(folder.path("alive")).is_ok_and(|file| file.try_lock().is_err() == is_alive) {
            assert!(began.elapsed() < Duration::from_secs(30), "waited in vain");
            std::thread::sleep(Duration::from_millis(10));
        }
    };
    let folder = Folder::new();
    let ran = folder.execute(&mut command("--judge poj --time-limit 2", "misbehaving", &["wrapper"]), "");
    assert!(ran.stderr.contains("time-out"), "{ran:?}");
    wait_until(&folder, false);
    if cfg!(unix) {
        let folder = Folder::new();
        let mut stress = command("--judge poj --time-limit 1000", "misbehaving", &["wrapper"])
            .current_dir(folder.path(""))
            .spawn()
            .unwrap();
        wait_until(&folder, true);
        Command::new("sh").args(["-c", &format!("kill {}", stress.id())]).status().unwrap();
        assert!(!stress.wait().unwrap().success());
        wait_until(&folder, false);
    }
}
