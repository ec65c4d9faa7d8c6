//! What can be drawn over a board. The editor's switches, its canvas and the pictures all follow
//! from this file.

use serde::{Deserialize, Serialize};

use super::{Heat, Mark, Scene, Trail};
use crate::puzzle::{Board, Pos};
use crate::solve::{Coverage, HeatMap};

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::VariantArray)]
pub enum Overlay {
    Path,
    StepNumbers,
    Greedy,
    Coverage,
    Heat,
    Moves,
}

impl Overlay {
    /// Its switch's label and tooltip.
    pub fn words(self) -> (&'static str, &'static str) {
        match self {
            Self::Path => ("Path", "Draw the best path"),
            Self::StepNumbers => ("Step numbers", "Number the path's cells"),
            Self::Greedy => ("Greedy walk", "Draw the walk that always takes the move that looks best, in dashes"),
            Self::Coverage => ("Cells on any best path", "Dot the cells on some best paths, and frame those on all"),
            Self::Heat => {
                ("Best score from each cell", "Colour each cell by the best score of a path that starts there")
            }
            Self::Moves => ("Moves from the selected cell", "Frame the cells that are one legal move from the cursor"),
        }
    }
}

/// Which overlays are on. The editor's settings store it under these names.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Overlays {
    pub path: bool,
    pub step_numbers: bool,
    pub greedy: bool,
    pub coverage: bool,
    pub heat: bool,
    pub moves: bool,
}

/// What is known of a board, for the overlays to show. They leave out what is not known.
#[derive(Clone, Copy, Default)]
pub struct Findings<'a> {
    /// A best path, and how many of its cells are shown.
    pub path: Option<(&'a Trail, usize)>,
    /// The best path that was on show before it, and how many cells the two share before they part.
    pub ghost: Option<(&'a Trail, usize)>,
    pub greedy: Option<&'a Trail>,
    pub coverage: Option<&'a Coverage>,
    pub heat: Option<&'a HeatMap>,
    /// The selected cell, which a picture does not have.
    pub cursor: Option<Pos>,
}

impl Overlays {
    /// The best path with its step numbers, and nothing else.
    pub fn path_only() -> Self {
        Self { path: true, step_numbers: true, ..Self::default() }
    }

    pub fn switch(&mut self, overlay: Overlay) -> &mut bool {
        match overlay {
            Overlay::Path => &mut self.path,
            Overlay::StepNumbers => &mut self.step_numbers,
            Overlay::Greedy => &mut self.greedy,
            Overlay::Coverage => &mut self.coverage,
            Overlay::Heat => &mut self.heat,
            Overlay::Moves => &mut self.moves,
        }
    }

    pub fn is_on(mut self, overlay: Overlay) -> bool {
        *self.switch(overlay)
    }

    /// `board` with the overlays that are on.
    pub fn scene<'a>(self, board: &'a Board, findings: Findings<'a>) -> Scene<'a> {
        let Self { path, step_numbers, greedy, coverage, heat, moves } = self;
        let mut scene = Scene {
            path: findings.path.filter(|_| path),
            step_numbers,
            coverage: findings.coverage.filter(|_| coverage),
            heat: findings.heat.filter(|_| heat).map(Heat::of),
            ..Scene::of(board)
        };
        if let Some(walk) = findings.greedy.filter(|_| greedy) {
            scene.greedy = Some((walk, scene.path.map_or(0, |(trail, shown)| walk.shared_with(trail).min(shown))));
        }
        if let Some((ghost, shared)) = findings.ghost.filter(|_| path) {
            scene.ghost = Some(ghost);
            scene.marks.extend(ghost.path()[..shared].last().copied().map(Mark::Parting));
        }
        if let Some(cursor) = findings.cursor
            && moves
            && !board.get(cursor).is_empty()
        {
            scene.marks.extend(board.moves(&[cursor]).map(Mark::Move));
        }
        scene
    }
}
