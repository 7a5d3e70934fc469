//! David Bell's dblife: plaintext whose rows may have counts, below a line such as `2k3h@!`.
//!
//! That line moves the cursor of Bell's program. Golly passes over it, and so do we.

use super::{alphabet::Alphabet, body::BodyReader};
use crate::{
    base::{Point, Topology},
    format::common::{Fault, Parsed, ReadOptions, expected, text},
    pattern::Notes,
    quadtree::CellSet,
};

/// Whether the first line that is no comment moves the cursor.
pub(crate) fn is_dblife(text: &str) -> bool {
    let first = text::content(text).find(|line| !line.text.starts_with('!'));
    first.is_some_and(|line| is_a_move(line.text))
}

pub(crate) fn is_a_move(line: &str) -> bool {
    let moves = line.trim_end_matches('!').strip_suffix('@');
    moves.is_some_and(|moves| moves.chars().all(|c| c.is_ascii_digit() || "hjkl".contains(c)))
}

pub(crate) fn read_dblife<'a>(
    rows: impl Iterator<Item = &'a str>,
    options: &ReadOptions,
) -> Parsed<'a, CellSet> {
    let (room, notes) = (options.allowance().room_for_cells(), &mut Notes::default());
    let mut body =
        BodyReader::new(Point::default(), Topology::Plane, Alphabet::Lenient, notes, room);
    for row in rows.skip(1).map(str::trim_start) {
        let is_known = |c: char| c.is_ascii_digit() || ".Oo".contains(c);
        if !row.chars().all(is_known) || row.ends_with(|c: char| c.is_ascii_digit()) {
            return Err(expected("a row of dblife, such as `12.3O.O`", row));
        }
        body.read_piece(row)?;
        body.read_piece("$").map_err(|fault| Fault { place: Some(row), ..fault })?;
    }
    Ok(body.read("!")?.0)
}
