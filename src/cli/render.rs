use std::path::PathBuf;

use anyhow::bail;

use super::input::Selection;
use super::{UsageError, output};
use crate::picture::{self, Overlays, Paper, PerPage, Picture};
use crate::solve::Monitor;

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
    /// A worksheet's paper
    #[arg(long, default_value = "a4", ignore_case = true)]
    paper: Paper,
    /// A worksheet's puzzles to a page
    #[arg(long, default_value = "6")]
    per_page: PerPage,
    #[command(flatten)]
    selection: Selection,
}

pub(super) fn run(args: &Args) -> anyhow::Result<()> {
    let extension = args.output.extension().unwrap_or_default().to_string_lossy().to_lowercase();
    match extension.as_str() {
        "pdf" if args.coverage || args.heat => {
            bail!(UsageError("--coverage and --heat are for pictures, not worksheets".into()))
        }
        "svg" | "png" | "pdf" => {}
        _ => bail!(UsageError(format!("end {} in .svg, .png or .pdf", args.output.display()))),
    }
    let (puzzles, monitor) = (args.selection.load(&args.input)?, Monitor::default());
    let draw = || {
        if extension == "pdf" {
            return picture::worksheet(
                &args.output,
                &Vec::from_iter(&puzzles),
                (args.paper, args.per_page),
                !args.no_path,
                &monitor,
            );
        }
        if puzzles.len() > 1 {
            output::note(&format!("drawing the first of {} puzzles; choose another with --puzzle N", puzzles.len()));
        }
        let overlays = Overlays { path: !args.no_path, coverage: args.coverage, heat: args.heat, ..Overlays::PATH };
        let picture = Picture::new(&puzzles[0].title, &puzzles[0].board, overlays, 0, &monitor)?;
        if extension == "png" { picture.png() } else { Ok(picture.into_svg().into_bytes()) }
    };
    output::save(&args.output, &output::with_progress(|| (monitor.progress(), "drawing".into()), draw)?)
}
