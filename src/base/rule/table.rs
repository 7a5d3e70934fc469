//! What every notation comes down to: a cell's next state for each state of its 3×3 square.

use crate::base::{geometry::Position, symmetry::Symmetry};

/// The cells of a 3×3 square, in reading order from bit 8 down to bit 0, as a MAP rule numbers them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Pattern3x3(pub u16);

impl Pattern3x3 {
    pub const EMPTY: Self = Self(0);
    pub const FULL: Self = Self(0b111_111_111);
    pub const CENTRE: Self = Self(0b000_010_000);

    pub fn all() -> impl Iterator<Item = Self> + Clone {
        (0..512).map(Self)
    }

    /// From the centre, for bit 8 first.
    pub fn steps() -> [Position; 9] {
        std::array::from_fn(|at| Position { x: at as i64 % 3 - 1, y: at as i64 / 3 - 1 })
    }

    /// `is_live` is given the step from the centre.
    #[inline]
    pub fn from_fn(is_live: impl Fn(Position) -> bool) -> Self {
        Self(Self::steps().into_iter().fold(0, |bits, step| bits << 1 | u16::from(is_live(step))))
    }

    /// Just the cell one step from the centre.
    #[inline]
    pub fn only(Position { x, y }: Position) -> Self {
        Self(1 << (4 - 3 * y - x))
    }

    /// That of one bit of some words: the rows above, at and below it, each as west, own and east.
    #[inline]
    pub fn at_bit(rows: &[[u64; 3]; 3], bit: u32) -> Self {
        Self(rows.as_flattened().iter().fold(0, |bits, word| bits << 1 | (word >> bit & 1) as u16))
    }

    /// Whether the cell one `step` from the centre lives. None lives outside the square.
    pub fn has(self, Position { x, y }: Position) -> bool {
        x.abs().max(y.abs()) <= 1 && self.0 >> (4 - 3 * y - x) & 1 == 1
    }

    pub const fn is_alive(self) -> bool {
        self.0 & Self::CENTRE.0 != 0
    }

    /// The live cells round the centre.
    pub const fn neighbours(self) -> usize {
        (self.0 & !Self::CENTRE.0).count_ones() as usize
    }

    pub fn within(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }

    pub fn with_centre(self, is_alive: bool) -> Self {
        Self(self.0 & !Self::CENTRE.0 | if is_alive { Self::CENTRE.0 } else { 0 })
    }

    pub fn inverted(self) -> Self {
        Self(self.0 ^ Self::FULL.0)
    }

    pub fn seen_through(self, symmetry: Symmetry) -> Self {
        Self::from_fn(|step| self.has(symmetry.apply(step)))
    }
}

/// A bit for each [`Pattern3x3`].
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct RuleTable(pub [u64; 8]);

impl RuleTable {
    pub fn from_fn(next: impl Fn(Pattern3x3) -> bool) -> Self {
        let mut table = Self([0; 8]);
        for square in Pattern3x3::all().filter(|&square| next(square)) {
            table.insert(square);
        }
        table
    }

    pub fn insert(&mut self, square: Pattern3x3) {
        self.0[usize::from(square.0 / 64)] |= 1 << (square.0 % 64);
    }

    /// Bit n of each set stands for n live neighbours.
    pub const fn of_counts(birth: u16, survival: u16) -> Self {
        let (mut words, mut index) = ([0; 8], 0);
        while index < 512 {
            let square = Pattern3x3(index as u16);
            let counts = if square.is_alive() { survival } else { birth };
            words[index / 64] |= ((counts >> square.neighbours() & 1) as u64) << (index % 64);
            index += 1;
        }
        Self(words)
    }

    #[inline]
    pub fn next(&self, square: Pattern3x3) -> bool {
        self.0[usize::from(square.0 / 64)] >> (square.0 % 64) & 1 == 1
    }

    /// Whether no cell outside `cells` has any effect.
    pub fn reads_only(&self, cells: Pattern3x3) -> bool {
        Pattern3x3::all().all(|square| self.next(square) == self.next(square.within(cells)))
    }

    /// Whether a pattern that is turned so does the same, turned.
    pub fn keeps(&self, symmetry: Symmetry) -> bool {
        Pattern3x3::all()
            .all(|square| self.next(square) == self.next(square.seen_through(symmetry)))
    }
}
