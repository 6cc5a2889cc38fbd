"""The shapes of results. At run time they are plain strings and dicts."""

from typing import Any, Literal, TypeAlias, TypedDict

ObjectId: TypeAlias = str
Generation: TypeAlias = Literal["nursery", "old"]
# What a field may hold instead of a reference.
Value: TypeAlias = bool | int | float | str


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
    values: dict[str, Value]
    weak: dict[str, ObjectId]
    ephemerons: dict[ObjectId, ObjectId]
    source_id: int


class Amount(TypedDict):
    objects: int
    bytes: int


# Where a reference is held. Its keys are {"global"}, {"frame", "local"} or {"object", "field"}, or
# in an event {"table", "key"}.
Slot: TypeAlias = dict[str, Any]


class _EveryPathStep(TypedDict):
    object: ObjectId


class PathStep(_EveryPathStep, total=False):
    """An object on a path. A `field` leads on from it, or the ephemeron of `table` and `key`."""

    field: str
    table: ObjectId
    key: ObjectId


class Why(TypedDict):
    reason: Literal["reachable", "finalizer", "old", "held by old", "garbage"]
    root: Slot | None
    path: list[PathStep]


class Leak(TypedDict):
    object: ObjectId
    label: str | None
    retained: Amount
    pile: Amount
    why: Why


class Roots(TypedDict):
    globals: dict[str, ObjectId]
    frames: list[dict[str, ObjectId]]


class _EveryParameter(TypedDict):
    name: str
    kind: str
    optional: bool


class Parameter(_EveryParameter, total=False):
    choices: list[str]


class _EveryOption(TypedDict):
    name: str
    type: str
    default: Any
    nullable: bool
    summary: str


class OptionInfo(_EveryOption, total=False):
    least: int
    most: int
    choices: list[str]
    only_for: list[str]
    items: list["OptionInfo"]


class OperationInfo(TypedDict):
    name: str
    usage: str
    parameters: list[Parameter]
    options: list[OptionInfo]
    result: str
    summary: str


# Every event has "event", which decides its other keys. Only narrated ones have "text".
Event = TypedDict(
    "Event",
    {
        "event": str,
        "text": str,
        "object": ObjectId,
        "slot": Slot | None,
        "from": Slot | None,
        "value": Value | None,
        "previous": ObjectId | None,
        "size": int,
        "age": int,
        "frame": int,
        "kind": Literal["minor", "major"],
        "cause": Literal["explicit", "pressure", "rate"],
        "bytes": int,
        "visited": int,
        "count": int,
    },
    total=False,
)


class _EveryLine(TypedDict):
    line: int
    source: str
    shown: str


class LabText(_EveryLine, total=False):
    """What one line of a lab did, for a reader. It has a `hint` exactly when it failed."""

    hint: str
    name: str
    predicted: str
    blank: bool
    expected: Any
    correct: bool
    steps: list[Event]


class LabStep(LabText):
    """The same with the operation and its result, for a program."""

    operation: Any
    result: Any
