//! The config, in YAML or JSON: a grid, a rule and a list of cells.

mod document;
mod write;
mod yaml_scan;

use self::document::{Document, Key, Scalar};
pub(super) use self::write::{write_json, write_yaml};
use super::{Cause, Limit, Loaded, ReadError, ReadOptions, Warning, number, printable::Excerpt};
use crate::{
    geometry::{Point, Size, SizeError},
    pattern::{Notes, Pattern},
    quadtree::CellSet,
    rule::{self, Rule},
    topology::Topology,
};

pub(super) fn read_yaml(text: &str, options: &ReadOptions) -> Result<Loaded, ReadError> {
    let scanned = yaml_scan::scan(text)?;
    Config::read(&Document::from_yaml(&scanned.text)?, scanned.notes, options)
}

pub(super) fn read_json(text: &str, options: &ReadOptions) -> Result<Loaded, ReadError> {
    Config::read(&Document::from_json(text)?, Notes::default(), options)
}

/// Gives a document's values their meaning.
struct Config<'a> {
    document: &'a Document<'a>,
    options: &'a ReadOptions,
    warnings: Vec<Warning>,
}

impl<'a> Config<'a> {
    fn read(
        document: &'a Document<'a>,
        notes: Notes,
        options: &'a ReadOptions,
    ) -> Result<Loaded, ReadError> {
        let mut config = Self { document, options, warnings: Vec::new() };
        let topology = if options.ignore_grid { Topology::Plane } else { config.topology()? };
        let pattern = Pattern {
            rule: options.rule.map_or_else(|| config.rule(topology), Ok)?,
            cells: config.cells(topology)?,
            topology,
            generation: config.parse(Key::Generation, number::natural)?.unwrap_or_default(),
            notes: Notes {
                name: document.get(Key::Name).map(|name| name.text.to_string()),
                ..notes
            },
        };
        Ok(Loaded { pattern, warnings: config.warnings })
    }

    fn parse<T>(
        &self,
        key: Key,
        parse: impl FnOnce(&str) -> Result<T, Cause>,
    ) -> Result<Option<T>, ReadError> {
        let value = self.document.get(key);
        value
            .map(|value| parse(&value.text).map_err(|cause| self.document.blame(value, cause)))
            .transpose()
    }

    fn blame(&self, keys: &[Key], cause: Cause) -> ReadError {
        match keys.iter().find_map(|&key| self.document.get(key)) {
            Some(value) => self.document.blame(value, cause),
            None => cause.into(),
        }
    }

    fn rule(&self, topology: Topology) -> Result<Rule, ReadError> {
        let rule = self.parse(Key::Rule, |text| {
            let refuse = |error| Cause::Rule(Excerpt::of(text), error);
            let rule: Rule = rule::split_suffix(text).0.parse().map_err(refuse)?;
            if !self.options.ignore_grid {
                rule.check_on(topology).map_err(refuse)?;
            }
            Ok(rule)
        });
        Ok(rule?.unwrap_or_default())
    }

    fn size(&self) -> Result<Option<Size>, ReadError> {
        let side = |text: &str| {
            let side = number::natural(text)?.try_into().map_err(|_| SizeError::TooLarge);
            side.and_then(|side| Size::new(side, side)).map_err(Cause::Size)
        };
        match (self.parse(Key::Width, side)?, self.parse(Key::Height, side)?) {
            (Some(across), Some(down)) => Ok(Size::new(across.width(), down.height()).ok()),
            (None, None) => Ok(None),
            _ => {
                let cause =
                    Cause::Config("give both `width` and `height`, or neither for the plane");
                Err(self.blame(&[Key::Width, Key::Height], cause))
            }
        }
    }

    fn topology(&mut self) -> Result<Topology, ReadError> {
        let suffix = self.parse(Key::Rule, |text| {
            let topology = rule::split_suffix(text).1.map(rule::parse_suffix).transpose();
            topology.map_err(|error| Cause::Rule(Excerpt::of(text), error))
        });
        let suffix = suffix?.flatten();
        let size = self.size()?.or(suffix.and_then(Topology::size));
        let named =
            self.parse(Key::Topology, |kind| match (kind.to_lowercase().as_str(), size) {
                ("plane", _) => Ok(Topology::Plane),
                ("torus", Some(size)) => Ok(Topology::Torus(size)),
                ("bounded", Some(size)) => Ok(Topology::Bounded(size)),
                ("torus" | "bounded", None) => {
                    Err(Cause::Config("a finite grid needs `width` and `height`"))
                }
                _ => Err(Cause::expected("`plane`, `torus` or `bounded`", kind)),
            })?;
        let topology = named.or(suffix).or(size.map(Topology::Torus)).unwrap_or_default();
        if suffix.is_some_and(|suffix| suffix != topology || suffix.size() != size) {
            let cause = Cause::Config("the rule's suffix and the other keys name different grids");
            return Err(self.blame(&[Key::Rule], cause));
        }
        if topology.size() != size {
            self.warnings.push(Warning::SizeIgnored);
        }
        Ok(topology)
    }

    fn cells(&mut self, topology: Topology) -> Result<CellSet, ReadError> {
        let document = self.document;
        if document.cells.is_none() {
            self.warnings.push(Warning::NoCells);
        }
        let coordinate = |value: &Scalar| {
            number::integer(&value.text).map_err(|cause| document.blame(value, cause))
        };
        let points = document.cells.iter().flatten().map(|[x, y]| {
            let point = Point::new(coordinate(x)?, coordinate(y)?);
            if topology.size().is_some_and(|grid| !grid.contains(&point)) {
                return Err(document.blame(x, Cause::OutsideGrid(point, topology)));
            }
            Ok(point)
        });
        let points = points.collect::<Result<Vec<_>, _>>()?;
        CellSet::from_points(&points).ok_or_else(|| Cause::Limit(Limit::Span).into())
    }
}
