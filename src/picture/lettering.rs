//! Finds a font for each character of a title.
//!
//! The SVG renderer would set a whole text in the first font that has its one odd character, and
//! drop the text if none has. So a text is cut here into runs that each have one font.

use std::collections::{BTreeSet, HashMap};
use std::sync::Arc;

use itertools::Itertools;
use resvg::usvg::{self, fontdb};
use unicode_normalization::UnicodeNormalization;
use unicode_segmentation::UnicodeSegmentation;

use crate::scene::FONTS;

/// What is drawn for a character that no font has.
const STAND_IN: &str = "?";
/// A font family of this name and a number is the fallback font at that index.
const FALLBACK_FAMILY: &str = "fallback";

pub(super) struct Lettering {
    options: usvg::Options<'static>,
    /// For each grapheme that the bundled typeface lacks, the index of its fallback font, if any.
    fallbacks: HashMap<String, Option<usize>>,
}

/// Text in one font.
pub(super) struct Run {
    pub(super) text: String,
    /// `None` for the bundled typeface.
    pub(super) family: Option<String>,
}

impl Lettering {
    /// Fonts for ASCII and for `texts`. The system's are loaded only if needed, as that is slow.
    pub(super) fn for_texts<'a>(texts: impl IntoIterator<Item = &'a str>) -> Self {
        let mut database = fontdb::Database::new();
        for font in FONTS {
            database.load_font_source(fontdb::Source::Binary(Arc::new(font)));
        }
        let mut lacking: BTreeSet<String> =
            texts.into_iter().filter(|text| !text.is_ascii()).flat_map(graphemes).collect();
        if let Ok(bundled) = ttf_parser::Face::parse(FONTS[0], 0) {
            lacking.retain(|grapheme| !can_draw(&bundled, grapheme));
        }
        if !lacking.is_empty() {
            database.load_system_fonts();
        }

        let mut fallbacks = HashMap::new();
        let mut faces = Vec::new();
        for face in database.faces().sorted_by_key(|face| unlikeness(face)) {
            if lacking.is_empty() {
                break;
            }
            let drawn = database.with_face_data(face.id, |data, index| {
                let Ok(face) = ttf_parser::Face::parse(data, index) else { return Vec::new() };
                lacking.extract_if(.., |grapheme| can_draw(&face, grapheme)).collect()
            });
            fallbacks.extend(drawn.into_iter().flatten().map(|grapheme| (grapheme, Some(faces.len()))));
            faces.push(face.id);
        }
        fallbacks.extend(lacking.into_iter().map(|grapheme| (grapheme, None)));
        let options =
            usvg::Options { fontdb: Arc::new(database), font_resolver: resolver(faces), ..Default::default() };
        Self { options, fallbacks }
    }

    pub(super) fn options(&self) -> &usvg::Options<'static> {
        &self.options
    }

    /// Names the characters that cannot be drawn.
    pub(super) fn notes(&self) -> Vec<String> {
        const MOST_NAMED: usize = 10;
        let missing = self.fallbacks.iter().filter(|(_, font)| font.is_none()).map(|(grapheme, _)| grapheme).sorted();
        let mut names: Vec<String> = missing.map(|grapheme| name_of(grapheme)).collect();
        if names.is_empty() {
            return Vec::new();
        }
        if names.len() > MOST_NAMED {
            let more = names.split_off(MOST_NAMED).len();
            names.push(format!("{more} more"));
        }
        vec![format!("no installed font has {}, so \"{STAND_IN}\" is drawn instead", names.join(", "))]
    }

    pub(super) fn runs(&self, text: &str) -> Vec<Run> {
        let mut runs: Vec<Run> = Vec::new();
        for grapheme in graphemes(text) {
            let (text, family) = match self.fallbacks.get(&grapheme) {
                None => (grapheme.as_str(), None),
                Some(None) => (STAND_IN, None),
                Some(Some(index)) => (grapheme.as_str(), Some(format!("{FALLBACK_FAMILY}{index}"))),
            };
            match runs.last_mut() {
                // A space joins its run, so that words written from right to left keep their order.
                Some(run) if run.family == family || text == " " => run.text += text,
                _ => runs.push(Run { text: text.into(), family }),
            }
        }
        runs
    }

    /// How far the one text in the drawing `svg` advances.
    pub(super) fn width_of(&self, svg: &str) -> f32 {
        let Ok(tree) = usvg::Tree::from_str(svg, &self.options) else { return 0.0 };
        tree.root().children().first().map_or(0.0, |text| text.bounding_box().width())
    }
}

/// The characters of `text` as a reader counts them, without the marks that only choose a style.
fn graphemes(text: &str) -> Vec<String> {
    let is_invisible = |c: char| matches!(c, '\u{200B}'..='\u{200F}' | '\u{FE00}'..='\u{FE0F}' | '\u{FEFF}');
    let plain: String = text.nfc().filter(|&c| !is_invisible(c) && !c.is_control()).collect();
    plain.graphemes(true).map(str::to_owned).collect()
}

/// A glyph must have an outline: the renderer cannot draw the bitmaps of a colour emoji font.
fn can_draw(face: &ttf_parser::Face, grapheme: &str) -> bool {
    let has = |c: char| {
        face.glyph_index(c).is_some_and(|glyph| c.is_whitespace() || face.glyph_bounding_box(glyph).is_some())
    };
    grapheme.chars().all(has)
}

/// Lower for fonts that look more like the bundled one.
fn unlikeness(face: &fontdb::FaceInfo) -> impl Ord + use<> {
    let is_sans = face.post_script_name.contains("Sans");
    let is_plain = face.style == fontdb::Style::Normal && face.stretch == fontdb::Stretch::Normal && !face.monospaced;
    (!is_sans, !is_plain, face.weight.0.abs_diff(600), face.post_script_name.clone())
}

fn name_of(grapheme: &str) -> String {
    let code_points = grapheme.chars().take(4).map(|c| format!("U+{:04X}", u32::from(c))).join(" ");
    format!("\"{grapheme}\" ({code_points})")
}

/// Takes each run's font from its family's name, and falls back on no other.
fn resolver(faces: Vec<fontdb::ID>) -> usvg::FontResolver<'static> {
    let by_name = usvg::FontResolver::default_font_selector();
    let select_font = move |font: &usvg::Font, database: &mut Arc<fontdb::Database>| {
        let index = match font.families().first() {
            Some(usvg::FontFamily::Named(name)) => {
                name.strip_prefix(FALLBACK_FAMILY).and_then(|index| index.parse().ok())
            }
            _ => None,
        };
        index.map_or_else(|| by_name(font, database), |index: usize| faces.get(index).copied())
    };
    usvg::FontResolver { select_font: Box::new(select_font), select_fallback: Box::new(|_, _, _| None) }
}
