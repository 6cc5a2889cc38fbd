"""Times a file of requests through the command, for wide.py: as one lab, the first included."""

import resource
import subprocess
import sys
from pathlib import Path

command, path = sys.argv[1:]
lab = "[" + ",".join(line[1:-1] for line in Path(path).read_text().splitlines() if line[1:-1]) + "]"
subprocess.run([command, "run", "-"], input=lab.encode(), stdout=subprocess.DEVNULL, check=True)
usage = resource.getrusage(resource.RUSAGE_CHILDREN)
print(1000 * (usage.ru_utime + usage.ru_stime))
