"""HeapLab: a simulated managed heap for teaching garbage collection."""

from collections.abc import Iterable
from typing import Any

from . import _library
from ._heap import Heap
from .errors import (
    HeapClosed,
    HeapError,
    HostOutOfMemory,
    InternalError,
    Interrupted,
    InvalidArgument,
    InvalidCount,
    InvalidField,
    InvalidFinalizer,
    InvalidLimit,
    InvalidName,
    InvalidRequest,
    InvalidSetting,
    InvalidSize,
    InvalidValue,
    NoFrame,
    ObjectFreed,
    OutOfMemory,
    TooLarge,
    UnknownObject,
)
from .results import GenStats, LabStep, ObjectId, ObjectInfo, Roots, Stats, Value

__version__: str = _library.version().decode()

__all__ = [
    "GenStats",
    "Heap",
    "HeapClosed",
    "HeapError",
    "HostOutOfMemory",
    "InternalError",
    "Interrupted",
    "InvalidArgument",
    "InvalidCount",
    "InvalidField",
    "InvalidFinalizer",
    "InvalidLimit",
    "InvalidName",
    "InvalidRequest",
    "InvalidSetting",
    "InvalidSize",
    "InvalidValue",
    "LabStep",
    "NoFrame",
    "ObjectFreed",
    "ObjectId",
    "ObjectInfo",
    "OutOfMemory",
    "Roots",
    "Stats",
    "TooLarge",
    "UnknownObject",
    "Value",
    "run",
]


def run(operations: Iterable[Any]) -> list[Any]:
    """Runs operations on a fresh heap and gives one result each. Errors are results too."""
    with Heap() as heap:
        return heap.run(operations)
