//! The judges' problems. A new one is a row of [`PROBLEMS`]; reading, writing, the command line and
//! the editor's dialogs all follow from the row.

use std::fmt;

use crate::Choice;
use crate::puzzle::{Board, Cell, Kind, Pos, Rules, Start};

/// One judge's problem: its rules, and how its input and output are laid out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Problem {
    /// What `--judge` takes. The first is the usual one.
    pub names: &'static [&'static str],
    /// The judge and the number, as people write them.
    pub label: &'static str,
    /// Its input in a few words, and where else it is set.
    pub description: &'static str,
    /// Its rules. Where each case's header gives the longest jump, that takes the place of this one's.
    pub rules: Rules,
    /// Where its paths begin.
    pub start: Start,
    /// How an input says where its cases end.
    pub cases: Cases,
    /// What stands above each case's cells.
    pub header: Header,
    /// How the output is laid out.
    pub answers: Answers,
    /// The largest input that the judge promises.
    pub limits: Limits,
}

/// How an input says where its cases end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cases {
    /// It is one case.
    One,
    /// A count comes first.
    Counted,
    /// A count comes first, and a blank line before each case.
    CountedAndSpaced,
    /// `-1 -1` comes last.
    Terminated,
}

/// What stands above a case's cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Header {
    /// `R C`.
    RowsAndColumns,
    /// `n k`, for a square board and its longest jump.
    SideAndJump,
}

/// How an output is laid out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Answers {
    /// A score a line.
    Plain,
    /// `#1 6`.
    Numbered,
    /// Scores with blank lines between them.
    Spaced,
}

/// The largest input that a judge promises.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Limits {
    /// Rows, and columns.
    pub side: usize,
    /// A cell's value.
    pub value: u32,
    /// The longest jump.
    pub jump: u32,
}

const POJ_1154: Problem = Problem {
    names: &["poj", "poj1154", "boj1987"],
    label: "POJ 1154",
    description: "LETTERS: one board. Also BOJ 1987",
    rules: Rules::Letters,
    start: Start::At(Pos::ORIGIN),
    cases: Cases::One,
    header: Header::RowsAndColumns,
    answers: Answers::Plain,
    limits: Limits { side: 20, value: 25, jump: 1 },
};

const HDU_1078: Problem = Problem {
    names: &["hdu", "hdu1078", "zoj1107"],
    label: "HDU 1078",
    description: "FatMouse and Cheese: boards ended by \"-1 -1\". Also ZOJ 1107",
    rules: Rules::classic(Kind::Numbers),
    start: Start::At(Pos::ORIGIN),
    cases: Cases::Terminated,
    header: Header::SideAndJump,
    answers: Answers::Plain,
    limits: Limits { side: 100, value: 100, jump: 100 },
};

/// Every problem. Where several suit some puzzles, the first is the one that is proposed.
pub const PROBLEMS: &[Problem] = &[
    POJ_1154,
    Problem {
        names: &["swea", "swea7699"],
        label: "SWEA 7699",
        description: "LETTERS: a count, then boards",
        cases: Cases::Counted,
        answers: Answers::Numbered,
        ..POJ_1154
    },
    HDU_1078,
    Problem {
        names: &["uva", "uva10259"],
        label: "UVa 10259",
        description: "Hippity Hopscotch: a count, then boards after blank lines",
        cases: Cases::CountedAndSpaced,
        answers: Answers::Spaced,
        ..HDU_1078
    },
    Problem {
        names: &["boj", "boj4421"],
        label: "BOJ 4421",
        description: "Hippity Hopscotch: one board",
        cases: Cases::One,
        ..HDU_1078
    },
];

impl Problem {
    /// The problem that has `name` among its names.
    pub fn named(name: &str) -> Option<Self> {
        PROBLEMS.iter().copied().find(|problem| problem.names.contains(&name))
    }

    /// The best-known problem on one kind of board.
    pub fn classic(kind: Kind) -> Self {
        match kind {
            Kind::Letters => POJ_1154,
            Kind::Numbers => HDU_1078,
        }
    }

    /// The problem to propose for `count` boards like `board`, if any has their rules.
    pub fn usual(board: &Board, count: usize) -> Option<Self> {
        let suited = PROBLEMS.iter().copied().filter(|problem| problem.has_rules(board.rules()));
        suited.min_by_key(|problem| count > 1 && !problem.holds_many())
    }

    /// The kind of its boards.
    pub fn kind(self) -> Kind {
        self.rules.kind()
    }

    /// Whether one input may hold several cases.
    pub fn holds_many(self) -> bool {
        self.cases != Cases::One
    }

    /// Whether its cases can have just these rules.
    pub fn has_rules(self, rules: Rules) -> bool {
        match rules.max_jump() {
            Some(jump) if self.header == Header::SideAndJump => rules == self.rules.with_max_jump(jump),
            _ => rules == self.rules,
        }
    }

    /// Why `board` is not a case of this problem, as a phrase that follows "it". A judge would give
    /// another answer for such a board.
    pub fn why_not(self, board: &Board) -> Option<String> {
        let size = board.size();
        if board.kind() != self.kind() {
            Some(format!("is a {} puzzle, and the problem is for {}", board.kind(), self.kind()))
        } else if !self.has_rules(board.rules()) {
            Some(format!("has other rules ({})", board.rules().summary()))
        } else if self.header == Header::SideAndJump && size.rows() != size.cols() {
            Some(format!("is {size}, and the problem's boards are square"))
        } else if board.start() != self.start {
            Some(format!("has another start ({}) than the judge's ({})", board.start(), self.start))
        } else {
            let empty = board.grid().first_empty()?;
            Some(format!("has an empty cell at {empty}; a judge's boards are full, so fill it"))
        }
    }
}

impl Limits {
    /// Each limit that `board` exceeds, in words.
    pub fn exceeded_by(self, board: &Board) -> Vec<String> {
        let Self { side, value, jump } = self;
        let largest = board.grid().largest();
        let longest = board.rules().max_jump().map_or(1, |jump| jump.get());
        let mut exceeded = Vec::new();
        if board.size().longer_side() > side {
            exceeded.push(format!("is {}, over the judge's {side} × {side}", board.size()));
        }
        if largest > Cell::new(value) {
            exceeded.push(format!("holds {}, over the judge's {value}", board.kind().cell_text(largest)));
        }
        if longest > jump {
            exceeded.push(format!("has a jump of {longest}, over the judge's {jump}"));
        }
        exceeded
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.label)
    }
}

impl Choice for Problem {
    const ALL: &'static [Self] = PROBLEMS;

    fn keyword(self) -> &'static str {
        self.names[0]
    }

    fn help(self) -> &'static str {
        self.description
    }
}
