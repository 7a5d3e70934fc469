//! Keeps text from a file harmless wherever it is shown or written.

/// The byte-order mark and the space of no width.
pub(crate) const INVISIBLE: [char; 2] = ['\u{FEFF}', '\u{200B}'];
pub(crate) const NO_BREAK_SPACES: [char; 2] = ['\u{A0}', '\u{202F}'];

/// The text on one line, with each character that could steer a terminal written as an escape.
pub fn printable(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    for c in text.chars() {
        if is_control(c) && c != '\t' { shown.extend(c.escape_default()) } else { shown.push(c) }
    }
    shown
}

/// Controls, line and paragraph separators, marks that reorder text, and non-characters.
pub(crate) fn is_control(c: char) -> bool {
    c.is_control()
        || matches!(c, '\u{2028}'..='\u{202E}' | '\u{2066}'..='\u{2069}' | '\u{FFFE}' | '\u{FFFF}')
}

/// At most so many characters, and `...` for the rest.
pub(crate) fn shortened(text: &str, most: usize) -> String {
    text.char_indices().nth(most).map_or(text.to_owned(), |(end, _)| format!("{}...", &text[..end]))
}

/// The start of some text, quoted for a message.
pub(crate) fn excerpt(text: &str) -> String {
    match shortened(text.trim(), 40).as_str() {
        "" => "nothing".to_owned(),
        start => format!("`{}`", printable(start)),
    }
}
