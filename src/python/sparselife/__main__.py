"""The `sparselife` command."""

import signal
import sys

from . import _native


def main() -> int:
    """Run the command that the program's arguments name, and give its exit code."""
    # The command handles Ctrl-C, and would pass it on to Python's handler.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    program = "sparselife" if __name__ == "__main__" else sys.argv[0]
    return _native.command([program, *sys.argv[1:]])


if __name__ == "__main__":
    sys.exit(main())
