"""Runs the shell blocks of the instructor's guides, in order, as a reader would."""

import os
import re
import shutil
import subprocess
import unittest

from support import HEAPLAB, PATIENCE_SECONDS, REPOSITORY, temporary_folder


class Guide(unittest.TestCase):
    def test_setting_and_marking_a_homework(self):
        output = self.follow("classroom.md")
        self.assertIn("Full marks: 1 of 2 submissions.", output)

    def test_grading_a_collector(self):
        self.assertIn("Part 1 failed", self.follow("grading.md"))

    def follow(self, page):
        """Goes through the page twice, so that each command meets its own earlier output."""
        guide = (REPOSITORY / "docs" / page).read_text(encoding="utf-8")
        blocks = re.findall(r"^```sh\n(.*?)^```$", guide, re.DOTALL | re.MULTILINE)
        self.assertTrue(blocks)

        folder = temporary_folder(self)
        shutil.copytree(REPOSITORY / "examples", folder / "examples")
        path = f"{HEAPLAB.parent}{os.pathsep}{os.environ['PATH']}"
        output = ""
        for block in blocks * 2:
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
            # An `|| echo` would hide a refusal.
            self.assertNotIn("heaplab: ", process.stdout)
            output += process.stdout
        return output
