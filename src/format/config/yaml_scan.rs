//! A pass over YAML before `serde_yaml` sees it.
//!
//! That parser expands aliases, checks depth only after a parse that is quadratic in it, words some
//! common faults badly, and drops comments. This pass follows quotes and brackets just far enough to
//! make up for that.

use crate::{
    format::{Cause, Fault, Limit, cause::expected, notes::keep_comment, printable::is_control},
    pattern::Notes,
};

pub(super) struct Scanned {
    /// The same bytes, with spaces for those of comments and document marks.
    pub text: String,
    pub notes: Notes,
}

pub(super) fn scan(source: &str) -> Result<Scanned, Fault<'_>> {
    if source.len() as u64 > Limit::YAML_BYTES {
        return Err(Limit::YamlSize.into());
    }
    let mut scanned = Scanned { text: String::new(), notes: Notes::default() };
    let (mut depth, mut has_content, mut has_ended) = (0, false, false);
    for line in source.split_terminator('\n') {
        let trimmed = line.trim();
        if let Some(comment) = trimmed.strip_prefix('#') {
            keep_comment(comment.strip_prefix(' ').unwrap_or(comment), &mut scanned.notes)?;
        } else if trimmed == "---" || trimmed == "..." {
            has_ended = has_content;
        } else if has_ended && !trimmed.is_empty() {
            let cause = Cause::Config("a second YAML document starts here; a config is one");
            return Err(cause.at(trimmed));
        } else if !trimmed.is_empty() && !line.starts_with("%YAML") {
            check_line(line, &mut depth)?;
            scanned.text.extend([line, "\n"]);
            has_content = true;
            continue;
        }
        scanned.text.extend(std::iter::repeat_n(' ', line.len()).chain(['\n']));
    }
    Ok(scanned)
}

fn check_line<'a>(line: &'a str, depth: &mut usize) -> Result<(), Fault<'a>> {
    let shown = line.trim_start_matches(' ');
    if *depth == 0 && shown.starts_with('\t') {
        return Err(
            Cause::Config("YAML is indented with spaces, and this line has a tab").at(&shown[..1])
        );
    } else if let Some(control) = line.matches(|c| is_control(c) && c != '\t').next() {
        return Err(expected("text without control characters", control));
    }
    let mut bytes = line.bytes().peekable();
    // Inside a plain scalar, quotes and stars are just letters. So are brackets, outside brackets.
    let (mut in_scalar, mut after_space, mut dashes) = (false, true, 0);
    while let Some(byte) = bytes.next() {
        let before_space = bytes.peek().is_none_or(u8::is_ascii_whitespace);
        let at = line.len() - bytes.len() - 1;
        let refuse = |cause: Cause| Err(cause.at(&line[at..=at]));
        match byte {
            b' ' | b'\t' => {}
            b'#' if after_space => break,
            b':' if before_space || !in_scalar => in_scalar = false,
            b'-' | b'?' if before_space && !in_scalar => dashes += 1,
            b',' if *depth > 0 => in_scalar = false,
            b'[' | b'{' if *depth > 0 || !in_scalar => (*depth, in_scalar) = (*depth + 1, false),
            b']' | b'}' if *depth > 0 => (*depth, in_scalar) = (*depth - 1, false),
            _ if in_scalar => {}
            b'&' | b'*' | b'!' => return refuse(Cause::Alias),
            b'"' | b'\'' => {
                if !skip_quoted(&mut bytes, byte) && *depth > 0 {
                    return refuse(Cause::Config("a quote inside brackets must end on its line"));
                }
            }
            _ => in_scalar = true,
        }
        if *depth + dashes > Limit::DEPTH {
            return refuse(Limit::YamlDepth.into());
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
