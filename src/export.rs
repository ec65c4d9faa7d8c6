//! Puzzles to files, for the editor and the command line alike. A new format is a variant of
//! [`FileType`], its row, and an arm in [`Request::format`] for text or in [`export`] for a picture; the dialog and the subcommands follow from those.

use std::path::{Path, PathBuf};

use anyhow::Result;
use resvg::tiny_skia::Pixmap;

use crate::format::{self, Format, Problem};
use crate::lesson::Stretch;
use crate::picture::{Booklet, Drawn, Paper, PerPage, Picture, PixelWidth, PuzzleSet, Replay, Width};
use crate::puzzle::Puzzle;
use crate::scene::Overlays;
use crate::solve::textbook::Algorithm;
use crate::solve::{self, Monitor};
use crate::{storage, test_set, web};

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::VariantArray)]
pub enum FileType {
    Judge,
    TestZip,
    TestFolder,
    Csv,
    Tsv,
    Ron,
    Svg,
    Png,
    Booklet,
    WebPage,
    ReplayGif,
    ReplayPdf,
}

/// What the dialog and the command line need to know of a [`FileType`].
pub struct Row {
    pub label: &'static str,
    /// The first is the one that is proposed. A folder has none.
    pub extensions: &'static [&'static str],
    /// Whether `render` writes it. `convert` and `generate` write the others.
    pub is_picture: bool,
    /// Whether one file can hold several puzzles.
    pub holds_many: bool,
    /// The label of the switch for the answers, if it can have any.
    pub answers: Option<&'static str>,
}

impl FileType {
    pub fn row(self) -> Row {
        let text = |label, extensions| Row { label, extensions, is_picture: false, holds_many: false, answers: None };
        let picture = |label, extensions| Row {
            is_picture: true,
            answers: Some("With the overlays that are switched on"),
            ..text(label, extensions)
        };
        match self {
            Self::Judge => Row {
                holds_many: true,
                answers: Some("Also write the answers, as a .out file"),
                ..text("Judge input", &["in", "txt"])
            },
            Self::TestZip => Row { holds_many: true, ..text("Test zip", &["zip"]) },
            Self::TestFolder => Row { holds_many: true, ..text("Test folder", &[]) },
            Self::Csv => text("CSV", &["csv"]),
            Self::Tsv => text("TSV", &["tsv"]),
            Self::Ron => Row { holds_many: true, ..text("RON", &["ron"]) },
            Self::Svg => picture("SVG", &["svg"]),
            Self::Png => picture("PNG", &["png"]),
            Self::ReplayGif => Row { answers: None, ..picture("Animated GIF", &["gif"]) },
            Self::ReplayPdf => Row { answers: None, ..picture("PDF, a step a page", &["pdf"]) },
            Self::WebPage => Row { holds_many: true, answers: None, ..picture("Web page", &["html", "htm"]) },
            Self::Booklet => Row {
                holds_many: true,
                answers: Some("With the key, on separate pages"),
                ..picture("PDF booklet", &["pdf"])
            },
        }
    }

    /// Whether it is a set of puzzles for players, with a title of its own.
    pub fn is_for_players(self) -> bool {
        matches!(self, Self::Booklet | Self::WebPage)
    }

    pub fn is_test_set(self) -> bool {
        matches!(self, Self::TestZip | Self::TestFolder)
    }

    pub fn is_replay(self) -> bool {
        matches!(self, Self::ReplayGif | Self::ReplayPdf)
    }

    /// The first type that the extension of `path` names.
    pub fn of_path(path: &Path) -> Option<Self> {
        let extension = path.extension()?.to_str()?.to_ascii_lowercase();
        let all = <Self as strum::VariantArray>::VARIANTS;
        all.iter().copied().find(|file_type| file_type.row().extensions.contains(&extension.as_str()))
    }
}

/// What to write.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Request {
    pub file_type: FileType,
    /// For judge text; `None` is the usual one for the puzzles.
    pub problem: Option<Problem>,
    /// Where to write the judge's output, if at all.
    pub answer_file: Option<PathBuf>,
    /// What a picture shows. A booklet has its key if they have the path.
    pub overlays: Overlays,
    /// Which of the best paths a picture shows; see [`solve::Count::wrap`].
    pub path_index: i64,
    /// For a PNG picture; `None` is one that suits the board.
    pub width: Option<PixelWidth>,
    /// For players. If it is blank, the file's name serves.
    pub title: String,
    /// Whether players are told the best score.
    pub shows_targets: bool,
    pub has_name_line: bool,
    /// What a replay shows; `None` is the whole of the plainest algorithm.
    pub stretch: Option<Stretch>,
    pub shows_code: bool,
    pub paper: Paper,
    pub per_page: PerPage,
}

impl Request {
    pub fn new(file_type: FileType) -> Self {
        Self {
            file_type,
            problem: None,
            answer_file: None,
            overlays: Overlays::default(),
            path_index: 0,
            width: None,
            title: String::new(),
            shows_targets: false,
            has_name_line: false,
            stretch: None,
            shows_code: true,
            paper: Paper::A4,
            per_page: PerPage::Six,
        }
    }

    /// The format that writes it, if it is one file of text.
    pub fn format(&self) -> Option<Format> {
        match self.file_type {
            FileType::Judge => Some(Format::Judge(self.problem)),
            FileType::Csv => Some(Format::Csv),
            FileType::Tsv => Some(Format::Tsv),
            FileType::Ron => Some(Format::Ron),
            FileType::Svg | FileType::Png | FileType::Booklet | FileType::WebPage => None,
            FileType::ReplayGif | FileType::ReplayPdf | FileType::TestZip | FileType::TestFolder => None,
        }
    }

    fn replay<'a>(&self, puzzle: &'a Puzzle, monitor: &Monitor) -> Result<Replay<'a>> {
        let stretch = self.stretch.unwrap_or(Stretch::whole(Algorithm::plain(puzzle.board.kind())));
        Ok(Replay::new(puzzle, stretch, self.shows_code, monitor)?)
    }

    fn booklet<'a>(&self, set: &'a PuzzleSet) -> Booklet<'a> {
        let Self { paper, per_page, has_name_line, .. } = *self;
        Booklet { set, paper, per_page, has_name_line, has_key: self.overlays.path }
    }
}

pub struct File {
    pub path: PathBuf,
    pub bytes: Vec<u8>,
}

/// Files that are ready to be written.
pub struct Export {
    /// The one that was asked for, then any that go with it.
    pub files: Vec<File>,
    /// The folder that holds them, if it is theirs alone. It need not exist yet.
    pub folder: Option<PathBuf>,
    /// What the files leave out, for the user to see.
    pub notes: Vec<String>,
}

impl Export {
    /// Writes all of the files, or none.
    pub fn write(&self) -> Result<(), storage::WriteError> {
        let files: Vec<(&Path, &[u8])> = self.files.iter().map(|file| (file.path.as_path(), &file.bytes[..])).collect();
        match &self.folder {
            Some(folder) => storage::add_to_folder(folder, &files),
            None => storage::write_all(&files),
        }
    }
}

/// Makes the file at `path` from `puzzles`, which must not be empty. It writes nothing yet.
pub fn export(puzzles: &[&Puzzle], request: &Request, path: &Path, monitor: &Monitor) -> Result<Export> {
    let mut problem = request.problem;
    let picture = || Picture::new(puzzles[0], request.overlays, request.path_index, monitor);
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    let title = Some(request.title.trim()).filter(|title| !title.is_empty()).unwrap_or(&stem);
    let set = || PuzzleSet::new(title, puzzles, request.shows_targets, monitor);
    let Drawn { content, notes } = match (request.format(), request.file_type) {
        (Some(format), _) => {
            let written = format::write(puzzles, format)?;
            problem = written.problem.or(problem);
            Drawn { content: written.text.into_bytes(), notes: written.warnings }
        }
        (None, FileType::Svg) => Drawn { content: picture()?.svg().into_bytes(), notes: Vec::new() },
        (None, FileType::Png) => picture()?.png(request.width)?,
        (None, FileType::Judge | FileType::Csv | FileType::Tsv | FileType::Ron) => unreachable!("text has a format"),
        (None, FileType::TestZip) => {
            let Drawn { content: files, notes } = test_set::files(puzzles, problem, path, monitor)?;
            Drawn { content: test_set::zip(&files)?, notes }
        }
        (None, FileType::TestFolder) => {
            let Drawn { content: files, notes } = test_set::files(puzzles, problem, path, monitor)?;
            test_set::check_folder(path, &files)?;
            return Ok(Export { files, folder: Some(path.to_owned()), notes });
        }
        (None, FileType::ReplayGif) => request.replay(puzzles[0], monitor)?.gif(monitor)?,
        (None, FileType::ReplayPdf) => request.replay(puzzles[0], monitor)?.pdf(monitor)?,
        (None, FileType::Booklet) => {
            let set = set()?;
            let Drawn { content, notes } = request.booklet(&set).pdf(monitor)?;
            Drawn { content, notes: [set.warnings(), notes].concat() }
        }
        (None, FileType::WebPage) => {
            let set = set()?;
            Drawn { content: web::page(&set, monitor)?.into_bytes(), notes: set.warnings() }
        }
    };
    let mut files = vec![File { path: path.to_owned(), bytes: content }];
    if let Some(path) = &request.answer_file {
        files.push(File { path: path.clone(), bytes: answers(puzzles, problem, monitor)?.into_bytes() });
    }
    Ok(Export { files, folder: None, notes })
}

/// The judge's output for `puzzles`. With no problem, it is a score a line.
pub fn answers(puzzles: &[&Puzzle], problem: Option<Problem>, monitor: &Monitor) -> Result<String, solve::Cancelled> {
    let scores = solve::scores(puzzles.iter().map(|puzzle| &puzzle.board), monitor)?;
    let problem = problem.unwrap_or(format::PROBLEMS[0]);
    let mut output = String::new();
    for (index, score) in scores.into_iter().enumerate() {
        problem.push_answer(index, &puzzles[index].title, score, &mut output);
    }
    Ok(output)
}

/// What an export would write.
#[derive(Default)]
pub struct Preview {
    /// The first lines, for text.
    pub excerpt: String,
    /// The picture, or the first pages.
    pub images: Vec<Pixmap>,
    /// What the user may want to mend first.
    pub warnings: Vec<String>,
    pub notes: Vec<String>,
}

/// Finds any refusal of [`export`], and shows how the file would begin.
pub fn preview(puzzles: &[&Puzzle], request: &Request, monitor: &Monitor) -> Result<Preview> {
    const PIXELS: f32 = 720.0;
    if let Some(format) = request.format() {
        let written = format::write(puzzles, format)?;
        return Ok(Preview {
            excerpt: first_lines(written.text.lines()),
            notes: written.warnings,
            ..Preview::default()
        });
    }
    if request.file_type.is_test_set() {
        let Drawn { content: files, notes } = test_set::files(puzzles, request.problem, Path::new(""), monitor)?;
        let lines = files.iter().map(|file| format!("{}    {} bytes", file.path.display(), file.bytes.len()));
        return Ok(Preview { excerpt: first_lines(lines), notes, ..Preview::default() });
    }
    if request.file_type.is_replay() {
        let replay = request.replay(puzzles[0], monitor)?;
        let frames = format!("it shows {}", crate::plural(replay.frames(), "step"));
        let Drawn { content, notes } = replay.thumbnail(monitor)?;
        return Ok(Preview { images: vec![content], notes: [vec![frames], notes].concat(), ..Preview::default() });
    }
    let picture = || Picture::new(puzzles[0], request.overlays, request.path_index, monitor);
    let thumbnail = || picture()?.pixmap(Width::InASquare(PIXELS)).map(|drawn| drawn.content);
    if !request.file_type.is_for_players() {
        return Ok(Preview { images: vec![thumbnail()?], ..Preview::default() });
    }
    let set = PuzzleSet::new(request.title.trim(), puzzles, request.shows_targets, monitor)?;
    let Drawn { content: images, notes } = match request.file_type {
        FileType::Booklet => request.booklet(&set).thumbnails(PIXELS)?,
        _ => Drawn { content: vec![thumbnail()?], notes: Vec::new() },
    };
    Ok(Preview { images, warnings: set.warnings(), notes, ..Preview::default() })
}

fn first_lines(mut lines: impl Iterator<Item = impl AsRef<str>>) -> String {
    const LINES: usize = 15;
    const WIDTH: usize = 44;
    let shown = itertools::join(lines.by_ref().take(LINES).map(|line| crate::shortened(line.as_ref(), WIDTH)), "\n");
    if lines.next().is_some() { format!("{shown}\n…") } else { shown }
}
