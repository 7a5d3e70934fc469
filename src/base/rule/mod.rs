//! Rules of two states, and the ways people write them.

mod dynamics;
mod letters;
mod names;
mod notation;
mod parse;
mod string;
mod table;
mod value;

pub(crate) use self::{
    dynamics::Dynamics,
    letters::LetterClass,
    notation::{Neighbourhood, RuleFamily},
    parse::without_marks,
    string::{parse_grid_of, split_suffix, suffix},
    table::{Pattern3x3, RuleTable},
};
pub use self::{
    string::RuleString,
    value::{Background, Rule},
};
