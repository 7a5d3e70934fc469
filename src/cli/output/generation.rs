//! One generation's facts, as text or as a row.

use super::lines::{Field, shown};
use crate::{
    Finding, Point, UBig, Universe, WrappedBox,
    report::{BOX_FIELDS, box_values},
};

pub fn generation_columns() -> impl Iterator<Item = String> {
    ["generation", "population"].into_iter().chain(BOX_FIELDS).map(str::to_owned)
}

/// A value for each column. Those of the box are empty when nothing lives.
pub fn generation_row(universe: &Universe) -> impl Iterator<Item = String> {
    let bounds = universe.bounding_box().as_ref().map(box_values).unwrap_or_default();
    [universe.generation().to_string(), universe.population().to_string()].into_iter().chain(bounds)
}

pub fn cell_lines(universe: &Universe) -> Vec<Field> {
    let bounds = universe.bounding_box();
    let mut lines = vec![
        ("generation", universe.generation().to_string()),
        ("population", universe.population().to_string()),
        ("bounding box", shown(&bounds).unwrap_or("none".to_owned())),
    ];
    lines.extend(bounds.map(|bounds| ("size", format!("{}x{}", bounds.width(), bounds.height()))));
    if let Some(WrappedBox { x, y, width, height, .. }) = universe.wrapped_box() {
        lines.push(("wrapped box", format!("{width}x{height} from ({x}, {y})")));
    }
    lines
}

pub fn world_lines(universe: &Universe) -> [Field; 2] {
    [("rule", universe.rule().to_string()), ("topology", universe.topology().to_string())]
}

pub fn finding_text(finding: &Finding, now: &UBig) -> String {
    let Finding::Repeats { generation, displacement } = finding else {
        return format!("stale at generation {now}: the next step changes no cell");
    };
    let has_moved = *displacement != Point::default();
    let moved = if has_moved { format!(", moved by {displacement}") } else { String::new() };
    format!("never stale: generation {now} repeats generation {generation}{moved}")
}
