"""`soups` on a real cluster of processes."""

import os
import signal
import time
from pathlib import Path

import dask
import pytest
from distributed import Client, LocalCluster

import sparselife as sl

SEEDS = range(5, 9000, 3)


@pytest.fixture(scope="module")
def client():
    # Dask then gives up on a task at its worker's first death, and the search must ask again.
    with (
        dask.config.set({"distributed.scheduler.allowed-failures": 0}),
        LocalCluster(
            n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None
        ) as cluster,
        Client(cluster) as client,
    ):
        yield client


def test_the_summary_and_the_rows_are_those_of_one_process(client):
    options = {"symmetry": "C2_4", "rule": "HighLife", "rows": True}
    assert sl.soups(SEEDS, client=client, **options) == sl.soups(SEEDS, threads=1, **options)
    assert sl.soups(range(1), client=client) == sl.soups(range(1))


def test_workers_are_killed_on_the_way(client, folder):
    victims = [*client.run(os.getpid).values()]

    def kill(progress):
        if victims and progress.done > 100 / len(victims):
            os.kill(victims.pop(), signal.SIGKILL)

    summary = sl.soups(SEEDS, client=client, file="many.csv", progress=kill)
    assert not victims
    assert summary == sl.soups(SEEDS, threads=1, file="one.csv")
    assert Path("many.csv").read_bytes() == Path("one.csv").read_bytes()


@pytest.mark.parametrize("file", ["life.census", "life.jsonl"])
def test_it_goes_on_from_its_file(client, folder, file):
    def interrupt(progress):
        if progress.done > 100:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt) as stop:
        sl.soups(SEEDS, client=client, file=file, progress=interrupt)
    saved, seen = sl.census(file), []
    assert saved == stop.value.partial == sl.soups(SEEDS[: saved.soups])
    summary = sl.soups(SEEDS, client=client, file=file, progress=seen.append)
    assert seen[0].done == saved.soups < len(SEEDS)
    assert summary == sl.census(file) == sl.soups(SEEDS)
    assert sl.soups(SEEDS, client=client, file=file) == summary
    with pytest.raises(sl.ReadError, match="rule is B3/S23 here"):
        sl.soups(SEEDS, client=client, file=file, rule="HighLife")


def test_limits_end_it_and_leave_no_task(client):
    with pytest.raises(sl.TimeLimitError):
        sl.soups(range(10**12), client=client, timeout=0.5)
    with pytest.raises(sl.MemoryLimitError, match="seed"):
        sl.soups(range(99), client=client, size="2000x2000", max_memory="100K")
    while client.run_on_scheduler(lambda dask_scheduler: len(dask_scheduler.tasks)):
        time.sleep(0.05)
