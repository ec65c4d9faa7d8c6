//! Reading the puzzles that a subcommand works on.

use std::fs::File;
use std::io::{self, IsTerminal};
use std::path::Path;

use anyhow::{Context, Result, bail};

use super::flags::RuleFlags;
use super::{UsageError, output};
use crate::format::{Format, Import, Syntax};
use crate::puzzle::{BoardError, Puzzle, Start};
use crate::solve::Monitor;
use crate::{import, plural, storage};

/// Flags that override what a file says.
#[derive(clap::Args)]
pub(super) struct Overrides {
    /// Start on this cell, counted from 1, or on whichever is best
    #[arg(long, value_name = "R,C|anywhere")]
    start: Option<Start>,
    #[command(flatten)]
    rules: RuleFlags,
}

impl Overrides {
    pub(super) fn apply(&self, puzzle: &mut Puzzle) -> Result<(), BoardError> {
        puzzle.board.set_rules(self.rules.apply(puzzle.board.rules()));
        if let Some(start) = self.start {
            puzzle.board.set_start(start)?;
        }
        Ok(())
    }

    /// Shows what reading skipped, and refuses a number grid whose jump nobody has given.
    pub(super) fn review<T>(&self, input: &Input, import: &Import<T>) -> Result<()> {
        for note in &import.notes {
            output::note(&format!("{}: {note}", input.name));
        }
        if import.syntax == (Syntax::Table { lacks_jump: true }) && self.rules.jump.is_none() {
            bail!(UsageError(format!("{}: a bare number grid has no jump length; give one with --jump K", input.name)));
        }
        Ok(())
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

/// Which of a file's puzzles a subcommand works on.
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
    pub(super) fn load<'a>(&self, path: &'a Path) -> Result<Loaded<'a>> {
        let input = Input::open(path, |file| Ok(Box::new(storage::read_all(file)?)))?;
        let import = import::read(&input.bytes, input.format, &Monitor::default()).context(input.name.clone())?;
        self.overrides.review(&input, &import)?;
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
            self.overrides.apply(puzzle).with_context(|| format!("{}: {}", input.name, puzzle.name(index)))?;
        }
        Ok(Loaded { path, puzzles, left_behind })
    }
}
