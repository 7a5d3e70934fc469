//! Plaintext (`.cells`): `!` comments, and rows of `.` and `O`.

use super::{
    common::{
        Cause, Draft, Format, Limit, Loaded, Parsed, ReadOptions, RowStyle, Spacing, Tags, Warning,
        keep_labelled, keep_note, losses, note_lines, strip_prefix_in_any_case, text,
    },
    rle,
};
use crate::{
    base::{BoundingBox, Point, Position, Rule, RuleError, RuleString, Topology, UBig},
    pattern::{Notes, Pattern},
    quadtree::{CellSet, RowWriter},
};

const TAGS: Tags = Tags { name: "!Name:", author: "!Author:", comment: "!" };

/// A larger box is written with ragged rows, which may be far shorter.
const MOST_FILLED_AREA: u32 = 1 << 24;

pub(super) fn read<'a>(text: &'a str, options: &ReadOptions) -> Parsed<'a, Loaded> {
    let Some(lettering) = Lettering::of(text) else { return read_usual(text, options) };
    let (options, copy) = (options.holding(text.len() as u64)?, lettering.respelt(text)?);
    read_usual(&copy, &options).map_err(|fault| fault.moved(&copy, text))
}

fn read_usual<'a>(text: &'a str, options: &ReadOptions) -> Parsed<'a, Loaded> {
    let lines = text::raw_lines(text);
    let mut notes = Notes::default();
    for line in lines.clone().filter(|line| is_comment(line)).map(str::trim_start) {
        match line.strip_prefix('!') {
            Some(comment) => keep_labelled(comment, &mut notes)?,
            None => keep_note(line, &mut notes)?,
        }
    }

    let rows = lines.filter(|line| !is_comment(line)).skip_while(|line| line.is_empty());
    rows.clone().next().ok_or(Cause::Empty)?;
    let cells = if rle::is_dblife(text) {
        rle::read_dblife(rows, options)
    } else {
        read_rows(rows, options)
    };

    let has_own_rule = options.rule.is_none() && notes.comments.iter().any(|c| names_a_rule(c));
    let pattern = Pattern { notes, rule: options.rule.unwrap_or_default(), ..Pattern::of(cells?) };
    let warnings = has_own_rule.then_some(Warning::RuleInComment).into_iter().collect();
    Ok(Loaded::new(pattern, Format::Plaintext, warnings))
}

fn read_rows<'a>(
    rows: impl Iterator<Item = &'a str> + Clone,
    options: &ReadOptions,
) -> Parsed<'a, CellSet> {
    let spacing = Spacing::of(rows.clone().filter(|row| !row.is_empty()))?;
    let mut cells = RowWriter::new(options.allowance().room_for_cells());
    for (row, y) in rows.zip(0..) {
        spacing.read_row(row, |x, bits| {
            cells.push(Position { x, y }, bits);
            Ok(())
        })?;
    }
    Ok(cells.finish(Point::default()).or(Err(Limit::Memory))?)
}

/// One other than Life on the plane.
fn names_a_rule(comment: &str) -> bool {
    let labels = ["rule", "R "].into_iter();
    labels.filter_map(|label| strip_prefix_in_any_case(comment.trim_start(), label)).any(|rest| {
        match rest.trim_start_matches([':', '=', ' ']).parse() {
            Ok(RuleString { rule, topology }) => {
                rule != Rule::LIFE || topology.unwrap_or_default() != Topology::Plane
            }
            Err(error) => matches!(error, RuleError::Unsupported(_) | RuleError::Invalid { .. }),
        }
    })
}

pub(super) fn draft(pattern: &Pattern, bounds: Option<BoundingBox>) -> Result<Draft<'_>, Limit> {
    let dropped = [Warning::RuleDropped, Warning::TopologyDropped, Warning::GenerationDropped];
    let mut warnings = losses(pattern, dropped);
    // The empty pattern is one dead cell.
    let bounds = bounds.unwrap_or(BoundingBox { min: Point::default(), max: Point::default() });
    if bounds.min != Point::default() {
        warnings.insert(0, Warning::PositionDropped);
    }
    let (width, height) = (bounds.width(), bounds.height());
    let (least_width, long_rows) = match u64::try_from(&width) {
        Ok(filled) if &width * &height <= MOST_FILLED_AREA.into() => (filled, height.clone()),
        _ => (1, pattern.cells.most_runs().min(height.clone())),
    };
    let style = RowStyle { live: b'O', least_width };
    Ok(Draft {
        head: note_lines(&pattern.notes, &TAGS)?,
        body: Box::new(move |sink| style.draw(&pattern.cells, &bounds.min, sink)),
        most_bytes: long_rows * width + height * UBig::from(2u8),
        warnings,
    })
}

/// Letters that mean something else in other files: `b` and `o`, or `.` and `#`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Lettering {
    /// The letters of RLE, with no count, no `$` and no `!`.
    Runs,
    Hashes,
}

impl Lettering {
    /// `None` for the usual letters, and for what is no picture.
    pub fn of(text: &str) -> Option<Self> {
        let rows = text::lines(text).map(|line| line.text).filter(|line| !is_comment(line));
        let is_all = |letters: &str| rows.clone().all(|row| is_made_of(row, letters));
        let has = |letter: char| rows.clone().any(|row| row.contains(letter));
        let has_several = rows.clone().nth(1).is_some();
        if is_all("#. ") && has('#') && (has_several || has('.')) {
            Some(Self::Hashes)
        } else {
            let is_runs = is_all("bo ") && has('b') || is_all("BO ") && has('B');
            (has_several && is_runs).then_some(Self::Runs)
        }
    }

    /// The same bytes, with rows of `.` and `O`.
    pub fn respelt(self, text: &str) -> Parsed<'_, String> {
        if self == Self::Hashes {
            check_hashes(text)?;
        }
        let respelt = |line: &str| match self {
            _ if is_comment(line) => line.to_owned(),
            Self::Runs => line.replace(['b', 'B'], "."),
            Self::Hashes => line.replace('#', "O"),
        };
        Ok(text.split('\n').map(respelt).collect::<Vec<_>>().join("\n"))
    }
}

/// A line such as `#.#` is a row, and must not be passed over.
fn is_comment(line: &str) -> bool {
    let line = line.trim();
    line.starts_with('!') || line.starts_with('#') && !is_made_of(line, "#. ")
}

fn is_made_of(line: &str, letters: &str) -> bool {
    line.bytes().all(|byte| letters.as_bytes().contains(&byte))
}

/// Among `#` comments, a line of only `#` may be an ornament. It is a row if it stands below them and
/// is as long as every other.
fn check_hashes(text: &str) -> Parsed<'_, ()> {
    let lines = text::lines(text).map(|line| line.text);
    let rows = lines.clone().filter(|line| !is_comment(line));
    let is_worded = |line: &str| line.starts_with('#') && is_comment(line);
    let is_clear = if lines.clone().any(is_worded) {
        let width = rows.clone().find(|row| row.contains('.')).map(str::len);
        rows.clone().all(|row| Some(row.len()) == width)
            && !lines.clone().skip_while(|line| is_comment(line)).any(is_worded)
    } else {
        lines.clone().any(|line| line.starts_with('!') || line.contains('.'))
    };
    let ornament = rows.clone().find(|row| is_made_of(row, "# ")).filter(|_| !is_clear);
    ornament.map_or(Ok(()), |line| Err(Cause::UnclearHashes.at(line)))
}
