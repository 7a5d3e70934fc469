//! The turns and reflections of the square grid, and of the hexagonal one that is laid over it.

use itertools::iproduct;

use super::geometry::Position;

/// The shape of the cells.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Lattice {
    #[default]
    Square,
    /// A cell's neighbours are all but the north-east and the south-west one.
    Hexagonal,
}

impl Lattice {
    /// All eight or twelve, the identity first.
    pub fn symmetries(self) -> impl Iterator<Item = Symmetry> + Clone {
        let (mirror, turn, turns) = match self {
            Self::Square => (Symmetry::MIRROR_X, Symmetry::CLOCKWISE, 4),
            Self::Hexagonal => (Symmetry::TRANSPOSE, Symmetry::SIXTH_TURN, 6),
        };
        iproduct!([Symmetry::IDENTITY, mirror], 0..turns)
            .map(move |(first, turns)| (0..turns).fold(first, |so_far, _| so_far.then(turn)))
    }

    /// The steps between two cells are the most that they differ in their product with one of these.
    pub fn axes(self) -> &'static [Position] {
        const AXES: [Position; 3] =
            [Position { x: 1, y: 0 }, Position { x: 0, y: 1 }, Position { x: 1, y: -1 }];
        if self == Self::Square { &AXES[..2] } else { &AXES }
    }

    /// Whether two cells that are so far apart are neighbours, or the same.
    pub fn is_near(self, step: Position) -> bool {
        self.axes().iter().all(|axis| axis.dot(step).abs() <= 1)
    }

    /// Its sign is that of the cosine between two steps.
    pub fn dot(self, a: Position, b: Position) -> i128 {
        self.axes().iter().map(|axis| axis.dot(a) * axis.dot(b)).sum()
    }
}

/// A turn or a reflection about (0, 0), given by where it takes a step to the right and a step down.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Symmetry {
    pub right: Position,
    pub down: Position,
}

impl Symmetry {
    pub const IDENTITY: Self = Self::new([1, 0], [0, 1]);
    pub const MIRROR_X: Self = Self::new([-1, 0], [0, 1]);
    pub const MIRROR_Y: Self = Self::new([1, 0], [0, -1]);
    pub const HALF_TURN: Self = Self::new([-1, 0], [0, -1]);
    pub const CLOCKWISE: Self = Self::new([0, 1], [-1, 0]);
    pub const COUNTERCLOCKWISE: Self = Self::new([0, -1], [1, 0]);
    const TRANSPOSE: Self = Self::new([0, 1], [1, 0]);
    const SIXTH_TURN: Self = Self::new([1, 1], [-1, 0]);

    const fn new(right: [i64; 2], down: [i64; 2]) -> Self {
        Self {
            right: Position { x: right[0], y: right[1] },
            down: Position { x: down[0], y: down[1] },
        }
    }

    fn then(self, next: Self) -> Self {
        Self { right: next.apply(self.right), down: next.apply(self.down) }
    }

    #[inline]
    pub fn apply(self, Position { x, y }: Position) -> Position {
        self.right.times(x).moved(self.down.times(y))
    }
}
