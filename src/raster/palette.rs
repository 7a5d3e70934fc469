//! The colours of a picture, and its pixels.

use super::{
    dots::{Dot, Raster},
    layout::Layout,
};

/// A place in the palette.
pub(crate) type Ink = u8;

pub(crate) const DEAD: Ink = 0;
pub(crate) const BORDER: Ink = SURVIVOR;
const BORN: Ink = 1;
const SURVIVOR: Ink = 2;
const OUTSIDE: Ink = 3;
/// Transparent in a GIF, so that the frame before shows through.
pub(crate) const UNCHANGED: Ink = 4;
const FIRST_SHADE: Ink = 5;

/// Dark enough for a lone glider to show beside a dense core.
const LIGHTEST_SHADE: u16 = 176;

pub(crate) fn ink_of(dot: Dot) -> Ink {
    match dot {
        Dot::Dead => DEAD,
        Dot::Born => BORN,
        Dot::Survivor => SURVIVOR,
        Dot::Outside => OUTSIDE,
        Dot::Shade(shade) => FIRST_SHADE + shade,
    }
}

/// Red, green and blue, by ink.
pub(crate) fn palette() -> Vec<[u8; 3]> {
    let densest = u16::from(Dot::DENSEST);
    let grey = |shade| [(LIGHTEST_SHADE * (densest - shade) / densest) as u8; 3];
    [[255; 3], [0, 0, 255], [0; 3], [224; 3], [255; 3]]
        .into_iter()
        .chain((0..=densest).map(grey))
        .collect()
}

/// Row by row. A border takes the top row and left column of each cell, and the picture's last row
/// and column.
pub(crate) fn paint(raster: &Raster, layout: &Layout) -> Vec<Ink> {
    let mut picture = Vec::with_capacity(layout.width() * layout.height());
    let (size, border) = (layout.dot_size, vec![BORDER; layout.width()]);
    let mut pixels = border.clone();
    let inset = usize::from(layout.has_borders());
    for (top, dots) in (0..).step_by(size).zip(raster.rows()) {
        for (cell, &dot) in pixels.chunks_exact_mut(size).zip(dots) {
            cell[inset..].fill(ink_of(dot));
        }
        pixels[layout.width() - inset..].fill(BORDER);
        for y in top..top + size {
            let is_border = layout.has_borders() && (y == top || y + 1 == layout.height());
            picture.extend_from_slice(if is_border { &border } else { &pixels });
        }
    }
    picture
}
