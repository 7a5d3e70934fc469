//! The settings of a search.

use std::fmt::Display;

use itertools::{Either, Itertools};
use serde::Serialize;

use crate::{
    analysis::FateFinder,
    base::{BoundingBox, Rule, Size, Stop, Topology, UBig, room_for_a_tree},
    error::{Error, Result},
    pattern::Pattern,
    quadtree::Room,
    soup::{CellWord, Density, HashSoup, Soup, SoupRoot, SoupSymmetry},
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
    /// Catagolue's soups in place of ours. The size and the density are then those of
    /// [`SoupSettings::hashed`].
    #[serde(flatten)]
    pub ids: Option<SoupIds>,
}

/// Which [`HashSoup`] each seed stands for.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct SoupIds {
    /// An id is this, followed by the seed.
    pub root: SoupRoot,
    /// That of every soup.
    pub symmetry: SoupSymmetry,
}

impl SoupIds {
    fn soup(&self, seed: u64) -> HashSoup {
        HashSoup::new(self.symmetry, format!("{}{seed}", self.root))
    }
}

impl SoupSettings {
    pub(super) const COLUMNS: [&str; 6] =
        ["size", "density", "rule", "topology", "generations", "max_population"];

    /// Only Catagolue's soups have these.
    pub(super) const ID_COLUMNS: [&str; 2] = ["root", "symmetry"];

    /// The defaults for soups of this size.
    pub fn new(size: Size) -> Self {
        let (density, rule, topology) = Default::default();
        let max_population = (UBig::from(size.area()) * 4u8).max(30_000u32.into());
        let generations = FateFinder::default().generations;
        Self { size, density, rule, topology, generations, max_population, ids: None }
    }

    /// The defaults for Catagolue's soups.
    ///
    /// ```
    /// use sparselife::{SoupSymmetry, search::{SoupSearch, SoupSettings}};
    ///
    /// let soups = SoupSettings::hashed("k_abc".parse()?, SoupSymmetry::D8_1);
    /// SoupSearch::new(soups, (0..20).into())?.run(|soup| println!("k_abc{} {}", soup.seed, soup.kind))?;
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn hashed(root: SoupRoot, symmetry: SoupSymmetry) -> Self {
        Self { ids: Some(SoupIds { root, symmetry }), ..Self::new(symmetry.size()) }
    }

    pub(super) fn words(&self, seed: u64) -> Result<impl Iterator<Item = CellWord> + use<>> {
        Ok(match &self.ids {
            Some(ids) => Either::Left(ids.soup(seed).words()),
            None => Either::Right(self.seeded(seed)?.words()),
        })
    }

    pub(super) fn soup(&self, seed: u64, memory: u64) -> Result<Pattern> {
        let pattern = match &self.ids {
            Some(ids) => Ok(ids.soup(seed).pattern()),
            None => self.seeded(seed)?.pattern_within(Room::of_bytes(room_for_a_tree(memory, 0))),
        };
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
            let advice = if self.ids.is_none() { "; set --size" } else { "" };
            return Err(Error::usage(format!(
                "a soup of {size} does not fit a {grid} grid{advice}"
            )));
        } else if let Some(SoupIds { symmetry, .. }) = self.ids
            && (size, self.density) != (symmetry.size(), Density::default())
        {
            return Err(Error::usage(format!(
                "a {symmetry} soup has a size and a density of its own"
            )));
        }
        self.seeded(0).map(drop)
    }

    /// The first setting that differs: its name, this value and the other's.
    pub(super) fn difference(&self, other: &Self) -> Option<[String; 3]> {
        let values = |settings: &Self| {
            let ids = settings.ids.as_ref().map_or(["none".to_owned(), String::new()], |ids| {
                [ids.symmetry.to_string(), format!("`{}`", ids.root)]
            });
            ids.into_iter().chain(json::values(settings, Self::COLUMNS))
        };
        let [own, others] = (self != other).then(|| [self, other].map(values))?;
        let names = Self::ID_COLUMNS.into_iter().rev().chain(Self::COLUMNS);
        let (name, own, others) = itertools::izip!(names, own, others).find(|at| at.1 != at.2)?;
        Some([name.to_owned(), own, others])
    }

    /// The command that gives a seed's line again.
    pub(crate) fn replay(&self, seed: u64) -> String {
        let usual = Self::new(self.size);
        let grid = match self.topology {
            Topology::Other(surface) => format!("grid '{surface}'"),
            plain => plain.to_string().replace(':', " "),
        };
        let options = [
            (self.density != usual.density).then(|| format!(" --density {}", self.density)),
            (self.rule != usual.rule).then(|| format!(" --rule {}", self.rule)),
            (self.topology != usual.topology).then(|| format!(" --{grid}")),
            (self.generations != usual.generations).then(|| format!(" -g {}", self.generations)),
            (self.max_population != usual.max_population)
                .then(|| format!(" --max-population {}", self.max_population)),
        ];
        let soup = match &self.ids {
            Some(SoupIds { root, symmetry }) => format!("{symmetry}/{root}{seed}"),
            None => format!("{} --seed {seed}", self.size),
        };
        format!("sparselife fate soup:{soup}{}", options.iter().flatten().format(""))
    }
}
