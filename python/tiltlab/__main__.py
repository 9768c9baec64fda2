"""The `tiltlab` command."""

import signal
import sys

from . import _native


def main() -> int:
    """Carries out the process's arguments, and returns the exit code."""
    # The command catches Ctrl-C itself, to save its work.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    return _native.main(["tiltlab", *sys.argv[1:]], (sys.executable, _native.__file__))


if __name__ == "__main__":
    sys.exit(main())
