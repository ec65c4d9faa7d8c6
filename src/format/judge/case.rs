use rayon::prelude::*;

use super::problems::{Header, Problem};
use super::scanner::{Scanner, is_space, quoted};
use super::vector;
use crate::format::error::Fault;
use crate::format::text;
use crate::puzzle::{Board, Cell, Grid, Jump, Kind, Puzzle, Rules, Size};

const MOST_CELLS_FOR_ONE_THREAD: usize = 1 << 18;

/// A case's header, and where its cells begin.
#[derive(Clone, Copy)]
pub(super) struct Case {
    pub(super) size: Size,
    pub(super) rules: Rules,
    body: usize,
}

impl Case {
    /// Reads a header as `problem` has it. With none, it is `R C` before letters and `n k` before numbers.
    pub(super) fn header(scanner: &mut Scanner, problem: Option<&Problem>) -> Result<Self, Fault> {
        let header = problem.map(|problem| problem.header);
        if header == Some(Header::NameRowsAndColumns) {
            scanner.token();
        }
        let (first_at, first) = whole_number(scanner, "a board's size")?;
        let (second_at, second) = match header {
            Some(Header::List) => return Err(Fault::at(first_at, "expected a nested list, such as [[1,2],[3,4]]")),
            Some(Header::Side) => (first_at, first),
            _ => whole_number(scanner, "the header's second number")?,
        };
        let rules = problem.map_or_else(|| Rules::classic(kind_ahead(*scanner)), |problem| problem.rules);
        let second_is_jump = header.unwrap_or(Problem::classic(rules.kind()).header) == Header::SideAndJump;
        let (cols, rules) = if second_is_jump {
            let jump = Jump::new(u32::try_from(second).unwrap_or(u32::MAX));
            let jump = jump.ok_or_else(|| Fault::at(second_at, "expected a longest jump of 1 or more, found 0"))?;
            (first, rules.with_max_jump(jump))
        } else {
            (second, rules)
        };
        let size = Size::new(first, cols).map_err(|error| Fault::at(first_at, error))?;
        Ok(Self { size, rules, body: scanner.at })
    }

    /// Moves `scanner` from the header's end to the case's end.
    pub(super) fn skip(self, scanner: &mut Scanner) -> Result<(), Fault> {
        let Some(length) = vector::length_of(self.size.cells(), self.rules.kind(), scanner.bytes()) else {
            return Err(self.parse(scanner.text).err().unwrap_or_else(|| self.cut_short(scanner.text)));
        };
        let body = &scanner.bytes()[..length];
        scanner.at += length;
        // A last cell alone on its line may be the sample's answer, standing in for a missing cell.
        let before_last =
            body.iter().rev().skip_while(|byte| byte.is_ascii_digit()).find(|byte| !b" \t".contains(byte));
        match before_last {
            Some(&byte) if text::is_line_end(byte) && self.size.cols() > 1 => {
                self.ragged_row(scanner.text).map_or(Ok(()), Err)
            }
            _ => Ok(()),
        }
    }

    /// The case with the start and the title that `problem` gives it.
    pub(super) fn puzzle(self, text: &str, problem: Option<&Problem>) -> Result<Puzzle, Fault> {
        let board = self.parse(text)?;
        let Some(problem) = problem else { return Ok(board.into()) };
        let is_named = problem.header == Header::NameRowsAndColumns;
        let name = text[..self.body].split_whitespace().nth_back(2).filter(|_| is_named).unwrap_or_default();
        Ok(Puzzle { title: name.into(), ..board.starting(problem.start).into() })
    }

    pub(super) fn parse(self, text: &str) -> Result<Board, Fault> {
        if self.rules != Rules::Letters && self.size.cells() > MOST_CELLS_FOR_ONE_THREAD {
            return Ok(Board::from_valid(self.numbers_on_all_threads(text)?, self.rules));
        }
        let mut scanner = Scanner { text, at: self.body };
        let grid = Grid::try_from_bands(self.size, |band| match self.rules.kind() {
            Kind::Letters => self.letters(&mut scanner, band),
            Kind::Numbers => self.numbers(&mut scanner, band),
        })?;
        if self.rules == Rules::Letters
            && !scanner.at_line_end()
            && !scanner.peek().starts_with(|c: char| c.is_ascii_digit())
        {
            return Err(self.wrong_letter_count(&scanner));
        }
        Ok(Board::from_valid(grid, self.rules))
    }

    /// Counting the cells up to each band is far quicker than reading them.
    fn numbers_on_all_threads(self, text: &str) -> Result<Grid, Fault> {
        let mut starts = Vec::new();
        let mut scanner = Scanner { text, at: self.body };
        for length in Grid::band_lengths(self.size) {
            starts.push((scanner, length));
            // Reading a band that is cut off fails, so the later ones are not missed.
            let Some(bytes) = vector::length_of(length, Kind::Numbers, scanner.bytes()) else { break };
            scanner.at += bytes;
        }
        let read = |(mut scanner, length)| {
            let mut band = vec![Cell::EMPTY; length];
            self.numbers(&mut scanner, &mut band).map(|()| band)
        };
        let bands: Vec<Result<Vec<Cell>, Fault>> = starts.into_par_iter().map(read).collect();
        Ok(Grid::from_bands(self.size, bands.into_iter().collect::<Result<_, _>>()?))
    }

    fn numbers(self, scanner: &mut Scanner, mut cells: &mut [Cell]) -> Result<(), Fault> {
        loop {
            let written = vector::plain_numbers(scanner.text.as_bytes(), &mut scanner.at, cells);
            // Whatever stopped the vector loop lies within the next few cells.
            let few = (cells.len() - written).min(32);
            let (next, rest) = cells[written..].split_at_mut(few);
            for cell in next {
                *cell = self.cell(scanner.token(), scanner)?;
            }
            if rest.is_empty() {
                return Ok(());
            }
            cells = rest;
        }
    }

    fn letters(self, scanner: &mut Scanner, mut cells: &mut [Cell]) -> Result<(), Fault> {
        let cols = self.size.cols();
        loop {
            let written = vector::plain_letters(scanner.text.as_bytes(), &mut scanner.at, cols, cells);
            let Some((row, rest)) = cells[written..].split_at_mut_checked(cols) else { return Ok(()) };
            self.row_of_letters(scanner, row)?;
            cells = rest;
        }
    }

    /// Reads a row. Spaces may part its letters, and rows may share a line, but none spans two.
    fn row_of_letters(self, scanner: &mut Scanner, row: &mut [Cell]) -> Result<(), Fault> {
        for (col, cell) in row.iter_mut().enumerate() {
            if col > 0 && scanner.at_line_end() {
                return Err(self.wrong_letter_count(scanner));
            }
            scanner.skip_space();
            let letter = &scanner.text[scanner.at..scanner.text.ceil_char_boundary(scanner.at + 1)];
            *cell = self.cell(letter, scanner)?;
            scanner.at += letter.len();
        }
        Ok(())
    }

    #[inline]
    fn cell(self, token: &str, scanner: &Scanner) -> Result<Cell, Fault> {
        self.rules.kind().parse_cell(token).map_err(|error| match token {
            "" => self.cut_short(scanner.text),
            _ => Fault::at(scanner.offset_of(token), error),
        })
    }

    #[cold]
    fn wrong_letter_count(self, scanner: &Scanner) -> Fault {
        let start = scanner.text[..scanner.at].rfind(['\n', '\r']).map_or(0, |end| end + 1).max(self.body);
        let line = text::lines(&scanner.text[start..]).next().unwrap_or_default();
        let letters = line.chars().filter(|c| !c.is_whitespace()).count();
        if start == self.body && letters > self.size.cols() {
            let message = format!("expected {} letters for a {} board, found {letters}", self.size.cells(), self.size);
            return Fault::at(scanner.at, message);
        }
        Fault::row_length(scanner.at, self.size.cols(), letters)
    }

    #[cold]
    fn cut_short(self, text: &str) -> Fault {
        let rest = &text[self.body..];
        let found = match self.rules.kind() {
            Kind::Letters => rest.chars().filter(|c| !c.is_whitespace()).count(),
            Kind::Numbers => rest.split_whitespace().count(),
        };
        let line = text::place(text, self.body).0;
        let size = self.size;
        let message = format!(
            "the {size} board from line {line} is cut off: expected {}, found {found}",
            crate::plural(size.cells(), "cell")
        );
        Fault::at(text.trim_end().len(), message)
    }

    /// The first short or long line of a number case that is laid out in rows. Line breaks mean
    /// nothing to the reader, but once reading has failed they show where the fault began.
    pub(super) fn ragged_row(self, text: &str) -> Option<Fault> {
        let scanner = Scanner { text, at: self.body };
        if self.rules == Rules::Letters || !scanner.at_line_end() {
            return None;
        }
        let rows = scanner.lines().take(self.size.rows()).map(|line| (line, line.split_whitespace().count()));
        let is_whole = |&(_, cells): &(&str, usize)| cells == self.size.cols();
        let (line, found) = rows.clone().find(|row| !is_whole(row))?;
        let mostly_whole = 2 * rows.filter(is_whole).count() >= self.size.rows();
        mostly_whole.then(|| Fault::row_length(scanner.offset_of(line) + line.len(), self.size.cols(), found))
    }
}

/// Reads a number of a header, and returns its offset too. Letters may follow with no space.
#[inline]
pub(super) fn whole_number(scanner: &mut Scanner, what: &str) -> Result<(usize, usize), Fault> {
    scanner.skip_space();
    let before = *scanner;
    let number = scanner.number().and_then(|number| usize::try_from(number).ok());
    let ends_well = scanner.bytes().first().is_none_or(|&byte| is_space(byte) || kind_ahead(*scanner) == Kind::Letters);
    number.filter(|_| ends_well).map(|number| (before.at, number)).ok_or_else(|| no_number(before, what))
}

#[cold]
fn no_number(scanner: Scanner, what: &str) -> Fault {
    Fault::at(scanner.at, format!("expected {what}, found {}", quoted(scanner.peek())))
}

/// The kind of the cells that come next, by the first of them that says anything.
fn kind_ahead(mut scanner: Scanner) -> Kind {
    if scanner.skip_space().is_some_and(|byte| byte.is_ascii_alphabetic()) {
        return Kind::Letters;
    }
    let mut after = scanner;
    if after.number().is_some() && after.bytes().first().is_none_or(|&byte| is_space(byte)) {
        return Kind::Numbers;
    }
    let token = std::iter::repeat_with(|| scanner.token()).find(|&token| token != ".").unwrap_or_default();
    let digits = token.bytes().filter(u8::is_ascii_digit).count();
    let letters = token.chars().filter(|&c| c.is_alphabetic() || c == '.').count();
    if letters > digits { Kind::Letters } else { Kind::Numbers }
}
