"""Conway's Game of Life and its two-state relatives: fast, and exact at any generation.

>>> import sparselife as sl
>>> gun = sl.load("gosper-glider-gun")
>>> gun[10**30].population
166666666666666666666666666713

A `Pattern` is a value, and a `Universe` is one in motion. `soups` searches random patterns.
"""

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
from ._soups import census, soups
from ._table import Table
from ._universe import Universe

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
for _name in __all__:
    globals()[_name].__module__ = __name__
