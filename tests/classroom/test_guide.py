"""Runs the shell blocks of the instructor's guides, in order, as a reader would."""

import os
import re
import shutil
import subprocess
import unittest

from support import HEAPLAB, PATIENCE_SECONDS, REPOSITORY, temporary_folder


class Guide(unittest.TestCase):
    def test_setting_and_marking_a_homework(self):
        self.follow("classroom.md")

    def test_grading_a_collector(self):
        self.follow("grading.md")

    def follow(self, page):
        guide = (REPOSITORY / "docs" / page).read_text(encoding="utf-8")
        blocks = re.findall(r"^```sh\n(.*?)^```$", guide, re.DOTALL | re.MULTILINE)
        self.assertTrue(blocks)

        folder = temporary_folder(self)
        shutil.copytree(REPOSITORY / "examples", folder / "examples")
        path = f"{HEAPLAB.parent}{os.pathsep}{os.environ['PATH']}"
        for block in blocks:
            process = subprocess.run(
                ["bash", "-e", "-c", block],
                cwd=folder,
                env={**os.environ, "PATH": path},
                stdin=subprocess.DEVNULL,
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                encoding="utf-8",
                timeout=PATIENCE_SECONDS,
                check=False,
            )
            self.assertEqual(process.returncode, 0, f"\n{block}\n{process.stdout}")
