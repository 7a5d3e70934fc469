//! Makes sparse cells visible in a picture that has many cells to a pixel.

use std::ops::Range;

use super::dots::{Dot, Raster};

/// How far round a dot the others are counted. The wide count keeps a large field of ash even.
const NEAR: usize = 5;
const WIDE: usize = 40;

/// The live dots above and to the left of each corner of a dot.
struct SummedArea {
    sums: Vec<u32>,
    columns: usize,
    rows: usize,
}

impl SummedArea {
    fn of(raster: &Raster) -> Self {
        let (columns, rows) = (raster.viewport.columns, raster.viewport.rows);
        let mut sums = vec![0; columns + 1];
        for dots in raster.rows() {
            let (above, mut live) = (sums.len() - columns, 0);
            sums.push(0);
            for (column, dot) in dots.iter().enumerate() {
                live += u32::from(dot.is_alive());
                sums.push(sums[above + column] + live);
            }
        }
        Self { sums, columns, rows }
    }

    /// Within `reach` of a dot, at most one in so many is alive.
    fn rarity(&self, column: usize, row: usize, reach: usize) -> usize {
        let (across, down) =
            (span(column, 2 * reach + 1, self.columns), span(row, 2 * reach + 1, self.rows));
        let above = |row: usize| {
            let sums = &self.sums[row * (self.columns + 1)..];
            sums[across.end] - sums[across.start]
        };
        across.len() * down.len() / (above(down.end) - above(down.start)) as usize
    }
}

/// So many dots round one, as far as they are in the raster.
fn span(middle: usize, length: usize, most: usize) -> Range<usize> {
    middle.saturating_sub((length - 1) / 2)..(middle + length / 2 + 1).min(most)
}

impl Raster {
    /// A live dot with few others round it becomes a small square of the strongest shade.
    pub(crate) fn mark_sparse_dots(&mut self) {
        let (live, unmarked) = (SummedArea::of(self), self.dots.clone());
        let SummedArea { columns, rows, .. } = live;
        for at in (0..unmarked.len()).filter(|&at| unmarked[at].is_alive()) {
            let (column, row) = (at % columns, at / columns);
            let side = match live.rarity(column, row, WIDE) {
                10.. if live.rarity(column, row, NEAR) >= 30 => 3,
                16.. => 2,
                _ => continue,
            };
            for row in span(row, side, rows) {
                for dot in &mut self.dots[row * columns..][span(column, side, columns)] {
                    if *dot != Dot::OUTSIDE {
                        *dot = Dot::shade(Dot::DENSEST);
                    }
                }
            }
        }
    }
}
