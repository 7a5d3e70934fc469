//! Reports.

mod generation;

pub(crate) use self::generation::{COLUMNS, Detail, Record, box_columns, json_box, json_point};
