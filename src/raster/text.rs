//! A frame as text.

use std::io::{self, Write};

use super::dots::Raster;

/// `X` for a live cell and a space for any other. Lines keep their full width, so none is empty.
pub fn write_text(raster: &Raster, output: &mut dyn Write) -> io::Result<()> {
    raster.rows().try_for_each(|dots| {
        let marks = dots.iter().map(|dot| if dot.is_alive() { b'X' } else { b' ' });
        output.write_all(&marks.chain([b'\n']).collect::<Vec<_>>())
    })
}
