//! A pattern that repeats, moved or not. From then on, its future is arithmetic.

mod finder;
mod jump;
mod landmark;
mod long_period;

pub(crate) use self::{
    finder::{CycleFinder, LookSpacing},
    jump::{Cycle, Jump},
    landmark::{Evidence, Landmark, Present},
    long_period::LongPeriodSearch,
};
