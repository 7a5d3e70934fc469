//! One generation, ready to be drawn.

use std::sync::Arc;

use super::{
    counter::DotCounter,
    dots::{Dot, Raster, Viewport},
};
use crate::{
    base::{IBig, Point},
    pattern::Pattern,
    quadtree::CellSet,
};

/// A cell, and what it becomes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Edit {
    pub cell: Point,
    pub is_alive: bool,
}

/// Cheap to clone.
#[derive(Clone, Debug)]
pub struct Scene {
    pub pattern: Pattern,
    /// The generation before. Without it no cell counts as born.
    pub(super) before: Option<CellSet>,
    /// For every viewport whose dots have a corner at (0, 0).
    counter: Option<Arc<DotCounter>>,
}

impl Scene {
    pub fn new(pattern: Pattern) -> Self {
        Self { pattern, before: None, counter: None }
    }

    /// The cells that `before` lacks count as born.
    pub(crate) fn after(before: Pattern, pattern: Pattern) -> Self {
        Self { before: Some(before.cells), ..Self::new(pattern) }
    }

    /// Measures the whole tree now, so that a raster costs no more than its dots at any level, if
    /// the viewport's corner is a multiple of a dot.
    pub fn ready_to_zoom(self) -> Self {
        let counter =
            || Arc::new(DotCounter::new(&self.pattern.cells, &Point::default(), usize::MAX));
        Self { counter: Some(self.counter.clone().unwrap_or_else(counter)), ..self }
    }

    /// A cell that is drawn is not born. One outside the grid is left out.
    pub fn edited(&self, edits: &[Edit]) -> Self {
        let grid = self.pattern.topology.sides();
        let is_inside = |edit: &&Edit| grid.contains(&edit.cell);
        let mut scene = Self { counter: None, ..self.clone() };
        for Edit { cell, is_alive } in edits.iter().filter(is_inside) {
            let trees = scene.before.iter_mut().chain([&mut scene.pattern.cells]);
            trees.for_each(|cells| cells.set(cell, *is_alive));
        }
        scene
    }

    pub fn raster(&self, viewport: &Viewport) -> Raster {
        let mut raster = Raster::blank(viewport, self.pattern.topology.sides());
        if viewport.level == 0 {
            self.draw_cells(viewport, &mut raster.dots);
        } else {
            self.shade(viewport, &mut raster.dots);
        }
        raster
    }

    fn draw_cells(&self, viewport: &Viewport, dots: &mut [Dot]) {
        let counter = |cells| DotCounter::new(cells, &viewport.corner, 0);
        let alive = if self.before.is_some() { Dot::Born } else { Dot::Survivor };
        counter(&self.pattern.cells).count(viewport, |at, _| dots[at] = alive);
        if let Some(before) = &self.before {
            counter(before).count(viewport, |at, _| {
                if dots[at] == Dot::Born {
                    dots[at] = Dot::Survivor;
                }
            });
        }
    }

    /// Shades are relative, because a dot of 2^90 cells a side has no density that could be seen.
    fn shade(&self, viewport: &Viewport, dots: &mut [Dot]) {
        let Viewport { corner, level, .. } = viewport;
        let is_whole = |at: &IBig| at.trailing_zeros().is_none_or(|zeros| zeros >= *level);
        let ready = self.counter.clone().filter(|_| is_whole(&corner.x) && is_whole(&corner.y));
        let counter =
            ready.unwrap_or_else(|| DotCounter::new(&self.pattern.cells, corner, *level).into());
        let mut counts = vec![0.0; dots.len()];
        counter.count(viewport, |at, count| counts[at] += count);
        let most = counts.iter().copied().fold(0.0, f64::max);
        for (dot, count) in dots.iter_mut().zip(counts).filter(|(_, count)| *count > 0.0) {
            *dot = Dot::Shade((count / most * f64::from(Dot::DENSEST) + 0.5) as u8);
        }
    }
}
