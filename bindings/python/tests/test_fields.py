"""What a field holds besides a reference, and ephemerons."""

import math
import random
import struct
import sys
import typing

import heaplab
import pytest

EXACT = [True, False, 0, 1, -1, 2**53 + 1, 2**64 - 1, -(2**63), 2**64 + 1, -(10**308)]
EXACT += [8.0, -0.0, 0.1, 0.5, 1e22, 5e-324, sys.float_info.max]
EXACT += ["", "o1", "old", 'o"\\\n', "8", "true", "null", "\0", "é😀", "x" * 5000]
EXACT += ["error: object freed", "error: too large", "error: ", 'error: "\\']


@pytest.mark.parametrize("value", EXACT, ids=range(len(EXACT)))
def test_a_value_comes_back_exactly(heap, value):
    box = heap.alloc(8)
    heap.set_value(box, "method", value)
    _, in_batch = heap.run([["set_value", box, "batch", value], ["get_value", box, "method"]])
    found = [in_batch, heap.get_value(box, "batch"), *heap.inspect(box)["values"].values()]
    # Unlike ==, repr tells True from 1, 8.0 from 8 and -0.0 from 0.0.
    assert list(map(repr, found)) == [repr(value)] * 4
    assert heap.get_field(box, "method") is None


def test_any_finite_float_comes_back_exactly(heap):
    box = heap.alloc(8)
    for number in filter(math.isfinite, struct.unpack("2000d", random.Random(1).randbytes(16_000))):
        heap.set_value(box, "x", number)
        assert repr(heap.get_value(box, "x")) == repr(number)


INVALID = [None, [], {}, math.nan, math.inf, "\ud800", b"x", 1j, object(), 10**309, -(10**5000)]


@pytest.mark.parametrize("value", INVALID, ids=range(len(INVALID)))
def test_an_invalid_value_leaves_the_field_alone(heap, value):
    box = heap.alloc(8)
    heap.set_value(box, "x", 1)
    with pytest.raises(heaplab.InvalidValue):
        heap.set_value(box, "x", value)
    results = heap.run([["set_value", box, "x", value], ["get_value", box, "x"]])
    assert results == ["error: invalid value", 1]


def test_get_value_raises_real_failures(heap):
    heap.run_lab('alloc 8 as A\nset_value A x 1\nset_value A error "error: object freed"')
    assert heap.get_value("o1", "unset") is None
    with pytest.raises(heaplab.InvalidField):
        heap.get_value("o1", "")
    with pytest.raises(heaplab.UnknownObject):
        heap.get_value("A", "x")
    heap.collect()
    with pytest.raises(heaplab.ObjectFreed):
        heap.get_value("o1", "error")


def test_a_quota_is_not_taken_for_a_value(heap):
    box = heap.alloc(8)
    heap.set_value(box, "long", "x" * 5000)
    heap.set_value(box, "short", "error: too large")
    heap.set_quota(response_bytes=1000, work=0)
    with pytest.raises(heaplab.TooLarge):
        heap.get_value(box, "long")
    assert heap.get_value(box, "short") == "error: too large"


def test_weak_references_and_ephemerons(heap):
    table, key, value = (heap.alloc(8) for _ in range(3))
    heap.set_global("table", table)
    heap.set_global("key", key)
    heap.trace(True)
    heap.set_value(table, "size", 1)
    heap.set_weak(table, "last", key)
    heap.set_ephemeron(table, key, value)
    assert heap.collect() == []
    assert (heap.get_field(table, "last"), heap.get_ephemeron(table, key)) == (key, value)
    info = heap.inspect(table)
    assert (info["fields"], info["weak"], info["ephemerons"]) == ({}, {"last": key}, {key: value})
    first, last = heap.why(value)["path"]
    assert (first["table"], first["key"], last) == (table, key, {"object": value})

    heap.set_global("key", None)
    assert heap.collect() == [key, value]
    assert heap.get_field(table, "last") is None
    events = heap.narrate()
    (removal,) = [event for event in events if event["event"] == "remove_ephemeron"]
    assert (removal["slot"], removal["value"]) == ({"table": table, "key": key}, value)
    assert all(
        each.keys() <= typing.get_type_hints(heaplab.results.Event).keys() for each in events
    )
