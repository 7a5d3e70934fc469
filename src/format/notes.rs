//! Name, author and comments as `#` lines, which RLE and macrocell files share.

use super::printable;
use crate::pattern::Notes;

/// Files a `#N`, `#O` or `#C` line, or any other text, which counts as a comment.
pub(super) fn keep_note(line: &str, notes: &mut Notes) {
    let (tag, text) = line.split_once([' ', '\t']).unwrap_or((line, ""));
    match tag {
        "#N" | "#n" if notes.name.is_none() => notes.name = Some(text.trim().to_owned()),
        "#O" | "#o" if notes.author.is_none() => notes.author = Some(text.trim().to_owned()),
        "#N" | "#O" | "#C" | "#c" | "#D" | "#" => notes.comments.push(text.to_owned()),
        _ => notes.comments.push(line.strip_prefix('#').unwrap_or(line).to_owned()),
    }
}

pub(super) fn note_lines(notes: &Notes) -> String {
    let tagged = (notes.name.iter().map(|name| ("#N", name)))
        .chain(notes.author.iter().map(|author| ("#O", author)))
        .chain(notes.comments.iter().map(|comment| ("#C", comment)));
    let line =
        |(tag, note): (_, &String)| format!("{tag} {}", printable(note)).trim_end().to_owned();
    tagged.map(|note| line(note) + "\n").collect()
}
