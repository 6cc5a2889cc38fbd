"""The shapes of results. At run time they are plain strings and dicts."""

from typing import Any, Literal, TypeAlias, TypedDict

ObjectId: TypeAlias = str
Generation: TypeAlias = Literal["nursery", "old"]


class Stats(TypedDict):
    objects: int
    bytes: int
    collections: int
    freed: int


class GenStats(TypedDict):
    young_objects: int
    young_bytes: int
    old_objects: int
    old_bytes: int
    minor_collections: int
    major_collections: int
    remembered: int


class _EveryObject(TypedDict):
    id: ObjectId
    size: int
    label: str | None
    gen: Generation
    age: int | None
    finalizer: str | None
    finalized: bool
    fields: dict[str, ObjectId]


class ObjectInfo(_EveryObject, total=False):
    source_id: int


class Amount(TypedDict):
    objects: int
    bytes: int


# {"global"}, {"frame", "local"} or {"object", "field"}
Slot: TypeAlias = dict[str, Any]


class Why(TypedDict):
    reason: Literal["reachable", "finalizer", "old", "held by old", "garbage"]
    root: Slot | None
    path: list[dict[str, str]]


class Leak(TypedDict):
    object: ObjectId
    label: str | None
    retained: Amount
    pile: Amount
    why: Why


class Roots(TypedDict):
    globals: dict[str, ObjectId]
    frames: list[dict[str, ObjectId]]


class Parameter(TypedDict):
    name: str
    kind: str
    optional: bool


class OperationInfo(TypedDict):
    name: str
    parameters: list[Parameter]
    result: str
    summary: str


class _EveryStep(TypedDict):
    line: int
    operation: Any
    result: Any
    source: str
    shown: str


class LabStep(_EveryStep, total=False):
    name: str
    predicted: str
    blank: bool
    expected: Any
    correct: bool
    steps: list[dict[str, Any]]
