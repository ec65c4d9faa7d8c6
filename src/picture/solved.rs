//! Finds what a picture's overlays need.

use crate::puzzle::Board;
use crate::scene::{Findings, Overlays, Scene, Trail};
use crate::solve::{self, Cancelled, Coverage, HeatMap, Monitor};

pub(super) struct Solved<'a> {
    board: &'a Board,
    overlays: Overlays,
    trail: Option<Trail>,
    coverage: Option<Coverage>,
    heat: Option<HeatMap>,
}

impl<'a> Solved<'a> {
    pub(super) fn new(
        board: &'a Board,
        overlays: Overlays,
        path_index: i64,
        monitor: &Monitor,
    ) -> Result<Self, Cancelled> {
        let mut solved = Self { board, overlays, trail: None, coverage: None, heat: None };
        let mut path = None;
        if overlays.coverage || (overlays.path && path_index != 0) {
            let paths = solve::BestPaths::of(board, monitor)?;
            solved.coverage = overlays.coverage.then(|| paths.coverage());
            path = paths.nth(paths.count().wrap(path_index), monitor)?;
        } else if overlays.path {
            path = Some(solve::solve(board, monitor)?.path);
        }
        solved.trail = path.filter(|_| overlays.path).map(|path| Trail::new(board, path));
        if overlays.heat {
            solve::fill_heat_map(board, solved.heat.insert(HeatMap::new(board.size())), monitor)?;
        }
        Ok(solved)
    }

    pub(super) fn scene(&self) -> Scene<'_> {
        let findings = Findings {
            path: self.trail.as_ref().map(|trail| (trail, trail.path().len())),
            coverage: self.coverage.as_ref(),
            heat: self.heat.as_ref(),
            ..Findings::default()
        };
        self.overlays.scene(self.board, findings)
    }

    /// What the overlays show, in words.
    pub(super) fn caption(&self, is_detailed: bool) -> String {
        let mut parts = Vec::new();
        if let Some(trail) = &self.trail {
            parts.push(format!("Best score: {}", self.board.score(trail.path())));
        }
        if self.coverage.is_some() {
            let (all, some) = if is_detailed { ("Framed", "Dotted") } else { ("Green", "Pale green") };
            parts.push(format!("{all}: on every best path. {some}: on some"));
        }
        if self.heat.is_some() {
            parts.push(
                if is_detailed {
                    "Bottom right: best score from the cell"
                } else {
                    "Yellow cells lead to the highest scores, purple ones to the lowest"
                }
                .into(),
            );
        }
        parts.join(". ")
    }
}
