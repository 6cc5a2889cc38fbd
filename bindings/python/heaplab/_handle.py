"""A C handle: its lifetime, its lock, and requests in general."""

from __future__ import annotations

import json
import threading
import weakref
from collections.abc import Iterable, Mapping
from ctypes import c_void_p
from typing import TYPE_CHECKING, Any, Literal, NoReturn, TypeVar, overload

from . import _library, errors
from ._encoding import encode_as_is, encode_sanitized, word
from ._watch import Progress, Watch
from .options import RunOptions
from .results import Amount, LabStep, LabText

if TYPE_CHECKING:
    from typing_extensions import Unpack

_Self = TypeVar("_Self", bound="Handle")
_CLOSED = "this heap has been closed"
_NO_REPORT = _library.Report()
_exec_json = _library.exec_json


def _decode(answer: bytes) -> Any:
    decoded = json.loads(answer)
    if isinstance(decoded, dict) and "error" in decoded:
        raise errors.from_refusal(decoded)
    return decoded


def _only_result(answer: bytes, request: bytes) -> Any:
    (result,) = _decode(answer)
    if errors.reads_as_error(result):
        raise errors.from_result(result, request)
    return result


class Handle:
    def __init__(
        self, *, quota: Mapping[str, int | None] | None = None, progress: Progress | None = None
    ) -> None:
        """Makes an empty heap. The arguments are those of `set_quota` and `set_progress`."""
        self._lock = threading.RLock()
        self._watch = Watch()
        self._watching = False
        self._pointer: c_void_p | None = c_void_p(_library.new())
        if not self._pointer:
            raise errors.HostOutOfMemory("no memory for a new heap")
        self._free = weakref.finalize(self, _library.free, self._pointer)
        # The heap is not freed at exit, when a daemon thread may still be using it.
        self._free.atexit = False  # type: ignore[misc]
        self.set_progress(progress)
        if quota is not None:
            self.set_quota(**quota)

    def __enter__(self: _Self) -> _Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __reduce__(self) -> NoReturn:
        raise TypeError("a heap cannot be copied or pickled; replay its operations instead")

    def close(self) -> None:
        """Frees the heap. Closing it again does nothing; any other use raises `HeapClosed`."""
        with self._lock:
            self._pointer = None
            self._free()

    def run(self, operations: Iterable[Any]) -> list[Any]:
        """Runs a batch and gives one result each. A failure is the result "error: CODE"."""
        if isinstance(operations, str | bytes | Mapping):
            raise TypeError("run takes a list of operations; for a lab's text use Heap.run_lab")
        batch = operations if isinstance(operations, list | tuple) else list(operations)
        request = encode_as_is(batch)
        answer = request and self._watched(_exec_json, request)
        # The engine refuses a whole request, and runs none of it, if one value is nested too
        # deeply. Sanitized, that value fails only its own operation.
        if not answer or answer.startswith(b"{"):
            answer = self._watched(_exec_json, encode_sanitized(batch))
        results: list[Any] = _decode(answer)
        return results

    @overload
    def run_lab(
        self, text: str | bytes, *, answer: Literal["entries"] = ..., **options: Unpack[RunOptions]
    ) -> list[LabStep]: ...
    @overload
    def run_lab(
        self, text: str | bytes, *, answer: Literal["text"], **options: Unpack[RunOptions]
    ) -> list[LabText]: ...
    @overload
    def run_lab(
        self, text: str | bytes, *, answer: Literal["results"], **options: Unpack[RunOptions]
    ) -> list[Any]: ...
    def run_lab(
        self,
        text: str | bytes,
        *,
        answer: Literal["entries", "results", "text"] = "entries",
        **options: Unpack[RunOptions],
    ) -> list[Any]:
        """Runs the contents of a lab file. The options hold for this call alone.

        Raises `InvalidRequest`, and runs nothing, if a line cannot be read or an option is wrong.
        """
        data = text.encode(errors="surrogatepass") if isinstance(text, str) else text
        encoded_options = word({"answer": answer, **options}).encode()
        lines: list[Any] = _decode(
            self._watched(_library.run_lab, data, len(data), encoded_options)
        )
        return lines

    def import_snapshot(self, data: bytes, format: str = "v8") -> Amount:
        """Loads a `.heapsnapshot` into a fresh heap. "v8-earlier" then adds an earlier one."""
        answer = self._watched(_library.import_snapshot, format.encode(), data, len(data))
        amount: Amount = _decode(answer)
        return amount

    def set_quota(self, **quota: int | None) -> None:
        """Caps `objects`, `work` or `response_bytes`, for a stranger's lab. None lifts a cap."""
        with self._lock:
            _decode(_library.set_quota(self._open_pointer(), word(quota).encode()))

    def set_progress(self, progress: Progress | None) -> None:
        """Has `progress(done, total)` called during long work. If it raises, the work stops."""
        with self._lock:
            self._open_pointer()
            self._watch.progress = progress

    def _open_pointer(self) -> c_void_p:
        if self._pointer is None:
            raise errors.HeapClosed(_CLOSED)
        return self._pointer

    def _watched(self, function: Any, *arguments: object) -> bytes:
        """Calls a C function with progress reports and Ctrl-C turned on."""
        with self._lock:
            pointer = self._open_pointer()
            if self._watching:
                raise errors.InvalidRequest("a heap cannot be used by its own progress function")
            with self._watch:
                self._watching = True
                _library.set_progress(pointer, self._watch.callback, None)
                try:
                    answer: bytes = function(pointer, *arguments)
                finally:
                    self._watching = False
                    if self._pointer is not None:
                        _library.set_progress(pointer, _NO_REPORT, None)
            self._open_pointer()
            return answer

    def _quick(self, request: str) -> Any:
        """The result of one operation that never takes long, or None for true."""
        with self._lock:
            pointer = self._pointer
            if pointer is None:
                raise errors.HeapClosed(_CLOSED)
            answer = _exec_json(pointer, request.encode())
        # The usual answers are read directly, because `json.loads` would double the call's time.
        if answer == b"[true]" or answer == b"[null]":
            return None
        if answer.startswith(b'["o'):
            return answer[2:-2].decode()
        if answer[1:-1].isdigit():
            return int(answer[1:-1])
        return _only_result(answer, request.encode())

    def _long(self, *operation: object) -> Any:
        """The result of one operation that may need progress reports and Ctrl-C."""
        request = encode_sanitized([operation])
        return _only_result(self._watched(_exec_json, request), request)

    def _stored_value(self, *operation: object) -> Any:
        """The result of one quick operation that may give any string, even "error: CODE"."""
        request = encode_sanitized([operation])
        with self._lock:
            (result,) = _decode(_exec_json(self._open_pointer(), request))
            if not errors.reads_as_error(result):
                return result
            # Only a lab's entry tells a failure from a stored string, so ask again as a lab.
            (entry,) = self.run_lab(request)
        if "hint" in entry:
            raise errors.from_result(entry["result"], request)
        if entry["result"] != result:
            raise errors.from_result(result, request)
        return result
