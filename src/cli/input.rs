use std::io::IsTerminal;
use std::path::Path;

use anyhow::{Context, Result, bail};

use super::{UsageError, output};
use crate::format::{self, Format, Import, Syntax};
use crate::puzzle::{BoardError, Jump, Puzzle, Start};
use crate::storage;

/// Flags that override what a file says.
#[derive(clap::Args)]
pub(super) struct Overrides {
    /// Start on this cell, counted from 1, or on whichever is best
    #[arg(long, value_name = "R,C|anywhere")]
    start: Option<Start>,
    /// The longest jump on number boards; a bare grid needs it
    #[arg(long, value_name = "K")]
    jump: Option<Jump>,
}

impl Overrides {
    pub(super) fn apply(&self, puzzle: &mut Puzzle) -> Result<(), BoardError> {
        self.jump.into_iter().for_each(|jump| puzzle.board.set_max_jump(jump));
        self.start.map_or(Ok(()), |start| puzzle.board.set_start(start))
    }

    /// Shows what reading skipped, and refuses a number grid whose jump nobody has given.
    pub(super) fn review<T>(&self, input: &Input, import: &Import<T>) -> Result<()> {
        import.notes.iter().for_each(|note| output::note(&format!("{}: {note}", input.name)));
        if import.syntax == (Syntax::Table { lacks_jump: true }) && self.jump.is_none() {
            bail!(UsageError(format!("{}: a bare number grid has no jump length; give one with --jump K", input.name)));
        }
        Ok(())
    }
}

/// The content of a file, or of standard input for `-`.
pub(super) struct Input {
    pub(super) name: String,
    pub(super) bytes: Box<dyn std::ops::Deref<Target = [u8]> + Sync>,
    pub(super) format: Option<Format>,
}

impl Input {
    pub(super) fn open(path: &Path) -> Result<Self> {
        let (name, bytes) = if path == Path::new("-") {
            if std::io::stdin().is_terminal() {
                output::note("reading standard input; end it with Ctrl+D (Ctrl+Z on Windows)");
            }
            // As a file, a redirected input can be mapped too.
            ("standard input".into(), same_file::Handle::stdin().and_then(|stdin| storage::map(stdin.as_file())))
        } else {
            (path.display().to_string(), std::fs::File::open(path).and_then(|file| storage::map(&file)))
        };
        let bytes = bytes.with_context(|| format!("cannot read {name}"))?;
        Ok(Self { name, bytes, format: Format::of_path(path) })
    }
}

/// The puzzles that a subcommand works on.
#[derive(clap::Args)]
pub(super) struct Selection {
    /// Take only this puzzle of the file, counted from 1
    #[arg(long, value_name = "N")]
    puzzle: Option<std::num::NonZeroUsize>,
    #[command(flatten)]
    overrides: Overrides,
}

impl Selection {
    pub(super) fn load(&self, path: &Path) -> Result<Vec<Puzzle>> {
        let input = Input::open(path)?;
        let import = format::read(&input.bytes, input.format).context(input.name.clone())?;
        self.overrides.review(&input, &import)?;
        let mut puzzles = import.puzzles;
        if let Some(number) = self.puzzle {
            if number.get() > puzzles.len() {
                bail!(
                    "{} holds {}, so there is no puzzle {number}",
                    input.name,
                    crate::plural(puzzles.len(), "puzzle")
                );
            }
            puzzles = vec![puzzles.swap_remove(number.get() - 1)];
        }
        for (index, puzzle) in puzzles.iter_mut().enumerate() {
            self.overrides.apply(puzzle).with_context(|| format!("{}: {}", input.name, puzzle.name(index)))?;
        }
        Ok(puzzles)
    }
}
