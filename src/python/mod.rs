//! The compiled module `sparselife._native`. It converts values, asks the library and raises its errors.
//!
//! The package in `sparselife/` is the API, and `_native.pyi` there has the types of all that is here.

mod advance;
mod arrays;
mod call;
mod errors;
mod files;
mod keywords;
mod pattern;
mod pictures;
mod questions;
mod soups;
mod values;

use std::{
    ffi::OsString,
    io::{self, Write},
};

use pyo3::prelude::*;

use crate::{cli, platform::heap::Metered};

/// For the command's `bench`.
#[global_allocator]
static ALLOCATOR: Metered = Metered;

/// Runs the command, which takes over the signals. Gives the exit code.
#[pyfunction]
fn command(arguments: Vec<OsString>) -> u8 {
    let code = cli::main(&arguments);
    // Only a Rust program does so at its end.
    _ = io::stdout().flush();
    code
}

#[pymodule]
mod _native {
    #[pymodule_export]
    use super::{
        advance::{PyUniverse, advance, run},
        arrays::{afford, bit_rows, from_bit_rows, from_pairs, from_points, pairs, points},
        command,
        files::{builtins, frozen, load, parse, save, text, thawed},
        pattern::PyPattern,
        pictures::{plot, render, save_picture},
        questions::{apgcode, collide, core_box, fate, find, identify, objects, side_by_side},
        soups::{PySearch, census},
        values::{exact_integer, integer_of_digits},
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
