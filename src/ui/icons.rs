//! The icons, from a subset of Phosphor. For another one, cut the font again with `pyftsubset` and
//! all the code points below.

use eframe::egui::{self, Align2, Color32, FontFamily, FontId, Pos2};

pub(super) const FONT: &[u8] = include_bytes!("../../assets/fonts/Phosphor.ttf");

#[derive(Clone, Copy)]
pub(super) enum Icon {
    Play = 0xE3D0,
    Pause = 0xE39E,
    Previous = 0xE138,
    Next = 0xE13A,
    Unfolded = 0xE136,
    SkipAhead = 0xE5A6,
    Edit = 0xE3B4,
    Game = 0xE26E,
    Lesson = 0xE62C,
    Select = 0xE1DC,
    Paint = 0xE6F0,
    Fill = 0xE392,
    Erase = 0xE21E,
    Start = 0xE244,
    Route = 0xE39C,
    Undo = 0xE08A,
    Redo = 0xE08C,
    Generate = 0xE6A2,
    Export = 0xEAF0,
    Present = 0xE654,
    Close = 0xE4F6,
    Code = 0xE1BC,
    Backspace = 0xE0AE,
    Enter = 0xE044,
    List = 0xEC24,
    Solved = 0xE184,
    Test = 0xE79E,
    Minus = 0xE32A,
    Plus = 0xE3D4,
}

pub(super) fn family() -> FontFamily {
    FontFamily::Name("icons".into())
}

impl Icon {
    pub(super) fn paint(self, painter: &egui::Painter, centre: Pos2, size: f32, ink: Color32) {
        let glyph = char::from_u32(self as u32).unwrap_or(' ');
        painter.text(centre, Align2::CENTER_CENTER, glyph, FontId::new(size, family()), ink);
    }
}
