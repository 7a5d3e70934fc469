//! The settings of a search.

use std::fmt::Display;

use serde::Serialize;

use crate::{
    analysis::FateFinder,
    base::{BoundingBox, Rule, Size, Stop, Topology, UBig, room_for_a_tree},
    error::{Error, Result},
    pattern::Pattern,
    quadtree::Room,
    soup::{Density, Soup},
    strings::json,
};

/// All that decides the fate of a seed.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct SoupSettings {
    /// That of each soup.
    pub size: Size,
    /// Default: one half.
    pub density: Density,
    /// Default: Life.
    pub rule: Rule,
    /// Default: the plane.
    pub topology: Topology,
    /// As [`FateFinder::generations`].
    #[serde(serialize_with = "json::exact")]
    pub generations: UBig,
    /// As [`FateFinder::max_population`]. Default: 30,000, or four times the soup's area. That is far
    /// above what a soup leaves in Life, and one that explodes is soon past it.
    #[serde(serialize_with = "json::exact")]
    pub max_population: UBig,
}

impl SoupSettings {
    pub(super) const COLUMNS: [&str; 6] =
        ["size", "density", "rule", "topology", "generations", "max_population"];

    /// The defaults for soups of this size.
    pub fn new(size: Size) -> Self {
        let (density, rule, topology) = Default::default();
        let max_population = (UBig::from(size.area()) * 4u8).max(30_000u32.into());
        let generations = FateFinder::default().generations;
        Self { size, density, rule, topology, generations, max_population }
    }

    pub(super) fn soup(&self, seed: u64, memory: u64) -> Result<Pattern> {
        let pattern = self.seeded(seed)?.pattern_within(Room::of_bytes(room_for_a_tree(memory, 0)));
        let pattern =
            pattern.map_err(|_| Error::stop(Stop::OutOfMemory, format!("seed {seed}")))?;
        pattern
            .with_rule(self.rule)
            .with_topology(self.topology)
            .map_err(|error| self.refuse(error))
    }

    fn seeded(&self, seed: u64) -> Result<Soup> {
        let soup = Soup::new(self.size, seed).map_err(|error| self.refuse(error))?;
        Ok(soup.with_density(self.density))
    }

    fn refuse(&self, cause: impl Display) -> Error {
        Error::usage(format!("soup:{}: {cause}", self.size))
    }

    /// Refuses what some seed would fail on.
    pub(super) fn check(&self) -> Result<()> {
        let (size, topology) = (self.size, self.topology);
        if !topology.sides().has_room_for(&BoundingBox::of_grid(size)) {
            let grid = topology.name_in_a_sentence();
            return Err(Error::usage(format!(
                "a soup of {size} does not fit a {grid} grid; set --size"
            )));
        }
        self.seeded(0).map(drop)
    }

    /// The first setting that differs: its name, this value and the other's.
    pub(super) fn difference(&self, other: &Self) -> Option<[String; 3]> {
        let values = |settings| json::values(settings, Self::COLUMNS);
        let [own, others] = (self != other).then(|| [self, other].map(values))?;
        let (name, own, others) =
            itertools::izip!(Self::COLUMNS, own, others).find(|at| at.1 != at.2)?;
        Some([name.to_owned(), own, others])
    }
}
