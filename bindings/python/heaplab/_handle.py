"""A C handle: its lifetime, its lock, and requests in general."""

import json
import threading
import weakref
from collections.abc import Iterable, Mapping
from ctypes import c_void_p
from typing import Any, NoReturn, TypeVar

from . import _library, errors
from ._encoding import encode_as_is, encode_carefully, word
from ._watch import Progress, Watch
from .results import Amount, LabStep

_Self = TypeVar("_Self", bound="Handle")
_CLOSED = "this heap has been closed"
_NO_REPORT = _library.Report()
_exec_json = _library.exec_json


def _decode(answer: bytes) -> Any:
    decoded = json.loads(answer)
    if isinstance(decoded, dict) and "error" in decoded:
        raise errors.from_refusal(decoded)
    return decoded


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
        # A daemon thread may still be using the heap at exit.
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
        # A refused request has run nothing. One nested too deeply is worth another try.
        if not answer or answer.startswith(b"{"):
            answer = self._watched(_exec_json, encode_carefully(batch))
        results: list[Any] = _decode(answer)
        return results

    def run_lab(self, text: str | bytes) -> list[LabStep]:
        """Runs the contents of a lab file. Raises `InvalidRequest` if a line cannot be read."""
        data = text.encode(errors="surrogatepass") if isinstance(text, str) else text
        steps: list[LabStep] = _decode(self._watched(_library.exec_lab, data, len(data)))
        return steps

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
        """The result of one operation that never takes long."""
        with self._lock:
            pointer = self._pointer
            if pointer is None:
                raise errors.HeapClosed(_CLOSED)
            answer = _exec_json(pointer, request.encode())
        if answer == b"[true]" or answer == b"[null]":
            return None
        if answer.startswith(b'["o'):
            return answer[2:-2].decode()
        if answer[1:-1].isdigit():
            return int(answer[1:-1])
        return self._result(answer, request)

    def _long(self, *operation: object) -> Any:
        """The result of one operation that may need progress reports and Ctrl-C."""
        request = f"[[{','.join(map(word, operation))}]]"
        return self._result(self._watched(_exec_json, request.encode()), request)

    @staticmethod
    def _result(answer: bytes, request: str) -> Any:
        (result,) = _decode(answer)
        if isinstance(result, str) and result.startswith("error: "):
            raise errors.from_result(result, request)
        return result
