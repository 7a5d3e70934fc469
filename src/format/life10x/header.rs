//! The `#` lines that both formats have.

use crate::{
    base::{Point, RuleString, UBig},
    format::common::{
        Format, Limit, Loaded, Parsed, ReadOptions, World, golly_origin, keep_labelled, keep_note,
        strip_prefix_in_any_case, text,
    },
    pattern::Notes,
    quadtree::Gatherer,
};

/// The format that a `#Life 1.0x` line names.
pub(crate) fn version_in(line: &str) -> Option<Format> {
    let version = strip_prefix_in_any_case(line, "#Life")?.trim_start().strip_prefix("1.0")?;
    Some(if version.starts_with('6') { Format::Life106 } else { Format::Life105 })
}

/// What follows `#P`. `#Pulsar` is a comment.
pub(crate) fn position_in(line: &str) -> Option<&str> {
    strip_prefix_in_any_case(line, "#P").filter(|rest| !rest.starts_with(char::is_alphabetic))
}

/// A file whose `#` lines are read, but for `#P`.
pub(super) struct OpenLifeFile {
    format: Format,
    pub world: World,
    /// The cell that the file calls (0, 0).
    pub origin: Point,
    pub cells: Gatherer,
    pub notes: Notes,
}

impl OpenLifeFile {
    pub fn read<'a>(text: &'a str, format: Format, options: &ReadOptions) -> Parsed<'a, Self> {
        let (mut rule, mut notes, mut lines_of_cells) = (None, Notes::default(), 0);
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
        let world = World::of(rule, options)?;
        let origin = golly_origin(world.file_topology);
        let cells = Gatherer::new(options.allowance().room_for_cells());
        Ok(Self { format, world, origin, cells, notes })
    }

    pub fn finish<'a>(self) -> Parsed<'a, Loaded> {
        let cells = self.cells.finish().map_err(Limit::of_far_cells)?;
        Ok(self.world.finish(cells, UBig::ZERO, self.notes, self.format))
    }
}

/// What follows `#R`, with or without a space. `#Rabbits` is a comment.
fn rule_in(line: &str) -> Option<&str> {
    let rest = strip_prefix_in_any_case(line, "#Rule").or(strip_prefix_in_any_case(line, "#R"))?;
    let is_rule = !rest.starts_with(char::is_alphabetic) || rest.parse::<RuleString>().is_ok();
    is_rule.then(|| rest.trim_start_matches([' ', '\t', ':', '=']))
}
