//! Reading the puzzles that a subcommand works on.

use std::fs::File;
use std::io::{self, IsTerminal};
use std::path::Path;

use anyhow::{Context, Result, anyhow, bail};

use super::flags::{self, RuleFlags};
use super::{UsageError, output};
use crate::format::{Doubt, Format, Hints, Import, Problem, ReadError, Syntax};
use crate::puzzle::{NumberRules, Puzzle, Start};
use crate::solve::Monitor;
use crate::{Choice, import, plural, storage};

// Flags that say how to read a file, and override what it says.
#[derive(clap::Args)]
pub(super) struct Overrides {
    /// Start on this cell, counted from 1, or on whichever is best
    #[arg(long, value_name = "R,C|anywhere")]
    start: Option<Start>,
    #[command(flatten)]
    rules: RuleFlags,
    /// Whether a table's first row or column of 0, 1, 2… holds labels
    #[arg(long, value_parser = flags::yes_or_no())]
    labels: Option<bool>,
    /// Whether 1,000 in a table is one number
    #[arg(long, value_parser = flags::yes_or_no())]
    thousands: Option<bool>,
}

impl Overrides {
    pub(super) fn hints(&self, input: &Input, problem: Option<Problem>) -> Hints {
        Hints { format: input.format, problem, labels: self.labels, thousands: self.thousands }
    }

    /// A Gridwalk file states its own rules, so it is an error if `problem` has others.
    pub(super) fn apply(&self, puzzle: &mut Puzzle, problem: Option<Problem>) -> Result<()> {
        let board = &mut puzzle.board;
        let own_rules = board.rules();
        board.set_rules(self.rules.apply(own_rules));
        if let Some(start) = self.start {
            board.set_start(start)?;
        }
        // The classic problems' answers may be printed in any of their layouts.
        let is_classic = own_rules.numbers().is_none_or(NumberRules::is_classic);
        let suits = |problem: &Problem| {
            (problem.is_classic() && is_classic) || problem.has_rules(own_rules) || problem.has_rules(board.rules())
        };
        if let Some(problem) = problem.filter(|problem| !suits(problem)) {
            bail!("it has its own rules ({}), and {problem} has others", own_rules.summary());
        }
        Ok(())
    }

    /// Shows what reading skipped. Refuses a number grid whose jump nobody has given, and names the
    /// flag that settles a doubt.
    pub(super) fn review<T>(&self, input: &Input, import: Result<Import<T>, ReadError>) -> Result<Import<T>> {
        let name = &input.name;
        let import = import.map_err(|error| match error.doubt {
            None => anyhow!("{name}: {error}"),
            Some(Doubt::Labels) => {
                UsageError(format!("{name}: {error}; say which with --labels yes or --labels no")).into()
            }
            Some(Doubt::Thousands) => {
                UsageError(format!("{name}: {error}; say which with --thousands yes or --thousands no")).into()
            }
            Some(Doubt::Problem(problem)) => anyhow!("{name}: {error}; it does read with --judge {problem}"),
        })?;
        for note in &import.notes {
            output::note(&format!("{name}: {note}"));
        }
        let other = import
            .also_fits
            .map(|problem| format!("for {} ({problem}) give --judge {}", problem.family, problem.keyword()));
        if import.syntax == (Syntax::Table { lacks_jump: true }) && self.rules.jump.is_none() {
            let other = other.map(|other| format!(", or {other}")).unwrap_or_default();
            bail!(UsageError(format!("{name}: a bare number grid has no jump length; give one with --jump K{other}")));
        }
        if let Some(other) = other {
            output::note(&format!("{name}: this also fits another problem; {other}"));
        }
        Ok(import)
    }
}

/// The content of a file, or of standard input for `-`.
pub(super) struct Input {
    pub(super) name: String,
    pub(super) bytes: storage::Bytes,
    pub(super) format: Option<Format>,
}

impl Input {
    pub(super) fn open(path: &Path, read: impl Fn(&File) -> io::Result<storage::Bytes>) -> Result<Self> {
        let (name, bytes) = if path == Path::new("-") {
            if io::stdin().is_terminal() {
                output::note("reading standard input; end it with Ctrl+D (Ctrl+Z on Windows)");
            }
            // As a file, a redirected input can be mapped too.
            ("standard input".into(), same_file::Handle::stdin().and_then(|stdin| read(stdin.as_file())))
        } else {
            (path.display().to_string(), File::open(path).and_then(|file| read(&file)))
        };
        let bytes = bytes.with_context(|| format!("cannot read {name}"))?;
        Ok(Self { name, bytes, format: Format::of_path(path) })
    }
}

// Which of a file's puzzles a subcommand works on.
#[derive(clap::Args)]
pub(super) struct Selection {
    /// Take only this puzzle of the file, counted from 1
    #[arg(long, value_name = "N")]
    puzzle: Option<std::num::NonZeroUsize>,
    #[command(flatten)]
    overrides: Overrides,
}

/// The puzzles that were taken from a file.
pub(super) struct Loaded<'a> {
    pub(super) path: &'a Path,
    pub(super) puzzles: Vec<Puzzle>,
    /// What else the file holds, in words.
    pub(super) left_behind: Option<String>,
}

impl Selection {
    pub(super) fn load<'a>(&self, path: &'a Path, problem: Option<Problem>) -> Result<Loaded<'a>> {
        let input = Input::open(path, |file| Ok(Box::new(storage::read_all(file)?)))?;
        let import = import::read(&input.bytes, self.overrides.hints(&input, problem), &Monitor::default());
        let import = self.overrides.review(&input, import)?;
        let mut left_behind = (!import.notes.is_empty()).then(|| "the text that was skipped".to_owned());
        let mut puzzles = import.puzzles;
        if let Some(number) = self.puzzle {
            let count = puzzles.len();
            if number.get() > count {
                bail!("{} holds {}, so there is no puzzle {number}", input.name, plural(count, "puzzle"));
            }
            if count > 1 {
                left_behind = Some(plural(count - 1, "other puzzle"));
            }
            puzzles = vec![puzzles.swap_remove(number.get() - 1)];
        }
        for (index, puzzle) in puzzles.iter_mut().enumerate() {
            self.overrides.apply(puzzle, problem).with_context(|| format!("{}: {}", input.name, puzzle.name(index)))?;
        }
        Ok(Loaded { path, puzzles, left_behind })
    }
}
