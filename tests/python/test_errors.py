"""Bad input raises an error of the package, which is also a built-in one."""

import numpy as np
import pytest

import sparselife as sl

glider = sl.load("glider")
wide = glider | glider.shift(10**30, 0)
stream = sl.load("gosper-glider-gun")[10**30]


@pytest.mark.parametrize(
    ("kind", "message", "call"),
    [
        (TypeError, "'1.5' for 'generations': expected a whole number", lambda: glider[1.5]),
        (TypeError, "10\\*\\*30, not float", lambda: glider.advance(1e30)),
        (TypeError, "not NoneType", lambda: sl.Universe(glider).advance(None)),
        (TypeError, "not float", lambda: glider.shift(0, 0.5)),
        (TypeError, "not float", lambda: glider[0.5:, :]),
        (TypeError, "did you mean 'timeout'", lambda: glider.advance(1, timout=1)),
        (TypeError, "argument 'engine'", lambda: glider.objects(engine="tiles")),
        (TypeError, "True, False or a function", lambda: glider.advance(1, progress="yes")),
        (TypeError, "a Pattern, not int", lambda: glider | 1),
        (TypeError, "a Pattern, not str", lambda: sl.collide("glider", glider)),
        (TypeError, "a str or a path", lambda: sl.load(3)),
        (TypeError, "a range", lambda: sl.soups([1, 2])),
        (TypeError, "a distributed.Client", lambda: sl.soups(range(2), client="here")),
        (TypeError, "numbers or booleans", lambda: sl.Pattern([["0", "1"]])),
        (TypeError, "numbers or booleans", lambda: sl.Pattern([[None, 1]])),
        (TypeError, "an array, a text or a Pattern", lambda: sl.Pattern({(1, 2)})),
        (TypeError, "not float", lambda: sl.Pattern.from_cells([(0.5, 1)])),
        (TypeError, "expected numbers", lambda: glider.to_numpy(dtype=str)),
        (ValueError, "a count cannot be negative", lambda: glider[-1]),
        (ValueError, "a count cannot be negative", lambda: glider.fate(-(10**5000))),
        (ValueError, "in the past", lambda: sl.Universe(glider[4]).advance_to(3)),
        (ValueError, "in the past", lambda: glider[4].run(to_generation=3)),
        (ValueError, "not of shape \\(2, 2, 2\\)", lambda: sl.Pattern(np.ones((2, 2, 2)))),
        (ValueError, "of one length", lambda: sl.Pattern([[1], [1, 0]])),
        (ValueError, "NaN", lambda: sl.Pattern([[np.nan]])),
        (ValueError, "shape \\(n, 2\\)", lambda: sl.Pattern.from_cells(np.ones((2, 3), int))),
        (ValueError, "whole numbers", lambda: sl.Pattern.from_cells(np.array([[1e17, 0]]))),
        (ValueError, "rules: B3/S23 and B36/S23", lambda: glider | glider.with_rule("HighLife")),
        (ValueError, "different grids", lambda: glider & sl.load("demo")),
        (ValueError, "different backgrounds", lambda: (p := sl.Pattern("o!", "B0/S")) | p[1]),
        (ValueError, "outside the grid", lambda: glider.with_topology("P9,9").shift(9, 0)),
        (ValueError, "too intricate", lambda: glider | glider.shift(1 << 10**8, 0)),
        (ValueError, "no step", lambda: glider[::2, :]),
        (ValueError, "x0:x1", lambda: glider[1:2]),
        (ValueError, "sides of at least 1", lambda: glider.to_numpy((0, 0, 0, 1))),
        (ValueError, "no live cell", lambda: glider.find(sl.Pattern())),
        (ValueError, "a million cells", lambda: glider.find(stream)),
        (ValueError, "must rise", lambda: sl.soups(range(9, 0, -1))),
        (ValueError, "cannot be used", lambda: sl.soups(range(9), size="8x8", symmetry="C1")),
        (ValueError, "a million steps", lambda: glider.animate(10**30)),
        (ValueError, "limited to", lambda: stream.to_text()),
        (ValueError, "line 2: expected a count", lambda: sl.parse("x = 3, y = 1\n2o?!")),
        (MemoryError, "array of 1.00e30x3 cells", lambda: wide.to_numpy()),
        (MemoryError, "array of 1.00e30x3 cells", lambda: np.asarray(wide)),
        (MemoryError, "max_memory", lambda: glider.to_numpy((0, 0, 10**7, 10**7))),
        (MemoryError, "max_memory", lambda: glider.to_numpy((0, 0, 999, 999), max_memory="1M")),
        (MemoryError, "max_memory", lambda: sl.Pattern(np.broadcast_to(True, (10**8, 10**8)))),
        (MemoryError, "list of 1.66e29 cells", lambda: stream.cells()),
        (MemoryError, "list of 1.66e29 cells", lambda: list(stream)),
        (MemoryError, "table of objects", lambda: stream.objects(each=True)),
        (MemoryError, "table of reports", lambda: glider.history(10**30)),
        (MemoryError, "table of soups", lambda: sl.soups(range(10**15), rows=True)),
        (OverflowError, "64 bits", lambda: wide.cells()),
        (OverflowError, "hashlife can", lambda: wide.advance(1, engine="tiles")),
        (FileNotFoundError, "did you mean `glider`", lambda: sl.load("glidr")),
        (FileNotFoundError, "absent.csv", lambda: sl.census("absent.csv")),
        (OSError, "cannot write absent", lambda: glider.save("absent/glider.rle")),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_input(kind, message, call, folder):
    with pytest.raises(kind, match=message) as caught:
        call()
    assert isinstance(caught.value, sl.Error)


@pytest.mark.parametrize(
    ("words", "call"),
    [
        ("bbox glider -g -1", lambda: glider.advance(-1)),
        ("bbox glider --rule B9/S", lambda: glider.with_rule("B9/S")),
        ("bbox glider --torus 2x2", lambda: glider.with_topology("torus:2x2")),
        ("bbox glider --timeout soon", lambda: glider.advance(1, timeout="soon")),
        ("bbox glider --threads 0", lambda: glider.advance(1, threads=0)),
        ("bbox glider --until size>3", lambda: glider.until("size>3")),
        ("bbox demo --engine hashlife", lambda: sl.load("demo").advance(engine="hashlife")),
        ("bbox xq4_zz!", lambda: sl.load("xq4_zz!")),
        ("convert glider - --rotate 45", lambda: glider.rotate(45)),
        ("convert glider - --flip z", lambda: glider.flip("z")),
        ("collide block block", lambda: sl.collide(*[sl.load("block")] * 2)),
        ("soups --seeds 5..5", lambda: sl.soups(range(5, 5))),
        ("soups --seeds 0..5 -o a.txt", lambda: sl.soups(range(5), file="a.txt")),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_the_message_is_the_commands(words, call, command):
    with pytest.raises(sl.Error) as caught:
        call()
    assert str(caught.value).split("': ")[-1] in command(words).stderr


@pytest.mark.parametrize("name", [name for name in sl.__all__ if name.endswith("Error")])
def test_an_error_can_be_made_as_dask_makes_it(name):
    kind = getattr(sl, name)
    assert isinstance(kind.__new__(kind), sl.Error)


def test_text_from_a_file_stays_text(folder):
    pattern = sl.parse("#N \x1b[31m<b>\n3o!")
    assert "\x1b" not in repr(pattern)
    assert b"<b>" not in pattern.plot(4, format="svg").data
    assert "<b>" not in sl.Table(sl.Builtin, [sl.Builtin(name="<b>", description="")])._repr_html_()
    with pytest.raises(sl.NotFoundError) as caught:
        sl.load("\x1b[31m")
    assert "\x1b" not in str(caught.value)
