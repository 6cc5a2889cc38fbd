"""Python values as JSON. One that JSON cannot hold becomes one that the engine will reject."""

import json
import operator
from collections.abc import Sequence
from typing import Any

# No operation takes a fraction anywhere, so this draws the right error from each.
_REJECTED = 0.5
_DEEPEST = 60
_HUGE = 2**64

_encode = json.JSONEncoder(
    ensure_ascii=False,
    check_circular=False,
    allow_nan=False,
    separators=(",", ":"),
    default=operator.index,
).encode
_quote = json.encoder.encode_basestring


def _is_unicode(text: str) -> bool:
    try:
        text.encode()
    except UnicodeEncodeError:
        return False
    return True


def _tame(value: Any, enclosing: tuple[int, ...] = ()) -> Any:
    if value is None or isinstance(value, bool):
        return value
    if isinstance(value, str):
        return value if _is_unicode(value) else _REJECTED
    if isinstance(value, list | tuple | dict):
        if id(value) in enclosing or len(enclosing) == _DEEPEST:
            return _REJECTED
        inside = (*enclosing, id(value))
        if isinstance(value, dict):
            return {
                key if isinstance(key, str) and _is_unicode(key) else "": _tame(item, inside)
                for key, item in value.items()
            }
        return [_tame(item, inside) for item in value]
    try:
        return max(-_HUGE, min(operator.index(value), _HUGE))
    except TypeError:
        return _REJECTED


def _tame_operation(operation: Any) -> Any:
    tamed = _tame(operation)
    if (
        isinstance(tamed, list)
        and tamed
        and isinstance(operation[0], str)
        and tamed[0] == _REJECTED
    ):
        tamed[0] = ""  # still a string, and so an unknown operation
    return tamed


def encode_as_is(operations: Sequence[Any]) -> bytes | None:
    """The quick way, or None if some value needs `encode_carefully`."""
    try:
        return _encode(operations).encode()
    except (TypeError, ValueError, RecursionError):
        return None


def encode_carefully(operations: Sequence[Any]) -> bytes:
    return _encode([_tame_operation(operation) for operation in operations]).encode()


def word(value: Any) -> str:
    """One argument. The usual ones skip the general encoder, which is slow to start."""
    if type(value) is str and value.isascii():
        return _quote(value)
    if type(value) is int and -_HUGE < value < _HUGE:
        return str(value)
    return "null" if value is None else _encode(_tame(value))
