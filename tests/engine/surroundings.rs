//! Samples as write-ups, programs and spreadsheets hold them.

use std::assert_matches;

use gridwalk::format::{self, Doubt, Format, Hints, Import, PROBLEMS, Paste, Problem, ReadError, Syntax};
use gridwalk::import;
use gridwalk::puzzle::{Board, Cell, Grid, Kind, Puzzle, Size};
use gridwalk::solve::{self, Monitor};
use proptest::prelude::*;
use proptest::sample::{Index, select};

use crate::strategies::seeded;
use crate::{board, problem};

fn read_with(text: &str, hints: Hints) -> Result<Import, ReadError> {
    import::read(text.as_bytes(), hints, &Monitor::default())
}

fn read(text: &str) -> Result<Import, ReadError> {
    read_with(text, Hints::default())
}

/// The cells of each board, a row to a line.
fn cells(import: Result<Import, ReadError>) -> String {
    let blocks = |import: Import| {
        let boards = import.puzzles.iter().map(|puzzle| format::write_block(puzzle.board.grid(), puzzle.board.kind()));
        itertools::join(boards, "/").replace('\t', " ")
    };
    import.map_or_else(|error| format!("error: {error}"), blocks)
}

#[test]
fn a_sample_is_found_among_other_text() {
    for text in [
        "2027-01-02\n2 3\nQWE\nQTR\nJanuary 2, 2027",
        "2027. 1. 2.\n2 3\nQWE\nQTR\n=====\nNotes",
        "{ 2 3\nQWE\nQTR }",
        "/** \n * 2 3\n * QWE\n * QTR\n */",
        "sample = \"\"\"2 3\nQWE\nQTR\"\"\"\nprint(solve(sample))",
        "#2 3\n#QWE\n#QTR",
        "> **Input**\n>\n> 2 3\n> QWE\n> QTR\n>\n> **Output**\n>\n> 5",
        "2 3 # rows, columns\n// the board\nQWE\nQTR -> 5",
        "```\n2 3\nQWE\nQTR\n```\n```\n5\n```",
        "Time limit\n1000\nInput\nR C\n2 3\nQWE\nQTR",
        "#include <cstdio>\nint d[4][2] = {{0,1},{1,0},{0,-1},{-1,0}};\nint main()\n{\n  return 0;\n}\n/*\n2 3\nQWE\nQTR\n*/",
        "| Time | Memory |\n|---|---|\n| 2 | 256 |\n\n~~~text\n2 3\nQWE\nQTR\n~~~",
        "---\ntags: [\"a\", \"b\"]\n---\nQWE\nQTR\n5",
        "['Q', 'W', 'E']\n['Q', 'T', 'R']",
        "# [['Q', 'W', 'E'], # first\n#  ['Q', 'T', 'R']]",
        "+---+---+---+\n| Q | W | E |\n+---+---+---+\n| Q | T | R |\n+---+---+---+",
        "LETTERS,,\nQ,W,E\nQ,T,R",
        "2,3,\nQ,W,E\nQ,T,R",
        "2,3\nQWE,\nQTR,",
        ",0,1,2\n0,Q,W,E\n1,Q,T,R",
        "{\"title\": \"x\", \"rows\": [\"QWE\", \"QTR\"]}",
    ] {
        assert_eq!(cells(read(text)), "Q W E\nQ T R\n", "{text:?}");
    }
    for text in [
        "array([[7., 3., 1.],\n       [9., 4., 0.]], dtype=float32)",
        "Example 1:\n\nInput: matrix = [[7,3,1],[9,4,0]]\nOutput: 3\nExplanation: The path is [2, 3, 4].\n\ndirs = [[0,1],[1,0]]",
        "| a | b | c |\n|:-:|:-:|:-:|\n| 7 | 3 | 1 |\n| 9 | 4 | 0 |",
        "int a[2][3] = { // cheese\n  {7, 3, 1},\n  {9, 4, 0}\n};",
        "Week 4\n7 3 1\n9 4 0\nMarch 5, 2027",
    ] {
        assert_eq!(cells(read(text)), "7 3 1\n9 4 0\n", "{text:?}");
    }
}

#[test]
fn grids_and_lists_that_explain_a_sample_are_not_boards() {
    let as_problem = |name| Hints { problem: Some(problem(name)), ..Hints::default() };
    for text in [
        "Example:\n1 2 3\n6 5 4\nSample Input\n2 2\n1 2\n4 3",
        "Input\n2 2\n1 2\n4 3\nOutput\n4\nThe table:\n1 2\n4 3",
        "Input\n2 2\n1 2\n4 3\nOutput\n4\ndp:\n1 1 2\n2 2 1\n3 4 2",
    ] {
        assert_eq!(cells(read_with(text, as_problem("poj1088"))), "1 2\n4 3\n", "{text:?}");
    }
    for text in [
        "matrix = [[1,2],[4,3]]\nThe path visits [[0,0],[0,1]].",
        "dp = [[0] * n for _ in range(n)]\nif m == [[]]: return 0\ndirs = [[0,1],[0,-1]]\n# [[1,2],[4,3]]",
        "/**\n * Input:\n * [[1,2],\n *  [4,3]]\n */",
        r"Input: matrix = \[\[1,2\],\[4,3\]\]",
    ] {
        assert_eq!(cells(read_with(text, as_problem("leetcode329"))), "1 2\n4 3\n", "{text:?}");
    }
    for (text, name) in [
        ("2 2\n1 2\n4 3\nThe path visits:\n2 1\n2 2\n1 2\n1 1", "poj1088"),
        ("Input: [[1,2],[4,3]]\nInput: [3,4],[6,5]]", "leetcode329"),
        ("3,3,\n1,2,5\n10,11,6", "poj1088"),
        ("3,,\n1,2,3\n6,5,4", "boj1937"),
        ("14 9 12\n1 11 5", "boj1937"),
    ] {
        assert!(read_with(text, as_problem(name)).is_err(), "{text:?}");
    }
    let grouped = Hints { format: Some(Format::Tsv), thousands: Some(true), ..as_problem("boj1937") };
    assert_eq!(cells(read_with("2\t\n1,000\t2,000\n4,000\t3,000", grouped)), "1000 2000\n4000 3000\n");
}

#[test]
fn what_is_skipped_is_reported() {
    let notes = read("Week two\nby post\n// 1 2\n// AB # short\n// 2\nOutput\n2").unwrap().notes;
    assert_eq!(
        notes,
        [
            "skipped the text on lines 1 to 2",
            "skipped the marks before the lines, beginning on line 3",
            "skipped the remark on line 4",
            "skipped the answer on line 5",
            "skipped the output and the text on lines 6 to 7",
        ]
    );
    assert!(read(",1,2\n,3,4").unwrap().notes[0].contains("blank first column"));
    assert!(read("1 1\n5\n-1 -1\n1 1\n6").unwrap().notes[0].starts_with("line 4 follows \"-1 -1\""));
    assert!(read(&"Next\n1 1\nA\n".repeat(30)).unwrap().notes[8].contains("22 more parts"));
}

#[test]
fn damage_is_an_error_and_not_a_smaller_board() {
    for (text, expected) in [
        ("1 2 3\n4 5 6\n7 eight 9", "line 3"),
        ("#DIV/0!,2,3\n4,5,6\n7,8,9", "line 1"),
        ("NaN\t\t5\n\t9\t\n3\t\t8", "line 1"),
        ("A,B,C,first\nD,E,F,second", "found \"first\""),
        ("1,n/a,3\n4,5,6\n7,8,9", "line 1"),
        ("ABC\nDEF\nsee below\nGHI", "line 4"),
        ("1,2\n3,4\n# second board\n5,6\n7,8", "line 4"),
        ("3 5\nABCDE\nFGHIJ\nNotes", "cut off"),
        ("3 6\nABCDEF\nFGHIJK\nOutput\n8", "cut off"),
        ("2 1\n1 2\n3\n8\n-1 -1", "line 3, column 2: expected a row of 2 cells, found 1"),
        ("1 2\nAB\n3", "line 3, column 1: expected a case's header or the answer, 2, found 3 alone"),
        ("```\n1 2\nAB\n```\n```\nCD\nEF\n```", "line 6, column 1: expected a header"),
        ("[[1,2],\n[3,4] // ]", "cut off"),
        ("[[1,2]],[3,4]]", "no more rows"),
        ("2 1\n1 2\n3 1①", "U+2460"),
        ("1 2\nA™", "U+2122"),
    ] {
        assert!(cells(read(text)).contains(expected), "{text:?} gave {:?}", cells(read(text)));
    }
    let error = format::read(b"2 1\n1 2\n3\xA04 5", None).unwrap_err();
    assert_eq!(error.to_string(), "line 3, column 1: this is not UTF-8 text; save the file as UTF-8 and try again");
}

#[test]
fn thousands_are_asked_about() {
    for (text, format, yes, no) in [
        ("1,000\n2,500", None, "1000\n2500\n", Some("1 0\n2 500\n")),
        ("1,000\n2,500", Some(Format::Csv), "1000\n2500\n", Some("1 0\n2 500\n")),
        ("1\u{A0}000\n2\u{202F}500", None, "1000\n2500\n", Some("1 0\n2 500\n")),
        ("1,000 7 8\n9 2,500 3", None, "1000 7 8\n9 2500 3\n", None),
        ("1,000\n2,500", Some(Format::Tsv), "1000\n2500\n", None),
        ("5,\"1,250,000\"\n6,7", Some(Format::Csv), "5 1250000\n6 7\n", None),
        ("5;1 200\n6;7", None, "5 1200\n6 7\n", None),
    ] {
        let answered = |thousands| read_with(text, Hints { format, thousands, ..Hints::default() });
        assert_eq!(answered(None).unwrap_err().doubt, Some(Doubt::Thousands), "{text:?}");
        assert_eq!(cells(answered(Some(true))), yes);
        assert_eq!(answered(Some(false)).ok().map(|import| cells(Ok(import))).as_deref(), no, "{text:?}");
    }
    assert_eq!(cells(format::read(b"100,200\n300,400", Some(Format::Csv))), "100 200\n300 400\n");
    assert_eq!(cells(read("2\u{A0}100\n100\u{A0}200\n300\u{A0}400\n-1 -1")), "100 200\n300 400\n");
}

#[test]
fn labels_are_asked_about_where_they_are_likely() {
    for text in
        ["0,1\n5,6\n7,8", "0,5,6\n1,7,8", ",0,1\n0,5,6\n1,7,8", ",a,b\n1,5,6\n2,7,8", ",left,right\n0,5,6\n1,7,8"]
    {
        assert_eq!(read(text).unwrap_err().doubt, Some(Doubt::Labels), "{text:?}");
        assert_eq!(cells(read_with(text, Hints { labels: Some(true), ..Hints::default() })), "5 6\n7 8\n", "{text:?}");
    }
    let unlikely = read("0,1,2\n5,6,7").unwrap();
    assert!(unlikely.notes[0].contains("may be labels") && unlikely.puzzles[0].board.size().rows() == 2);

    for (rows, cols) in [(3, 2), (2, 3)] {
        let size = Size::new(rows, cols).unwrap();
        let grid = Grid::from_fn(size, |pos| Cell::new((pos.row() + pos.col()) as u32));
        let puzzle = Puzzle::from(Board::new(grid, crate::jumps(1)).unwrap());
        let text = format::write(&[&puzzle], Format::Csv).unwrap().text;
        assert_eq!(format::read(text.as_bytes(), Some(Format::Csv)).unwrap().puzzles, [puzzle]);
    }
}

#[test]
fn a_sample_from_a_spreadsheet_is_a_case() {
    for (text, format) in
        [("3,2,\n2,3,1\n9,4,0\n0,0,0", Format::Csv), ("1\t\t\n3\t2\t\n2\t3\t1\n9\t4\t0\n0\t0\t0", Format::Tsv)]
    {
        let import = format::read(text.as_bytes(), Some(format)).unwrap();
        assert_eq!((import.syntax, &import.puzzles[0].board), (Syntax::Judge, &board("3 2\n2 3 1\n9 4 0\n0 0 0")));
    }
}

#[test]
fn each_reading_has_its_label_and_score() {
    let readings = |text| {
        let found = import::readings_of_paste(text, &Monitor::default()).unwrap();
        Vec::from_iter(
            found.iter().map(|reading| format!("{}: {}", reading.label, reading.preview.as_deref().unwrap_or("plain"))),
        )
    };
    assert_eq!(
        readings("2 2\n1 2\n4 3"),
        ["FatMouse and Cheese (HDU 1078): 2 × 2, score 10", "Skiing (POJ 1088): 2 × 2, score 4"]
    );
    assert_eq!(readings("2 1\n1 2\n4 3"), ["FatMouse and Cheese (HDU 1078): plain"]);
    assert_eq!(readings("3\n1 2 3\n6 5 4\n1 1 1\n6"), ["Longest Increasing Path (BOJ 1937): 3 × 3, score 6"]);
    assert_eq!(
        readings("2\nUp 1 2\n1 2\nFlat 1 1\n5\n\nUp: 2\nFlat: 1"),
        ["Skiing (UVa 10285): 2 boards, scores 2, 1"]
    );
    assert_eq!(
        readings("1,000\n2,500"),
        ["1,000 is one number: 2 × 1, score 3500", "1,000 is two cells: 2 × 2, score 503"]
    );
    assert_eq!(readings("3\t1\t\n2\t3\t1\n9\t4\t0\n0\t0\t0")[1], "FatMouse and Cheese (HDU 1078): 3 × 3, score 18");

    let page = "Input: matrix = [[1,2],[4,3]]\nOutput: 4\n\nInput: matrix = [[7]]\nOutput: 1";
    let hints = Hints { problem: Some(problem("leetcode329")), ..Hints::default() };
    assert_eq!(readings(page)[1], "Longest Increasing Path (LeetCode 329): 2 boards, scores 4, 1");
    assert_matches!(import::read_paste(page, hints, &Monitor::default()), Ok(Paste::Puzzles(_)));
}

/// A judge's input, with boards of at least 2 × 2.
fn samples() -> impl Strategy<Value = (Problem, Vec<Puzzle>)> {
    let case = (2..6_usize, 2..6_usize, 1..4_u32, prop::collection::vec(7..100_u32, 25));
    (select(PROBLEMS), prop::collection::vec(case, 1..4)).prop_map(|(problem, cases)| {
        let puzzle = |(rows, cols, jump, values): (usize, usize, u32, Vec<u32>)| {
            let size = Size::new(rows, if problem.is_square() { rows } else { cols }).unwrap();
            let top = if problem.kind() == Kind::Letters { 26 } else { 100 };
            let grid = Grid::from_fn(size, |pos| Cell::new(values[size.index(pos)] % top));
            Puzzle::from(Board::new(grid, problem.rules_from(crate::jumps(jump))).unwrap().starting(problem.start))
        };
        (problem, cases.into_iter().take(if problem.holds_many() { 3 } else { 1 }).map(puzzle).collect())
    })
}

#[derive(Clone, Debug)]
struct Dress {
    above: &'static str,
    enclosure: (&'static str, &'static str),
    mark: &'static str,
    remark: (&'static str, Index),
    /// What stands before each answer, if there are answers.
    answer: Option<&'static str>,
    below: &'static str,
    line_end: &'static str,
}

fn dresses() -> impl Strategy<Value = Dress> {
    let above = [
        "",
        "---\ntitle: Week 2\n---\n",
        "## Sample input\n\n",
        "2027-01-02\n",
        "-----\n",
        "예제 입력 1\n",
        "int n = 0;\n",
    ];
    let below = [
        "",
        "-----\n\nMy notes follow.\n",
        "2 January 2027\n",
        "## Output\n```\n77\n```\n",
        "Notes\n",
        "Result:\n12\n",
    ];
    let enclosures =
        [("", ""), ("```\n", "```\n"), ("/*\n", "*/\n"), ("\"\"\"\n", "\"\"\"\n"), ("{\n", "}\n"), ("(* \n", "*)\n")];
    (
        (select(above.to_vec()), select(enclosures.to_vec()), select(below.to_vec())),
        select(vec!["", "", "// ", "# ", "> ", "    "]),
        (select(vec!["", " // note 2", "  # see above"]), any::<Index>()),
        prop::option::of(select(vec!["", "-> ", "\n"])),
        select(vec!["\n", "\r\n"]),
    )
        .prop_map(|((above, enclosure, below), mark, remark, answer, line_end)| Dress {
            above,
            enclosure,
            mark,
            remark,
            answer,
            below,
            line_end,
        })
}

impl Dress {
    fn wrap(&self, sample: &str, puzzles: &[Puzzle]) -> String {
        let mut text = sample.to_owned();
        for puzzle in puzzles {
            let score = solve::score(&puzzle.board, &Monitor::default()).unwrap();
            text += &self.answer.map(|before| format!("{before}{score}\n")).unwrap_or_default();
        }
        let remarked = self.remark.1.index(sample.lines().count());
        let dressed =
            |(index, line)| format!("{}{line}{}\n", self.mark, if index == remarked { self.remark.0 } else { "" });
        let lines: String = text.lines().enumerate().map(dressed).collect();
        [self.above, self.enclosure.0, &lines, self.enclosure.1, self.below].concat().replace('\n', self.line_end)
    }
}

/// `sample` without one row of its cells, or without one cell.
fn damaged(sample: &str, puzzles: &[Puzzle], which: Index, is_whole_row: bool) -> String {
    let board = &puzzles[which.index(puzzles.len())].board;
    let is_list = sample.starts_with('[');
    let separator = match board.kind() {
        Kind::Letters => "",
        Kind::Numbers if is_list => ",",
        Kind::Numbers => " ",
    };
    let row = format::write_block(board.grid(), board.kind())
        .lines()
        .nth(which.index(board.size().rows()))
        .unwrap()
        .to_owned();
    let rest = row.split_once('\t').unwrap().1.replace('\t', separator);
    let row = row.replace('\t', separator);
    match (is_list, is_whole_row) {
        // A list does not say how many rows it has.
        (true, _) => sample.replacen(&format!("[{row}]"), &format!("[{rest}]"), 1),
        (false, true) => sample.replacen(&format!("\n{row}\n"), "\n", 1),
        (false, false) => sample.replacen(&format!("\n{row}\n"), &format!("\n{rest}\n"), 1),
    }
}

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn surroundings_change_nothing_and_hide_no_damage(
        (problem, puzzles) in samples(), dress in dresses(), which in any::<Index>(), is_whole_row in any::<bool>(),
    ) {
        let sample = format::write(&Vec::from_iter(&puzzles), Format::Judge(Some(problem))).unwrap().text;
        let hints = Hints { problem: Some(problem).filter(|problem| !problem.is_classic()), ..Hints::default() };
        let text = dress.wrap(&sample, &puzzles);
        let boards = read_with(&text, hints).map(|import| Vec::from_iter(import.puzzles.into_iter().map(|puzzle| puzzle.board)));
        prop_assert_eq!(boards, Ok(Vec::from_iter(puzzles.iter().map(|puzzle| puzzle.board.clone()))), "{}", text);

        let text = dress.wrap(&damaged(&sample, &puzzles, which, is_whole_row), &puzzles);
        prop_assert!(read_with(&text, hints).is_err_and(|error| error.place.is_some()), "{}", text);
    }
}
