//! One generation's facts, as text, JSON or CSV.

use std::time::Duration;

use crate::{
    analysis::Finding,
    cli::{Field, json_object, or_null},
    geometry::{BoundingBox, Point, WrappedBox},
    topology::Topology,
    universe::Universe,
};

/// The columns of CSV and of the table.
pub const COLUMNS: [&str; 8] =
    ["generation", "population", "min_x", "min_y", "max_x", "max_y", "width", "height"];

pub struct Record<'a> {
    pub universe: &'a Universe,
    /// What `--until-stale` found here.
    pub finding: Option<&'a Finding>,
    pub elapsed: Duration,
}

/// Whether to say how the work was done, too.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Detail {
    Pattern,
    PatternAndRun,
}

impl Record<'_> {
    /// A value for each of [`COLUMNS`]. Those of the box are empty when nothing lives.
    pub fn columns(&self) -> Vec<String> {
        let counts =
            [self.universe.generation().to_string(), self.universe.population().to_string()];
        let bounds = self.universe.bounding_box().map(box_columns).unwrap_or_default();
        counts.into_iter().chain(bounds).collect()
    }

    /// No value needs an escape.
    pub fn json_fields(&self, detail: Detail) -> Vec<Field> {
        let Self { universe, finding, elapsed } = self;
        let wrapped = |WrappedBox { x, y, width, height, .. }| {
            json_object([("x", x), ("y", y), ("width", width), ("height", height)])
        };
        let mut fields = vec![
            ("generation", universe.generation().to_string()),
            ("population", universe.population().to_string()),
            ("bounding_box", json_box(universe.bounding_box())),
        ];
        if let Topology::Torus(_) = universe.topology() {
            fields.push(("wrapped_box", or_null(universe.wrapped_box().map(wrapped))));
        }
        fields.extend([
            ("rule", format!("\"{}\"", universe.rule())),
            ("topology", format!("\"{}\"", universe.topology())),
            (
                "stale_at",
                or_null(
                    (*finding == Some(&Finding::Stale)).then(|| universe.generation().to_string()),
                ),
            ),
        ]);
        if let Some(Finding::Repeats { generation, displacement }) = finding {
            let earlier = [
                ("generation", generation.to_string()),
                ("displacement", json_point(displacement)),
            ];
            fields.push(("repeats", json_object(earlier)));
        }
        if detail == Detail::PatternAndRun {
            fields.push(("engine", format!("\"{}\"", universe.engine())));
            fields.push(("seconds", format!("{:.6}", elapsed.as_secs_f64())));
        }
        fields
    }

    /// A line for each fact.
    pub fn text_lines(&self, detail: Detail) -> Vec<Field> {
        let universe = self.universe;
        let bounds = universe.bounding_box();
        let mut lines = vec![
            ("generation", universe.generation().to_string()),
            ("population", universe.population().to_string()),
            ("bounding box", bounds.as_ref().map_or("none".to_owned(), BoundingBox::to_string)),
        ];
        lines.extend(
            bounds.map(|bounds| ("size", format!("{}x{}", bounds.width(), bounds.height()))),
        );
        if let Some(WrappedBox { x, y, width, height, .. }) = universe.wrapped_box() {
            lines.push(("wrapped box", format!("{width}x{height} from ({x}, {y})")));
        }
        if detail == Detail::PatternAndRun {
            lines.extend(self.world_lines());
            lines.extend([
                ("engine", universe.engine().to_string()),
                ("seconds", format!("{:.3}", self.elapsed.as_secs_f64())),
            ]);
        }
        lines.extend(self.verdict().map(|verdict| ("stopped", verdict)));
        lines
    }

    pub fn world_lines(&self) -> [Field; 2] {
        let universe = self.universe;
        [("rule", universe.rule().to_string()), ("topology", universe.topology().to_string())]
    }

    /// What `--until-stale` found.
    pub fn verdict(&self) -> Option<String> {
        let now = self.universe.generation();
        match self.finding? {
            Finding::Stale => {
                Some(format!("stale at generation {now}: the next step changes no cell"))
            }
            Finding::Repeats { generation, displacement } => {
                let has_moved = *displacement != Point::default();
                let moved =
                    if has_moved { format!(", moved by {displacement}") } else { String::new() };
                Some(format!(
                    "never stale: generation {now} repeats generation {generation}{moved}"
                ))
            }
        }
    }
}

pub fn json_point(Point { x, y }: &Point) -> String {
    json_object([("x", x), ("y", y)])
}

pub fn json_box(bounds: Option<BoundingBox>) -> String {
    or_null(bounds.map(|bounds| json_object(COLUMNS[2..].iter().copied().zip(box_columns(bounds)))))
}

pub fn box_columns(bounds: BoundingBox) -> [String; 6] {
    let (width, height) = (bounds.width().into(), bounds.height().into());
    [bounds.min.x, bounds.min.y, bounds.max.x, bounds.max.y, width, height].map(|at| at.to_string())
}
