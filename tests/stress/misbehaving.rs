//! Programs that do what a real solution may, with the one habit that their argument names.

use std::io::{Read, Write};
use std::process::Command;
use std::time::Duration;

pub fn main() {
    let habit = std::env::args().nth(1).unwrap();
    let mut input = String::new();
    match habit.as_str() {
        "opens-dev-stdin" => println!("{}", std::fs::read_to_string("/dev/stdin").unwrap().len() + 1000),
        "waits-for-a-file" => {
            while std::fs::read("input.txt").is_err() {
                std::thread::sleep(Duration::from_millis(5));
            }
        }
        "traceback" => {
            std::io::stdin().read_to_string(&mut input).unwrap();
            eprintln!("Traceback:\n{}RecursionError: too deep", "  File \"a.py\", line 9, in best\n".repeat(999));
            std::process::exit(1);
        }
        "one-line" => {
            let solved = Command::new(crate::CLI).arg("solve").stdin(std::process::Stdio::inherit()).output().unwrap();
            println!("{}", String::from_utf8(solved.stdout).unwrap().replace('\n', " "));
        }
        "slow-on-large" => {
            std::io::stdin().read_to_string(&mut input).unwrap();
            if input.len() > 5000 {
                std::thread::sleep(Duration::MAX);
            }
            let hints =
                gridwalk::format::Hints { problem: gridwalk::format::Problem::named("boj1937"), ..Default::default() };
            let monitor = gridwalk::solve::Monitor::default();
            let board = &gridwalk::import::read(input.as_bytes(), hints, &monitor).unwrap().puzzles[0].board;
            println!("{}", gridwalk::solve::score(board, &monitor).unwrap());
        }
        "wrapper" => _ = Command::new(std::env::current_exe().unwrap()).arg("heartbeat").status(),
        "heartbeat" => {
            // It holds a lock for as long as it lives.
            let file = std::fs::File::create("alive").unwrap();
            file.lock().unwrap();
            std::io::stdin().read_to_string(&mut input).unwrap();
            loop {
                let _ = writeln!(std::io::stdout(), "1");
                std::thread::sleep(Duration::from_millis(20));
            }
        }
        _ => unreachable!(),
    }
}
