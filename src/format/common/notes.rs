//! Name, author and comments as lines of a file.

use super::{
    error::Parsed,
    limit::Limit,
    text::{self, strip_prefix_in_any_case},
};
use crate::{pattern::Notes, strings::printable};

/// Golly reads the rest of a line of over 10,000 bytes as cells.
const LINE_CHARACTERS: usize = 2000;

/// What starts each kind of line.
pub(crate) struct Tags {
    pub name: &'static str,
    pub author: &'static str,
    pub comment: &'static str,
}

/// Those of RLE and macrocell files.
pub(crate) const HASH_TAGS: Tags = Tags { name: "#N", author: "#O", comment: "#C" };

/// Files a `#N`, `#O` or `#C` line, or any other text, which counts as a comment.
pub(crate) fn keep_note<'a>(line: &'a str, notes: &mut Notes) -> Parsed<'a, ()> {
    let (tag, text) = line.split_once([' ', '\t']).unwrap_or((line, &line[line.len()..]));
    match tag {
        "#N" | "#n" if notes.name.is_none() => notes.name = Some(text.trim().to_owned()),
        "#O" | "#o" if notes.author.is_none() => notes.author = Some(text.trim().to_owned()),
        "#N" | "#O" | "#C" | "#c" | "#D" | "#d" | "#" => keep_comment(text, notes)?,
        _ => keep_comment(line.strip_prefix('#').unwrap_or(line), notes)?,
    }
    Ok(())
}

/// Files what follows a comment's mark, where `Name:` or `Author:` may lead.
pub(crate) fn keep_labelled<'a>(text: &'a str, notes: &mut Notes) -> Parsed<'a, ()> {
    let text = text.strip_prefix([' ', '\t']).unwrap_or(text);
    for (label, note) in [("Name:", &mut notes.name), ("Author:", &mut notes.author)] {
        if let Some(value) = strip_prefix_in_any_case(text, label).filter(|_| note.is_none()) {
            *note = Some(value.trim().to_owned());
            return Ok(());
        }
    }
    keep_comment(text, notes)
}

pub(crate) fn keep_comment<'a>(text: &'a str, notes: &mut Notes) -> Parsed<'a, ()> {
    if notes.comments.len() >= Limit::COMMENTS {
        return Err(Limit::Comments.at(text));
    }
    notes.comments.push(text.to_owned());
    Ok(())
}

/// About what the comments of a text take in memory, with the copies that a run makes of them. They are
/// counted only if they could matter beside so many spare bytes.
pub(crate) fn bytes_in(text: &str, spare: u64) -> u64 {
    const COPIES: usize = 4;
    const PER_LINE: usize = 56;
    if (COPIES * (text.len() + PER_LINE * text.len().min(Limit::COMMENTS))) as u64 <= spare / 4 {
        return 0;
    }
    let is_comment = |line: &&str| line.starts_with(['#', '!']) && !line.starts_with("#P ");
    let comments = text::lines(text).map(|line| line.text).filter(is_comment).take(Limit::COMMENTS);
    comments.map(|line| (COPIES * (PER_LINE + line.len())) as u64).sum()
}

pub(crate) fn note_lines(notes: &Notes, tags: &Tags) -> Result<String, Limit> {
    let tagged = (notes.name.iter().map(|name| (tags.name, name)))
        .chain(notes.author.iter().map(|author| (tags.author, author)))
        .chain(notes.comments.iter().map(|comment| (tags.comment, comment)));
    let (mut lines, mut comments) = (String::new(), 0);
    for (mut tag, note) in tagged {
        let note = printable(note);
        let mut rest = Some(note.as_str());
        while let Some(text) = rest {
            let end = text.char_indices().nth(LINE_CHARACTERS).map(|at| at.0);
            lines =
                lines + format!("{tag} {}", &text[..end.unwrap_or(text.len())]).trim_end() + "\n";
            comments += usize::from(tag == tags.comment);
            (tag, rest) = (tags.comment, end.map(|end| &text[end..]));
        }
    }
    if comments > Limit::COMMENTS { Err(Limit::Comments) } else { Ok(lines) }
}

/// Those under which LifeViewer shows other cells than the rule gives.
const CHANGE_CELLS: [&str; 4] = ["PASTE", "PASTET", "RANDOMIZE", "KILLGLIDERS"];

pub(crate) fn script_changes_cells(comments: &[String]) -> bool {
    let (mut is_script, mut is_label) = (false, false);
    let first = comments.iter().position(|line| line.contains("[[")).unwrap_or(comments.len());
    comments[first..].iter().flat_map(|line| line.split_whitespace()).any(|word| {
        is_script |= word.starts_with("[[");
        let command = word.trim_matches(['[', ']']);
        let is_command = is_script && !is_label;
        is_script &= !word.ends_with("]]");
        is_label = is_script && is_label != (word.matches('"').count() % 2 == 1);
        is_command && CHANGE_CELLS.iter().any(|known| command.eq_ignore_ascii_case(known))
    })
}
