import inspect
import json
import re
from pathlib import Path

import heaplab
import pytest

ROOT = Path(__file__).parents[3]
CASES = [
    pytest.param(case["steps"], id=case["name"])
    for file in sorted((ROOT / "tests/conformance/cases").glob("*.json"))
    for case in json.loads(file.read_text())
]
OPERATIONS = {operation["name"]: operation for operation in heaplab.run([["help"]])[0]}


def call_method(heap, name, *arguments):
    """What the typed method gives, as the result that a batch would give."""
    kinds = [parameter["kind"] for parameter in OPERATIONS[name]["parameters"]]
    has_options = kinds[len(arguments) - 1 : len(arguments)] == ["options"]
    positional, options = (arguments[:-1], arguments[-1]) if has_options else (arguments, {})
    try:
        result = getattr(heap, name)(*positional, **options)
    except heaplab.HeapError as error:
        return f"error: {error.code}"
    return True if OPERATIONS[name]["result"] == "true" else result


def fits_a_method(operation):
    if not isinstance(operation, list) or not operation or str(operation[0]) not in OPERATIONS:
        return False
    parameters, arguments = OPERATIONS[operation[0]]["parameters"], operation[1:]
    required = sum(not parameter["optional"] for parameter in parameters)
    return required <= len(arguments) <= len(parameters) and all(
        isinstance(argument, dict)
        for parameter, argument in zip(parameters, arguments, strict=False)
        if parameter["kind"] == "options"
    )


@pytest.mark.parametrize("steps", CASES)
def test_batch(steps):
    operations, results = zip(*steps, strict=True)
    assert json.dumps(heaplab.run(operations)) == json.dumps(results)


@pytest.mark.parametrize("steps", CASES)
def test_methods(heap, steps):
    for operation, expected in steps:
        if fits_a_method(operation):
            assert call_method(heap, *operation) == expected, operation
        else:
            assert heap.run([operation]) == [expected]


@pytest.mark.parametrize("name", OPERATIONS)
def test_every_operation_has_a_documented_method(name):
    method = getattr(heaplab.Heap, name)
    assert method.__doc__
    declared = [p["name"] for p in OPERATIONS[name]["parameters"]]
    assert list(inspect.signature(method).parameters)[1:] == declared


def test_the_guide(monkeypatch):
    monkeypatch.chdir(ROOT)
    examples = re.findall(r"```python\n(.*?)```", (ROOT / "docs/python.md").read_text(), re.S)
    assert examples
    for example in examples:
        exec(example, {})
