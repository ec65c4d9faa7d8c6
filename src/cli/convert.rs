use std::path::PathBuf;

use super::input::Selection;
use super::output::{self, Destination};

#[derive(clap::Args)]
pub(super) struct Args {
    /// Puzzles in any format, or - for standard input
    input: PathBuf,
    /// A .ron, .csv or .tsv file; .txt, .in and - are judge text
    output: PathBuf,
    #[command(flatten)]
    destination: Destination,
    #[command(flatten)]
    selection: Selection,
}

pub(super) fn run(args: &Args) -> anyhow::Result<()> {
    output::format_of(&args.output, args.destination.judge)?;
    args.destination.write(&args.selection.load(&args.input)?, Some(&args.input), &args.output)
}
