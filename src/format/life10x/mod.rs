//! Life 1.05, which draws blocks of cells, and Life 1.06, which lists their coordinates.
//!
//! Golly reads both with one set of `#` lines, and so do we.

mod blocks;
mod coordinates;

pub(crate) use self::{
    blocks::{draft_blocks, position_in, read_blocks},
    coordinates::{draft_coordinates, is_coordinates, is_heading, read_coordinates},
};
use super::{
    common::{
        Fault, Format, Limit, Line, Warning, World, golly_origin, keep_labelled, keep_note,
        picture, strip_prefix_in_any_case, text,
    },
    reading::{Loaded, ReadOptions},
};
use crate::{
    geometry::Point,
    pattern::{Notes, Pattern},
    quadtree::Gatherer,
    rule::RuleString,
};

/// The format that a `#Life 1.0x` line names.
pub(super) fn version_in(line: &str) -> Option<Format> {
    let version = strip_prefix_in_any_case(line, "#Life")?.trim_start().strip_prefix("1.0")?;
    Some(if version.starts_with('6') { Format::Life106 } else { Format::Life105 })
}

/// The format that the first lines of cells show.
pub(super) fn format_by_content(text: &str) -> Option<Format> {
    let lines = text::content(text).filter(|line| !coordinates::is_empty_row(line.text));
    // The first may be damaged, but then it does not end as runs do.
    let is_not_runs = |line: &Line| !line.text.contains('$') && !line.text.ends_with('!');
    lines.take(2).take_while(is_not_runs).find_map(|line| {
        if picture::is_row(line.text) {
            return Some(Format::Life105);
        }
        (is_coordinates(line.text) || is_heading(line)).then_some(Format::Life106)
    })
}

/// A file whose `#` lines are read, but for `#P`.
struct OpenLifeFile {
    format: Format,
    world: World,
    /// The cell that the file calls (0, 0).
    origin: Point,
    cells: Gatherer,
    notes: Notes,
    warnings: Vec<Warning>,
}

impl OpenLifeFile {
    fn read<'a>(text: &'a str, format: Format, options: &ReadOptions) -> Result<Self, Fault<'a>> {
        let (mut rule, mut notes, mut warnings) = (None, Notes::default(), Vec::new());
        let mut lines_of_cells = 0;
        for line in text::lines(text) {
            if !line.is_comment() {
                // One may be a heading.
                if format == Format::Life106 && lines_of_cells > Limit::most_cells(format) {
                    return Err(Limit::Cells { format }.at(line.text));
                }
                lines_of_cells += 1;
                continue;
            }
            match line.split_tag() {
                _ if version_in(line.text).is_some() || position_in(line.text).is_some() => {}
                ("#N" | "#n", "") => rule = None,
                ("#R" | "#r", "") => {}
                ("#D" | "#d", _) => keep_labelled(&line.text[2..], &mut notes)?,
                _ => match rule_in(line.text) {
                    Some(text) => rule = Some(text),
                    None => keep_note(line.text, &mut notes)?,
                },
            }
        }
        let world = World::of(rule, options, &mut warnings)?;
        let origin = golly_origin(world.file_topology);
        let cells = Gatherer::new(options.allowance().room_for_cells());
        Ok(Self { format, world, origin, cells, notes, warnings })
    }

    fn finish<'a>(self) -> Result<Loaded, Fault<'a>> {
        let Self { world: World { rule, topology, .. }, format, cells, notes, warnings, .. } = self;
        let cells = cells.finish().map_err(Limit::of_far_cells)?;
        Ok(Loaded::new(Pattern { rule, topology, notes, ..Pattern::of(cells) }, format, warnings))
    }
}

/// What follows `#R`, with or without a space. `#Rabbits` is a comment.
fn rule_in(line: &str) -> Option<&str> {
    let rest = strip_prefix_in_any_case(line, "#Rule").or(strip_prefix_in_any_case(line, "#R"))?;
    let is_rule = !rest.starts_with(char::is_alphabetic) || rest.parse::<RuleString>().is_ok();
    is_rule.then(|| rest.trim_start_matches([' ', '\t', ':', '=']))
}
