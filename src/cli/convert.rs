use std::path::PathBuf;

use super::destination::{self, Destination};
use super::input::Selection;

#[derive(clap::Args)]
pub(super) struct Args {
    /// Puzzles in any format, or - for standard input
    input: PathBuf,
    /// A .ron, .csv or .tsv file; .txt, .in and - are judge text; a .zip or a FOLDER/ is a test set
    output: PathBuf,
    #[command(flatten)]
    destination: Destination,
    #[command(flatten)]
    selection: Selection,
}

pub(super) fn run(args: &Args) -> anyhow::Result<()> {
    let request = args.destination.request(&args.output)?;
    let loaded = args.selection.load(&args.input, args.destination.judge)?;
    destination::write(&loaded.puzzles, Some(&loaded), &request, &args.output)
}
