"""What `Heap`'s methods raise. Batches and labs give errors as results instead."""

from typing import Any, ClassVar


class HeapError(Exception):
    """The base of HeapLab's exceptions. `code` is the engine's name for the failure."""

    code: ClassVar[str] = ""


class InvalidArgument(HeapError, ValueError):
    """An argument of the wrong type or range."""

    code = "invalid arguments"


class InvalidSize(InvalidArgument):
    code = "invalid size"


class InvalidCount(InvalidArgument):
    code = "invalid count"


class InvalidLimit(InvalidArgument):
    code = "invalid limit"


class InvalidFinalizer(InvalidArgument):
    code = "invalid finalizer"


class InvalidField(InvalidArgument):
    code = "invalid field"


class InvalidValue(InvalidArgument):
    code = "invalid value"


class InvalidName(InvalidArgument):
    code = "invalid name"


class InvalidSetting(InvalidArgument):
    code = "invalid setting"


class UnknownObject(HeapError, LookupError):
    """No object has ever had this id."""

    code = "unknown object"


class ObjectFreed(HeapError, LookupError):
    """The object has been collected."""

    code = "object freed"


class NoFrame(HeapError):
    code = "no frame"


class OutOfMemory(HeapError):
    """The simulated limit is reached."""

    code = "out of memory"


class HostOutOfMemory(HeapError, MemoryError):
    """The real machine is out of memory. The heap is still usable."""

    code = "host out of memory"


class InternalError(HeapError):
    """A bug in HeapLab."""

    code = "internal error"


class TooLarge(HeapError):
    """Past a stated limit or a quota."""

    code = "too large"


class Interrupted(HeapError):
    """For a progress function to raise, to cancel the work."""

    code = "interrupted"


class HeapClosed(HeapError, ValueError):
    code = "closed"


class InvalidRequest(HeapError, ValueError):
    """A lab, batch or quota was refused whole, and nothing ran."""

    code = "invalid request"

    def __init__(self, message: str, line: int | None = None, column: int | None = None) -> None:
        super().__init__(message if line is None else f"line {line}, column {column}: {message}")
        self.message = message
        self.line = line
        self.column = column


_BY_RESULT = {
    f"error: {kind.code}": kind
    for kind in HeapError.__subclasses__() + InvalidArgument.__subclasses__()
}


def reads_as_error(result: object) -> bool:
    return isinstance(result, str) and result.startswith("error: ")


def from_result(result: str, request: bytes) -> HeapError:
    return _BY_RESULT.get(result, HeapError)(
        f"{result.removeprefix('error: ')} in {request.decode()[1:-1][:200]}"
    )


def from_refusal(refusal: dict[str, Any]) -> HeapError:
    if refusal["error"] != InvalidRequest.code:
        return _BY_RESULT[f"error: {refusal['error']}"](refusal["message"])
    return InvalidRequest(refusal["message"], refusal.get("line"), refusal.get("column"))
