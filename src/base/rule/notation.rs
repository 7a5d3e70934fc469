//! The ways to write a table, and Golly's canonical spelling in each.

use std::fmt::{self, Write};

use base64::{Engine, prelude::BASE64_STANDARD};

use super::{
    letters::LetterClass,
    table::{Pattern3x3, RuleTable},
};
use crate::base::symmetry::{Lattice, Symmetry};

/// The cells that a rule reads.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Neighbourhood {
    Moore,
    Hexagonal,
    VonNeumann,
}

impl Neighbourhood {
    /// The smallest first.
    pub const ALL: [Self; 3] = [Self::VonNeumann, Self::Hexagonal, Self::Moore];

    /// With the centre.
    pub fn cells(self) -> Pattern3x3 {
        match self {
            Self::Moore => Pattern3x3::FULL,
            Self::Hexagonal => Pattern3x3(0b110_111_011),
            Self::VonNeumann => Pattern3x3(0b010_111_010),
        }
    }

    /// In the order of the bits of a MAP. Golly numbers a hexagon's cells from the bottom row up.
    pub fn squares(self) -> Vec<Pattern3x3> {
        let mut squares = Vec::from_iter(
            Pattern3x3::all().filter(|&square| square.within(self.cells()) == square),
        );
        if self == Self::Hexagonal {
            squares.sort_by_cached_key(|square| square.seen_through(Symmetry::MIRROR_Y));
        }
        squares
    }

    /// A square with so many neighbours.
    pub fn example(self, alive: bool, count: usize) -> Pattern3x3 {
        let mut rest = self.cells().with_centre(false).0;
        while rest.count_ones() as usize > count {
            rest &= rest - 1;
        }
        Pattern3x3(rest).with_centre(alive)
    }

    /// The [example](Neighbourhood::example) with the same centre and the same count.
    pub fn counted(self, square: Pattern3x3) -> Pattern3x3 {
        self.example(square.is_alive(), square.within(self.cells()).neighbours())
    }

    pub fn counts_decide(self, table: &RuleTable) -> bool {
        Pattern3x3::all().all(|square| table.next(square) == table.next(self.counted(square)))
    }

    /// The characters after `MAP`.
    pub fn map_length(self) -> usize {
        (2usize << self.cells().neighbours()).div_ceil(6)
    }
}

/// What a rule does not tell apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum RuleFamily {
    /// Which of the eight neighbours live.
    Totalistic,
    /// The turns and reflections of the square.
    Isotropic,
    /// Those of the hexagon.
    Hexagonal,
    /// It has no whole set of either.
    Oriented,
}

impl RuleFamily {
    pub fn of(table: &RuleTable) -> Self {
        let [birth, survival] = totalistic_counts(table);
        let keeps = |symmetry| table.keeps(symmetry);
        if *table == RuleTable::of_counts(birth, survival) {
            Self::Totalistic
        } else if Lattice::Square.symmetries().all(keeps) {
            Self::Isotropic
        } else if Lattice::Hexagonal.symmetries().all(keeps) {
            Self::Hexagonal
        } else {
            Self::Oriented
        }
    }
}

/// The births and the survivals, as sets of counts, if the table is totalistic.
pub(super) fn totalistic_counts(table: &RuleTable) -> [u16; 2] {
    [false, true].map(|alive| {
        let lives = |&count: &usize| table.next(Neighbourhood::Moore.example(alive, count));
        (0..=8).filter(lives).map(|count| 1 << count).sum()
    })
}

/// How a rule is written.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Notation {
    /// `B3/S23`, with letters in the Moore neighbourhood where a count is split.
    Counts(Neighbourhood),
    /// The last character has four bits to spare, which Golly keeps.
    Map {
        neighbourhood: Neighbourhood,
        spare: u8,
    },
    Wolfram(u8),
}

impl Notation {
    pub fn write(self, table: &RuleTable, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Counts(neighbourhood) => {
                let [birth, survival] =
                    [false, true].map(|alive| counts(table, neighbourhood, alive));
                write!(f, "B{birth}/S{survival}")?;
                match neighbourhood {
                    Neighbourhood::Moore => Ok(()),
                    Neighbourhood::Hexagonal => f.write_char('H'),
                    Neighbourhood::VonNeumann => f.write_char('V'),
                }
            }
            Self::Map { neighbourhood, spare } => {
                let bits = Vec::from_iter(
                    neighbourhood.squares().into_iter().map(|at| u8::from(table.next(at))),
                );
                let bytes =
                    bits.chunks(8).map(|bits| bits.iter().fold(0, |byte, bit| byte << 1 | bit));
                let text = BASE64_STANDARD.encode(Vec::from_iter(bytes.chain([spare])));
                write!(f, "MAP{}", &text[..neighbourhood.map_length()])
            }
            Self::Wolfram(number) => write!(f, "W{number}"),
        }
    }
}

/// What follows `B`, or `S` if `alive`.
pub(super) fn counts(table: &RuleTable, neighbourhood: Neighbourhood, alive: bool) -> String {
    let mut text = String::new();
    for count in 0..=neighbourhood.cells().neighbours() {
        let digit = char::from(b'0' + count as u8);
        if neighbourhood != Neighbourhood::Moore {
            text.extend(table.next(neighbourhood.example(alive, count)).then_some(digit));
            continue;
        }
        let (with, without): (Vec<_>, Vec<_>) = LetterClass::with_count(count)
            .partition(|class| table.next(class.example.with_centre(alive)));
        let letters =
            |classes: Vec<LetterClass>| classes.into_iter().filter_map(|class| class.letter);
        if without.is_empty() {
            text.push(digit);
        } else if with.len() > without.len() + 1 {
            text.extend([digit, '-'].into_iter().chain(letters(without)));
        } else if !with.is_empty() {
            text.extend([digit].into_iter().chain(letters(with)));
        }
    }
    text
}
