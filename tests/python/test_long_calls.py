"""Limits, Ctrl-C, threads and forks. The work here would take hours, so any end is the stop's."""

import multiprocessing
import os
import signal
import threading

import pytest

import sparselife as sl

chaos = sl.load("soup:400x400", rule="B34/S34", topology="torus:400x400")
FAR = 10**12

LONG_CALLS = {
    "advance": lambda **limits: chaos.advance(FAR, **limits),
    "hashlife": lambda **limits: chaos.with_topology("plane").advance(
        FAR, engine="hashlife", **limits
    ),
    "universe": lambda **limits: sl.Universe(chaos).advance(FAR, **limits),
    "until": lambda **limits: chaos.until("population=0", **limits),
    "history": lambda **limits: chaos.history(FAR, FAR // 10, **limits),
    "fate": lambda **limits: chaos.fate(FAR, **limits),
    "identify": lambda **limits: chaos.identify(FAR, **limits),
    "soups": lambda **limits: sl.soups(range(FAR), **limits),
    "animate": lambda **limits: chaos.animate(FAR, every=FAR // 10, **limits),
    "plot": lambda **limits: chaos.plot(FAR, **limits),
}


@pytest.mark.parametrize("name", LONG_CALLS)
def test_a_timeout(name):
    with pytest.raises(TimeoutError, match="the time of timeout is up") as stop:
        LONG_CALLS[name](timeout=0.1)
    assert isinstance(stop.value, sl.TimeLimitError)


@pytest.mark.parametrize("name", LONG_CALLS)
def test_ctrl_c_from_a_thread_that_needs_the_gil(name):
    has_begun = threading.Event()

    def interrupt():
        has_begun.wait()
        os.kill(os.getpid(), signal.SIGINT)

    threading.Thread(target=interrupt).start()
    with pytest.raises(KeyboardInterrupt):
        LONG_CALLS[name](progress=lambda _: has_begun.set())


def test_questions_about_a_large_pattern():
    large = sl.load("soup:1200x1200", rule="B34/S34", topology="torus:1200x1200")
    with pytest.raises(sl.TimeLimitError):
        large.fate(FAR, timeout=0.1)
    with pytest.raises(KeyboardInterrupt):
        large.identify(FAR, progress=lambda _: os.kill(os.getpid(), signal.SIGINT))
    assert large.fate(2).stopped.population == large[2].population


def test_a_file_that_never_ends(folder):
    os.mkfifo("pipe")
    writer = os.open("pipe", os.O_RDWR)
    with pytest.raises(sl.TimeLimitError):
        sl.load("pipe", timeout="100ms")
    with pytest.raises(KeyboardInterrupt):
        sl.load("pipe", progress=lambda _: os.kill(os.getpid(), signal.SIGINT))
    os.close(writer)


def test_a_save_that_is_stopped_leaves_the_old_file(folder):
    sl.load("glider").save("old.rle.gz")
    with pytest.raises(sl.TimeLimitError):
        sl.load("soup:8000x8000").save("old.rle.gz", timeout=0.01)
    assert sl.load("old.rle.gz").population == 5


def test_the_gil_is_free_for_as_long_as_the_call_lasts():
    universe, refusals = sl.Universe(chaos), []

    def stop_when_asked(_):
        if refusals:
            raise InterruptedError

    def advance():
        with pytest.raises(InterruptedError):
            universe.advance(FAR, progress=stop_when_asked)

    thread = threading.Thread(target=advance)
    thread.start()
    while not refusals:
        try:
            assert universe.generation == 0
        except sl.UsageError as error:
            refusals.append(str(error))
    thread.join()
    assert refusals == ["the universe is in use by another call"]


def test_what_a_stop_leaves_is_exact():
    with pytest.raises(sl.TimeLimitError) as stop:
        chaos.advance(FAR, timeout=0.05)
    assert stop.value.partial == chaos[stop.value.partial.generation]
    with pytest.raises(sl.TimeLimitError) as stop:
        sl.soups(range(FAR), timeout=0.3)
    assert stop.value.partial == sl.soups(range(stop.value.partial.soups))

    universe = sl.Universe(sl.load("acorn", rule="B2/S"))
    with pytest.raises(MemoryError, match="needs more memory than max_memory allows"):
        universe.advance(FAR, max_memory=300_000)
    universe.advance(50)
    assert universe.pattern == sl.load("acorn", rule="B2/S")[universe.generation]


def test_progress_counts_up_and_an_error_in_it_keeps_the_checkpoint(folder):
    seen = []

    def watch(progress):
        seen.append(progress)
        if progress.done > 0:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        chaos.run(FAR, checkpoint="chaos.mc", progress=watch)
    assert {(at.total, at.unit) for at in seen} == {(FAR, "generations")}
    assert sl.load("chaos.mc").generation >= seen[-1].done


def test_progress_is_drawn_outside_a_notebook_only_if_asked(capsys):
    for progress in (None, True):
        with pytest.raises(sl.TimeLimitError):
            sl.soups(range(10**9), timeout=1.5, progress=progress)
        assert ("of 1,000,000,000 soups" in capsys.readouterr().err) == bool(progress)


universes = []


def go_on_in_a_child(index):
    universe = universes.pop(index)
    if index == 1:
        # The helper threads of the parent are not there to be waited for.
        del universe
        return None
    universe.advance(64)
    with pytest.raises(sl.TimeLimitError):
        chaos.advance(FAR, timeout=0.1)
    return universe.pattern, sl.soups(range(50))


@pytest.mark.filterwarnings("ignore:.*multi-threaded")
@pytest.mark.parametrize("engine", ["tiles", "hashlife"])
def test_a_fork_after_threads_have_worked(engine):
    soup = sl.load("soup:1500x1500")
    universes[:] = [sl.Universe(soup, engine, threads=4) for _ in range(2)]
    universes[0].advance(64)
    universes[1].advance(64)
    with multiprocessing.get_context("fork").Pool(1) as pool:
        answers = pool.map(go_on_in_a_child, [1, 0])
    universes[0].advance(64)
    assert answers == [None, (soup[128], sl.soups(range(50)))]
    assert universes[0].pattern == soup[128]
    universes.clear()
