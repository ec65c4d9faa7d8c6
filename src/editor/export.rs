use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use super::chores::{Activity, Outcome};
use super::document::borrowed;
use super::files::file_name;
use super::job::{Task, Workers};
use super::{Document, Editor, Mode};
use crate::format::{self, Format, Layout};
use crate::picture::{self, Overlays, Paper, PerPage, Picture};
use crate::puzzle::Puzzle;
use crate::{plural, storage};

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display, strum::VariantArray)]
pub enum ExportKind {
    #[strum(to_string = "Judge input")]
    Judge,
    #[strum(to_string = "CSV")]
    Csv,
    #[strum(to_string = "TSV")]
    Tsv,
    #[strum(to_string = "SVG")]
    Svg,
    #[strum(to_string = "PNG")]
    Png,
    #[strum(to_string = "PDF worksheet")]
    Worksheet,
}

impl ExportKind {
    /// The first is the one that is proposed.
    pub(super) fn extensions(self) -> Vec<&'static str> {
        match self {
            Self::Judge => vec!["in", "txt"],
            Self::Csv => vec![Format::Csv.extension()],
            Self::Tsv => vec![Format::Tsv.extension()],
            Self::Svg => vec!["svg"],
            Self::Png => vec!["png"],
            Self::Worksheet => vec!["pdf"],
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ExportOptions {
    pub kind: ExportKind,
    pub layout: Layout,
    /// All the file's puzzles that the format is for, where it holds several.
    pub all_puzzles: bool,
    /// A judge's answer file, a picture's overlays, or a worksheet's answer pages.
    pub answers: bool,
    pub paper: Paper,
    pub per_page: PerPage,
}

impl ExportOptions {
    pub fn holds_many(self) -> bool {
        self.kind == ExportKind::Worksheet || (self.kind == ExportKind::Judge && self.layout.holds_many())
    }

    pub(super) fn answer_path(self, path: &Path) -> Option<PathBuf> {
        (self.kind == ExportKind::Judge && self.answers).then(|| path.with_extension("out"))
    }

    fn format(self) -> Option<Format> {
        match self.kind {
            ExportKind::Judge => Some(Format::Judge(Some(self.layout))),
            ExportKind::Csv => Some(Format::Csv),
            ExportKind::Tsv => Some(Format::Tsv),
            ExportKind::Svg | ExportKind::Png | ExportKind::Worksheet => None,
        }
    }

    fn puzzles(self, document: &Document) -> Vec<Arc<Puzzle>> {
        if !(self.all_puzzles && self.holds_many()) {
            return vec![Arc::clone(&document.entry().puzzle)];
        }
        let mut puzzles = document.snapshot();
        puzzles.retain(|puzzle| self.kind == ExportKind::Worksheet || puzzle.board.kind() == self.layout.kind());
        puzzles
    }
}

/// What an export would write.
pub struct Preview {
    pub summary: String,
    /// The first lines, for text.
    pub excerpt: String,
    pub warnings: Vec<String>,
}

/// The export dialog. It shows any refusal before a file is chosen.
pub struct ExportForm {
    pub options: ExportOptions,
    pub preview: Task<Preview>,
    previewed: Option<ExportOptions>,
}

impl ExportForm {
    pub(super) fn new(editor: &Editor) -> Self {
        let options = ExportOptions {
            kind: ExportKind::Judge,
            layout: Layout::usual(editor.board().kind(), editor.document.entries().len()),
            all_puzzles: true,
            answers: editor.mode() != Mode::Play,
            paper: Paper::A4,
            per_page: PerPage::Six,
        };
        Self { options, preview: Task::NotStarted, previewed: None }
    }

    pub(super) fn tick(&mut self, document: &Document, workers: &Workers) -> Option<Duration> {
        let options = self.options;
        if self.previewed.replace(options) != Some(options) {
            let puzzles = options.puzzles(document);
            let left_out =
                if options.all_puzzles && options.holds_many() { document.entries().len() - puzzles.len() } else { 0 };
            self.preview = workers.start(move |_| preview(options, &borrowed(&puzzles), left_out));
        }
        self.preview.poll()
    }
}

fn preview(options: ExportOptions, puzzles: &[&Puzzle], left_out: usize) -> anyhow::Result<Preview> {
    let (mut excerpt, mut warnings) = (String::new(), Vec::new());
    match options.format() {
        Some(format) => {
            let export = format::write(puzzles, format)?;
            let line = |line: &str| if line.len() > 48 { format!("{}…", &line[..48]) } else { line.to_owned() };
            (excerpt, warnings) = (itertools::join(export.text.lines().take(5).map(line), "\n"), export.warnings);
        }
        None if options.kind == ExportKind::Worksheet => picture::check_printable(puzzles)?,
        None => Picture::check_size(puzzles[0].board.size())?,
    }
    if left_out > 0 {
        warnings.insert(
            0,
            format!(
                "this layout is for {} puzzles, so it leaves out {}",
                options.layout.kind(),
                plural(left_out, "other")
            ),
        );
    }
    Ok(Preview { summary: plural(puzzles.len(), "puzzle"), excerpt, warnings })
}

impl Editor {
    /// The overlays that the board has now. Play and Explain give no answer away.
    pub(super) fn overlays_on_show(&self) -> Overlays {
        if self.mode() == Mode::Edit { self.preferences.overlays } else { Overlays::NONE }
    }

    pub(super) fn export(&mut self, options: ExportOptions, path: PathBuf) {
        let (puzzles, name, index) = (options.puzzles(&self.document), file_name(&path), self.analysis().path_index());
        let overlays = if options.answers { self.preferences.overlays } else { Overlays::NONE };
        self.start_chore(Activity::Exporting, format!("Cannot export {name}"), move |monitor| {
            let puzzles = borrowed(&puzzles);
            let picture = || Picture::new(&puzzles[0].title, &puzzles[0].board, overlays, index, monitor);
            let bytes = match (options.format(), options.kind) {
                (Some(format), _) => format::write(&puzzles, format)?.text.into_bytes(),
                (None, ExportKind::Svg) => picture()?.into_svg().into_bytes(),
                (None, ExportKind::Png) => picture()?.png()?,
                (None, _) => {
                    picture::worksheet(&path, &puzzles, (options.paper, options.per_page), options.answers, monitor)?
                }
            };
            let mut files = vec![(path.clone(), bytes)];
            if let Some(answer_path) = options.answer_path(&path) {
                files.push((answer_path, options.layout.solve(&puzzles, monitor)?.into_bytes()));
            }
            monitor.check()?;
            files.iter().try_for_each(|(path, bytes)| storage::write_atomically(path, bytes))?;
            Ok(Outcome::Exported(format!(
                "exported {}",
                itertools::join(files.iter().map(|(path, _)| file_name(path)), " and ")
            )))
        });
    }
}
