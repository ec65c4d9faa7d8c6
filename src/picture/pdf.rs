//! A PDF file whose pages are SVG drawings. A unit of a drawing is a point on the page.

use krilla::geom::Size;
use krilla::graphic::Graphic;
use krilla::page::PageSettings;
use krilla_svg::{SurfaceExt, SvgSettings};
use resvg::usvg;

use super::{PictureError, failed};

#[derive(Default)]
pub(super) struct Pdf(krilla::Document);

/// A drawing under several pages, which the file holds only once.
pub(super) enum Background {
    New(Box<usvg::Tree>),
    Stored(Graphic),
}

impl Pdf {
    pub(super) fn add_page(
        &mut self,
        tree: &usvg::Tree,
        background: Option<&mut Background>,
    ) -> Result<(), PictureError> {
        let size = Size::from_wh(tree.size().width(), tree.size().height()).ok_or_else(|| failed("no paper size"))?;
        let mut page = self.0.start_page_with(PageSettings::new(size));
        let mut surface = page.surface();
        if let Some(background) = background {
            if let Background::New(tree) = background {
                let mut builder = surface.stream_builder();
                builder.surface().draw_svg(tree, size, SvgSettings::default());
                *background = Background::Stored(Graphic::new(builder.finish(), false));
            }
            if let Background::Stored(graphic) = background {
                surface.draw_graphic(graphic.clone());
            }
        }
        surface.draw_svg(tree, size, SvgSettings::default());
        Ok(())
    }

    pub(super) fn finish(self) -> Result<Vec<u8>, PictureError> {
        self.0.finish().map_err(failed)
    }
}
