//! Axes, turns and formats, as people name them.

use crate::{Axis, format::Format, pattern::quarter_turns, strings::count};

pub fn axis_named(name: &str) -> Result<Axis, &'static str> {
    match name {
        "x" | "X" => Ok(Axis::X),
        "y" | "Y" => Ok(Axis::Y),
        _ => Err("expected x to swap left and right, or y to swap top and bottom"),
    }
}

pub fn turns_in(degrees: &str) -> Result<u8, &'static str> {
    let turns = count::signed(degrees).ok().and_then(|degrees| quarter_turns(&degrees));
    turns.ok_or("expected a multiple of 90, such as 90, 180 or -90")
}

pub fn format_named(name: &str) -> Result<Format, String> {
    Format::named(name).ok_or_else(|| {
        let names: Vec<_> = Format::ALL.iter().map(|format| format.name()).collect();
        format!("the formats are {}", names.join(", "))
    })
}
