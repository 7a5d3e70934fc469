//! The tokens of YAML text, from the scanner that `serde_yaml` itself reads with.

use std::{marker::PhantomData, mem::MaybeUninit, ops::Range};

use unsafe_libyaml as yaml;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum TokenKind {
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

pub(super) struct YamlToken {
    pub kind: TokenKind,
    /// In bytes.
    pub place: Range<usize>,
}

/// They end with the text, or at its first fault.
pub(super) struct YamlTokens<'a> {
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
