//! A collision as a value, and why there may be none.

use std::cmp::Ordering;

use crate::{
    analysis::{
        fate::Fate,
        survey::{ObjectFilter, ObjectKind},
    },
    apgcode::Apgcode,
    base::{Lattice, Position, Rule, Stop},
    pattern::Pattern,
    universe::UniverseError,
};

/// One way for two objects to meet.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Collision {
    /// Between the courses of two ships. `None` if one object is at rest.
    pub angle: Option<Angle>,
    /// Both objects, in the last generation before their boxes come within reach of each other, or the last
    /// with a dead background. Its generation is 0, and its top left corner (0, 0).
    pub start: Pattern,
    /// What becomes of the start.
    pub fate: Fate,
}

/// The angle between the courses of two ships.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, strum::Display)]
#[non_exhaustive]
#[strum(serialize_all = "kebab-case")]
pub enum Angle {
    /// They fly the same way, and one is faster.
    Overtaking,
    /// Less than 90 degrees.
    Acute,
    /// 90 degrees.
    RightAngle,
    /// More than 90 degrees.
    Obtuse,
    /// They fly opposite ways.
    HeadOn,
}

/// Why the collisions of two patterns cannot be listed. An `index` is 0 for the first, and 1 for the second.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum CollideError {
    /// A pattern does not come again as it is, moved or not, within the bounds on an object.
    #[error(
        "the {} pattern is no ship, still life or oscillator in {rule}: it does not repeat within \
         {LONGEST_PERIOD} generations and 2^22 cells in all its phases",
        ordinal(*index)
    )]
    #[non_exhaustive]
    DoesNotRepeat {
        /// Which pattern.
        index: usize,
        /// The rule that it was run under.
        rule: Rule,
    },
    /// A pattern has no live cell.
    #[error("the {} pattern has no live cell", ordinal(*index))]
    #[non_exhaustive]
    Empty {
        /// Which pattern.
        index: usize,
    },
    /// Both are at rest.
    #[error("neither pattern is a ship, so they cannot meet")]
    NoShip,
    /// The patterns have different rules.
    #[error("the patterns have different rules")]
    TwoRules,
    /// A pattern is not on the plane.
    #[error(
        "objects come from afar only on the plane, and a pattern is on a finite grid, a tube or a strip"
    )]
    FiniteGrid,
    /// The objects are so large, or their periods so long, that there are millions of placements.
    #[error("the objects are too large: there are more than {MOST_PLACEMENTS} placements to try")]
    TooLarge,
    /// A [`Universe`](crate::Universe) would refuse the rule or the settings.
    #[error(transparent)]
    Universe(UniverseError),
    /// One of the [`Limits`](crate::Limits) came first.
    #[error(transparent)]
    Stopped(#[from] Stop),
}

pub(super) const LONGEST_PERIOD: usize = 16_384;
pub(super) const MOST_PLACEMENTS: u64 = 4_000_000;

fn ordinal(index: usize) -> &'static str {
    if index == 0 { "first" } else { "second" }
}

impl Collision {
    /// Whether its census has such an object.
    pub fn makes(&self, wanted: &ObjectFilter) -> bool {
        self.fate.census.iter().flatten().any(|made| match wanted {
            ObjectFilter::Apgcode(code) => made.apgcode == *code,
            ObjectFilter::Kind(kind) => kind_of(&made.apgcode) == *kind,
        })
    }
}

fn kind_of(code: &Apgcode) -> ObjectKind {
    match code.to_string().chars().find(|letter| "spq".contains(*letter)) {
        Some('s') => ObjectKind::StillLife,
        Some('p') => ObjectKind::Oscillator,
        _ => ObjectKind::Spaceship,
    }
}

impl Angle {
    /// `None` unless both move.
    pub(super) fn between(a: Position, b: Position, lattice: Lattice) -> Option<Self> {
        Some(match (lattice.dot(a, b).cmp(&0), a.is_parallel_to(b)) {
            (Ordering::Equal, true) => return None,
            (Ordering::Greater, true) => Self::Overtaking,
            (Ordering::Greater, false) => Self::Acute,
            (Ordering::Equal, false) => Self::RightAngle,
            (Ordering::Less, false) => Self::Obtuse,
            (Ordering::Less, true) => Self::HeadOn,
        })
    }
}
