"""The options of operations and of a lab's run, which methods take as keyword arguments.

`Heap.help` gives each option's range, default and meaning. The engine checks the values.
"""

from collections.abc import Sequence
from typing import Any, Literal, TypedDict


class Settings(TypedDict, total=False):
    promote_age: int
    collect_every: int | None


class RunOptions(TypedDict, total=False):
    """Those of `run_lab` besides `answer`, which also decides the type that it returns."""

    steps: int
    until_line: int
    until_collection: int
    first_line: int


class ExplainOptions(TypedDict, total=False):
    object: str
    suspects: int


class RecordOptions(TypedDict, total=False):
    watch: str


class CompareOptions(TypedDict, total=False):
    base: int
    header: int
    addresses: dict[str, int]
    table: bool


class SimulateOptions(CompareOptions, total=False):
    order: Literal["depth", "breadth"]
    to_space: int
    barrier: Literal["dijkstra", "steele", "yuasa", "none"]
    script: Sequence[Sequence[Any]]


class DrawOptions(TypedDict, total=False):
    highlight: str
    most: int
    fold_from: int


class PlotOptions(TypedDict, total=False):
    format: Literal["svg", "csv", "points"]


class QuizOptions(TypedDict, total=False):
    topic: Literal[
        "reachability",
        "frames",
        "limit",
        "finalizers",
        "generations",
        "barrier",
        "leaks",
        "mark-sweep",
        "compacting",
        "copying",
        "counting",
        "incremental",
    ]
    level: int
    seed: str | int


class Submission(TypedDict, total=False):
    """A student's `lab`, or the `problem` that kept the host from reading it."""

    name: str
    lab: str
    handout: str
    problem: str
    too_large: bool


class CheckOptions(TypedDict, total=False):
    handout: str
    submissions: Sequence[Submission]
    gradescope: bool
    more: bool


class GradeOptions(TypedDict, total=False):
    part: int
    seed: str | int
    output: str
    errors: str
    ending: Literal["exited", "timed out", "flooded"]
    exit: str
    milliseconds: int
