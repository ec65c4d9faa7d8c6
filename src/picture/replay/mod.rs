//! A replay for slides: an animated GIF, or a PDF with a step a page.

mod gif;
mod slide;

pub use slide::Slide;

use std::collections::HashMap;
use std::collections::hash_map::Entry;

use rayon::prelude::*;
use resvg::tiny_skia::Pixmap;

use super::lettering::Lettering;
use super::pdf::{Background, Pdf};
use super::raster::Painter;
use super::{Drawn, PictureError};
use crate::lesson::{self, KeySteps, Stretch};
use crate::puzzle::{Pos, Puzzle};
use crate::scene::Trail;
use crate::solve::textbook::{Algorithm, Machine};
use crate::solve::{self, Monitor};
use crate::{Choice, grouped};

/// How many slides are made at a time, which bounds the memory.
const BATCH: usize = 16;

pub struct Replay<'a> {
    puzzle: &'a Puzzle,
    algorithm: Algorithm,
    key_steps: KeySteps,
    best: Trail,
    shows_code: bool,
    lettering: Lettering,
    notes: Vec<String>,
}

impl<'a> Replay<'a> {
    pub fn new(
        puzzle: &'a Puzzle,
        stretch: Stretch,
        shows_code: bool,
        monitor: &Monitor,
    ) -> Result<Self, PictureError> {
        let board = &puzzle.board;
        let refuse = |why: String| Err(PictureError::NoReplay(why));
        let algorithms = Algorithm::for_kind(board.kind());
        if let Some(why) = lesson::why_not(board) {
            return refuse(why.into());
        } else if !algorithms.contains(&stretch.algorithm) {
            let names = itertools::join(algorithms.iter().map(|algorithm| algorithm.keyword()), ", ");
            return refuse(format!(
                "{} is not for {}; these are: {names}",
                stretch.algorithm.keyword(),
                board.kind().keyword()
            ));
        } else if stretch.first > stretch.last {
            return refuse("the stretch ends before it begins".into());
        }
        let key_steps = KeySteps::of(board, stretch, monitor)?;
        if key_steps.steps.is_empty() {
            return refuse(format!("the replay ends at step {}", grouped(key_steps.end)));
        }
        let lettering = Lettering::for_texts([puzzle.short_title()]);
        let mut notes = lettering.notes();
        notes.extend(key_steps.remark().map(|remark| format!("the replay is {remark}")));
        if !key_steps.is_finished && stretch.last == Stretch::USUAL_LAST {
            notes.push(format!("it stops at step {}, before the algorithm has finished", grouped(stretch.last)));
        }
        let best = Trail::new(board, solve::solve(board, monitor)?.path);
        Ok(Self { puzzle, algorithm: stretch.algorithm, key_steps, best, shows_code, lettering, notes })
    }

    pub fn frames(&self) -> usize {
        self.key_steps.steps.len()
    }

    pub fn gif(self, monitor: &Monitor) -> Result<Drawn<Vec<u8>>, PictureError> {
        let mut animation = gif::Animation::new()?;
        self.for_each_batch(monitor, |slides| {
            let paint =
                |painter: &mut Painter, slide: &Slide| Ok((slide.paint_with(painter, &self.lettering)?, slide.seconds));
            animation.add(&slides.par_iter().map_init(Painter::new, paint).collect::<Result<Vec<_>, PictureError>>()?)
        })?;
        Ok(Drawn { content: animation.finish()?, notes: self.notes })
    }

    pub fn pdf(self, monitor: &Monitor) -> Result<Drawn<Vec<u8>>, PictureError> {
        let mut pdf = Pdf::default();
        // The bare board, for each part of it that is shown.
        let mut boards: HashMap<Pos, Background> = HashMap::new();
        self.for_each_batch(monitor, |slides| {
            let trees: Vec<_> =
                slides.par_iter().map(|slide| slide.over_bare_board(&self.lettering)).collect::<Result<_, _>>()?;
            for (slide, tree) in slides.iter().zip(trees) {
                let board = match boards.entry(slide.first_cell()) {
                    Entry::Occupied(known) => known.into_mut(),
                    Entry::Vacant(new) => {
                        new.insert(Background::New(slide.bare_board(&self.puzzle.board, &self.lettering)?.into()))
                    }
                };
                pdf.add_page(&tree, Some(board))?;
            }
            Ok(())
        })?;
        Ok(Drawn { content: pdf.finish()?, notes: self.notes })
    }

    /// The first slide.
    pub fn thumbnail(self, monitor: &Monitor) -> Result<Drawn<Pixmap>, PictureError> {
        let mut machine = Machine::new(self.algorithm, &self.puzzle.board);
        let slide = self.slide_at(self.key_steps.steps[0], &mut machine, monitor)?;
        Ok(Drawn { content: slide.paint_with(&mut Painter::new(), &self.lettering)?, notes: self.notes })
    }

    fn for_each_batch(
        &self,
        monitor: &Monitor,
        mut take: impl FnMut(&[Slide]) -> Result<(), PictureError>,
    ) -> Result<(), PictureError> {
        let mut machine = Machine::new(self.algorithm, &self.puzzle.board);
        for (done, steps) in self.key_steps.steps.chunks(BATCH).enumerate() {
            monitor.report(done * BATCH, self.frames())?;
            let slides = steps.iter().map(|&step| self.slide_at(step, &mut machine, monitor));
            take(&slides.collect::<Result<Vec<_>, _>>()?)?;
        }
        Ok(())
    }

    /// Runs `machine` on to `step`.
    fn slide_at(&self, step: u64, machine: &mut Machine, monitor: &Monitor) -> Result<Slide, PictureError> {
        while machine.steps() < step {
            monitor.check()?;
            machine.step();
        }
        let stack = Trail::new(machine.board(), machine.path().to_vec());
        let scene = lesson::scene(machine, &stack, Some(&self.best));
        let total = self.key_steps.is_finished.then_some(self.key_steps.end);
        let mut slide = Slide::new(self.puzzle.short_title(), machine, &scene, Some(self.best.score()), total);
        slide.remark = self.key_steps.remark().map_or_else(String::new, |remark| format!("This replay is {remark}."));
        if !self.shows_code {
            slide.code.clear();
        }
        if step == self.key_steps.end {
            slide.seconds *= 2.0;
        }
        Ok(slide)
    }
}
