"""The manual's examples print what they show, and all that is public is described."""

import doctest
import inspect
import re
from pathlib import Path

import pytest

import sparselife as sl

ROOT = Path(__file__).parent.parent.parent


@pytest.mark.parametrize("page", ["README.md", "docs/python.md"])
def test_the_examples(page, folder):
    text = "\n".join(re.findall(r"```pycon\n(.*?)```", (ROOT / page).read_text(), re.DOTALL))
    test = doctest.DocTestParser().get_doctest(text, {}, page, page, 0)
    flags = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
    failed, tried = doctest.DocTestRunner(optionflags=flags).run(test)
    assert (failed, tried > 0) == (0, True)


def test_the_example_of_the_package():
    assert doctest.testmod(sl) == (0, 3)


@pytest.mark.parametrize("name", sl.__all__)
def test_docstrings(name):
    public = getattr(sl, name)
    assert public.__doc__
    for member, value in vars(public).items():
        if not member.startswith("_") and (inspect.isroutine(value) or isinstance(value, property)):
            assert value.__doc__, member
