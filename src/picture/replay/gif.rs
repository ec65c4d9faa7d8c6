//! Slides as an animated GIF. Each frame holds only what has changed since the one before.

use std::collections::HashMap;
use std::sync::LazyLock;

use itertools::{Itertools, MinMaxResult};
use rayon::prelude::*;
use resvg::tiny_skia::Pixmap;

use super::slide::{HEIGHT, WIDTH};
use crate::picture::{PictureError, THEME, failed};
use crate::scene::Colour;

const UNCHANGED: u8 = u8::MAX;

/// A slide has only the theme's inks, blended at their edges with its few grounds. So one palette
/// serves all slides, with no search for it.
static PALETTE: LazyLock<Vec<Colour>> = LazyLock::new(|| {
    let grounds = [THEME.backdrop, THEME.ribbon, THEME.control, THEME.good];
    let inks = [
        THEME.text,
        THEME.accent,
        THEME.good,
        THEME.bad,
        THEME.greedy,
        THEME.cursor,
        THEME.edge,
        THEME.ribbon,
        THEME.tile,
    ];
    let blend = |(ground, ink, step): (Colour, Colour, u8)| ground.mix(ink, f32::from(step) / 7.0);
    let blends = itertools::iproduct!(grounds, inks, 0..=7).map(blend);
    blends.unique_by(|colour| colour.0).take(UNCHANGED.into()).collect()
});

pub(super) struct Animation {
    encoder: gif::Encoder<Vec<u8>>,
    /// The last frame, as indices into the palette.
    shown: Vec<u8>,
}

impl Animation {
    pub(super) fn new() -> Result<Self, PictureError> {
        let mut palette: Vec<u8> = PALETTE.iter().flat_map(|colour| colour.0).collect();
        palette.resize(3 * 256, 0);
        let mut encoder = gif::Encoder::new(Vec::new(), WIDTH as u16, HEIGHT as u16, &palette).map_err(failed)?;
        encoder.set_repeat(gif::Repeat::Infinite).map_err(failed)?;
        Ok(Self { encoder, shown: vec![UNCHANGED; (WIDTH * HEIGHT) as usize] })
    }

    /// Adds pictures, each with the seconds for which it is shown.
    pub(super) fn add(&mut self, pictures: &[(Pixmap, f32)]) -> Result<(), PictureError> {
        let mut images = vec![std::mem::take(&mut self.shown)];
        images.par_extend(pictures.par_iter().map(|(pixmap, _)| indexed(pixmap)));
        let frames =
            images.par_windows(2).zip(pictures).map(|(pair, &(_, seconds))| frame(&pair[0], &pair[1], seconds));
        for frame in frames.collect::<Vec<_>>() {
            self.encoder.write_lzw_pre_encoded_frame(&frame).map_err(failed)?;
        }
        self.shown = images.pop().unwrap_or_default();
        Ok(())
    }

    pub(super) fn finish(self) -> Result<Vec<u8>, PictureError> {
        self.encoder.into_inner().map_err(failed)
    }
}

fn indexed(pixmap: &Pixmap) -> Vec<u8> {
    let nearest = |pixel: &[u8; 4]| {
        let distance =
            |colour: &Colour| colour.0.iter().zip(pixel).map(|(a, b)| u32::from(a.abs_diff(*b)).pow(2)).sum::<u32>();
        PALETTE.iter().position_min_by_key(distance).unwrap_or(0) as u8
    };
    let mut known: HashMap<[u8; 4], u8> = HashMap::new();
    let mut indices = Vec::with_capacity(pixmap.pixels().len());
    for run in pixmap.data().as_chunks::<4>().0.chunk_by(|a, b| a == b) {
        indices.resize(indices.len() + run.len(), *known.entry(run[0]).or_insert_with_key(nearest));
    }
    indices
}

/// The rows that differ, with the pixels that do not left transparent.
fn frame(before: &[u8], after: &[u8], seconds: f32) -> gif::Frame<'static> {
    let width = WIDTH as usize;
    let rows = match before.chunks(width).zip(after.chunks(width)).positions(|(old, new)| old != new).minmax() {
        MinMaxResult::MinMax(first, last) => first..last + 1,
        MinMaxResult::OneElement(row) => row..row + 1,
        MinMaxResult::NoElements => 0..1,
    };
    let pixels = rows.start * width..rows.end * width;
    let changes =
        before[pixels.clone()].iter().zip(&after[pixels]).map(|(old, &new)| if *old == new { UNCHANGED } else { new });
    let mut frame = gif::Frame {
        delay: (seconds * 100.0) as u16,
        transparent: Some(UNCHANGED),
        top: rows.start as u16,
        width: width as u16,
        height: rows.len() as u16,
        buffer: changes.collect(),
        ..gif::Frame::default()
    };
    frame.make_lzw_pre_encoded();
    frame
}
