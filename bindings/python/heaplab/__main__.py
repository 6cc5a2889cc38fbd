"""The `heaplab` command, which the wheel carries as a native program."""

import os
import signal
import sys
from pathlib import Path


def main() -> None:
    # Python ignores SIGPIPE, and the program would inherit that.
    signal.signal(signal.SIGPIPE, signal.SIG_DFL)
    os.execv(Path(__file__).parent / "bin" / "heaplab", ["heaplab", *sys.argv[1:]])


if __name__ == "__main__":
    main()
