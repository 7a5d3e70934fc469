//! Text as people type it, and as it is shown to them.

#[allow(missing_docs, reason = "it is public only for the tests")]
pub(crate) mod count;
pub(crate) mod json;
mod printable;
pub(crate) mod spelling;

pub(crate) use self::{
    count::{CountError, MAX_DIGITS, brief, count},
    json::Digits,
    printable::{INVISIBLE, NO_BREAK_SPACES, excerpt, is_control, printable, shortened},
};
