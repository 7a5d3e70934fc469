//! What every format needs: errors, limits, options, and ways to read and write text.

mod decode;
mod draft;
mod error;
mod kind;
mod limit;
pub(crate) mod notes;
pub(crate) mod number;
mod options;
pub(crate) mod picture;
pub(crate) mod snippet;
pub(crate) mod text;
mod warning;
pub(crate) mod world;

pub(crate) use self::{
    decode::{decode, is_clean},
    draft::{Draft, Sink, bytes_in_lines, losses},
    error::{Cause, Fault, Parsed, expected},
    kind::is_named_gzip,
    limit::Allowance,
    notes::{HASH_TAGS, Tags, keep_comment, keep_labelled, keep_note, note_lines},
    number::digits,
    picture::{RowStyle, Spacing, leaf_rows},
    text::{Line, range_of, strip_prefix_in_any_case},
    world::{MarkedStates, States, World, check_cell, golly_origin, golly_warning},
};
pub use self::{
    error::ReadError,
    kind::Format,
    limit::Limit,
    options::{Loaded, ReadOptions},
    warning::Warning,
};
