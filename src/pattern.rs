//! A pattern as a value. It is what passes between the formats and the engines.

use dashu_int::{IBig, UBig};

use crate::{
    geometry::{BoundingBox, Point, Size},
    quadtree::CellSet,
    rule::Rule,
    topology::Topology,
};

/// Blocks of 8×8: as many as the largest soup has.
const MOST_BLOCKS_TO_WRAP: u32 = 1 << 26;

/// Live cells with their rule, grid, generation and notes. Cloning does not copy the cells.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pattern {
    /// Inside the grid, when that is finite.
    pub(crate) cells: CellSet,
    pub(crate) rule: Rule,
    pub(crate) topology: Topology,
    pub(crate) generation: UBig,
    pub(crate) notes: Notes,
}

/// What a file says about its pattern. The text is as the file had it: escape it before showing it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Notes {
    /// The pattern's name.
    pub name: Option<String>,
    /// Who found it.
    pub author: Option<String>,
    /// Free text, a line each.
    pub comments: Vec<String>,
}

/// Why cells could not be made into a pattern, or put on a grid.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PatternError {
    /// The pattern is wider or taller than the grid.
    #[error("the pattern is {width}x{height} and does not fit a {grid} grid")]
    #[non_exhaustive]
    LargerThanGrid {
        /// The pattern's width.
        width: UBig,
        /// The pattern's height.
        height: UBig,
        /// The grid's size.
        grid: Size,
    },
    /// So many cells lie so far apart that their tree would be too large.
    #[error("too many cells lie more than 9e18 apart: their tree is limited to 32 million nodes")]
    TooSpread,
    /// The pattern would have to be unpacked to be taken modulo a torus, and is too large for that.
    #[error("the pattern is too large to be wrapped round the seam of a torus")]
    TooLargeToWrap,
}

impl Pattern {
    /// These cells at generation 0, under Life, on the plane.
    pub fn from_cells(cells: impl IntoIterator<Item = Point>) -> Result<Self, PatternError> {
        let cells: Vec<Point> = cells.into_iter().collect();
        CellSet::from_points(&cells).map(Self::new).ok_or(PatternError::TooSpread)
    }

    pub(crate) fn new(cells: CellSet) -> Self {
        Self {
            cells,
            rule: Rule::LIFE,
            topology: Topology::Plane,
            generation: UBig::ZERO,
            notes: Notes::default(),
        }
    }

    /// The live cells, row by row from the top, each row from the left.
    ///
    /// Eight rows are held at a time. Ask for the population first if there may be billions.
    pub fn cells(&self) -> impl Iterator<Item = Point> {
        self.cells.points()
    }

    /// The number of live cells.
    pub fn population(&self) -> UBig {
        self.cells.population()
    }

    /// `None` when nothing lives.
    pub fn bounding_box(&self) -> Option<BoundingBox> {
        self.cells.bounding_box()
    }

    /// The rule that it runs under.
    pub fn rule(&self) -> Rule {
        self.rule
    }

    /// The grid that it lives on.
    pub fn topology(&self) -> Topology {
        self.topology
    }

    /// The generation that these cells are at.
    pub fn generation(&self) -> &UBig {
        &self.generation
    }

    /// Name, author and comments.
    pub fn notes(&self) -> &Notes {
        &self.notes
    }

    /// The same cells under another rule.
    #[must_use]
    pub fn with_rule(self, rule: Rule) -> Self {
        Self { rule, ..self }
    }

    /// The same cells on another grid.
    ///
    /// A pattern that lies inside the grid stays where it is. Otherwise a torus takes its
    /// coordinates modulo the size, and a bounded grid centres it.
    pub fn with_topology(self, topology: Topology) -> Result<Self, PatternError> {
        let (Some(grid), Some(bounds)) = (topology.size(), self.bounding_box()) else {
            return Ok(Self { topology, ..self });
        };
        let (width, height) = (bounds.width(), bounds.height());
        if width > grid.width().into() || height > grid.height().into() {
            return Err(PatternError::LargerThanGrid { width, height, grid });
        }
        let cells = if grid.holds(&bounds) {
            self.cells
        } else if topology.wraps() {
            if self.cells.tree().occupied(0) > MOST_BLOCKS_TO_WRAP.into() {
                return Err(PatternError::TooLargeToWrap);
            }
            self.cells.wrapped(grid)
        } else {
            let margin = |side: u64, used: UBig| IBig::from((side - used) / 2u8);
            let corner = Point::new(margin(grid.width(), width), margin(grid.height(), height));
            self.cells.moved(&corner.minus(&bounds.min))
        };
        Ok(Self { cells, topology, ..self })
    }
}
