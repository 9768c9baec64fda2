//! Reads a sheet by what its file holds, whatever its extension.

use encoding_rs::Encoding;

use super::grid::{Grid, HeadingLikeness};
use super::problem::{Origin, Problems};
use super::{delimited, text, workbook};

pub(super) fn is_archive(bytes: &[u8]) -> bool {
    bytes.starts_with(b"PK\x03\x04")
}

/// Reads a sheet by what it holds, whatever its extension: a grid for each tab, or for the `tab` that is named.
pub(super) fn read_grids(
    bytes: &[u8],
    origin: &Origin,
    tab: Option<&str>,
    encoding: Option<&'static Encoding>,
    likeness: HeadingLikeness,
    problems: &mut Problems,
) -> Option<Vec<Grid>> {
    if is_archive(bytes) {
        workbook::read(bytes, origin, tab, problems)
    } else if bytes.starts_with(b"\xd0\xcf\x11\xe0") {
        problems
            .error(origin, "this is an old .xls workbook, or one with a password")
            .advise("save it as .xlsx or .csv");
        None
    } else {
        Some(vec![delimited::read(&text::decode(bytes, encoding, origin, problems)?, origin, likeness, problems)?])
    }
}
