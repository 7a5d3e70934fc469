//! A pass over YAML before `serde_yaml` sees it.
//!
//! That parser expands aliases, checks depth only after a parse that is quadratic in it, words some
//! common faults badly, and drops comments. This pass follows quotes and brackets just far enough to
//! make up for that.

use crate::{
    format::{Cause, Limit, ReadError, printable::is_control},
    pattern::Notes,
};

pub(super) struct Scanned {
    /// The same lines, with those of comments and document marks made blank.
    pub text: String,
    pub notes: Notes,
}

pub(super) fn scan(source: &str) -> Result<Scanned, ReadError> {
    if source.len() as u64 > Limit::YAML_BYTES {
        return Err(Cause::Limit(Limit::YamlSize).into());
    }
    let mut scanned = Scanned { text: String::new(), notes: Notes::default() };
    let (mut depth, mut has_content, mut has_ended) = (0, false, false);
    for (line, number) in source.lines().zip(1..) {
        let trimmed = line.trim();
        if trimmed.starts_with('#') {
            keep_note(trimmed, &mut scanned.notes);
        } else if trimmed == "---" || trimmed == "..." {
            has_ended = has_content;
        } else if has_ended && !trimmed.is_empty() {
            return Err(
                Cause::Config("a second YAML document starts here; a config is one").at(number)
            );
        } else if !trimmed.is_empty() && !line.starts_with("%YAML") {
            check_line(line, &mut depth).map_err(|cause| cause.at(number))?;
            scanned.text.push_str(line);
            has_content = true;
        }
        scanned.text.push('\n');
    }
    Ok(scanned)
}

fn keep_note(comment: &str, notes: &mut Notes) {
    match comment.strip_prefix("#O ") {
        Some(author) if notes.author.is_none() => notes.author = Some(author.to_owned()),
        _ => notes.comments.push(comment.strip_prefix("# ").unwrap_or(&comment[1..]).to_owned()),
    }
}

fn check_line(line: &str, depth: &mut usize) -> Result<(), Cause> {
    if *depth == 0 && line.trim_start_matches(' ').starts_with('\t') {
        return Err(Cause::Config("YAML is indented with spaces, and this line has a tab"));
    }
    if line.contains(|c| is_control(c) && c != '\t') {
        return Err(Cause::expected("text without control characters", line));
    }
    let mut bytes = line.bytes().peekable();
    // Inside a plain scalar, quotes and stars are just letters. So are brackets, outside brackets.
    let (mut in_scalar, mut after_space) = (false, true);
    while let Some(byte) = bytes.next() {
        let before_space = bytes.peek().is_none_or(u8::is_ascii_whitespace);
        match byte {
            b' ' | b'\t' => {}
            b'#' if after_space => break,
            b':' if before_space || !in_scalar => in_scalar = false,
            b'-' | b'?' if before_space && !in_scalar => {}
            b',' if *depth > 0 => in_scalar = false,
            b'[' | b'{' if *depth == Limit::YAML_DEPTH => return Err(Limit::YamlDepth.into()),
            b'[' | b'{' if *depth > 0 || !in_scalar => (*depth, in_scalar) = (*depth + 1, false),
            b']' | b'}' if *depth > 0 => (*depth, in_scalar) = (*depth - 1, false),
            _ if in_scalar => {}
            b'&' | b'*' | b'!' => {
                return Err(Cause::Config("YAML anchors, aliases and tags are not supported"));
            }
            b'"' | b'\'' => {
                if !skip_quoted(&mut bytes, byte) && *depth > 0 {
                    return Err(Cause::Config("a quote inside brackets must end on its line"));
                }
            }
            _ => in_scalar = true,
        }
        after_space = byte.is_ascii_whitespace();
    }
    Ok(())
}

/// Whether the closing quote was found.
fn skip_quoted(bytes: &mut impl Iterator<Item = u8>, quote: u8) -> bool {
    while let Some(byte) = bytes.next() {
        if byte == quote {
            return true;
        } else if byte == b'\\' && quote == b'"' {
            bytes.next();
        }
    }
    false
}
