//! The cells of a pattern with their rule, grid, generation and notes.

use crate::{
    base::{Background, BoundingBox, Dynamics, IBig, Point, Rule, Size, Topology, UBig},
    quadtree::{Block, Branch, CellSet, Quadtree, Room},
};

/// Blocks of 8×8: as many as the largest soup has.
const MOST_BLOCKS_TO_WRAP: u32 = 1 << 26;

/// Live cells with their rule, grid, generation and notes. Cloning does not copy the cells.
///
/// A pattern is [loaded](Pattern::load), [parsed](str::parse), [built in](Pattern::builtin),
/// made [from cells](Pattern::from_cells) or [cell by cell](Pattern::set), or drawn as a
/// [`Soup`](crate::Soup). `==` compares everything, and [`Pattern::has_same_cells`] only the cells.
///
/// ```
/// use sparselife::Pattern;
///
/// let blinker: Pattern = "3o!".parse()?;
/// let cells: Vec<String> = blinker.advance(1)?.cells().map(|cell| cell.to_string()).collect();
/// assert_eq!(cells, ["(1, -1)", "(1, 0)", "(1, 1)"]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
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
///
/// ```
/// use sparselife::{Notes, Pattern};
///
/// let mut notes = Notes::default();
/// notes.name = Some("Nothing".to_owned());
/// assert_eq!(Pattern::new().with_notes(notes).notes().name.as_deref(), Some("Nothing"));
/// ```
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
    /// A cell would lie outside a grid that is not a plain torus.
    #[error("a cell would lie outside the grid")]
    OutsideGrid,
    /// The cells lie so far apart, or two patterns overlap so intricately, that their tree would have
    /// more than 32 million nodes.
    #[error("the pattern is too intricate: its tree is limited to 32 million nodes")]
    TooIntricate,
    /// The pattern would have to be unpacked to be taken modulo a torus, and is too large for that.
    #[error("the pattern is too large to be wrapped round the seam of a torus")]
    TooLargeToWrap,
    /// The pattern is wider or taller than the finite side of a tube or a strip.
    #[error("the pattern is {width}x{height} and does not fit the grid {grid}")]
    #[non_exhaustive]
    LargerThanStrip {
        /// The pattern's width.
        width: UBig,
        /// The pattern's height.
        height: UBig,
        /// The tube or the strip.
        grid: Topology,
    },
    /// The grid is endless, so it would have endless live cells.
    #[error("only a finite grid can be inverted")]
    Endless,
}

impl Default for Pattern {
    fn default() -> Self {
        Self::new()
    }
}

impl Pattern {
    /// No live cells, at generation 0, under Life, on the plane.
    pub fn new() -> Self {
        Self::of(CellSet::new(Point::default(), Quadtree::empty()))
    }

    /// These cells at generation 0, under Life, on the plane.
    ///
    /// ```
    /// # use sparselife::{Pattern, Point};
    /// let row = Pattern::from_cells((0..10).map(|x| Point::new(x, 0)))?;
    /// assert_eq!(row.fate()?.period, Some(15u32.into()));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn from_cells(cells: impl IntoIterator<Item = Point>) -> Result<Self, PatternError> {
        let cells: Vec<Point> = cells.into_iter().collect();
        let cells = CellSet::from_points(&cells, Room::of_bytes(u64::MAX));
        cells.map(Self::of).or(Err(PatternError::TooIntricate))
    }

    pub(crate) fn of(cells: CellSet) -> Self {
        let (rule, topology, generation, notes) = Default::default();
        Self { cells, rule, topology, generation, notes }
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

    /// From its generation.
    pub(crate) fn dynamics(&self) -> Dynamics {
        Dynamics::new(self.rule, self.topology, &self.generation)
    }

    /// The state of the cells that it does not hold.
    ///
    /// Under B0 an endless grid fills up, for good with S8 and else in every odd generation. Then the cells that are
    /// held, counted and saved, and called live elsewhere, are the dead ones. A finite grid always holds the live.
    ///
    /// ```
    /// # use sparselife::{Background, Pattern};
    /// let pattern = Pattern::builtin("block")?.with_rule("B026/S1".parse()?);
    /// assert_eq!((pattern.background(), pattern.advance(1)?.background()), (Background::Dead, Background::Live));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn background(&self) -> Background {
        self.rule.background(self.topology, &self.generation).unwrap_or(Background::Dead)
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

    /// Whether the same cells live in the same places, whatever the rule, grid, generation and notes.
    pub fn has_same_cells(&self, other: &Self) -> bool {
        self.cells == other.cells
    }

    /// The same pattern with another name, author and comments.
    #[must_use]
    pub fn with_notes(self, notes: Notes) -> Self {
        Self { notes, ..self }
    }

    /// The same cells under another rule.
    #[must_use]
    pub fn with_rule(self, rule: Rule) -> Self {
        Self { rule, ..self }
    }

    /// The same cells on another grid.
    ///
    /// A pattern that lies inside the grid stays where it is. Otherwise a torus takes its
    /// coordinates modulo the size, and any other grid centres it.
    ///
    /// ```
    /// # use sparselife::{Pattern, Size, Topology};
    /// let glider = Pattern::builtin("glider")?.with_topology(Topology::Torus(Size::new(30, 15)?))?;
    /// assert!(glider.advance(120)?.has_same_cells(&glider));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn with_topology(self, topology: Topology) -> Result<Self, PatternError> {
        let bounds = topology.surface().and_then(|_| self.bounding_box());
        let (sides, Some(bounds)) = (topology.sides(), bounds) else {
            return Ok(Self { topology, ..self });
        };
        let (width, height) = (bounds.width(), bounds.height());
        if !sides.has_room_for(&bounds) {
            return Err(match topology.size() {
                Some(grid) => PatternError::LargerThanGrid { width, height, grid },
                None => PatternError::LargerThanStrip { width, height, grid: topology },
            });
        }
        let cells = if sides.holds(&bounds) {
            self.cells
        } else if let Some(torus) = topology.torus() {
            if self.cells.tree().occupied(0) > MOST_BLOCKS_TO_WRAP.into() {
                return Err(PatternError::TooLargeToWrap);
            }
            self.cells.wrapped(torus)
        } else {
            let first = |side: Option<u64>, used: UBig, now: &IBig| {
                side.map_or_else(|| now.clone(), |side| IBig::from((side - used) / 2u8))
            };
            let corner = Point::new(
                first(sides.width, width, &bounds.min.x),
                first(sides.height, height, &bounds.min.y),
            );
            self.cells.moved(&corner.minus(&bounds.min))
        };
        Ok(Self { cells, topology, ..self })
    }

    /// The memory that [`Pattern::with_topology`] needs, with that of the cells as they are.
    pub(crate) fn bytes_to_place_on(&self, topology: Topology) -> UBig {
        // A block may fall into four.
        const PER_BLOCK: usize = 4 * size_of::<Block>() + 2 * size_of::<Branch>();
        let blocks = match (topology, self.bounding_box()) {
            (Topology::Torus(grid), Some(bounds))
                if grid.has_room_for(&bounds) && !grid.holds(&bounds) =>
            {
                self.cells.tree().occupied(0)
            }
            _ => UBig::ZERO,
        };
        blocks * PER_BLOCK + self.cells.bytes()
    }
}
