//! A file's rule and grid as Golly gives them, once the options have had their say.

use super::{
    error::{Cause, Parsed},
    kind::Format,
    options::{Loaded, ReadOptions},
    warning::Warning,
};
use crate::{
    base::{Background, BoundingBox, Point, Rule, RuleError, Topology, UBig, rule},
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
    /// A History or a Super rule, whose odd states are live.
    Marked(MarkedStates),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct MarkedStates {
    /// 6 for History, and 25 for Super.
    pub last: usize,
    /// State 6, which is otherwise refused.
    pub boundary_is_dead: bool,
}

pub(crate) struct World {
    pub rule: Rule,
    /// The grid that the file's positions refer to.
    pub file_topology: Topology,
    /// The grid that the cells must lie in.
    pub topology: Topology,
    pub states: States,
    pub warnings: Vec<Warning>,
    /// Whether the cells are to run as the file says.
    is_as_written: bool,
}

impl World {
    pub fn of<'a>(rule: Option<&'a str>, options: &ReadOptions) -> Parsed<'a, Self> {
        let (text, mut warnings) = (rule.unwrap_or("Life").trim(), Vec::new());
        let refuse = |error: RuleError| {
            let place = error.place_in(text);
            Cause::Rule(excerpt(text), error).at(place)
        };
        let name = rule::split_suffix(text).0;
        let (own, states) = match (name.parse::<Rule>(), options.rule, rule::without_marks(name)) {
            (Ok(rule), _, None) => (rule, States::Two),
            (Ok(rule), _, Some(plain)) => {
                let is_history = name[plain.len()..].trim().eq_ignore_ascii_case("history");
                warnings.push(if is_history && rule == Rule::LIFE {
                    Warning::LifeHistory
                } else {
                    Warning::MarksDropped
                });
                let (last, boundary_is_dead) =
                    (if is_history { 6 } else { 25 }, options.rule.is_some());
                (rule, States::Marked(MarkedStates { last, boundary_is_dead }))
            }
            (Err(_), Some(rule), _) => (rule, States::Unknown),
            (Err(error), None, _) => return Err(refuse(error)),
        };
        let file_topology = match rule::parse_grid_of(text) {
            Ok(topology) => topology.unwrap_or_default(),
            Err(_) if options.ignore_grid => Topology::Plane,
            Err(_) if options.rule.is_some() => {
                warnings.push(Warning::UnsupportedGrid);
                Topology::Plane
            }
            Err(error) => return Err(refuse(error)),
        };
        let topology = if options.ignore_grid { Topology::Plane } else { file_topology };
        let rule = options.rule.unwrap_or(own);
        Ok(Self { rule, file_topology, topology, states, warnings, is_as_written: rule == own })
    }

    pub fn finish(self, cells: CellSet, generation: UBig, notes: Notes, format: Format) -> Loaded {
        let Self { rule, topology, mut warnings, is_as_written, .. } = self;
        let pattern = Pattern { cells, rule, topology, generation, notes };
        warnings.extend(difference_under_b0(&pattern).filter(|_| is_as_written));
        Loaded::new(pattern, format, warnings)
    }
}

/// Golly holds the cells that differ from the background on a finite grid too, and its walls follow that.
pub(crate) fn difference_under_b0(pattern: &Pattern) -> Option<Warning> {
    let Pattern { rule, topology, generation, .. } = pattern;
    match topology.size().and(rule.golly_background(generation))? {
        _ if !topology.has_seams() => Some(Warning::WallsDifferInGolly { same_as: rule.dual() }),
        Background::Live => Some(Warning::InvertedInGolly),
        Background::Dead => None,
    }
}

pub(crate) fn check_cell(cell: Point, topology: Topology) -> Result<(), Cause> {
    if topology.sides().contains(&cell) { Ok(()) } else { Err(Cause::OutsideGrid(cell, topology)) }
}

pub(crate) fn check_box(bounds: Option<&BoundingBox>, topology: Topology) -> Result<(), Cause> {
    match bounds {
        Some(bounds) if !topology.sides().holds(bounds) => {
            Err(Cause::BoxOutsideGrid(Box::new(bounds.clone()), topology))
        }
        _ => Ok(()),
    }
}

/// The cell that Golly calls (0, 0). It centres each finite side.
pub(crate) fn golly_origin(topology: Topology) -> Point {
    topology.sides().middle()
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
        && topology.sides().lengths().all(|side| side <= GOLLY_SIDE);
    (!fits).then_some(Warning::TooLargeForGolly)
}
