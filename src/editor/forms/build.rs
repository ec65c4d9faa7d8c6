//! The form that builds a board around its answer.

use crate::editor::document::Document;
use crate::generate::{self, Brief, GenerateError};
use crate::puzzle::{Area, Board, Pos};
use crate::solve::{Difficulty, Monitor};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BuildForm {
    /// The route that was drawn, if any.
    pub route: Vec<Pos>,
    /// If not, a route is found.
    pub uses_route: bool,
    /// A word or numbers. If it is blank, they are left to chance.
    pub answer: String,
    /// The cells to fill, unless that is all of them.
    pub selection: Option<Area>,
    /// `None` if the cells to fill are all holes, or none is.
    pub keeps_holes: Option<bool>,
    pub difficulty: Option<Difficulty>,
    pub(super) seed: String,
}

impl BuildForm {
    pub(super) fn new(document: &Document, route: &[Pos], seed: String) -> Self {
        let board = document.board();
        let focus = document.focus();
        let selection = (!focus.is_one_cell()).then(|| focus.selection());
        let is_hole = |pos: Pos| board.get(pos).is_empty();
        let mut others = selection.unwrap_or(board.size().area()).positions().filter(|pos| !route.contains(pos));
        let has_a_shape = others.clone().any(is_hole) && others.any(|pos| !is_hole(pos));
        let typed: Vec<Pos> = route.iter().copied().filter(|&pos| !is_hole(pos)).collect();
        Self {
            route: route.to_vec(),
            uses_route: !route.is_empty(),
            answer: board.spell(&typed),
            selection,
            keeps_holes: has_a_shape.then_some(true),
            difficulty: None,
            seed,
        }
    }

    /// The same values always give the same board, so the one that is kept is the one that was shown.
    pub(in crate::editor) fn build(&self, board: &Board, monitor: &Monitor) -> Result<Board, GenerateError> {
        let usual = Brief::new(board);
        let brief = Brief {
            route: if self.uses_route { self.route.clone() } else { Vec::new() },
            answer: generate::parse_answer(&self.answer, board.rules())?,
            area: self.selection.unwrap_or(usual.area),
            keeps_holes: self.keeps_holes == Some(true),
            difficulty: self.difficulty,
            ..usual
        };
        Ok(generate::build(board, &brief, &self.seed, monitor)?.board)
    }
}
