use std::path::PathBuf;

use anyhow::bail;

use super::input::Selection;
use super::{UsageError, destination, flags, output};
use crate::export::{FileType, Request};
use crate::format::Problem;
use crate::picture::{Paper, PerPage, PixelWidth};
use crate::scene::Overlays;

#[derive(clap::Args)]
pub(super) struct Args {
    /// Puzzles in any format, or - for standard input
    input: PathBuf,
    /// An .svg or .png picture of one puzzle, or a .pdf worksheet of all
    output: PathBuf,
    /// Leave out the best path, or a worksheet's answers
    #[arg(long)]
    no_path: bool,
    /// Mark the cells on any best path, and those on all
    #[arg(long)]
    coverage: bool,
    /// Show the best score from each cell
    #[arg(long)]
    heat: bool,
    /// A PNG picture's width [default: to suit the board, up to 4096]
    #[arg(long, value_name = "PIXELS")]
    width: Option<PixelWidth>,
    /// A worksheet's paper
    #[arg(long, default_value = "a4", ignore_case = true, value_parser = flags::choice::<Paper>())]
    paper: Paper,
    /// A worksheet's puzzles to a page
    #[arg(long, default_value = "6", value_parser = flags::choice::<PerPage>())]
    per_page: PerPage,
    /// The problem whose input this is
    #[arg(long, value_name = "PROBLEM", value_parser = flags::problem())]
    judge: Option<Problem>,
    #[command(flatten)]
    selection: Selection,
}

pub(super) fn run(args: &Args) -> anyhow::Result<()> {
    let Some(file_type) = FileType::of_path(&args.output).filter(|file_type| file_type.row().is_picture) else {
        bail!(destination::unknown_extension(&args.output, true));
    };
    if file_type == FileType::Worksheet && (args.coverage || args.heat) {
        bail!(UsageError("--coverage and --heat are for pictures, not worksheets".into()));
    }
    if file_type != FileType::Png && args.width.is_some() {
        bail!(UsageError("--width is for PNG pictures".into()));
    }
    let overlays = Overlays { path: !args.no_path, coverage: args.coverage, heat: args.heat, ..Overlays::path_only() };
    let request =
        Request { overlays, width: args.width, paper: args.paper, per_page: args.per_page, ..Request::new(file_type) };
    let loaded = args.selection.load(&args.input, args.judge)?;
    let count = loaded.puzzles.len();
    if count > 1 && !file_type.row().holds_many {
        output::note(&format!("drawing the first of {count} puzzles; choose another with --puzzle N"));
    }
    destination::write(&loaded.puzzles, Some(&loaded), &request, &args.output)
}
