"""Searches of random soups, and their files."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, Unpack

from . import _native
from ._errors import StoppedError, UsageError, wrong_type
from ._options import Integer, Limits, Path, listed

if TYPE_CHECKING:
    from distributed import Client

    from ._records import Summary


def soups(
    seeds: range | str,
    *,
    size: str | None = None,
    density: float | None = None,
    root: str | None = None,
    symmetry: str | None = None,
    rule: str | None = None,
    topology: str | None = None,
    generations: Integer | None = None,
    max_population: Integer | None = None,
    file: Path | None = None,
    rows: bool = False,
    client: Client | None = None,
    threads: int | None = None,
    **limits: Unpack[Limits],
) -> Summary:
    """Find the fate of a random soup for each seed, and count the objects that they leave.

    A soup is 16x16 and half alive, unless `size` or `density` says otherwise. `root` or `symmetry`
    picks Catagolue's soups. One is unknown past `generations` or `max_population`.

    `file` is a .csv or .jsonl with a line for each seed, or a .census with only the summary. The
    same call goes on from it. Without a file, `rows=True` keeps each seed's fate in `Summary.rows`.

    With a Dask `client` its workers do the work, each task on one thread and within `max_memory`.
    Otherwise this machine's cores do. The result is the same.

    At a limit or Ctrl-C, the exception's `partial` is the summary of the first seeds.
    """
    settings: dict[str, object] = {
        **_seeds(seeds),
        "size": size,
        "density": density,
        "root": root,
        "symmetry": symmetry,
        "rule": rule,
        "topology": topology,
        "generations": generations,
        "max_population": max_population,
    }
    keywords = {**settings, "file": file, "rows": rows, "threads": threads, **limits}
    if client is not None:
        from ._cluster import check_client, search_on

        check_client(client, threads)
        keywords["progress"] = False
    search = _native.Search(keywords)
    try:
        if client is None:
            search.run()
        else:
            settings["max_memory"] = limits.get("max_memory")
            search_on(client, search, settings, limits.get("progress"))
    except BaseException as error:
        summary = _close(search, rows)
        if isinstance(error, StoppedError | KeyboardInterrupt):
            vars(error)["partial"] = summary
        raise
    return _close(search, rows)


def census(
    files: Path | Iterable[Path], *, output: Path | None = None, **limits: Unpack[Limits]
) -> Summary:
    """Merge the files of one search. `output` is a file for the merged lines or summary."""
    from ._records import Summary, record

    return record(Summary, _native.census(listed(files), {"output": output, **limits}))


def _seeds(seeds: range | str) -> dict[str, str]:
    """As the command has them: a range with a step is one shard."""
    if isinstance(seeds, str):
        return {"seeds": seeds}
    if not isinstance(seeds, range):
        raise wrong_type("seeds", seeds, "a range such as range(1000)")
    if seeds.step < 0:
        raise UsageError(f"invalid value '{seeds}' for 'seeds': the seeds must rise")
    shard = f"{seeds.start % seeds.step + 1}/{seeds.step}"
    return {"seeds": f"{seeds.start}..{seeds.stop}", "shard": shard}


def _close(search: _native.Search, has_rows: bool) -> Summary:
    from ._records import SoupFate, Summary, record, table

    summary, lines = search.close()
    return record(Summary, summary, rows=table(SoupFate, lines.splitlines()) if has_rows else None)
