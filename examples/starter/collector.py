"""A starting point for writing your own HeapLab collector.

The program reads one JSON array of operations a line, runs it on a fresh heap, and prints
one line with the results. That much is written, and so is a first `alloc`. The methods
marked TODO are yours. docs/rules.md says how the heap behaves, and docs/operations.md
gives each operation's result and errors.

Try one program, then test a whole Part:

    echo '[["alloc", 8], ["live"]]' | python3 collector.py
    heaplab grade --part 1 -- python3 collector.py

Standard output is for results alone. To debug, use print(..., file=sys.stderr).
"""

import inspect
import json
import sys
from dataclasses import dataclass, field

OPERATIONS = {
    1: "alloc chain set_field get_field copy_field swap_fields set_global get_global "
    "push_frame pop_frame set_local get_local limit collect live stats",
    2: "finalizer_log",
    3: "minor gen gen_stats",
    4: "churn",
}
OPERATION_NAMES = {name for names in OPERATIONS.values() for name in names.split()}


class HeapError(Exception):
    """Fails the running operation: HeapError("no frame") gives the result "error: no frame"."""


@dataclass(eq=False)
class HeapObject:
    """One simulated object. Add whatever else your collector needs to know about it."""

    number: int
    size: int
    fields: dict[str, "HeapObject"] = field(default_factory=dict, repr=False)

    @property
    def id(self) -> str:
        return f"o{self.number}"


class Heap:
    """One method for each operation. Arguments come straight from JSON, so check them."""

    def __init__(self) -> None:
        self.objects: dict[int, HeapObject] = {}
        self.next_number = 1
        self.used_bytes = 0

    # Part 1: objects, roots, a collector and a heap limit

    def alloc(self, size: object, finalizer: object = None) -> str:
        """Make an object of `size` bytes and return its id."""
        # To Python, True is an int. To HeapLab it is not.
        if not isinstance(size, int) or isinstance(size, bool) or size < 1:
            raise HeapError("invalid size")
        if finalizer is not None:
            raise NotImplementedError  # TODO in Part 2: check the finalizer and keep it.
        # TODO: respect the heap limit. Part 3 changes how.
        new = HeapObject(self.next_number, size)
        self.objects[new.number] = new
        self.next_number += 1
        self.used_bytes += size
        return new.id

    def set_field(self, obj: object, name: object, ref: object) -> bool:
        """Store `ref`, an id or None, in a field of `obj`."""
        raise NotImplementedError  # TODO

    def get_field(self, obj: object, name: object) -> str | None:
        """Return what a field of `obj` holds."""
        raise NotImplementedError  # TODO

    def copy_field(self, src: object, src_name: object, dst: object, dst_name: object) -> bool:
        """Store what a field of `src` holds in a field of `dst`."""
        raise NotImplementedError  # TODO

    def swap_fields(self, a: object, a_name: object, b: object, b_name: object) -> bool:
        """Exchange a field of `a` with a field of `b`."""
        raise NotImplementedError  # TODO

    def set_global(self, name: object, ref: object) -> bool:
        """Store `ref` in a global variable."""
        raise NotImplementedError  # TODO

    def get_global(self, name: object) -> str | None:
        """Return what a global variable holds."""
        raise NotImplementedError  # TODO

    def push_frame(self) -> int:
        """Start a stack frame and return how many there now are."""
        raise NotImplementedError  # TODO

    def pop_frame(self) -> int:
        """End the top frame and return how many are left."""
        raise NotImplementedError  # TODO

    def set_local(self, name: object, ref: object) -> bool:
        """Store `ref` in a variable of the top frame."""
        raise NotImplementedError  # TODO

    def get_local(self, name: object) -> str | None:
        """Return what a variable of the top frame holds."""
        raise NotImplementedError  # TODO

    def live(self) -> list[str]:
        """Return the id of every object in the heap, garbage included."""
        raise NotImplementedError  # TODO

    def collect(self) -> list[str]:
        """Free the garbage and return its ids. Parts 2 and 3 add steps."""
        raise NotImplementedError  # TODO

    def stats(self) -> dict[str, int]:
        """Return the counts `objects`, `bytes`, `collections` and `freed`."""
        raise NotImplementedError  # TODO

    def limit(self, most_bytes: object) -> bool:
        """Cap the bytes in use, or lift the cap if given None."""
        raise NotImplementedError  # TODO

    def chain(self, count: object, size: object) -> str:
        """Allocate a list linked through `next` and return its first id."""
        raise NotImplementedError  # TODO

    # Part 2: finalizers

    def finalizer_log(self) -> list[str]:
        """Return the ids whose finalizers have run, in the order they ran."""
        raise NotImplementedError  # TODO

    # Part 3: generations

    def minor(self) -> list[str]:
        """Collect the young objects only, and return the ids freed."""
        raise NotImplementedError  # TODO

    def gen(self, obj: object) -> str:
        """Return "nursery" or "old"."""
        raise NotImplementedError  # TODO

    def gen_stats(self) -> dict[str, int]:
        """Return the counts for each generation, as docs/operations.md lists them."""
        raise NotImplementedError  # TODO

    # Part 4: speed

    def churn(
        self, count: object, size: object, keep: object, holder: object, name: object
    ) -> str | None:
        """Allocate `count` objects, storing every `keep`th in a field of the global `holder`."""
        raise NotImplementedError  # TODO


# Nothing below needs to change.


def execute(heap: Heap, operation: object) -> object:
    """Check an operation's shape, name and number of arguments, and call its method."""
    if not isinstance(operation, list) or not operation or not isinstance(operation[0], str):
        return "error: invalid arguments"
    name, *arguments = operation
    if name not in OPERATION_NAMES:
        return "error: unknown operation"
    method = getattr(heap, name)
    try:
        inspect.signature(method).bind(*arguments)
    except TypeError:
        return "error: invalid arguments"
    try:
        return method(*arguments)
    except HeapError as error:
        return f"error: {error}"
    except NotImplementedError:
        return "error: not written yet"


def run(operations: list[object]) -> list[object]:
    """Run a program on a fresh heap, giving one result for each operation."""
    heap = Heap()
    return [execute(heap, operation) for operation in operations]


def main() -> None:
    for line in sys.stdin.buffer:
        if line.strip():
            print(json.dumps(run(json.loads(line))), flush=True)


if __name__ == "__main__":
    main()
