//! A scene's shapes as egui's.

use std::collections::HashMap;
use std::sync::Arc;

use eframe::egui::{
    self, Color32, ColorImage, Galley, Mesh, Pos2, Rect, Stroke, StrokeKind, TextureHandle, TextureOptions, pos2, vec2,
};

use crate::editor::input::Camera;
use crate::scene::{Label, Point, Shape, Text};
use crate::ui::style::{colour, font};

#[derive(Default)]
pub(in crate::ui) struct ShapePainter {
    raster: Option<TextureHandle>,
}

impl ShapePainter {
    /// Paints `shapes` as `camera` sees them, on a canvas whose top left is `corner`.
    pub(in crate::ui) fn paint(&mut self, painter: &egui::Painter, shapes: &[Shape], camera: &Camera, corner: Pos2) {
        let scale = camera.view().cell_size;
        let at = |point: Point| {
            let Point { x, y } = camera.to_canvas(point);
            corner + vec2(x, y)
        };
        let stroke = |width: f32, ink| Stroke::new(width * scale, colour(ink));
        let mut painted = Vec::with_capacity(shapes.len());
        // Plain tiles share one mesh and equal labels one layout, which is several times quicker.
        let mut plain_tiles = Mesh::default();
        let mut galleys: HashMap<(Text, u16, bool), Arc<Galley>> = HashMap::new();

        for shape in shapes {
            let shape = match *shape {
                Shape::Tile { area, inset, rounding, fill, outline } => {
                    let corners =
                        (Point::corner_of(area.first()), Point::corner_of(area.last()) + Point::new(1.0, 1.0));
                    let rect = Rect::from_min_max(at(corners.0), at(corners.1)).shrink(inset * scale);
                    let fill = fill.map_or(Color32::TRANSPARENT, colour);
                    if rounding == 0.0 && outline.is_none() {
                        plain_tiles.add_colored_rect(rect, fill);
                        continue;
                    }
                    let outline = outline.map_or(Stroke::NONE, |(width, ink)| stroke(width, ink));
                    egui::epaint::RectShape::new(rect, rounding * scale, fill, outline, StrokeKind::Inside).into()
                }
                Shape::Raster { first, stride, width, ref colours } => {
                    let size = [width, colours.len() / width];
                    let texture = self
                        .upload(painter.ctx(), ColorImage::new(size, colours.iter().map(|&ink| colour(ink)).collect()));
                    let extent = vec2(size[0] as f32, size[1] as f32) * stride as f32 * scale;
                    let rect = Rect::from_min_size(at(Point::corner_of(first)), extent);
                    egui::Shape::image(texture, rect, Rect::from_min_max(Pos2::ZERO, pos2(1.0, 1.0)), Color32::WHITE)
                }
                Shape::Patch { centre, size, rounding, colour: ink } => {
                    let rect = Rect::from_center_size(at(centre), vec2(size.x, size.y) * scale);
                    if rounding == 0.0 {
                        plain_tiles.add_colored_rect(rect, colour(ink));
                        continue;
                    }
                    egui::Shape::rect_filled(rect, rounding * scale, colour(ink))
                }
                Shape::Disc { centre, radius, colour: ink } => {
                    egui::Shape::circle_filled(at(centre), radius * scale, colour(ink))
                }
                Shape::Ring { centre, radius, width, colour: ink } => {
                    egui::Shape::circle_stroke(at(centre), (radius - width / 2.0) * scale, stroke(width, ink))
                }
                Shape::Line { ref points, width, colour: ink } => {
                    egui::Shape::line(points.iter().map(|&point| at(point)).collect(), stroke(width, ink))
                }
                Shape::Triangle { corners, colour: ink } => {
                    egui::Shape::convex_polygon(corners.map(at).into(), colour(ink), Stroke::NONE)
                }
                Shape::Label(Label { centre, text, size, bold, colour: ink }) => {
                    // Whole sizes keep a zoom from filling the font atlas.
                    let size = (size * scale + 0.01) as u16;
                    let lay_out =
                        || painter.layout_no_wrap(text.to_string(), font(size.into(), bold), Color32::PLACEHOLDER);
                    let galley = Arc::clone(galleys.entry((text, size, bold)).or_insert_with(lay_out));
                    egui::Shape::galley(at(centre) - galley.size() / 2.0, galley, colour(ink))
                }
            };
            if !plain_tiles.is_empty() {
                painted.push(std::mem::take(&mut plain_tiles).into());
            }
            painted.push(shape);
        }
        painted.push(plain_tiles.into());
        painter.extend(painted);
    }

    fn upload(&mut self, ctx: &egui::Context, image: ColorImage) -> egui::TextureId {
        match &mut self.raster {
            Some(texture) => {
                texture.set(image, TextureOptions::NEAREST);
                texture.id()
            }
            None => self.raster.insert(ctx.load_texture("board", image, TextureOptions::NEAREST)).id(),
        }
    }
}
