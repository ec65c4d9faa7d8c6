use std::path::PathBuf;

use anyhow::bail;

use super::destination::{self, Destination};
use super::flags::{self, RuleFlags};
use super::{UsageError, output};
use crate::Choice;
use crate::generate::{self, Goals, Recipe, Settings};
use crate::puzzle::{Kind, Rules, Size};
use crate::solve::{Difficulty, Monitor};

#[derive(clap::Args)]
pub(super) struct Args {
    #[arg(value_parser = flags::choice::<Kind>())]
    kind: Kind,
    /// Rows and columns, such as 8x10
    #[arg(long, value_name = "RxC")]
    size: Size,
    /// Any text; the same seed and options give the same bytes everywhere
    #[arg(long, value_name = "TEXT", required_unless_present = "seed_hex")]
    seed: Option<String>,
    /// The seed as the hexadecimal digits of its UTF-8 bytes, which no shell changes
    #[arg(long, value_name = "HEX", conflicts_with = "seed", value_parser = from_hex)]
    seed_hex: Option<String>,
    /// How many boards [default: 1, or all 8 edge cases]
    #[arg(long, value_name = "N")]
    boards: Option<usize>,
    /// Goal: exactly one best path
    #[arg(long)]
    unique: bool,
    /// Goal: a best path of at least this many cells
    #[arg(long, value_name = "L")]
    min_length: Option<usize>,
    /// Goal: the greedy walk falls short
    #[arg(long)]
    greedy_fails: bool,
    /// Goal: the only best path spells this word
    #[arg(long, value_parser = clap::builder::NonEmptyStringValueParser::new())]
    word: Option<String>,
    /// Goal: one best path, this hard to find
    #[arg(long, ignore_case = true, value_parser = flags::choice::<Difficulty>())]
    difficulty: Option<Difficulty>,
    /// How many letters to draw on, from A [default: 26]
    #[arg(long, value_name = "N")]
    letters: Option<u32>,
    #[command(flatten)]
    rules: RuleFlags,
    /// The largest value on number boards [default: 100, or the problem's largest]
    #[arg(long, value_name = "V")]
    max_value: Option<u32>,
    /// What sort of boards
    #[arg(long, value_name = "NAME", default_value = "random", value_parser = flags::choice::<Recipe>())]
    recipe: Recipe,
    /// A .ron, .csv or .tsv file; .txt, .in and - are judge text; a .zip or a FOLDER/ is a test set
    #[arg(short, long, value_name = "OUT", default_value = "-")]
    output: PathBuf,
    #[command(flatten)]
    destination: Destination,
}

fn from_hex(digits: &str) -> Result<String, &'static str> {
    let byte = |at: usize| u8::from_str_radix(digits.get(at..at + 2)?, 16).ok();
    let bytes: Option<Vec<u8>> = (0..digits.len()).step_by(2).map(byte).collect();
    bytes
        .and_then(|bytes| String::from_utf8(bytes).ok())
        .ok_or("expected two hexadecimal digits for each byte of a UTF-8 text")
}

pub(super) fn run(args: &Args) -> anyhow::Result<()> {
    if args.kind == Kind::Letters && (args.rules != RuleFlags::default() || args.max_value.is_some()) {
        bail!(UsageError(
            "--jump, --order, --score and --max-value are for number boards; --letters sets how many letters are used"
                .into()
        ));
    }
    if args.kind == Kind::Numbers && args.letters.is_some() {
        bail!(UsageError("--letters is for letter boards; --max-value sets the largest number".into()));
    }
    if args.kind == Kind::Numbers && args.word.is_some() {
        bail!(UsageError("--word is for letter boards".into()));
    }
    let request = args.destination.request(&args.output)?;

    let seed = args.seed.as_deref().or(args.seed_hex.as_deref()).unwrap_or_default();
    let mut usual = Settings::new(Rules::classic(args.kind), args.size, seed);
    match args.destination.judge {
        Some(problem) if problem.kind() != args.kind => {
            bail!(UsageError(format!("{problem} is for {} boards", problem.kind().keyword())))
        }
        Some(problem) => usual.set_problem(problem),
        None => {}
    }
    let settings = Settings {
        rules: args.rules.apply(usual.rules),
        boards: args.boards.unwrap_or(args.recipe.usual_boards()),
        letters: args.letters.unwrap_or(usual.letters),
        max_value: args.max_value.unwrap_or(usual.max_value),
        recipe: args.recipe,
        goals: Goals { unique: args.unique, min_length: args.min_length.unwrap_or(0), greedy_fails: args.greedy_fails },
        word: args.word.clone().unwrap_or_default(),
        difficulty: args.difficulty,
        ..usual
    };
    let monitor = Monitor::default();
    let progress = || (monitor.progress(), "generating".into());
    let puzzles = output::with_progress(progress, || generate::generate(&settings, &monitor))?;
    if let Some(repeats) = generate::repeats(&puzzles) {
        output::note(&repeats);
    }
    destination::write(&puzzles, None, &request, &args.output)
}
