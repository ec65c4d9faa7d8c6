//! The system's Open and Save dialogs, awaited off the window's thread.

use std::pin::Pin;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc;
use std::time::{Duration, Instant};

use eframe::egui;

use crate::editor::{FileChoice, FileRequest};

/// Nobody cancels a dialog this fast, so one that answers sooner was never shown.
const TOO_QUICK: Duration = Duration::from_millis(200);

/// rfd answers a missing dialog as it does Cancel, and says more only to the log.
static NO_DIALOG: AtomicBool = AtomicBool::new(false);

struct RfdWatcher;

impl log::Log for RfdWatcher {
    fn enabled(&self, metadata: &log::Metadata) -> bool {
        metadata.target().starts_with("rfd")
    }

    fn log(&self, record: &log::Record) {
        // zenity is its last resort.
        if self.enabled(record.metadata()) && record.args().to_string().contains("zenity") {
            NO_DIALOG.store(true, Relaxed);
        }
    }

    fn flush(&self) {}
}

pub struct FileDialogs {
    is_native: bool,
    /// Only the latest dialog is heard, so that a file picked to open is never taken as one to save over.
    answer: Option<mpsc::Receiver<FileChoice>>,
}

impl FileDialogs {
    pub fn native() -> Self {
        if log::set_logger(&RfdWatcher).is_ok() {
            log::set_max_level(log::LevelFilter::Error);
        }
        Self { is_native: true, answer: None }
    }

    /// As on a system that has none: the editor's own path box stands in.
    pub fn absent() -> Self {
        Self { is_native: false, answer: None }
    }

    pub(super) fn answer(&self) -> Option<FileChoice> {
        self.answer.as_ref()?.try_recv().ok()
    }

    pub(super) fn open(&mut self, request: &FileRequest, ctx: &egui::Context, parent: &eframe::Frame) {
        let ((answers, answer), ctx) = (mpsc::channel(), ctx.clone());
        self.answer = Some(answer);
        if !self.is_native {
            let _ = answers.send(FileChoice::Unavailable);
            return;
        }
        let patterns = itertools::join(request.extensions.iter().map(|extension| format!("*.{extension}")), ", ");
        let mut dialog = rfd::AsyncFileDialog::new()
            .set_parent(parent)
            .set_title(request.title)
            .add_filter(patterns, &request.extensions);
        if let Some(folder) = &request.folder {
            dialog = dialog.set_directory(folder);
        }
        NO_DIALOG.store(false, Relaxed);
        let began = Instant::now();
        // macOS needs the dialog made on this thread.
        let chosen: Pin<Box<dyn Future<Output = Option<rfd::FileHandle>> + Send>> = match &request.name {
            Some(name) => Box::pin(dialog.set_file_name(name).save_file()),
            None => Box::pin(dialog.add_filter("All files", &["*"]).pick_file()),
        };
        std::thread::spawn(move || {
            let _ = answers.send(match pollster::block_on(chosen) {
                Some(file) => FileChoice::Picked(file.path().to_owned()),
                None if NO_DIALOG.load(Relaxed) || began.elapsed() < TOO_QUICK => FileChoice::Unavailable,
                None => FileChoice::Cancelled,
            });
            ctx.request_repaint();
        });
    }
}
