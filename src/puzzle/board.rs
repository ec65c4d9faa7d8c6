use std::fmt;
use std::str::FromStr;

use super::{Area, Cell, Direction, Grid, Kind, Pos, Refusal, Rules, Size};

/// Where paths begin.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Start {
    /// On one cell.
    At(Pos),
    /// On whichever cell is best.
    Anywhere,
}

impl Start {
    /// The one cell, unless the start is anywhere.
    pub fn pos(self) -> Option<Pos> {
        match self {
            Self::At(pos) => Some(pos),
            Self::Anywhere => None,
        }
    }
}

impl Default for Start {
    fn default() -> Self {
        Self::At(Pos::ORIGIN)
    }
}

impl fmt::Display for Start {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::At(pos) => pos.fmt(f),
            Self::Anywhere => f.write_str("anywhere"),
        }
    }
}

impl FromStr for Start {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        if text.trim().eq_ignore_ascii_case("anywhere") {
            return Ok(Self::Anywhere);
        }
        let pos = text
            .split_once(',')
            .and_then(|(row, col)| Pos::from_one_based(row.trim().parse().ok()?, col.trim().parse().ok()?));
        pos.map(Self::At).ok_or("expected a row and a column from 1 to 2000, such as 2,3, or \"anywhere\"")
    }
}

/// Why parts make no board.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum BoardError {
    /// The start lies outside the grid.
    #[error("the start, {0}, is off the {1} board")]
    StartOffBoard(Pos, Size),
    /// A letter board has a cell past Z.
    #[error("a letter board holds only A to Z")]
    NotALetter,
}

/// Cells, rules and a start: all that a solver needs. Copies are cheap.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Board {
    grid: Grid,
    rules: Rules,
    start: Start,
}

impl Board {
    /// A board that starts at the top left.
    pub fn new(grid: Grid, rules: Rules) -> Result<Self, BoardError> {
        if rules == Rules::Letters && !Kind::Letters.admits(grid.largest()) {
            return Err(BoardError::NotALetter);
        }
        Ok(Self::from_valid(grid, rules))
    }

    /// For grids whose cells were made for `rules`, which spares [`Self::new`]'s pass over them.
    pub(crate) fn from_valid(grid: Grid, rules: Rules) -> Self {
        debug_assert!(rules.kind().admits(grid.largest()));
        Self { grid, rules, start: Start::default() }
    }

    /// A board of empty cells.
    pub fn blank(size: Size, rules: Rules) -> Self {
        Self::from_valid(Grid::filled(size, Cell::EMPTY), rules)
    }

    /// Its cells.
    #[inline]
    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    /// Its rules.
    #[inline]
    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// Its kind.
    pub fn kind(&self) -> Kind {
        self.rules.kind()
    }

    /// Its start.
    pub fn start(&self) -> Start {
        self.start
    }

    /// Its rows and columns.
    #[inline]
    pub fn size(&self) -> Size {
        self.grid.size()
    }

    /// The cell at `pos`; empty off the board.
    #[inline]
    pub fn get(&self, pos: Pos) -> Cell {
        self.grid.get(pos)
    }

    /// The cell at `pos` as files write it.
    pub fn text_at(&self, pos: Pos) -> String {
        self.kind().cell_text(self.get(pos))
    }

    /// What `path` spells: a word, or numbers with spaces between them.
    pub fn spell(&self, path: &[Pos]) -> String {
        itertools::join(path.iter().map(|&pos| self.text_at(pos)), if self.kind() == Kind::Letters { "" } else { " " })
    }

    /// Whether `path` is the reverse of the one that is listed. Where letter paths start anywhere, each is
    /// listed from its earlier end.
    pub(crate) fn lists_reversed(&self, path: &[Pos]) -> bool {
        self.kind() == Kind::Letters && self.start == Start::Anywhere && path.first() > path.last()
    }

    /// All that a player must know of its rules and its start.
    pub fn instructions(&self) -> String {
        let start = if self.start == Start::Anywhere { "any cell" } else { "the ring" };
        format!("Start on {start}. {}", self.rules.summary())
    }

    /// Moves the start.
    pub fn set_start(&mut self, start: Start) -> Result<(), BoardError> {
        if let Some(pos) = start.pos().filter(|&pos| !self.size().contains(pos)) {
            return Err(BoardError::StartOffBoard(pos, self.size()));
        }
        self.start = start;
        Ok(())
    }

    /// The same board with another start, or the nearest one that is on it.
    pub fn starting(mut self, start: Start) -> Self {
        self.start = start.pos().map_or(Start::Anywhere, |pos| Start::At(self.size().clamp(pos)));
        self
    }

    /// Changes the rules, unless they are for the other kind of board.
    pub fn set_rules(&mut self, rules: Rules) {
        if rules.kind() == self.kind() {
            self.rules = rules;
        }
    }

    /// Changes one cell. Like the other edits, it caps a value at the kind's largest.
    pub fn set(&mut self, pos: Pos, cell: Cell) {
        self.grid.set(pos, cell.min(self.top_cell()));
    }

    /// Replaces each cell of `area` that is on the board.
    pub fn update(&mut self, area: Area, mut change: impl FnMut(Pos, Cell) -> Cell) {
        if self.size().contains(area.first()) {
            let area = Area::between(area.first(), self.size().clamp(area.last()));
            let top = self.top_cell();
            self.grid.update(area, |pos, cell| change(pos, cell).min(top));
        }
    }

    /// Replaces the cell at `seed` and the equal cells that connect to it.
    pub fn flood(&mut self, seed: Pos, cell: Cell) {
        self.grid.flood(seed, cell.min(self.top_cell()));
    }

    /// How many cells a move can cross on this board.
    #[inline]
    pub fn reach(&self) -> usize {
        self.rules.max_jump().map_or(1, |jump| (jump.get() as usize).min(self.size().longer_side()))
    }

    /// Whether the legal `path` may go on to `to`. An empty path asks whether one may begin there.
    pub fn check_move(&self, path: &[Pos], to: Pos) -> Result<(), Refusal> {
        let cell = self.get(to);
        match (path.last(), self.start) {
            _ if !self.size().contains(to) => Err(Refusal::OffBoard),
            (None, Start::At(start)) if start != to => Err(Refusal::NotTheStart(start)),
            _ if cell.is_empty() => Err(Refusal::Empty),
            (None, _) => Ok(()),
            (Some(&from), _) if from.row() != to.row() && from.col() != to.col() => Err(Refusal::NotStraight),
            (Some(&from), _) => {
                let visited = path.iter().rev().map(|&pos| self.get(pos));
                self.rules.check_move(visited, from.distance(to), cell)
            }
        }
    }

    /// The cells that `path` may go on to, in the order of best paths: nearest first, then by
    /// [`Direction`]. For an empty path, the cells where one may begin, in reading order.
    pub fn moves<'a>(&'a self, path: &'a [Pos]) -> impl Iterator<Item = Pos> + 'a {
        let candidates = match path.last() {
            Some(&from) => itertools::Either::Left(self.within(from, self.reach())),
            None => itertools::Either::Right(self.start_area().positions()),
        };
        candidates.filter(move |&to| self.check_move(path, to).is_ok())
    }

    /// The cells up to `reach` from `from` in a straight line, nearest first.
    #[inline]
    pub(crate) fn within(&self, from: Pos, reach: usize) -> impl Iterator<Item = Pos> + use<> {
        let size = self.size();
        (0..4 * reach).filter_map(move |index| size.step(from, Direction::ALL[index % 4], index / 4 + 1))
    }

    /// The cells where a path may begin, empty ones included.
    pub(crate) fn start_area(&self) -> Area {
        self.start.pos().map_or(self.size().area(), Area::from)
    }

    /// The score of a legal path.
    pub fn score(&self, path: &[Pos]) -> u64 {
        path.iter().map(|&pos| self.rules.gain(self.get(pos))).sum()
    }

    /// The board that is left after the legal `path`: it starts on the path's last cell, and
    /// letters that the path has spent are empty.
    pub fn remainder(&self, path: &[Pos]) -> Self {
        let mut rest = self.clone();
        if let Some((&last, earlier)) = path.split_last() {
            rest.start = Start::At(self.size().clamp(last));
            if self.rules == Rules::Letters {
                let spent: Vec<Cell> = earlier.iter().map(|&pos| self.get(pos)).collect();
                let in_reach = Area::around(last, Kind::Letters.max_value() as usize, self.size());
                rest.update(in_reach, |_, cell| if spent.contains(&cell) { Cell::EMPTY } else { cell });
            }
        }
        rest
    }

    /// The path that always takes the legal cell that looks best, the first of them among equals:
    /// the largest number for a sum, and the nearest in value for a count of cells. On a letter
    /// board it takes the first legal step.
    pub fn greedy_path(&self) -> Vec<Pos> {
        let mut path = Vec::new();
        while let Some(next) = self.greedy_move(&path) {
            path.push(next);
        }
        path
    }

    /// The cell that [`Self::greedy_path`] takes after `path`.
    pub(crate) fn greedy_move(&self, path: &[Pos]) -> Option<Pos> {
        self.moves(path).min_by_key(|&to| std::cmp::Reverse(self.rules.appeal(self.get(to))))
    }

    fn top_cell(&self) -> Cell {
        Cell::new(self.kind().max_value())
    }
}
