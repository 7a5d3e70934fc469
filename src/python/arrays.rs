//! Cells as the bytes of arrays. NumPy makes those from any dtype and any order.

use dashu_int::ops::BitTest;
use pyo3::{prelude::*, pybacked::PyBackedBytes, types::PyByteArray};

use super::{
    call::Call,
    keywords::{Dict, Keywords},
    pattern::PyPattern,
    values::{Corners, Value, bounding_box, int, natural, point},
};
use crate::{
    Error, Pattern, Point, Stop, UBig,
    error::Result,
    quadtree::{CellSet, Gatherer, Overflow, PAIR_BYTES, Room},
    strings::brief,
};

/// A tuple of two integers in a list.
const BYTES_PER_POINT: usize = 160;
const POINTS_PER_CHECK: usize = 1 << 16;

/// So many are made into a pattern in a moment.
const FEW_BYTES: usize = 1 << 16;

fn built(
    py: Python,
    bytes: usize,
    build: impl FnOnce(Room) -> Result<CellSet, Overflow> + Send + 'static,
) -> PyResult<PyPattern> {
    let call = Call::plain(py)?;
    let room = Room::of_bytes(call.limits.memory);
    let work = move || build(room).map_err(|overflow| Error::of_overflow(overflow, "the pattern"));
    Ok(PyPattern(Pattern::of(call.run_aside_unless(py, bytes <= FEW_BYTES, work)?)))
}

/// Refuses an array that would not fit the memory.
#[pyfunction]
pub fn afford(py: Python, bytes: &Value, what: &str) -> PyResult<()> {
    Call::plain(py)?.afford(natural("bytes", bytes)?, what)?;
    Ok(())
}

#[pyfunction]
pub fn from_bit_rows(
    py: Python,
    bytes: PyBackedBytes,
    row_bytes: usize,
    are_columns: bool,
) -> PyResult<PyPattern> {
    built(py, bytes.len(), move |room| {
        let cells = CellSet::from_bit_rows(&bytes, row_bytes, room)?;
        Ok(if are_columns { cells.transposed() } else { cells })
    })
}

#[pyfunction]
pub fn from_pairs(py: Python, bytes: PyBackedBytes) -> PyResult<PyPattern> {
    built(py, bytes.len(), move |room| CellSet::from_pairs(&bytes, room))
}

#[pyfunction]
pub fn from_points(py: Python, points: Vec<[Value; 2]>) -> PyResult<PyPattern> {
    let points = points.iter().map(|[x, y]| point([x, y])).collect::<PyResult<Vec<_>>>()?;
    let bytes = points.iter().map(|at| PAIR_BYTES + at.x.bit_len() + at.y.bit_len()).sum();
    built(py, bytes, move |room| {
        let mut gatherer = Gatherer::new(room);
        points.iter().try_for_each(|point| gatherer.add_cell(point))?;
        gatherer.finish()
    })
}

/// The memory is that of the array which they become.
#[pyfunction]
pub fn bit_rows<'py>(
    py: Python<'py>,
    pattern: &PyPattern,
    area: Corners,
    bytes_per_cell: usize,
    keywords: &Dict,
) -> PyResult<Bound<'py, PyByteArray>> {
    let (area, call) = (bounding_box(&area)?, Call::new(Keywords::of(keywords))?);
    let (width, height) = (area.width(), area.height());
    let what = format!("an array of {}x{} cells", brief(&width), brief(&height));
    call.afford(&width * &height * bytes_per_cell, &what)?;
    let row_bytes = call.afford((width + 7u8) / 8u8, &what)?;
    let (length, cells) = (call.afford(height * row_bytes, &what)?, &pattern.0.cells);
    PyByteArray::new_with(py, length, |bytes| {
        call.run(py, || cells.write_bit_rows(&area, bytes, row_bytes, || call.check()))
    })
}

#[pyfunction]
pub fn pairs<'py>(
    py: Python<'py>,
    pattern: &PyPattern,
    keywords: &Dict,
) -> PyResult<Bound<'py, PyByteArray>> {
    let (call, cells) = (Call::new(Keywords::of(keywords))?, &pattern.0.cells);
    let length = afford_to_list(&call, cells.population(), PAIR_BYTES)?;
    if cells
        .bounding_box()
        .is_some_and(|at| at.coordinates().iter().any(|&at| i64::try_from(at).is_err()))
    {
        let cause = "the coordinates do not fit 64 bits; dtype=object holds any";
        return Err(Error::stop(Stop::OutOfRange, cause).into());
    }
    PyByteArray::new_with(py, length, |bytes| {
        call.run(py, || cells.write_pairs(bytes, || call.check()))
    })
}

#[pyfunction]
pub fn points<'py>(
    py: Python<'py>,
    pattern: &PyPattern,
    keywords: &Dict,
) -> PyResult<Vec<(Value<'py>, Value<'py>)>> {
    let call = Call::new(Keywords::of(keywords))?;
    afford_to_list(&call, pattern.0.population(), BYTES_PER_POINT)?;
    let pair = |(count, cell): (usize, Point)| {
        if count % POINTS_PER_CHECK == POINTS_PER_CHECK - 1 {
            call.run(py, || call.check())?;
        }
        Ok((int(py, cell.x)?, int(py, cell.y)?))
    };
    pattern.0.cells().enumerate().map(pair).collect()
}

fn afford_to_list(call: &Call, population: UBig, bytes_per_cell: usize) -> Result<usize> {
    call.afford(
        &population * bytes_per_cell,
        format_args!("a list of {} cells", brief(&population)),
    )
}
