import heaplab
import pytest


@pytest.fixture
def heap():
    with heaplab.Heap() as fresh:
        yield fresh
