//! What the commands print, and how they end.

mod collisions;
pub(crate) mod console;
mod fate;
mod frames;
mod identification;
mod invocation;
mod lines;
mod objects;
pub(crate) mod printer;
mod progress;
mod rows;
mod summary;

pub(crate) use self::{
    collisions::CollisionPrinter,
    console::{announce, last_of, usage_error},
    fate::{fate_csv, fate_sections},
    frames::frame_printer,
    identification::{identification_csv, identification_sections},
    invocation::{Invocation, LazyInvocation},
    lines::{Section, aligned, csv_line, note_on_apgcodes, table, text_of_sections},
    objects::print_objects,
    printer::Printer,
    progress::Progress,
    rows::{RowLayout, RowPrinter, cell_lines, generation_columns, generation_row, world_lines},
    summary::print_summary,
};
