//! Finds what a picture's overlays need.

use crate::puzzle::Board;
use crate::scene::{Findings, Overlays, Scene, Trail};
use crate::solve::{self, Cancelled, Coverage, HeatMap, Monitor};

pub(super) struct Solved<'a> {
    board: &'a Board,
    overlays: Overlays,
    trail: Option<Trail>,
    greedy: Option<Trail>,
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
        let mut solved = Self { board, overlays, trail: None, greedy: None, coverage: None, heat: None };
        let mut path = None;
        if overlays.coverage || (overlays.path && path_index != 0) {
            let paths = solve::BestPaths::of(board, monitor)?;
            solved.coverage = overlays.coverage.then(|| paths.coverage());
            path = paths.nth(paths.count().wrap(path_index), monitor)?;
        } else if overlays.path {
            path = Some(solve::solve(board, monitor)?.path);
        }
        solved.trail = path.filter(|_| overlays.path).map(|path| Trail::new(board, path));
        if overlays.greedy {
            solved.greedy = Some(Trail::new(board, solve::greedy(board, monitor)?));
        }
        if overlays.heat {
            solve::fill_heat_map(board, solved.heat.insert(HeatMap::new(board.size())), monitor)?;
        }
        Ok(solved)
    }

    pub(super) fn scene(&self) -> Scene<'_> {
        let findings = Findings {
            path: self.trail.as_ref().map(|trail| (trail, trail.path().len())),
            greedy: self.greedy.as_ref(),
            coverage: self.coverage.as_ref(),
            heat: self.heat.as_ref(),
            ..Findings::default()
        };
        self.overlays.scene(self.board, findings)
    }
}
