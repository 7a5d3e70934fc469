//! Finds the pattern that a user names, and gives it the rule and the grid that they ask for.

use std::{
    io::Read,
    num::NonZeroUsize,
    path::{Path, PathBuf},
};

use crate::{
    base::{Rule, RuleString, Size, Stop, Topology, budget},
    error::{Error, Result},
    format::{self, Format, Loaded, ReadOptions, Warning, find_named, object},
    pattern::Pattern,
    platform::usual_memory,
    quadtree::Room,
    soup::{Density, HashSoup, Soup, SoupSymmetry},
};

#[derive(Clone, Copy, Default)]
pub(crate) struct SourceOptions {
    pub index: Option<NonZeroUsize>,
    pub rule: Option<Rule>,
    pub topology: Option<Topology>,
    pub invert: bool,
    pub seed: Option<u64>,
    pub density: Option<Density>,
    pub max_memory: Option<u64>,
    /// For a name or a text that must not lead to a file.
    pub opens_no_file: bool,
}

pub(crate) struct Found {
    pub pattern: Pattern,
    /// `None` for a soup or an apgcode.
    pub format: Option<Format>,
    /// How many the file holds.
    pub patterns: usize,
}

/// What the user should be told. Its text may come from a file.
#[derive(derive_more::Display)]
pub(crate) enum Remark {
    Warning(String),
    Note(String),
}

type OnRemark<'a> = &'a mut dyn FnMut(Remark);

impl SourceOptions {
    /// A file, a built-in name, an apgcode or a soup.
    pub fn find(&self, name: &Path, tell: OnRemark) -> Result<Found> {
        let soup = if self.opens_no_file { after_soup(name) } else { soup_name(name) };
        let options = self.for_a_reader();
        self.warn_of_a_seed(soup, tell);
        let pattern = if let Some(soup) = soup {
            self.soup(soup)?
        } else if let Some(pattern) = object(name, &options) {
            pattern?
        } else {
            return self.take(find_named(name, &options)?, name, tell);
        };
        Ok(Found { pattern: self.apply_to(pattern, tell)?, format: None, patterns: 1 })
    }

    /// The name is for the messages.
    pub fn read(&self, input: impl Read, name: &Path, tell: OnRemark) -> Result<Found> {
        self.warn_of_a_seed(None, tell);
        let loaded = format::read(input, &self.for_a_reader());
        self.take(loaded.map_err(|error| error.in_file(name))?, name, tell)
    }

    pub fn apply_to(&self, mut pattern: Pattern, tell: OnRemark) -> Result<Pattern> {
        if let Some(rule) = self.rule {
            pattern = pattern.with_rule(rule);
        }
        if let Some(topology) = self.topology {
            pattern = self.place(pattern, topology, tell)?;
        }
        if self.invert {
            pattern.invert().map_err(|error| Error::usage(format!("--invert: {error}")))
        } else {
            Ok(pattern)
        }
    }

    fn bytes(&self) -> u64 {
        self.max_memory.unwrap_or_else(usual_memory)
    }

    fn for_a_reader(&self) -> ReadOptions {
        ReadOptions {
            rule: self.rule,
            ignore_grid: self.topology.is_some(),
            memory: self.max_memory,
            folder: (!self.opens_no_file).then(PathBuf::new),
            index: self.index,
            ..ReadOptions::default()
        }
    }

    fn warn_of_a_seed(&self, soup: Option<&str>, tell: OnRemark) {
        if (self.seed.is_some() || self.density.is_some())
            && soup.is_none_or(|soup| soup.contains('/'))
        {
            tell(Remark::Warning("--seed and --density apply only to a soup:WxH".to_owned()));
        }
    }

    fn take(&self, loaded: Loaded, name: &Path, tell: OnRemark) -> Result<Found> {
        let Loaded { pattern, format, mut warnings, patterns, .. } = loaded;
        let is_one_of_many = warnings.pop_if(|last| *last == Warning::SecondPattern).is_some();
        drop_what_is_heeded(&mut warnings, self.invert);
        let of_many = is_one_of_many.then(|| {
            format!(
                "it holds {patterns} patterns, and only the first was read; --index picks another"
            )
        });
        for said in warnings.iter().map(Warning::to_string).chain(of_many) {
            tell(Remark::Warning(format!("{}: {said}", name.display())));
        }
        Ok(Found { pattern: self.apply_to(pattern, tell)?, format: Some(format), patterns })
    }

    fn place(&self, pattern: Pattern, topology: Topology, tell: OnRemark) -> Result<Pattern> {
        let before = pattern.bounding_box();
        if topology != Topology::Plane
            && pattern.bytes_to_place_on(topology) > budget::ceiling(self.bytes()).into()
        {
            return Err(Error::stop(Stop::OutOfMemory, "wrapping the pattern round the torus"));
        }
        let placed = pattern.with_topology(topology).map_err(Error::usage)?;
        if let Topology::Bounded(_) | Topology::Other(_) = topology
            && let Some(now) = placed.bounding_box().filter(|now| Some(now) != before.as_ref())
        {
            let grid = topology.name_in_a_sentence();
            tell(Remark::Note(format!(
                "the pattern lay outside the {grid} grid, so it was centred at {now}"
            )));
        }
        Ok(placed)
    }

    fn soup(&self, name: &str) -> Result<Pattern> {
        let refuse = |cause: String| Error::usage(format!("soup:{name}: {cause}"));
        if let Some(index) = self.index.filter(|index| index.get() > 1) {
            return Err(refuse(format!("a soup is one pattern, so there is no pattern {index}")));
        }
        let topology = self.topology.unwrap_or_default();
        let too_large = || {
            refuse(format!("the soup is larger than the {} grid", topology.name_in_a_sentence()))
        };
        let size = match (name.split_once('/'), name.parse::<Size>()) {
            (Some((symmetry, id)), _) if !id.is_empty() => {
                let symmetry =
                    symmetry.parse::<SoupSymmetry>().map_err(|error| refuse(error.to_string()))?;
                let pattern = HashSoup::new(symmetry, id).pattern();
                let fits = pattern
                    .bounding_box()
                    .is_none_or(|bounds| topology.sides().has_room_for(&bounds));
                return fits.then_some(pattern).ok_or_else(too_large);
            }
            (_, Ok(size)) => size,
            _ if name.trim_end_matches('/').parse::<SoupSymmetry>().is_ok() => {
                return Err(refuse(
                    "a symmetry is followed by an id, as in soup:C1/k_abc123".into(),
                ));
            }
            (_, Err(error)) => return Err(refuse(error.to_string())),
        };
        let soup =
            Soup::new(size, self.seed.unwrap_or(0)).map_err(|error| refuse(error.to_string()))?;
        let soup = soup.with_density(self.density.unwrap_or_default());
        if !soup.fits(topology.sides()) {
            return Err(too_large());
        }
        let pattern = soup.pattern_within(Room::of_bytes(budget::room_for_a_tree(self.bytes(), 0)));
        pattern.map_err(|_| Error::stop(Stop::OutOfMemory, format!("soup:{size}")))
    }
}

/// Leaves out the warnings whose advice is followed.
pub(crate) fn drop_what_is_heeded(warnings: &mut Vec<Warning>, is_inverted: bool) {
    warnings.retain(|warning| !is_inverted || *warning != Warning::InvertedInGolly);
}

/// If the name is that of a soup.
pub(crate) fn soup_size(name: &Path) -> Option<Size> {
    let soup = soup_name(name)?;
    match soup.split_once('/') {
        Some((symmetry, _)) => symmetry.parse().ok().map(SoupSymmetry::size),
        None => soup.parse().ok(),
    }
}

/// The grid that an option or a rule's suffix names.
pub(crate) fn one_grid(
    option: Option<Topology>,
    rule: Option<RuleString>,
) -> Result<Option<Topology>> {
    match (option, rule.and_then(|rule| rule.topology)) {
        (Some(option), Some(suffix)) if option != suffix => Err(Error::usage(format!(
            "--rule names the grid {suffix}, and another option names {option}"
        ))),
        (option, suffix) => Ok(option.or(suffix)),
    }
}

/// The text after `soup:`, unless a file has that name.
fn soup_name(path: &Path) -> Option<&str> {
    after_soup(path).filter(|_| !path.exists() || path.is_dir())
}

fn after_soup(path: &Path) -> Option<&str> {
    path.to_str()?.strip_prefix("soup:")
}
