//! One generation, ready to be drawn.

use std::{
    array,
    sync::{Arc, OnceLock},
};

use itertools::izip;

use super::{
    counter::DotCounter,
    dots::{Dot, Raster, Viewport},
    leaves::small_counts,
};
use crate::{
    base::{IBig, Point, Sides},
    pattern::Pattern,
    quadtree::{CellSet, LEAF_LEVEL},
};

/// So many are measured in a few milliseconds.
const FEW_NODES: usize = 500_000;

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
    counter: Arc<OnceLock<DotCounter>>,
}

impl Scene {
    pub fn new(pattern: Pattern) -> Self {
        Self { pattern, before: None, counter: Arc::default() }
    }

    /// The cells that `before` lacks count as born.
    pub(crate) fn after(before: Pattern, pattern: Pattern) -> Self {
        Self { before: Some(before.cells), ..Self::new(pattern) }
    }

    /// Measures a large tree now, so that a raster costs little more than its dots at any level, if the
    /// viewport's corner is a multiple of a dot. A small one is measured when a raster needs it.
    pub fn ready_to_zoom(self) -> Self {
        if self.pattern.cells.tree().node_count() > FEW_NODES {
            self.counter();
        }
        self
    }

    fn counter(&self) -> &DotCounter {
        self.counter
            .get_or_init(|| DotCounter::new(&self.pattern.cells, &Point::default(), usize::MAX))
    }

    /// A cell that is drawn is not born. One outside the grid is left out.
    pub fn edited(&self, edits: &[Edit]) -> Self {
        let grid = self.pattern.topology.sides();
        let is_inside = |edit: &&Edit| grid.contains(&edit.cell);
        let mut scene = Self { counter: Arc::default(), ..self.clone() };
        for Edit { cell, is_alive } in edits.iter().filter(is_inside) {
            let trees = scene.before.iter_mut().chain([&mut scene.pattern.cells]);
            trees.for_each(|cells| cells.set(cell, *is_alive));
        }
        scene
    }

    pub fn raster(&self, viewport: &Viewport) -> Raster {
        self.drawn_on(Raster::blank(viewport, self.pattern.topology.sides()))
    }

    /// With dead dots beyond the edge of the grid.
    pub(crate) fn live_raster(&self, viewport: &Viewport) -> Raster {
        self.drawn_on(Raster::blank(viewport, Sides::default()))
    }

    fn drawn_on(&self, mut raster: Raster) -> Raster {
        let Raster { viewport, dots } = &mut raster;
        match viewport.level {
            0 => self.draw_cells(viewport, dots),
            1..=LEAF_LEVEL => self.shade_small_dots(viewport, dots),
            _ => self.shade_large_dots(viewport, dots),
        }
        raster
    }

    fn draw_cells(&self, viewport: &Viewport, dots: &mut [Dot]) {
        let now = small_counts(&self.pattern.cells, viewport);
        let before = self.before.as_ref().map(|before| small_counts(before, viewport));
        for (dot, &is, &was) in izip!(dots, &now, before.as_ref().unwrap_or(&now)) {
            let alive = if was == 0 { Dot::BORN } else { Dot::SURVIVOR };
            *dot = if is == 0 { *dot } else { alive };
        }
    }

    fn shade_small_dots(&self, viewport: &Viewport, dots: &mut [Dot]) {
        const STRETCH: usize = 32;
        let counts = small_counts(&self.pattern.cells, viewport);
        let most = f64::from(counts.iter().copied().fold(0, u8::max));
        let shades: [Dot; 256] = array::from_fn(|count| match count as f64 {
            count if 0.0 < count && count <= most => shade(count, most),
            _ => Dot::DEAD,
        });
        for (dots, counts) in dots.chunks_mut(STRETCH).zip(counts.chunks(STRETCH)) {
            if counts.iter().fold(0, |any, count| any | count) != 0 {
                for (dot, &count) in dots.iter_mut().zip(counts) {
                    dot.0 = dot.0.max(shades[usize::from(count)].0);
                }
            }
        }
    }

    fn shade_large_dots(&self, viewport: &Viewport, dots: &mut [Dot]) {
        let Viewport { corner, level, .. } = viewport;
        let is_whole = |at: &IBig| at.trailing_zeros().is_none_or(|zeros| zeros >= *level);
        let counter = match is_whole(&corner.x) && is_whole(&corner.y) {
            true => self.counter(),
            false => &DotCounter::new(&self.pattern.cells, corner, *level),
        };
        // Most dots are dead as a rule, so each has only the place of its count, and 0 for none.
        let (mut places, mut counts) = (vec![0u32; dots.len()], vec![(0, 0.0)]);
        counter.count(viewport, |at, count| match places[at] {
            0 => {
                places[at] = counts.len() as u32;
                counts.push((at, count));
            }
            place => counts[place as usize].1 += count,
        });
        let most = counts.iter().map(|&(_, count)| count).fold(0.0, f64::max);
        counts[1..].iter().for_each(|&(at, count)| dots[at] = shade(count, most));
    }
}

/// Shades are relative, because a dot of 2^90 cells a side has no density that could be seen.
fn shade(count: f64, most: f64) -> Dot {
    Dot::shade((count / most * f64::from(Dot::DENSEST) + 0.5) as u8)
}
