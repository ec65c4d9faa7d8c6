//! Choosing a file.
//!
//! A system's dialog may be missing, fail or never answer, and says the same for all that as for
//! Cancel. So the editor's own path box is always there beneath it.

use std::path::{Path, PathBuf};

use crate::storage::file_name;
use crate::storage::recovery::Origin;

pub(super) const NOTHING_CHOSEN: &str =
    "no file was chosen; if the dialog does not work, File > Type file paths does without it";

/// What the window should ask the system's file dialog.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FileRequest {
    pub title: &'static str,
    pub folder: Option<PathBuf>,
    /// The name to propose for a file to write; `None` asks for a file to open.
    pub name: Option<String>,
    /// With none, it asks for any file to open, or for a folder to write into.
    pub extensions: &'static [&'static str],
}

impl FileRequest {
    pub(super) fn to_open(origin: &Origin, recent: &[PathBuf]) -> Self {
        let extensions = &["ron", "txt", "in", "md", "csv", "tsv"];
        Self { title: "Open puzzles", folder: nearest_folder(origin, recent), name: None, extensions }
    }

    pub(super) fn to_write(
        title: &'static str,
        extensions: &'static [&'static str],
        origin: &Origin,
        recent: &[PathBuf],
    ) -> Self {
        let name = file_name(&Path::new(&origin.name).with_extension(extensions.first().unwrap_or(&"")));
        Self { title, folder: nearest_folder(origin, recent), name: Some(name), extensions }
    }

    pub(super) fn of_a_program(origin: &Origin, recent: &[PathBuf]) -> Self {
        Self { title: "Choose the program", extensions: &[], ..Self::to_open(origin, recent) }
    }

    pub fn is_for_a_folder(&self) -> bool {
        self.name.is_some() && self.extensions.is_empty()
    }

    /// Not every system's dialog adds the extension.
    pub(super) fn with_extension(&self, mut path: PathBuf) -> PathBuf {
        if !path.extension().is_some_and(|own| self.extensions.iter().any(|wanted| own.eq_ignore_ascii_case(wanted))) {
            path.add_extension(self.extensions[0]);
        }
        path
    }
}

fn nearest_folder(origin: &Origin, recent: &[PathBuf]) -> Option<PathBuf> {
    let files = origin.file.iter().map(|(path, _)| path).chain(recent);
    let folder = files.filter_map(|path| path.parent()).find(|folder| folder.is_dir());
    folder.map(Path::to_owned).or_else(|| std::env::current_dir().ok())
}

/// How the system's dialog ended.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum FileChoice {
    Picked(PathBuf),
    /// With no file: it was cancelled, or it failed.
    Closed,
    /// With no file, and the editor's window had the keyboard all the while.
    NeverShown,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SystemDialog {
    Open,
    Missing,
    SwitchedOff,
}

pub struct PathBox {
    pub request: FileRequest,
    pub text: String,
    pub system_dialog: SystemDialog,
}

impl PathBox {
    pub(super) fn new(request: FileRequest, system_dialog: SystemDialog) -> Self {
        let proposal = request.folder.clone().unwrap_or_default().join(request.name.as_deref().unwrap_or_default());
        Self { text: proposal.display().to_string(), request, system_dialog }
    }

    pub(super) fn typed_path(&self) -> Option<PathBuf> {
        typed_path(&self.text, self.request.folder.as_deref().unwrap_or(Path::new(".")))
    }
}

/// A path as people type or paste it: quoted, from `~`, or relative to `folder`.
pub(in crate::editor) fn typed_path(text: &str, folder: &Path) -> Option<PathBuf> {
    let text = text.trim().trim_matches(['"', '\'']);
    if text.is_empty() {
        return None;
    }
    Some(match (Path::new(text).strip_prefix("~"), std::env::home_dir()) {
        (Ok(rest), Some(home)) => home.join(rest),
        _ => folder.join(text),
    })
}
