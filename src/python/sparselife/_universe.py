"""A pattern in motion."""

from typing import Unpack

from . import _native
from ._geometry import BoundingBox, box_of
from ._options import Engine, Integer, Limits
from ._pattern import Pattern, value_of, wrap


class Universe:
    """A pattern in motion. It keeps what its engine has learnt from one advance to the next.

    After a stop or Ctrl-C it is on a whole generation, and can go on. It takes one call at a time.
    A copy or a pickle has its pattern and its settings, and learns anew.
    """

    __slots__ = ("_settings", "_value")

    def __init__(
        self, pattern: Pattern, engine: Engine | None = None, threads: int | None = None
    ) -> None:
        self._settings = (engine, threads)
        settings = {"engine": engine, "threads": threads}
        self._value = _native.Universe(value_of("pattern", pattern), settings)

    def advance(self, generations: Integer = 1, **limits: Unpack[Limits]) -> None:
        """Advance by so many generations."""
        self._value.advance(generations, limits)

    def advance_to(self, generation: Integer, **limits: Unpack[Limits]) -> None:
        """Advance up to this generation."""
        self._value.advance_to(generation, limits)

    @property
    def generation(self) -> int:
        """The present generation, counted on from the pattern's own."""
        return self._value.generation()

    @property
    def population(self) -> int:
        """The number of live cells."""
        return self._value.population()

    @property
    def bounding_box(self) -> BoundingBox | None:
        """The box around the live cells, or None when nothing lives."""
        return box_of(self._value.corners())

    @property
    def engine(self) -> str:
        """The engine that holds the cells now."""
        return self._value.engine()

    @property
    def pattern(self) -> Pattern:
        """The present generation, as a value."""
        return wrap(self._value.snapshot())

    def __reduce__(self) -> tuple[object, ...]:
        return Universe, (self.pattern, *self._settings)

    def __repr__(self) -> str:
        return f"<Universe of {self.pattern!r}>"

    def _repr_png_(self) -> bytes:
        return self.pattern._repr_png_()
