//! Checks an input as a judge's validator does: byte for byte, with none of the reader's leniency.

use std::ops::RangeInclusive;

use super::problems::{Cases, Header, Problem};
use crate::format::ReadError;
use crate::puzzle::Kind;

type Checked<T = ()> = Result<T, ReadError>;

impl Problem {
    /// Finds the first place where `input` breaks this problem's layout or limits.
    pub fn validate(self, input: &[u8]) -> Result<(), ReadError> {
        let mut validator = Validator { problem: self, input, at: 0 };
        validator.cases()?;
        if validator.rest().is_empty() { Ok(()) } else { Err(validator.unexpected("the end of the file")) }
    }
}

struct Validator<'a> {
    problem: Problem,
    input: &'a [u8],
    at: usize,
}

impl Validator<'_> {
    fn cases(&mut self) -> Checked {
        match self.problem.cases {
            Cases::One => self.case(),
            Cases::Counted | Cases::CountedAndSpaced => {
                let most = self.problem.limits.cases.map_or(u32::MAX.into(), |most| most as u64);
                let count = self.number("the number of cases", 1..=most)?;
                self.line_end()?;
                for _ in 0..count {
                    if self.problem.cases == Cases::CountedAndSpaced {
                        self.literal("\n", "a blank line before the case")?;
                    }
                    self.case()?;
                }
                Ok(())
            }
            Cases::Terminated => {
                self.case()?;
                while self.rest().first().is_some_and(u8::is_ascii_digit) {
                    self.case()?;
                }
                self.literal("-1 -1", "another case, or \"-1 -1\"")?;
                self.line_end()
            }
        }
    }

    fn case(&mut self) -> Checked {
        let limits = self.problem.limits;
        let sides = 1..=limits.side as u64;
        if self.problem.header == Header::List {
            return self.list();
        }
        if self.problem.header == Header::NameRowsAndColumns {
            match self.rest().iter().take_while(|byte| !byte.is_ascii_control() && **byte != b' ').count() {
                0 => return Err(self.unexpected("the case's name")),
                length => self.at += length,
            }
            self.space()?;
        }
        let rows =
            self.number(if self.problem.is_square() { "the side" } else { "the number of rows" }, sides.clone())?;
        let mut cols = rows;
        if self.problem.header == Header::SideAndJump {
            self.space()?;
            self.number("the longest jump", 1..=limits.jump.into())?;
        } else if self.problem.header != Header::Side {
            self.space()?;
            cols = self.number("the number of columns", sides)?;
        }
        self.line_end()?;
        (0..rows).try_for_each(|_| self.row(cols))
    }

    fn row(&mut self, cols: u64) -> Checked {
        for col in 0..cols {
            if col > 0 && self.rest().starts_with(b"\n") {
                return Err(self.fault(format!("the row ends after {col} of its {cols} cells")));
            }
            match self.problem.kind() {
                Kind::Letters if self.rest().first().is_some_and(u8::is_ascii_uppercase) => self.at += 1,
                Kind::Letters => return Err(self.unexpected("a capital letter")),
                Kind::Numbers if col == 0 => self.value()?,
                Kind::Numbers => self.space().and_then(|()| self.value())?,
            }
        }
        self.literal("\n", format_args!("the end of the row after {}", crate::plural(cols, "cell")))
    }

    fn list(&mut self) -> Checked {
        let side = self.problem.limits.side;
        let mut width = None;
        self.literal("[", "\"[\"")?;
        for row in 1.. {
            self.literal("[", "\"[\"")?;
            let mut cols = 1;
            self.value()?;
            while cols < width.unwrap_or(side) && self.take(",") {
                self.value()?;
                cols += 1;
            }
            if *width.get_or_insert(cols) != cols {
                return Err(self.unexpected("a comma, as this row is shorter than the first"));
            }
            self.literal("]", format_args!("\"]\" after {}", crate::plural(cols, "cell")))?;
            if row == side || !self.take(",") {
                break;
            }
        }
        self.literal("]", format_args!("\"]\" after at most {side} rows"))?;
        self.line_end()
    }

    fn value(&mut self) -> Checked {
        let limits = self.problem.limits;
        self.number("a cell", limits.lowest.into()..=limits.value.into()).map(drop)
    }

    fn number(&mut self, what: &str, range: RangeInclusive<u64>) -> Checked<u64> {
        let digits = &self.rest()[..self.rest().iter().take_while(|byte| byte.is_ascii_digit()).count()];
        let number =
            digits.iter().fold(0_u64, |number, digit| number.saturating_mul(10).saturating_add((digit - b'0').into()));
        let written = || crate::shortened(&String::from_utf8_lossy(digits), 24);
        match digits {
            [] => Err(self.unexpected(what)),
            [b'0', _, ..] => Err(self.fault(format!("{what} has a leading zero: {}", written()))),
            _ if !range.contains(&number) => Err(self.fault(format!(
                "{what} is {}, and must be from {} to {}",
                written(),
                range.start(),
                range.end()
            ))),
            _ => {
                self.at += digits.len();
                Ok(number)
            }
        }
    }

    fn space(&mut self) -> Checked {
        self.literal(" ", "one space")
    }

    fn line_end(&mut self) -> Checked {
        self.literal("\n", "the end of the line")
    }

    fn literal(&mut self, text: &str, what: impl std::fmt::Display) -> Checked {
        if self.take(text) { Ok(()) } else { Err(self.unexpected(what)) }
    }

    fn take(&mut self, text: &str) -> bool {
        let is_there = self.rest().starts_with(text.as_bytes());
        self.at += if is_there { text.len() } else { 0 };
        is_there
    }

    fn rest(&self) -> &[u8] {
        &self.input[self.at..]
    }

    fn unexpected(&self, expected: impl std::fmt::Display) -> ReadError {
        let found = match String::from_utf8_lossy(&self.rest()[..self.rest().len().min(4)]).chars().next() {
            None if self.at > 0 && !self.input.ends_with(b"\n") => {
                "the end of the file, with no line end before it".into()
            }
            None => "the end of the file".into(),
            Some('\n') if self.input[..self.at].last().is_none_or(|&byte| byte == b'\n') => "a blank line".into(),
            Some('\n') => "the end of the line".into(),
            Some('\r') => "a carriage return; a line ends in a line feed alone".into(),
            Some(' ') => "a space".into(),
            Some('\t') => "a tab".into(),
            Some('\u{FEFF}') => "a byte order mark".into(),
            Some(sign @ ('+' | '-')) => format!("the sign \"{sign}\""),
            Some(char::REPLACEMENT_CHARACTER) => format!("the byte 0x{:02X}", self.rest()[0]),
            Some(other) if other.is_ascii_graphic() => format!("\"{other}\""),
            Some(other) => format!("the character U+{:04X}", u32::from(other)),
        };
        self.fault(format!("expected {expected}, found {found}"))
    }

    fn fault(&self, message: String) -> ReadError {
        let before = &self.input[..self.at];
        let line_start = memchr::memrchr(b'\n', before).map_or(0, |end| end + 1);
        let column = String::from_utf8_lossy(&before[line_start..]).chars().count() + 1;
        ReadError { place: Some((memchr::memchr_iter(b'\n', before).count() + 1, column)), ..ReadError::new(message) }
    }
}
