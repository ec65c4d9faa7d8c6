//! What Present and Copy image say of the board, and what a presenter's clicker does.

use super::Editor;
use super::modes::Modes;
use crate::lesson;
use crate::picture::{PictureError, Sketch, Slide, Width};
use crate::scene::Mark;

/// What is on screen, ready for another thread to paint.
pub(super) enum Shot {
    Board(Sketch),
    Slide(Slide),
}

impl Editor {
    pub fn is_presenting(&self) -> bool {
        self.is_presenting
    }

    /// One or two sentences on what the board shows.
    pub fn narration(&self) -> String {
        let best = self.analysis().score();
        match &self.modes {
            Modes::Edit => self.narrate_path(),
            Modes::Play(play) => play.message(best).0,
            Modes::Explain(explain) => lesson::narrate(explain.machine(), best),
        }
    }

    fn narrate_path(&self) -> String {
        let scene = self.scene();
        let board = scene.board;
        let best = self.analysis().score();
        match (scene.path.filter(|_| best.is_some() && !scene.is_draft), scene.greedy) {
            (Some((trail, shown)), _) if shown < trail.path().len() => {
                let total = board.rules().score_text(trail.total_at(shown - 1, board));
                format!("Step {shown} is {}. That makes {total}.", board.text_at(trail.path()[shown - 1]))
            }
            (Some(_), Some((walk, _))) => lesson::greedy_against_best(board, walk.score(), best),
            (None, Some((walk, _))) => lesson::greedy_against_best(board, walk.score(), None),
            (Some((trail, _)), None) => format!("The best path has {}.", board.rules().score_text(trail.score())),
            (None, None) => board.instructions(),
        }
    }

    /// Goes one step on or back. In Edit that is along the best path, which begins again after its end.
    pub(super) fn click_through(&mut self, is_forward: bool) {
        match &mut self.modes {
            Modes::Edit => self.analyses.current_mut().step_walk(is_forward),
            Modes::Play(play) => play.click_through(is_forward, &mut self.document, &self.jobs),
            Modes::Explain(explain) => explain.step(is_forward),
        }
    }

    pub(super) fn shot(&self) -> Result<Shot, PictureError> {
        let title = self.document.puzzle().short_title();
        let mut scene = self.scene();
        if let Modes::Explain(explain) = &self.modes {
            return Ok(Shot::Slide(Slide::new(
                title,
                explain.machine(),
                &scene,
                self.analysis().score(),
                explain.length(),
            )));
        }
        // The pointer and the cursor are the user's, not the board's.
        scene.marks.retain(|mark| !matches!(mark, Mark::Cursor(_) | Mark::Caret(_)));
        scene.selection = None;
        scene.same_value = None;
        let caption = |is_detailed| match &self.modes {
            Modes::Play(play) => format!("Path so far: {}", play.board().rules().score_text(play.score())),
            _ => scene.caption(is_detailed),
        };
        Ok(Shot::Board(Sketch::new(title, &scene, caption, Width::ToSuitTheBoard)?))
    }
}
