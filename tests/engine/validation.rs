use gridwalk::format::{self, Format, PROBLEMS};
use gridwalk::generate::{self, Recipe, Settings};
use gridwalk::puzzle::Size;
use gridwalk::solve::Monitor;

use crate::problem;

#[test]
fn all_that_is_written_within_the_limits_validates() {
    for (&problem, side) in itertools::iproduct!(PROBLEMS, [1, 3, usize::MAX]) {
        for recipe in [Recipe::Random, Recipe::Edge, Recipe::slowest(problem.kind())] {
            let side = side.min(problem.limits.side);
            let mut settings = Settings::new(problem.rules, Size::clamped(side, side), "valid");
            settings.set_problem(problem);
            let puzzles = generate::generate(&Settings { recipe, boards: 8, ..settings }, &Monitor::default()).unwrap();
            for cases in Vec::from_iter(&puzzles).chunks(if problem.holds_many() { 3 } else { 1 }) {
                let text = format::write(cases, Format::Judge(Some(problem))).unwrap().text;
                assert_eq!(problem.validate(text.as_bytes()), Ok(()), "{problem}, {recipe}");
            }
        }
    }
}

#[test]
fn the_first_fault_is_named_with_its_place() {
    let wide = format!("[[{}1]]\n", "1,".repeat(200));
    let many = format!("16\n{}", "a 1 1\n1\n".repeat(16));
    for (name, text, place, words) in [
        ("hdu", "1 1\n5000\n-1 -1\n", (2, 1), "must be from 0 to 100"),
        ("hdu", "1 500\n5\n-1 -1\n", (1, 3), "the longest jump is 500"),
        ("hdu", "2 1\n1\n2 3 4\n-1 -1\n", (2, 2), "ends after 1 of its 2 cells"),
        ("hdu", "2 1\n1 2 3\n4\n-1 -1\n", (2, 4), "the end of the row after 2 cells"),
        ("hdu", "2 1\n1  2\n3 4\n-1 -1\n", (2, 3), "found a space"),
        ("hdu", "1 1\n07\n-1 -1\n", (2, 1), "leading zero"),
        ("hdu", "1 1\n7\n", (3, 1), "\"-1 -1\", found the end of the file"),
        ("hdu", "1 1\n7\n-1 -1", (3, 6), "no line end"),
        ("hdu", "1 1\n7\n-1 -1\n\n", (4, 1), "found a blank line"),
        ("hdu", "-1 -1\n", (1, 1), "expected the side"),
        ("boj", "1 1\r\n7\r\n", (1, 4), "carriage return"),
        ("boj", "\u{FEFF}1 1\n7\n", (1, 1), "byte order mark"),
        ("boj", "1\t1\n7\n", (1, 2), "a tab"),
        ("boj", "", (1, 1), "the end of the file"),
        ("uva", "1\n1 1\n7\n", (2, 1), "a blank line before the case"),
        ("poj", "1 2\nAb\n", (2, 2), "a capital letter"),
        ("poj", "21 1\n", (1, 1), "from 1 to 20"),
        ("swea", "2\n1 1\nA\n", (4, 1), "the number of rows"),
        ("boj1937", "1\n0\n", (2, 1), "from 1 to 1000000"),
        ("uva10285", &many, (1, 1), "from 1 to 15"),
        ("leetcode329", "[[1,2],[3]]\n", (1, 10), "shorter than the first"),
        ("leetcode329", "[[1],[3,4]]\n", (1, 8), "after 1 cell"),
        ("leetcode329", "[[1, 2]]\n", (1, 5), "found a space"),
        ("leetcode329", &wide, (1, 402), "after 200 cells"),
    ] {
        let fault = problem(name).validate(text.as_bytes()).unwrap_err();
        assert!(fault.place == Some(place) && fault.message.contains(words), "{text:?}: {fault}");
    }
}
