"""The types of the arguments that many calls share."""

from collections.abc import Callable, Iterable
from os import PathLike
from typing import Literal, SupportsIndex, TypedDict

from ._progress import Progress

Integer = SupportsIndex | str
"""An integer of any size, or the command's spelling of one, such as "1e30"."""

Path = str | PathLike[str]

Engine = Literal["auto", "cells", "tiles", "hashlife"]


class Limits(TypedDict, total=False):
    """The keywords of every long call."""

    timeout: float | str | None
    """Seconds, or a time such as "5m"."""
    max_memory: int | str | None
    """Bytes, or an amount such as "4G". The default is 3/4 of what the system allows."""
    progress: bool | Callable[[Progress], object] | None
    """By default a bar shows in a notebook only. A function is called many times a second."""


class Work(Limits, total=False):
    """The keywords of a call that advances a pattern. The result never depends on these two."""

    engine: Engine | None
    threads: int | None


class Reading(Limits, total=False):
    """The keywords of `load` and `parse`."""

    rule: str | None
    topology: str | None
    index: int | None
    invert: bool


class Drawing(Work, total=False):
    """The keywords of pictures and animations, as `sparselife render` has them."""

    size: int | str | None
    cell_size: int | None
    margin: int | Literal["auto"] | None
    viewport: str | None
    follow: bool
    theme: Literal["light", "dark", "mono"] | None
    grid_lines: bool
    label: bool


class Matching(Limits, total=False):
    """The keywords of `find` and `replace`."""

    any_orientation: bool
    phases: int


def listed(given: object) -> list[object]:
    """For an argument that takes one value or several."""
    is_several = isinstance(given, Iterable) and not isinstance(given, str)
    return [*given] if is_several else [given]  # type: ignore[misc]
