"""Values that JSON cannot hold cost only their own operation."""

import heaplab
import pytest


def nested(depth):
    value = []
    for _ in range(depth):
        value = [value]
    return value


def cyclic():
    value = []
    value += [value, value]
    return value


STRANGE = [float("nan"), float("inf"), 8.0, b"x", "\ud800", {1}, object(), {(): 1}]
STRANGE += [nested(100), nested(100_000), cyclic()]


@pytest.mark.parametrize("value", STRANGE, ids=range(len(STRANGE)))
def test_each_place_gives_its_own_error(value):
    expected = [
        (("alloc", 8), "o1"),
        (["alloc", value], "error: invalid size"),
        (["alloc", 8, value], "error: invalid finalizer"),
        (["set_field", "o1", value, None], "error: invalid field"),
        (["set_field", "o1", "f", value], "error: unknown object"),
        (["get_global", value], "error: invalid name"),
        (["limit", value], "error: invalid limit"),
        (["configure", {"collect_every": value}], "error: invalid setting"),
        (value, "error: invalid arguments"),
        (["live"], ["o1"]),
    ]
    assert heaplab.run([operation for operation, _ in expected]) == [r for _, r in expected]
    with heaplab.Heap() as heap, pytest.raises(heaplab.InvalidSize):
        heap.alloc(value)


def test_integers_of_any_size_or_class():
    class Eight:
        def __index__(self):
            return 8

    results = heaplab.run([["alloc", 10**5000], ["alloc", -(10**5000)], ["alloc", Eight()]])
    assert results == ["error: too large", "error: invalid size", "o1"]


def test_a_lone_surrogate_is_an_unknown_operation():
    assert heaplab.run([["\udc00"], [b"live"]]) == [
        "error: unknown operation",
        "error: invalid arguments",
    ]


def test_names_stay_text(heap):
    names = ['a"b\\', "\0", "é😀", "]]", "error: no frame"]
    for name in names:
        heap.set_global(name, heap.alloc(8))
    assert sorted(heap.roots()["globals"]) == sorted(names)


def test_any_iterable_is_a_batch():
    assert heaplab.run(["alloc", 8] for _ in range(2)) == ["o1", "o2"]
    with pytest.raises(TypeError, match="run_lab"):
        heaplab.run("alloc 8")
