"""Runs the command under test, whose path is in the environment variable HEAPLAB."""

import json
import os
import subprocess
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

HEAPLAB = Path(os.environ["HEAPLAB"]).absolute()
REPOSITORY = Path(__file__).resolve().parents[2]

# Only a stuck command waits this long.
PATIENCE_SECONDS = 300


def heaplab(*arguments, stdin="", **options):
    return subprocess.run(
        [HEAPLAB, *map(str, arguments)],
        input=stdin,
        capture_output=True,
        encoding="utf-8",
        timeout=PATIENCE_SECONDS,
        check=False,
        **options,
    )


def answer_of(process):
    """The JSON that a finished command printed."""
    try:
        return json.loads(process.stdout)
    except ValueError:
        raise AssertionError(f"no JSON from {process}") from None


def engine_results(operations):
    return answer_of(heaplab("run", "--json", "-", stdin=json.dumps(operations)))


def in_parallel(function, items):
    """{item: function(item)}, for functions that wait on a process."""
    items = list(items)
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        return dict(zip(items, pool.map(function, items), strict=True))


def temporary_folder(test):
    folder = tempfile.TemporaryDirectory()
    test.addCleanup(folder.cleanup)
    return Path(folder.name)
