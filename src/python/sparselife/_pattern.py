"""Patterns as values, and the ways to get one."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import partial
from typing import TYPE_CHECKING, Any, Literal, Unpack, overload

from . import _native
from ._errors import UsageError, converted, wrong_type
from ._geometry import Area, BoundingBox, Point, WrappedBox, box_of, corners_of
from ._options import Drawing, Integer, Limits, Matching, Path, Reading, Work, listed
from ._picture import Picture
from ._progress import brief
from ._table import Table

if TYPE_CHECKING:
    from numpy.typing import ArrayLike, DTypeLike, NDArray

    from ._records import Builtin, Collision, Fate, Identification, PlacedObject, Report, Run

# In pixels: the longer side of a pattern in a notebook.
SHOWN_SIZE = 480


class Pattern:
    """Live cells with their rule, grid, generation and notes. No method changes a pattern.

    `cells` is an array of rows, in which any number but 0 is a live cell, or a text as for `parse`.
    They are moved right and down by `at`. `rule` is such as "B36/S23" or "HighLife". `topology` is
    such as "torus:30x15", "bounded:30x15" or Golly's "K30*,20". "torus" or "bounded" alone takes
    the size of the array.

    `a | b`, `a & b`, `a - b`, `a ^ b` and `a <= b` work as on sets of cells, under one rule.
    `p[n]` advances, `p[x, y]` says whether a cell lives, and `p[x0:x1, y0:y1]` crops.
    Patterns are equal if their cells, places, rules and grids are, at whatever generation.
    """

    __slots__ = ("__weakref__", "_value")
    _value: _native.Pattern

    # So that `array == pattern` is no comparison of each cell.
    __array_ufunc__ = None

    def __init__(
        self,
        cells: ArrayLike | str | Pattern = (),
        rule: str | None = None,
        topology: str | None = None,
        at: tuple[Integer, Integer] = (0, 0),
    ) -> None:
        if not isinstance(at, tuple | list) or len(at) != 2:
            raise wrong_type("at", at, "(x, y)")
        if isinstance(cells, Pattern):
            value = cells._value
        elif isinstance(cells, str):
            value = _native.parse(_bytes_of(cells), {"rule": rule})
        elif isinstance(cells, tuple) and not cells:
            value = _native.Pattern()
        else:
            from ._arrays import from_grid, grid_of

            grid = grid_of(cells)
            value = from_grid(grid)
            if topology in ("torus", "bounded"):
                topology = f"{topology}:{grid.shape[1]}x{grid.shape[0]}"
        self._value = value.shift(*at).with_world({"rule": rule, "topology": topology})

    @staticmethod
    def from_cells(
        cells: ArrayLike | Iterable[tuple[Integer, Integer]],
        rule: str | None = None,
        topology: str | None = None,
    ) -> Pattern:
        """Make a pattern from an (n, 2) array of x and y, or from pairs of integers of any size."""
        from ._arrays import from_coordinates

        return wrap(from_coordinates(cells).with_world({"rule": rule, "topology": topology}))

    # Facts

    @property
    def population(self) -> int:
        """The number of live cells."""
        return self._value.population()

    @property
    def generation(self) -> int:
        """The generation that these cells are at."""
        return self._value.generation()

    @property
    def bounding_box(self) -> BoundingBox | None:
        """The box around the live cells, or None when nothing lives."""
        return box_of(self._value.corners())

    @property
    def wrapped_box(self) -> WrappedBox | None:
        """On a torus, the smallest box that may cross the seam."""
        sides = self._value.wrapped_box()
        return None if sides is None else WrappedBox(*sides)

    @property
    def rule(self) -> str:
        """The rule, as Golly spells it."""
        return self._value.rule()

    @property
    def topology(self) -> str:
        """The grid, such as "plane" or "torus:30x15"."""
        return self._value.topology()

    @property
    def background(self) -> str:
        """Either "dead" or, under B0, "live". Then the cells that it holds are the dead ones."""
        return self._value.background()

    @property
    def name(self) -> str | None:
        """The name that its file gives."""
        return self._value.notes()[0]

    @property
    def author(self) -> str | None:
        """Who found it, if its file says."""
        return self._value.notes()[1]

    @property
    def comments(self) -> list[str]:
        """The lines of free text in its file."""
        return self._value.notes()[2]

    # Edits

    def with_rule(self, rule: str) -> Pattern:
        """Give the same cells under another rule. A suffix such as ":T30,15" sets the grid too."""
        return wrap(self._value.with_world({"rule": rule}))

    def with_topology(self, topology: str) -> Pattern:
        """Give the same cells on another grid. If they lie outside, they are wrapped or centred."""
        return wrap(self._value.with_world({"topology": topology}))

    def with_generation(self, generation: Integer) -> Pattern:
        """Give the same cells with another number for their generation."""
        return wrap(self._value.with_generation(generation))

    def with_notes(
        self, name: str | None = None, author: str | None = None, comments: Iterable[str] = ()
    ) -> Pattern:
        """Give the same pattern with just these notes."""
        lines = [line for text in listed(comments) for line in str(text).splitlines() or [""]]
        name, author = (None if text is None else str(text) for text in (name, author))
        return wrap(self._value.with_notes(name, author, lines))

    def shift(self, x: Integer, y: Integer) -> Pattern:
        """Move right and down."""
        return wrap(self._value.shift(x, y))

    def flip(self, axis: Literal["x", "y"]) -> Pattern:
        """Swap left and right for "x", or top and bottom for "y". The bounding box stays."""
        return wrap(self._value.flip(axis))

    def rotate(self, degrees: Integer) -> Pattern:
        """Turn clockwise by a multiple of 90. The top left corner of the bounding box stays."""
        return wrap(self._value.rotate(degrees))

    def crop(self, box: Area) -> Pattern:
        """Keep the cells in a `BoundingBox` or in (x, y, width, height), where they are."""
        return wrap(self._value.crop(corners_of("box", box)))

    def invert(self) -> Pattern:
        """Swap live and dead on a finite grid."""
        return wrap(self._value.invert())

    def find(
        self,
        part: Pattern,
        *,
        isolated: bool = True,
        dead: Pattern | None = None,
        **options: Unpack[Matching],
    ) -> Pattern:
        """Give a live cell at the top left corner of each copy of a part.

        A copy must be `isolated`, with no other live cell next to it. Any cells of `dead`, in the
        part's own coordinates, must be dead too. `any_orientation=True` also finds turned and
        flipped copies, and `phases=n` the part's first n generations. No copy crosses a seam.
        """
        return self._find(part, dead, None, {"isolated": isolated, **options})

    def replace(
        self,
        part: Pattern,
        replacement: Pattern,
        *,
        isolated: bool = True,
        dead: Pattern | None = None,
        **options: Unpack[Matching],
    ) -> Pattern:
        """Take out every copy that `find` finds, and then put the replacement in the place of each.

        The replacement lies in the part's own coordinates, and is turned and advanced with it.
        """
        new = value_of("replacement", replacement)
        return self._find(part, dead, new, {"isolated": isolated, **options})

    def _find(
        self,
        part: Pattern,
        dead: Pattern | None,
        replacement: _native.Pattern | None,
        keywords: dict[str, object],
    ) -> Pattern:
        cells = None if dead is None else value_of("dead", dead)
        return wrap(_native.find(self._value, value_of("part", part), cells, replacement, keywords))

    # Time

    def advance(self, generations: Integer = 1, **work: Unpack[Work]) -> Pattern:
        """Give the pattern so many generations later. For a long loop, a `Universe` is faster."""
        return converted(wrap, _native.advance, self._value, generations, work)

    def run(
        self,
        generations: Integer | None = None,
        *,
        to_generation: Integer | None = None,
        until: str | Iterable[str] = (),
        until_stale: bool = False,
        envelope: bool = False,
        core: bool = False,
        every: Integer | None = None,
        checkpoint: Path | None = None,
        checkpoint_every: float | str | None = None,
        **work: Unpack[Work],
    ) -> Run:
        """Advance as `sparselife run` does, and report on the last generation.

        It ends early where a condition of `until` holds, or with `until_stale` where no cell
        changes. `envelope` and `core` ask for those boxes, and `every` for a history.
        It is saved to `checkpoint` on a timer and when it stops. The same call goes on from there.
        """
        keywords = {
            "generations": generations,
            "to_generation": to_generation,
            "until": listed(until),
            "until_stale": until_stale,
            "envelope": envelope,
            "core": core,
            "every": every,
            "checkpoint": checkpoint,
            "checkpoint_every": checkpoint_every,
            **work,
        }
        return converted(_run_of, _native.run, self._value, keywords)

    def until(
        self,
        condition: str | Iterable[str],
        generations: Integer | None = None,
        **work: Unpack[Work],
    ) -> Run:
        """Run to the first generation where "contact", or such as "width>1000", holds.

        With no limit on `generations`, it ends when that holds or is proven never to.
        """
        return self.run(generations, until=condition, **work)

    def history(
        self, generations: Integer, every: Integer = 1, **work: Unpack[Work]
    ) -> Table[Report]:
        """Give the population and box at the start, `every` so many generations, and at the end."""
        from ._records import Report, table

        keywords = {"generations": generations, "every": every, **work}
        return converted(lambda run: table(Report, run[0]), _native.run, self._value, keywords)

    def envelope(self, generations: Integer, **work: Unpack[Work]) -> BoundingBox | None:
        """Give the box of every cell that lives from now until so many generations later."""
        return self.run(generations, envelope=True, **work).envelope

    # Questions

    def core_box(self, **limits: Unpack[Limits]) -> BoundingBox | None:
        """Give the bounding box without the ships that have escaped."""
        from ._records import box_or_none

        return box_or_none(_native.core_box(self._value, limits))

    def objects(
        self,
        *,
        only: str | Iterable[str] = (),
        within: Area | None = None,
        each: bool = False,
        limit: Integer | None = None,
        **limits: Unpack[Limits],
    ) -> Table[PlacedObject]:
        """List the objects, with the place of each and the lane and phase of each ship.

        `only` takes names, apgcodes or kinds, and `within` keeps what touches a box. A regular
        stream is one row, unless `each` is set. `limit` keeps the first so many rows.
        """
        from ._records import PlacedObject, table

        box = None if within is None else corners_of("within", within)
        keywords = {"only": listed(only), "within": box, "each": each, "limit": limit, **limits}
        return table(PlacedObject, _native.objects(self._value, keywords))

    def fate(
        self,
        generations: Integer | None = None,
        *,
        max_population: Integer | None = None,
        **work: Unpack[Work],
    ) -> Fate:
        """Find what becomes of it. It is unknown past a million `generations` or the population."""
        from ._records import Fate, record

        keywords = {"generations": generations, "max_population": max_population, **work}
        return converted(partial(record, Fate), _native.fate, self._value, keywords)

    def identify(
        self,
        generations: Integer | None = None,
        *,
        max_population: Integer | None = None,
        max_work: Integer | None = None,
        **work: Unpack[Work],
    ) -> Identification:
        """Find its fate, and then the figures of a wiki entry.

        Those are None if the population times the period is above `max_work`, by default 10**9.
        """
        from ._records import Identification, record

        keywords = {"generations": generations, "max_population": max_population, **work}
        keywords["max_work"] = max_work
        return converted(partial(record, Identification), _native.identify, self._value, keywords)

    def collide(
        self,
        other: Pattern,
        *,
        makes: str | Iterable[str] = (),
        generations: Integer | None = None,
        max_population: Integer | None = None,
        **work: Unpack[Work],
    ) -> Table[Collision]:
        """List every distinct way that a ship and another object meet, with the fate of each.

        `makes` keeps those whose census has all these names, apgcodes or kinds.
        """
        first, second = value_of("first", self), value_of("other", other)
        keywords = {"generations": generations, "max_population": max_population, **work}
        keywords["makes"] = listed(makes)
        return converted(_collisions_of, _native.collide, first, second, keywords)

    # Arrays, files and pictures

    def to_numpy(
        self, box: Area | None = None, *, dtype: DTypeLike = "uint8", **limits: Unpack[Limits]
    ) -> NDArray[Any]:
        """Give the cells as rows of 0 and 1, so that `array[y, x]` counts from the top left corner.

        It has the cells of `box`. By default that is a whole finite grid, or else the bounding box.
        """
        from ._arrays import to_grid

        if box is None:
            size = self._value.grid_size()
            box = self.bounding_box if size is None else (0, 0, size[0], size[1])
        corners = None if box is None else corners_of("box", box)
        return to_grid(self._value, corners, dtype, limits)

    def cells(self, *, dtype: DTypeLike = "int64", **limits: Unpack[Limits]) -> NDArray[Any]:
        """Give an (n, 2) array of x and y, in reading order. `dtype=object` holds any integers."""
        from ._arrays import to_coordinates

        return to_coordinates(self._value, dtype, limits)

    def save(self, file: Path, format: str | None = None, **limits: Unpack[Limits]) -> None:
        """Write a file, whole or not at all, in the format that its extension or `format` names.

        That is rle, plaintext, life105, life106, macrocell, yaml or json. ".gz" gzips the file.
        """
        _native.save(self._value, file, {"format": format, **limits})

    def to_text(self, format: str = "rle", **limits: Unpack[Limits]) -> str:
        """Give the text that `save` would write."""
        return _native.text(self._value, {"format": format, **limits})

    def picture(
        self,
        generations: Integer = 0,
        *,
        format: Literal["png", "svg"] = "png",
        **drawing: Unpack[Drawing],
    ) -> Picture:
        """Draw it, now or so many generations later, with the options of `sparselife render`."""
        keywords = {"generations": generations, "format": format, **drawing}
        return converted(partial(Picture, format), _native.render, self._value, False, keywords)

    def animate(
        self,
        generations: Integer | None = None,
        *,
        every: Integer = 1,
        delay: float | str = 0.1,
        **drawing: Unpack[Drawing],
    ) -> Picture:
        """Make a GIF of so many generations, or by default of one period that loops with no jump.

        It has a frame `every` so many generations, which shows for `delay` seconds.
        """
        keywords = {"generations": generations, "every": every, "delay": delay, **drawing}
        if "size" not in drawing and "cell_size" not in drawing:
            keywords["size"] = SHOWN_SIZE
        return converted(partial(Picture, "gif"), _native.render, self._value, True, keywords)

    def plot(
        self,
        generations: Integer,
        *,
        every: Integer | None = None,
        log: bool = False,
        format: Literal["png", "svg"] = "png",
        **work: Unpack[Work],
    ) -> Picture:
        """Plot the population and the bounding box's sides over time, on `log` scales if asked."""
        keywords = {
            "generations": generations,
            "every": every,
            "log": log,
            "format": format,
            **work,
        }
        return converted(partial(Picture, format), _native.plot, self._value, keywords)

    # Python's protocols

    @overload
    def __getitem__(self, index: tuple[Integer, Integer]) -> bool: ...
    @overload
    def __getitem__(
        self, index: Integer | tuple[slice, slice | Integer] | tuple[Integer, slice]
    ) -> Pattern: ...
    def __getitem__(self, index: Any) -> Pattern | bool:
        if not isinstance(index, tuple | slice):
            return self.advance(index)
        if isinstance(index, slice) or len(index) != 2:
            raise UsageError("expected [generations], [x, y] or [x0:x1, y0:y1]")
        x, y = index
        if not isinstance(x, slice) and not isinstance(y, slice):
            return self._value.lives(x, y)
        left, top, right, bottom = self._value.corners() or (0, 0, 0, 0)
        (left, right), (top, bottom) = _span("x", x, left, right), _span("y", y, top, bottom)
        if left > right or top > bottom:
            return wrap(self._value.cleared())
        return wrap(self._value.crop((left, top, right, bottom)))

    def __or__(self, other: Pattern) -> Pattern:
        return self._combine("|", other)

    def __and__(self, other: Pattern) -> Pattern:
        return self._combine("&", other)

    def __sub__(self, other: Pattern) -> Pattern:
        return self._combine("-", other)

    def __xor__(self, other: Pattern) -> Pattern:
        return self._combine("^", other)

    __add__ = __or__

    def _combine(self, operator: str, other: Pattern) -> Pattern:
        return wrap(self._value.combine(operator, value_of("other", other)))

    def __le__(self, other: Pattern) -> bool:
        return not self - other

    def __ge__(self, other: Pattern) -> bool:
        return self | other == self

    def __eq__(self, other: object) -> bool:
        return self._value.equals(other._value) if isinstance(other, Pattern) else NotImplemented

    def __hash__(self) -> int:
        return self._value.fingerprint()

    def __bool__(self) -> bool:
        return self._value.population() > 0

    def __contains__(self, cell: tuple[Integer, Integer]) -> bool:
        if not isinstance(cell, tuple) or len(cell) != 2:
            raise wrong_type("cell", cell, "(x, y)")
        return self._value.lives(*cell)

    def __iter__(self) -> Iterator[Point]:
        return map(Point._make, _native.points(self._value, {}))

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray[Any]:
        if copy is False:
            raise UsageError("a pattern is no array, so there must be a copy")
        return self.to_numpy(dtype="uint8" if dtype is None else dtype)

    def __copy__(self) -> Pattern:
        return self

    def __deepcopy__(self, memo: object) -> Pattern:
        return self

    # People keep pickles, so this state must always be read. The cells are a macrocell file, from
    # (0, 0), as the numbers of a file are limited in length.

    def __getstate__(self) -> dict[str, Any]:
        left, top, *_ = self._value.corners() or (0, 0)
        return {
            "macrocell": _native.frozen(self._value, -left, -top),
            "at": (left, top),
            "rule": self.rule,
            "topology": self.topology,
            "generation": self.generation,
            "notes": self._value.notes(),
        }

    def __setstate__(self, state: dict[str, Any]) -> None:
        cells = _native.thawed(state["macrocell"]).shift(*state["at"])
        placed = cells.with_world({"rule": state["rule"], "topology": state["topology"]})
        self._value = placed.with_generation(state["generation"]).with_notes(*state["notes"])

    def __repr__(self) -> str:
        facts, box = [f"population {brief(self.population)}"], self.bounding_box
        if box is not None:
            corner = f"({brief(box.min_x)}, {brief(box.min_y)})"
            facts.append(f"{brief(box.width)}x{brief(box.height)} at {corner}")
        facts += [self.rule, self.topology, f"generation {brief(self.generation)}"]
        return f"<Pattern{'' if self.name is None else f' {self.name!r}'}: {', '.join(facts)}>"

    def _repr_png_(self) -> bytes:
        return self.picture(size=SHOWN_SIZE).data


def wrap(value: _native.Pattern) -> Pattern:
    """Give the compiled module's pattern its methods."""
    pattern = object.__new__(Pattern)
    pattern._value = value
    return pattern


def value_of(name: str, pattern: Pattern) -> _native.Pattern:
    """For an argument that must be a pattern."""
    if not isinstance(pattern, Pattern):
        raise wrong_type(name, pattern, "a Pattern")
    return pattern._value


def load(
    name: Path,
    *,
    seed: Integer | None = None,
    density: float | None = None,
    **reading: Unpack[Reading],
) -> Pattern:
    """Read a file of any format, or find a built-in name, an apgcode or a soup.

    "soup:WxH" takes a `seed` and a `density`, and "soup:C1/k_abc123" is one of Catagolue's.
    `rule` and `topology` override the file's. `index` picks one of several patterns, from 1.
    """
    return wrap(_native.load(name, {"seed": seed, "density": density, **reading}))


def parse(text: str | bytes, **reading: Unpack[Reading]) -> Pattern:
    """Read pasted text, or the bytes of a file, in any format. The options are as for `load`."""
    return wrap(_native.parse(_bytes_of(text), reading))


def patterns() -> Table[Builtin]:
    """List the built-in patterns."""
    from ._records import Builtin

    rows = _native.builtins()
    return Table(Builtin, (Builtin(name=name, description=text) for name, text in rows))


collide = Pattern.collide


def side_by_side(
    collisions: Iterable[Collision],
    *,
    generations: Integer | None = None,
    max_population: Integer | None = None,
    **work: Unpack[Work],
) -> Pattern:
    """Put the starts in one row, far enough apart to run together. The limits are `collide`'s."""
    from ._records import Collision

    starts = []
    for collision in listed(collisions):
        if not isinstance(collision, Collision):
            raise wrong_type("collisions", collision, "results of collide")
        starts.append(collision.start._value)
    keywords = {"generations": generations, "max_population": max_population, **work}
    return wrap(_native.side_by_side(starts, keywords))


def _bytes_of(text: str | bytes) -> bytes:
    if not isinstance(text, str | bytes | bytearray):
        raise wrong_type("text", text, "a str or bytes")
    return text.encode(errors="replace") if isinstance(text, str) else bytes(text)


def _span(name: str, index: Any, first: int, last: int) -> tuple[int, int]:
    """The first and the last line of an index. A negative one is a coordinate like any other."""
    if not isinstance(index, slice):
        return (_native.integer(name, index),) * 2
    if index.step not in (None, 1):
        raise UsageError("a slice of a pattern takes no step")
    first = first if index.start is None else _native.integer(name, index.start)
    return first, last if index.stop is None else _native.integer(name, index.stop) - 1


def _run_of(reports: tuple[list[str], _native.Pattern]) -> Run:
    from ._records import Report, Run, record, table

    lines, last = reports
    return record(Run, lines[-1], pattern=wrap(last), history=table(Report, lines))


def _collisions_of(found: list[tuple[str, _native.Pattern]]) -> Table[Collision]:
    from ._records import Collision, record

    return Table(Collision, (record(Collision, line, start=wrap(start)) for line, start in found))
