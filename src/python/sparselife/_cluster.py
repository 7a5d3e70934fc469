"""Shares the seeds of a search among the workers of a Dask cluster.

A task is a batch of seeds in a row, and can be done again if its worker dies. Batches are taken in
the order of their seeds, so the summary and the file are always those of the first seeds, just as
in one process. Only this process touches the file.
"""

import time
from collections import deque
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from distributed import Client, Future, KilledWorker

from . import _native
from ._errors import UsageError, wrong_type
from ._progress import Progress, Reporter

FIRST_BATCH = 16
MOST_GROWTH = 8

# A task is to take a second, or longer if this process would have to take in more than so many.
TASKS_PER_SECOND = 100

# For each thread of the cluster. The second bounds the results that wait for a slow task.
UNFINISHED_TASKS = 2
MOST_TASKS = 8

# Dask gives a task up once a few workers have died with it. It may not be the cause.
MOST_TRIES = 5

# The seconds between two looks at the time, the progress and the size of the cluster.
PATIENCE = 0.2


class Answer(NamedTuple):
    census: bytes
    lines: str
    seconds: float


@dataclass
class Batch:
    first: int
    count: int
    future: "Future[Answer]"
    tries: int


def check_client(client: object, threads: int | None) -> None:
    if not isinstance(client, Client):
        raise wrong_type("client", client, "a distributed.Client")
    if client.asynchronous:
        raise UsageError("invalid value for 'client': expected one that is not asynchronous")
    if threads is not None:
        raise UsageError("threads cannot be used with client; each of its threads takes one task")


def work_out(
    settings: Mapping[str, object], first: int, count: int, row_format: str | None
) -> Answer:
    """One task. `first` is an index into the seeds."""
    started = time.perf_counter()
    search = _native.Search({**settings, "threads": 1, "progress": False})
    census, lines = search.work_out(first, count, row_format)
    return Answer(census, lines, time.perf_counter() - started)


def search_on(
    client: Client,
    search: _native.Search,
    settings: Mapping[str, object],
    progress: bool | Callable[[Progress], object] | None,
) -> None:
    """Add the seeds that the search lacks."""
    tasks, reporter = Tasks(client, search, settings), Reporter(progress)
    try:
        while (done := search.done()) < search.count:
            reporter.show(done, search.count, "soups")
            tasks.fill_up()
            if answer := tasks.take_the_first():
                search.add(answer.census, answer.lines)
    finally:
        reporter.close()
        tasks.release()


class Tasks:
    """The batches that the cluster has been given, in the order of their seeds."""

    def __init__(
        self, client: Client, search: _native.Search, settings: Mapping[str, object]
    ) -> None:
        self._client, self._settings, self._row_format = client, settings, search.row_format()
        self._next, self._end, self._size = search.done(), search.count, FIRST_BATCH
        self._batches = deque[Batch]()
        self._threads, self._recount_at = 1, time.monotonic()
        self._patience = PATIENCE

    def fill_up(self) -> None:
        if time.monotonic() >= self._recount_at:
            self._threads = max(1, sum(self._client.nthreads().values()))
            self._recount_at = time.monotonic() + PATIENCE
        unfinished = sum(not batch.future.done() for batch in self._batches)
        wanted = UNFINISHED_TASKS * self._threads - unfinished
        for _ in range(min(wanted, MOST_TASKS * self._threads - len(self._batches))):
            # Batches shrink towards the end, so that the threads finish together.
            left = self._end - self._next
            count = min(self._size, left, max(FIRST_BATCH, left // (2 * self._threads)))
            if count > 0:
                self._batches.append(self._submit(self._next, count, tries=1))
                self._next += count

    def take_the_first(self) -> Answer | None:
        """None if it has not come after a short wait."""
        batch = self._batches[0]
        try:
            answer: Answer = batch.future.result(timeout=self._patience)
        except TimeoutError:
            # An answer that is ready may need longer to arrive.
            self._patience = 2 * self._patience if batch.future.done() else PATIENCE
            return None
        except KilledWorker:
            if batch.tries == MOST_TRIES:
                raise
            batch.future.release()
            self._batches[0] = self._submit(batch.first, batch.count, batch.tries + 1)
            return None
        self._batches.popleft().future.release()
        seconds = max(1, self._threads / TASKS_PER_SECOND)
        self._size = max(1, int(batch.count * min(seconds / answer.seconds, MOST_GROWTH)))
        return answer

    def release(self) -> None:
        """Dask then forgets those that have not begun."""
        while self._batches:
            self._batches.pop().future.release()

    def _submit(self, first: int, count: int, tries: int) -> Batch:
        task = (work_out, self._settings, first, count, self._row_format)
        return Batch(first, count, self._client.submit(*task, pure=False), tries)
