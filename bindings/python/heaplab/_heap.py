"""A method for each operation."""

# Results are decoded as Any. Wrapping each in typing.cast would slow down every method.
# mypy: disable-error-code="no-any-return"

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Literal, overload

from ._encoding import word
from ._handle import Handle
from ._jupyter import mime_bundle
from .options import (
    CheckOptions,
    CompareOptions,
    DrawOptions,
    ExplainOptions,
    GradeOptions,
    PlotOptions,
    QuizOptions,
    RecordOptions,
    Settings,
    SimulateOptions,
)
from .results import (
    Amount,
    Event,
    Generation,
    GenStats,
    Leak,
    ObjectId,
    ObjectInfo,
    OperationInfo,
    OptionInfo,
    Roots,
    Slot,
    Stats,
    Value,
    Why,
)

if TYPE_CHECKING:
    from typing_extensions import Unpack


class Heap(Handle):
    """A simulated heap. Use it in a `with` block, or call `close`.

    A method that fails raises a `HeapError`. Threads may share a heap; their calls take turns.
    """

    def alloc(self, size: int, finalizer: str | None = None) -> ObjectId:
        """Allocates an object. Its finalizer may be "log" or "revive:NAME"."""
        if finalizer is None:
            return self._quick(f'[["alloc",{word(size)}]]')
        return self._quick(f'[["alloc",{word(size)},{word(finalizer)}]]')

    def chain(self, n: int, size: int) -> ObjectId:
        """Allocates `n` objects linked by their "next" fields, and gives the first."""
        return self._long("chain", n, size)

    def churn(self, n: int, size: int, keep: int, holder: str, field: str) -> ObjectId | None:
        """Allocates `n` objects, storing every `keep`th in a field of the global `holder`."""
        return self._long("churn", n, size, keep, holder, field)

    def set_field(self, object: ObjectId, field: str, value: ObjectId | None) -> None:
        """Stores a reference in a field."""
        self._quick(f'[["set_field",{word(object)},{word(field)},{word(value)}]]')

    def get_field(self, object: ObjectId, field: str) -> ObjectId | None:
        """Reads a field's reference, weak or not. A field that holds none gives None."""
        return self._quick(f'[["get_field",{word(object)},{word(field)}]]')

    def copy_field(self, src: ObjectId, src_field: str, dst: ObjectId, dst_field: str) -> None:
        """Stores what `src.src_field` holds in `dst.dst_field`."""
        self._quick(f'[["copy_field",{word(src)},{word(src_field)},{word(dst)},{word(dst_field)}]]')

    def swap_fields(self, a: ObjectId, a_field: str, b: ObjectId, b_field: str) -> None:
        """Exchanges what two fields hold."""
        self._quick(f'[["swap_fields",{word(a)},{word(a_field)},{word(b)},{word(b_field)}]]')

    def set_value(self, object: ObjectId, field: str, value: Value) -> None:
        """Stores a number, a string or a boolean in a field."""
        self._quick(f'[["set_value",{word(object)},{word(field)},{word(value)}]]')

    def get_value(self, object: ObjectId, field: str) -> Value | None:
        """Reads a field's value. A field that holds none gives None."""
        return self._stored_value("get_value", object, field)

    def set_weak(self, object: ObjectId, field: str, target: ObjectId | None) -> None:
        """Stores a reference that does not keep `target` alive."""
        self._quick(f'[["set_weak",{word(object)},{word(field)},{word(target)}]]')

    def set_ephemeron(self, table: ObjectId, key: ObjectId, value: ObjectId | None) -> None:
        """Keeps `value` alive for as long as both `table` and `key` are. None removes the pair."""
        self._quick(f'[["set_ephemeron",{word(table)},{word(key)},{word(value)}]]')

    def get_ephemeron(self, table: ObjectId, key: ObjectId) -> ObjectId | None:
        """Reads the value that a table pairs with a key."""
        return self._quick(f'[["get_ephemeron",{word(table)},{word(key)}]]')

    def set_global(self, name: str, value: ObjectId | None) -> None:
        """Stores a reference in a global variable."""
        self._quick(f'[["set_global",{word(name)},{word(value)}]]')

    def get_global(self, name: str) -> ObjectId | None:
        """Reads a global variable."""
        return self._quick(f'[["get_global",{word(name)}]]')

    def push_frame(self) -> int:
        """Pushes an empty stack frame, and gives the depth."""
        return self._quick('[["push_frame"]]')

    def pop_frame(self) -> int:
        """Drops the top frame with its locals, and gives the depth."""
        return self._quick('[["pop_frame"]]')

    def set_local(self, name: str, value: ObjectId | None) -> None:
        """Stores a reference in a local of the top frame."""
        self._quick(f'[["set_local",{word(name)},{word(value)}]]')

    def get_local(self, name: str) -> ObjectId | None:
        """Reads a local of the top frame."""
        return self._quick(f'[["get_local",{word(name)}]]')

    def limit(self, bytes: int | None) -> None:
        """Caps the bytes in use, or lifts the cap. It never collects."""
        self._quick(f'[["limit",{word(bytes)}]]')

    def configure(self, **settings: Unpack[Settings]) -> None:
        """Changes `promote_age` or `collect_every`."""
        self._quick(f'[["configure",{word(settings)}]]')

    def collect(self) -> list[ObjectId]:
        """Runs a major collection, and gives the ids it freed."""
        return self._long("collect")

    def minor(self) -> list[ObjectId]:
        """Runs a minor collection, and gives the ids it freed."""
        return self._long("minor")

    def live(self) -> list[ObjectId]:
        """Lists every object in the heap, garbage included."""
        return self._long("live")

    def stats(self) -> Stats:
        """Counts objects, bytes, collections and objects freed."""
        return self._quick('[["stats"]]')

    def gen_stats(self) -> GenStats:
        """Counts objects, bytes and collections by generation."""
        return self._quick('[["gen_stats"]]')

    def finalizer_log(self) -> list[ObjectId]:
        """Lists the objects whose finalizers have run, in the order they ran."""
        return self._long("finalizer_log")

    def gen(self, object: ObjectId) -> Generation:
        """Tells whether an object is in the nursery or old."""
        return self._quick(f'[["gen",{word(object)}]]')

    def label(self, object: ObjectId, text: str | None) -> None:
        """Gives an object a type name for pictures and reports."""
        self._quick(f'[["label",{word(object)},{word(text)}]]')

    def inspect(self, object: ObjectId) -> ObjectInfo:
        """Describes one object and its fields."""
        return self._quick(f'[["inspect",{word(object)}]]')

    def roots(self) -> Roots:
        """Lists the globals and every frame's locals."""
        return self._long("roots")

    def why(self, object: ObjectId) -> Why:
        """Tells why an object is still in the heap, with the shortest path."""
        return self._long("why", object)

    def retained(self, object: ObjectId) -> Amount:
        """Counts what is reachable only through an object, itself included."""
        return self._long("retained", object)

    def cut(self, object: ObjectId, near: Literal["object", "roots"] = "object") -> list[Slot]:
        """Lists the fewest references to clear to make an object unreachable."""
        return self._long("cut", object, near)

    def leaks(self, k: int) -> list[Leak]:
        """Lists up to `k` places where memory piles up, largest first."""
        return self._long("leaks", k)

    def explain(self, **options: Unpack[ExplainOptions]) -> dict[str, Any]:
        """Reports on the heap, or on one `object`. The key "text" has the report in words."""
        return self._long("explain", options)

    def record(self, on: bool, **options: Unpack[RecordOptions]) -> None:
        """Notes what labs do, so that reports can cite lines. `watch` follows one object's end."""
        self._long("record", on, options)

    def trace(self, on: bool) -> None:
        """Starts or stops noting every step that the heap takes."""
        self._quick(f'[["trace",{word(on)}]]')

    def events(self) -> list[Event]:
        """Lists the steps traced since the last time, and forgets them."""
        return self._long("events")

    def narrate(self) -> list[Event]:
        """As `events`, with a sentence for each under "text"."""
        return self._long("narrate")

    def simulate(self, collector: str, **options: Unpack[SimulateOptions]) -> dict[str, Any]:
        """Shows what a textbook collector would do to the heap as it is."""
        return self._long("simulate", collector, options)

    def compare(self, **options: Unpack[CompareOptions]) -> dict[str, Any]:
        """Sets every collector side by side on the heap as it is."""
        return self._long("compare", options)

    def draw(self, **options: Unpack[DrawOptions]) -> dict[str, Any]:
        """Draws the heap. The key "dot" has the picture in Graphviz's language."""
        return self._long("draw", options)

    def plot(self, **options: Unpack[PlotOptions]) -> dict[str, Any]:
        """Charts memory over time since `record` was turned on."""
        return self._long("plot", options)

    def quiz(self, **options: Unpack[QuizOptions]) -> dict[str, Any]:
        """Writes a worksheet and its key for a `topic`, `seed` and `level`, or lists the topics."""
        return self._long("quiz", options)

    def check(self, **options: Unpack[CheckOptions]) -> dict[str, Any]:
        """Marks `submissions`, each against its own predictions or against a `handout`."""
        return self._long("check", options)

    def grade(self, **options: Unpack[GradeOptions]) -> dict[str, Any]:
        """Starts testing a student's collector, or goes on with the `output` that it gave."""
        return self._long("grade", options)

    def _repr_mimebundle_(self, **_: object) -> dict[str, str]:
        """Jupyter shows a heap as its picture."""
        return mime_bundle(self.draw()["dot"]) if self._pointer is not None else {}

    @overload
    def help(self, topic: None = None) -> list[OperationInfo]: ...
    @overload
    def help(self, topic: Literal["run"]) -> list[OptionInfo]: ...
    def help(self, topic: Literal["run"] | None = None) -> list[OperationInfo] | list[OptionInfo]:
        """Lists the operations, or for "run" the options of `run_lab`."""
        return self._quick('[["help"]]' if topic is None else f'[["help",{word(topic)}]]')
