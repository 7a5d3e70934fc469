//! Text as people type it, and as it is shown to them.

#[allow(missing_docs, reason = "it is public only for the fuzz target")]
pub(crate) mod count;
mod printable;
pub(crate) mod spelling;

pub(crate) use self::{
    count::{CountError, count},
    printable::{Excerpt, INVISIBLE, NO_BREAK_SPACES, is_control, printable, quoted},
};
