"""What the Python package adds to the engine's own time."""

import ctypes
import json
import timeit
from pathlib import Path

import heaplab
from measure import heading, row, side_by_side, verdict

CALLS = 200_000
# The typed call's target is 1.5 microseconds on a machine where a bare ctypes call takes 0.19.
MOST_BARE_CALLS = 1.5 / 0.19

operations = []
for pair in range(200_000):
    first, second = f"o{2 * pair + 1}", f"o{2 * pair + 2}"
    operations += [["alloc", 16], ["alloc", 24], ["set_field", first, "next", second]]
    operations += [["get_field", first, "next"], ["set_global", f"g{pair % 100}", first]]
answer = json.dumps(heaplab.run(operations))


def per_call(statement, number=CALLS):
    return (
        lambda: timeit.timeit(statement, "import gc; gc.enable()", number=number, globals=globals())
        / number
        * 1e9
    )


heading("Python", "HeapLab", "Beside", "Ratio", "Target")
batch, own = side_by_side(
    per_call("heaplab.run(operations)", 1),
    per_call("json.dumps(operations), json.loads(answer)", 1),
)
row(
    [
        "a batch of 1M",
        f"{batch / 1e6:.0f} ms",
        f"`json` alone {own / 1e6:.0f} ms",
        f"{batch / own:.2f}x",
        verdict("at most 1.5x", batch <= 1.5 * own),
    ]
)

# A call that takes a string and gives one, and does nothing: it refuses the NULL handle.
bare = ctypes.CDLL(str(next((Path(heaplab.__file__).parent / "lib").iterdir()))).heaplab_exec_json
bare.argtypes, bare.restype = [ctypes.c_void_p, ctypes.c_char_p], ctypes.c_char_p
heap = heaplab.Heap()
heap.chain(2, 8)
for call in "alloc(8)", "get_field('o1', 'next')", "set_field('o1', 'next', 'o2')":
    typed, floor = side_by_side(per_call(f"heap.{call}"), per_call("bare(None, b'[]')"))
    row(
        [
            f"`{call.split('(')[0]}`",
            f"{typed:.0f} ns",
            f"a bare ctypes call {floor:.0f} ns",
            f"{typed / floor:.1f}x",
            verdict(f"at most {MOST_BARE_CALLS:.1f}x", typed <= MOST_BARE_CALLS * floor),
        ]
    )
