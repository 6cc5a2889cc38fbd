"""The engine beside OCaml, Boehm and Boost.JSON. The argument is the folder of built programs."""

import sys
from pathlib import Path

from measure import Measurement, heading, printed_by, row, side_by_side, verdict

PROGRAMS = Path(sys.argv[1])


def heaplab(*workload: str) -> Measurement:
    return printed_by(PROGRAMS / "bench_heaplab", *workload)


def peer(name: str, workload: str) -> Measurement:
    return printed_by(PROGRAMS / f"bench_{name.lower()}", workload)


def against(work: str, ours: Measurement, peers: dict[str, Measurement], target: int) -> None:
    time, *others = side_by_side(ours, *peers.values())
    ratio = min(others) / time
    beside = ", ".join(f"{name} {other:.1f} ns" for name, other in zip(peers, others, strict=True))
    met = verdict(f"{target}x", ratio >= target)
    row([work, f"{time:.1f} ns", beside, f"{ratio:.1f}x faster", met])


def against_plain_churn(work: str, workload: str) -> None:
    time, plain = side_by_side(heaplab(workload), heaplab("churn"))
    met = verdict("at most 1.3x", time <= 1.3 * plain)
    row([work, f"{time:.1f} ns", f"plain `churn` {plain:.1f} ns", f"{time / plain:.2f}x", met])


def alone(work: str, workload: str, unit: str, most: int | None = None) -> None:
    (figure,) = side_by_side(heaplab(workload), runs=3)
    met = "" if most is None else verdict(f"under {most} {unit}", figure < most)
    row([work, f"{figure:.1f} {unit}", "", "", met])


def chain_times(shape: str, order: str) -> list[float]:
    """Milliseconds to collect a chain of 200k links, and one of 20k."""
    return side_by_side(*(heaplab("ephemerons", n, shape, order) for n in ("200000", "20000")))


def slowest_chain(work: str, orders: list[str], growth: float, target: str) -> None:
    shapes = "one-table", "many-tables", "one-key"
    long, short = max(chain_times(shape, order) for shape in shapes for order in orders)
    met = verdict(target, long / short <= 1.5 * growth)
    row([work, f"{long:.1f} ms", f"of 20k, {short:.2f} ms", f"{long / short:.1f}x", met])


def ephemeron_chains() -> None:
    slowest_chain("`collect` of 200k chained ephemerons", ["forward", "backward"], 10, "about 10x")
    # Shuffled, the short chain fits the processor's caches and the long one does not. That slows a
    # list of ordinary references too.
    long, short = chain_times("fields", "shuffled")
    target = f"about an ordinary list's {long / short:.0f}x"
    slowest_chain("with their ids shuffled", ["shuffled"], long / short, target)


heading("Work", "HeapLab", "Beside", "Ratio", "Target")
against("`churn`, an allocation", heaplab("churn"), {"OCaml": peer("OCaml", "churn")}, 2)
against_plain_churn("with 2M old objects", "churn-2m-old")
against_plain_churn("with a holder of 50k fields", "churn-wide-holder")
against_plain_churn("with 50k globals", "churn-globals")
against_plain_churn("with 50k frames", "churn-frames")
against_plain_churn("with 100k old weak references and 100k old ephemerons", "churn-weak-links")
alone("with keep 1", "churn-keep-1", "ns")
alone("with keep 100, which forces majors", "churn-keep-100", "ns")
alone("with 16 bytes of headroom, likewise", "churn-tight", "ns")
for shape, goal in ("list", 2), ("tree", 2), ("random", 4):
    collectors = {name: peer(name, shape) for name in ("OCaml", "Boehm")}
    against(f"`collect` of 1M, an object: {shape}", heaplab(shape), collectors, goal)
alone("the list when every survivor must move", "slide", "ns")
ephemeron_chains()
for order in "cycle", "shuffled":
    parse = {"`boost::json::parse`": heaplab(f"parse-{order}")}
    against(f"1M mixed operations, each: {order}", heaplab(f"request-{order}"), parse, 2)
alone("peak memory of a 10M chain, an object", "chain-memory", "bytes", 40)
alone("peak memory of 10^9 churned objects", "churn-memory", "MB", 10)
