//! The cells: their tiles and their text.

use super::detail::LEGIBLE;
use super::{Colour, Label, Point, Scene, Shape, Text, Theme, View, path};
use crate::puzzle::{Area, Cell, Kind, Pos};
use crate::solve::Share;

/// Below this many points a side, cells are drawn as one raster.
const TILE_SIZE: f32 = 9.0;
/// The most colours in a raster, which bounds a frame's work on any board.
const RASTER_SAMPLES: usize = 130_000;
const HEAT_SHADES: usize = 64;

pub(super) struct Painter<'a> {
    scene: &'a Scene<'a>,
    view: View,
    theme: &'a Theme,
    /// The path has too many moves in view to draw, so it colours its cells instead.
    tints_path: bool,
    heat_shades: Vec<Colour>,
}

impl<'a> Painter<'a> {
    pub(super) fn new(scene: &'a Scene, view: View, theme: &'a Theme, tints_path: bool) -> Self {
        let shades = if scene.heat.is_some() { 0..HEAT_SHADES } else { 0..0 };
        let heat_shades = shades.map(|shade| theme.heat(shade as f32 / (HEAT_SHADES - 1) as f32)).collect();
        Self { scene, view, theme, tints_path, heat_shades }
    }

    pub(super) fn push_tiles(&self, shapes: &mut Vec<Shape>) {
        let View { visible, cell_size } = self.view;
        if cell_size < TILE_SIZE {
            let outline = Some((1.0 / cell_size, self.theme.muted));
            let edge = Shape::Tile {
                area: self.scene.board.size().area(),
                inset: -1.0 / cell_size,
                rounding: 0.0,
                fill: None,
                outline,
            };
            return shapes.extend([self.raster(), edge]);
        }
        let detailed = self.view.is_detailed();
        let inset = (0.5 / cell_size).max(0.025);
        let tile = |area, inset, fill, outline| Shape::Tile {
            area,
            inset,
            rounding: if detailed { 0.1 } else { 0.0 },
            fill,
            outline,
        };
        if !detailed && self.scene.shows_holes {
            // Dark tiles are lighter than what parts them.
            let lines = if self.theme.is_dark { self.theme.panel } else { self.theme.edge };
            shapes.push(tile(visible, -inset, Some(lines), None));
        }
        for pos in visible.positions() {
            if !self.scene.shows_holes && self.scene.board.get(pos).is_empty() {
                // A jump's length counts the holes that it clears, so there they keep a dot.
                let dot = Shape::Disc { centre: Point::centre_of(pos), radius: 0.04, colour: self.theme.edge };
                shapes.extend((self.scene.board.reach() > 1).then_some(dot));
                continue;
            }
            // Coverage shows as a shape too: a frame for all of the best paths, a dot for some.
            let share = self.share(pos).filter(|_| detailed);
            let (inset, outline) = match share {
                Some(Share::All) => (0.01, Some((0.04, self.theme.good))),
                _ => (inset, detailed.then_some((1.0 / cell_size, self.theme.edge))),
            };
            shapes.push(tile(pos.into(), inset, Some(self.fill(pos, self.scene.board.get(pos))), outline));
            if share == Some(Share::Some) {
                let centre = Point::corner_of(pos) + Point::new(0.85, 0.15);
                shapes.push(Shape::Disc { centre, radius: 0.05, colour: self.theme.good });
            }
        }
    }

    fn raster(&self) -> Shape {
        let visible = self.view.visible;
        let stride = (visible.size().cells() as f32 / RASTER_SAMPLES as f32).sqrt().ceil() as usize;
        // Samples keep to fixed cells, so that the picture does not shimmer while it is panned.
        let first = Pos::new(visible.first().row() / stride * stride, visible.first().col() / stride * stride);
        let area = Area::between(first, visible.last());
        let width = area.cols().len().div_ceil(stride);
        let mut colours = Vec::with_capacity(width * area.rows().len().div_ceil(stride));
        for row in area.rows().step_by(stride) {
            let cells = self.scene.board.grid().row(row);
            colours.extend(area.cols().step_by(stride).map(|col| self.fill(Pos::new(row, col), cells[col])));
        }
        Shape::Raster { first, stride, width, colours }
    }

    #[inline]
    fn share(&self, pos: Pos) -> Option<Share> {
        self.scene.coverage.map(|coverage| coverage.get(pos))
    }

    #[inline(always)]
    fn fill(&self, pos: Pos, cell: Cell) -> Colour {
        let scene = self.scene;
        let theme = self.theme;
        let Some(value) = cell.value() else { return theme.backdrop };
        let mut fill = match self.heat_at(pos) {
            Some((_, colour)) => colour,
            None if self.view.shows_text() => theme.tile,
            // With no room for text, a shade hints at what the cell holds.
            None => theme.tile.mix(theme.muted, 0.45 * shade(value, scene.board.kind())),
        };
        match self.share(pos).filter(|_| scene.heat.is_none() || !self.view.is_detailed()) {
            Some(Share::Some) => fill = fill.mix(theme.good, 0.14),
            Some(Share::All) => fill = fill.mix(theme.good, 0.3),
            _ => {}
        }
        if self.tints_path
            && let Some((step, (_, shown))) = scene.step_at(pos).zip(scene.path)
        {
            fill = fill.mix(
                theme.ribbon.mix(theme.accent, 0.7 * step as f32 / shown as f32),
                if scene.heat.is_some() { 0.35 } else { 0.9 },
            );
        }
        // With no room for a badge, a tint shows that the cell has one.
        if !self.view.is_detailed() && self.badge(pos).is_some() {
            fill = fill.mix(theme.good, 0.3);
        }
        if scene.same_value == Some(cell) {
            fill = fill.mix(theme.cursor, 0.2);
        }
        if scene.selection.is_some_and(|area| area.contains(pos)) { fill.mix(theme.cursor, 0.18) } else { fill }
    }

    #[inline]
    fn badge(&self, pos: Pos) -> Option<u64> {
        self.scene.badges.as_ref().and_then(|badge_at| badge_at(pos))
    }

    pub(super) fn push_badges(&self, shapes: &mut Vec<Shape>) {
        let cells = self.view.visible.positions().filter(|_| self.view.is_detailed() && self.scene.badges.is_some());
        let mut labels = Vec::new();
        for (pos, value) in cells.filter_map(|pos| Some((pos, self.badge(pos)?))) {
            let text = Text::Number(value);
            let size = (8.0 / self.view.cell_size).max(0.19).min(0.8 / text.width());
            let pill = Point::new((text.width() + 0.5) * size, 1.15 * size);
            let centre = Point::corner_of(pos) + Point::new(0.96, 0.96) - pill * 0.5;
            if size * self.view.cell_size >= LEGIBLE {
                labels.push(Shape::Label(Label { centre, text, size, bold: true, colour: self.theme.on_accent }));
            }
            shapes.push(Shape::Patch { centre, size: pill, rounding: 0.4 * size, colour: self.theme.good });
        }
        shapes.append(&mut labels);
    }

    #[inline(always)]
    fn heat_at(&self, pos: Pos) -> Option<(u64, Colour)> {
        let heat = self.scene.heat.as_ref()?;
        let value = (heat.value_at)(pos)?;
        let (lowest, highest) = heat.range;
        let fraction = value.saturating_sub(lowest) as f32 / highest.saturating_sub(lowest).max(1) as f32;
        Some((value, self.heat_shades[((fraction * HEAT_SHADES as f32) as usize).min(HEAT_SHADES - 1)]))
    }

    pub(super) fn push_labels(&self, shapes: &mut Vec<Shape>) {
        let scene = self.scene;
        let theme = self.theme;
        let cell_size = self.view.cell_size;
        if !self.view.shows_text() {
            return;
        }
        let small_size = (7.5 / cell_size).max(0.16);
        // Labels follow all patches, so that the canvas can draw the patches in one go.
        let mut labels = Vec::new();
        let mut push = |centre, text: Text, size: f32, bold, colour, ground: Option<Colour>| {
            if size * cell_size >= LEGIBLE {
                shapes.extend(ground.map(|colour| Shape::Patch {
                    centre,
                    rounding: 0.0,
                    size: Point::new(text.width() * size, size),
                    colour,
                }));
                labels.push(Shape::Label(Label { centre, text, size, bold, colour }));
            }
        };
        for pos in self.view.visible.positions() {
            let Some(own) = Text::of(scene.board.get(pos), scene.board.kind()) else { continue };
            let step = scene.step_at(pos);
            let heat = self.heat_at(pos);
            let on_heat = heat.map(|(_, ground)| Theme::ink_on(ground));
            let colour = match step {
                Some(_) if !self.tints_path && path::is_under(own, self.view) => theme.text,
                None if scene.path.is_some() && scene.dims_other_cells => on_heat.unwrap_or(theme.muted),
                _ => on_heat.unwrap_or(theme.text),
            };
            // A long number reaches the arcs and the ring, so it gets a patch of its tile behind it.
            let ground = || {
                if step.is_some() && !self.tints_path {
                    path::wide_fill(theme)
                } else {
                    self.fill(pos, scene.board.get(pos))
                }
            };
            let patch = (!path::is_under(own, self.view)).then(ground);
            push(Point::centre_of(pos), own, self.view.text_size(own), step.is_some(), colour, patch);
            if !self.view.is_detailed() {
                continue;
            }
            // Arcs pass through the corners, so the small print there needs a patch too.
            let corner_patch = (scene.board.reach() > 1 && scene.path.is_some())
                .then(|| patch.unwrap_or_else(|| self.fill(pos, scene.board.get(pos))));
            if let Some(step) = step.filter(|_| scene.step_numbers) {
                let text = Text::Number(step as u64 + 1);
                let size = small_size.min(0.8 / text.width());
                let centre = Point::corner_of(pos) + Point::new(0.06 + text.width() * size / 2.0, 0.07 + size / 2.0);

                push(centre, text, size, true, on_heat.unwrap_or(theme.accent), corner_patch);
            }
            if let Some(((value, _), colour)) = heat.zip(on_heat) {
                let text = Text::Number(value);
                let size = (8.5 / cell_size).max(0.21).min(0.84 / text.width());
                push(
                    Point::corner_of(pos) + Point::new(0.93 - text.width() * size / 2.0, 0.93 - size / 2.0),
                    text,
                    size,
                    false,
                    colour,
                    corner_patch,
                );
            }
        }
        shapes.append(&mut labels);
    }
}

/// From 0 to 1, rising with `value`. It needs no pass over the board for the largest.
#[inline]
fn shade(value: u32, kind: Kind) -> f32 {
    match kind {
        Kind::Letters => value as f32 / 25.0,
        Kind::Numbers if value <= 100 => value as f32 / 100.0,
        Kind::Numbers => value as f32 / (2_u64 << value.ilog2()) as f32,
    }
}
