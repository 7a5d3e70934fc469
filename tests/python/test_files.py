"""Formats, checkpoints, and the command that comes with the package."""

import pickle
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

import sparselife as sl

RELEASED = Path(__file__).parent.parent / "released" / "version-1"


@pytest.mark.filterwarnings("ignore:.*cannot hold")
@pytest.mark.parametrize("extension", ["rle", "cells", "lif", "life106", "mc", "yaml", "json"])
def test_every_format_is_the_commands(extension, command, folder):
    gun = sl.load("gosper-glider-gun")
    command(f"convert gosper-glider-gun theirs.{extension}")
    gun.save(f"ours.{extension}")
    gun.save(folder / "packed.gz", format=extension)
    text = Path(f"theirs.{extension}").read_text()
    assert Path(f"ours.{extension}").read_text() == gun.to_text(extension) == text
    assert sl.load("packed.gz") == sl.parse(Path("packed.gz").read_bytes()) == gun
    assert sl.parse(text.replace("\n", "\r\n")) == sl.Pattern(text) == gun


def test_what_a_release_saved_opens():
    far = sl.load(RELEASED / "far.mc")
    assert (far.generation, far) == (10**30, sl.load("glider")[10**30])
    assert sl.census(RELEASED / "soups.csv") == sl.soups(range(6))


@pytest.mark.parametrize(
    ("words", "options"),
    [
        ("xq4_6frc --torus 9x9 --invert", {"topology": "torus:9x9", "invert": True}),
        ("soup:30x20 --seed 7 --density 0.3", {"seed": 7, "density": 0.3}),
        ("soup:D8_1/k_abc1 --rule B36/S23:T40,40", {"rule": "B36/S23:T40,40"}),
        ("pond --index 1", {"index": 1}),
    ],
)
def test_names_and_options_are_the_commands(words, options, command):
    assert sl.load(words.split()[0], **options) == sl.parse(command(f"convert {words} -").stdout)


def test_warnings_point_at_the_caller():
    with pytest.warns(sl.PatternWarning, match="cannot hold the rule") as caught:
        sl.Pattern("3o!", rule="HighLife").to_text("plaintext")
    with pytest.warns(sl.PatternWarning, match="may be cut short") as more:
        sl.parse("x = 3, y = 1\n3o")
    assert {warning.filename for warning in [*caught, *more]} == {__file__}


def test_a_run_goes_on_from_its_checkpoint_here_or_in_the_command(json_lines):
    acorn = sl.load("acorn")
    with pytest.raises(sl.MemoryLimitError) as stop:
        acorn.run(2000, checkpoint="acorn.mc", engine="cells", max_memory="100K")
    reached = stop.value.partial.generation
    assert sl.load("acorn.mc").generation == reached > 0
    resumed = acorn.run(2000, checkpoint="acorn.mc", every=1)
    assert (resumed.history[0].generation, resumed.pattern) == (reached, acorn[2000])
    assert len(json_lines("bbox acorn -g 2000 --every 1 --checkpoint acorn.mc")) == 1
    with pytest.raises(sl.ReadError, match="a checkpoint of another run"):
        acorn.run(3000, checkpoint="acorn.mc")


def test_the_command_has_its_exit_codes_and_meters_its_memory(command, json_lines):
    assert [command(words).returncode for words in ("-V", "info nothing", "run -x")] == [0, 1, 2]
    [row] = json_lines("bench acorn -g 100 --engine tiles")
    assert row["peak_memory_bytes"] > 0
    version = subprocess.check_output([sys.executable, "-m", "sparselife", "-V"], text=True)
    assert version == f"sparselife {sl.__version__}\n"


def test_the_command_saves_on_ctrl_c(program, folder):
    words = "run soup:999x999 --rule B34/S34 -g 1e9 --checkpoint a.mc --checkpoint-every 0.1s"
    with subprocess.Popen([program, *words.split()], stderr=subprocess.PIPE, text=True) as running:
        while not (folder / "a.mc").exists():
            time.sleep(0.02)
        running.send_signal(signal.SIGINT)
        said = running.stderr.read()
    assert running.returncode == 130
    assert f"to resume: {program} run" in said
    assert "Traceback" not in said


def test_a_result_is_unpickled_before_any_is_made():
    code = "import pickle, sys; print(pickle.load(sys.stdin.buffer).period)"
    saved = pickle.dumps(sl.load("pulsar").fate())
    assert subprocess.check_output([sys.executable, "-c", code], input=saved) == b"3\n"


def test_the_import_brings_no_other_package():
    code = "import sys, sparselife; print({'numpy', 'pandas', 'distributed'} & {*sys.modules})"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "set()\n"
