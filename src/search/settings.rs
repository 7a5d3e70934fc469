//! The settings of a search: all that decides a seed's line.

use std::fmt::Display;

use dashu_int::UBig;

use crate::{
    analysis::FateFinder,
    benchmark::usual_max_population,
    budget::room_for_a_tree,
    cli::{Failure, Field, json_word},
    geometry::Size,
    pattern::Pattern,
    quadtree::Room,
    rule::Rule,
    soup::{Density, Soup},
    topology::Topology,
    universe::UniverseError,
};

#[derive(Clone, PartialEq, Eq)]
pub struct SoupSettings {
    pub size: Size,
    pub density: Density,
    pub rule: Rule,
    pub topology: Topology,
    pub generations: UBig,
    pub max_population: UBig,
}

impl SoupSettings {
    pub const COLUMNS: [&str; 6] =
        ["size", "density", "rule", "topology", "generations", "max_population"];

    pub fn soup(&self, seed: u64, memory: u64) -> Result<Pattern, Failure> {
        let pattern = self.seeded(seed)?.pattern_within(Room::of_bytes(room_for_a_tree(memory, 0)));
        let pattern = pattern.map_err(|_| Failure::Memory(format!("seed {seed}")))?;
        pattern
            .with_rule(self.rule)
            .with_topology(self.topology)
            .map_err(|error| self.refuse(error))
    }

    fn seeded(&self, seed: u64) -> Result<Soup, Failure> {
        let soup = Soup::new(self.size, seed).map_err(|error| self.refuse(error))?;
        Ok(soup.with_density(self.density))
    }

    fn refuse(&self, cause: impl Display) -> Failure {
        Failure::Usage(format!("soup:{}: {cause}", self.size))
    }

    /// Refuses what some seed would fail on.
    pub fn check(&self) -> Result<(), Failure> {
        let (size, grid) = (self.size, self.topology.size().unwrap_or(self.size));
        if size.width() > grid.width() || size.height() > grid.height() {
            let message = format!("a soup of {size} does not fit a {grid} grid; set --size");
            return Err(Failure::Usage(message));
        }
        self.seeded(0)?;
        Ok(self.rule.check_on(self.topology).map_err(UniverseError::from)?)
    }

    /// A value for each of [`SoupSettings::COLUMNS`].
    pub fn values(&self) -> [String; 6] {
        [
            self.size.to_string(),
            self.density.to_string(),
            self.rule.to_string(),
            self.topology.to_string(),
            self.generations.to_string(),
            self.max_population.to_string(),
        ]
    }

    pub fn json_fields(&self) -> impl Iterator<Item = Field> + use<> {
        Self::COLUMNS.into_iter().zip(self.values()).map(|(name, value)| match name {
            "size" | "rule" | "topology" => (name, json_word(value)),
            _ => (name, value),
        })
    }

    /// The first setting that differs: its name, this value and the other's.
    pub fn difference(&self, other: &Self) -> Option<[String; 3]> {
        let all = Self::COLUMNS.into_iter().zip(self.values()).zip(other.values());
        all.map(|((name, own), others)| [name.to_owned(), own, others]).find(|at| at[1] != at[2])
    }

    /// The command that gives a seed's line again.
    pub fn replay(&self, seed: u64) -> String {
        let grid = self.topology.to_string().replace(':', " ");
        let options = [
            (self.density != Density::default()).then(|| format!(" --density {}", self.density)),
            (self.rule != Rule::LIFE).then(|| format!(" --rule {}", self.rule)),
            (self.topology != Topology::Plane).then(|| format!(" --{grid}")),
            (self.generations != FateFinder::default().generations)
                .then(|| format!(" -g {}", self.generations)),
            (self.max_population != usual_max_population(self.size))
                .then(|| format!(" --max-population {}", self.max_population)),
        ];
        let options: String = options.into_iter().flatten().collect();
        format!("sparselife fate soup:{} --seed {seed}{options}", self.size)
    }
}
