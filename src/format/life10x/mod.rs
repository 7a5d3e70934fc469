//! Life 1.05, which draws blocks of cells, and Life 1.06, which lists their coordinates.
//!
//! Golly reads both with one set of `#` lines, and so do we.

mod blocks;
mod coordinates;
mod header;

pub(crate) use self::{
    blocks::{draft_blocks, read_blocks},
    coordinates::{draft_coordinates, is_coordinates, is_heading, read_coordinates},
    header::{position_in, version_in},
};
use super::common::{Format, Line, picture, text};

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
