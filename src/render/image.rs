//! One generation as pixels.

use std::ops::Range;

use super::{
    hexagons::Hexagons,
    label::Label,
    options::RenderOptions,
    palette::{DEAD, GRID_LINE, Ink, Theme, ink_of},
};
use crate::{
    error::Result,
    pattern::Pattern,
    raster::{Aim, Layout, PlaybackEnd, Raster, Region, Scene},
};

/// A picture in memory, in the colours of a [`Theme`]. Where a pixel has many cells, it is a shade of grey.
#[derive(Clone, Debug)]
pub struct Image {
    raster: Raster,
    pub(super) layout: Layout,
    /// As [`Layout::hidden`].
    hidden: [usize; 2],
    pub(super) theme: Theme,
    has_lines: bool,
    pub(super) label: Option<Label>,
}

/// Advances a pattern, and draws its last generation.
///
/// ```
/// use sparselife::{Pattern, render::{self, RenderOptions, Sizing}};
///
/// let mut options = RenderOptions::default();
/// (options.generations, options.sizing) = (1u32.into(), Sizing::Cell(1));
/// let image = render::draw(&Pattern::builtin("blinker")?, &options)?;
/// assert_eq!((image.width(), image.height()), (1, 3));
/// assert_eq!(image.to_rgb(), [0, 0, 255, 0, 0, 0, 0, 0, 255]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn draw(pattern: &Pattern, options: &RenderOptions) -> Result<Image> {
    options.check(pattern)?;
    let PlaybackEnd { scene, outcome, .. } = options.last_scene(pattern, true, &mut |_| {})?;
    outcome?;
    Image::alone(&scene, options.framing(pattern).region(scene.pattern.bounding_box()), options)
}

/// Pixels of one colour, from dots that lie side by side.
pub(super) struct Stripe {
    pub ink: Ink,
    pub across: Range<usize>,
    pub down: Range<usize>,
}

impl Image {
    /// With a layout of its own.
    pub(super) fn alone(scene: &Scene, region: Region, options: &RenderOptions) -> Result<Self> {
        let layout = options.layout(&region, &scene.pattern.rule, &[&scene.pattern.generation])?;
        Ok(Self::new(scene, &region.into(), layout, options))
    }

    pub(super) fn new(scene: &Scene, aim: &Aim, layout: Layout, options: &RenderOptions) -> Self {
        let mut raster = scene.raster(&layout.viewport(aim));
        if layout.level > 0 {
            raster.mark_sparse_dots();
        }
        let label = || Label::of(&scene.pattern.generation).expect("the layout has measured one");
        Self {
            raster,
            hidden: layout.hidden(aim),
            theme: options.theme,
            has_lines: options.grid_lines && layout.has_room_for_lines(),
            label: options.label.then(label),
            layout,
        }
    }

    /// In pixels.
    pub fn width(&self) -> usize {
        self.layout.width()
    }

    /// In pixels.
    pub fn height(&self) -> usize {
        self.layout.height()
    }

    /// Red, green and blue for each pixel, row by row.
    pub fn to_rgb(&self) -> Vec<u8> {
        let palette = self.theme.palette();
        self.paint().into_iter().flat_map(|ink| palette[usize::from(ink)]).collect()
    }

    /// All but the dead.
    pub(super) fn stripes(&self) -> impl Iterator<Item = Stripe> {
        let pixels = move |axis: usize, first: usize, count: usize, shift: usize| {
            let [start, end] = [first, first + count].map(|dot| {
                let pixel = (dot * self.layout.dot_size).saturating_sub(self.hidden[axis] + shift);
                pixel.min(self.layout.board[axis])
            });
            start..end
        };
        let stripes = self.raster.rows().enumerate().flat_map(move |(row, dots)| {
            dots.chunk_by(|a, b| a == b).scan(0, move |next, run| {
                let column = std::mem::replace(next, *next + run.len());
                let (across, down) =
                    (pixels(0, column, run.len(), self.layout.shift_of(row)), pixels(1, row, 1, 0));
                Some(Stripe { ink: ink_of(run[0]), across, down })
            })
        });
        stripes.filter(|at| at.ink != DEAD && !at.across.is_empty() && !at.down.is_empty())
    }

    /// `None` unless the cells are hexagons, and large enough to show it.
    pub(super) fn hexagons(&self) -> Option<Hexagons<'_>> {
        let Self { raster, layout, hidden, has_lines, .. } = self;
        (layout.slant.is_some() && layout.has_room_for_lines()).then_some(Hexagons {
            raster,
            layout,
            hidden: *hidden,
            has_lines: *has_lines,
        })
    }

    /// Along an axis: the first pixel of each cell, and both edges of the board.
    pub(super) fn grid_lines(&self, axis: usize) -> Vec<usize> {
        let (size, side) = (self.layout.dot_size, self.layout.board[axis]);
        let between = (size - self.hidden[axis] % size..side - 1).step_by(size);
        if self.has_lines { between.chain([0, side - 1]).collect() } else { Vec::new() }
    }

    /// Row by row.
    pub(super) fn paint(&self) -> Vec<Ink> {
        let mut picture = vec![DEAD; self.width() * self.height()];
        match self.hexagons() {
            Some(hexagons) => hexagons.paint(&mut picture),
            None => self.paint_squares(&mut picture),
        }
        self.label.iter().for_each(|label| label.paint(&self.layout, &mut picture));
        picture
    }

    fn paint_squares(&self, picture: &mut [Ink]) {
        let width = self.width();
        for Stripe { ink, across, down } in self.stripes() {
            down.for_each(|y| picture[y * width..][across.clone()].fill(ink));
        }
        let columns = self.grid_lines(0);
        for row in picture.chunks_mut(width).take(self.layout.board[1]) {
            columns.iter().for_each(|&x| row[x] = GRID_LINE);
        }
        for y in self.grid_lines(1) {
            picture[y * width..][..width].fill(GRID_LINE);
        }
    }
}
