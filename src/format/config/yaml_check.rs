//! What YAML needs before `serde_yaml` sees it.
//!
//! That parser expands aliases, checks depth only after a parse that is quadratic in it, and drops
//! comments. Its scanner's tokens show all three.

use std::{marker::PhantomData, mem::MaybeUninit, ops::Range};

use crate::{
    format::common::{Cause, Fault, Limit, Parsed, expected, keep_comment, range_of, text},
    pattern::Notes,
    strings::is_control,
};

#[allow(clippy::unsafe_removed_from_name, reason = "each call is in an `unsafe` block")]
use unsafe_libyaml as yaml;

const SECOND_DOCUMENT: Cause = Cause::Config("a second YAML document starts here; a config is one");

pub(super) struct Checked {
    /// Every byte is where it was in the source.
    pub text: String,
    pub notes: Notes,
}

/// A fault of syntax is left for the parser to word, which stops where the scanner did.
pub(super) fn check(source: &str) -> Parsed<'_, Checked> {
    let (text, mut notes) = (tidied(source)?, Notes::default());
    let mut hash_lines = text::lines(source)
        .filter(text::Line::is_comment)
        .filter_map(|line| Some((range_of(line.text, source)?.start, &line.text[1..])))
        .peekable();
    let (mut depth, mut has_content, mut has_ended) = (0usize, false, false);
    let end = YamlToken { kind: TokenKind::DocumentMark, place: source.len()..source.len() };
    for YamlToken { kind, place } in YamlTokens::of(&text).chain([end]) {
        while let Some((start, comment)) = hash_lines.next_if(|line| line.0 < place.end) {
            if start < place.start {
                keep_comment(comment.strip_prefix(' ').unwrap_or(comment), &mut notes)?;
            }
        }
        let refuse = |cause: Cause| Err(Fault { place: source.get(place), ..cause.into() });
        match kind {
            TokenKind::DocumentMark => has_ended = has_content,
            TokenKind::Reference => return refuse(Cause::Alias),
            TokenKind::Start | TokenKind::Scalar if has_ended => return refuse(SECOND_DOCUMENT),
            TokenKind::Start if depth == Limit::DEPTH => return refuse(Limit::YamlDepth.into()),
            TokenKind::Start => (depth, has_content) = (depth + 1, true),
            TokenKind::End => depth = depth.saturating_sub(1),
            TokenKind::Scalar | TokenKind::Other => {}
        }
    }
    Ok(Checked { text, notes })
}

/// With spaces for what pasted text may have and YAML may not: rules of `---` around the config, tabs
/// before a comment, and control characters in one.
fn tidied(source: &str) -> Parsed<'_, String> {
    let (mut text, mut margin, mut has_ended) = (String::with_capacity(source.len()), None, false);
    let blank = |text: &mut String, bytes: usize| text.extend(std::iter::repeat_n(' ', bytes));
    let is_unprintable = |c| is_control(c) && c != '\t';
    for line in source.split_inclusive('\n') {
        let (line, line_end) = line.split_at(line.len() - usize::from(line.ends_with('\n')));
        let (shown, indent) = (line.trim(), line.len() - line.trim_start().len());
        // Further in than the keys, it may be a line of a value.
        let is_rule = matches!(shown, "---" | "...") && margin.is_none_or(|keys| indent <= keys);
        if is_rule || (margin.is_none() && line.starts_with("%YAML")) {
            has_ended = margin.is_some();
            blank(&mut text, line.len());
        } else if shown.is_empty() || shown.starts_with('#') {
            blank(&mut text, indent);
            for c in line[indent..].chars() {
                if is_unprintable(c) { blank(&mut text, c.len_utf8()) } else { text.push(c) }
            }
        } else if has_ended {
            return Err(SECOND_DOCUMENT.at(shown));
        } else if let Some(control) = line.matches(is_unprintable).next() {
            return Err(expected("text without control characters", control));
        } else {
            margin.get_or_insert(indent);
            text.push_str(line);
        }
        text.push_str(line_end);
    }
    Ok(text)
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum TokenKind {
    /// `---` or `...`.
    DocumentMark,
    /// Of a list or a map.
    Start,
    End,
    /// An anchor, an alias or a tag.
    Reference,
    Scalar,
    Other,
}

struct YamlToken {
    pub kind: TokenKind,
    /// In bytes.
    pub place: Range<usize>,
}

/// From the scanner that `serde_yaml` itself reads with. They end with the text, or at its first fault.
struct YamlTokens<'a> {
    /// It points to itself, so it is owned by a pointer that no move makes unique.
    parser: *mut yaml::yaml_parser_t,
    text: PhantomData<&'a str>,
}

impl<'a> YamlTokens<'a> {
    pub fn of(text: &'a str) -> Self {
        let parser = Box::into_raw(Box::<yaml::yaml_parser_t>::new_uninit()).cast();
        // SAFETY: the parser has room, and is initialised first. The text outlives it.
        unsafe {
            assert!(yaml::yaml_parser_initialize(parser).ok, "it aborts if it has no memory");
            yaml::yaml_parser_set_encoding(parser, yaml::YAML_UTF8_ENCODING);
            yaml::yaml_parser_set_input_string(parser, text.as_ptr(), text.len() as u64);
        }
        Self { parser, text: PhantomData }
    }
}

impl Iterator for YamlTokens<'_> {
    type Item = YamlToken;

    fn next(&mut self) -> Option<YamlToken> {
        let mut token = MaybeUninit::<yaml::yaml_token_t>::uninit();
        // SAFETY: the parser is initialised. A scan that succeeds fills the token, which is read and
        // then freed once.
        let (kind, start, end) = unsafe {
            if !yaml::yaml_parser_scan(self.parser, token.as_mut_ptr()).ok {
                return None;
            }
            let token = token.assume_init_mut();
            let found = (token.type_, token.start_mark.index, token.end_mark.index);
            yaml::yaml_token_delete(token);
            found
        };
        let kind = match kind {
            yaml::YAML_NO_TOKEN | yaml::YAML_STREAM_END_TOKEN => return None,
            yaml::YAML_DOCUMENT_START_TOKEN | yaml::YAML_DOCUMENT_END_TOKEN => {
                TokenKind::DocumentMark
            }
            yaml::YAML_BLOCK_SEQUENCE_START_TOKEN
            | yaml::YAML_BLOCK_MAPPING_START_TOKEN
            | yaml::YAML_FLOW_SEQUENCE_START_TOKEN
            | yaml::YAML_FLOW_MAPPING_START_TOKEN => TokenKind::Start,
            yaml::YAML_BLOCK_END_TOKEN
            | yaml::YAML_FLOW_SEQUENCE_END_TOKEN
            | yaml::YAML_FLOW_MAPPING_END_TOKEN => TokenKind::End,
            yaml::YAML_ALIAS_TOKEN | yaml::YAML_ANCHOR_TOKEN | yaml::YAML_TAG_TOKEN => {
                TokenKind::Reference
            }
            yaml::YAML_SCALAR_TOKEN => TokenKind::Scalar,
            _ => TokenKind::Other,
        };
        Some(YamlToken { kind, place: start as usize..end as usize })
    }
}

impl Drop for YamlTokens<'_> {
    fn drop(&mut self) {
        // SAFETY: `of` boxed and initialised the parser, and nothing else has the pointer.
        unsafe {
            yaml::yaml_parser_delete(self.parser);
            drop(Box::from_raw(self.parser.cast::<MaybeUninit<yaml::yaml_parser_t>>()));
        }
    }
}
