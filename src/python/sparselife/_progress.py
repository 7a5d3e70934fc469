"""Shows how far long work has come."""

import math
import sys
import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

# In seconds.
FIRST_SHOWN = 0.5
SHOWN_EVERY = 0.2

# Above so many, the bar's scale is logarithmic.
MOST_LINEAR = 10**12


@dataclass(frozen=True)
class Progress:
    """What a function that is given as `progress` is told."""

    done: int
    total: int | None
    """None if the work has no known end."""
    unit: str
    """Such as "generations" or "soups". It is empty for work that counts nothing."""

    def __str__(self) -> str:
        of_total = "" if self.total is None else f" of {brief(self.total)}"
        return f"{brief(self.done)}{of_total} {self.unit}" if self.unit else "working"


def brief(number: int) -> str:
    """In full up to twelve digits, and then as 1.23e30."""
    if abs(number) < 10**12:
        return f"{number:,}"
    exponent = int(math.log10(abs(number)))
    return f"{number / 10**exponent:.2f}e{exponent}"


class Reporter:
    """The progress of one call. The compiled module makes one once the call has taken a while."""

    def __init__(self, choice: bool | Callable[[Progress], object] | None) -> None:
        self._function = choice if callable(choice) else None
        self._in_a_notebook = choice is not False and _is_in_a_notebook()
        self._is_drawn = choice is True or self._in_a_notebook
        self._due = time.monotonic() + FIRST_SHOWN
        self._display: Any = None
        self._width = 0

    def show(self, done: int, total: int | None, unit: str) -> None:
        if self._function is not None:
            self._function(Progress(done, total, unit))
        elif self._is_drawn and time.monotonic() >= self._due:
            self._due = time.monotonic() + SHOWN_EVERY
            draw = self._draw_a_bar if self._in_a_notebook else self._draw_a_line
            draw(Progress(done, total, unit))

    def close(self) -> None:
        if self._display is not None:
            self._display.update({"text/html": "", "text/plain": ""}, raw=True)
        elif self._width:
            print(f"\r{'':{self._width}}\r", end="", file=sys.stderr, flush=True)

    def _draw_a_line(self, progress: Progress) -> None:
        self._width = max(self._width, len(str(progress)))
        print(f"\r{progress!s:{self._width}}", end="", file=sys.stderr, flush=True)

    def _draw_a_bar(self, progress: Progress) -> None:
        from IPython.display import display

        done, total, value = progress.done, progress.total, ""
        if total:
            share = done / total if total <= MOST_LINEAR else math.log(done + 1, total)
            value = f' value="{share:.3f}"'
        bar = f"<progress{value}></progress> {progress}"
        bundle = {"text/html": bar, "text/plain": str(progress)}
        if self._display is None:
            self._display = display(bundle, raw=True, display_id=True)
        else:
            self._display.update(bundle, raw=True)


def _is_in_a_notebook() -> bool:
    """A process that a notebook has forked is not."""
    if "IPython" not in sys.modules:
        return False
    from multiprocessing import parent_process

    return hasattr(sys.modules["IPython"].get_ipython(), "kernel") and parent_process() is None
