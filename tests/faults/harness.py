"""Runs the command whose path is in the variable HEAPLAB, each test in a folder of its own."""

import os
import resource
import subprocess
import tempfile
import unittest
from pathlib import Path

HEAPLAB = Path(os.environ["HEAPLAB"]).absolute()

# Only a stuck command waits this long.
PATIENCE_SECONDS = 300


def capped(**limits):
    """A `preexec_fn` that sets resource limits: capped(AS=10**9) sets RLIMIT_AS."""

    def cap():
        for name, most in {"CORE": 0, **limits}.items():
            resource.setrlimit(getattr(resource, f"RLIMIT_{name}"), (most, most))

    return cap


class CommandTest(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)
        self.environment = {**os.environ, "PATH": f"{HEAPLAB.parent}:{os.environ['PATH']}"}

    def save(self, name, content):
        path = self.folder / name
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return name

    def read(self, name):
        return (self.folder / name).read_bytes()

    def stand_in_for_dot(self, script):
        self.save("bin/dot", f"#!/bin/sh\n{script}\n")
        (self.folder / "bin/dot").chmod(0o755)
        self.environment["PATH"] = f"{self.folder / 'bin'}:{self.environment['PATH']}"

    def start(self, line, **options):
        """Starts a line of bash, as a user would type it."""
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        return subprocess.Popen(
            ["bash", "-c", line],
            cwd=self.folder,
            env=self.environment,
            encoding="utf-8",
            errors="replace",
            **{**pipes, **options},
        )

    def shell(self, line, **options):
        with self.start(line, **options) as process:
            try:
                out, err = process.communicate(timeout=PATIENCE_SECONDS)
            finally:
                process.kill()
        return subprocess.CompletedProcess(line, process.returncode, out, err)

    def output_of(self, line, **options):
        outcome = self.shell(line, **options)
        self.assertEqual(outcome.returncode, 0, outcome)
        return outcome.stdout
