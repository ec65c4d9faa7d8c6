use std::path::Path;

use gridwalk::picture::{self, Overlays, Paper, PerPage, Picture, PictureError};
use gridwalk::puzzle::{Board, Puzzle, Rules, Size};
use gridwalk::scene::Theme;
use gridwalk::solve::Monitor;
use resvg::usvg::roxmltree::Document;

use crate::board;

fn picture(title: &str, overlays: Overlays) -> Picture {
    Picture::new(title, &board("1 3\nABA"), overlays, 0, &Monitor::default()).unwrap()
}

fn texts(picture: Picture) -> Vec<String> {
    let svg = picture.into_svg();
    let document = Document::parse(&svg).unwrap();
    document
        .descendants()
        .filter(|node| node.has_tag_name("text"))
        .map(|node| node.text().unwrap().trim().to_owned())
        .collect()
}

#[test]
fn a_title_stays_text() {
    assert_eq!(texts(picture("<b> & \"x\"\u{1}!", Overlays::NONE)), ["<b> & \"x\" !", "A", "B", "A"]);
}

#[test]
fn the_path_shows_only_if_asked_for() {
    assert_eq!(texts(picture("", Overlays::PATH)), ["A", "1", "B", "2", "A", "Best score: 2"]);
    let has_ribbon = |overlays| {
        picture("", overlays).pixels().unwrap().1.chunks(4).filter(|pixel| pixel[..3] == Theme::PRINT.ribbon.0).count()
            > 500
    };
    assert_eq!((has_ribbon(Overlays::PATH), has_ribbon(Overlays::NONE)), (true, false));
}

#[test]
fn a_board_too_large_for_a_picture_is_refused() {
    let large = Board::blank(Size::new(201, 1).unwrap(), Rules::Letters);
    assert!(matches!(Picture::new("", &large, Overlays::NONE, 0, &Monitor::default()), Err(PictureError::TooLarge(_))));
}

#[test]
fn a_worksheet_has_its_answers_on_separate_pages() {
    let puzzle = Puzzle::from(board("1 3\nABA"));
    let pages = |answers| {
        let pdf = picture::worksheet(
            Path::new("a.pdf"),
            &[&puzzle; 7],
            (Paper::A4, PerPage::Six),
            answers,
            &Monitor::default(),
        );
        String::from_utf8_lossy(&pdf.unwrap()).matches("/MediaBox").count()
    };
    assert_eq!((pages(false), pages(true)), (2, 4));
}
