use itertools::Itertools;
use svg::Node;
use svg::node::element::{Circle, Polygon, Polyline, Rectangle, SVG, Text};

use unicode_segmentation::UnicodeSegmentation;

use super::THEME;
use super::lettering::{Lettering, Run};
use crate::scene::{Label, Point, Scene, Shape, View};

/// Drawings have full detail at any size, as if each cell were this many points wide.
pub(super) const DETAIL: f32 = 72.0;

#[derive(Clone, Copy)]
pub(super) struct Rect {
    pub(super) x: f32,
    pub(super) y: f32,
    pub(super) width: f32,
    pub(super) height: f32,
}

/// How a line of text is set.
#[derive(Clone, Copy)]
pub(super) struct Style {
    bold: bool,
    is_centred: bool,
}

impl Style {
    pub(super) const PLAIN: Self = Self { bold: false, is_centred: false };
    pub(super) const BOLD: Self = Self { bold: true, is_centred: false };

    pub(super) fn centred(self) -> Self {
        Self { is_centred: true, ..self }
    }
}

/// An SVG document in the making.
pub(super) struct Drawing<'a> {
    svg: SVG,
    /// The fonts that will draw it, unless that is left to a viewer.
    lettering: Option<&'a Lettering>,
}

/// A generous estimate of how wide `text` is at `size`.
pub(super) fn text_width(text: &str, size: f32) -> f32 {
    let width = |c: char| match c {
        'm' | 'w' | 'M' | 'W' | '\u{2E80}'.. => 1.0,
        _ if c.is_uppercase() => 0.72,
        ' ' | ',' | '.' | 'i' | 'l' | 'j' | 't' | 'f' | 'r' => 0.38,
        _ => 0.6,
    };
    size * text.chars().map(width).sum::<f32>()
}

/// `text` as lines that fit in `width` at `size`.
pub(super) fn wrapped(text: &str, size: f32, width: f32) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split_whitespace() {
        match lines.last_mut() {
            Some(line) if text_width(&format!("{line} {word}"), size) <= width => *line += &format!(" {word}"),
            // Chinese and Japanese have no spaces, so a word may be longer than a line.
            _ => {
                lines.push(String::new());
                for grapheme in word.graphemes(true) {
                    match lines.last_mut() {
                        Some(line) if text_width(line, size) + text_width(grapheme, size) <= width => *line += grapheme,
                        _ => lines.push(grapheme.into()),
                    }
                }
            }
        }
    }
    lines
}

/// Two decimals are finer than any printer, and keep the file small.
fn short(length: f32) -> f32 {
    (length * 100.0).round() / 100.0
}

fn document() -> SVG {
    SVG::new().set("font-family", "Inter, Helvetica, Arial, sans-serif")
}

impl<'a> Drawing<'a> {
    pub(super) fn new(width: f32, height: f32, lettering: Option<&'a Lettering>) -> Self {
        let mut drawing = Self::transparent(width, height, lettering);
        let page = Rectangle::new().set("width", width.ceil()).set("height", height.ceil());
        drawing.svg.append(page.set("fill", THEME.backdrop.to_string()));
        drawing
    }

    pub(super) fn transparent(width: f32, height: f32, lettering: Option<&'a Lettering>) -> Self {
        let width = width.ceil();
        let height = height.ceil();
        let svg = document().set("width", width).set("height", height).set("viewBox", (0, 0, width, height));
        Self { svg: svg.set("stroke-linejoin", "round"), lettering }
    }

    pub(super) fn finish(self) -> String {
        format!("{}\n", self.svg)
    }

    /// One line as high as `place`, cut short if it is wider.
    pub(super) fn text(&mut self, text: &str, place: Rect, Style { bold, is_centred }: Style) {
        // XML cannot hold these characters, even escaped.
        let is_forbidden = |c: char| c.is_control() || matches!(c, '\u{FFFE}' | '\u{FFFF}');
        let mut line: String = text.chars().take(400).map(|c| if is_forbidden(c) { ' ' } else { c }).collect();
        if text_width(&line, place.height) > place.width + 0.5 {
            while text_width(&line, place.height) + place.height > place.width && line.pop().is_some() {}
            line.push('…');
        }
        let mut baseline = Point::new(place.x, place.y + place.height * 0.8);
        let text = |text, baseline| words(text, baseline, place.height, bold).set("fill", THEME.text.to_string());
        let Some(lettering) = self.lettering.filter(|_| !line.is_ascii()) else {
            if is_centred && !line.is_empty() {
                self.svg.append(text(line, baseline + Point::new(place.width / 2.0, 0.0)).set("text-anchor", "middle"));
            } else if !line.is_empty() {
                self.svg.append(text(line, baseline));
            }
            return;
        };
        let set = |run: &Run, baseline| {
            // SVG drops ordinary spaces at the ends of a text.
            let element = text(run.text.replace(' ', "\u{A0}"), baseline);
            run.family.iter().fold(element, |element, family| element.set("font-family", family.as_str()))
        };
        let runs = lettering.runs(&line);
        let widths =
            runs.iter().map(|run| lettering.width_of(&document().add(set(run, baseline)).to_string())).collect_vec();
        if is_centred {
            baseline.x += (place.width - widths.iter().sum::<f32>()) / 2.0;
        }
        for (run, width) in runs.iter().zip(widths) {
            self.svg.append(set(run, baseline));
            baseline.x += width;
        }
    }

    /// The whole board, as large as fits at the top of `place`, in the middle of its width.
    pub(super) fn scene(&mut self, scene: &Scene, place: Rect) {
        let size = scene.board.size();
        let cell = (place.width / size.cols() as f32).min(place.height / size.rows() as f32).min(DETAIL);
        let origin = Point::new(place.x + (place.width - cell * size.cols() as f32) / 2.0, place.y);
        self.shapes(scene.shapes(View { visible: size.area(), cell_size: DETAIL }, THEME), origin, cell);
    }

    /// Shapes whose units are `cell` long, measured from `origin`.
    pub(super) fn shapes(&mut self, shapes: impl IntoIterator<Item = Shape>, origin: Point, cell: f32) {
        let at = |point: Point| origin + point * cell;
        let list = |points: &[Point]| {
            points.iter().map(|&point| format!("{},{}", short(at(point).x), short(at(point).y))).join(" ")
        };
        let length = |cells: f32| short(cells * cell);
        let circle = |centre, radius| {
            Circle::new().set("cx", short(at(centre).x)).set("cy", short(at(centre).y)).set("r", length(radius))
        };

        let rectangle = |corner, size: Point| {
            let placed = Rectangle::new().set("x", short(at(corner).x)).set("y", short(at(corner).y));
            placed.set("width", length(size.x)).set("height", length(size.y))
        };

        for shape in shapes {
            let (mut node, fill, stroke): (Box<dyn Node>, _, _) = match shape {
                Shape::Tile { area, inset, rounding, fill, outline } => {
                    let size =
                        Point::new(area.cols().len() as f32 - 2.0 * inset, area.rows().len() as f32 - 2.0 * inset);
                    let tile = rectangle(Point::corner_of(area.first()) + Point::new(inset, inset), size);
                    (tile.set("rx", length(rounding)).into(), fill, outline)
                }
                Shape::Patch { centre, size, rounding, colour } => {
                    (rectangle(centre - size * 0.5, size).set("rx", length(rounding)).into(), Some(colour), None)
                }
                Shape::Disc { centre, radius, colour } => (circle(centre, radius).into(), Some(colour), None),
                Shape::Ring { centre, radius, width, colour } => {
                    (circle(centre, radius).into(), None, Some((width, colour)))
                }
                Shape::Line { points, width, colour } => {
                    (Polyline::new().set("points", list(&points)).into(), None, Some((width, colour)))
                }
                Shape::Triangle { corners, colour } => {
                    (Polygon::new().set("points", list(&corners)).into(), Some(colour), None)
                }
                Shape::Label(label @ Label { text, size, bold, colour, .. }) => {
                    let baseline = at(label.baseline());
                    (
                        words(text.to_string(), baseline, size * cell, bold).set("text-anchor", "middle").into(),
                        Some(colour),
                        None,
                    )
                }
                Shape::Raster { .. } => unreachable!("cells are drawn singly at full detail"),
            };
            if let Some(attributes) = node.get_attributes_mut() {
                attributes.insert("fill".into(), fill.map_or("none".into(), |colour| colour.to_string()).into());
                if let Some((width, colour)) = stroke {
                    attributes.insert("stroke".into(), colour.to_string().into());
                    attributes.insert("stroke-width".into(), length(width).into());
                }
            }
            self.svg.append(node);
        }
    }
}

fn words(text: String, baseline: Point, size: f32, bold: bool) -> Text {
    let text = Text::new(text).set("x", short(baseline.x)).set("y", short(baseline.y)).set("font-size", short(size));
    if bold { text.set("font-weight", 600) } else { text }
}
