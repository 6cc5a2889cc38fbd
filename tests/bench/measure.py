"""What the benchmarks share: taking turns, medians and the table."""

import statistics
import subprocess
from collections.abc import Callable, Sequence
from pathlib import Path

RUNS = 5

Measurement = Callable[[], float]


def printed_by(*command: str | Path) -> Measurement:
    """The number that a program prints."""
    return lambda: float(subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout)


def side_by_side(*measurements: Measurement, runs: int = RUNS) -> list[float]:
    """The median of each. They take turns, so that a slow spell hits them all alike."""
    rounds = [[measure() for measure in measurements] for _ in range(runs)]
    return [statistics.median(figures) for figures in zip(*rounds, strict=True)]


def heading(*columns: str) -> None:
    print()
    row(columns)
    row(["---"] * len(columns))


def row(cells: Sequence[str]) -> None:
    print("| " + " | ".join(cells) + " |", flush=True)


def verdict(target: str, met: bool) -> str:
    return f"{target}: {'met' if met else 'MISSED'}"
