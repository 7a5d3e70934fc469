"""NumPy's arrays in and out."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from naive import cell_sets, live_cells, of, offsets

import sparselife as sl

DTYPES = [*"?bBhHiIlLefdgFDO", ">i4", ">f8"]

LAYOUTS = [
    lambda array: array,
    np.asfortranarray,
    lambda array: array.T,
    lambda array: array[::-1, ::-1],
    lambda array: array[1::2, ::3],
    lambda array: np.asfortranarray(array)[::-2, 1:],
    lambda array: np.broadcast_to(array[:1], (9, array.shape[1])),
    lambda array: np.broadcast_to(array[:, :1], (len(array), 70)),
    lambda array: np.rec.fromarrays([array == 0, array], names="pad,cells").cells,
]


@pytest.mark.parametrize("dtype", DTYPES)
@pytest.mark.parametrize("layout", LAYOUTS)
def test_any_dtype_order_and_stride(dtype, layout):
    numbers = np.random.default_rng(7).choice([0, 0, 1, 2, -1], size=(21, 131))
    array = layout(numbers.astype(dtype))
    pattern = sl.Pattern(array)
    assert set(pattern) == live_cells(layout(numbers))
    back = pattern.to_numpy((0, 0, *array.shape[::-1]), dtype=dtype)
    assert back.dtype == dtype
    assert back.flags.writeable
    assert np.array_equal(back, layout(numbers) != 0)


def test_small_numbers_live_and_masked_ones_do_not():
    assert set(sl.Pattern([[0.0, -0.0, 1e-300, 256, 1j]])) == {(2, 0), (3, 0), (4, 0)}
    assert set(sl.Pattern(np.ma.array([[1, 1]], mask=[[True, False]]))) == {(1, 0)}
    assert set(sl.Pattern(np.array([[0, 2, 128]], np.uint8).view(bool))) == {(1, 0), (2, 0)}


@pytest.mark.parametrize("order", "CF")
def test_an_array_of_many_parts(order):
    grid = np.asarray(np.random.default_rng(2).random((1003, 517)) < 0.5, order=order)
    pattern = sl.Pattern(grid, at=(-3, 5))
    assert np.array_equal(np.asarray(pattern), grid)
    assert np.array_equal(pattern.cells(), np.argwhere(grid)[:, ::-1] + (-3, 5))
    assert sl.Pattern.from_cells(pattern.cells()[::-1]) == pattern


@given(cell_sets(), offsets, st.tuples(*[st.integers(-15, 5)] * 2, *[st.integers(1, 30)] * 2))
def test_any_box(cells, offset, box):
    x, y, width, height = box
    array = of(cells).shift(offset, 0).to_numpy((x + offset, y, width, height))
    assert array.shape == (height, width)
    inside = {(a, b) for a, b in cells if 0 <= a - x < width and 0 <= b - y < height}
    assert live_cells(array, x, y) == inside


@given(st.sets(st.tuples(offsets, offsets), max_size=12))
def test_coordinates_are_exact_or_refused(cells):
    pattern, expected = of(cells), [[x, y] for y, x in sorted((y, x) for x, y in cells)]
    assert pattern.cells(dtype=object).tolist() == expected
    assert of(pattern.cells(dtype=object)) == pattern
    for dtype in (np.int64, np.int32):
        if all(np.iinfo(dtype).min <= line <= np.iinfo(dtype).max for at in cells for line in at):
            assert pattern.cells(dtype=dtype).tolist() == expected
            assert of(np.asfortranarray(pattern.cells(dtype=dtype))) == pattern
        else:
            with pytest.raises(sl.RangeError, match="dtype=object"):
                pattern.cells(dtype=dtype)


def test_coordinates_of_other_kinds():
    assert set(of(np.array([[2**64 - 1, 3]], np.uint64))) == {(2**64 - 1, 3)}
    ends = [
        (-(2**63), -(2**63)),
        (1 - 2**63, -(2**63)),
        (2**63 - 1, 2**63 - 1),
        (2**63 - 2, 2**63 - 1),
    ]
    for cells in (ends, ends[:2], ends[2:]):
        assert set(of(np.array(cells))) == {*map(tuple, of(cells).cells().tolist())} == {*cells}
    assert set(of(np.array([[-2.0, 3.0], [-2.0, 3.0]]))) == {(-2, 3)}
    assert set(of(zip([1, 2], np.array([3, 4]), strict=True))) == {(1, 3), (2, 4)}
    with pytest.raises(sl.RangeError):
        of([(-1, 0)]).cells(dtype=np.uint64)


def test_nothing():
    empty = sl.Pattern(np.zeros((3, 0)))
    assert empty == sl.Pattern() == sl.Pattern([]) == of([]) == of(np.zeros((0, 2)))
    assert (empty.to_numpy().shape, empty.cells().shape, empty.bounding_box) == (
        (0, 0),
        (0, 2),
        None,
    )
    assert empty.with_topology("bounded:4x3").to_numpy().shape == (3, 4)
