"""A stepper in NumPy that shares nothing with the package, and random input for both."""

import numpy as np
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

import sparselife as sl


def step(grid, birth, survival, wraps):
    padded = np.pad(grid.astype(np.uint8), 1, mode="wrap" if wraps else "constant")
    height, width = grid.shape
    square = sum(padded[y : y + height, x : x + width] for y in range(3) for x in range(3))
    return np.where(grid, np.isin(square - grid, [*survival]), np.isin(square, [*birth]))


def rule_text(birth, survival):
    return "B{}/S{}".format(*("".join(map(str, sorted(counts))) for counts in (birth, survival)))


def live_cells(grid, x=0, y=0):
    return {(int(column) + x, int(row) + y) for row, column in np.argwhere(grid)}


def of(cells):
    return sl.Pattern.from_cells(cells)


def grids(most=20):
    return arrays(bool, st.tuples(st.integers(1, most), st.integers(1, most)), fill=st.nothing())


def cell_sets(reach=12, least=0, most=60):
    line = st.integers(-reach, reach)
    return st.sets(st.tuples(line, line), min_size=least, max_size=most)


rules = st.just(({3}, {2, 3})) | st.tuples(st.sets(st.integers(1, 8)), st.sets(st.integers(0, 8)))

# Either side of each size of machine integer, and far beyond.
offsets = st.builds(
    lambda base, sign, rest: base * sign + rest,
    st.sampled_from([0, 0, 2**31, 2**59, 2**63, 2**64, 10**40]),
    st.sampled_from([1, -1]),
    st.integers(-20, 20),
)
