"""What a real Jupyter kernel shows."""

import base64
import io

import numpy as np
import pytest
from jupyter_client.manager import start_new_kernel
from PIL import Image

import sparselife as sl


@pytest.fixture(scope="module")
def kernel():
    manager, client = start_new_kernel()
    client.execute_interactive("import sparselife as sl")
    yield manager, client
    client.stop_channels()
    manager.shutdown_kernel(now=True)


def outputs(kernel, code, on_display=lambda: None):
    shown = []

    def take(message):
        if message["msg_type"] in ("execute_result", "display_data", "update_display_data"):
            shown.append(message["content"]["data"])
        if message["msg_type"] == "display_data":
            on_display()
        if message["msg_type"] == "error":
            shown.append(message["content"]["ename"])

    kernel[1].execute_interactive(code, output_hook=take)
    return shown


def image(text):
    return Image.open(io.BytesIO(base64.b64decode(text)))


def test_a_pattern_shows_as_a_picture(kernel):
    for code in ("sl.Pattern()", "sl.load('acorn')[10**30]", "sl.Universe(sl.load('demo'))"):
        [shown] = outputs(kernel, code)
        assert max(image(shown["image/png"]).size) <= 480
        assert "population" in shown["text/plain"]
    [shown] = outputs(kernel, "sl.load('r-pentomino').fate().census")
    assert "<td>beehive</td>" in shown["text/html"]


def test_an_animation_is_one_call(kernel):
    [shown] = outputs(kernel, "sl.load('pentadecathlon').animate()")
    assert image(shown["image/gif"]).n_frames == 15
    assert shown["image/gif"] in shown["text/html"]


def test_long_work_shows_a_bar_until_the_stop_button(kernel):
    first, *_, cleared, error = outputs(
        kernel, "sl.soups(range(10**9))", kernel[0].interrupt_kernel
    )
    assert "<progress value=" in first["text/html"]
    assert (cleared["text/html"], error) == ("", "KeyboardInterrupt")
    assert len(outputs(kernel, "sl.soups(range(10))")) == 1


def test_pictures_have_the_cells_and_are_the_commands(command, folder):
    gun = sl.load("gosper-glider-gun")
    drawn = Image.open(io.BytesIO(gun.picture(77, cell_size=1, theme="mono").data))
    assert np.array_equal(np.asarray(drawn.convert("L")) == 0, gun[77].to_numpy())
    for file, words, picture in [
        (
            "a.svg",
            "render -g 9 --label --margin 2",
            gun.picture(9, format="svg", label=True, margin=2),
        ),
        (
            "a.gif",
            "render -g 9 --every 3 --delay 50ms --size 99 --viewport core",
            gun.animate(9, every=3, delay=0.05, size=99, viewport="core"),
        ),
        ("a.png", "plot -g 1e9 --log", gun.plot(10**9, log=True)),
    ]:
        command(f"{words} gosper-glider-gun -o {file}")
        picture.save(f"own-{file}")
        assert (folder / f"own-{file}").read_bytes() == (folder / file).read_bytes()
    with pytest.raises(sl.UsageError, match=r"must be \.png"):
        gun.picture().save("a.gif")
