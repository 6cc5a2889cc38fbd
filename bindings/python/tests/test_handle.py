import copy
import os
import signal
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import heaplab
import pytest


def churn_for_ages(heap):
    heap.set_global("holder", heap.alloc(8))
    heap.limit(1000)
    heap.churn(10**10, 8, 3, "holder", "slot")


def test_use_after_close(heap):
    heap.close()
    heap.close()
    for use in (
        heap.stats,
        heap.collect,
        heap.set_quota,
        lambda: heap.run([]),
        lambda: heap.run_lab(""),
    ):
        with pytest.raises(heaplab.HeapClosed):
            use()


def test_a_copy_cannot_share_the_handle(heap):
    with pytest.raises(TypeError):
        copy.copy(heap)


def test_an_unreadable_lab(heap):
    with pytest.raises(heaplab.InvalidRequest, match='did you mean "collect"') as caught:
        heap.run_lab("alloc 8\n colect")
    assert (caught.value.line, caught.value.column) == (2, 2)
    assert heap.live() == []


def test_quotas():
    with heaplab.Heap(quota={"objects": 10}) as heap:
        with pytest.raises(heaplab.TooLarge):
            heap.chain(11, 8)
        with pytest.raises(heaplab.InvalidRequest, match="unknown quota"):
            heap.set_quota(object=1)
        heap.set_quota(objects=None)
        assert heap.alloc(8) == "o11"


def test_progress_can_cancel(heap):
    reports = []

    def report(done, total):
        reports.append((done, total))
        if len(reports) == 3:
            raise heaplab.Interrupted
        return True  # as tqdm's update does, meaning nothing

    heap.set_progress(report)
    with pytest.raises(heaplab.Interrupted):
        churn_for_ages(heap)
    assert 0 < reports[0][0] < reports[2][0] < reports[2][1] == 10**10


@pytest.mark.parametrize(
    ("misuse", "error"),
    [
        (lambda heap: 1 / 0, ZeroDivisionError),
        (heaplab.Heap.close, heaplab.HeapClosed),
        (heaplab.Heap.stats, heaplab.InvalidRequest),
        (heaplab.Heap.collect, heaplab.InvalidRequest),
    ],
)
def test_trouble_in_the_progress_function_reaches_the_caller(heap, misuse, error):
    heap.set_progress(lambda done, total: misuse(heap))
    with pytest.raises(error):
        churn_for_ages(heap)


def test_ctrl_c_stops_churn_and_keeps_the_heap(heap):
    # A background job starts with SIGINT ignored.
    signal.signal(signal.SIGINT, signal.default_int_handler)

    def press_ctrl_c_once_work_has_begun(done, total):
        heap.set_progress(None)
        threading.Thread(target=os.kill, args=[os.getpid(), signal.SIGINT]).start()

    heap.set_progress(press_ctrl_c_once_work_has_begun)
    with pytest.raises(KeyboardInterrupt):
        churn_for_ages(heap)
    assert heap.stats()["freed"] > 0
    assert signal.getsignal(signal.SIGINT) is signal.default_int_handler


def test_threads_share_a_heap(heap):
    def work(number):
        for _ in range(500):
            head = heap.chain(3, 8)
            heap.set_global(f"g{number}", head)
            assert heap.get_global(f"g{number}") == head

    with ThreadPoolExecutor(8) as pool:
        list(pool.map(work, range(8)))
    assert len(heap.collect()) == 8 * 499 * 3


def test_a_snapshot(heap):
    with pytest.raises(heaplab.InvalidRequest, match="not a V8 heap snapshot"):
        heap.import_snapshot(b"[]")
    snapshot = Path(__file__).parents[3] / "tests/explain/tiny-snapshot.json"
    assert heap.import_snapshot(snapshot.read_bytes()) == {"objects": 8, "bytes": 280}


def test_jupyter_shows_the_picture(heap):
    heap.label(heap.alloc(8), "<Node>")
    assert "&lt;Node&gt;" in heap._repr_mimebundle_(include=None)["image/svg+xml"]


def test_the_command():
    command = [sys.executable, "-m", "heaplab", "run", "--json", "-"]
    assert subprocess.check_output(command, input="alloc 8", text=True) == '["o1"]\n'
