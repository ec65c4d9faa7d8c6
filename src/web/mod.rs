//! One HTML file that plays a set of puzzles offline.
//!
//! Its script knows no puzzle. It is given each cell's moves, its gain and what may not repeat, as
//! the engine works them out, and the board as `scene/` draws it.

mod board;
mod data;
mod hints;

use itertools::Itertools;
use rayon::prelude::*;

use crate::picture::PuzzleSet;
use crate::scene::Theme;
use crate::solve::Monitor;

pub fn page(set: &PuzzleSet, monitor: &Monitor) -> anyhow::Result<String> {
    let puzzles = set.members.par_iter().enumerate();
    let puzzles = puzzles.map(|(index, member)| data::Puzzle::of(member, index, set.shows_targets, monitor));
    let data = data::Set { title: set.title, puzzles: puzzles.collect::<Result<_, _>>()? };
    let boards = set.members.iter().map(|member| format!("<template>{}</template>", board::svg(&member.puzzle.board)));
    Ok(format!(
        include_str!("page.html"),
        light = variables(&Theme::LIGHT),
        dark = variables(&Theme::DARK),
        style = include_str!("page.css"),
        boards = boards.format("\n"),
        // This is the only place for the author's words. With no "<" in it, they cannot end the element.
        data = serde_json::to_string(&data)?.replace('<', "\\u003c"),
        script = include_str!("player.js"),
    ))
}

/// A theme as CSS variables.
fn variables(theme: &Theme) -> String {
    let Theme { panel, control, tile, edge, text, muted, accent, on_accent, ribbon, good, bad, cursor, .. } = theme;
    format!(
        "--panel:{panel};--control:{control};--tile:{tile};--edge:{edge};--text:{text};--muted:{muted};--accent:{accent};\
         --on-accent:{on_accent};--ribbon:{ribbon};--good:{good};--bad:{bad};--cursor:{cursor}"
    )
}
