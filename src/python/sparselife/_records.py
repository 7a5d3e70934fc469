"""Results. Their fields are those of the command's JSON, and one that does not apply is None."""

from __future__ import annotations

import json
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, SupportsIndex, TypeVar, overload

from . import _native
from ._geometry import BoundingBox, Point, WrappedBox
from ._table import Table

if TYPE_CHECKING:
    from _typeshed import DataclassInstance

    from ._pattern import Pattern

Record = TypeVar("Record", bound="DataclassInstance")


@dataclass(frozen=True, kw_only=True)
class Builtin:
    """A pattern that `load` knows by its name."""

    name: str
    description: str


@dataclass(frozen=True, kw_only=True)
class ObjectCount:
    """How often an object occurs."""

    apgcode: str
    name: str | None
    count: int
    samples: list[int] | None = None
    """In a search: the lowest seeds that leave it, up to ten."""


class Census(Table[ObjectCount]):
    """Objects, the commonest first. A name or an apgcode as the index gives a count."""

    def __init__(self, rows: Iterable[ObjectCount] = ()) -> None:
        super().__init__(ObjectCount, rows)

    @overload
    def __getitem__(self, index: SupportsIndex) -> ObjectCount: ...
    @overload
    def __getitem__(self, index: slice) -> list[ObjectCount]: ...
    @overload
    def __getitem__(self, index: str) -> int: ...
    def __getitem__(
        self, index: SupportsIndex | slice | str
    ) -> ObjectCount | list[ObjectCount] | int:
        if not isinstance(index, str):
            return super().__getitem__(index)
        apgcode = _native.apgcode(index)
        return sum(row.count for row in self if row.apgcode == apgcode)

    def __contains__(self, wanted: object) -> bool:
        return self[wanted] > 0 if isinstance(wanted, str) else super().__contains__(wanted)

    def __str__(self) -> str:
        return ", ".join(f"{row.count} {row.name or row.apgcode}" for row in self)


@dataclass(frozen=True, kw_only=True)
class Repeat:
    """The earlier generation that a run has seen again, and how far it has moved since."""

    generation: int
    displacement: Point


@dataclass(frozen=True, kw_only=True)
class Report:
    """One generation of a run, as `sparselife bbox` reports it."""

    generation: int
    population: int
    bounding_box: BoundingBox | None
    rule: str
    topology: str
    wrapped_box: WrappedBox | None = None
    background: str | None = None
    stale_at: int | None = None
    repeats: Repeat | None = None
    envelope: BoundingBox | None = None
    core_box: BoundingBox | None = None
    met_at: int | None = None
    never: bool | None = None
    """Whether it is proven that no condition of `until` will ever hold."""


@dataclass(frozen=True, kw_only=True)
class Run(Report):
    """The end of a run."""

    pattern: Pattern
    history: Table[Report] = field(repr=False)
    """A report for each generation that `every` asked for, and for the last."""


@dataclass(frozen=True, kw_only=True)
class Heading:
    """The escaping ships of one kind that go one way."""

    direction: str
    displacement: Point
    count: int


@dataclass(frozen=True, kw_only=True)
class Escape:
    """The escaping ships of one kind."""

    apgcode: str
    name: str | None
    count: int
    speed: str
    directions: Table[Heading]


@dataclass(frozen=True, kw_only=True)
class Stopped:
    """Where the search for a fate ended, and at which limit."""

    limit: str
    generation: int
    population: int
    bounding_box: BoundingBox | None


@dataclass(frozen=True, kw_only=True)
class Guess:
    """What was seen of a pattern whose fate is unknown. None of it is proven."""

    growth: str | None
    exponent: float
    period: int | None
    meeting: int | None


@dataclass(frozen=True, kw_only=True)
class Fate:
    """What becomes of a pattern, as `sparselife fate` reports it."""

    fate: str
    """One of dies, still_life, oscillator, spaceship, stabilises, grows and unknown."""
    settles_at: int | None
    period: int | None
    displacement: Point | None
    speed: str | None
    population: int | None
    census: Census | None
    escaping: Table[Escape] | None
    bounding_box: BoundingBox | None
    core_box: BoundingBox | None
    rule: str
    topology: str
    background: str | None = None
    stopped: Stopped | None = None
    growth: str | None = None
    guess: Guess | None = None


@dataclass(frozen=True, kw_only=True)
class Emission:
    """What a gun, a rake or a puffer makes in each period."""

    apgcode: str
    name: str | None
    count: int
    direction: str | None


@dataclass(frozen=True, kw_only=True)
class Identification(Fate):
    """A fate with the figures of a wiki entry, as `sparselife identify` reports them."""

    apgcode: str | None
    name: str | None
    mod: int | None
    heat: float | None
    volatility: float | None
    strict_volatility: float | None
    min_population: int | None
    max_population: int | None
    envelope: BoundingBox | None
    min_rule: str | None
    max_rule: str | None
    min_isotropic_rule: str | None
    max_isotropic_rule: str | None
    emits: Table[Emission] | None


@dataclass(frozen=True, kw_only=True)
class Collision(Fate):
    """One way for two objects to meet, with the fate of its start."""

    angle: str | None
    rle: str | None
    start: Pattern


@dataclass(frozen=True, kw_only=True)
class PlacedObject:
    """An object or a stream of ships, as `sparselife objects` lists it."""

    kind: str
    apgcode: str | None
    name: str | None
    x: int
    y: int
    width: int
    height: int
    population: int
    period: int | None
    phase: int | None
    displacement: Point | None
    direction: str | None
    speed: str | None
    lane: int | None
    count: int
    every: int | None


@dataclass(frozen=True, kw_only=True)
class SoupFate:
    """The fate of one seed of a search."""

    seed: int
    fate: str
    settles_at: int | None
    period: int | None
    population: int | None
    census: Census | None


@dataclass(frozen=True, kw_only=True)
class RareFind:
    """An object that few soups leave, the lowest seed that does, and the command that shows it."""

    apgcode: str
    name: str | None
    count: int
    seed: int
    replay: str


@dataclass(frozen=True, kw_only=True)
class Summary:
    """What many soups add up to, with their settings, as `sparselife census` reports it."""

    soups: int
    fates: dict[str, int]
    objects: int
    without_census: int
    census: Census = field(repr=False)
    rare: Table[RareFind] = field(repr=False)
    longest_lived: Table[SoupFate] = field(repr=False)
    size: str | None = None
    density: float | None = None
    rule: str | None = None
    topology: str | None = None
    generations: int | None = None
    max_population: int | None = None
    root: str | None = None
    symmetry: str | None = None
    rows: Table[SoupFate] | None = field(default=None, repr=False)
    """With `rows=True`: the fate of every seed."""


_decode = json.JSONDecoder(parse_int=_native.integer_of_digits).decode


def record(record_type: type[Record], line: str, **more: object) -> Record:
    """From a line of the command's JSON."""
    return _record(record_type, _decode(line), **more)


def table(record_type: type[Record], lines: Iterable[str]) -> Table[Record]:
    """From several."""
    return Table(record_type, (record(record_type, line) for line in lines))


def box_or_none(line: str) -> BoundingBox | None:
    """From the JSON of a box."""
    fields = _decode(line)
    return None if fields is None else _box(fields)


def _record(record_type: type[Record], fields: dict[str, Any], **more: object) -> Record:
    known = record_type.__dataclass_fields__
    values = {
        name: _READERS[name](value) if name in _READERS and value is not None else value
        for name, value in fields.items()
        if name in known
    }
    return record_type(**values, **more)


def _one(record_type: type[Record]) -> Callable[[Any], Record]:
    return lambda fields: _record(record_type, fields)


def _many(record_type: type[Record]) -> Callable[[Any], Table[Record]]:
    return lambda rows: Table(record_type, map(_one(record_type), rows))


def _box(fields: dict[str, int]) -> BoundingBox:
    return BoundingBox(fields["min_x"], fields["min_y"], fields["max_x"], fields["max_y"])


# A field's name has one meaning, whichever record has it.
_READERS: dict[str, Callable[[Any], object]] = {
    **dict.fromkeys(["bounding_box", "core_box", "envelope"], _box),
    **dict.fromkeys(["density", "exponent", "heat", "strict_volatility", "volatility"], float),
    "census": lambda rows: Census(ObjectCount(**fields) for fields in rows),
    "directions": _many(Heading),
    "displacement": lambda fields: Point(**fields),
    "emits": _many(Emission),
    "escaping": _many(Escape),
    "guess": _one(Guess),
    "longest_lived": _many(SoupFate),
    "rare": _many(RareFind),
    "repeats": _one(Repeat),
    "stopped": _one(Stopped),
    "wrapped_box": _one(WrappedBox),
}

# As the package's other classes have it.
for _value in [*globals().values()]:
    if isinstance(_value, type) and _value.__module__ == __name__:
        _value.__module__ = "sparselife"
