//! What becomes of a pattern, as a value.

use itertools::Itertools;
use rustc_hash::FxHashMap;
use serde::Serialize;

use super::{
    guess::{GrowthOrder, Guess},
    speed::Speed,
};
use crate::{
    analysis::objects::Object,
    apgcode::Apgcode,
    base::{BoundingBox, Lattice, Point, Position, Stop, UBig},
    strings::json,
};

/// What becomes of a pattern. What does not apply, or is not known, is `None`.
///
/// ```
/// use sparselife::{FateKind, Pattern, Point};
///
/// let fate = Pattern::builtin("glider")?.fate()?;
/// assert_eq!(fate.kind, FateKind::Spaceship);
/// assert_eq!(fate.speed().unwrap().to_string(), "c/4 diagonal");
/// assert_eq!(fate.displacement, Some(Point::new(1, 1)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Fate {
    /// The answer in a word.
    pub kind: FateKind,
    /// The first generation from which that holds.
    ///
    /// A pattern that stabilises is from then on the union of its final objects, each run backwards
    /// alone. One that grows adds cells by its final law, and each live cell comes again.
    pub settles_at: Option<UBig>,
    /// That of the whole pattern, of the ash without its escaping ships, or of the growth.
    pub period: Option<UBig>,
    /// How far a spaceship or a puffer goes in one period.
    pub displacement: Option<Point>,
    /// At [`Fate::settles_at`], like the boxes.
    pub population: Option<UBig>,
    /// Every object, escaping or not, the commonest first.
    pub census: Option<Vec<ObjectCount>>,
    /// The ships that can never meet anything again, by apgcode and then by direction.
    pub escaping: Option<Vec<Escape>>,
    /// Around all the live cells.
    pub bounding_box: Option<BoundingBox>,
    /// Around those that do not escape.
    pub core_box: Option<BoundingBox>,
    /// Where the search ended, if the fate is unknown.
    pub stopped: Option<Stopped>,
    /// How fast it grows.
    pub growth: Option<GrowthOrder>,
    /// What a gun, a rake or a puffer makes in each period, the commonest first.
    pub emits: Option<Vec<Emission>>,
    /// What was seen, if the fate is unknown.
    pub guess: Option<Guess>,
    pub(crate) omissions: Vec<Omission>,
    pub(crate) lattice: Lattice,
}

/// Why a fate lacks something that others of its kind have.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Omission {
    /// Too many generations would have to be counted.
    Onset,
    /// Only ships are left, and they do not fly together.
    Period,
    /// The parts that make the growth move in different ways.
    Speed,
    CensusOfGrowth,
    /// The cells are too many to list, or the objects too large or too slow to repeat.
    CensusOfTooMuch,
    /// An object needs the seam or the wall.
    CensusOfTheGrid,
}

/// The kinds of fate.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, derive_more::Display)]
#[non_exhaustive]
#[display("{}", self.name().replace('_', " "))]
#[derive(strum::IntoStaticStr, strum::VariantArray)]
#[strum(serialize_all = "snake_case")]
pub enum FateKind {
    /// No cell is left.
    Dies,
    /// The whole pattern stops changing.
    StillLife,
    /// The whole pattern repeats in place. So does a ship that goes round a torus.
    Oscillator,
    /// The whole pattern repeats in another place.
    Spaceship,
    /// It leaves ash and ships, or only ships, that part for ever.
    Stabilises,
    /// It is proven to add cells for ever, period by period, as a gun or a puffer does.
    Grows,
    /// A limit came first.
    Unknown,
}

/// The objects of one kind that are made in each period. Ships are told apart by the way that they go.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Emission {
    /// The object.
    pub apgcode: Apgcode,
    /// How far a ship goes in its own period.
    pub displacement: Option<Point>,
    /// At least 1.
    pub count: u64,
}

/// How often an object occurs.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ObjectCount {
    /// The object.
    pub apgcode: Apgcode,
    /// At least 1.
    pub count: u64,
}

/// The escaping ships of one kind that go one way.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Escape {
    /// The ship.
    pub apgcode: Apgcode,
    /// Its own period.
    pub period: UBig,
    /// How far it goes in that.
    pub displacement: Point,
    /// At least 1.
    pub count: u64,
    lattice: Lattice,
}

/// The furthest generation that a search came to, and what ended it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Stopped {
    /// The limit that came first.
    #[serde(rename = "limit")]
    pub cutoff: Cutoff,
    /// Counted on from the pattern's own.
    #[serde(serialize_with = "json::exact")]
    pub generation: UBig,
    /// At that generation.
    #[serde(serialize_with = "json::exact")]
    pub population: UBig,
    /// At that generation.
    pub bounding_box: Option<BoundingBox>,
}

/// What can end a search before the fate is known.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Cutoff {
    /// [`FateFinder::generations`](super::FateFinder::generations).
    Generations,
    /// [`FateFinder::max_population`](super::FateFinder::max_population).
    Population,
    /// The deadline of the [`Limits`](crate::Limits).
    Deadline,
    /// The memory of the [`Limits`](crate::Limits).
    Memory,
    /// The cells lie too far apart for the engine that the settings name.
    Range,
    /// The [`CancelToken`](crate::CancelToken) was cancelled.
    Cancelled,
}

/// From this generation on, a lap moves every cell by one of the displacements.
pub(crate) struct GrowthProof {
    pub generation: UBig,
    pub lap: u64,
    pub displacements: Vec<Position>,
}

impl Fate {
    pub(crate) fn of_kind(kind: FateKind) -> Self {
        Self {
            kind,
            settles_at: None,
            period: None,
            displacement: None,
            population: None,
            census: None,
            escaping: None,
            bounding_box: None,
            core_box: None,
            stopped: None,
            growth: None,
            emits: None,
            guess: None,
            omissions: Vec::new(),
            lattice: Lattice::default(),
        }
    }

    /// Speeds depend on it.
    pub(super) fn on(mut self, lattice: Lattice) -> Self {
        self.escaping.iter_mut().flatten().for_each(|ships| ships.lattice = lattice);
        Self { lattice, ..self }
    }

    /// That of a spaceship or a puffer.
    pub fn speed(&self) -> Option<Speed> {
        Speed::new(self.displacement.as_ref()?, self.period.as_ref()?, self.lattice)
    }
}

impl Cutoff {
    /// `None` for the limits that do not depend on the machine, which are answers.
    pub(crate) fn stop(self) -> Option<Stop> {
        match self {
            Self::Generations | Self::Population => None,
            Self::Deadline => Some(Stop::Deadline),
            Self::Memory => Some(Stop::OutOfMemory),
            Self::Range => Some(Stop::OutOfRange),
            Self::Cancelled => Some(Stop::Cancelled),
        }
    }
}

impl FateKind {
    /// One word for programs, such as `still_life`.
    pub fn name(self) -> &'static str {
        self.into()
    }

    /// That of live cells that repeat as a whole.
    pub(super) fn of_cycle(period: &UBig, displacement: &Point) -> Self {
        match period {
            _ if *displacement != Point::default() => Self::Spaceship,
            period if period.is_one() => Self::StillLife,
            _ => Self::Oscillator,
        }
    }
}

impl ObjectCount {
    /// So many of an object.
    pub(crate) fn new(apgcode: Apgcode, count: u64) -> Self {
        Self { apgcode, count }
    }

    /// Puts the commonest first, and equal counts in the order of their codes.
    pub(crate) fn sort(census: &mut [Self]) {
        census.sort_unstable_by(|a, b| (b.count, &a.apgcode).cmp(&(a.count, &b.apgcode)));
    }

    pub(crate) fn census<'a>(objects: impl Iterator<Item = &'a Object>) -> Vec<Self> {
        let mut counts = FxHashMap::<_, u64>::default();
        objects.for_each(|object| *counts.entry(&object.apgcode).or_default() += 1);
        let mut census =
            Vec::from_iter(counts.into_iter().map(|(code, count)| Self::new(code.clone(), count)));
        Self::sort(&mut census);
        census
    }
}

impl Escape {
    /// As people write it.
    pub fn speed(&self) -> Speed {
        Speed::new(&self.displacement, &self.period, self.lattice).expect("a ship moves")
    }

    pub(super) fn among<'a>(objects: impl Iterator<Item = &'a Object>) -> Vec<Self> {
        let ships = objects.filter(|object| object.displacement != Position::default());
        let ways =
            ships.map(|ship| (&ship.apgcode, ship.displacement, ship.period)).sorted_unstable();
        let escape = |(count, (apgcode, by, period)): (usize, (&Apgcode, Position, usize))| {
            let (displacement, count) = (Point::new(by.x, by.y), count as u64);
            Self {
                apgcode: apgcode.clone(),
                period: period.into(),
                displacement,
                count,
                lattice: Lattice::default(),
            }
        };
        ways.dedup_with_count().map(escape).collect()
    }
}
