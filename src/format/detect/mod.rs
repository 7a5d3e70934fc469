//! Finds the patterns in a text, tells their formats, and picks one from the prose around it.

mod content;
mod sections;
mod wrapping;

pub(crate) use self::{
    content::{Detected, detect},
    sections::count_after_runs,
    wrapping::{may_have_marks, pieces_of, unquote},
};
use self::{sections::sections, wrapping::Piece};
use super::{
    common::{Cause, Format, Parsed, ReadOptions, range_of},
    config,
};

pub(crate) struct Choice<'a> {
    pub pattern: Detected<'a>,
    /// What is kept as comments.
    pub above: Vec<&'a str>,
    pub below: Vec<&'a str>,
    /// How many patterns the file holds.
    pub count: usize,
}

/// A piece of the text, and how it reads unless it is prose.
struct Reading<'a> {
    text: &'a str,
    found: Option<Detected<'a>>,
}

pub(crate) fn choose<'a>(text: &'a str, options: &ReadOptions) -> Parsed<'a, Choice<'a>> {
    let readings = readings(text);
    let is_config = |at: Detected| {
        matches!(at.format, Format::Yaml | Format::Json) && at.body.trim() == text.trim()
    };
    let is_plain_config =
        matches!(readings.as_deref(), Ok([only]) if only.found.is_some_and(is_config));
    // A name or a comment in a config may hold anything, even a pattern.
    let readings = match (!is_plain_config).then(|| config::format_of_whole(text, options)) {
        Some(Some(format)) => {
            let found = Some(Detected { format, title: "", body: text, is_signed: true });
            vec![Reading { text, found }]
        }
        _ => readings?,
    };

    // Unless an index has picked one, the other patterns are comments too, so a save loses none.
    let (wanted, keeps_all) = (options.index.map_or(1, usize::from), options.index.is_none());
    let (mut above, mut chosen, mut below, mut count) = (Vec::new(), None, Vec::new(), 0);
    for Reading { text, found } in readings {
        let first = count + 1;
        if let Some(found) = found {
            for body in sections(found.body, found.format) {
                count += 1;
                if count == wanted {
                    let end = range_of(body, text).map_or(text.len(), |place| place.end);
                    below.extend((keeps_all && found.format == Format::Rle).then(|| &text[end..]));
                    chosen = Some(if count == first {
                        Detected { body, ..found }
                    } else {
                        detect(body)?
                    });
                }
            }
        }
        if !(first..=count).contains(&wanted) && (keeps_all || found.is_none()) {
            (if chosen.is_none() { &mut above } else { &mut below }).push(text);
        }
    }
    options.check_index(count)?;
    Ok(Choice { pattern: chosen.ok_or(Cause::Empty)?, above, below, count })
}

/// If no piece seems to hold a pattern, the likeliest is read all the same.
fn readings(text: &str) -> Parsed<'_, Vec<Reading<'_>>> {
    let pieces = pieces_of(text);
    let found = |piece: &Piece<'_>| pieces.len() > 1 && piece.holds_a_pattern();
    let mut are_patterns: Vec<_> = pieces.iter().map(found).collect();
    if !are_patterns.contains(&true) {
        let likeliest = pieces.iter().position(Piece::is_code).unwrap_or(0);
        *are_patterns.get_mut(likeliest).ok_or(Cause::Empty)? = true;
    }
    let reading = |(&Piece { text, .. }, is_pattern): (_, bool)| {
        Ok(Reading { text, found: is_pattern.then(|| detect(text)).transpose()? })
    };
    pieces.iter().zip(are_patterns).map(reading).collect()
}
