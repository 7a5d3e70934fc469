//! The cells of a hexagonal rule, where they are large.
//!
//! A hexagon is as wide as a square cell would be. Its upright sides are two thirds of a row long, and its tips
//! reach a sixth into the next row.

use super::palette::{GRID_LINE, Ink, ink_of};
use crate::raster::{Layout, Raster};

/// From a hexagon's middle, in sixths of a dot, clockwise from the top.
const CORNERS: [[f64; 2]; 6] =
    [[0.0, -4.0], [3.0, -2.0], [3.0, 2.0], [0.0, 4.0], [-3.0, 2.0], [-3.0, -2.0]];

#[derive(Clone, Copy)]
pub(super) struct Hexagons<'a> {
    pub raster: &'a Raster,
    pub layout: &'a Layout,
    /// As [`Layout::hidden`].
    pub hidden: [usize; 2],
    pub has_lines: bool,
}

pub(super) struct Hexagon {
    pub ink: Ink,
    /// In pixels.
    pub corners: [[f64; 2]; 6],
}

impl Hexagons<'_> {
    /// Those that may be seen on the board.
    pub fn all(self) -> impl Iterator<Item = Hexagon> {
        let size = self.layout.dot_size;
        self.raster.rows().enumerate().flat_map(move |(row, dots)| {
            let left = self.hidden[0] + self.layout.shift_of(row);
            let seen = dots
                .iter()
                .enumerate()
                .take((left + self.layout.board[0]).div_ceil(size))
                .skip(left / size);
            seen.map(move |(column, &dot)| {
                let place = |dots: usize, sixths: f64, hidden: usize| {
                    (dots as f64 + 0.5 + sixths / 6.0) * size as f64 - hidden as f64
                };
                Hexagon {
                    ink: ink_of(dot),
                    corners: CORNERS
                        .map(|[x, y]| [place(column, x, left), place(row, y, self.hidden[1])]),
                }
            })
        })
    }

    /// A line lies where a pixel is in another hexagon than the one before it, or the one above.
    pub fn paint(self, picture: &mut [Ink]) {
        let [width, height] = self.layout.board;
        let mut above = Vec::from_iter((0..width).map(|x| self.dot_at(x, 0)));
        for (y, pixels) in picture.chunks_mut(width).take(height).enumerate() {
            let mut before = self.dot_at(0, y);
            for (x, (pixel, above)) in pixels.iter_mut().zip(&mut above).enumerate() {
                let dot @ [column, row] = self.dot_at(x, y);
                let is_line = self.has_lines && (dot != before || dot != *above);
                *pixel = if is_line { GRID_LINE } else { ink_of(self.raster.dot(column, row)) };
                (before, *above) = (dot, dot);
            }
        }
    }

    /// The column and the row of the hexagon that a pixel is in.
    fn dot_at(self, x: usize, y: usize) -> [usize; 2] {
        let (size, y) = (self.layout.dot_size, y + self.hidden[1]);
        let along = |row: usize| x + self.hidden[0] + self.layout.shift_of(row);
        // In half pixels, from the middle of the square that holds it.
        let [across, down] =
            [along(y / size), y].map(|at| 2 * (at % size) as i64 + 1 - size as i64);
        let is_cut_off = 2 * across.abs() + 3 * down.abs() > 4 * size as i64;
        let row =
            (y / size).wrapping_add_signed(if is_cut_off { down.signum() as isize } else { 0 });
        [along(row) / size, row]
    }
}
