import json
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

# The same cases on every run. `--hypothesis-profile=long` tries more, and others each time.
settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.register_profile(
    "long", settings.get_profile("seeded"), derandomize=False, max_examples=3000
)
settings.load_profile("seeded")


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """An empty working directory."""
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.fixture
def program():
    """The command that the wheel has brought."""
    return Path(sys.executable).with_name("sparselife")


@pytest.fixture
def command(program, folder):
    def run(words):
        return subprocess.run(
            [program, *words.split()], capture_output=True, text=True, check=False
        )

    return run


@pytest.fixture
def json_lines(command):
    def run(words):
        done = command(f"{words} --json")
        assert done.returncode == 0, done.stderr
        return [json.loads(line) for line in done.stdout.splitlines()]

    return run
