//! PNG files, and the width that someone may choose for one.

use std::io::Write;
use std::ops::RangeInclusive;
use std::str::FromStr;

use resvg::tiny_skia::Pixmap;

use super::{PictureError, failed};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PixelWidth(u32);

impl PixelWidth {
    pub const RANGE: RangeInclusive<u32> = 100..=16_000;

    pub fn new(pixels: u32) -> Option<Self> {
        Self::RANGE.contains(&pixels).then_some(Self(pixels))
    }

    pub fn get(self) -> u32 {
        self.0
    }
}

impl FromStr for PixelWidth {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let expected = || format!("expected a width from {} to {} pixels", Self::RANGE.start(), Self::RANGE.end());
        text.parse().ok().and_then(Self::new).ok_or_else(expected)
    }
}

/// An opaque pixmap as a PNG file.
pub fn encode_png(pixmap: &Pixmap) -> Result<Vec<u8>, PictureError> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, pixmap.width(), pixmap.height());
    encoder.set_color(png::ColorType::Rgb);
    // The usual level takes seconds on a large picture, for a file that is little smaller.
    encoder.set_deflate_compression(png::DeflateCompression::Level(2));
    encoder.set_filter(png::Filter::Up);
    let mut writer = encoder.write_header().map_err(failed)?;
    let mut stream = writer.stream_writer().map_err(failed)?;
    for line in pixmap.data().as_chunks::<4>().0.chunks_exact(pixmap.width() as usize) {
        let colours: Vec<[u8; 3]> = line.iter().map(|&[red, green, blue, _]| [red, green, blue]).collect();
        stream.write_all(colours.as_flattened()).map_err(failed)?;
    }
    stream.finish().map_err(failed)?;
    writer.finish().map_err(failed)?;
    Ok(bytes)
}
