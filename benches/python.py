"""Times the Python package, and the same scripts in python-lifelib, whose answers must be the same.

It prints Markdown tables. `docs/performance.md` has the method.
"""

import os
import random
import signal
import subprocess
import sys
import threading
import time
import timeit
from collections import Counter
from collections.abc import Callable
from typing import Any, NamedTuple

import lifelib
import numpy as np

import sparselife as sl

ROUNDS = 3
GLIDERS = ["bo$2bo$3o!", "3o$o$bo!", "bo$o$3o!"]
LIDKA = "bo$obo$bo8$8bo$6bobo$5b2obo2$4b3o!"


class Library(NamedTuple):
    """All that the scripts do differently."""

    parse: Callable[[str], Any]
    apgcodes: Callable[[Any], list[Any]]


def ours() -> Library:
    return Library(sl.parse, lambda ash: [found.apgcode for found in ash.objects(each=True)])


def theirs() -> Library:
    """A new tree, which remembers nothing of the last round."""
    tree = lifelib.load_rules("b3s23").lifetree(n_layers=1, memory=4000)
    halo = tree.pattern("5o$5o$5o$5o$5o!").shift(-2, -2)
    return Library(tree.pattern, lambda ash: [part.apgcode for part in ash.components(halo)])


def collisions(generations: int) -> Callable[[Library], object]:
    """Three gliders, in random places and phases."""

    def script(library: Library) -> object:
        first, *others = map(library.parse, GLIDERS)
        second, third = ([glider[phase] for phase in range(4)] for glider in others)
        draw, populations = random.Random(1).randrange, []
        for _ in range(10_000):
            start = first + second[draw(4)].shift(draw(8, 16), draw(8, 16))
            start += third[draw(4)].shift(draw(8, 16), draw(-8, 2))
            populations.append(start[generations].population)
        return populations

    return script


def long_run(text: str, generations: int) -> Callable[[Library], object]:
    return lambda library: library.parse(text)[generations].population


def census(text: str) -> Callable[[Library], object]:
    """They part a few pseudo-objects differently, so the answer is the three commonest."""

    def script(library: Library) -> object:
        counts = Counter(library.apgcodes(library.parse(text)))
        return sorted(code for code, _ in counts.most_common(3))

    return script


def fastest(call: Callable[[], object], number: int = 1, repeat: int = 7) -> float:
    return min(timeit.repeat(call, number=number, repeat=repeat)) / number


def against_lifelib() -> None:
    names = ["soup:2048x2048", "gosper-glider-gun", "infinite-growth-5x5"]
    soup, gun, puffer = (sl.load(name).to_text() for name in names)
    ash = sl.load("soup:512x512")[30_000].with_generation(0).to_text()
    scripts = {
        "10,000 collisions of three gliders, 100 generations each": collisions(100),
        "The same, 1,000 generations each": collisions(1000),
        "Lidka to generation 30,000": long_run(LIDKA, 30_000),
        "A soup of 2048x2048 to generation 100,000": long_run(soup, 10**5),
        "Gosper's gun to generation 10^6": long_run(gun, 10**6),
        "Gosper's gun to generation 10^30": long_run(gun, 10**30),
        "A switch engine to generation 10^9": long_run(puffer, 10**9),
        "A census of the ash of a soup of 512x512": census(ash),
    }
    print("| Script | sparselife, ms | lifelib, ms | Ratio |\n|---|--:|--:|--:|")
    for name, script in scripts.items():
        seconds: dict[object, list[float]] = {ours: [], theirs: []}
        answers = []
        for start in [ours, theirs] * ROUNDS:
            library, started = start(), time.perf_counter()
            answers.append(script(library))
            seconds[start].append(time.perf_counter() - started)
        if answers.count(answers[0]) < len(answers):
            sys.exit(f"{name}: the answers differ")
        own, other = map(min, seconds.values())
        print(f"| {name} | {1e3 * own:,.1f} | {1e3 * other:,.1f} | {other / own:.1f} |")


def imports() -> None:
    print("\n| Import | ms |\n|---|--:|")
    for name, before, module in [
        ("NumPy", "", "numpy"),
        ("sparselife", "", "sparselife"),
        ("sparselife, after NumPy", "import numpy", "sparselife"),
    ]:
        code = f"import time\n{before}\nt = time.perf_counter()\nimport {module}\n"
        command = [sys.executable, "-c", code + "print(time.perf_counter() - t)"]
        seconds = min(float(subprocess.check_output(command)) for _ in range(10))
        print(f"| {name} | {1e3 * seconds:.0f} |")


def small_calls() -> None:
    glider = sl.load("glider")
    other, universe = glider.shift(9, 2), sl.Universe(glider)
    print("\n| Call on a glider | µs, with its work |\n|---|--:|")
    calls: dict[str, Callable[[], object]] = {
        "population": lambda: glider.population,
        "bounding_box": lambda: glider.bounding_box,
        "shift": lambda: glider.shift(3, 4),
        "rotate": lambda: glider.rotate(90),
        "hash": lambda: hash(glider),
        "==": lambda: glider == other,
        "union": lambda: glider | other,
        "advance(0)": lambda: glider.advance(0),
        "advance(1)": lambda: glider.advance(1),
        "advance(1000)": lambda: glider.advance(1000),
        "Universe.advance(0)": lambda: universe.advance(0),
        "Universe.advance(1)": lambda: universe.advance(1),
    }
    for name, call in calls.items():
        print(f"| `{name}` | {1e6 * fastest(call, 10_000):.1f} |")


def arrays() -> None:
    grid = np.random.default_rng(1).random((4096, 4096)) < 0.5
    pattern, turned, floats = sl.Pattern(grid), np.asfortranarray(grid), grid.astype(float)
    octets, pairs = grid.astype(np.uint8), pattern.cells()
    print("\n| 4096x4096 cells, half alive | ms |\n|---|--:|")
    calls: dict[str, Callable[[], object]] = {
        "From `bool`": lambda: sl.Pattern(grid),
        "From `uint8`": lambda: sl.Pattern(octets),
        "From `bool` in Fortran order": lambda: sl.Pattern(turned),
        "From `float64`": lambda: sl.Pattern(floats),
        "To `uint8`": pattern.to_numpy,
        "From coordinates": lambda: sl.Pattern.from_cells(pairs),
        "To coordinates": pattern.cells,
    }
    for name, call in calls.items():
        print(f"| {name} | {1e3 * fastest(call):.0f} |")


def ctrl_c() -> None:
    soup = sl.load("soup:8192x8192", rule="B34/S34")
    print("\n| Ctrl-C in | ms to its end |\n|---|--:|")
    calls: dict[str, Callable[[], object]] = {
        "`advance` of 8192x8192": lambda: soup.advance(10**9),
        "The same by HashLife": lambda: soup.advance(10**9, engine="hashlife"),
        "`fate`": soup.fate,
        "`objects`": soup.objects,
        "`until`": lambda: soup.until("contact"),
        "`animate`": lambda: soup.animate(10**5),
        "`soups`": lambda: sl.soups(range(10**9)),
    }
    for name, call in calls.items():
        pressed = time.perf_counter() + 3
        threading.Timer(3, os.kill, (os.getpid(), signal.SIGINT)).start()
        try:
            call()
        except KeyboardInterrupt:
            print(f"| {name} | {1e3 * (time.perf_counter() - pressed):.0f} |")


if __name__ == "__main__":
    parts = [against_lifelib, imports, small_calls, arrays, ctrl_c]
    for part in parts:
        if part.__name__ in sys.argv or len(sys.argv) == 1:
            part()
