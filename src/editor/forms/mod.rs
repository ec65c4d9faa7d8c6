//! The state behind each form, and what submitting it does.

mod export;
mod generate;

pub use export::{ExportForm, ExportPreview};
pub use generate::{Generator, Sample};

use std::sync::Arc;

use anyhow::{Result, bail};

use super::Action;
use super::document::{Document, Edit};
use super::files::Request;
use super::jobs::{Jobs, Task};
use super::outbox::Outbox;
use crate::generate::{Dice, Settings};
use crate::puzzle::{Board, Edge, Pos, Reshape, Rules, Size, Start};
use crate::scene::Overlays;

/// A form's values. The window changes a copy, and sends that back.
#[derive(Clone, Debug, PartialEq)]
pub enum Form {
    NewPuzzle { size: Size, rules: Rules, start: Start },
    Rename { title: Arc<str> },
    Resize { size: Size, rows_at: Edge, cols_at: Edge },
    GoTo { text: String },
    Generate(Settings),
    Export(ExportForm),
    Help,
}

impl Form {
    pub(super) fn new_puzzle(like: &Board) -> Self {
        let start = if like.start() == Start::Anywhere { Start::Anywhere } else { Start::default() };
        Self::NewPuzzle { size: like.size(), rules: like.rules(), start }
    }

    pub(super) fn resize(board: &Board) -> Self {
        Self::Resize { size: board.size(), rows_at: Edge::Last, cols_at: Edge::Last }
    }

    pub(super) fn generate(like: &Board, dice: &mut Dice) -> Self {
        Self::Generate(generate::first_settings(like, dice))
    }

    pub(super) fn export(document: &Document, answers: bool) -> Self {
        Self::Export(ExportForm::new(document, answers))
    }
}

#[derive(Default)]
pub struct Forms {
    open: Option<Form>,
    generator: Generator,
    export_preview: Task<ExportPreview>,
}

impl Forms {
    pub fn open(&self) -> Option<&Form> {
        self.open.as_ref()
    }

    pub fn generator(&self) -> &Generator {
        &self.generator
    }

    /// It shows any refusal before a file is chosen.
    pub fn export_preview(&self) -> &Task<ExportPreview> {
        &self.export_preview
    }

    pub(super) fn show(&mut self, form: Form) {
        *self = Self { open: Some(form), ..Self::default() };
    }

    pub(super) fn close(&mut self) {
        *self = Self::default();
    }

    /// Takes the open form's new values, and starts its preview afresh.
    pub(super) fn edit(&mut self, form: Form) {
        if let Some(open) = &mut self.open
            && std::mem::discriminant(open) == std::mem::discriminant(&form)
        {
            *open = form;
            self.generator.start_afresh();
            self.export_preview = Task::NotStarted;
        }
    }

    pub(super) fn reseed(&mut self, dice: &mut Dice) {
        if let Some(Form::Generate(settings)) = &self.open {
            self.edit(Form::Generate(Settings { seed: generate::new_seed(dice), ..settings.clone() }));
        }
    }

    /// Closes the form, and returns the action that its values ask for. Generate stays open until
    /// its puzzles come. A picture is exported with `overlays` and the best path at `path_index`.
    pub(super) fn submit(
        &mut self,
        document: &Document,
        overlays: Overlays,
        path_index: i64,
        jobs: &Jobs,
    ) -> Result<Option<Action>> {
        if let Some(Form::Generate(settings)) = &self.open {
            self.generator.generate_all(settings, jobs);
            return Ok(None);
        }
        Ok(match std::mem::take(self).open {
            Some(Form::NewPuzzle { size, rules, start }) => {
                Some(Action::Edit(Edit::Add(Board::blank(size, rules).starting(start))))
            }
            Some(Form::Rename { title }) => Some(Action::Edit(Edit::SetTitle(title.trim().into()))),
            Some(Form::Resize { size, rows_at, cols_at }) => {
                Some(Action::Edit(Edit::Reshape(Reshape::Resize { size, rows_at, cols_at })))
            }
            Some(Form::GoTo { text }) => Some(Action::ShowCell(parse_cell(&text, document.board().size())?)),
            Some(Form::Export(form)) => {
                Some(Action::File(Request::Export(Box::new(form.order(document, overlays, path_index)))))
            }
            Some(Form::Generate(_) | Form::Help) | None => None,
        })
    }

    pub(super) fn tick(&mut self, document: &mut Document, jobs: &Jobs, outbox: &mut Outbox) {
        match &self.open {
            Some(Form::Export(form)) => {
                if !self.export_preview.is_started() {
                    self.export_preview = form.preview(document, jobs);
                }
                self.export_preview.poll();
            }
            Some(Form::Generate(settings)) => {
                let Some(puzzles) = self.generator.tick(settings, jobs) else { return };
                let added = crate::plural(puzzles.len(), "puzzle");
                match document.insert(puzzles) {
                    Ok(()) => outbox.inform(format!("added {added}")),
                    Err(limit) => outbox.warn(limit),
                }
                self.close();
            }
            _ => {}
        }
    }
}

/// Two numbers with anything between them.
fn parse_cell(text: &str, size: Size) -> Result<Pos> {
    let plain: String = text.chars().map(crate::format::plain_form).collect();
    let numbers = itertools::join(plain.split(|c: char| !c.is_ascii_digit()).filter(|part| !part.is_empty()), ",");
    match numbers.parse().ok().and_then(Start::pos).filter(|&pos| size.contains(pos)) {
        Some(pos) => Ok(pos),
        None => bail!("\"{text}\" is no cell of this {size} board; type a row and a column, such as 1, 1"),
    }
}
