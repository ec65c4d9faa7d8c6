//! Long work: how it shows, how it is cancelled, and what input does meanwhile.

use gridwalk::editor::Action;
use gridwalk::editor::analysis::Score;
use gridwalk::editor::input::Command;
#[cfg(unix)]
use gridwalk::editor::jobs::Activity;

use crate::driver::{Driver, LETTERS, key_events};

/// A board that is slow from anywhere. Y and Z stand only inside rings of X, so no path has both,
/// and a million starts must be tried.
fn slow_board() -> String {
    let letter = |(row, col): (usize, usize)| match (row % 10).abs_diff(5) + (col % 10).abs_diff(5) {
        0 => ['Y', 'Z'][col / 10 % 2],
        1 => 'X',
        _ => char::from(b'A' + ((5 * row + col) % 23) as u8),
    };
    format!("1000 1000\n{}\n", itertools::iproduct!(0..1000, 0..1000).map(letter).collect::<String>())
}

#[cfg(unix)]
fn is_running(app: &Driver, activity: Activity) -> bool {
    app.editor().jobs().iter().any(|job| job.activity == activity)
}

#[test]
fn a_long_solve_shows_its_best_so_far_and_can_be_cancelled() {
    let mut app = Driver::on(&slow_board());
    app.send(key_events("Ctrl+Shift+B")).until(|app| app.shows("Solving…") && app.shows("25, best so far, not proven"));
    app.click("Cancel").sees("Cancelled").sees("not proven");
    assert_eq!(app.editor().analysis().count(), None);
    app.press("Ctrl+Z").sees("Path 1 of");
}

#[test]
fn the_lists_scores_show_as_a_job_and_can_be_cancelled() {
    let mut app = Driver::on(&format!("{}{LETTERS}", slow_board()));
    app.run(Command::StartAnywhere).act(Action::SelectPuzzle(1)).until(|app| app.shows("Scoring the list…"));
    app.press("Shift+F5").sees("6, ✓ proven optimal");
    assert_eq!(app.editor().analyses().summary(&app.editor().document().entries()[0]), Score::Unsolved);
    app.send(key_events("F5")).until(|app| app.shows("Cancel scoring the list")).click("Cancel scoring the list");
}

#[test]
fn the_panels_cancel_stops_the_solve_and_an_exports_stops_the_export() {
    let mut app = Driver::on(&slow_board());
    app.run(Command::StartAnywhere).until(|app| app.shows("Solving…"));
    // Nothing reads this pipe, so the export stays busy for some seconds.
    #[cfg(unix)]
    {
        let pipe = waiting::pipe(&app.path("a.ron"));
        for action in waiting::export_ron_to(&pipe) {
            app.act(action);
        }
        app.until(|app| app.shows("Cancel exporting"));
        let cancel = crate::driver::drag_events(eframe::egui::PointerButton::Primary, &[app.place_of("Cancel")]);
        app.send(cancel).until(|app| !is_running(app, Activity::Solving));
        assert!(is_running(&app, Activity::Exporting));
        assert!(std::fs::read_to_string(pipe).unwrap().contains("Anywhere"));
        app.settle().sees("Exported a.ron");
    }
}

/// A named pipe stands for a slow file: reading it lasts until the test writes it.
#[cfg(unix)]
mod waiting {
    use std::path::{Path, PathBuf};

    use gridwalk::editor::forms::{ExportForm, Form};
    use gridwalk::editor::{Action, Answer};
    use gridwalk::export::FileType;
    use gridwalk::picture::{Paper, PerPage};

    use super::*;
    use crate::driver::{NUMBERS, typed_events};

    pub fn pipe(path: &Path) -> PathBuf {
        assert!(std::process::Command::new("mkfifo").arg(path).status().unwrap().success());
        path.into()
    }

    pub fn export_ron_to(path: &Path) -> [Action; 6] {
        let form = ExportForm {
            file_type: FileType::Ron,
            problem: None,
            all_puzzles: true,
            answers: false,
            width: None,
            paper: Paper::A4,
            per_page: PerPage::Six,
            title: String::new(),
            shows_targets: false,
            has_name_line: false,
            overlays: Default::default(),
            path_index: 0,
            replay: None,
            shows_code: false,
        };
        let confirm = || Action::Answer(Answer::Confirm);
        let name = Action::EditPath(path.display().to_string());
        [Action::Run(Command::Export), Action::EditForm(Form::Export(form)), confirm(), name, confirm(), confirm()]
    }

    #[test]
    fn a_file_named_at_the_start_is_all_that_is_ever_shown() {
        let folder = tempfile::tempdir().unwrap();
        let file = pipe(&folder.path().join("big.txt"));
        let mut app = Driver::launch(folder.into(), Some(file.clone()));
        app.burst(typed_events('z')).until(|app| app.shows("Opening…"));
        assert!(!app.shows("Puzzles") && !app.editor().document().is_modified());
        std::fs::write(file, "1 2\nAB").unwrap();
        assert_eq!(app.settle().has("Z B").title(), "big.txt* - Gridwalk");
    }

    #[test]
    fn a_cancelled_open_takes_the_leave_to_discard_with_it() {
        let mut app = Driver::on(NUMBERS);
        let file = pipe(&app.path("big.txt"));
        app.write("9").press("Ctrl+O").click("Discard").act(Action::EditPath(file.display().to_string()));
        app.act(Action::Answer(Answer::Confirm)).until(|app| app.shows("Opening…"));
        app.burst(typed_events('5')).burst(key_events("Escape")).settle().has("9 2 5 / 10 11 6 / 12 12 7");
        app.press("Ctrl+Z Ctrl+Y Ctrl+Q").sees("Save the changes");
    }

    #[test]
    fn quitting_waits_for_an_export() {
        let mut app = Driver::on(NUMBERS);
        let file = pipe(&app.path("a.ron"));
        for action in export_ron_to(&file) {
            app.act(action);
        }
        app.run(Command::Quit).until(|app| app.shows("Exporting…"));
        assert!(!app.editor().files().is_closed());
        assert!(std::fs::read_to_string(file).unwrap().contains("12 12  7"));
        app.until(|app| app.editor().files().is_closed());
    }
}
