use std::path::Path;

use gridwalk::format::{self, Format, Hints, PROBLEMS, Paste};
use gridwalk::puzzle::{Board, Cell, Grid, Kind, Pos, Puzzle, Rules, Size, Start};
use gridwalk::solve::{self, Monitor};
use gridwalk::{export, import};
use proptest::prelude::*;

use crate::strategies::{any_board, seeded};
use crate::{board, jumps, problem};

const LETTERS: &str = "3 5\nKMTRK\nBKWMS\nTEDBM\n";
const NUMBERS: &str = "3 1\n1 2 5\n10 11 6\n12 12 7\n";

fn read(text: &str) -> Result<format::Import, format::ReadError> {
    import::read(text.as_bytes(), Hints::default(), &Monitor::default())
}

fn paste(text: &str) -> Result<Paste, format::ReadError> {
    import::read_paste(text, Hints::default(), &Monitor::default())
}

fn boards(text: &str) -> Vec<Board> {
    let import = read(text).unwrap_or_else(|error| panic!("{text:?}: {error}"));
    import.puzzles.into_iter().map(|puzzle| puzzle.board).collect()
}

fn error(text: &str) -> String {
    read(text).map(|import| import.puzzles.len()).expect_err(text).to_string()
}

#[test]
fn files_as_people_save_them() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/inputs");
    for line in include_str!("../fixtures/inputs/expected.tsv").lines().skip(1) {
        let [name, flags, expected] = line.split('\t').collect::<Vec<_>>()[..] else { panic!("{line}") };
        let import = format::read(&std::fs::read(folder.join(name)).unwrap(), Format::of_path(Path::new(name)));
        match expected.strip_prefix("error: ") {
            // The reader takes a bare grid; it is the command line that asks for the jump.
            Some("--jump") => assert_eq!(import.unwrap().syntax, format::Syntax::Table { lacks_jump: true }),
            Some(words) => assert!(import.expect_err(name).to_string().contains(words), "{name}"),
            None => {
                let scores = import.expect(name).puzzles.into_iter().map(|mut puzzle| {
                    if let Some(jump) = flags.strip_prefix("--jump ") {
                        puzzle.board.set_rules(jumps(jump.parse().unwrap()));
                    }
                    solve::score(&puzzle.board, &Monitor::default()).unwrap()
                });
                assert_eq!(itertools::join(scores, " "), expected, "{name}");
            }
        }
    }
}

#[test]
fn untidy_letters_read_like_clean_ones() {
    for text in [
        "3 5\rKMTRK\rBKWMS\rTEDBM\r",
        "3 5\u{2028}KMTRK\u{2028}BKWMS\u{2028}TEDBM",
        "    3\t5\n    KMTRK\n    BKWMS\n    TEDBM",
        "3 5 KMTRK BKWMS TEDBM",
        "Kmtrk\nbkwms\ntedbm",
        "Input: 3 5\nKMTRK\nBKWMS\nTEDBM\nOutput: 8",
        "```\n3 5\nKMTRK\nBKWMS\nTEDBM\n```\n",
        "3 5\r\nKMTRK\r\nBKWMS\r\nTEDBM\r\n\u{1A}",
        "Sample Input\n3 5\nKMTRK\nBKWMS\nTEDBM\nSample Output\n8\nSource\nA contest of 2002\n",
        "３　５\nＫＭＴＲＫ\nBKW\u{200B}MS\nTEDBM",
        "Sample Input\n3 5\nKMTRK\nBKWMS\nTEDBM\nSample Output\n8\n",
        "예제 입력 1 복사\n3 5\nKMTRK\nBKWMS\nTEDBM\n예제 출력 1 복사\n8\n",
        "样例输入\nCopy\n3 5\nKMTRK\nBKWMS\nTEDBM\n样例输出\nCopy\n8\n",
        "3 5\nKMTRK\nBKWMS\nTEDBM\n\n8\n",
        "1\n3 5\nKMTRK\nBKWMS\nTEDBM\n#1 8\n",
        "Input\nKMTRK\nBKWMS\nTEDBM\nOutput\n8",
        "Week 4\n\nK M T R K\nB K W M S\nT E D B M",
        "\"K\";\"M\";\"T\";\"R\";\"K\"\n;;;;\nB;K;W;M;S\nT;E;D;B;M\n",
        ",K,M,T,R,K,\n,B,K,W,M,S,\n,T,E,D,B,M,\n",
        "board = [\"KMTRK\", \"BKWMS\", \"TEDBM\"]",
        "[['K','M','T','R','K'],\n ['B','K','W','M','S'],\n ['T','E','D','B','M']]",
    ] {
        assert_eq!(boards(text), boards(LETTERS), "{text:?}");
    }
}

#[test]
fn untidy_numbers_read_like_clean_ones() {
    for text in [
        "3\n1\n1\n2\n5\n10\n11\n6\n12\n12\n7\n",
        "1 3 1 1 2 5 10 11 6 12 12 7",
        "```csv\n1E+00,2,5\n1.0e1,11,6\n12,12,7\n```",
        "1\t2\t5\t\n10\t11\t6\t\n12\t12\t7\t\n",
        "// Old line ends\r(version: 1, puzzles: [(board: Numbers(max_jump: 1, rows: [\"1 2 5\", \"10 11 6\", \"12 12 7\"]))])",
        "[1, 2, 5]\n[10, 11, 6]\n[12, 12, 7]\n",
        "3 1\n1 2 5 10\n11 6 12 12 7\n−1 −1",
        "3\t1\n1\t2\t5\n10\t11\t6\n12\t12\t7\n",
        "3 1\n1 2 5\n10 11 6\n12 12 7\n-1 -1\n37\n",
        "3 1\n1 2 5\n10 11 6\n12 12 7\n37\n",
        "Sample Input 1\n3 1\n01 +2 5\n10 11 6\n12 12 7\n-1 -1\n \n\nSample Output 1\n37",
        "1 2 5\n10 11 6\n12 12 7\n",
        "a,b,c\n1.0,2.0,5.0\n10,11,6\n12,12,7\n",
        "int a[3][3] = {{1, 2, 5}, {10, 11, 6}, {12, 12, 7}};",
        "[[ 1  2  5]\n [10 11  6]\n [12 12  7]]",
    ] {
        assert_eq!(boards(text), boards(NUMBERS), "{text:?}");
    }
}

#[test]
fn several_samples_from_one_page() {
    let page = format!("Sample Input 1\n{LETTERS}Sample Output 1\n8\nSample Input 2\n{NUMBERS}Sample Output 2\n37\n");
    assert_eq!(boards(&page), [board(LETTERS), board(NUMBERS)]);
    assert_eq!(
        format::read(page.as_bytes(), None).unwrap().notes[1],
        "skipped the output and the text on lines 6 to 7"
    );
}

#[test]
fn a_table_stays_a_table_where_it_would_fit_as_judge_text() {
    let text = b"2\t1\n1\t2\n3\t4\n";
    let size = |named| format::read(text, named).unwrap().puzzles[0].board.size().to_string();
    assert_eq!((size(Some(Format::Tsv)), size(None)), ("3 × 2".into(), "2 × 2".into()));
}

#[test]
fn faults_are_named_with_their_place() {
    for (text, expected) in [
        ("2 3\nABC\nAB\n", "line 3, column 3: expected a row of 3 cells, found 2"),
        ("2 3\nABCD\nAB\n", "line 2, column 5: expected a row of 3 cells, found 4"),
        (
            "2 3\nABC\nАBC\n",
            "line 3, column 1: expected a letter from A to Z, found \"А\", with the non-ASCII character U+0410",
        ),
        ("2 3\nABC\nABC\nABC\n", "line 4, column 1: expected a board's size, found \"ABC\""),
        ("3 1\n1 2 3\n4 5\n7 8 9\n2 1\n1 2\n3 4\n", "line 3, column 4: expected a row of 3 cells, found 2"),
        (
            "2 1\n1 2\n3 -4\n",
            "line 3, column 3: expected a whole number from 0 to 2147483647, found the negative number \"-4\"",
        ),
        ("2 1\n1 2\n3 10²\n", "found \"10²\""),
        ("2 1\n1 2\n", "line 2, column 4: the 2 × 2 board from line 1 is cut off: expected 4 cells, found 2"),
        ("2 1\n1 2\n3 4\n2", "line 4, column 1: expected a case's header or the answer, 8, found 2 alone"),
        ("2 0\n1 2\n3 4\n", "line 1, column 3: expected a longest jump of 1 or more, found 0"),
        ("2\n1 1\nA\n", "line 1, column 1: the count says 2 cases, but the text holds 1"),
        ("1\n1 1\nA\n1 1\nB\n", "line 4, column 1: the count says 1 case, but more follows"),
        ("2001 1\nA\n", "line 1, column 1: a board has 1 to 2000 rows and columns, not 2001 × 1"),
        ("1,2,3\n4,5\n7,8,9\n", "line 2, column 4: expected a row of 3 cells, found 2"),
        ("1,x,3\n4,5,6\n", "line 1, column 3: expected a whole number"),
        ("1,1.2E+08\n3,4\n", "line 1, column 3"),
        ("1;3.000\n3;4\n", "line 1, column 3"),
        ("1;2,5\n3;4\n", "line 1, column 3: expected a whole number"),
        ("HFD FFB\nAJHGDH\nDGAGEH", "line 1"),
        ("1 1 1\n1 1 1\n1 1 1\n", "both as judge text and as a bare 3 × 3 grid"),
        ("2 3 1\n9 4 0\n", "both as judge text and as a bare 2 × 3 grid"),
        ("[[1,2],[3,4", "line 1, column 8: this row is cut off"),
        ("2\x001\x00", "not text"),
        ("(version: 1, puzzles: [(strat: Anywhere, board: Letters(rows: [\"A\"]))])", "strat"),
        ("(version: 1, puzzles: [(board: Letters(rows: [\n\"AB\",\n\"A1\"]))])", "line 3, column 3: expected a letter"),
        (
            "(version: 1, puzzles: [(start: At(row: 2, col: 1), board: Letters(rows: [\"A\"]))])",
            "is off the 1 × 1 board",
        ),
        ("(version: 3, puzzles: [(board: Letters(rows: [\"A\"]))])", "from a newer Gridwalk"),
    ] {
        assert!(error(text).contains(expected), "{text:?} gave {:?}", error(text));
    }
}

#[test]
fn ten_digit_numbers_in_a_long_case_are_read_up_to_the_largest() {
    let with = |number: &str| format!("12 1\n{}{number} {}", "1000000007 ".repeat(60), "999999999 ".repeat(83));
    assert_eq!(boards(&with("2147483647"))[0].get(Pos::new(5, 0)), Cell::new(Cell::MAX_NUMBER));
    for number in ["2147483648", "4294967297", "9999999999", "10000000000"] {
        assert!(error(&with(number)).contains(number), "{number}");
    }
}

#[test]
fn a_case_that_is_read_on_all_threads_is_whole_or_names_its_first_fault() {
    const SIDE: usize = 600;
    let mut rows: Vec<String> =
        (0..SIDE).map(|row| itertools::join((0..SIDE).map(|col| (row * SIDE + col) % 100_003), " ")).collect();
    let text = |rows: &[String]| format!("{SIDE} 3\n{}\n", rows.join("\n"));
    let board = &boards(&text(&rows))[0];
    let size = board.size();
    assert!(size.area().positions().all(|pos| board.get(pos).value() == Some(size.index(pos) as u32 % 100_003)));

    assert!(error(&text(&rows[..500])).contains("expected 360000 cells, found 300000"));
    for row in [250, 590] {
        rows[row].insert(0, '-');
    }
    assert!(error(&text(&rows)).starts_with("line 252, column 1:"));
}

/// Each thread guesses where a case begins in its part of a long text. A row of two numbers looks like a header.
#[test]
fn a_long_text_reads_the_same_on_any_number_of_threads() {
    let cases = |count: usize, case: &dyn Fn(usize) -> String| String::from_iter((0..count).map(case));
    let row = |index: usize| format!("{} ", 1_000_000 + index).repeat(9) + "\r\n";
    let wide = cases(1600, &|index| format!("9 2\r\n{}", row(index).repeat(9)));
    let narrow = cases(42_000, &|index| format!("2 1\n2 1\n1 {index:<15}\n"));
    let answered = cases(1600, &|index| format!("9 2\n{}{}\n", row(index).repeat(9), 1_000_000 + index));
    let texts = [
        (format!("{wide}-1 -1\n"), Ok(1600)),
        (format!("1600\n{wide}"), Ok(1600)),
        (format!("{wide}-1 -1\n{wide}-1 -1\n"), Ok(3200)),
        (narrow, Ok(42_000)),
        (answered, Ok(1600)),
        (format!("1500\n{wide}"), Err("the count says 1500 cases, but more follows")),
        (wide.replacen("1001200 ", "", 1), Err("line 12002,")),
    ];
    for (text, expected) in texts {
        assert!(text.len() > 1 << 20);
        let on = |threads| {
            let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
            pool.install(|| read(&text)).map(|import| (import.puzzles, import.notes)).map_err(|error| error.to_string())
        };
        let alone = on(1);
        match (&alone, expected) {
            (Ok((puzzles, _)), Ok(count)) => assert_eq!(puzzles.len(), count),
            (Err(message), Err(part)) => assert!(message.contains(part), "{message}"),
            _ => panic!("expected {expected:?}, got {:?}", alone.map(|(puzzles, _)| puzzles.len())),
        }
        assert!(on(2) == alone && on(7) == alone);
    }
}

#[test]
fn a_document_has_a_limit_but_solving_case_by_case_has_none() {
    let text = "1 1\nA\n".repeat(gridwalk::puzzle::MAX_PUZZLES + 1);
    assert!(error(&text).contains("at most 100000 puzzles"));
    assert_eq!(
        import::read_each(text.as_bytes(), Hints::default(), &Monitor::default(), |_, _| ()).unwrap().puzzles.len(),
        100_001
    );
}

#[test]
fn a_version_1_file_opens_whole() {
    let puzzles = format::read(include_bytes!("../fixtures/version-1.ron"), None).unwrap().puzzles;
    let first = Puzzle {
        title: "Tab\t\"quoted\" 奶酪 é".into(),
        notes: "Two\nlines, and a back\\slash".into(),
        ..board("2 4\nAB.D\nC.EF").starting(Start::At(Pos::new(1, 2))).into()
    };
    let mut second = board("0,,2147483647\n5,6,7").starting(Start::Anywhere);
    second.set_rules(jumps(7));
    let without_comments = puzzles.into_iter().map(|puzzle| Puzzle { comments: Default::default(), ..puzzle });
    assert_eq!(Vec::from_iter(without_comments), [first, second.into(), board("1 1\nQ").into()]);
}

#[test]
fn comments_go_with_their_puzzles() {
    let text = r##"#![enable(implicit_some)]
        // By the maths club.
        (version: 1, puzzles: [
            // An easy one.
            (title: "// not (a comment \" ]", board: Letters(rows: ["A", /* the /* hard */
  row */ "B"])), // Still the first.
            // A hard one.
            (notes: r#"/* nor "this" */"#, board: Letters(rows: ["C"])),
            // Add more here.
        ])"##;
    let puzzles = read(text).unwrap().puzzles;
    let swapped = format::write(&[&puzzles[1], &puzzles[0]], Format::Ron).unwrap().text;
    assert!(swapped.starts_with("// By the maths club.\n(\n"), "{swapped}");
    assert!(swapped.contains("// A hard one.\n        // Add more here.\n        (\n            notes:"), "{swapped}");
    let first = "// An easy one.\n        /* the /* hard */\n  row */\n        // Still the first.\n        (\n            title:";
    assert!(swapped.contains(first), "{swapped}");
    assert_eq!(read(&swapped).unwrap().puzzles, [puzzles[1].clone(), puzzles[0].clone()]);
}

#[test]
fn checking_a_samples_answers_can_be_cancelled() {
    let text = format!("{NUMBERS}37\n");
    let cancelled = Monitor::default();
    cancelled.cancel();
    assert!(read(&text).is_ok() && import::read(text.as_bytes(), Hints::default(), &cancelled).is_err());
}

#[test]
fn each_layout_is_written_byte_for_byte() {
    let (letters, numbers) = (Puzzle::from(board("1 2\nAB")), Puzzle::from(board("2 3\n1 20\n3 4")));
    let write = |layout, puzzles: &[&Puzzle]| format::write(puzzles, Format::Judge(Some(layout))).unwrap().text;
    assert_eq!(write(problem("poj"), &[&letters]), "1 2\nAB\n");
    assert_eq!(write(problem("swea"), &[&letters, &letters]), "2\n1 2\nAB\n1 2\nAB\n");
    assert_eq!(write(problem("hdu"), &[&numbers, &numbers]), "2 3\n1 20\n3 4\n2 3\n1 20\n3 4\n-1 -1\n");
    assert_eq!(write(problem("uva"), &[&numbers, &numbers]), "2\n\n2 3\n1 20\n3 4\n\n2 3\n1 20\n3 4\n");
    assert_eq!(write(problem("boj"), &[&numbers]), "2 3\n1 20\n3 4\n");
    let answers = [problem("swea"), problem("hdu"), problem("uva")]
        .map(|layout| export::answers(&[&letters, &numbers], Some(layout), &Monitor::default()).unwrap());
    assert_eq!(answers, ["#1 2\n#2 28\n", "2\n28\n", "2\n\n28\n"]);
}

#[test]
fn a_layout_refuses_what_would_change_the_answer_and_warns_of_exceeded_limits() {
    let write = |layout, board: Board| format::write(&[&board.into()], Format::Judge(Some(layout)));
    for (layout, board, reason) in [
        (problem("hdu"), board("1,2"), "square"),
        (problem("hdu"), board(LETTERS), "is a Letters puzzle"),
        (problem("poj"), board("1 2\nA."), "an empty cell at row 1, column 2"),
        (problem("poj"), board(LETTERS).starting(Start::Anywhere), "another start (anywhere)"),
    ] {
        assert!(write(layout, board).unwrap_err().to_string().contains(reason), "{reason}");
    }
    let warnings = write(problem("boj"), board("1 101\n500")).unwrap().warnings;
    assert_eq!(
        warnings,
        ["\"Puzzle 1\" holds 500, over the judge's 100", "\"Puzzle 1\" has a jump of 101, over the judge's 100"]
    );
}

#[test]
fn the_clipboard_holds_cells_or_puzzles() {
    let block = |text| match paste(text).unwrap() {
        Paste::Block(block) => format::write_block(&block.grid, block.kind.unwrap_or(Kind::Letters)),
        Paste::Puzzles(import) => format!("{} puzzles", import.puzzles.len()),
    };
    assert_eq!(block("2\t1\n1\t2\n3\t4\n"), "2\t1\n1\t2\n3\t4\n");
    assert_eq!(block("\tA\n\t\n"), "\tA\n\t\n");
    assert_eq!(block("1\n\n1\n1\n"), "1\n\n1\n1\n");
    assert_eq!(block("ab\ncd"), "A\tB\nC\tD\n");
    assert_eq!(block("7 8"), "7\t8\n");
    assert_eq!(block(NUMBERS), "1 puzzles");
    assert!(paste("3 1\n1 2 5\n10 11").is_err());
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn ron_reads_back_what_it_wrote(title in ".*", notes in "(?s).*", clue in "(|.*)", board in any_board()) {
        let puzzle = Puzzle { title: title.into(), notes: notes.into(), clue: clue.into(), ..board.into() };
        let text = format::write(&[&puzzle, &puzzle], Format::Ron).unwrap().text;
        prop_assert_eq!(format::read(text.as_bytes(), None).unwrap().puzzles, [puzzle.clone(), puzzle]);
    }

    #[test]
    fn tables_and_blocks_read_back_what_they_wrote(board in any_board()) {
        for format in [Format::Csv, Format::Tsv] {
            let text = format::write(&[&board.clone().into()], format).unwrap().text;
            let import = format::read(text.as_bytes(), Some(format)).unwrap();
            prop_assert_eq!(import.puzzles[0].board.grid(), board.grid());
        }
        let pasted = paste(&format::write_block(board.grid(), board.kind())).unwrap();
        prop_assert!(matches!(pasted, Paste::Block(block) if block.grid == *board.grid()));
    }

    #[test]
    fn judge_text_reads_back_what_it_wrote(source in any_board(), side in 1..80_usize, cases in 1..4_usize) {
        let cells: Vec<Cell> = source.grid().rows().flatten().map(|&cell| cell.max(Cell::new(0))).collect();
        let size = Size::new(side, if source.rules() == Rules::Letters { source.size().cols() } else { side }).unwrap();
        let mut puzzle = Puzzle::from(Board::new(Grid::from_fn(size, |pos| cells[size.index(pos) % cells.len()]), source.rules()).unwrap());
        for &layout in PROBLEMS.iter().filter(|problem| problem.kind() == source.kind()) {
            layout.give_rules(&mut puzzle.board);
            let puzzles = vec![&puzzle; if layout.holds_many() { cases } else { 1 }];
            let text = format::write(&puzzles, Format::Judge(Some(layout))).unwrap().text;
            let hints = Hints { problem: Some(layout).filter(|layout| !layout.is_classic()), ..Hints::default() };
            let read = import::read(text.as_bytes(), hints, &Monitor::default()).unwrap().puzzles;
            prop_assert!(read.iter().map(|puzzle| &puzzle.board).eq(puzzles.iter().map(|puzzle| &puzzle.board)));
        }
    }
}

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn damaged_files_are_read_or_refused_without_a_panic(
        original in prop::sample::select(vec![
            LETTERS, NUMBERS, "2\n\n2 1\n1 2\n3 4\n\n1 1\n5\n-1 -1\nOutput\n8", "T,,\n1,,\"2\"\n3,4,5", "[[1,2],['3',4]]",
            include_str!("../fixtures/version-1.ron"),
        ]),
        edits in prop::collection::vec((any::<prop::sample::Index>(), "[0-9A-C\n\r\t ,;.\"\\[\\]é１−-]{0,2}", 0..3_usize), 1..4),
        kept in 0.5..2.0_f64,
    ) {
        let mut bytes = original.as_bytes().to_vec();
        for (at, inserted, removed) in edits {
            let at = at.index(bytes.len());
            bytes.splice(at..(at + removed).min(bytes.len()), inserted.bytes());
        }
        bytes.truncate((bytes.len() as f64 * kept) as usize);
        for named in [None, Some(Format::Csv)] {
            match format::read(&bytes, named) {
                Ok(import) => prop_assert!(format::write(&Vec::from_iter(&import.puzzles), Format::Ron).is_ok()),
                Err(error) => prop_assert!(!error.message.is_empty()),
            }
        }
        let _ = paste(&String::from_utf8_lossy(&bytes));
    }
}
