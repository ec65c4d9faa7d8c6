use gridwalk::picture::{Booklet, Paper, PerPage, Picture, PictureError, PixelWidth, PuzzleSet, Width};
use gridwalk::puzzle::{Board, Cell, Grid, Kind, Puzzle, Rules, Size, Start};
use gridwalk::scene::{Overlays, Theme};
use gridwalk::solve::Monitor;
use resvg::tiny_skia::Pixmap;
use resvg::usvg::roxmltree::Document;

use crate::board;

fn titled(title: &str) -> Puzzle {
    Puzzle { title: title.into(), ..board("1 3\nABA").into() }
}

fn picture(puzzle: &Puzzle, overlays: Overlays) -> Picture<'_> {
    Picture::new(puzzle, overlays, 0, &Monitor::default()).unwrap()
}

fn texts(picture: Picture) -> Vec<String> {
    let svg = picture.svg();
    let document = Document::parse(&svg).unwrap();
    let texts = document.descendants().filter(|node| node.has_tag_name("text"));
    texts.map(|node| node.text().unwrap().trim().to_owned()).collect()
}

#[test]
fn a_title_stays_text() {
    let puzzle = titled("<b> & \"x\"\u{1}!");
    assert_eq!(texts(picture(&puzzle, Overlays::default())), ["<b> & \"x\" !", "A", "B", "A"]);
}

#[test]
fn the_path_shows_only_if_asked_for() {
    let puzzle = titled("");
    assert_eq!(texts(picture(&puzzle, Overlays::path_only())), ["A", "1", "B", "2", "A", "Best score: 2"]);
    let has_ribbon = |overlays| {
        let pixels = picture(&puzzle, overlays).pixmap(Width::ToSuitTheBoard).unwrap().content.take();
        pixels.chunks(4).filter(|pixel| pixel[..3] == Theme::PRINT.ribbon.0).count() > 500
    };
    assert_eq!((has_ribbon(Overlays::path_only()), has_ribbon(Overlays::default())), (true, false));
}

/// `INSTA_UPDATE=always cargo test --test engine scenes` writes these again; look at them before you commit.
#[test]
fn scenes_look_as_they_did() {
    let all = Overlays { coverage: true, heat: true, ..Overlays::path_only() };
    for (name, board, overlays) in [
        ("letters", board("2 3\nAB.\nCAD"), Overlays::path_only()),
        ("jumps", board("3 2\n1 9 5\n. 0 0\n0 1000 7"), Overlays::path_only()),
        ("overlays", board("2 1\n1 2\n2 9").starting(Start::Anywhere), all),
    ] {
        insta::assert_binary_snapshot!(&format!("{name}.svg"), picture(&board.into(), overlays).svg().into_bytes());
    }
}

/// The pixels of the picture's top left, where a title's first word is.
fn first_word(pixmap: &Pixmap) -> Vec<u8> {
    itertools::iproduct!(40..100, 40..150).map(|(y, x)| pixmap.pixel(x, y).unwrap().red()).collect()
}

#[test]
fn an_odd_character_leaves_the_rest_of_a_title_as_it_is() {
    let drawn = |title| picture(&titled(title), Overlays::default()).pixmap(Width::ToSuitTheBoard).unwrap();
    let plain = drawn("Heart");
    assert!(plain.notes.is_empty() && first_word(&plain.content).contains(&0));
    // Some systems have a font for the first, and none has one for the second.
    for title in ["Heart ♥", "Heart \u{10FFF0}"] {
        assert!(first_word(&drawn(title).content) == first_word(&plain.content), "{title}");
    }
    assert!(drawn("Heart \u{10FFF0}").notes[0].contains("U+10FFF0"));
}

#[test]
fn a_png_picture_looks_like_the_svg_one() {
    let all = Overlays { coverage: true, heat: true, ..Overlays::path_only() };
    for board in [board("2 3\nAB.\nCAD"), board("3 2\n1 9 5\n. 0 0\n0 1000 7")] {
        let puzzle = board.into();
        let ours = picture(&puzzle, all).pixmap(Width::ToSuitTheBoard).unwrap().content;
        let mut options = resvg::usvg::Options::default();
        for font in gridwalk::scene::FONTS {
            options.fontdb_mut().load_font_data(font.to_vec());
        }
        let tree = resvg::usvg::Tree::from_str(&picture(&puzzle, all).svg(), &options).unwrap();
        let mut theirs = Pixmap::new(ours.width(), ours.height()).unwrap();
        resvg::render(&tree, resvg::tiny_skia::Transform::from_scale(2.0, 2.0), &mut theirs.as_mut());
        let unlike = ours.data().iter().zip(theirs.data()).filter(|&(a, b)| a.abs_diff(*b) > 128).count();
        assert!(unlike < 100, "{unlike} bytes differ");
    }
}

#[test]
fn a_png_picture_has_the_width_that_is_asked_for_and_says_if_that_hides_the_cells() {
    let puzzle = Board::new(Grid::filled(Size::clamped(40, 40), Cell::new(123_456)), Rules::classic(Kind::Numbers));
    let puzzle = puzzle.unwrap().into();
    let drawn = |width| picture(&puzzle, Overlays::default()).png(PixelWidth::new(width)).unwrap();
    let small = drawn(333);
    assert_eq!(Pixmap::decode_png(&small.content).unwrap().width(), 333);
    assert!(small.notes[0].contains("a width of 1700 pixels"), "{:?}", small.notes);
    assert!(drawn(1700).notes.is_empty());
}

#[test]
fn a_board_too_large_for_a_picture_is_refused() {
    let large = Board::blank(Size::new(201, 1).unwrap(), Rules::Letters).into();
    assert!(matches!(
        Picture::new(&large, Overlays::default(), 0, &Monitor::default()),
        Err(PictureError::TooLarge { .. })
    ));
}

#[test]
fn a_booklet_has_its_answers_on_separate_pages_and_names_what_it_cannot_draw() {
    let puzzle = titled("\u{10FFF0}");
    let pages = |has_key| {
        let set = PuzzleSet::new("a", &[&puzzle; 7], false, &Monitor::default()).unwrap();
        let booklet = Booklet { set: &set, paper: Paper::A4, per_page: PerPage::Six, has_name_line: false, has_key };
        let pdf = booklet.pdf(&Monitor::default()).unwrap();
        assert!(pdf.notes[0].contains("U+10FFF0"));
        String::from_utf8_lossy(&pdf.content).matches("/MediaBox").count()
    };
    assert_eq!((pages(false), pages(true)), (2, 4));
}
