//! A set of puzzles to print, with a key.

mod pages;
mod sheet;

pub use pages::{Paper, PerPage};

use rayon::prelude::*;
use resvg::tiny_skia::{Pixmap, Transform};
use resvg::usvg;

use super::pdf::Pdf;
use super::{Drawn, Lettering, PictureError, PuzzleSet, failed};
use crate::solve::Monitor;
use pages::{Page, Part};

pub struct Booklet<'a> {
    pub set: &'a PuzzleSet<'a>,
    pub paper: Paper,
    /// The most puzzles on a page. Large boards get more room.
    pub per_page: PerPage,
    /// Whether each page of puzzles has a line for the solver's name.
    pub has_name_line: bool,
    /// Whether the answers follow, on pages of their own.
    pub has_key: bool,
}

impl Booklet<'_> {
    pub fn pdf(&self, monitor: &Monitor) -> Result<Drawn<Vec<u8>>, PictureError> {
        let pages = self.pages();
        let lettering = self.lettering();
        let mut pdf = Pdf::default();
        // Pages are laid out on all threads, a few at a time to bound the memory.
        for (done, batch) in pages.chunks(16).enumerate() {
            monitor.report(done * 16, pages.len())?;
            let trees = batch.par_iter().map(|page| self.tree(page, &lettering));
            for tree in trees.collect::<Result<Vec<_>, _>>()? {
                pdf.add_page(&tree, None)?;
            }
        }
        Ok(Drawn { content: pdf.finish()?, notes: lettering.notes() })
    }

    /// The first page of the puzzles and of the key, `height` pixels high.
    pub fn thumbnails(&self, height: f32) -> Result<Drawn<Vec<Pixmap>>, PictureError> {
        let lettering = self.lettering();
        let mut pages = self.pages();
        pages.dedup_by_key(|page| page.part);
        let thumbnail = |page| {
            let tree = self.tree(page, &lettering)?;
            let scale = height / tree.size().height();
            let mut pixmap =
                Pixmap::new((tree.size().width() * scale) as u32, height as u32).ok_or_else(|| failed("no memory"))?;
            resvg::render(&tree, Transform::from_scale(scale, scale), &mut pixmap.as_mut());
            Ok(pixmap)
        };
        let content = pages.iter().map(thumbnail).collect::<Result<_, PictureError>>()?;
        Ok(Drawn { content, notes: lettering.notes() })
    }

    fn pages(&self) -> Vec<Page> {
        let mut pages = pages::paginate(self, Part::Puzzles);
        if self.has_key {
            pages.extend(pages::paginate(self, Part::Key));
        }
        pages
    }

    fn lettering(&self) -> Lettering {
        let puzzles = || self.set.members.iter().map(|member| member.puzzle);
        let clues: Vec<String> = puzzles().map(|puzzle| puzzle.short_clue()).collect();
        let titles = puzzles().map(|puzzle| puzzle.short_title()).chain([self.set.title]);
        Lettering::for_texts(titles.chain(clues.iter().map(String::as_str)))
    }

    fn tree(&self, page: &Page, lettering: &Lettering) -> Result<usvg::Tree, PictureError> {
        usvg::Tree::from_str(&sheet::draw(self, page, lettering), lettering.options()).map_err(failed)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::puzzle::Puzzle;

    /// The texts of each page, parted by `|`.
    fn texts(puzzles: &[&Puzzle], shows_targets: bool) -> Vec<String> {
        let set = PuzzleSet::new("March", puzzles, shows_targets, &Monitor::default()).unwrap();
        let booklet =
            Booklet { set: &set, paper: Paper::A4, per_page: PerPage::Six, has_name_line: true, has_key: true };
        let texts_of = |page| {
            let svg = sheet::draw(&booklet, page, &booklet.lettering());
            let document = usvg::roxmltree::Document::parse(&svg).unwrap();
            let texts = document.descendants().filter(|node| node.has_tag_name("text"));
            itertools::join(texts.map(|node| node.text().unwrap().trim()), "|").replace('\u{A0}', " ")
        };
        booklet.pages().iter().map(texts_of).collect()
    }

    fn puzzle(text: &str) -> Puzzle {
        let board = crate::format::read(text.as_bytes(), None).unwrap().puzzles.remove(0).board;
        Puzzle { clue: "Eastwards".into(), notes: "Secret".into(), ..board.into() }
    }

    #[test]
    fn only_the_key_has_the_answers_and_no_page_has_the_notes() {
        let puzzles = [&puzzle("1 3\nCAT"), &puzzle("2 2\nDO\nOG")];
        let [questions, key] = &texts(&puzzles, false)[..] else { panic!("two pages") };
        for shown in ["March|", "Name", "Eastwards", "Easy"] {
            assert!(questions.contains(shown), "{shown} in {questions}");
        }
        assert_eq!(questions.matches("Start on the ring").count(), 1);
        assert!(["CAT", "Target", "Secret"].iter().all(|hidden| !questions.contains(hidden)), "{questions}");
        assert!(key.contains("|CAT|") && key.contains("|DOG") && !key.contains("Secret"), "{key}");
        assert_eq!(key.matches("1 of 2 best paths").count(), 1);
        assert!(texts(&puzzles, true)[0].contains("Target: 3 cells"));
    }

    #[test]
    fn large_boards_get_more_room_and_most_of_all_in_the_key() {
        let square =
            |side: usize| puzzle(&format!("{side} {side}\n{}", format!("{}\n", "A".repeat(side)).repeat(side)));
        let pages = |side| texts(&[&square(side); 6], false).len();
        assert_eq!([pages(5), pages(10), pages(40)], [1 + 1, 1 + 2, 6 + 6]);
    }
}
