use eframe::egui::{Key, RichText, Ui, vec2};

use super::layout::Buttons;
use crate::editor::input::{Command, menus};
use crate::ui::{commands, widgets};

const RULES: [(&str, &str); 4] = [
    (
        "Letters",
        "Step up, down, left or right to a letter that the path has not used. The score is the number of cells visited, the start included.",
    ),
    (
        "Numbers",
        "Jump in a straight line, up to the longest jump, to a strictly larger number, or a smaller one if the order is falling. The score is the sum of the cells visited or how many they are, the start included.",
    ),
    (
        "Both",
        "No path lands on an empty cell, but a jump passes over one. A path begins on the ringed cell, or on whichever is best if the start is anywhere.",
    ),
    (
        "The highlight",
        "While the pointer rests on a letter, all cells with that letter are tinted: a path can take only one of them.",
    ),
];

const GESTURES: [(&str, &str); 14] = [
    ("Fill the cell and advance", "A to Z"),
    ("Type a number", "0 to 9"),
    ("Abandon the number", "Escape"),
    ("Move", "Arrows, Tab, Enter"),
    ("Select", "Drag, Shift+arrows"),
    ("Empty cells", "Delete, right button"),
    ("Edit a cell in place", "Double click"),
    ("Zoom", "Wheel, pinch, Ctrl+scroll"),
    ("Pan", "Two fingers, middle button, Ctrl+drag"),
    ("Insert or delete lines", "Right button on a header"),
    ("Route: draw, clear", "Drag or Shift+arrows, Escape"),
    ("Choose several puzzles", "Ctrl+click, Shift+click"),
    ("Play: move, step back", "Arrows or Enter, Backspace"),
    ("Explain: step, play", "Left, Right, Space"),
];

pub(super) fn show(ui: &mut Ui) -> Buttons {
    let keys = [(Key::PageUp, 400.0), (Key::PageDown, -400.0), (Key::ArrowUp, 40.0), (Key::ArrowDown, -40.0)];
    for (_, by) in keys.into_iter().filter(|&(key, _)| ui.input(|input| input.key_pressed(key))) {
        ui.scroll_with_delta(vec2(0.0, by));
    }
    ui.heading("Rules and shortcuts");
    for (kind, rule) in RULES {
        widgets::heading(ui, kind);
        ui.label(rule);
    }
    ui.spacing_mut().interact_size.y = 16.0;
    let list = |ui: &mut Ui, title: &str, lines: Vec<(&str, String)>| {
        widgets::section(ui, title);
        for (what, how) in lines.into_iter().filter(|(_, how)| !how.is_empty()) {
            widgets::row(ui, what, |ui| ui.label(RichText::new(how).weak()));
        }
    };
    ui.spacing_mut().item_spacing = [32.0, 4.0].into();
    ui.columns(2, |columns| {
        list(&mut columns[0], "On the board", GESTURES.map(|(what, how)| (what, how.to_owned())).into());
        for (index, menu) in menus().iter().enumerate() {
            let ui = &mut columns[usize::from(index >= 2)];
            let keys = |command: Command| {
                itertools::join(command.shortcuts().map(|keys| commands::keys_text(ui.ctx(), keys)), "  or  ")
            };
            let lines = menu.commands().into_iter().map(|command| (command.label(), keys(command))).collect();
            list(ui, menu.title, lines);
        }
    });
    Buttons::only("Close")
}

pub(super) fn about(ui: &mut Ui) -> Buttons {
    ui.heading(concat!("Gridwalk ", env!("CARGO_PKG_VERSION")));
    ui.label(concat!(env!("CARGO_PKG_DESCRIPTION"), "."));
    widgets::note(
        ui,
        "The typeface is Inter, by the Inter Project Authors, under the SIL Open Font License. The icons are Phosphor, under the MIT License.",
    );
    Buttons::only("Close")
}
