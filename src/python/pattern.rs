//! A pattern's facts, and its edits.

use dashu_int::ops::BitTest;
use pyo3::prelude::*;

use super::{
    call::Call,
    errors::warn,
    keywords::{Dict, Keywords, RuleAndGrid},
    values::{
        Corners, Value, bounding_box, corners, int, integer, invalid, natural, parsed, point,
    },
};
use crate::{
    Error, Notes, Pattern, PatternError, Point, Topology, WrappedBox,
    cli::options::choices::{axis_named, turns_in},
    error::Result,
    pattern::{Orientation, quarter_turns},
    source::SourceOptions,
};

/// An edit of trees with more nodes may take long enough for someone to press Ctrl-C.
const FEW_NODES: usize = 1000;

#[pyclass(frozen, name = "Pattern", module = "sparselife._native")]
pub struct PyPattern(pub Pattern);

impl PyPattern {
    pub fn is_small(&self) -> bool {
        self.0.cells.tree().node_count() < FEW_NODES
    }

    fn edited(
        &self,
        py: Python,
        is_brief: bool,
        edit: impl FnOnce(&Pattern) -> Result<Pattern, PatternError> + Send + 'static,
    ) -> PyResult<Self> {
        if is_brief {
            return Ok(Self(edit(&self.0).map_err(Error::usage)?));
        }
        let pattern = self.0.clone();
        Call::plain(py)?.run_aside(py, move || edit(&pattern).map_err(Error::usage)).map(Self)
    }

    /// Whether a cell of the other means what it would here.
    pub fn check_world_of(&self, Self(other): &Self) -> Result<()> {
        let differ = |what, own: &dyn ToString, other: &dyn ToString| {
            let (own, other) = (own.to_string(), other.to_string());
            Err(Error::usage(format!("the patterns have different {what}: {own} and {other}")))
        };
        match &self.0 {
            own if own.rule != other.rule => differ("rules", &own.rule, &other.rule),
            own if own.topology != other.topology && other.topology != Topology::Plane => {
                differ("grids", &own.topology, &other.topology)
            }
            own if own.background() != other.background() => {
                differ("backgrounds", &own.background(), &other.background())
            }
            _ => Ok(()),
        }
    }
}

#[pymethods]
impl PyPattern {
    #[new]
    fn new() -> Self {
        Self(Pattern::new())
    }

    fn population<'py>(&self, py: Python<'py>) -> PyResult<Value<'py>> {
        int(py, self.0.population())
    }

    fn generation<'py>(&self, py: Python<'py>) -> PyResult<Value<'py>> {
        int(py, self.0.generation.clone())
    }

    fn corners<'py>(&self, py: Python<'py>) -> PyResult<Option<Corners<'py>>> {
        corners(py, self.0.bounding_box())
    }

    fn wrapped_box(&self, py: Python) -> Option<[u64; 4]> {
        let torus = self.0.topology.torus()?;
        let WrappedBox { x, y, width, height } = py.detach(|| self.0.cells.wrapped_box(torus))?;
        Some([x, y, width, height])
    }

    fn grid_size(&self) -> Option<[u64; 2]> {
        self.0.topology.size().map(|size| [size.width(), size.height()])
    }

    fn rule(&self) -> String {
        self.0.rule.to_string()
    }

    fn topology(&self) -> String {
        self.0.topology.to_string()
    }

    fn background(&self) -> String {
        self.0.background().to_string()
    }

    fn notes(&self) -> (Option<String>, Option<String>, Vec<String>) {
        let Notes { name, author, comments } = self.0.notes.clone();
        (name, author, comments)
    }

    fn lives(&self, x: &Value, y: &Value) -> PyResult<bool> {
        point([x, y]).map(|cell| self.0.get(cell.x, cell.y))
    }

    fn equals(&self, py: Python, other: &Self) -> PyResult<bool> {
        let world = |of: &Pattern| (of.rule, of.topology, of.background());
        if world(&self.0) != world(&other.0) {
            return Ok(false);
        } else if self.is_small() && other.is_small() {
            return Ok(self.0.has_same_cells(&other.0));
        }
        let call = Call::plain(py)?;
        call.run(py, || self.0.cells.equals(&other.0.cells, || call.check()))
    }

    fn fingerprint(&self) -> u64 {
        self.0.cells.fingerprint()
    }

    fn with_notes(
        &self,
        name: Option<String>,
        author: Option<String>,
        comments: Vec<String>,
    ) -> Self {
        Self(self.0.clone().with_notes(Notes { name, author, comments }))
    }

    fn with_generation(&self, generation: &Value) -> PyResult<Self> {
        Ok(Self(Pattern { generation: natural("generation", generation)?, ..self.0.clone() }))
    }

    fn with_world(&self, py: Python, keywords: &Dict) -> PyResult<Self> {
        let mut keywords = Keywords::of(keywords);
        let RuleAndGrid { rule, topology } = keywords.rule_and_grid()?;
        let (call, pattern) = (Call::new(keywords)?, self.0.clone());
        let options = SourceOptions { rule, topology, ..SourceOptions::default() };
        let is_brief = topology.is_none() || self.is_small();
        let (pattern, remarks) = call.run_aside_unless(py, is_brief, move || {
            let mut remarks = Vec::new();
            Ok((options.apply_to(pattern, &mut |remark| remarks.push(remark))?, remarks))
        })?;
        warn(py, remarks).map(|()| Self(pattern))
    }

    fn shift(&self, py: Python, x: &Value, y: &Value) -> PyResult<Self> {
        let (by, is_brief) = (point([x, y])?, self.0.topology.torus().is_none() || self.is_small());
        self.edited(py, is_brief, |pattern| pattern.shift(by.x, by.y))
    }

    fn flip(&self, py: Python, axis: &Value) -> PyResult<Self> {
        let axis = parsed("axis", axis, axis_named)?;
        self.edited(py, self.is_small(), move |pattern| pattern.flip(axis))
    }

    fn rotate(&self, py: Python, degrees: &Value) -> PyResult<Self> {
        let turns = match quarter_turns(&integer("degrees", degrees)?) {
            Some(turns) => turns,
            None => parsed("degrees", degrees, turns_in)?,
        };
        self.edited(py, self.is_small(), move |pattern| {
            pattern.with_cells(Orientation { flip: None, turns }.of_cells(&pattern.cells))
        })
    }

    fn crop(&self, py: Python, to: Corners) -> PyResult<Self> {
        let to = bounding_box(&to)?;
        self.edited(py, self.is_small(), move |pattern| Ok(pattern.crop(&to)))
    }

    fn cleared(&self) -> Self {
        Self(Pattern { cells: Pattern::new().cells, ..self.0.clone() })
    }

    fn invert(&self, py: Python) -> PyResult<Self> {
        self.edited(py, self.is_small(), Pattern::invert)
    }

    fn combine(&self, py: Python, operator: &Value, other: &Self) -> PyResult<Self> {
        let combine = match operator.extract::<char>()? {
            '|' => Pattern::union,
            '&' => Pattern::intersection,
            '-' => Pattern::difference,
            '^' => Pattern::symmetric_difference,
            _ => return Err(invalid("operator", operator, "expected |, &, - or ^")),
        };
        self.check_world_of(other)?;
        // The result has a level for each bit of the distance.
        let Point { x, y } = self.0.cells.origin().minus(other.0.cells.origin());
        let is_brief =
            self.is_small() && other.is_small() && x.bit_len().max(y.bit_len()) < FEW_NODES;
        let other = Pattern::of(other.0.cells.clone());
        self.edited(py, is_brief, move |pattern| combine(pattern, &other))
    }
}
