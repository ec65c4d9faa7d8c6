//! Numbered `.in` and `.out` files, in a zip or a folder, as judges take them.

mod read;
mod write;

pub use read::{NamedTest, inputs, read};
pub(crate) use write::{check_folder, files, zip};

use std::path::Path;

/// Whether `path` ends in one of these, in either case.
fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    path.extension().is_some_and(|own| extensions.iter().any(|wanted| own.eq_ignore_ascii_case(wanted)))
}

const OUTPUT_EXTENSIONS: &[&str] = &["out", "ans"];

fn is_part_of_a_test(path: &Path) -> bool {
    // macOS leaves a hidden twin of each file in a zip.
    let is_hidden = crate::storage::file_name(path).starts_with('.');
    !is_hidden && (has_extension(path, &["in"]) || has_extension(path, OUTPUT_EXTENSIONS))
}
