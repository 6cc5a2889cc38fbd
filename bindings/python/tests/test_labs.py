"""A run's options, and hints."""

import heaplab
import pytest

LAB = "alloc 8 as A\ncollect\ngen A"


def test_options_hold_for_one_run(heap):
    (line,) = heap.run_lab(LAB, steps=5, first_line=10, until_line=10)
    assert (line["line"], line["steps"][0]["event"]) == (10, "alloc")
    lines = heap.run_lab(LAB)
    assert [(line["line"], "steps" in line) for line in lines] == [
        (1, False),
        (2, False),
        (3, False),
    ]


def test_a_run_can_stop_at_a_collection(heap):
    results = heap.run_lab(LAB, until_line=2, until_collection=1, answer="results")
    assert results == ["o1", "error: interrupted"]
    assert heap.live() == ["o1"]


@pytest.mark.parametrize("answer", ["entries", "text"])
def test_only_a_failed_line_has_a_hint(heap, answer):
    lines = heap.run_lab(LAB, answer=answer)
    assert ["hint" in line for line in lines] == [False, False, True]
    assert ("result" in lines[0]) == (answer == "entries")


@pytest.mark.parametrize(
    "options",
    [
        {"steps": 0},
        {"steps": float("nan")},
        {"step": 1},
        {"answer": "\ud800"},
        {"until_collection": 1},
    ],
)
def test_a_bad_option_refuses_the_run(heap, options):
    with pytest.raises(heaplab.InvalidRequest):
        heap.run_lab(LAB, **options)
    assert heap.alloc(8) == "o1"


def test_record_takes_no_option_of_a_run(heap):
    heap.record(True, watch="A")
    with pytest.raises(heaplab.InvalidSetting):
        heap.record(True, steps=5)
