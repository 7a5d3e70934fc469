//! A fate as text, JSON or CSV.

use std::{cmp::Ordering, fmt::Display};

use dashu_int::IBig;

use super::lines::{Field, aligned, csv_text, json_list, json_object, or_null, table};
use crate::{
    analysis::{Cutoff, Escape, Fate, ObjectCount, Stopped},
    apgcode::Apgcode,
    geometry::{BoundingBox, Point},
    pattern::Pattern,
    report::{COLUMNS, box_columns, json_box, json_point},
};

pub struct Verdict<'a> {
    pub fate: &'a Fate,
    pub pattern: &'a Pattern,
}

pub fn shown(value: &Option<impl Display>) -> Option<String> {
    value.as_ref().map(ToString::to_string)
}

/// For text that needs no escape.
pub fn json_word(word: impl Display) -> String {
    format!("\"{word}\"")
}

fn json_count(apgcode: &Apgcode, count: u64) -> [Field; 3] {
    let name = or_null(apgcode.name().map(json_word));
    [("apgcode", json_word(apgcode)), ("name", name), ("count", count.to_string())]
}

pub fn json_census(census: &[ObjectCount]) -> String {
    json_list(census.iter().map(|object| json_object(json_count(&object.apgcode, object.count))))
}

/// As in `xs4_33:8 xq4_153:6`.
pub fn csv_census(census: &[ObjectCount]) -> String {
    let entries = census.iter().map(|object| format!("{}:{}", object.apgcode, object.count));
    entries.collect::<Vec<_>>().join(" ")
}

/// North is up. A ship that goes neither straight nor diagonally has three words.
fn direction(Point { x, y }: &Point) -> String {
    let side = |by: &IBig, less, more| match by.cmp(&IBig::ZERO) {
        Ordering::Less => Some(less),
        Ordering::Equal => None,
        Ordering::Greater => Some(more),
    };
    match (side(y, "north", "south"), side(x, "west", "east")) {
        (Some(down), Some(across)) => match (x * x).cmp(&(y * y)) {
            Ordering::Less => format!("{down}-{down}-{across}"),
            Ordering::Equal => format!("{down}-{across}"),
            Ordering::Greater => format!("{across}-{down}-{across}"),
        },
        (down, across) => down.or(across).unwrap_or_default().to_owned(),
    }
}

fn json_escaping(escaping: &[Escape]) -> String {
    let way = |ships: &Escape| {
        json_object([
            ("direction", json_word(direction(&ships.displacement))),
            ("displacement", json_point(&ships.displacement)),
            ("count", ships.count.to_string()),
        ])
    };
    json_list(escaping.chunk_by(|a, b| a.apgcode == b.apgcode).map(|ways| {
        let count = json_count(&ways[0].apgcode, ways.iter().map(|ships| ships.count).sum());
        json_object(count.into_iter().chain([
            ("speed", json_word(ways[0].speed())),
            ("directions", json_list(ways.iter().map(way))),
        ]))
    }))
}

fn limit_name(cutoff: Cutoff) -> &'static str {
    match cutoff {
        Cutoff::Generations => "generations",
        Cutoff::Population => "population",
        Cutoff::Deadline => "time",
        Cutoff::Memory => "memory",
        Cutoff::Cancelled => "signal",
        Cutoff::Range => "range",
    }
}

fn text_box(bounds: &Option<BoundingBox>) -> Option<String> {
    bounds.as_ref().map(|bounds| format!("{bounds}, {}x{}", bounds.width(), bounds.height()))
}

impl Verdict<'_> {
    pub fn json(&self) -> String {
        let Self { fate, pattern } = self;
        let stopped = |stopped: &Stopped| {
            json_object([
                ("limit", json_word(limit_name(stopped.cutoff))),
                ("generation", stopped.generation.to_string()),
                ("population", stopped.population.to_string()),
                ("bounding_box", json_box(stopped.bounding_box.clone())),
            ])
        };
        let fields = [
            ("fate", json_word(fate.kind.name())),
            ("settles_at", or_null(shown(&fate.settles_at))),
            ("period", or_null(shown(&fate.period))),
            ("displacement", or_null(fate.displacement.as_ref().map(json_point))),
            ("speed", or_null(fate.speed().map(json_word))),
            ("population", or_null(shown(&fate.population))),
            ("census", or_null(fate.census.as_deref().map(json_census))),
            ("escaping", or_null(fate.escaping.as_deref().map(json_escaping))),
            ("bounding_box", json_box(fate.bounding_box.clone())),
            ("core_box", json_box(fate.core_box.clone())),
            ("rule", json_word(pattern.rule())),
            ("topology", json_word(pattern.topology())),
            ("stopped", or_null(fate.stopped.as_ref().map(stopped))),
        ];
        json_object(fields) + "\n"
    }

    pub fn csv(&self) -> String {
        let fate = self.fate;
        let displacement = fate.displacement.as_ref();
        let escaping = fate.escaping.as_ref().map(|all| all.iter().map(|at| at.count).sum::<u64>());
        let fields = [
            ("fate", Some(fate.kind.name().to_owned())),
            ("settles_at", shown(&fate.settles_at)),
            ("period", shown(&fate.period)),
            ("displacement_x", displacement.map(|by| by.x.to_string())),
            ("displacement_y", displacement.map(|by| by.y.to_string())),
            ("speed", fate.speed().map(|speed| csv_text(&speed.to_string()))),
            ("population", shown(&fate.population)),
            ("census", fate.census.as_deref().map(csv_census)),
            ("escaping", shown(&escaping)),
        ];
        let (mut names, mut values): (Vec<_>, Vec<_>) = fields
            .into_iter()
            .map(|(name, value)| (name.to_owned(), value.unwrap_or_default()))
            .unzip();
        for (prefix, bounds) in [("", &fate.bounding_box), ("core_", &fate.core_box)] {
            names.extend(COLUMNS[2..].iter().map(|name| format!("{prefix}{name}")));
            values.extend(bounds.clone().map(box_columns).unwrap_or_default());
        }
        format!("{}\n{}\n", names.join(","), values.join(","))
    }

    pub fn text(&self) -> String {
        let (fate, stopped) = (self.fate, self.fate.stopped.as_ref());
        let escaping = fate.escaping.as_deref().unwrap_or_default();
        let why = |stopped: &Stopped| match stopped.cutoff {
            Cutoff::Cancelled => "by a signal".to_owned(),
            cutoff => format!("by the limit on {}", limit_name(cutoff)),
        };
        let fields = [
            ("fate", Some(fate.kind.to_string())),
            ("stopped", stopped.map(|at| format!("at generation {}, {}", at.generation, why(at)))),
            ("settles at", shown(&fate.settles_at)),
            ("period", shown(&fate.period)),
            ("displacement", shown(&fate.displacement)),
            ("speed", shown(&fate.speed())),
            ("population", shown(&fate.population).or(stopped.map(|at| at.population.to_string()))),
            ("bounding box", text_box(stopped.map_or(&fate.bounding_box, |at| &at.bounding_box))),
            ("core box", text_box(&fate.core_box).filter(|_| !escaping.is_empty())),
            ("rule", Some(self.pattern.rule().to_string())),
            ("topology", Some(self.pattern.topology().to_string())),
        ];
        let known = fields.into_iter().filter_map(|(name, value)| Some((name, value?)));
        let mut parts = vec![aligned(&known.collect::<Vec<_>>())];

        let row = |object: &ObjectCount| {
            let ways = escaping.iter().filter(|ships| ships.apgcode == object.apgcode);
            let ways = ways.map(|at| format!("{} {}", at.count, direction(&at.displacement)));
            let name = object.apgcode.name().unwrap_or_default().to_owned();
            let ways = ways.collect::<Vec<_>>().join(", ");
            vec![object.count.to_string(), name, object.apgcode.to_string(), ways]
        };
        if let Some(census) = fate.census.as_ref().filter(|census| !census.is_empty()) {
            let last = if escaping.is_empty() { "" } else { "escaping" };
            parts.push(table(&["count", "name", "apgcode", last], 1, census.iter().map(row)));
        }
        parts.join("\n\n") + "\n"
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn directions_have_north_at_the_top() {
        let named = |x: i8, y: i8| direction(&Point::new(x, y));
        assert_eq!([named(0, -2), named(2, 0), named(-1, 1)], ["north", "east", "south-west"]);
        assert_eq!([named(1, -2), named(-2, 1)], ["north-north-east", "west-south-west"]);
    }
}
