"""Every kind of work through every interface, at a usual size and at ten times it.

The arguments are NAME=COMMAND pairs. A command is given a file of requests, one a line, and prints
the milliseconds that all but the first took. An empty line asks for a new heap.
"""

import json
import random
import shlex
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

from measure import heading, printed_by, row, side_by_side

Operations = list[list[object]]
Workload = tuple[Operations, list[Operations | None]]

SIZE = 20_000


def ids(count: int) -> list[str]:
    return [f"o{number}" for number in range(1, count + 1)]


def tangle(n: int) -> Operations:
    dice = random.Random(n)
    stores: Operations = [["set_field", each, "r", f"o{dice.randint(1, n)}"] for each in ids(n)]
    return [["chain", n, 8], ["set_global", "g", "o1"], *stores]


def stars(n: int, name: Callable[[str], str]) -> Operations:
    return [["set_field", "o1", name(each), each] for each in ids(n)]


def stack(n: int) -> Operations:
    return [step for each in ids(n) for step in (["push_frame"], ["set_local", "x", each])]


def churn(n: int, keep: int) -> Workload:
    old: Operations = [["chain", 1000, 8], ["set_global", "g", "o1"], ["collect"], ["limit", 8256]]
    return old, [[["churn", 100 * n, 8, keep, "g", "f"]]]


def workloads(n: int) -> dict[str, Workload]:
    loose: Operations = [["chain", n, 8]]
    rooted: Operations = [*loose, ["set_global", "g", "o1"]]
    collections: Operations = [["minor"], ["minor"], ["collect"]]
    sparse: Operations = [
        step
        for at in range(n)
        for step in (["alloc", 8], ["chain", 9, 8], ["set_global", f"g{at}", f"o{10 * at + 1}"])
    ]
    moves: Operations = [
        step
        for each in ids(n)
        for step in (
            ["copy_field", each, "next", "o1", "c"],
            ["swap_fields", each, "a", "o1", "c"],
            ["get_field", each, "a"],
        )
    ]
    looks: Operations = [[look, each] for each in ids(n) for look in ("gen", "inspect", "retained")]
    return {
        "a wide object": (rooted, [[*stars(n, str), *collections, ["inspect", "o1"]]]),
        "long names": (rooted, [[*stars(n, lambda each: each.rjust(200, "x")), *collections]]),
        "a deep stack": (loose, [[*stack(n), *collections, ["roots"], *[["pop_frame"]] * n]]),
        "finalizers and revivers": (
            [],
            [
                [
                    *(["alloc", 8, f"revive:g{at}"] for at in range(n)),
                    *collections,
                    ["finalizer_log"],
                ]
            ],
        ),
        "mostly garbage": ([["chain", 10 * n, 8]], [[["live"], ["collect"]]]),
        "sparse ids": ([*sparse, ["collect"]], [[["gen", f"o{10 * at + 1}"] for at in range(n)]]),
        "copies and swaps": (rooted, [moves]),
        "`churn`, keep 1": churn(n, 1),
        "`churn`, keep 100": churn(n, 100),
        "tiny requests": ([], [[["alloc", 8]]] * n),
        "a new handle for each": ([], [None, [["alloc", 8], ["collect"], ["stats"]]] * (n // 10)),
        "`inspect`, `retained` of each": (tangle(n), [looks]),
        "`cut`, `leaks`, `explain`": (tangle(n), [[["cut", f"o{n}"], ["leaks", 3], ["explain"]]]),
        "`trace`": (tangle(n), [[["trace", True], ["minor"], ["narrate"]]]),
        "`simulate`": (tangle(n), [[["simulate", "copying"]]]),
        "`compare`": (tangle(n), [[["compare"]]]),
        "`draw`": (tangle(n), [[["draw"]]]),
        "`plot`": ([["record", True], *churn(n, 3)[0]], [*churn(n, 3)[1], [["plot"]]]),
        "`quiz`": ([], [[["quiz", {"topic": "barrier", "seed": at}] for at in range(n // 200)]]),
    }


def write(path: Path, workload: Workload) -> None:
    setup, requests = workload
    path.write_text(
        "".join(("" if each is None else json.dumps(each)) + "\n" for each in [setup, *requests])
    )


clients = dict(argument.split("=", 1) for argument in sys.argv[1:])
heading("Milliseconds, and the cost of 10x", *clients)
usual, large = workloads(SIZE), workloads(10 * SIZE)
with tempfile.TemporaryDirectory() as folder:
    files = Path(folder, "usual"), Path(folder, "large")
    for name in usual:
        write(files[0], usual[name])
        write(files[1], large[name])
        cells = [name]
        for command in clients.values():
            small, big = side_by_side(
                *(printed_by(*shlex.split(command), file) for file in files), runs=3
            )
            cells.append(f"{small:.1f}, {big / small:.0f}x")
        row(cells)
