"""`heaplab explain` beside Chrome DevTools' engine, as whole processes.

The arguments are the command, a Node.js for the peer, and the folder where the peer is installed.
"""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from measure import RUNS, heading, row, verdict

HEAPLAB, NODE, PEER = sys.argv[1:]
ENGINE = Path(PEER) / "node_modules/chrome-devtools-mcp/out/Default/gen/src"

# About eight nodes a session.
LEAK = """
const sessions = new Map();
class Session { constructor(i) { this.id = "s" + i; this.items = [{ v: i }, { v: i + 0.5 }]; } }
globalThis.open = (i) => sessions.set(i, new Session(i));
for (let i = 0; i < process.argv[1]; i++) open(i);
require("node:v8").writeHeapSnapshot(process.argv[2]);
"""
LOAD_IN_DEVTOOLS = f"""
await import("{ENGINE.as_uri()}/utils/polyfill.js");
const engine = await import("{ENGINE.as_uri()}/processors/HeapSnapshotManager.js");
await new engine.HeapSnapshotManager({{ createQueue() {{}} }}).getSnapshot(process.argv[2]);
process.exit();
"""


def seconds_and_megabytes(*command: str | Path) -> tuple[float, float]:
    start = time.perf_counter()
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    if status != 0:
        sys.exit(f"{command[0]} failed")
    return time.perf_counter() - start, usage.ru_maxrss * 1024 / 1e6


def medians(runs: list[tuple[float, float]]) -> list[float]:
    return [statistics.median(figures) for figures in zip(*runs, strict=True)]


with tempfile.TemporaryDirectory() as scratch:
    snapshot, loader = Path(scratch) / "leak.heapsnapshot", Path(scratch) / "load.mjs"
    loader.write_text(LOAD_IN_DEVTOOLS)

    def take_snapshot(sessions: int) -> None:
        subprocess.run(
            ["node", "--max-old-space-size=8000", "-e", LEAK, str(sessions), snapshot], check=True
        )

    take_snapshot(190_000)
    turns = [
        (
            seconds_and_megabytes(HEAPLAB, "explain", snapshot),
            seconds_and_megabytes(NODE, loader, snapshot),
        )
        for _ in range(RUNS)
    ]
    (seconds, megabytes), (peer_seconds, peer_megabytes) = (
        medians(list(runs)) for runs in zip(*turns, strict=True)
    )
    heading("Work", "HeapLab", "Beside", "Ratio", "Target")
    speed, share = peer_seconds / seconds, megabytes / peer_megabytes
    row(
        [
            "1.5M nodes: time",
            f"{seconds:.2f} s",
            f"DevTools {peer_seconds:.2f} s",
            f"{speed:.1f}x faster",
            verdict("5x", speed >= 5),
        ]
    )
    row(
        [
            "peak memory",
            f"{megabytes:.0f} MB",
            f"DevTools {peer_megabytes:.0f} MB",
            f"{share:.2f}x",
            verdict("half", share <= 0.5),
        ]
    )

    take_snapshot(1_900_000)
    large = medians([seconds_and_megabytes(HEAPLAB, "explain", snapshot) for _ in range(3)])
    row(["15M nodes: time", f"{large[0]:.1f} s", "1.5M nodes", f"{large[0] / seconds:.1f}x", ""])
    row(["peak memory", f"{large[1]:.0f} MB", "1.5M nodes", f"{large[1] / megabytes:.1f}x", ""])
