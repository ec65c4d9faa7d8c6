//! Titles and notes as long as a file may hold.

use eframe::egui::accesskit::Role;
use egui_kittest::kittest::{NodeT, Queryable};

use crate::driver::Driver;

fn with_words(title: &str, notes: &str) -> Driver {
    Driver::on(&format!("(version: 1, puzzles: [(title: {title:?}, notes: {notes:?}, board: Letters(rows: [\"A\"]))])"))
}

/// The longest text that the window has laid out.
fn longest_text(app: &Driver) -> usize {
    let nodes = app.harness.query_all_by(|_| true);
    nodes
        .map(|node| node.value().unwrap_or_default().len().max(node.accesskit_node().label().unwrap_or_default().len()))
        .max()
        .unwrap()
}

fn notes(app: &Driver) -> String {
    app.editor().document().puzzle().notes.to_string()
}

#[test]
fn long_notes_are_edited_a_page_at_a_time_and_none_is_lost() {
    let text = "é".repeat(1_000_000);
    let mut app = with_words("", &text);
    app.sees("Page 1 of 1,000").click("Later text").sees("Page 2 of");
    app.harness.get_by_label("Notes").focus();
    app.settle().press("Ctrl+Home").write("ab");
    assert!(notes(&app) == format!("{}ab{}", &text[..2000], &text[2000..]));
    assert!(longest_text(&app) < 5000);
    assert!(notes(app.press("Ctrl+Z")) == text);
    assert_eq!(notes(app.click("Clear")), "");
}

#[test]
fn a_long_paste_goes_in_whole_and_typing_goes_on_after_it() {
    let text = "word ".repeat(200_000);
    let mut app = with_words("", "[]");
    app.click("Notes").press("Ctrl+Home Right").paste(&text).write("!");
    assert!(notes(&app) == format!("[{text}!]") && longest_text(&app) < 5000);
    app.paste(&"x".repeat(16 << 20)).sees("at most 16 MiB");
    assert!(notes(&app) == format!("[{text}!]"));

    app.press("Ctrl+G").paste(&text).sees("too long for this box");
    assert_eq!(app.harness.get_by_role(Role::TextInput).value().unwrap_or_default(), "");
}

#[test]
fn a_long_title_is_cut_where_it_shows_and_kept_in_the_file() {
    let text = "t".repeat(1_000_000);
    let mut app = with_words(&text, "");
    assert!(longest_text(app.press("Shift+F2 Home").write("A")) < 5000);
    assert!(*app.press("Enter Ctrl+D").editor().document().puzzle().title == format!("A{text} copy"));
    assert!(longest_text(app.press("Ctrl+Shift+D")) < 5000);
}
