//! Sets a pattern's cells, crops, moves and turns it, and joins two. None of this expands a tree.

use dashu_int::ops::RemEuclid;

use super::value::{Pattern, PatternError};
use crate::{
    base::{Axis, BoundingBox, IBig, Point, Position, Symmetry, Topology},
    quadtree::{CellSet, Quadtree, Room},
};

/// A turn for [`Pattern::rotate`], as it looks with y growing downwards.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Rotation {
    /// 90 degrees.
    Clockwise,
    /// 180 degrees.
    Half,
    /// 270 degrees.
    Counterclockwise,
}

/// On a torus, coordinates are taken modulo its size. On any other grid, a change that would put a live
/// cell outside is an error.
impl Pattern {
    /// Whether the cell lives.
    pub fn get(&self, x: impl Into<IBig>, y: impl Into<IBig>) -> bool {
        self.cells.get(&self.on_grid(Point::new(x, y)))
    }

    /// Makes the cell live or dead.
    ///
    /// ```
    /// # use sparselife::Pattern;
    /// let mut pattern = Pattern::new();
    /// pattern.set(-3, 1_000_000_000_000i64, true)?;
    /// assert!(pattern.get(-3, 1_000_000_000_000i64) && !pattern.get(0, 0));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn set(
        &mut self,
        x: impl Into<IBig>,
        y: impl Into<IBig>,
        alive: bool,
    ) -> Result<(), PatternError> {
        let cell = self.on_grid(Point::new(x, y));
        if alive && !self.topology.sides().contains(&cell) {
            return Err(PatternError::OutsideGrid);
        }
        self.cells.set(&cell, alive);
        Ok(())
    }

    /// The cells that lie in a box of any size, where they are. The box does not wrap round a torus.
    ///
    /// ```
    /// # use sparselife::{BoundingBox, Pattern, Point};
    /// let top_row = BoundingBox::new(Point::new(-9, 0), Point::new(9, 0));
    /// assert!(Pattern::builtin("block")?.crop(&top_row).has_same_cells(&"2o!".parse()?));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[must_use]
    pub fn crop(&self, to: &BoundingBox) -> Self {
        Self { cells: self.cells.cropped(to), ..self.clone() }
    }

    /// The pattern moved `x` cells to the right and `y` down.
    ///
    /// ```
    /// # use sparselife::{Pattern, Point};
    /// let block = Pattern::builtin("block")?.shift(10, -5)?;
    /// assert_eq!(block.bounding_box().unwrap().min, Point::new(10, -5));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn shift(&self, x: impl Into<IBig>, y: impl Into<IBig>) -> Result<Self, PatternError> {
        self.with_cells(self.cells.moved(&Point::new(x, y)))
    }

    /// The pattern turned. The top left corner of its bounding box stays where it is.
    ///
    /// ```
    /// # use sparselife::{Pattern, Rotation};
    /// let turned = "3o$o!".parse::<Pattern>()?.rotate(Rotation::Clockwise)?;
    /// assert!(turned.has_same_cells(&"2o$bo$bo!".parse()?));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn rotate(&self, rotation: Rotation) -> Result<Self, PatternError> {
        self.with_cells(Orientation { flip: None, turns: rotation as u8 + 1 }.of_cells(&self.cells))
    }

    /// The pattern mirrored. Its bounding box stays where it is.
    ///
    /// ```
    /// # use sparselife::{Axis, Pattern};
    /// let flipped = "3o$o!".parse::<Pattern>()?.flip(Axis::X)?;
    /// assert!(flipped.has_same_cells(&"3o$2bo!".parse()?));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn flip(&self, axis: Axis) -> Result<Self, PatternError> {
        self.with_cells(Orientation { flip: Some(axis), turns: 0 }.of_cells(&self.cells))
    }

    /// The cells that live in either pattern, with the rule, grid, generation and notes of this one.
    ///
    /// ```
    /// # use sparselife::Pattern;
    /// let block = Pattern::builtin("block")?;
    /// assert_eq!(block.union(&block.shift(1, 1)?)?.population(), 7u32.into());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn union(&self, other: &Self) -> Result<Self, PatternError> {
        let other = self.with_cells(other.cells.clone())?;
        let cells = self.cells.clone().union(other.cells, Room::of_bytes(u64::MAX));
        Ok(Self { cells: cells.or(Err(PatternError::TooIntricate))?, ..other })
    }

    /// As [`Pattern::union`], for the cells that live in both.
    ///
    /// ```
    /// # use sparselife::Pattern;
    /// let (left, right): (Pattern, Pattern) = ("3o!".parse()?, "2b3o!".parse()?);
    /// assert!(left.intersection(&right)?.has_same_cells(&"2bo!".parse()?));
    /// assert!(left.difference(&right)?.has_same_cells(&"2o!".parse()?));
    /// assert!(left.symmetric_difference(&right)?.has_same_cells(&"2ob2o!".parse()?));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn intersection(&self, other: &Self) -> Result<Self, PatternError> {
        self.combined(self.with_cells(other.cells.clone())?.cells, |own, other| own & other)
    }

    /// As [`Pattern::union`], for the cells that live in this one and not in the other.
    pub fn difference(&self, other: &Self) -> Result<Self, PatternError> {
        self.combined(self.with_cells(other.cells.clone())?.cells, |own, other| own & !other)
    }

    /// As [`Pattern::union`], for the cells that live in just one.
    pub fn symmetric_difference(&self, other: &Self) -> Result<Self, PatternError> {
        self.combined(self.with_cells(other.cells.clone())?.cells, |own, other| own ^ other)
    }

    /// Every cell of a finite grid in the other state.
    ///
    /// Where B0 has filled a finite grid, Golly's files hold the dead cells and ours the live. This takes either to
    /// the other.
    ///
    /// ```
    /// # use sparselife::Pattern;
    /// let block = Pattern::builtin("block")?.with_topology("T10,10".parse()?)?;
    /// assert_eq!(block.invert()?.population(), 96u32.into());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn invert(&self) -> Result<Self, PatternError> {
        let size = self.topology.size().ok_or(PatternError::Endless)?;
        let grid = CellSet::new(Point::default(), Quadtree::rectangle(size.width(), size.height()));
        self.combined(grid, |cells, grid| cells ^ grid)
    }

    /// With cells that lie on its grid.
    pub(crate) fn combined(
        &self,
        other: CellSet,
        of_leaves: fn(u64, u64) -> u64,
    ) -> Result<Self, PatternError> {
        let cells = self.cells.clone().combined(other, Room::of_bytes(u64::MAX), of_leaves);
        Ok(Self { cells: cells.or(Err(PatternError::TooIntricate))?, ..self.clone() })
    }

    pub(crate) fn on_grid(&self, cell: Point) -> Point {
        let Topology::Torus(size) = self.topology else { return cell };
        let modulo = |at: IBig, side: u64| at.rem_euclid(IBig::from(side));
        Point::new(modulo(cell.x, size.width()), modulo(cell.y, size.height()))
    }

    pub(crate) fn with_cells(&self, cells: CellSet) -> Result<Self, PatternError> {
        if let Topology::Bounded(_) | Topology::Other(_) = self.topology
            && cells.bounding_box().is_some_and(|bounds| !self.topology.sides().holds(&bounds))
        {
            return Err(PatternError::OutsideGrid);
        }
        Self { cells, ..self.clone() }.with_topology(self.topology)
    }
}

/// A flip, and then so many quarter turns clockwise.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Orientation {
    pub flip: Option<Axis>,
    pub turns: u8,
}

impl Orientation {
    /// The top left corner of their box stays where it was.
    pub fn of_cells(self, cells: &CellSet) -> CellSet {
        if self.flip.is_none() && self.turns == 0 {
            return cells.clone();
        }
        let turned = self.apply(cells.clone(), CellSet::mirrored, CellSet::turned);
        let corner =
            |cells: &CellSet| cells.bounding_box().map(|bounds| bounds.min).unwrap_or_default();
        turned.moved(&corner(cells).minus(&corner(&turned)))
    }

    pub fn of_step(self, step: &Point) -> Point {
        let mirrored = |Point { x, y }: &Point| Point::new(-x, y.clone());
        self.apply(step.clone(), mirrored, |Point { x, y }| Point::new(-y, x.clone()))
    }

    pub fn symmetry(self) -> Symmetry {
        let of = |x, y| Position::of(&self.of_step(&Point::new(x, y)));
        Symmetry { right: of(1, 0), down: of(0, 1) }
    }

    /// About (0, 0).
    pub fn apply<T>(self, start: T, mirrored: fn(&T) -> T, turned: fn(&T) -> T) -> T {
        // To negate y is to negate x, and then turn half way round.
        let turns = (self.turns + if self.flip == Some(Axis::Y) { 2 } else { 0 }) % 4;
        let flipped = if self.flip.is_some() { mirrored(&start) } else { start };
        (0..turns).fold(flipped, |so_far, _| turned(&so_far))
    }
}

/// From 0 to 3, if the degrees are a multiple of 90.
pub(crate) fn quarter_turns(degrees: &IBig) -> Option<u8> {
    let degrees = (degrees % 360i16).rem_euclid(360);
    (degrees % 90 == 0).then_some((degrees / 90) as u8)
}
