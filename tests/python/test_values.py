"""Patterns behave as sets of cells."""

import copy
import pickle
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from naive import cell_sets, grids, of, offsets

import sparselife as sl


@given(cell_sets(), cell_sets(), offsets, st.sampled_from([0, 0, 0, 10**30]))
def test_set_operations(left, right, x, apart):
    left, right = (
        {(a + x + apart * (b % 2), b) for a, b in cells} for cells in (left, left & right | right)
    )
    a, b = of(left), of(right)
    assert set(a | b) == set(a + b) == left | right
    assert set(a & b) == left & right
    assert set(a - b) == left - right
    assert set(a ^ b) == left ^ right
    assert (a <= b, a >= b, a == b, bool(a)) == (
        left <= right,
        left >= right,
        left == right,
        bool(left),
    )
    assert a & b <= a <= a | b
    assert hash((a | b) - (b - a)) == hash(a)


def test_equality_heeds_the_rule_and_grid_and_not_the_generation():
    blinker = sl.load("blinker")
    assert len({blinker, blinker[1], blinker[2], blinker[3].with_notes("other")}) == 2
    assert blinker != blinker.with_rule("HighLife")
    assert blinker != blinker.with_topology("torus:9x9")
    assert blinker != blinker.shift(1, 0)
    assert blinker != "3o!"
    flashing = blinker.with_rule("B0/S")
    assert flashing != flashing.with_generation(1)


def test_a_pattern_of_the_plane_is_put_on_the_grid_of_the_first():
    torus = sl.Pattern(topology="torus:4x4") | sl.load("block").shift(3, -1)
    assert (set(torus), torus.topology) == ({(0, 0), (3, 0), (0, 3), (3, 3)}, "torus:4x4")
    assert torus.wrapped_box == sl.WrappedBox(3, 3, 2, 2)
    assert torus.invert().population == 12


@given(grids(), offsets, offsets, st.integers(-5, 5))
def test_flips_and_turns_keep_the_corner(grid, x, y, turns):
    pattern = sl.Pattern(grid, at=(x, y))
    cells, box = pattern.to_numpy(), pattern.bounding_box
    for changed, expected in [
        (pattern.flip("x"), cells[:, ::-1]),
        (pattern.flip("y"), cells[::-1]),
        (pattern.rotate(90 * turns), np.rot90(cells, -turns)),
    ]:
        assert changed == (sl.Pattern(expected, at=(box.min_x, box.min_y)) if box else pattern)


ends = st.none() | st.integers(-14, 14)


@given(cell_sets(), ends, ends, ends, ends)
def test_slices_are_coordinates(cells, left, right, top, bottom):
    def is_in(line, first, end):
        return (first is None or first <= line) and (end is None or line < end)

    pattern = of(cells)
    kept = {(x, y) for x, y in cells if is_in(x, left, right) and is_in(y, top, bottom)}
    assert set(pattern[left:right, top:bottom]) == kept
    assert set(pattern[-3, :]) == {(x, y) for x, y in cells if x == -3}
    assert pattern.crop((-2, 1, 5, 3)) == pattern[-2:3, 1:4]
    assert pattern[1, -2] is ((1, -2) in pattern) is ((1, -2) in cells)


def test_large_edits_are_the_same_as_small():
    grid = np.random.default_rng(1).random((2, 700, 900)) < 0.4
    a, b = sl.Pattern(grid[0]), sl.Pattern(grid[1])
    assert a - b == sl.Pattern(grid[0] & ~grid[1])
    assert a.rotate(90)[5:500, :] == sl.Pattern(np.rot90(grid[0], -1)[:, 5:500], at=(5, 0))
    assert pickle.loads(pickle.dumps(a)) == a != b


@pytest.mark.parametrize(
    "pattern",
    [
        sl.Pattern(),
        sl.load("gosper-glider-gun")[10**30],
        sl.load("glider")[10**12000],
        sl.load("acorn", rule="B3/S2-i34q", topology="K30*,20")[7],
        sl.load("block", rule="B026/S1")[1],
        sl.load("demo").with_notes(" odd\x1b", "é", ["#C x = 1", ""]),
    ],
    ids=range(6),
)
def test_a_pickle_keeps_everything(pattern):
    for protocol in range(2, pickle.HIGHEST_PROTOCOL + 1):
        other = pickle.loads(pickle.dumps(pattern, protocol))
        assert other == pattern == copy.deepcopy(pattern)
        assert hash(other) == hash(pattern)
        for name in ("generation", "name", "author", "comments", "background"):
            assert getattr(other, name) == getattr(pattern, name)


def test_a_pickle_of_the_first_version_opens():
    saved = (Path(__file__).parent / "version-1.pickle").read_bytes()
    pattern, universe, fate = pickle.loads(saved)
    assert pattern == sl.load("glider", rule="HighLife")[10**30] == universe.pattern
    assert (pattern.generation, pattern.name) == (10**30, "Glider")
    assert fate == sl.load("r-pentomino").fate()


def test_universes_results_and_errors_pickle():
    universe = sl.Universe(sl.load("acorn"), engine="cells")
    universe.advance(10)
    other = pickle.loads(pickle.dumps(universe))
    assert (other.generation, other.engine, other.pattern) == (10, "cells", universe.pattern)
    glider = sl.load("glider")
    for result in (glider.identify(), glider.collide(glider), sl.soups(range(3)), glider.run(4)):
        assert pickle.loads(pickle.dumps(result)) == result
    with pytest.raises(sl.MemoryLimitError) as stop:
        sl.load("acorn", rule="B2/S").advance(10**6, max_memory="1M")
    assert pickle.loads(pickle.dumps(stop.value)).partial == stop.value.partial
