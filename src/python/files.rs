//! Reads and writes patterns, as files, as text and for `pickle`.

use std::path::Path;

use pyo3::{prelude::*, pybacked::PyBackedBytes};

use super::{
    call::Call,
    errors::warn,
    keywords::{Dict, Keywords, RuleAndGrid},
    pattern::PyPattern,
    values::{Value, path, point},
};
use crate::{
    Builtin, Error, Pattern,
    cli::options::{choices::format_named, quantity},
    error::Result,
    format::{self, Format, ReadOptions, WriteError, WriteOptions, save_unless_cancelled},
    source::{Found, Remark, SourceOptions, soup_size},
};

/// So many are read or written in a moment.
const FEW_BYTES: usize = 4096;
const FEW_CELLS: u128 = 1 << 18;

fn read(
    py: Python,
    keywords: &Dict,
    is_brief: bool,
    find: impl FnOnce(&SourceOptions, &mut dyn FnMut(Remark)) -> Result<Found> + Send + 'static,
) -> PyResult<PyPattern> {
    let mut keywords = Keywords::of(keywords);
    let RuleAndGrid { rule, topology } = keywords.rule_and_grid()?;
    let index = keywords.count_with("index", quantity::positive_usize)?;
    let seed = keywords.count_with("seed", quantity::count_in(0..=u64::MAX))?;
    let (density, invert) = (keywords.parse("density")?, keywords.flag("invert")?);
    let call = Call::new(keywords)?;
    let options = SourceOptions {
        index,
        rule,
        topology,
        invert,
        seed,
        density,
        max_memory: call.max_memory,
        opens_no_file: false,
    };
    let (found, remarks) = call.run_aside_unless(py, is_brief, move || {
        let mut remarks = Vec::new();
        Ok((find(&options, &mut |remark| remarks.push(remark))?, remarks))
    })?;
    warn(py, remarks).map(|()| PyPattern(found.pattern))
}

#[pyfunction]
pub fn load(py: Python, name: &Value, keywords: &Dict) -> PyResult<PyPattern> {
    let name = path("name", name)?;
    let is_brief = soup_size(&name).map_or_else(|| !name.exists(), |size| size.area() <= FEW_CELLS);
    read(py, keywords, is_brief, move |options, tell| options.find(&name, tell))
}

#[pyfunction]
pub fn parse(py: Python, text: PyBackedBytes, keywords: &Dict) -> PyResult<PyPattern> {
    // A short config may place a large file, but every config has a colon.
    let is_brief = text.len() <= FEW_BYTES && !text.contains(&b':');
    read(py, keywords, is_brief, move |options, tell| {
        options.read(&text[..], Path::new("the text"), tell)
    })
}

#[pyfunction]
pub fn builtins() -> Vec<(&'static str, &'static str)> {
    Builtin::all().map(|builtin| (builtin.name(), builtin.description())).collect()
}

#[pyfunction]
pub fn save(py: Python, pattern: &PyPattern, file: &Value, keywords: &Dict) -> PyResult<()> {
    let (file, mut keywords) = (path("file", file)?, Keywords::of(keywords));
    let format = keywords.parse_with("format", format_named)?.or(Format::for_path(&file));
    let name = file.display().to_string();
    let format =
        format.ok_or_else(|| Error::usage(format!("{name}: {}", WriteError::UnknownExtension)))?;
    let call = Call::new(keywords)?;
    let options = WriteOptions { memory: call.max_memory, ..WriteOptions::new(format) };
    let (pattern, token) = (pattern.0.clone(), call.token.clone());
    let warnings = call.run_aside(py, move || {
        save_unless_cancelled(&pattern, &options, &file, &token)
            .map_err(|error| Error::cannot_write(&file, error))
    })?;
    warn(py, warnings.iter().map(|warning| format!("{name}: {warning}")))
}

#[pyfunction]
pub fn text(py: Python, pattern: &PyPattern, keywords: &Dict) -> PyResult<String> {
    let mut keywords = Keywords::of(keywords);
    let format = keywords.parse_with("format", format_named)?.unwrap_or(Format::Rle);
    let call = Call::new(keywords)?;
    let options = WriteOptions { memory: call.max_memory, ..WriteOptions::new(format) };
    let is_brief = pattern.is_small()
        && pattern.0.bounding_box().is_none_or(|at| at.width() * at.height() <= FEW_CELLS.into());
    let (pattern, mut bytes) = (pattern.0.clone(), Vec::new());
    let (text, warnings) = call.run_aside_unless(py, is_brief, move || {
        let warnings = format::write(&pattern, &options, &mut bytes).map_err(Error::usage)?;
        Ok((String::from_utf8(bytes).expect("every format is UTF-8"), warnings))
    })?;
    warn(py, warnings).map(|()| text)
}

/// Only the cells, moved, as a macrocell file of any size.
#[pyfunction]
pub fn frozen(py: Python, pattern: &PyPattern, x: &Value, y: &Value) -> PyResult<Vec<u8>> {
    let options = WriteOptions { any_size: true, ..WriteOptions::new(Format::Macrocell) };
    let (cells, mut bytes) = (Pattern::of(pattern.0.cells.moved(&point([x, y])?)), Vec::new());
    Call::plain(py)?.run_aside_unless(py, pattern.is_small(), move || {
        format::write(&cells, &options, &mut bytes).map_err(Error::usage).map(|_| bytes)
    })
}

#[pyfunction]
pub fn thawed(py: Python, bytes: PyBackedBytes) -> PyResult<PyPattern> {
    let options = ReadOptions { any_size: true, ..ReadOptions::default() };
    Call::plain(py)?.run_aside_unless(py, bytes.len() <= FEW_BYTES, move || {
        Ok(PyPattern(format::read(&bytes[..], &options)?.pattern))
    })
}
