//! Keeps text from a file harmless wherever it is shown or written.

use std::fmt::{self, Write};

/// The byte-order mark and the space of no width.
pub(crate) const INVISIBLE: [char; 2] = ['\u{FEFF}', '\u{200B}'];
pub(crate) const NO_BREAK_SPACES: [char; 2] = ['\u{A0}', '\u{202F}'];

/// The text on one line, with each character that could steer a terminal written as an escape.
pub fn printable(text: &str) -> impl fmt::Display + use<'_> {
    Printable(text)
}

struct Printable<'a>(&'a str);

impl fmt::Display for Printable<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.chars().try_for_each(|c| {
            if is_control(c) && c != '\t' { c.escape_default().fmt(f) } else { f.write_char(c) }
        })
    }
}

/// Controls, line and paragraph separators, marks that reorder text, and non-characters.
pub(crate) fn is_control(c: char) -> bool {
    c.is_control()
        || matches!(c, '\u{2028}'..='\u{202E}' | '\u{2066}'..='\u{2069}' | '\u{FFFE}' | '\u{FFFF}')
}

/// The start of some text, quoted for a message.
#[derive(Debug)]
pub(crate) struct Excerpt(String);

impl Excerpt {
    pub fn of(text: &str) -> Self {
        let text = text.trim();
        Self(if text.is_empty() {
            "nothing".to_owned()
        } else {
            format!("`{}`", printable(&shortened(text, 40)))
        })
    }
}

impl fmt::Display for Excerpt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

/// At most so many characters, and `...` for the rest.
pub(crate) fn shortened(text: &str, most: usize) -> String {
    text.char_indices().nth(most).map_or(text.to_owned(), |(end, _)| format!("{}...", &text[..end]))
}
