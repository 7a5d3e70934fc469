"""Answers have the fields and the values of the command's JSON."""

import dataclasses

import pandas as pd
import pytest

import sparselife as sl


def assert_same(value, printed):
    """What the command leaves out is None."""
    if isinstance(printed, dict):
        fields = (
            value if isinstance(value, dict) else getattr(value, "_asdict", value.__getstate__)()
        )
        for name in fields.keys() - {"pattern", "history", "start"} | printed.keys():
            assert_same(fields[name], printed.get(name))
    elif isinstance(printed, list):
        for own, other in zip(value, printed, strict=True):
            assert_same(own, other)
    else:
        assert value == printed


@pytest.mark.parametrize(
    ("words", "ask"),
    [
        ("bbox acorn -g 1e30 --envelope --core", lambda p: p.run(10**30, envelope=True, core=True)),
        ("bbox glider --until max_x>=1e30", lambda p: p.until("max_x>=1e30")),
        ("bbox block --until width>2", lambda p: p.until("width>2")),
        ("bbox acorn -g 9 --until width>99", lambda p: p.until(["width>99"], 9)),
        ("bbox diehard --until-stale", lambda p: p.run(until_stale=True)),
        ("bbox glider --until-stale", lambda p: p.run(until_stale=True)),
        ("bbox demo --to-generation 77", lambda p: p.run(to_generation=77)),
        ("bbox block --rule B026/S1 -g 1", lambda p: p.with_rule("B026/S1").run(1)),
        ("bbox diehard -g 130 --every 50", lambda p: p.history(130, every=50)),
        ("fate r-pentomino", lambda p: p.fate()),
        ("fate replicator -g 20000", lambda p: p.fate(20_000)),
        ("fate acorn --max-population 99", lambda p: p.fate(max_population=99)),
        ("identify lwss", lambda p: p.identify()),
        ("identify gosper-glider-gun", lambda p: p.identify()),
        ("identify pulsar --max-work 9", lambda p: p.identify(max_work=9)),
        ("objects gosper-glider-gun -g 1e30", lambda p: p[10**30].objects()),
        (
            "objects gosper-glider-gun -g 999 --each --only glider --within 50,0,99x999",
            lambda p: p[999].objects(each=True, only="glider", within=(50, 0, 99, 999)),
        ),
        ("collide glider block", lambda p: sl.collide(p, sl.load("block"))),
        ("collide glider glider --makes eater", lambda p: p.collide(p, makes="eater")),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_as_the_command(words, ask, json_lines):
    answer = ask(sl.load(words.split()[1]))
    assert_same(answer if isinstance(answer, list) else [answer], json_lines(words))


def test_a_search_as_the_command(json_lines):
    words = "soups --seeds 3..400 --shard 2/2 --root k_a --symmetry D2_+1 --rule HighLife -g 2000"
    options = {"root": "k_a", "symmetry": "D2_+1", "rule": "HighLife", "generations": 2000}
    [printed] = json_lines(f"{words} -o theirs.csv")
    summary = sl.soups(range(3, 400, 2), **options, file="ours.csv")
    assert_same(summary, printed)
    assert pd.read_csv("ours.csv").equals(pd.read_csv("theirs.csv"))
    assert sl.census(["ours.csv", "theirs.csv"], output="all.census") == summary
    assert sl.census("all.census") == summary
    kept = sl.soups(range(3, 400, 2), **options, rows=True)
    assert dataclasses.replace(kept, rows=None) == summary
    assert [row.fate for row in kept.rows] == [*pd.read_csv("ours.csv").fate]


def test_boxes_and_the_row_of_collisions(command):
    gun, glider = sl.load("gosper-glider-gun"), sl.load("glider")
    assert gun[10**30].core_box().width == 36
    assert sl.load("pentadecathlon").envelope(15).width == 16
    assert glider.until("min_x=5").pattern == glider[19]
    assert len(gun[10**30].objects(each=True, limit=50)) == 50
    command("collide glider glider -o row.rle")
    assert sl.side_by_side(glider.collide(glider)) == sl.load("row.rle")


def test_a_census_counts_by_name_or_code():
    census = sl.load("r-pentomino").fate().census
    assert (census["block"], census["xq4_153"], census["lwss"], census[0].name) == (
        8,
        6,
        0,
        "block",
    )
    assert "Glider" in census
    assert "pulsar" not in census
    with pytest.raises(sl.UsageError, match="no object is called `blok`"):
        census["blok"]


def test_tables_go_into_pandas_with_exact_integers():
    frame = sl.load("diehard").shift(2**60 + 1, 0).history(130, every=65).to_pandas()
    assert [*frame][:4] == ["generation", "population", "min_x", "min_y"]
    assert "envelope_width" not in frame
    assert (frame.min_x.dtype, frame.min_x[0], frame.min_x.isna()[2]) == ("Int64", 2**60 + 1, True)
    stream = sl.load("gosper-glider-gun")[30 * 10**30].objects(only="glider").to_pandas()
    assert (stream["count"][0], stream.displacement_x[0]) == (10**30, 1)

    glider = sl.load("glider")
    frame = glider.collide(glider).to_pandas()
    assert (len(frame), frame.start[0].population) == (71, 10)
    assert frame.census.map(lambda census: census["eater"]).sum() == 1
    assert "head-on" in frame.to_html()
    assert "lane" in sl.Pattern().objects().to_pandas()
    assert pd.DataFrame(sl.load("r-pentomino").fate().census).name[0] == "block"
    assert "glider" in sl.patterns().to_pandas().name.tolist()
