//! Paints a scene's shapes as pixels.
//!
//! A board repeats the same few outlines thousands of times. So each is rasterised once, into a mask
//! that is then stamped wherever it recurs.

use std::collections::HashMap;

use resvg::tiny_skia::{self, FillRule, LineJoin, Mask, Path, PathBuilder, Pixmap, Stroke, Transform};
use ttf_parser::Face;

use crate::scene::{Colour, FONTS, Label, Point, Shape};

/// Outlines are placed to this fraction of a pixel.
const SUBPIXELS: f32 = 4.0;

/// An outline, in subpixels from the corner of the pixel that it is stamped at.
#[derive(Clone, PartialEq, Eq, Hash)]
enum Outline {
    Rectangle { corner: [i32; 2], size: [i32; 2], rounding: i32 },
    Line(Vec<[i32; 2]>),
    Polygon(Vec<[i32; 2]>),
    Glyph { character: char, bold: bool, baseline: [i32; 2], size: i32 },
}

/// A mask, and where its corner lies from that pixel.
struct Stamp {
    mask: Mask,
    offset: [i32; 2],
}

pub(super) struct Painter {
    /// The regular face and the bold one.
    faces: [Face<'static>; 2],
    /// By outline and the width of its stroke, if it is not filled.
    stamps: HashMap<(Outline, Option<i32>), Option<Stamp>>,
}

impl Painter {
    pub(super) fn new() -> Self {
        let faces = FONTS.map(|font| Face::parse(font, 0).expect("the bundled fonts are sound"));
        Self { faces, stamps: HashMap::new() }
    }

    /// Paints `shapes` with the board's corner at `origin`, and `cell` pixels to a cell.
    pub(super) fn paint(&mut self, pixmap: &mut Pixmap, shapes: &[Shape], origin: Point, cell: f32) {
        let mut canvas = Canvas { painter: self, pixmap, origin, cell };
        for shape in shapes {
            canvas.shape(shape);
        }
    }

    fn path(faces: &[Face; 2], outline: &Outline) -> Option<Path> {
        let mut path = PathBuilder::new();
        match *outline {
            Outline::Rectangle { corner, size, rounding } => {
                push_rounded(&mut path, corner.map(pixels), size.map(pixels), pixels(rounding));
            }
            Outline::Line(ref points) | Outline::Polygon(ref points) => {
                let [x, y] = points.first()?.map(pixels);
                path.move_to(x, y);
                for &[x, y] in &points[1..] {
                    path.line_to(pixels(x), pixels(y));
                }
            }
            Outline::Glyph { character, bold, baseline: [x, y], size } => {
                let face = &faces[usize::from(bold)];
                face.outline_glyph(face.glyph_index(character)?, &mut GlyphPen(&mut path))?;
                let scale = pixels(size) / f32::from(face.units_per_em());
                return path.finish()?.transform(Transform::from_row(scale, 0.0, 0.0, -scale, pixels(x), pixels(y)));
            }
        }
        path.finish()
    }

    fn stamp(&mut self, outline: Outline, stroke: Option<i32>) -> Option<&Stamp> {
        let rasterise = |(outline, _): &(Outline, _)| {
            let mut path = Self::path(&self.faces, outline)?;
            if let Some(width) = stroke {
                path = path
                    .stroke(&Stroke { width: pixels(width), line_join: LineJoin::Round, ..Stroke::default() }, 1.0)?;
            }
            let bounds = path.bounds().round_out()?;
            let mut mask = Mask::new(bounds.width(), bounds.height())?;
            mask.fill_path(
                &path,
                FillRule::Winding,
                true,
                Transform::from_translate(-bounds.x() as f32, -bounds.y() as f32),
            );
            Some(Stamp { mask, offset: [bounds.x(), bounds.y()] })
        };
        self.stamps.entry((outline, stroke)).or_insert_with_key(rasterise).as_ref()
    }
}

/// A painter at work on one board.
struct Canvas<'a> {
    painter: &'a mut Painter,
    pixmap: &'a mut Pixmap,
    origin: Point,
    cell: f32,
}

/// A fill, and a stroke with its width in cells.
type Style = (Option<Colour>, Option<(f32, Colour)>);

impl Canvas<'_> {
    fn shape(&mut self, shape: &Shape) {
        let square =
            |centre: Point, radius: f32| (centre - Point::new(radius, radius), Point::new(radius, radius) * 2.0);
        match *shape {
            Shape::Tile { area, inset, rounding, fill, outline } => {
                let inset = Point::new(inset, inset);
                let size = Point::new(area.cols().len() as f32, area.rows().len() as f32) - inset * 2.0;
                self.rectangle((Point::corner_of(area.first()) + inset, size), rounding, (fill, outline));
            }
            Shape::Raster { first, stride, width, ref colours } => {
                let size = Point::new(1.0, 1.0) * stride as f32;
                for (index, &colour) in colours.iter().enumerate() {
                    let corner = Point::new((index % width) as f32, (index / width) as f32) * stride as f32;
                    self.rectangle((Point::corner_of(first) + corner, size), 0.0, (Some(colour), None));
                }
            }
            Shape::Patch { centre, size, rounding, colour } => {
                self.rectangle((centre - size * 0.5, size), rounding, (Some(colour), None))
            }
            Shape::Disc { centre, radius, colour } => {
                self.rectangle(square(centre, radius), radius, (Some(colour), None))
            }
            Shape::Ring { centre, radius, width, colour } => {
                self.rectangle(square(centre, radius), radius, (None, Some((width, colour))));
            }
            Shape::Line { ref points, width, colour } => {
                self.through(points, Outline::Line, (None, Some((width, colour))))
            }
            Shape::Triangle { ref corners, colour } => self.through(corners, Outline::Polygon, (Some(colour), None)),
            Shape::Label(label) => self.label(label),
        }
    }

    fn rectangle(&mut self, (corner, size): (Point, Point), rounding: f32, style: Style) {
        let pixel = self.pixel(corner);
        let size = [self.length(size.x), self.length(size.y)];
        let outline = Outline::Rectangle { corner: self.offset(corner, pixel), size, rounding: self.length(rounding) };
        self.draw(outline, pixel, style);
    }

    fn through(&mut self, points: &[Point], outline: fn(Vec<[i32; 2]>) -> Outline, style: Style) {
        let Some(&first) = points.first() else { return };
        let pixel = self.pixel(first);
        self.draw(outline(points.iter().map(|&point| self.offset(point, pixel)).collect()), pixel, style);
    }

    fn label(&mut self, label: Label) {
        let Label { text, size, bold, colour, .. } = label;
        let face = &self.painter.faces[usize::from(bold)];
        let advance = |character| {
            let units = face.glyph_index(character).and_then(|glyph| face.glyph_hor_advance(glyph)).unwrap_or(0);
            size * f32::from(units) / f32::from(face.units_per_em())
        };
        let glyphs: Vec<(char, f32)> =
            text.to_string().chars().map(|character| (character, advance(character))).collect();
        let width: f32 = glyphs.iter().map(|(_, advance)| advance).sum();
        let mut pen = label.baseline() - Point::new(width / 2.0, 0.0);
        for (character, advance) in glyphs {
            let pixel = self.pixel(pen);
            let outline =
                Outline::Glyph { character, bold, baseline: self.offset(pen, pixel), size: self.length(size) };
            self.draw(outline, pixel, (Some(colour), None));
            pen.x += advance;
        }
    }

    fn draw(&mut self, outline: Outline, pixel: [i32; 2], (fill, stroke): Style) {
        let fill = fill.map(|colour| (None, colour));
        let stroke = stroke.map(|(width, colour)| (Some(self.length(width)), colour));
        for (width, colour) in [fill, stroke].into_iter().flatten() {
            if let Some(stamp) = self.painter.stamp(outline.clone(), width) {
                blend(self.pixmap, stamp, pixel, colour);
            }
        }
    }

    /// The pixel that holds `point`.
    fn pixel(&self, point: Point) -> [i32; 2] {
        let Point { x, y } = self.origin + point * self.cell;
        [x.floor() as i32, y.floor() as i32]
    }

    /// How many subpixels `point` lies from the corner of `pixel`.
    fn offset(&self, point: Point, [left, top]: [i32; 2]) -> [i32; 2] {
        let Point { x, y } = self.origin + point * self.cell - Point::new(left as f32, top as f32);
        [(x * SUBPIXELS).round() as i32, (y * SUBPIXELS).round() as i32]
    }

    fn length(&self, cells: f32) -> i32 {
        (cells * self.cell * SUBPIXELS).round() as i32
    }
}

fn pixels(subpixels: i32) -> f32 {
    subpixels as f32 / SUBPIXELS
}

/// Mixes `colour` into an opaque pixmap, as far as the stamp covers each pixel.
fn blend(pixmap: &mut Pixmap, Stamp { mask, offset }: &Stamp, [x, y]: [i32; 2], colour: Colour) {
    let (left, top) = (x + offset[0], y + offset[1]);
    let (width, height) = (pixmap.width() as usize, pixmap.height() as usize);
    let lines =
        pixmap.data_mut().as_chunks_mut::<4>().0.chunks_exact_mut(width).skip(top.clamp(0, height as i32) as usize);
    let stamped = mask.data().chunks_exact(mask.width() as usize).skip(top.min(0).unsigned_abs() as usize);
    for (line, shares) in lines.zip(stamped) {
        let line = &mut line[left.clamp(0, width as i32) as usize..];
        for (pixel, &share) in line.iter_mut().zip(shares.iter().skip(left.min(0).unsigned_abs() as usize)) {
            match share {
                0 => {}
                u8::MAX => pixel[..3].copy_from_slice(&colour.0),
                _ => {
                    let mixed = Colour([pixel[0], pixel[1], pixel[2]]).mix(colour, f32::from(share) / 255.0);
                    pixel[..3].copy_from_slice(&mixed.0);
                }
            }
        }
    }
}

fn push_rounded(path: &mut PathBuilder, [left, top]: [f32; 2], [width, height]: [f32; 2], radius: f32) {
    // How far a cubic curve's handles stay from the corner, for it to pass for a quarter circle.
    const HANDLE: f32 = 0.448;
    let radius = radius.min(width / 2.0).min(height / 2.0);
    let (right, bottom) = (left + width, top + height);
    path.move_to(left + radius, top);
    // Clockwise: each corner, and the direction in which the outline comes to it.
    for (x, y, across, down) in
        [(right, top, 1.0, 0.0), (right, bottom, 0.0, 1.0), (left, bottom, -1.0, 0.0), (left, top, 0.0, -1.0)]
    {
        let before = |distance: f32| tiny_skia::Point::from_xy(x - across * distance, y - down * distance);
        let after = |distance: f32| tiny_skia::Point::from_xy(x - down * distance, y + across * distance);
        let [start, first, second, end] =
            [before(radius), before(radius * HANDLE), after(radius * HANDLE), after(radius)];
        path.line_to(start.x, start.y);
        path.cubic_to(first.x, first.y, second.x, second.y, end.x, end.y);
    }
    path.close();
}

struct GlyphPen<'a>(&'a mut PathBuilder);

impl ttf_parser::OutlineBuilder for GlyphPen<'_> {
    fn move_to(&mut self, x: f32, y: f32) {
        self.0.move_to(x, y);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.0.line_to(x, y);
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        self.0.quad_to(x1, y1, x, y);
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        self.0.cubic_to(x1, y1, x2, y2, x, y);
    }

    fn close(&mut self) {
        self.0.close();
    }
}
