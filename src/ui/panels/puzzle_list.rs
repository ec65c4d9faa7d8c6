//! The panel on the left: the file's puzzles, and the selected one's notes.

use eframe::egui::text::{LayoutJob, TextWrapping};
use eframe::egui::{self, Align2, Margin, Response, Sense, Ui, WidgetInfo, accesskit::Role, vec2};

use super::notes::Notes;
use super::thumbnail;
use crate::editor::analysis::Score;
use crate::editor::document::{Choosing, Edit};
use crate::editor::input::Command;
use crate::editor::modes::Mode;
use crate::editor::settings::Panel;
use crate::editor::{Action, Editor, Judged, sentence};
use crate::ui::focus::Stop;
use crate::ui::icons::Icon;
use crate::ui::style::{self, CONTROL_HEIGHT, ROUNDING, colour, font};
use crate::ui::{Actions, commands, widgets};

const ROW_HEIGHT: f32 = 48.0;
const ROW_GAP: f32 = 2.0;

#[derive(Default)]
pub(in crate::ui) struct PuzzleList {
    /// The row that was selected last frame. The list scrolls when that changes.
    selected: usize,
    notes: Notes,
}

/// The row being dragged to another place.
struct Dragged(usize);

impl PuzzleList {
    pub(in crate::ui) fn show(&mut self, ui: &mut Ui, editor: &Editor, actions: &mut Actions) {
        if !editor.settings().shows_panel(Panel::List) {
            return;
        }
        let is_narrow = ui.ctx().content_rect().width() < 1100.0;
        let panel = egui::Panel::left(egui::Id::unique(("puzzles", is_narrow)));
        let panel = super::resizable(ui, panel, if is_narrow { 180.0 } else { 250.0 }, 150.0, 0.28);
        panel.frame(super::frame(ui, Margin { top: 14, ..Margin::ZERO })).show(ui, |ui| {
            let notes_height = (ui.available_height() * 0.2).clamp(40.0, 150.0);
            let foot = egui::Panel::bottom("below the list").resizable(false).show_separator_line(false);
            foot.frame(super::frame(ui, Margin::symmetric(12, 10))).show(ui, |ui| {
                // Notes may give the answer away.
                if editor.mode() != Mode::Play {
                    self.notes.show(ui, editor.document().entry(), notes_height, actions);
                }
                if editor.mode() == Mode::Edit {
                    commands::control(ui, editor, actions, Command::NewPuzzle, |ui, _| {
                        ui.add_sized([ui.available_width(), CONTROL_HEIGHT], egui::Button::new("+ New puzzle"))
                    });
                }
            });
            let heading = format!("Puzzles ({})", editor.document().entries().len());
            super::frame(ui, Margin::symmetric(16, 0)).show(ui, |ui| widgets::heading(ui, &heading));
            self.rows(ui, editor, actions);
        });
    }

    fn rows(&mut self, ui: &mut Ui, editor: &Editor, actions: &mut Actions) {
        ui.spacing_mut().item_spacing.y = ROW_GAP;
        let selected = editor.document().focus().puzzle;
        let count = editor.document().entries().len();
        let has_moved = std::mem::replace(&mut self.selected, selected) != selected;
        egui::ScrollArea::vertical().auto_shrink(false).animated(false).show_rows(
            ui,
            ROW_HEIGHT,
            count,
            |ui, range| {
                if has_moved {
                    let offset = (selected as f32 - range.start as f32) * (ROW_HEIGHT + ROW_GAP);
                    ui.scroll_to_rect(
                        egui::Rect::from_min_size(ui.cursor().min + vec2(0.0, offset), vec2(1.0, ROW_HEIGHT)),
                        None,
                    );
                }
                scroll_under_drag(ui);
                if range != editor.analyses().in_view() {
                    actions.push(Action::PuzzlesInView(range.clone()));
                }
                for index in range {
                    let response = row(ui, editor, index);
                    act(ui, editor, actions, index, &response);
                }
            },
        );
    }
}

/// A row that is dragged to the list's top or bottom edge scrolls it.
fn scroll_under_drag(ui: &Ui) {
    let calm = ui.clip_rect().y_range().shrink(ROW_HEIGHT / 2.0);
    if let Some(at) = ui.ctx().pointer_latest_pos().filter(|at| !calm.contains(at.y))
        && egui::DragAndDrop::has_payload_of_type::<Dragged>(ui.ctx())
    {
        ui.scroll_with_delta(vec2(0.0, (calm.clamp(at.y) - at.y) * 0.4));
        ui.ctx().request_repaint();
    }
}

fn row(ui: &mut Ui, editor: &Editor, index: usize) -> Response {
    let theme = style::theme(ui);
    let entry = &editor.document().entries()[index];
    let rect = ui.allocate_space(vec2(ui.available_width(), ROW_HEIGHT)).1.shrink2(vec2(6.0, 0.0));
    let response = ui.interact(rect, egui::Id::unique(entry.id), Sense::click_and_drag());
    let is_selected = index == editor.document().focus().puzzle;
    let name = entry.puzzle.name(index);
    let board = &entry.puzzle.board;
    let detail = match editor.analyses().rating(entry) {
        Some(rating) if rect.width() < 215.0 => format!("{} · {}", board.size(), rating.difficulty()),
        Some(rating) => format!("{} {} · {}", board.kind(), board.size(), rating.difficulty()),
        None => format!("{} {}", board.kind(), board.size()),
    };
    let (detail, detail_ink) = match editor.tester().verdict(entry).filter(|_| editor.mode() != Mode::Play) {
        Some(Judged::Ran(trial, _)) => (
            format!("{} · {}", sentence(trial.verdict), trial.time()),
            if trial.verdict.is_pass() { theme.good } else { theme.bad },
        ),
        Some(Judged::Skipped(_)) => ("Skipped".into(), theme.muted),
        None => (detail, theme.muted),
    };
    let is_chosen = editor.document().is_chosen(entry);
    let is_ticked = editor.mode() == Mode::Play && editor.games().is_solved(entry);
    let summary = editor.analyses().summary(entry);
    let score = match summary {
        _ if editor.mode() == Mode::Play => String::new(),
        Score::Known(summary) => summary.score.to_string(),
        Score::Pending => "…".into(),
        Score::Unsolved => "–".into(),
    };
    response.widget_info(|| {
        let state = if is_ticked { "solved" } else { &score };
        WidgetInfo::selected(Role::ListBoxOption, true, is_chosen, format!("{name}, {detail}, {state}"))
    });

    if is_selected {
        Stop::PuzzleList.mark(&response);
    }

    let painter = ui.painter();
    if is_chosen || response.hovered() || response.has_focus() {
        let fill = colour(theme.panel.mix(theme.control, if is_chosen { 1.0 } else { 0.5 }));
        painter.rect(rect, ROUNDING, fill, widgets::focus_ring(ui, &response), egui::StrokeKind::Inside);
    }
    let mut inner = rect.shrink2(vec2(8.0, 7.0));
    let picture = egui::Rect::from_min_size(inner.min, vec2(inner.height(), inner.height()));
    let known = if let Score::Known(summary) = summary { Some(summary) } else { None };
    thumbnail::paint(ui, picture, board, known.filter(|_| editor.mode() != Mode::Play));
    inner.min.x = picture.right() + 8.0;
    if is_ticked {
        Icon::Solved.paint(painter, inner.right_center() - vec2(9.0, 0.0), 18.0, colour(theme.good));
        inner.max.x -= 20.0;
    }
    let shown = match score.parse::<f64>() {
        Ok(large) if large >= 1e6 => format!("{large:.1e}"),
        _ => score,
    };
    let score = painter.layout_no_wrap(shown, font(13.5, true), colour(theme.accent));
    let room = inner.width() - score.size().x - 6.0;
    // Where the second line needs the whole width, the score moves up beside the first.
    let is_crowded = room < 5.8 * detail.chars().count() as f32;
    let anchor = if is_crowded { Align2::RIGHT_TOP } else { Align2::RIGHT_CENTER };
    painter.galley(anchor.align_size_within_rect(score.size(), inner).min, score, colour(theme.accent));
    let title = (name, 13.5, theme.text, 0.0, room);
    for (text, size, ink, down, room) in [title, (detail, 11.5, detail_ink, 19.0, inner.width())] {
        let mut job = LayoutJob::simple_singleline(text, font(size, false), colour(ink));
        job.wrap = TextWrapping::truncate_at_width(room);
        painter.galley(inner.min + vec2(0.0, down), painter.layout_job(job), colour(ink));
    }
    response
}

fn act(ui: &Ui, editor: &Editor, actions: &mut Actions, index: usize, response: &Response) {
    let modifiers = ui.input(|input| input.modifiers);
    let is_chosen = editor.document().is_chosen(&editor.document().entries()[index]);
    if response.clicked() && modifiers.command {
        actions.push(Action::ChoosePuzzle(index, Choosing::Toggle));
    } else if response.clicked() && modifiers.shift {
        actions.push(Action::ChoosePuzzle(index, Choosing::Through));
    } else if response.clicked() || (response.secondary_clicked() && !is_chosen) || response.drag_started() {
        actions.push(Action::SelectPuzzle(index));
    }
    if response.double_clicked() && modifiers.is_none() {
        actions.push(Action::Run(Command::Rename));
    }
    egui::Popup::context_menu(response).style(commands::menu_style).show(|ui| {
        use Command::*;
        for command in [Rename, Duplicate, MoveUp, MoveDown, SortByDifficulty, CopyPuzzles, SaveChosen, DeletePuzzle] {
            commands::menu_item(ui, editor, actions, command);
        }
    });
    if editor.mode() == Mode::Edit {
        response.dnd_set_drag_payload(Dragged(index));
    }
    if let Some(dragged) = response.dnd_hover_payload::<Dragged>().filter(|dragged| dragged.0 != index) {
        let y = if dragged.0 < index { response.rect.bottom() } else { response.rect.top() };
        ui.painter().hline(response.rect.x_range(), y, (2.0, colour(style::theme(ui).accent)));
    }
    if response.dnd_release_payload::<Dragged>().is_some() {
        actions.push(Action::Edit(Edit::MovePuzzle(index)));
    }
}
