//! A PDF file whose pages are SVG drawings.

use krilla::page::PageSettings;
use krilla_svg::{SurfaceExt, SvgSettings};
use resvg::usvg;

use super::{PictureError, failed};

#[derive(Default)]
pub(super) struct Pdf(krilla::Document);

impl Pdf {
    /// A unit of the drawing is a point on the page.
    pub(super) fn add_page(&mut self, tree: &usvg::Tree) -> Result<(), PictureError> {
        let size = krilla::geom::Size::from_wh(tree.size().width(), tree.size().height());
        let size = size.ok_or_else(|| failed("no paper size"))?;
        self.0.start_page_with(PageSettings::new(size)).surface().draw_svg(tree, size, SvgSettings::default());
        Ok(())
    }

    pub(super) fn finish(self) -> Result<Vec<u8>, PictureError> {
        self.0.finish().map_err(failed)
    }
}
