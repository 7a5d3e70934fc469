//! A pattern as a value. It is what passes between the formats and the engines.

mod edit;
mod value;

pub(crate) use self::edit::oriented;
pub use self::{
    edit::Rotation,
    value::{Notes, Pattern, PatternError},
};
