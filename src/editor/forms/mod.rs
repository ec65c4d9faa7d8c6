//! The state behind each form, and what submitting it does.

mod build;
mod export;
mod generate;
mod sample;
mod test;

pub use build::BuildForm;
pub use export::{ExportForm, ExportPreview};
pub use sample::{Sample, Sampler};
pub use test::TestForm;

use std::sync::Arc;

use anyhow::{Result, bail};

use super::Action;
use super::document::{Document, Edit};
use super::files::Request;
use super::jobs::{Activity, Jobs, Task};
use super::outbox::Outbox;
use crate::generate::{Dice, Settings, generate, generate_one};
use crate::puzzle::{Board, Edge, Pos, Puzzle, Reshape, Rules, Size, Start};

/// A form's values. The window changes a copy, and sends that back.
#[derive(Clone, Debug, PartialEq)]
pub enum Form {
    NewPuzzle { size: Size, rules: Rules, start: Start },
    Rename { title: Arc<str> },
    Resize { size: Size, rows_at: Edge, cols_at: Edge },
    GoTo { text: String },
    Generate(Settings),
    Build(BuildForm),
    Export(ExportForm),
    Test(TestForm),
    Help,
    About,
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

    pub(super) fn build(document: &Document, route: &[Pos], dice: &mut Dice) -> Self {
        Self::Build(BuildForm::new(document, route, generate::new_seed(dice)))
    }
}

#[derive(Default)]
pub struct Forms {
    open: Option<Form>,
    sampler: Sampler,
    generating: Task<Vec<Puzzle>>,
    export_preview: Task<ExportPreview>,
}

impl Forms {
    pub fn open(&self) -> Option<&Form> {
        self.open.as_ref()
    }

    pub fn sampler(&self) -> &Sampler {
        &self.sampler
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
            self.sampler.start_afresh();
            self.generating = Task::NotStarted;
            self.export_preview = Task::NotStarted;
        }
    }

    pub(super) fn set_program(&mut self, path: &std::path::Path) {
        if let Some(Form::Test(form)) = &mut self.open {
            form.set_file(path.display().to_string());
        }
    }

    pub(super) fn reseed(&mut self, dice: &mut Dice) {
        let Some(mut form) = self.open.clone() else { return };
        if let Form::Generate(Settings { seed, .. }) | Form::Build(BuildForm { seed, .. }) = &mut form {
            *seed = generate::new_seed(dice);
            self.edit(form);
        }
    }

    /// Closes the form, and returns the action that its values ask for. Generate stays open until
    /// its puzzles come.
    pub(super) fn submit(&mut self, document: &Document, jobs: &Jobs) -> Result<Option<Action>> {
        if let Some(Form::Generate(settings)) = &self.open {
            let settings = settings.clone();
            self.generating = jobs.start(Activity::Generating, move |monitor| Ok(generate(&settings, monitor)?));
            return Ok(None);
        }
        Ok(match std::mem::take(self).open {
            Some(Form::NewPuzzle { size, rules, start }) => {
                Some(Action::Edit(Edit::Add(Board::blank(size, rules).starting(start))))
            }
            Some(Form::Rename { title }) => Some(Action::Edit(Edit::SetTitle(title.trim().into()))),
            Some(Form::Resize { size, rows_at, cols_at }) => {
                Some(Action::Reshape(Reshape::Resize { size, rows_at, cols_at }))
            }
            Some(Form::GoTo { text }) => Some(Action::ShowCell(parse_cell(&text, document.board().size())?)),
            Some(Form::Export(form)) => Some(Action::File(Request::Export(Box::new(form.order(document))))),
            Some(Form::Test(form)) => Some(Action::Test(Box::new(form))),
            Some(Form::Build(form)) => Some(Action::Build(Box::new(form))),
            Some(Form::Generate(_) | Form::Help | Form::About) | None => None,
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
                self.sampler.tick(jobs, || {
                    let settings = settings.clone();
                    move |monitor: &_| Ok(generate_one(&settings, 0, monitor)?.board)
                });
                let puzzles = match self.generating.take() {
                    Some(Ok(puzzles)) => puzzles,
                    Some(Err(why)) => return self.sampler.fail(why),
                    None => return,
                };
                let added = crate::plural(puzzles.len(), "puzzle");
                let repeats = crate::generate::repeats(&puzzles);
                match document.insert(puzzles) {
                    Ok(()) => outbox.report(format!("added {added}"), repeats),
                    Err(limit) => outbox.warn(limit),
                }
                self.close();
            }
            Some(Form::Build(form)) => self.sampler.tick(jobs, || {
                let (form, board) = (form.clone(), document.board().clone());
                move |monitor: &_| form.build(&board, monitor)
            }),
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
