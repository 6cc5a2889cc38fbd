"""Python values as JSON. One that JSON cannot hold becomes one that the engine will reject."""

import json
import math
import operator
from collections.abc import Sequence
from typing import Any

# No parameter or option accepts a list of null, so each answers it with its own error.
_REJECTED = [None]
# Leaves room, within the engine's 64 levels, for the request around a value and _REJECTED in it.
_DEEPEST = 60
# Python refuses to print very long integers. The engine rejects all from this one on alike.
_PAST_ANY_DOUBLE = 10**309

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


def _sanitize(value: Any, enclosing: tuple[int, ...] = ()) -> Any:
    """A copy that JSON can hold. `enclosing` identifies the containers around it."""
    if value is None or isinstance(value, bool):
        return value
    if isinstance(value, str):
        return value if _is_unicode(value) else _REJECTED
    if isinstance(value, float):
        return value if math.isfinite(value) else _REJECTED
    if isinstance(value, list | tuple | dict):
        if id(value) in enclosing or len(enclosing) == _DEEPEST:
            return _REJECTED
        inside = (*enclosing, id(value))
        if isinstance(value, dict):
            return {
                key if isinstance(key, str) and _is_unicode(key) else "": _sanitize(item, inside)
                for key, item in value.items()
            }
        return [_sanitize(item, inside) for item in value]
    try:
        return max(-_PAST_ANY_DOUBLE, min(operator.index(value), _PAST_ANY_DOUBLE))
    except TypeError:
        return _REJECTED


def _sanitize_operation(operation: Any) -> Any:
    words = _sanitize(operation)
    if (
        isinstance(words, list)
        and words
        and words[0] is _REJECTED
        and isinstance(operation[0], str)
    ):
        words[0] = ""  # the name stays a string, so the error is "unknown operation"
    return words


def encode_as_is(operations: Sequence[Any]) -> bytes | None:
    """The request, or None if some value needs `encode_sanitized`, which is slower."""
    try:
        return _encode(operations).encode()
    except (TypeError, ValueError, RecursionError):
        return None


def encode_sanitized(operations: Sequence[Any]) -> bytes:
    """The request, with each value that JSON cannot hold replaced."""
    return _encode([_sanitize_operation(operation) for operation in operations]).encode()


def word(value: Any) -> str:
    """One argument as JSON.

    Quick methods build their requests from these, because `json` sets up an encoder at every call,
    which makes such a method take 1.7 times as long.
    """
    if type(value) is str and value.isascii():
        return _quote(value)
    if type(value) is int and value.bit_length() <= 64:
        return str(value)
    return "null" if value is None else _encode(_sanitize(value))
