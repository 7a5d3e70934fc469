"""`find` and `replace`, against a search of every place."""

from hypothesis import given
from hypothesis import strategies as st
from naive import cell_sets, of, offsets

import sparselife as sl

TURNS = [
    lambda x, y: (x, y),
    lambda x, y: (-y, x),
    lambda x, y: (-x, -y),
    lambda x, y: (y, -x),
    lambda x, y: (-x, y),
    lambda x, y: (-y, -x),
    lambda x, y: (x, -y),
    lambda x, y: (y, x),
]


def moved(cells, dx, dy):
    return {(x + dx, y + dy) for x, y in cells}


def copies(cells, part, dead, new, isolated, any_orientation):
    """The corner, the cells and the replacement of each."""
    if isolated:
        dead = dead.union(*(moved(part, x, y) for x in (-1, 0, 1) for y in (-1, 0, 1)))
    seen = []
    for turn in TURNS if any_orientation else TURNS[:1]:
        turned = [{turn(*cell) for cell in at} for at in (part, dead - part, new)]
        left, top = map(min, zip(*turned[0], strict=True))
        live, ring, replacement = (moved(at, -left, -top) for at in turned)
        if (live, ring) not in seen:
            seen.append((live, ring))
            for corner in moved(cells, -min(live)[0], -min(live)[1]):
                if moved(live, *corner) <= cells and not moved(ring, *corner) & cells:
                    yield corner, moved(live, *corner), moved(replacement, *corner)


parts = cell_sets(1, 1, 4) | cell_sets(11, 1, 4)
stamps = st.lists(st.tuples(st.sampled_from(TURNS), st.integers(-30, 30), st.integers(-30, 30)))


@given(
    cell_sets(20),
    parts,
    cell_sets(40, 0, 2),
    cell_sets(5, 0, 5),
    stamps,
    st.data(),
    offsets,
    offsets,
)
def test_any_part_in_any_pattern(noise, part, dead, new, stamps, data, x, y):
    isolated, any_orientation = data.draw(st.tuples(st.booleans(), st.booleans()))
    stamped = (moved({turn(*cell) for cell in part}, *at) for turn, *at in stamps)
    cells = moved(noise.union(*stamped), x, y)
    found = [*copies(cells, part, dead, new, isolated, any_orientation)]
    options = {"dead": of(dead), "isolated": isolated, "any_orientation": any_orientation}
    assert set(of(cells).find(of(part), **options)) == {corner for corner, _, _ in found}
    rest = cells.difference(*(old for _, old, _ in found))
    expected = rest.union(*(replacement for _, _, replacement in found))
    assert set(of(cells).replace(of(part), of(new), **options)) == expected


def test_a_stream_of_any_length():
    gun, glider = sl.load("gosper-glider-gun"), sl.load("glider")
    far, options = gun[30 * 10**30], {"any_orientation": True, "phases": 4}
    assert far.find(glider, **options).population == 10**30
    assert far.replace(glider, sl.Pattern(), **options) == gun


def test_a_replacement_is_advanced_with_the_part():
    glider = sl.load("glider")
    fleet = glider[1] | glider[2].flip("x").shift(50, 0)
    later = fleet.replace(glider, glider[8], any_orientation=True, phases=4)
    assert later == fleet[8]


def test_a_replacement_wraps_round_a_torus():
    torus = sl.Pattern([[1]], topology="torus:5x5", at=(4, 4))
    assert set(torus.replace(sl.Pattern([[1]]), sl.load("block"))) == {
        (0, 0),
        (4, 0),
        (0, 4),
        (4, 4),
    }
