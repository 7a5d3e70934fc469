//! Which cells a frame shows.

use crate::{
    analysis::core_box,
    base::{BoundingBox, Budget, IBig, Limits, Point, Sides, Size, Topology, UBig},
    error::{Error, Result},
    pattern::Pattern,
    universe::Universe,
};

/// A rectangle of cells.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Region {
    pub corner: Point,
    pub width: UBig,
    pub height: UBig,
}

impl Region {
    pub fn of_cell(cell: &Point) -> Self {
        Self { corner: cell.clone(), width: UBig::ONE, height: UBig::ONE }
    }

    pub fn centre(&self) -> Point {
        self.corner.plus(&self.width / 2u8, &self.height / 2u8)
    }

    pub fn holds(&self, other: &Self) -> bool {
        let Point { x, y } = other.corner.minus(&self.corner);
        let fits = |start: IBig, length: &UBig, room: &UBig| {
            UBig::try_from(start).is_ok_and(|start| start + length <= *room)
        };
        fits(x, &other.width, &self.width) && fits(y, &other.height, &self.height)
    }

    fn centred_on(self, centre: &Point) -> Self {
        Self { corner: self.corner.moved(&centre.minus(&self.centre())), ..self }
    }
}

impl From<&BoundingBox> for Region {
    fn from(bounds: &BoundingBox) -> Self {
        Self { corner: bounds.min.clone(), width: bounds.width(), height: bounds.height() }
    }
}

impl From<Size> for Region {
    fn from(grid: Size) -> Self {
        Self { corner: Point::default(), width: grid.width().into(), height: grid.height().into() }
    }
}

/// The cells that a picture shows.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct View {
    /// `None` keeps the pattern in the middle.
    pub(crate) corner: Option<Point>,
    pub(crate) width: UBig,
    pub(crate) height: UBig,
}

impl View {
    /// So many cells from a top left corner or, with none, around the middle of the live cells.
    pub fn new(corner: Option<Point>, size: Size) -> Self {
        Self { corner, width: size.width().into(), height: size.height().into() }
    }
}

/// The room that the live cells take over all the frames.
#[derive(Clone, Debug, Default)]
pub struct Extent {
    swept: Option<BoundingBox>,
    widest: UBig,
    tallest: UBig,
}

impl Extent {
    pub fn include(&mut self, bounds: Option<BoundingBox>) {
        let Some(bounds) = bounds else { return };
        self.widest = bounds.width().max(self.widest.clone());
        self.tallest = bounds.height().max(self.tallest.clone());
        self.swept = self.swept.take().into_iter().chain([bounds]).reduce(BoundingBox::joined);
    }
}

/// How the region of each frame is chosen.
#[derive(Clone, Debug)]
pub struct Framing {
    pub view: Option<View>,
    /// Whether each frame has the live cells in its middle.
    pub follows: bool,
    pub topology: Topology,
    /// If the core box stands for the bounding box: the limits on finding it.
    pub core: Option<Limits>,
}

impl Framing {
    /// The box that a frame goes by. A pattern that is all ships has its bounding box.
    pub fn subject(&self, pattern: &Pattern) -> Result<Option<BoundingBox>> {
        let core = self.core.as_ref().map(|limits| core_box(pattern, &Budget::of(limits)));
        let core = core.transpose().map_err(Error::of_a_survey)?;
        Ok(core.flatten().or_else(|| pattern.bounding_box()))
    }

    /// The same, with no copy of the cells where none is needed.
    pub fn subject_in(&self, universe: &Universe) -> Result<Option<BoundingBox>> {
        match self.core {
            Some(_) => self.subject(&universe.bare_snapshot()),
            None => Ok(universe.bounding_box()),
        }
    }

    /// Whether the size of a frame depends on the cells.
    pub fn needs_the_extent(&self) -> bool {
        self.view.is_none()
            && (self.follows || self.core.is_some() || self.topology.size().is_none())
    }

    /// Whether a corner was named, and is kept to.
    pub fn is_fixed(&self) -> bool {
        !self.follows && self.view.as_ref().is_some_and(|view| view.corner.is_some())
    }

    /// One region for many frames.
    pub fn region_around(&self, extent: &Extent) -> Region {
        match self.topology.size() {
            None => self.region(extent.swept.clone()),
            Some(_) => self.region_within(extent, None),
        }
    }

    /// For a frame that is on its own.
    pub fn region(&self, bounds: Option<BoundingBox>) -> Region {
        let mut extent = Extent::default();
        extent.include(bounds.clone());
        self.region_within(&extent, bounds)
    }

    /// For one of many frames that have one size.
    pub fn region_within(&self, extent: &Extent, bounds: Option<BoundingBox>) -> Region {
        let sides = if self.core.is_none() { self.topology.sides() } else { Sides::default() };
        let swept = || {
            extent
                .swept
                .as_ref()
                .map(|swept| Region::from(&sides.beside(swept)))
                .unwrap_or_default()
        };
        let whole = sides.size().map_or_else(swept, Region::from);
        let (corner, width, height) = match &self.view {
            Some(View { corner, width, height }) => (corner.as_ref(), width, height),
            None if self.follows => (None, &extent.widest, &extent.tallest),
            None => return whole,
        };
        let (width, height) = (width.clone(), height.clone());
        let region = Region { corner: corner.cloned().unwrap_or_default(), width, height };
        if self.is_fixed() {
            return region;
        }
        region.centred_on(&bounds.as_ref().map_or(whole, Region::from).centre())
    }
}
