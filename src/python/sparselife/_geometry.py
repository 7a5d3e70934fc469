"""Points and boxes. x grows to the right, and y downwards."""

from dataclasses import dataclass, field
from typing import NamedTuple

from . import _native
from ._errors import UsageError, wrong_type
from ._options import Integer

Corners = tuple[int, int, int, int]
"""The least x and y, and then the greatest."""


class Point(NamedTuple):
    """A cell, or a step from one to another."""

    x: int
    y: int


@dataclass(frozen=True)
class BoundingBox:
    """A rectangle of cells. It includes both its ends."""

    min_x: int
    min_y: int
    max_x: int
    max_y: int
    width: int = field(init=False)
    height: int = field(init=False)

    def __post_init__(self) -> None:
        vars(self).update(width=self.max_x - self.min_x + 1, height=self.max_y - self.min_y + 1)


@dataclass(frozen=True)
class WrappedBox:
    """The smallest rectangle around the cells of a torus. It may cross the seam."""

    x: int
    y: int
    width: int
    height: int


Area = BoundingBox | tuple[Integer, Integer, Integer, Integer]
"""A box, or its x, y, width and height."""


def box_of(corners: list[int] | None) -> BoundingBox | None:
    """From the compiled module's corners."""
    return None if corners is None else BoundingBox(*corners)


def corners_of(name: str, area: Area) -> Corners:
    """For the compiled module."""
    if isinstance(area, BoundingBox):
        area = (area.min_x, area.min_y, area.width, area.height)
    elif not isinstance(area, tuple | list) or len(area) != 4:
        raise wrong_type(name, area, "a BoundingBox or (x, y, width, height)")
    x, y, width, height = (_native.integer(name, number) for number in area)
    if width < 1 or height < 1:
        raise UsageError(f"invalid value for '{name}': expected sides of at least 1")
    return x, y, x + width - 1, y + height - 1
