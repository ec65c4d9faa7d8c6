//! `--judge`, the options of the rules, and the flags that settle a doubt.

use std::path::Path;

use crate::Folder;

const SKI: &str = "3 3\n1 2 3\n8 9 4\n7 6 5\n";

#[test]
fn pages_as_people_copy_them() {
    let pages = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/pages");
    for line in include_str!("../fixtures/pages/expected.tsv").lines().skip(1) {
        let [name, flags, expected] = line.split('\t').collect::<Vec<_>>()[..] else { panic!("{line}") };
        let folder = Folder::new();
        std::fs::copy(pages.join(name), folder.path(name)).unwrap();
        let ran = folder.run(&format!("solve {flags} {name}"), "");
        let meets = |result: &str| match result.strip_prefix("error: ") {
            Some(words) => ran.code != Some(0) && ran.stderr.to_lowercase().contains(words),
            None => ran.code == Some(0) && ran.stdout.split_whitespace().eq(result.split(' ')),
        };
        assert!(expected.split(" | ").any(meets), "{line}: {ran:?}");
    }
}

#[test]
fn the_problem_decides_the_reading() {
    let folder = Folder::new();
    for (arguments, input, output) in [
        ("--judge poj1088", SKI, "9\n"),
        ("--judge luogu1434 --path", "1 2\n4 7", "2\t1,2 1,1\n"),
        ("--judge uva10285", "2\nHill 1 2\n4 7\n奶酪 1 1\n0", "Hill: 2\n奶酪: 1\n"),
        ("--judge boj1937", "2\n1 2\n4 3", "4\n"),
        ("--judge leetcode329", "Input: matrix = [[3,4],[3,2]]\nOutput: 2", "2\n"),
        ("--judge poj1088", "5,4\n9,1", "4\n"),
        ("--order falling --start 2,2 --jump 1", SKI, "45\n"),
        ("--score cells", SKI, "9\n"),
    ] {
        assert_eq!(folder.run(&format!("solve {arguments}"), input).stdout, output, "{arguments}");
    }
}

#[test]
fn another_problem_that_fits_is_named() {
    let folder = Folder::new();
    for (input, code, flag) in [
        (SKI, 0, "--judge poj1088"),
        ("1 3\n4 5 6", 1, "--judge poj1088"),
        ("3\n4 5 6\n7 8 9\n1 2 3", 1, "--judge boj1937"),
        ("1\nHill 2 4\n4 7 1 1\n5 5 5 5", 2, "--judge uva10285"),
        ("[[1,2]]", 2, "--judge leetcode329"),
    ] {
        let ran = folder.run("solve", input);
        assert!(ran.code == Some(code) && ran.stderr.contains(flag), "{ran:?}");
    }
    assert_eq!(folder.run("solve", &format!("{SKI}-1 -1\n")).stderr, "");
}

#[test]
fn a_file_with_rules_of_its_own_keeps_them() {
    let folder = Folder::new();
    folder.run("convert - cheese.ron", SKI);
    folder.run("convert - ski.ron --judge poj1088", SKI);
    assert!(folder.read("cheese.ron").contains("version: 1") && folder.read("ski.ron").contains("version: 2"));
    for arguments in
        ["convert cheese.ron out.ron --judge poj1088", "convert ski.ron - --judge hdu", "solve ski.ron --judge boj1937"]
    {
        assert!(folder.run(arguments, "").stderr.contains("has its own rules"), "{arguments}");
    }
    assert_eq!(folder.run("convert ski.ron -", "").stdout, SKI);
    assert_eq!(folder.run("convert ski.ron - --judge uva10285", "").stdout, format!("1\nPuzzle_1 {SKI}"));
    let rising = folder.run("convert ski.ron - --judge leetcode329 --order rising", "");
    assert_eq!(rising.stdout, "[[1,2,3],[8,9,4],[7,6,5]]\n");
    assert!(folder.run("convert ski.ron ski.csv", "").stderr.contains("not the rules"));
}

#[test]
fn every_recipe_keeps_to_each_problem() {
    for judge in ["poj1088", "uva10285", "boj1937", "leetcode329"] {
        for recipe in ["random --unique --min-length 9 --greedy-fails", "edge", "no-memo"] {
            let folder = Folder::new();
            let made = folder
                .run(&format!("generate numbers --size 7x7 --seed a --judge {judge} --recipe {recipe} -o a.ron"), "");
            assert_eq!(made.code, Some(0), "{made:?}");
            for (index, puzzle) in
                gridwalk::format::read(folder.read("a.ron").as_bytes(), None).unwrap().puzzles.iter().enumerate()
            {
                let written = folder.run(&format!("convert a.ron - --puzzle {} --judge {judge}", index + 1), "");
                assert!(written.code == Some(0) && !written.stderr.contains("judge's"), "{written:?}");
                let command = puzzle.notes.split_once("gridwalk-cli ").unwrap().1;
                folder.run(&format!("{command} -o again.ron"), "");
                assert_eq!(folder.read("again.ron"), folder.read("a.ron"));
            }
        }
    }
}
