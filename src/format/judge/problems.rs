//! The judges' problems. A new one is a row of [`PROBLEMS`]; reading, writing, the command line and
//! the editor's dialogs all follow from the row.

use std::fmt;

use itertools::Itertools;

use crate::Choice;
use crate::puzzle::{Board, Cell, Jump, Kind, NumberRules, Order, Pos, Rules, Scoring, Start};

/// One judge's problem: its rules, and how its input and output are laid out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Problem {
    /// What `--judge` takes. The first is the usual one.
    pub names: &'static [&'static str],
    /// The judge and the number, as people write them.
    pub label: &'static str,
    /// The name that people know its rules by.
    pub family: &'static str,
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
    /// `n`, for a square board.
    Side,
    /// `Name R C`. The name is the puzzle's title, as one word.
    NameRowsAndColumns,
    /// Nothing: the cells are a nested list.
    List,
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
    /// `Name: 7`.
    Named,
}

/// The largest input that a judge promises.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Limits {
    /// Rows, and columns.
    pub side: usize,
    /// A cell's smallest value.
    pub lowest: u32,
    /// A cell's largest value.
    pub value: u32,
    /// The longest jump.
    pub jump: u32,
    /// The cases in one input, where the judge says.
    pub cases: Option<usize>,
}

const POJ_1154: Problem = Problem {
    names: &["poj", "poj1154", "boj1987"],
    label: "POJ 1154",
    family: "LETTERS",
    description: "LETTERS: one board. Also BOJ 1987",
    rules: Rules::Letters,
    start: Start::At(Pos::ORIGIN),
    cases: Cases::One,
    header: Header::RowsAndColumns,
    answers: Answers::Plain,
    limits: Limits { side: 20, lowest: 0, value: 25, jump: 1, cases: None },
};

const HDU_1078: Problem = Problem {
    names: &["hdu", "hdu1078", "zoj1107"],
    label: "HDU 1078",
    family: "FatMouse and Cheese",
    description: "FatMouse and Cheese: boards ended by \"-1 -1\". Also ZOJ 1107",
    rules: Rules::classic(Kind::Numbers),
    start: Start::At(Pos::ORIGIN),
    cases: Cases::Terminated,
    header: Header::SideAndJump,
    answers: Answers::Plain,
    limits: Limits { side: 100, lowest: 0, value: 100, jump: 100, cases: None },
};

const POJ_1088: Problem = Problem {
    names: &["poj1088", "luogu1434"],
    label: "POJ 1088",
    family: "Skiing",
    description: "Skiing: one board. Also Luogu P1434",
    rules: Rules::Numbers(NumberRules { max_jump: Jump::MIN, order: Order::Falling, score: Scoring::Cells }),
    start: Start::Anywhere,
    cases: Cases::One,
    header: Header::RowsAndColumns,
    answers: Answers::Plain,
    limits: Limits { side: 100, lowest: 0, value: 10_000, jump: 1, cases: None },
};

const LEETCODE_329: Problem = Problem {
    names: &["leetcode329"],
    label: "LeetCode 329",
    family: "Longest Increasing Path",
    description: "Longest Increasing Path in a Matrix: a nested list",
    rules: Rules::Numbers(NumberRules { max_jump: Jump::MIN, order: Order::Rising, score: Scoring::Cells }),
    header: Header::List,
    limits: Limits { side: 200, value: Cell::MAX_NUMBER, ..POJ_1088.limits },
    ..POJ_1088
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
    POJ_1088,
    Problem {
        names: &["uva10285"],
        label: "UVa 10285",
        description: "Longest Run on a Snowboard: a count, then named boards",
        cases: Cases::Counted,
        header: Header::NameRowsAndColumns,
        answers: Answers::Named,
        limits: Limits { value: 100, cases: Some(15), ..POJ_1088.limits },
        ..POJ_1088
    },
    LEETCODE_329,
    Problem {
        names: &["boj1937"],
        label: "BOJ 1937",
        description: "The greedy panda: one square board",
        header: Header::Side,
        limits: Limits { side: 500, lowest: 1, value: 1_000_000, ..POJ_1088.limits },
        ..LEETCODE_329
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

    /// The first problem of each family on one kind of board.
    pub fn families(kind: Kind) -> impl Iterator<Item = Self> {
        PROBLEMS.iter().copied().filter(move |problem| problem.kind() == kind).unique_by(|problem| problem.family)
    }

    /// Whether its cases are those of the classic problem of its kind. Such text is read rightly with
    /// no problem named, however its cases are counted or ended.
    pub fn is_classic(self) -> bool {
        let classic = Self::classic(self.kind());
        self.rules == classic.rules && self.start == classic.start && self.header == classic.header
    }

    /// Whether its boards are square.
    pub fn is_square(self) -> bool {
        matches!(self.header, Header::Side | Header::SideAndJump)
    }

    /// Its rules for a board that had `rules`. The longest jump stays if each case has its own.
    pub fn rules_from(self, rules: Rules) -> Rules {
        match rules.max_jump() {
            Some(jump) if self.header == Header::SideAndJump => self.rules.with_max_jump(jump),
            _ => self.rules,
        }
    }

    /// Gives its rules and its start to `board`, if that is of its kind.
    pub fn give_rules(self, board: &mut Board) {
        if board.kind() == self.kind() {
            board.set_rules(self.rules_from(board.rules()));
            *board = board.clone().starting(self.start);
        }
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
        rules == self.rules_from(rules)
    }

    /// Why `board` is not a case of this problem, as a phrase that follows "it". A judge would give
    /// another answer for such a board.
    pub fn why_not(self, board: &Board) -> Option<String> {
        let size = board.size();
        if board.kind() != self.kind() {
            Some(format!("is a {} puzzle, and the problem is for {}", board.kind(), self.kind()))
        } else if !self.has_rules(board.rules()) {
            Some(format!("has other rules ({})", board.rules().summary()))
        } else if self.is_square() && size.rows() != size.cols() {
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
        let Self { side, lowest, value, jump, cases: _ } = self;
        let largest = board.grid().largest();
        let longest = board.rules().max_jump().map_or(1, |jump| jump.get());
        let mut exceeded = Vec::new();
        if board.size().longer_side() > side {
            exceeded.push(format!("is {}, over the judge's {side} × {side}", board.size()));
        }
        if largest > Cell::new(value) {
            exceeded.push(format!("holds {}, over the judge's {value}", board.kind().cell_text(largest)));
        }
        if lowest > 0 && board.grid().rows().flatten().any(|&cell| cell < Cell::new(lowest)) {
            exceeded.push(format!("holds a number below the judge's {lowest}"));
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
