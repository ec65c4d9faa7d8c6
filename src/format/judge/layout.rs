use std::fmt::Write;

use crate::format::{Export, WriteError, table};
use crate::puzzle::{Board, Cell, Kind, Puzzle, Start};
use crate::solve::{self, Cancelled, Monitor};

/// How one judge lays out its input and output.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum, strum::Display, strum::VariantArray)]
#[strum(serialize_all = "lowercase")]
pub enum Layout {
    /// One letter board (POJ 1154, BOJ 1987)
    Poj,
    /// A count, then letter boards (SWEA 7699)
    Swea,
    /// Number boards, ended by "-1 -1" (HDU 1078, ZOJ 1107)
    Hdu,
    /// A count, then number boards after blank lines (UVa 10259)
    Uva,
    /// One number board (BOJ 4421)
    Boj,
}

/// The largest input that the judges promise.
#[derive(Clone, Copy, Debug)]
pub struct Limits {
    /// Rows, and columns.
    pub side: usize,
    /// A cell's value.
    pub value: u32,
    /// The longest jump.
    pub jump: u32,
}

impl Limits {
    /// The limits for one kind of puzzle.
    pub fn of(kind: Kind) -> Self {
        match kind {
            Kind::Letters => Self { side: 20, value: kind.max_value(), jump: 1 },
            Kind::Numbers => Self { side: 100, value: 100, jump: 100 },
        }
    }

    /// Each limit that `board` passes, in words.
    pub fn passed_by(board: &Board) -> Vec<String> {
        let Self { side, value, jump } = Self::of(board.kind());
        let (largest, longest) = (board.grid().largest(), board.rules().max_jump().map_or(1, |jump| jump.get()));
        let passed = [
            (board.size().longer_side() > side)
                .then(|| format!("is {}, past the judge's {side} × {side}", board.size())),
            (largest > Cell::new(value))
                .then(|| format!("holds {}, past the judge's {value}", board.kind().cell_text(largest))),
            (longest > jump).then(|| format!("has a jump of {longest}, past the judge's {jump}")),
        ];
        passed.into_iter().flatten().collect()
    }
}

impl Layout {
    /// The kind of puzzle that it holds.
    pub fn kind(self) -> Kind {
        match self {
            Self::Poj | Self::Swea => Kind::Letters,
            Self::Hdu | Self::Uva | Self::Boj => Kind::Numbers,
        }
    }

    /// Whether one input may hold several cases.
    pub fn holds_many(self) -> bool {
        !matches!(self, Self::Poj | Self::Boj)
    }

    /// The usual layout for so many boards of one kind.
    pub fn usual(kind: Kind, boards: usize) -> Self {
        match kind {
            Kind::Letters if boards == 1 => Self::Poj,
            Kind::Letters => Self::Swea,
            Kind::Numbers => Self::Hdu,
        }
    }

    /// Appends the judge's output for the case at `index`.
    pub fn push_answer(self, index: usize, score: u64, output: &mut String) {
        // Writing to a string cannot fail.
        let _ = match self {
            Self::Swea => writeln!(output, "#{} {score}", index + 1),
            Self::Uva if index > 0 => writeln!(output, "\n{score}"),
            _ => writeln!(output, "{score}"),
        };
    }

    /// The judge's output for `puzzles`.
    pub fn solve(self, puzzles: &[&Puzzle], monitor: &Monitor) -> Result<String, Cancelled> {
        let scores = solve::scores(puzzles.iter().map(|puzzle| &puzzle.board), monitor)?;
        let mut output = String::new();
        scores.into_iter().enumerate().for_each(|(index, score)| self.push_answer(index, score, &mut output));
        Ok(output)
    }

    /// Why writing `board` in this layout would change its answer, if it would.
    fn obstacle(self, board: &Board) -> Option<String> {
        let size = board.size();
        if board.kind() != self.kind() {
            Some(format!("is a {} puzzle, and the layout is for {}", board.kind(), self.kind()))
        } else if board.kind() == Kind::Numbers && size.rows() != size.cols() {
            Some(format!("is {size}, and the layout's boards are square"))
        } else if board.start() != Start::default() {
            Some(format!("has another start ({}) than the judge's row 1, column 1", board.start()))
        } else {
            board
                .grid()
                .first_empty()
                .map(|pos| format!("has an empty cell at {pos}; a judge's boards are full, so fill it"))
        }
    }
}

pub(in crate::format) fn write(puzzles: &[&Puzzle], layout: Option<Layout>) -> Result<Export, WriteError> {
    let layout = layout.unwrap_or_else(|| Layout::usual(puzzles[0].board.kind(), puzzles.len()));
    if puzzles.len() > 1 && !layout.holds_many() {
        let (count, other) = (puzzles.len(), Layout::usual(layout.kind(), 2));
        return Err(WriteError(format!(
            "the {layout} layout holds one board, and there are {count}; choose one, or use {other}"
        )));
    }

    let mut text =
        if matches!(layout, Layout::Swea | Layout::Uva) { format!("{}\n", puzzles.len()) } else { String::new() };
    let mut warnings = Vec::new();
    for (index, puzzle) in puzzles.iter().enumerate() {
        let board = &puzzle.board;
        if let Some(obstacle) = layout.obstacle(board) {
            return Err(WriteError(format!(
                "the {layout} layout cannot hold \"{}\": it {obstacle}",
                puzzle.name(index)
            )));
        }
        warnings.extend(Limits::passed_by(board).iter().map(|limit| format!("\"{}\" {limit}", puzzle.name(index))));

        let second = board.rules().max_jump().map_or(board.size().cols(), |jump| jump.get() as usize);
        text += &format!("{}{} {second}\n", if layout == Layout::Uva { "\n" } else { "" }, board.size().rows());
        table::push_rows(board.grid(), board.kind(), (board.kind() == Kind::Numbers).then_some(' '), &mut text);
    }
    if layout == Layout::Hdu {
        text += "-1 -1\n";
    }

    const MOST_WARNINGS: usize = 5;
    if warnings.len() > MOST_WARNINGS {
        let more = warnings.split_off(MOST_WARNINGS).len();
        warnings.push(format!("the judge's limits are passed {} more", crate::plural(more, "time")));
    }
    Ok(Export { text, layout: Some(layout), warnings })
}
