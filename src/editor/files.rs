//! New, Open, Save and Quit, and the questions that keep them from losing work.

use std::path::{Path, PathBuf};

use super::chores::{Activity, Outcome};
use super::document::borrowed;
use super::export::ExportOptions;
use super::history::Version;
use super::{Dialog, Document, Editor, Effect, Focus, Intent, Mode, examples};
use crate::format::{self, Format, Syntax};
use crate::puzzle::{Board, Puzzle, Rules, Size};
use crate::storage::recovery::Origin;
use crate::storage::{self, Stamp};

/// Why a file is being chosen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    Open,
    Save,
    Export(ExportOptions),
}

/// What the window should ask the system's file dialog.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FileRequest {
    pub title: &'static str,
    pub folder: Option<PathBuf>,
    /// The name to propose for a file to write; `None` asks for a file to open.
    pub name: Option<String>,
    pub extensions: Vec<&'static str>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum FileChoice {
    /// From the system's dialog, which has asked before replacing this very file.
    Picked(PathBuf),
    Typed(String),
    Cancelled,
    /// The system has no file dialog.
    Unavailable,
}

#[derive(Default)]
pub(super) struct Files {
    choosing: Option<Purpose>,
    /// What to do once the running save or export is done.
    after_writing: Option<Intent>,
    /// The revision whose changes the user has agreed to discard.
    discarded: Option<Version>,
    is_closing: bool,
}

impl Editor {
    /// Does `intent`, after asking about any unsaved work.
    pub fn request(&mut self, intent: Intent) {
        self.end_gestures();
        if self.is_doing(Activity::Saving) || self.is_doing(Activity::Exporting) {
            self.files.after_writing = Some(intent);
        } else if self.document.is_modified() && self.files.discarded != Some(self.document.revision()) {
            self.interrupt(Dialog::Unsaved(intent));
        } else {
            self.carry_out(intent);
        }
    }

    /// Opens a file that was dropped on the window.
    pub fn open_dropped(&mut self, paths: Vec<PathBuf>) {
        match paths.as_slice() {
            [] => {}
            _ if self.is_busy_with_a_file() || self.dialog.is_some() => {
                self.warn("finish the open dialog or save first, then drop the file again")
            }
            [path] => self.request(Intent::Open(Some(path.clone()))),
            _ => self.warn("a window holds one file; drop one at a time"),
        }
    }

    /// Whether the window may close: all work is saved, or the user has let it go.
    pub fn is_closing(&self) -> bool {
        self.files.is_closing
    }

    pub fn is_choosing_a_file(&self) -> bool {
        self.files.choosing.is_some()
    }

    pub(super) fn is_busy_with_a_file(&self) -> bool {
        self.is_choosing_a_file()
            || [Activity::Opening, Activity::Saving, Activity::Exporting]
                .iter()
                .any(|&activity| self.is_doing(activity))
    }

    pub(super) fn save_then(&mut self, intent: Intent) {
        self.files.after_writing = Some(intent);
        self.save(false);
    }

    pub(super) fn discard_then(&mut self, intent: Intent) {
        self.files.discarded = Some(self.document.revision());
        self.carry_out(intent);
    }

    /// What the user set out to do has failed or been cancelled. Their leave to discard goes with it.
    pub(super) fn give_up_intent(&mut self) {
        (self.files.after_writing, self.files.discarded) = (None, None);
    }

    /// Goes on with what was waiting for a write, unless a question about that is still open.
    pub(super) fn resume_intent(&mut self) {
        if self.dialog.is_none()
            && !self.is_choosing_a_file()
            && let Some(intent) = self.files.after_writing.take()
        {
            self.request(intent);
        }
    }

    fn carry_out(&mut self, intent: Intent) {
        match intent {
            Intent::New => {
                let blank = Board::blank(Size::clamped(6, 8), Rules::Letters);
                self.show(Document::new(vec![blank.into()], Origin::unsaved("Untitled")));
            }
            Intent::Open(None) => self.choose_file(Purpose::Open),
            Intent::Open(Some(path)) => self.use_file(Purpose::Open, path),
            Intent::Example(index) => {
                self.show(Document::new(examples().to_vec(), Origin::unsaved("Examples")));
                self.document.set_focus(Focus::on(index));
            }
            Intent::Show(document, notice, slot) => {
                self.show(*document);
                notice.into_iter().for_each(|notice| self.inform(notice));
                slot.into_iter().for_each(|slot| self.autosave.adopt(slot));
            }
            Intent::Quit => {
                self.autosave.finish();
                self.files.is_closing = true;
                self.effects.push(Effect::Close);
            }
        }
    }

    fn show(&mut self, document: Document) {
        // A form or a file dialog that is open was about the old document.
        if !matches!(self.dialog, Some(Dialog::Recover { .. })) {
            self.dialog = None;
        }
        (self.document, self.notice, self.files) = (document, None, Files::default());
        self.chores.clear();
        self.enter(Mode::Edit);
    }

    pub(super) fn save(&mut self, under_a_new_name: bool) {
        match self.document.origin.file.clone().filter(|_| !under_a_new_name) {
            None => self.choose_file(Purpose::Save),
            Some((path, stamp)) if Stamp::of(&path).is_some_and(|now| Some(now) != stamp) => {
                self.dialog = Some(Dialog::ChangedOnDisk(path));
            }
            Some((path, _)) => self.use_file(Purpose::Save, path),
        }
    }

    pub(super) fn choose_file(&mut self, purpose: Purpose) {
        self.files.choosing = Some(purpose);
        self.effects.push(Effect::ChooseFile(self.file_request(purpose)));
    }

    fn file_request(&self, purpose: Purpose) -> FileRequest {
        let (title, extensions) = match purpose {
            Purpose::Open => ("Open puzzles", vec!["ron", "txt", "in", "csv", "tsv"]),
            Purpose::Save => ("Save puzzles", vec!["ron"]),
            Purpose::Export(options) => ("Export", options.kind.row().extensions.to_vec()),
        };
        let origin = &self.document.origin;
        let near = origin.file.iter().map(|(path, _)| path).chain(&self.preferences.recent);
        let folder = near.filter_map(|path| path.parent()).find(|folder| folder.is_dir()).map(Path::to_owned);
        let name =
            (purpose != Purpose::Open).then(|| file_name(&Path::new(&origin.name).with_extension(extensions[0])));
        FileRequest { title, folder: folder.or_else(|| std::env::current_dir().ok()), name, extensions }
    }

    /// The answer to the last [`Effect::ChooseFile`].
    pub fn file_chosen(&mut self, choice: FileChoice) {
        let request = self.files.choosing.take().map(|purpose| (purpose, self.file_request(purpose)));
        let (purpose, request, mut path, agreed) = match (request, choice) {
            (Some((purpose, FileRequest { title, folder, name, .. })), FileChoice::Unavailable) => {
                let text = folder.unwrap_or_default().join(name.unwrap_or_default()).display().to_string();
                self.dialog = Some(Dialog::PathBox { title, text });
                return self.files.choosing = Some(purpose);
            }
            (Some((purpose, request)), FileChoice::Picked(path)) => (purpose, request, path.clone(), Some(path)),
            (Some((purpose, request)), FileChoice::Typed(text)) if !text.trim().is_empty() => {
                let path = typed_path(&text, request.folder.as_deref());
                (purpose, request, path, None)
            }
            _ => return self.give_up_intent(),
        };
        if path.is_dir() {
            self.give_up_intent();
            return self.complain(request.title, format!("\"{}\" is a folder; add a file's name", path.display()));
        }
        if purpose == Purpose::Open {
            return self.use_file(purpose, path);
        }

        if !path.extension().is_some_and(|own| request.extensions.iter().any(|wanted| own.eq_ignore_ascii_case(wanted)))
        {
            path.add_extension(request.extensions[0]);
        }
        let companion = if let Purpose::Export(options) = purpose { options.answer_path(&path) } else { None };
        let mut existing: Vec<PathBuf> = std::iter::once(path.clone()).chain(companion).collect();
        existing.retain(|file| Some(file) != agreed.as_ref() && file.exists());
        if existing.is_empty() {
            self.use_file(purpose, path)
        } else {
            self.dialog = Some(Dialog::Replace { purpose, path, existing })
        }
    }

    /// Reads or writes `path`, with no more questions.
    pub(super) fn use_file(&mut self, purpose: Purpose, path: PathBuf) {
        let name = file_name(&path);
        match purpose {
            Purpose::Open => self.start_chore(Activity::Opening, format!("Cannot open {name}"), move |_| {
                let (document, notice) = load(&path)?;
                Ok(Outcome::Opened(Intent::Show(Box::new(document), notice, None), Some(path)))
            }),
            Purpose::Save => {
                self.document.seal_history();
                let (puzzles, revision) = (self.document.snapshot(), self.document.revision());
                self.start_chore(Activity::Saving, format!("Cannot save {name}"), move |_| {
                    storage::write(&path, to_ron(&puzzles)?.as_bytes())?;
                    Ok(Outcome::Saved(path.clone(), Stamp::of(&path), revision))
                });
            }
            Purpose::Export(options) => self.export(options, path),
        }
    }

    pub(super) fn saved(&mut self, path: PathBuf, stamp: Option<Stamp>, revision: Version) {
        self.preferences.remember(&path);
        self.inform(format!("saved {}", file_name(&path)));
        self.document.origin = Origin { name: file_name(&path), file: Some((path, stamp)) };
        self.document.set_saved(Some(revision));
    }
}

/// Reads a document, and says what the user should know about how it was read.
pub(super) fn load(path: &Path) -> anyhow::Result<(Document, Option<String>)> {
    // Taken first, so that a change during the read counts as one made after it.
    let stamp = Stamp::of(path);
    let mut import = crate::import::read(&storage::read(path)?, Format::of_path(path), &Default::default())?;
    if import.syntax == (Syntax::Table { lacks_jump: true }) {
        import.notes.insert(0, super::clipboard::JUMP_NOTE.into());
    }
    // Save must never write RON over a file of another format.
    let file = (Format::of_path(path) == Some(Format::Ron)).then_some((std::path::absolute(path)?, stamp));
    let notice = (!import.notes.is_empty()).then(|| import.notes.join("; "));
    Ok((Document::new(import.puzzles, Origin { name: file_name(path), file }), notice))
}

pub(super) fn to_ron(puzzles: &[std::sync::Arc<Puzzle>]) -> anyhow::Result<String> {
    Ok(format::write(&borrowed(puzzles), Format::Ron)?.text)
}

pub(super) fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or(path.as_os_str()).to_string_lossy().into_owned()
}

/// A path as people type or paste it: quoted, from `~`, or relative to `folder`.
fn typed_path(text: &str, folder: Option<&Path>) -> PathBuf {
    let path = Path::new(text.trim().trim_matches(['"', '\'']));
    match path.strip_prefix("~").ok().zip(std::env::home_dir()) {
        Some((rest, home)) => home.join(rest),
        None => folder.unwrap_or(Path::new("")).join(path),
    }
}
