//! A rule, and what it does to the cells that are held.

use std::{fmt, str::FromStr};

use dashu_int::UBig;

use super::{
    notation::{self, Neighbourhood, Notation, RuleFamily},
    parse::parse,
    table::{Pattern3x3, RuleTable},
};
use crate::base::{
    rule_error::RuleError,
    symmetry::{Lattice, Symmetry},
    topology::{Surface, Topology},
};

/// A rule of two states, in which a cell's next state depends on its 3×3 square.
///
/// It is read from B/S notation, with Hensel's letters or with `H` or `V` at the end, from a MAP, from
/// Wolfram's number or from a name, and displays as Golly spells it. Rules are equal if they display alike.
///
/// ```
/// # use sparselife::Rule;
/// assert_eq!("23/3".parse::<Rule>()?, Rule::LIFE);
/// assert_eq!("HighLife".parse::<Rule>()?.to_string(), "B36/S23");
/// assert_eq!("b3s2acekn34q".parse::<Rule>()?.to_string(), "B3/S2-i34q");
/// # Ok::<(), sparselife::RuleError>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash, derive_more::Debug)]
#[debug("{self}")]
pub struct Rule {
    table: RuleTable,
    family: RuleFamily,
    /// For a dead cell and a live one, bit n says what n neighbours give, if the rule is totalistic.
    counts: [u16; 2],
    notation: Notation,
}

/// The state of all the cells that a pattern does not hold. See [`Pattern::background`](crate::Pattern::background).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize, strum::Display)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Background {
    /// The cells that it holds are the live ones.
    Dead,
    /// The cells that it holds are the dead ones.
    Live,
}

impl Background {
    /// So many generations later, if it alternates.
    #[inline]
    pub(crate) fn after(self, generations: u64) -> Self {
        if (self == Self::Live) == generations.is_multiple_of(2) { Self::Live } else { Self::Dead }
    }
}

impl Rule {
    /// Conway's Game of Life, B3/S23.
    pub const LIFE: Self = Self::totalistic(1 << 3, 1 << 2 | 1 << 3);

    /// Bit n of each set stands for n live neighbours.
    pub(crate) const fn totalistic(birth: u16, survival: u16) -> Self {
        let (family, notation) = (RuleFamily::Totalistic, Notation::Counts(Neighbourhood::Moore));
        Self {
            table: RuleTable::of_counts(birth, survival),
            family,
            counts: [birth, survival],
            notation,
        }
    }

    fn new(table: RuleTable, notation: Notation) -> Self {
        let (family, counts) = (RuleFamily::of(&table), notation::totalistic_counts(&table));
        Self {
            table,
            family,
            counts,
            notation: if family == RuleFamily::Totalistic { Self::LIFE.notation } else { notation },
        }
    }

    /// In this rule's notation if that can hold it, and else in the plainest.
    pub(crate) fn with_table(&self, table: RuleTable) -> Self {
        let neighbourhood = self.neighbourhood();
        let notation = match RuleFamily::of(&table) {
            _ if neighbourhood.counts_decide(&table) => Notation::Counts(neighbourhood),
            RuleFamily::Isotropic => Notation::Counts(Neighbourhood::Moore),
            _ if table.reads_only(neighbourhood.cells()) => {
                Notation::Map { neighbourhood, spare: 0 }
            }
            _ => Notation::Map { neighbourhood: Neighbourhood::Moore, spare: 0 },
        };
        Self::new(table, notation)
    }

    #[inline]
    pub(crate) fn table(&self) -> &RuleTable {
        &self.table
    }

    pub(crate) fn family(&self) -> RuleFamily {
        self.family
    }

    /// If it is totalistic: for a dead cell and a live one, bit n says what n neighbours give.
    #[inline]
    pub(crate) fn counts(&self) -> Option<[u16; 2]> {
        (self.family == RuleFamily::Totalistic).then_some(self.counts)
    }

    /// Totalistic rules are so too.
    pub(crate) fn is_isotropic(&self) -> bool {
        matches!(self.family, RuleFamily::Totalistic | RuleFamily::Isotropic)
    }

    pub(crate) fn lattice(&self) -> Lattice {
        match (self.family, self.neighbourhood()) {
            (RuleFamily::Hexagonal, _) | (RuleFamily::Oriented, Neighbourhood::Hexagonal) => {
                Lattice::Hexagonal
            }
            _ => Lattice::Square,
        }
    }

    /// The one that it is written for.
    pub(crate) fn neighbourhood(&self) -> Neighbourhood {
        match self.notation {
            Notation::Counts(neighbourhood) | Notation::Map { neighbourhood, .. } => neighbourhood,
            Notation::Wolfram(_) => Neighbourhood::Moore,
        }
    }

    /// Those under which two objects are one. The identity is first.
    pub(crate) fn symmetries(&self) -> Vec<Symmetry> {
        if self.family == RuleFamily::Oriented {
            vec![Symmetry::IDENTITY]
        } else {
            self.lattice().symmetries().collect()
        }
    }

    /// Whether a pattern that is turned so does the same, turned. It is a symmetry of the square.
    pub(crate) fn keeps(&self, symmetry: Symmetry) -> bool {
        self.is_isotropic() || self.table.keeps(symmetry)
    }

    /// Whether a pattern does the same beyond any seam of a grid, which may turn or mirror it.
    pub(crate) fn keeps_the_turns_of(&self, surface: Surface) -> bool {
        surface.turns().iter().all(|&turn| self.keeps(turn))
    }

    /// Whether cells are born in empty space (B0).
    #[inline]
    pub(crate) fn fills_the_void(&self) -> bool {
        self.table.next(Pattern3x3::EMPTY)
    }

    /// The older notation, `23/3`, if the rule has it.
    pub(crate) fn survival_first(&self) -> Option<String> {
        let counts = |alive| notation::counts(&self.table, Neighbourhood::Moore, alive);
        (self.family == RuleFamily::Totalistic)
            .then(|| format!("{}/{}", counts(true), counts(false)))
    }

    /// Of the cells that Golly does not hold. `None` without B0, where they are simply dead.
    pub(crate) fn golly_background(&self, generation: &UBig) -> Option<Background> {
        let is_live = self.table.next(Pattern3x3::FULL) || generation % 2u8 == 1;
        self.fills_the_void().then_some(if is_live { Background::Live } else { Background::Dead })
    }

    /// `None` where the live cells are held whatever the generation: without B0, or on a finite grid.
    pub(crate) fn background(&self, topology: Topology, generation: &UBig) -> Option<Background> {
        self.golly_background(generation).filter(|_| topology.size().is_none())
    }

    /// What it does to the dead cells, if the background lives for good. That has no B0.
    pub(crate) fn dual(&self) -> Option<Self> {
        (self.fills_the_void() && self.table.next(Pattern3x3::FULL)).then(|| {
            self.with_table(RuleTable::from_fn(|square| !self.table.next(square.inverted())))
        })
    }

    /// What the held cells follow in even generations and in odd ones, where the background alternates. Neither
    /// has B0.
    pub(crate) fn alternating_rules(&self) -> [Self; 2] {
        let even = RuleTable(self.table.0.map(|word| !word));
        [even, RuleTable::from_fn(|square| self.table.next(square.inverted()))]
            .map(|table| self.with_table(table))
    }
}

impl Default for Rule {
    fn default() -> Self {
        Self::LIFE
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.notation.write(&self.table, f)
    }
}

impl FromStr for Rule {
    type Err = RuleError;

    fn from_str(text: &str) -> Result<Self, RuleError> {
        parse(text).map(|read| Self::new(read.table, read.notation))
    }
}
