"""Every way to advance gives the cells of the NumPy stepper."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from naive import grids, live_cells, offsets, rule_text, rules, step

import sparselife as sl

engines = st.sampled_from([None, None, None, "auto", "cells", "tiles", "hashlife"])


@given(grids(), rules, st.integers(0, 50), engines, offsets, offsets)
def test_the_plane(grid, rule, generations, engine, x, y):
    pattern = sl.Pattern(grid, rule=rule_text(*rule), at=(x, y))
    grid = np.pad(grid, generations)
    for _ in range(generations):
        grid = step(grid, *rule, wraps=False)
    later = pattern.advance(generations, engine=engine)
    assert set(later) == live_cells(grid, x - generations, y - generations)
    assert (later.population, later.generation) == (grid.sum(), generations)


@given(grids(30), rules, st.booleans(), st.booleans(), st.lists(st.integers(0, 9), max_size=6))
def test_a_universe_on_a_finite_grid(grid, rule, has_b0, wraps, strides):
    birth, survival = rule[0] | ({0} if has_b0 else set()), rule[1]
    topology = "torus" if wraps else "bounded"
    universe = sl.Universe(sl.Pattern(grid, rule_text(birth, survival), topology))
    for stride in strides:
        universe.advance(stride)
        for _ in range(stride):
            grid = step(grid, birth, survival, wraps)
        assert np.array_equal(universe.pattern.to_numpy(), grid)
        assert universe.population == grid.sum()
        assert universe.bounding_box == universe.pattern.bounding_box
    assert universe.generation == sum(strides)


@pytest.mark.parametrize("name", ["acorn", "gosper-glider-gun", "replicator"])
def test_a_small_pattern_is_handed_over_to_the_engines(name):
    pattern = sl.load(name)
    assert pattern[12_345] == pattern.advance(12_345, engine="hashlife")


def test_any_integer():
    glider = sl.load("glider")
    for quarter in (10**9, 2**38, 2**62, 10**30, 10**5000):
        far = glider[4 * quarter]
        assert far == glider.shift(quarter, quarter)
        assert (far.generation, far.bounding_box.max_x) == (4 * quarter, quarter + 2)
        assert far.run(0).bounding_box.min_y == quarter
        assert "population 5" in repr(far)
    assert glider[np.uint8(200)] == glider["2e2"] == glider.shift(50, 50)
    assert sl.load("gosper-glider-gun")[30 * 10**30].population == 36 + 5 * 10**30


def test_a_universe_keeps_its_engine_between_calls():
    universe = sl.Universe(sl.load("gosper-glider-gun"))
    universe.advance(10**20)
    assert universe.engine == "hashlife"
    universe.advance_to(3 * 10**20)
    # One that had started again would be on tiles.
    assert sl.Universe(universe.pattern).engine == "tiles"
    assert (universe.engine, universe.population) == ("hashlife", 36 + 5 * 10**19)
