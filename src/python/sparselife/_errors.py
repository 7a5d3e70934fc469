"""What the package raises. The compiled module finds these classes by their names."""

from collections.abc import Callable
from typing import Any, TypeVar

Raw = TypeVar("Raw")
Result = TypeVar("Result")


class Error(Exception):
    """Any error of this package. Each is also a built-in exception."""


class UsageError(Error, ValueError):
    """An argument has a bad value, or does not go with another."""


class ArgumentTypeError(Error, TypeError):
    """An argument is of the wrong type, or has an unknown name."""


class ReadError(Error, ValueError):
    """A file or a text is damaged, or belongs to other work. A file is left as it is."""


class FileError(Error, OSError):
    """A file could not be opened or written. An old one is left as it is."""


class NotFoundError(FileError, FileNotFoundError):
    """No file and no built-in pattern has the name."""


class StoppedError(Error):
    """A limit ended the work."""

    partial: Any = None
    """What the work had come to, in the form of its result, or None."""


class TimeLimitError(StoppedError, TimeoutError):
    """The time of `timeout` is up."""


# In the other order, its `__new__` refuses to be called as Dask calls it.
class MemoryLimitError(MemoryError, StoppedError):
    """The work or its result needs more than `max_memory`."""


class RangeError(StoppedError, OverflowError):
    """The cells lie too far out for the named engine, or for an array of 64-bit integers."""


class InternalError(Error, RuntimeError):
    """The system gave no thread, or the package is at fault."""


class PatternWarning(UserWarning):
    """Something was assumed in reading a pattern, or left out in writing it."""


def converted(convert: Callable[[Raw], Result], work: Callable[..., Raw], *given: object) -> Result:
    """Convert the result of compiled work, or else the partial one that comes with its error."""
    try:
        return convert(work(*given))
    except BaseException as error:
        if "_partial" in vars(error):
            vars(error)["partial"] = convert(vars(error).pop("_partial"))
        raise


def wrong_type(name: str, value: object, expected: str) -> ArgumentTypeError:
    """Word an error as the compiled module does."""
    return ArgumentTypeError(
        f"invalid value for '{name}': expected {expected}, not {type(value).__name__}"
    )
