//! What every format needs: errors, limits, options, and ways to read and write text.

mod cause;
mod draft;
mod error;
mod kind;
mod limit;
pub(crate) mod notes;
pub(crate) mod number;
pub(crate) mod picture;
pub(crate) mod script;
pub(crate) mod snippet;
pub(crate) mod text;
mod warning;
pub(crate) mod world;

pub(crate) use self::{
    cause::{Cause, expected},
    draft::{Draft, Sink, bytes_in_lines, losses},
    error::Fault,
    limit::Allowance,
    notes::{HASH_TAGS, Tags, keep_comment, keep_labelled, keep_note, note_lines},
    number::digits,
    picture::{RowStyle, Spacing, leaf_rows},
    text::{INVISIBLE, Line, NO_BREAK_SPACES, range_of, strip_prefix_in_any_case},
    world::{States, World, check_cell, golly_origin, golly_warning, middle},
};
pub use self::{
    draft::WriteOptions,
    error::{ReadError, WriteError},
    kind::Format,
    limit::Limit,
    warning::Warning,
};
