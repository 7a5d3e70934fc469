"""Conway's Game of Life and its two-state relatives: fast, and exact at any generation.

>>> import sparselife as sl
>>> gun = sl.load("gosper-glider-gun")
>>> gun[10**30].population
166666666666666666666666666713

A `Pattern` is a value, and a `Universe` is one in motion. `soups` searches random patterns.
"""

from typing import TYPE_CHECKING

from ._errors import (
    ArgumentTypeError,
    Error,
    FileError,
    InternalError,
    MemoryLimitError,
    NotFoundError,
    PatternWarning,
    RangeError,
    ReadError,
    StoppedError,
    TimeLimitError,
    UsageError,
)
from ._geometry import BoundingBox, Point, WrappedBox
from ._native import VERSION
from ._pattern import Pattern, collide, load, parse, patterns, side_by_side
from ._picture import Picture
from ._progress import Progress
from ._soups import census, soups
from ._table import Table
from ._universe import Universe

if TYPE_CHECKING:
    from ._records import (
        Builtin,
        Census,
        Collision,
        Emission,
        Escape,
        Fate,
        Guess,
        Heading,
        Identification,
        ObjectCount,
        PlacedObject,
        RareFind,
        Repeat,
        Report,
        Run,
        SoupFate,
        Stopped,
        Summary,
    )
else:
    # The classes of results take longer to make than all else, so they wait until they are used.

    def __getattr__(name: str) -> object:
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        from . import _records

        return getattr(_records, name)

    def __dir__() -> list[str]:
        return [*__all__, "__version__"]


__version__ = VERSION

__all__ = [
    "ArgumentTypeError",
    "BoundingBox",
    "Builtin",
    "Census",
    "Collision",
    "Emission",
    "Error",
    "Escape",
    "Fate",
    "FileError",
    "Guess",
    "Heading",
    "Identification",
    "InternalError",
    "MemoryLimitError",
    "NotFoundError",
    "ObjectCount",
    "Pattern",
    "PatternWarning",
    "Picture",
    "PlacedObject",
    "Point",
    "Progress",
    "RangeError",
    "RareFind",
    "ReadError",
    "Repeat",
    "Report",
    "Run",
    "SoupFate",
    "Stopped",
    "StoppedError",
    "Summary",
    "Table",
    "TimeLimitError",
    "Universe",
    "UsageError",
    "WrappedBox",
    "census",
    "collide",
    "load",
    "parse",
    "patterns",
    "side_by_side",
    "soups",
]

# Pickles and tracebacks then have the public names, whichever file holds a class.
for _name in globals().keys() & __all__:
    globals()[_name].__module__ = __name__
