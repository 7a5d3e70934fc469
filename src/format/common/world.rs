//! A file's rule and grid as Golly gives them, once the options have had their say.

use super::{
    error::{Cause, Parsed},
    kind::Format,
    options::{Loaded, ReadOptions},
    warning::Warning,
};
use crate::{
    base::{BoundingBox, IBig, Point, Rule, Size, Topology, UBig, rule},
    pattern::{Notes, Pattern},
    quadtree::CellSet,
    strings::excerpt,
};

/// The longest side of a finite grid in Golly.
const GOLLY_SIDE: u64 = 2_000_000_000;

/// What the file's own rule says of its cells.
#[derive(Clone, Copy)]
pub(crate) enum States {
    Two,
    /// The rule is not one that we know, so there may be more.
    Unknown,
    /// LifeHistory, whose odd states are live.
    History {
        boundary_is_dead: bool,
    },
}

pub(crate) struct World {
    pub rule: Rule,
    /// The grid that the file's positions refer to.
    pub file_topology: Topology,
    /// The grid that the cells must lie in.
    pub topology: Topology,
    pub states: States,
    pub warnings: Vec<Warning>,
}

impl World {
    pub fn of<'a>(rule: Option<&'a str>, options: &ReadOptions) -> Parsed<'a, Self> {
        let (text, mut warnings) = (rule.unwrap_or("Life").trim(), Vec::new());
        let refuse = |error| Cause::Rule(excerpt(text), error).at(text);
        let (name, suffix) = rule::split_suffix(text);

        let (rule, states) = if name.trim().eq_ignore_ascii_case("LifeHistory") {
            warnings.push(Warning::LifeHistory);
            (Rule::LIFE, States::History { boundary_is_dead: options.rule.is_some() })
        } else {
            match (name.parse(), options.rule) {
                (Ok(rule), _) => (rule, States::Two),
                (Err(_), Some(rule)) => (rule, States::Unknown),
                (Err(error), None) => return Err(refuse(error)),
            }
        };
        let file_topology = match suffix.map(rule::parse_suffix).transpose() {
            Ok(topology) => topology.unwrap_or_default(),
            Err(_) if options.ignore_grid => Topology::Plane,
            Err(_) if options.rule.is_some() => {
                warnings.push(Warning::UnsupportedGrid);
                Topology::Plane
            }
            Err(error) => return Err(refuse(error)),
        };
        if options.rule.is_none() && !options.ignore_grid {
            rule.check_on(file_topology).map_err(refuse)?;
        }
        let topology = if options.ignore_grid { Topology::Plane } else { file_topology };
        Ok(Self { rule: options.rule.unwrap_or(rule), file_topology, topology, states, warnings })
    }

    pub fn finish(self, cells: CellSet, generation: UBig, notes: Notes, format: Format) -> Loaded {
        let Self { rule, topology, warnings, .. } = self;
        Loaded::new(Pattern { cells, rule, topology, generation, notes }, format, warnings)
    }
}

pub(crate) fn check_cell(cell: Point, topology: Topology) -> Result<(), Cause> {
    match topology.size() {
        Some(grid) if !grid.contains(&cell) => Err(Cause::OutsideGrid(cell, topology)),
        _ => Ok(()),
    }
}

pub(crate) fn check_box(bounds: Option<&BoundingBox>, topology: Topology) -> Result<(), Cause> {
    match topology.size().zip(bounds) {
        Some((grid, bounds)) if !grid.holds(bounds) => {
            Err(Cause::BoxOutsideGrid(Box::new(bounds.clone()), topology))
        }
        _ => Ok(()),
    }
}

pub(crate) fn middle(size: Size) -> Point {
    Point::new(IBig::from(size.width() / 2), IBig::from(size.height() / 2))
}

/// The cell that Golly calls (0, 0). It centres a finite grid.
pub(crate) fn golly_origin(topology: Topology) -> Point {
    topology.size().map(middle).unwrap_or_default()
}

/// A pattern's cells and their box, in Golly's coordinates.
pub(crate) fn as_golly_places(
    pattern: &Pattern,
    bounds: Option<BoundingBox>,
) -> (CellSet, Option<BoundingBox>) {
    let shift = Point::default().minus(&golly_origin(pattern.topology));
    (pattern.cells.moved(&shift), bounds.map(|bounds| bounds.moved(&shift)))
}

/// For a file that holds this grid and these coordinates.
pub(crate) fn golly_warning(bounds: Option<&BoundingBox>, topology: Topology) -> Option<Warning> {
    let mut coordinates = bounds.into_iter().flat_map(BoundingBox::coordinates);
    let fits = coordinates.all(|at| i32::try_from(at).is_ok())
        && topology.size().is_none_or(|grid| grid.width().max(grid.height()) <= GOLLY_SIDE);
    (!fits).then_some(Warning::TooLargeForGolly)
}
