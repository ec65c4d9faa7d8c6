//! Edits and copies that may take long. Each runs as a job, and later input waits for it, so its
//! result always meets the document that it began on.

use std::sync::Arc;

use anyhow::Result;
use itertools::Itertools;
use rayon::prelude::*;

use super::{BoardVersion, Document, Readings, clipboard};
use crate::editor::Answer;
use crate::editor::forms::BuildForm;
use crate::editor::jobs::{Activity, Jobs, Task};
use crate::editor::outbox::{Clip, Effect, Outbox};
use crate::editor::presenting::Shot;
use crate::editor::settings::Settings;
use crate::format::{self, Format, Problem};
use crate::generate::{self, Dice};
use crate::import::Reading;
use crate::picture::{Drawn, PictureError, encode_png};
use crate::puzzle::{Board, Cell, Pos, Reshape};
use crate::solve::{self, BestPaths, Monitor};
use crate::{import, plural};

/// Moving this many takes about a millisecond.
const MOST_CELLS_AT_ONCE: usize = 200_000;

enum Outcome {
    Copied {
        clip: Clip,
        what: String,
        notes: Vec<String>,
        empties_selection: bool,
    },
    Pasted(Vec<Reading>),
    Filled(Board),
    Reshaped(Board, Reshape),
    Built(Board),
    /// The puzzles' indices, in their new order.
    Sorted(Vec<usize>),
    MadeUnique {
        board: Board,
        changed: Vec<Pos>,
    },
}

#[derive(Default)]
pub(in crate::editor) struct Operations {
    task: Task<Outcome>,
    /// What a failure of the task is headed with.
    failure: &'static str,
    /// The board that Make unique last gave, and the cells that it changed.
    changed: Option<(BoardVersion, Vec<Pos>)>,
    /// The ways to read a paste, until the user has chosen.
    readings: Option<Readings>,
}

impl Operations {
    /// The cells to mark on the board at `version`.
    pub(in crate::editor) fn changed_cells(&self, version: BoardVersion) -> &[Pos] {
        match &self.changed {
            Some((changed, cells)) if *changed == version => cells,
            _ => &[],
        }
    }

    pub(in crate::editor) fn readings(&self) -> Option<&Readings> {
        self.readings.as_ref()
    }

    pub(in crate::editor) fn choose_reading(&mut self, index: usize) {
        if let Some(readings) = &mut self.readings {
            readings.choose(index);
        }
    }

    /// Takes the answer to the question of how to read a paste.
    pub(in crate::editor) fn answer(
        &mut self,
        answer: Answer,
        document: &mut Document,
        settings: &mut Settings,
        outbox: &mut Outbox,
    ) -> Result<()> {
        match self.readings.take() {
            Some(readings) if answer == Answer::Confirm => {
                clipboard::paste(readings.take_chosen(settings), document, outbox)
            }
            _ => Ok(()),
        }
    }

    pub(in crate::editor) fn copy_cells(&mut self, document: &Document, cut: bool, jobs: &Jobs) {
        let board = document.board().clone();
        let selection = document.focus().selection();
        self.start(Activity::Copying, "Cannot copy", jobs, move |_| {
            let clip = Clip::Text(format::write_block(&board.grid().block(selection), board.kind()));
            let what = plural(selection.size().cells(), "cell");
            Ok(Outcome::Copied { clip, what, notes: Vec::new(), empties_selection: cut })
        });
    }

    pub(in crate::editor) fn copy_judge_input(&mut self, document: &Document, jobs: &Jobs) {
        let puzzle = Arc::clone(&document.entry().puzzle);
        self.start(Activity::Copying, "Cannot copy as judge input", jobs, move |_| {
            let written = format::write(&[&puzzle], Format::Judge(None))?;
            let what = format!("as input for {}", written.problem.map_or("a judge", |problem| problem.label));
            Ok(Outcome::Copied {
                clip: Clip::Text(written.text),
                what,
                notes: written.warnings,
                empties_selection: false,
            })
        });
    }

    pub(in crate::editor) fn copy_puzzles(&mut self, document: &Document, jobs: &Jobs) {
        let chosen = document.chosen();
        self.start(Activity::Copying, "Cannot copy the puzzles", jobs, move |_| {
            let written = format::write(&chosen.puzzles(), Format::Ron)?;
            let what = format!("{} as RON", plural(chosen.0.len(), "puzzle"));
            Ok(Outcome::Copied {
                clip: Clip::Text(written.text),
                what,
                notes: written.warnings,
                empties_selection: false,
            })
        });
    }

    pub(in crate::editor) fn copy_image(&mut self, shot: Result<Shot, PictureError>, jobs: &Jobs) {
        self.start(Activity::Copying, "Cannot copy the image", jobs, move |_| {
            let Drawn { content: pixmap, notes } = match shot? {
                Shot::Board(sketch) => sketch.paint()?,
                Shot::Slide(slide) => slide.paint()?,
            };
            let clip = Clip::Image { width: pixmap.width() as usize, png: encode_png(&pixmap)?, rgba: pixmap.take() };
            Ok(Outcome::Copied { clip, what: "the image".into(), notes, empties_selection: false })
        });
    }

    pub(in crate::editor) fn paste(&mut self, text: String, jobs: &Jobs) {
        self.start(Activity::Pasting, "Cannot paste", jobs, move |monitor| {
            Ok(Outcome::Pasted(import::readings_of_paste(&text, monitor)?))
        });
    }

    /// Numbers go up to the board's largest, or the judges' if that is larger. Holes give a board its
    /// shape, so they stay, unless there is nothing else to fill.
    pub(in crate::editor) fn fill_at_random(&mut self, document: &Document, mut dice: Dice, jobs: &Jobs) {
        let mut board = document.board().clone();
        let selection = document.focus().selection();
        self.start(Activity::Filling, "Cannot fill", jobs, move |_| {
            let top = Problem::classic(board.kind()).limits.value.max(board.grid().largest().value().unwrap_or(0));
            let keeps_holes = selection.positions().any(|pos| !board.get(pos).is_empty());
            board.update(selection, |_, cell| if keeps_holes && cell.is_empty() { cell } else { dice.cell(top) });
            Ok(Outcome::Filled(board))
        });
    }

    /// A small board is reshaped at once, so that no frame shows its old size in the box that has just changed that.
    pub(in crate::editor) fn reshape(
        &mut self,
        reshape: Reshape,
        document: &mut Document,
        jobs: &Jobs,
        outbox: &mut Outbox,
    ) -> Result<()> {
        let board = document.board().clone();
        if reshape.size_after(board.size())?.cells().max(board.size().cells()) <= MOST_CELLS_AT_ONCE {
            return document.take_reshaped(board.reshaped(reshape)?, reshape, outbox);
        }
        self.start(Activity::Reshaping, "Cannot change the board's shape", jobs, move |_| {
            Ok(Outcome::Reshaped(board.reshaped(reshape)?, reshape))
        });
        Ok(())
    }

    /// Keeps the best path at `path_index`, which is the one on show.
    pub(in crate::editor) fn make_unique(&mut self, document: &Document, path_index: i64, jobs: &Jobs) {
        let before = document.board().clone();
        self.start(Activity::MakingUnique, "Cannot make the best path unique", jobs, move |monitor| {
            let paths = BestPaths::of(&before, monitor)?;
            let path = paths.nth(paths.count().wrap(path_index), monitor)?.unwrap_or_default();
            let board = generate::make_unique(&before, &path, monitor)?;
            let changed = board.size().area().positions().filter(|&pos| board.get(pos) != before.get(pos)).collect();
            Ok(Outcome::MadeUnique { board, changed })
        });
    }

    pub(in crate::editor) fn build(&mut self, form: BuildForm, document: &Document, jobs: &Jobs) {
        let board = document.board().clone();
        self.start(Activity::Building, "Cannot build the board", jobs, move |monitor| {
            Ok(Outcome::Built(form.build(&board, monitor)?))
        });
    }

    /// The easiest come first, and those with no rating last.
    pub(in crate::editor) fn sort_by_difficulty(&mut self, document: &Document, jobs: &Jobs) {
        let puzzles = document.snapshot().0;
        self.start(Activity::Sorting, "Cannot sort the puzzles", jobs, move |monitor| {
            let ratings: Vec<_> =
                puzzles.par_iter().map(|puzzle| solve::rate(&puzzle.board, monitor)).collect::<Result<_, _>>()?;
            let order = (0..ratings.len()).sorted_by_key(|&index| (ratings[index].is_none(), ratings[index]));
            Ok(Outcome::Sorted(order.collect()))
        });
    }

    fn start(
        &mut self,
        activity: Activity,
        failure: &'static str,
        jobs: &Jobs,
        work: impl FnOnce(&Monitor) -> Result<Outcome> + Send + 'static,
    ) {
        self.task = jobs.start(activity, work);
        self.failure = failure;
    }

    pub(in crate::editor) fn tick(&mut self, document: &mut Document, settings: &mut Settings, outbox: &mut Outbox) {
        let Some(outcome) = self.task.take() else { return };
        outbox.notice = None;
        if let Err(reason) =
            outcome.and_then(|done| self.finish(done, document, settings, outbox).map_err(|error| error.to_string()))
        {
            outbox.fail(self.failure, reason);
        }
    }

    fn finish(
        &mut self,
        outcome: Outcome,
        document: &mut Document,
        settings: &mut Settings,
        outbox: &mut Outbox,
    ) -> Result<()> {
        match outcome {
            Outcome::Copied { clip, what, notes, empties_selection } => {
                outbox.ask_window(Effect::Copy(clip));
                outbox.report(format!("copied {what}"), notes);
                if empties_selection {
                    document.update_selection(None, |_| Cell::EMPTY)?;
                }
            }
            Outcome::Pasted(readings) => match Readings::new(readings, settings) {
                readings if readings.needs_a_question() => self.readings = Some(readings),
                readings => clipboard::paste(readings.take_chosen(settings), document, outbox)?,
            },
            Outcome::Filled(board) => document.replace_board(board, document.focus(), None)?,
            Outcome::Reshaped(board, reshape) => document.take_reshaped(board, reshape, outbox)?,
            Outcome::Built(board) => {
                document.replace_board(board, document.focus().at(document.focus().cursor), None)?;
                outbox.inform("built the board; its answer is the only best path");
            }
            Outcome::Sorted(order) if order.is_sorted() => {
                outbox.inform("the puzzles are in order of difficulty already")
            }
            Outcome::Sorted(order) => document.rearrange(&order)?,
            Outcome::MadeUnique { changed, .. } if changed.is_empty() => {
                outbox.inform("there is only one best path already");
            }
            Outcome::MadeUnique { board, changed } => {
                document.replace_board(board, document.focus(), None)?;
                let cells = plural(changed.len(), "cell");
                outbox.inform(format!("changed {cells}, marked in red; this path is now the only best one"));
                self.changed = Some((document.entry().board_version, changed));
            }
        }
        Ok(())
    }
}
