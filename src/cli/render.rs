use std::path::PathBuf;

use anyhow::bail;

use super::input::Selection;
use super::{UsageError, destination, flags, output};
use crate::export::{FileType, Request};
use crate::format::Problem;
use crate::lesson::{STEP_CAP, Stretch};
use crate::picture::{Paper, PerPage, PixelWidth};
use crate::scene::Overlays;
use crate::solve::textbook::Algorithm;

#[derive(clap::Args)]
pub(super) struct Args {
    /// Puzzles in any format, or - for standard input
    input: PathBuf,
    /// An .svg or .png picture of one puzzle, or a .pdf booklet or .html web page of all; with --explain, a .gif or .pdf replay
    output: PathBuf,
    /// Leave out the best path, or a booklet's key
    #[arg(long)]
    no_path: bool,
    /// Draw the greedy walk too
    #[arg(long)]
    greedy: bool,
    /// Mark the cells on any best path, and those on all
    #[arg(long)]
    coverage: bool,
    /// Show the best score from each cell
    #[arg(long)]
    heat: bool,
    /// A PNG picture's width [default: to suit the board, up to 4096]
    #[arg(long, value_name = "PIXELS")]
    width: Option<PixelWidth>,
    /// Replay this algorithm step by step
    #[arg(long, value_name = "ALGORITHM", ignore_case = true, value_parser = flags::choice::<Algorithm>(), conflicts_with_all = ["no_path", "greedy", "coverage", "heat"])]
    explain: Option<Algorithm>,
    /// The stretch of a replay, such as 20-60 [default: all, up to step 10000000]
    #[arg(long, value_name = "FIRST-LAST", requires = "explain", value_parser = steps)]
    steps: Option<(u64, u64)>,
    /// Leave out a replay's code
    #[arg(long, requires = "explain")]
    no_code: bool,
    /// The title of a booklet or a web page [default: the file's name]
    #[arg(long, value_name = "TEXT")]
    title: Option<String>,
    /// Tell the players of a booklet or a web page each best score
    #[arg(long)]
    target: bool,
    /// Give a booklet's pages a line for the solver's name
    #[arg(long)]
    name_line: bool,
    /// A booklet's paper
    #[arg(long, default_value = "a4", ignore_case = true, value_parser = flags::choice::<Paper>())]
    paper: Paper,
    /// A booklet's most puzzles to a page
    #[arg(long, default_value = "6", value_parser = flags::choice::<PerPage>())]
    per_page: PerPage,
    /// The problem whose input this is
    #[arg(long, value_name = "PROBLEM", value_parser = flags::problem())]
    judge: Option<Problem>,
    #[command(flatten)]
    selection: Selection,
}

fn steps(text: &str) -> Result<(u64, u64), String> {
    let (first, last) = text.split_once(['-', '–']).unwrap_or((text, text));
    let step = |text: &str| text.trim().parse().ok().filter(|step| (1..=STEP_CAP).contains(step));
    step(first).zip(step(last)).ok_or(format!("expected two steps from 1 to {STEP_CAP}, such as 20-60"))
}

pub(super) fn run(args: &Args) -> anyhow::Result<()> {
    let Some(file_type) = FileType::of_path(&args.output).filter(|file_type| file_type.row().is_picture) else {
        bail!(destination::unknown_extension(&args.output, true));
    };
    let file_type = match (file_type, args.explain) {
        (FileType::Booklet, Some(_)) => FileType::ReplayPdf,
        (FileType::ReplayGif, None) => bail!(UsageError("a GIF is a replay; name its algorithm with --explain".into())),
        (FileType::ReplayGif, _) | (_, None) => file_type,
        _ => bail!(UsageError("--explain writes a .gif or a .pdf file".into())),
    };
    if file_type.is_for_players() && (args.greedy || args.coverage || args.heat) {
        bail!(UsageError("--greedy, --coverage and --heat are for SVG and PNG pictures".into()));
    }
    if !file_type.is_for_players() && (args.title.is_some() || args.target) {
        bail!(UsageError("--title and --target are for booklets and web pages".into()));
    }
    if file_type != FileType::Booklet && args.name_line {
        bail!(UsageError("--name-line is for booklets".into()));
    }
    if file_type != FileType::Png && args.width.is_some() {
        bail!(UsageError("--width is for PNG pictures".into()));
    }
    let overlays = Overlays {
        path: !args.no_path,
        greedy: args.greedy,
        coverage: args.coverage,
        heat: args.heat,
        ..Overlays::path_only()
    };
    let (first, last) = args.steps.unwrap_or((1, Stretch::USUAL_LAST));
    let request = Request {
        overlays,
        width: args.width,
        stretch: args.explain.map(|algorithm| Stretch { algorithm, first, last }),
        shows_code: !args.no_code,
        title: args.title.clone().unwrap_or_default(),
        shows_targets: args.target,
        has_name_line: args.name_line,
        paper: args.paper,
        per_page: args.per_page,
        ..Request::new(file_type)
    };
    let loaded = args.selection.load(&args.input, args.judge)?;
    let count = loaded.puzzles.len();
    if count > 1 && !file_type.row().holds_many {
        output::note(&format!("drawing the first of {count} puzzles; choose another with --puzzle N"));
    }
    destination::write(&loaded.puzzles, Some(&loaded), &request, &args.output)
}
