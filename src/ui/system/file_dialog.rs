//! The system's Open and Save dialogs, awaited off the window's thread.

use std::path::PathBuf;
use std::pin::Pin;
use std::sync::mpsc;

use eframe::egui;

use crate::editor::files::{FileChoice, FileRequest};

pub struct FileDialogs {
    is_native: bool,
    /// Only the latest dialog is heard, so that a file picked to open is never taken as one to save over.
    answer: Option<mpsc::Receiver<Option<PathBuf>>>,
    /// Whether the editor's window has lost the keyboard since that dialog was asked for.
    lost_focus: bool,
}

impl FileDialogs {
    pub fn native() -> Self {
        Self { is_native: true, answer: None, lost_focus: false }
    }

    /// As on a system that has none.
    pub fn absent() -> Self {
        Self { is_native: false, ..Self::native() }
    }

    pub(in crate::ui) fn answer(&mut self, ctx: &egui::Context) -> Option<FileChoice> {
        self.lost_focus |= self.is_native && !ctx.input(|input| input.raw.focused);
        Some(match self.answer.as_ref()?.try_recv().ok()? {
            Some(path) => FileChoice::Picked(path),
            None if self.lost_focus => FileChoice::Closed,
            None => FileChoice::NeverShown,
        })
    }

    pub(in crate::ui) fn open(&mut self, request: &FileRequest, ctx: &egui::Context, parent: &eframe::Frame) {
        let (sender, answer) = mpsc::channel();
        self.answer = Some(answer);
        self.lost_focus = false;
        if !self.is_native {
            let _ = sender.send(None);
            return;
        }
        let mut dialog = rfd::AsyncFileDialog::new().set_parent(parent).set_title(request.title);
        if !request.extensions.is_empty() {
            let patterns = itertools::join(request.extensions.iter().map(|extension| format!("*.{extension}")), ", ");
            // On Linux a filter tells capitals from small letters.
            let both_cases =
                request.extensions.iter().flat_map(|&extension| [extension.to_owned(), extension.to_uppercase()]);
            dialog = dialog.add_filter(patterns, &Vec::from_iter(both_cases));
        }
        if let Some(folder) = &request.folder {
            dialog = dialog.set_directory(folder);
        }
        // macOS needs the dialog made on this thread.
        let chosen: Pin<Box<dyn Future<Output = Option<rfd::FileHandle>> + Send>> = match &request.name {
            _ if request.is_for_a_folder() => Box::pin(dialog.pick_folder()),
            Some(name) => Box::pin(dialog.set_file_name(name).save_file()),
            // macOS would take the * for an extension.
            None if request.extensions.is_empty() || cfg!(target_os = "macos") => Box::pin(dialog.pick_file()),
            None => Box::pin(dialog.add_filter("All files", &["*"]).pick_file()),
        };
        let ctx = ctx.clone();
        std::thread::spawn(move || {
            let _ = sender.send(pollster::block_on(chosen).map(|file| file.path().to_owned()));
            ctx.request_repaint();
        });
    }
}
