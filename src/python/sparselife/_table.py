"""Lists of results, as pandas and notebooks take them."""

from __future__ import annotations

import dataclasses
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any, TypeVar

from ._geometry import BoundingBox, Point, WrappedBox

if TYPE_CHECKING:
    import pandas
    from _typeshed import DataclassInstance

Row = TypeVar("Row", bound="DataclassInstance")

SHOWN_ROWS = 30
SHOWN_CHARACTERS = 60

_BOX = [field.name for field in dataclasses.fields(BoundingBox)]

# The fields that become several columns.
_PARTS: dict[str, Sequence[str]] = {
    "bounding_box": _BOX,
    "core_box": _BOX,
    "envelope": _BOX,
    "displacement": Point._fields,
    "wrapped_box": [field.name for field in dataclasses.fields(WrappedBox)],
}


class Table(list[Row]):
    """A list of records of one type."""

    def __init__(self, row_type: type[Row], rows: Iterable[Row] = ()) -> None:
        super().__init__(rows)
        self._row_type = row_type

    def to_pandas(self) -> pandas.DataFrame:
        """Give a row for each record, and a column for each field.

        Boxes and displacements are split into numbers. No integer is rounded: a column with gaps
        is `Int64`, and one past 64 bits holds Python's own.
        """
        import pandas

        columns = self._columns(self)
        return pandas.DataFrame({name: _column(values) for name, values in columns.items()})

    def _columns(self, rows: Sequence[Row]) -> dict[str, list[Any]]:
        """A field that must be asked for has a column only if some row has it."""
        columns = {}
        for field in dataclasses.fields(self._row_type):
            name, values = field.name, [getattr(row, field.name) for row in rows]
            if field.default is None and all(value is None for value in values):
                continue
            if name not in _PARTS:
                columns[name] = values
            for part in _PARTS.get(name, ()):
                heading = part if name == "bounding_box" else f"{name}_{part}"
                columns[heading] = [value and getattr(value, part) for value in values]
        return columns

    def _repr_html_(self) -> str:
        columns = self._columns(self[:SHOWN_ROWS])
        head = "".join(f"<th>{name}</th>" for name in columns)
        rows = ("".join(map(_cell, row)) for row in zip(*columns.values(), strict=True))
        body = "".join(f"<tr>{row}</tr>" for row in rows)
        more = f"<p>{len(self) - SHOWN_ROWS:,} more rows</p>" if len(self) > SHOWN_ROWS else ""
        return f"<table><thead><tr>{head}</tr></thead><tbody>{body}</tbody></table>{more}"


def _cell(value: object) -> str:
    import html

    text = "" if value is None else str(value)
    shown = text if len(text) <= SHOWN_CHARACTERS else text[:SHOWN_CHARACTERS] + "…"
    return f"<td>{html.escape(shown)}</td>"


def _column(values: list[Any]) -> pandas.Series[Any]:
    import numpy
    import pandas

    known = [value for value in values if value is not None]
    types = set(map(type, known))
    if types == {int} and min(known) >= -(2**63) and max(known) < 2**63:
        return pandas.Series(values, dtype="int64" if len(known) == len(values) else "Int64")
    if types in ({str}, {float}, {bool}):
        return pandas.Series(values)
    # NumPy would look into each pattern or list for more dimensions.
    return pandas.Series(numpy.fromiter(values, dtype=object, count=len(values)), dtype=object)
