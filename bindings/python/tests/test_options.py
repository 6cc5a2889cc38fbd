"""The types of each method's options agree with the engine's table."""

import typing
from collections.abc import Sequence

import heaplab
import pytest
from typing_extensions import Unpack

OPERATIONS, RUN_OPTIONS = heaplab.run([["help"], ["help", "run"]])
TYPES = {"integer": {int}, "boolean": {bool}, "text": {str}, "object": {str}, "seed": {str, int}}
TYPES |= {"choice": {typing.Literal}, "map": {dict}, "list": {Sequence}}


def keyword_types(method):
    """The options that a method takes as `**keywords`."""
    hints = typing.get_type_hints(method, localns={"Unpack": Unpack}).values()
    unpacked = [typing.get_args(hint)[0] for hint in hints if typing.get_origin(hint) is Unpack]
    return typing.get_type_hints(unpacked[0]) if unpacked else {}


def assert_agree(types, options):
    assert sorted(types) == sorted(option["name"] for option in options)
    for option in options:
        hint = types[option["name"]]
        is_union = typing.get_origin(hint) in (typing.Union, type(int | str))
        members = typing.get_args(hint) if is_union else [hint]
        expected = TYPES[option["type"]] | ({type(None)} if option["nullable"] else set())
        assert {typing.get_origin(member) or member for member in members} == expected, option
        if "choices" in option:
            assert sorted(typing.get_args(members[0])) == sorted(option["choices"]), option
        if "items" in option:
            (item,) = typing.get_args(members[0])
            assert_agree(typing.get_type_hints(item), option["items"])


@pytest.mark.parametrize("operation", OPERATIONS, ids=lambda operation: operation["name"])
def test_an_operations_options(operation):
    assert_agree(keyword_types(getattr(heaplab.Heap, operation["name"])), operation["options"])


def test_a_runs_options():
    run_lab = heaplab.Heap.run_lab
    answer = typing.get_type_hints(run_lab, localns={"Unpack": Unpack})["answer"]
    assert_agree({**keyword_types(run_lab), "answer": answer}, RUN_OPTIONS)


def test_the_answer_to_help_has_only_declared_keys(heap):
    def declared(shape):
        return typing.get_type_hints(shape).keys()

    assert heap.help("run") == RUN_OPTIONS
    for operation in heap.help():
        assert operation.keys() == declared(heaplab.results.OperationInfo)
        assert all(
            each.keys() <= declared(heaplab.results.Parameter) for each in operation["parameters"]
        )
        assert all(
            each.keys() <= declared(heaplab.results.OptionInfo) for each in operation["options"]
        )
