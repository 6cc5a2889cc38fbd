"""Times a file of requests through the Python package, for wide.py."""

import gc
import json
import sys
import time
from pathlib import Path

import heaplab

setup, *requests = [
    json.loads(line or "null") for line in Path(sys.argv[1]).read_text().splitlines()
]
gc.freeze()
heap = heaplab.Heap()
heap.run(setup)
start = time.process_time()
for request in requests:
    if request is None:
        heap.close()
        heap = heaplab.Heap()
    else:
        heap.run(request)
print(1000 * (time.process_time() - start))
