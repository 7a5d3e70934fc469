//! Python's values as the library's, and back. Text is read as the command reads it, with the same messages.

use std::{fmt::Display, path::PathBuf};

use pyo3::{
    prelude::*,
    types::{PyBytes, PyDict, PyInt, PyString},
};

use super::errors::wrong_type;
use crate::{
    BoundingBox, Error, IBig, Point, UBig,
    strings::{CountError, count, shortened},
};

pub type Value<'py> = Bound<'py, PyAny>;

/// The least x and y, and then the greatest.
pub type Corners<'py> = [Value<'py>; 4];

/// As `clap` words it.
fn fault(name: &str, value: &Value, cause: impl Display) -> String {
    let shown = value.str().map_or_else(|_| "...".to_owned(), |text| text.to_string());
    format!("invalid value '{}' for '{name}': {cause}", shortened(&shown, 60))
}

pub fn invalid(name: &str, value: &Value, cause: impl Display) -> PyErr {
    Error::usage(fault(name, value, cause)).into()
}

pub fn of_another_type(name: &str, value: &Value, expected: &str) -> PyErr {
    let found = value.get_type().name().map(|name| name.to_string()).unwrap_or_default();
    wrong_type(fault(name, value, format_args!("{expected}, not {found}")))
}

/// From its `str`, so that a number will do as well as its text.
pub fn parsed<T, E: Display>(
    name: &str,
    value: &Value,
    parse: impl FnOnce(&str) -> Result<T, E>,
) -> PyResult<T> {
    let text = value.str().map_err(|cause| invalid(name, value, cause))?;
    parse(&text.to_string_lossy()).map_err(|cause| invalid(name, value, cause))
}

/// An `int`, anything with `__index__`, or text such as `1e30`. A float may have been rounded already.
pub fn integer(name: &str, value: &Value) -> PyResult<IBig> {
    if let Ok(small) = value.extract::<i64>() {
        return Ok(small.into());
    } else if value.is_instance_of::<PyString>() {
        return parsed(name, value, count::signed);
    }
    let whole = value.py().import("operator")?.call_method1("index", (value,));
    let whole = whole.map_err(|_| {
        of_another_type(name, value, "expected a whole number such as 1000 or 10**30")
    })?;
    let length = whole.call_method0("bit_length")?.extract::<usize>()? / 8 + 1;
    let bytes = whole.call_method("to_bytes", (length, "little"), Some(&signed(value.py())?))?;
    Ok(IBig::from_le_bytes(bytes.extract()?))
}

pub fn natural(name: &str, value: &Value) -> PyResult<UBig> {
    integer(name, value)?.try_into().map_err(|_| invalid(name, value, CountError::Negative))
}

pub fn point([x, y]: [&Value; 2]) -> PyResult<Point> {
    Ok(Point::new(integer("x", x)?, integer("y", y)?))
}

pub fn bounding_box([left, top, right, bottom]: &Corners) -> PyResult<BoundingBox> {
    Ok(BoundingBox::new(point([left, top])?, point([right, bottom])?))
}

pub fn path(name: &str, value: &Value) -> PyResult<PathBuf> {
    value.extract().map_err(|_| of_another_type(name, value, "expected a str or a path"))
}

/// By its bytes, since Python refuses long runs of decimal digits.
pub fn int<'py>(py: Python<'py>, number: impl Into<IBig>) -> PyResult<Value<'py>> {
    let number = number.into();
    if let Ok(small) = i64::try_from(&number) {
        return Ok(small.into_pyobject(py)?.into_any());
    }
    let bytes = PyBytes::new(py, &number.to_le_bytes());
    py.get_type::<PyInt>().call_method("from_bytes", (bytes, "little"), Some(&signed(py)?))
}

pub fn corners(py: Python<'_>, bounds: Option<BoundingBox>) -> PyResult<Option<Corners<'_>>> {
    let Some(BoundingBox { min, max }) = bounds else { return Ok(None) };
    Ok(Some([int(py, min.x)?, int(py, min.y)?, int(py, max.x)?, int(py, max.y)?]))
}

/// For the arguments that the package works with itself.
#[pyfunction(name = "integer")]
pub fn exact_integer<'py>(name: &str, value: &Value<'py>) -> PyResult<Value<'py>> {
    int(value.py(), integer(name, value)?)
}

/// For the integers of a report's JSON, at any length.
#[pyfunction]
pub fn integer_of_digits<'py>(py: Python<'py>, digits: &str) -> PyResult<Value<'py>> {
    int(py, digits.parse::<IBig>().map_err(Error::usage)?)
}

fn signed(py: Python<'_>) -> PyResult<Bound<'_, PyDict>> {
    let keywords = PyDict::new(py);
    keywords.set_item("signed", true).map(|()| keywords)
}
