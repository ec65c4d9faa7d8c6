use crate::{CLI, Folder};

const SET: &str = "generate numbers --size 6x6 --seed a --boards 12 --jump 2 -o set.ron";

#[test]
fn a_zip_and_a_folder_hold_the_same_numbered_tests_and_the_same_bytes_each_time() {
    let folder = Folder::new();
    folder.run(SET, "");
    for output in ["a.zip", "b.zip", "tests/", "tests"] {
        let ran = folder.run(&format!("convert set.ron {output} --judge hdu"), "");
        assert_eq!((ran.code, ran.stderr.as_str()), (Some(0), ""), "{output}");
    }
    let bytes = |name| std::fs::read(folder.path(name)).unwrap();
    assert_eq!(bytes("a.zip"), bytes("b.zip"));
    let mut archive = zip::ZipArchive::new(std::io::Cursor::new(bytes("a.zip"))).unwrap();
    assert_eq!((archive.len(), std::fs::read_dir(folder.path("tests")).unwrap().count()), (24, 24));
    for name in ["01.in", "01.out", "12.in", "12.out"] {
        assert_eq!(
            std::io::read_to_string(archive.by_name(name).unwrap()).unwrap(),
            folder.read(&format!("tests/{name}"))
        );
    }
    assert_eq!(folder.run("solve tests/07.in", "").stdout, folder.read("tests/07.out"));
}

#[test]
fn a_folder_with_other_tests_is_refused_and_left_as_it_is() {
    let folder = Folder::new();
    folder.run(SET, "");
    folder.run("convert set.ron tests/", "");
    let before = folder.read("tests/01.in");
    for arguments in ["convert set.ron tests/ --puzzle 1", "generate numbers --size 6x6 --seed b --boards 12 -o tests/"]
    {
        let ran = folder.run(arguments, "");
        assert!(ran.code == Some(1) && ran.stderr.contains("holds other tests"), "{ran:?}");
    }
    assert_eq!(folder.read("tests/01.in"), before);
}

#[test]
fn validate_reports_each_files_first_fault() {
    let folder = Folder::new();
    std::fs::write(folder.path("good.in"), "1 1\n7\n-1 -1\n").unwrap();
    let ran = folder.run("validate --judge hdu good.in - missing.in", "2 1\n1 +2\n3 5000\n");
    let lines = Vec::from_iter(ran.stdout.lines());
    assert_eq!(
        lines[..2],
        ["good.in: valid", "standard input: line 2, column 3: expected a cell, found the sign \"+\""]
    );
    assert!(ran.code == Some(1) && lines[2].contains("cannot read missing.in") && ran.stderr.contains("2 of 3"));
    assert_eq!(folder.run("validate --judge hdu good.in", "").code, Some(0));
}

#[test]
fn a_program_is_run_on_a_given_set() {
    let folder = Folder::new();
    folder.run(SET, "");
    folder.run("convert set.ron set.zip --judge hdu", "");
    folder.run("convert set.ron set/ --judge hdu", "");
    let stress = |tests: &str, flags: &[&str]| {
        let arguments = ["stress", "--judge", "hdu", "--tests", tests, "--", CLI, "solve"];
        folder.execute(std::process::Command::new(CLI).args(arguments).args(flags), "")
    };
    for (tests, count) in [("set.ron", 12), ("set.zip", 12), ("set", 12), ("set/03.in", 1)] {
        let right = stress(tests, &[]);
        assert!(right.code == Some(0) && right.stdout.matches(" passed ").count() == count, "{right:?}");
        let wrong = stress(tests, &["--score", "cells"]);
        assert!(wrong.code == Some(1) && wrong.stdout.matches("wrong answer").count() == count, "{wrong:?}");
    }
    assert_eq!(folder.run("validate --judge hdu set set.zip", "").stdout.matches(": valid").count(), 24);
    // This echoes its input, so the report shows what a program is given.
    if cfg!(unix) {
        std::fs::write(folder.path("saved.in"), "\u{FEFF}1 1\r\n7\r\n").unwrap();
        assert!(folder.run("stress --judge boj --tests saved.in -- cat -v", "").stdout.contains("printed:\n1 1\n7\n"));
    }
    std::fs::write(folder.path("set/03.out"), "1\n").unwrap();
    assert!(stress("set", &[]).stderr.contains("the output file of 03.in is not the right answer"));
}

#[test]
fn generate_says_when_a_board_comes_twice() {
    let stderr =
        |arguments: &str| Folder::new().run(&format!("generate letters --seed a --boards 3 {arguments}"), "").stderr;
    assert!(stderr("--size 2x2 --letters 1").contains("board 2 is the same as board 1, and 1 more repeats"));
    assert_eq!(stderr("--size 4x4"), "");
}
