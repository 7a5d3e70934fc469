//! What the commands print, and how they end.

pub(crate) mod console;
mod failure;
mod fate;
mod invocation;
mod lines;
pub(crate) mod printer;
mod progress;
mod rows;

pub(crate) use self::{
    failure::{Failure, TIME_IS_UP},
    fate::{Verdict, csv_census, json_census, json_word, shown},
    invocation::{Invocation, LazyInvocation},
    lines::{Field, aligned, brief, csv_text, json_list, json_object, or_null, shortened, table},
    printer::Printer,
    progress::Progress,
    rows::{Report, Style},
};
