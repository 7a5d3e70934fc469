//! The library's errors and warnings, as the classes of `_errors.py`.

use std::{ffi::CString, fmt::Display, io};

use pyo3::{import_exception, prelude::*};

use crate::{Error, ErrorKind, Stop, strings::printable};

import_exception!(sparselife._errors, ArgumentTypeError);
import_exception!(sparselife._errors, FileError);
import_exception!(sparselife._errors, InternalError);
import_exception!(sparselife._errors, MemoryLimitError);
import_exception!(sparselife._errors, NotFoundError);
import_exception!(sparselife._errors, PatternWarning);
import_exception!(sparselife._errors, RangeError);
import_exception!(sparselife._errors, ReadError);
import_exception!(sparselife._errors, TimeLimitError);
import_exception!(sparselife._errors, UsageError);

impl From<Error> for PyErr {
    fn from(error: Error) -> Self {
        let advice = error.unread.as_ref().and_then(|unread| unread.advice()).map(str::to_owned);
        let parts = [error.describe(["the time of timeout", "max_memory"])].into_iter();
        let text =
            printable(&Vec::from_iter(parts.chain(advice).chain(error.notes.clone())).join("; "));
        if let Some(kind) = error.unread.as_ref().and_then(|unread| unread.io_kind()) {
            return of_a_file(kind, text);
        }
        match error.kind() {
            ErrorKind::Usage | ErrorKind::Stopped(Stop::InThePast) => UsageError::new_err(text),
            ErrorKind::Read => ReadError::new_err(text),
            ErrorKind::Write | ErrorKind::ClosedPipe => FileError::new_err(text),
            ErrorKind::Stopped(Stop::Deadline) => TimeLimitError::new_err(text),
            ErrorKind::Stopped(Stop::OutOfMemory) => MemoryLimitError::new_err(text),
            ErrorKind::Stopped(Stop::OutOfRange) => RangeError::new_err(text),
            ErrorKind::Stopped(Stop::Cancelled | Stop::Paused)
            | ErrorKind::System
            | ErrorKind::Bug => InternalError::new_err(text),
        }
    }
}

pub fn of_a_file(kind: io::ErrorKind, text: String) -> PyErr {
    match kind {
        io::ErrorKind::NotFound => NotFoundError::new_err(text),
        _ => FileError::new_err(text),
    }
}

pub fn wrong_type(text: impl Display) -> PyErr {
    ArgumentTypeError::new_err(printable(&text.to_string()))
}

/// Each is laid at the line that called the package.
pub fn warn(py: Python, warnings: impl IntoIterator<Item = impl Display>) -> PyResult<()> {
    warnings.into_iter().try_for_each(|warning| {
        let text = CString::new(printable(&warning.to_string()))?;
        PyErr::warn(py, &py.get_type::<PatternWarning>(), &text, 2)
    })
}
