"""NumPy's arrays in and out. This is imported at its first use, and NumPy with it."""

from numbers import Number
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from . import _native
from ._errors import ArgumentTypeError, RangeError, UsageError, wrong_type
from ._geometry import Corners
from ._options import Limits

# So many cells are turned into bits at a time, which keeps them in the cache.
CELLS_AT_A_TIME = 1 << 17

INT64 = np.iinfo(np.int64)


def grid_of(cells: ArrayLike) -> NDArray[Any]:
    """Rows of numbers, in which a masked one is 0."""
    grid = _array(np.ma.filled(cells, 0) if isinstance(cells, np.ma.MaskedArray) else cells)
    if grid.ndim == 0:
        raise wrong_type("cells", cells, "an array, a text or a Pattern")
    if grid.ndim != 2 and grid.shape != (0,):
        raise UsageError(f"the cells must be an array of 2 dimensions, not of shape {grid.shape}")
    if grid.dtype.kind not in "biufcO":
        raise ArgumentTypeError(f"the cells must be numbers or booleans, not {grid.dtype}")
    return grid.reshape(0, 0) if grid.ndim == 1 else grid


def from_grid(grid: NDArray[Any]) -> _native.Pattern:
    """Any number but 0 is a live cell."""
    if grid.size == 0:
        return _native.Pattern()
    # Bits are packed along whichever axis is the closer in memory.
    by_columns = grid.shape[0] > 1 and abs(grid.strides[0]) < abs(grid.strides[1])
    rows = grid.T if by_columns else grid
    height, row_bytes = len(rows), -(-rows.shape[1] // 8)
    _native.afford(3 * height * row_bytes, f"an array of {grid.shape[1]}x{grid.shape[0]} cells")
    step = max(1, CELLS_AT_A_TIME // rows.shape[1])
    parts = (_live(rows[top : top + step]) for top in range(0, height, step))
    bits = b"".join(np.packbits(part, axis=1, bitorder="little").tobytes() for part in parts)
    return _native.from_bit_rows(bits, row_bytes, by_columns)


def to_grid(
    pattern: _native.Pattern, corners: Corners | None, dtype: DTypeLike, limits: Limits
) -> NDArray[Any]:
    """Rows of 0 and 1."""
    dtype = _dtype(dtype)
    if corners is None:
        return np.zeros((0, 0), dtype)
    bits = _native.bit_rows(pattern, corners, dtype.itemsize + 1, limits)
    left, top, right, bottom = corners
    rows = np.frombuffer(bits, np.uint8).reshape(bottom - top + 1, -1)
    cells = np.unpackbits(rows, axis=1, count=right - left + 1, bitorder="little")
    return cells.view(dtype) if dtype.kind in "biu" and dtype.itemsize == 1 else cells.astype(dtype)


def from_coordinates(cells: object) -> _native.Pattern:
    """Pairs of x and y, as an array or any other iterable."""
    if not hasattr(cells, "__array__"):
        try:
            points = [tuple(point) for point in cells]  # type: ignore[attr-defined]
        except TypeError as error:
            raise wrong_type("cells", cells, "pairs of x and y") from error
        if any(len(point) != 2 for point in points):
            raise UsageError("the coordinates must be pairs of x and y")
        return _native.from_points(points)
    pairs = _array(cells)
    if pairs.shape not in ((0,), (*pairs.shape[:1], 2)) or pairs.ndim == 0:
        raise UsageError(f"the coordinates must be an array of shape (n, 2), not {pairs.shape}")
    _native.afford(32 * len(pairs), f"a list of {len(pairs)} cells")
    if pairs.size == 0:
        return _native.Pattern()
    if pairs.dtype.kind == "f":
        # Past this, the type cannot tell one integer from the next.
        exact = abs(pairs) < 2.0 ** min(np.finfo(pairs.dtype).nmant + 1, 63)
        if not (exact & (pairs == np.floor(pairs))).all():
            raise UsageError("the coordinates must be whole numbers that their dtype holds exactly")
    elif pairs.dtype.kind not in "iuO":
        raise ArgumentTypeError(f"the coordinates must be integers, not {pairs.dtype}")
    elif not np.can_cast(pairs.dtype, np.int64) and (
        pairs.dtype.kind == "O" or pairs.max() > INT64.max
    ):
        return _native.from_points(pairs.tolist())
    return _native.from_pairs(pairs.astype(np.int64, copy=False).tobytes())


def to_coordinates(pattern: _native.Pattern, dtype: DTypeLike, limits: Limits) -> NDArray[Any]:
    """A row of x and y for each live cell. None is rounded."""
    dtype = _dtype(dtype)
    if dtype.kind == "O":
        return np.array(_native.points(pattern, limits), dtype).reshape(-1, 2)
    pairs = np.frombuffer(_native.pairs(pattern, limits), np.int64).reshape(-1, 2)
    if dtype == pairs.dtype:
        return pairs
    with np.errstate(all="ignore"):
        cast = pairs.astype(dtype)
        if (cast.real.astype(np.int64) != pairs).any() or ((cast.real < 0) != (pairs < 0)).any():
            raise RangeError(f"the coordinates do not fit {dtype}; dtype=object holds any")
    return cast


def _array(cells: object) -> NDArray[Any]:
    try:
        return np.asarray(cells)
    except ValueError as error:
        raise UsageError("the rows must all be of one length") from error


def _dtype(given: DTypeLike) -> np.dtype[Any]:
    try:
        dtype = np.dtype(given)
    except TypeError as error:
        raise ArgumentTypeError(f"invalid value for 'dtype': {error}") from error
    if dtype.kind not in "biufcO":
        raise ArgumentTypeError(f"invalid value for 'dtype': expected numbers, not {dtype}")
    return dtype


def _live(rows: NDArray[Any]) -> NDArray[np.bool_]:
    if rows.dtype.kind == "O" and not all(isinstance(at, Number | np.bool_) for at in rows.flat):
        raise ArgumentTypeError("the cells must be numbers or booleans")
    if rows.dtype.kind in "fcO" and np.not_equal(rows, rows).any():
        raise UsageError("a cell is NaN, which is neither live nor dead")
    return rows if rows.dtype.kind == "b" else np.not_equal(rows, 0)
