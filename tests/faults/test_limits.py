"""Every stated limit, met by the command with 1 GB of address space and little processor time."""

import json
import subprocess
import tempfile
import unittest
from pathlib import Path

from harness import HEAPLAB, capped


def heaplab(*arguments, lab="", seconds=5):
    cap = capped(AS=10**9, CPU=seconds)
    command = [HEAPLAB, *arguments]
    return subprocess.run(command, input=lab, capture_output=True, text=True, preexec_fn=cap)


def results(lab, seconds=5):
    return json.loads(heaplab("run", "--json", "-", lab=lab, seconds=seconds).stdout)


class Limits(unittest.TestCase):
    def test_the_lab_goes_on_when_the_host_is_full(self):
        for loop in "chain 100000000 8", "churn 10000000000 8 3 g f":
            with self.subTest(loop):
                lab = f"alloc 8\nset_global g o1\n{loop}\nlimit 100\nalloc 8\nstats"
                answers = results(lab, seconds=60)
                self.assertEqual(answers[2], "error: host out of memory")
                self.assertRegex(answers[4], r"^o\d+$")
                self.assertLessEqual(answers[5]["objects"], 3)

    def test_numbers_past_a_limit_are_refused(self):
        lab = f"""alloc 8
            set_global g o1
            alloc {2**53}
            alloc {2**53 - 1}
            limit {2**53}
            chain {10**8 + 1} 8
            churn {10**10 + 1} 8 1 g f
            churn 1 8 {10**10 + 1} g f
            alloc {"9" * 4000}"""
        self.assertEqual(results(lab)[2:], ["error: too large"] * 7)

    def test_deep_nesting_is_refused(self):
        for start in "", "stats => ", "configure {a: ":
            with self.subTest(start):
                outcome = heaplab("run", "-", lab=start + "[" * 5_000_000)
                self.assertEqual(outcome.returncode, 2)
                self.assertIn("64", outcome.stderr[:200])

    def test_huge_files_are_refused_unread(self):
        cases = [
            ("run", "a.lab", 2**30 + 1, "1 GiB"),
            ("explain", "a.heapsnapshot", 2**34 + 1, "16 GiB"),
            ("explain", "b.heapsnapshot", 2**31, "memory"),
        ]
        for subcommand, name, size, cause in cases:
            with self.subTest(name), tempfile.TemporaryDirectory() as folder:
                path = Path(folder, name)
                with path.open("wb") as sparse:
                    sparse.truncate(size)
                outcome = heaplab(subcommand, path)
                self.assertEqual(outcome.returncode, 2)
                self.assertIn(cause, outcome.stderr)

    def test_marking_stops_at_its_quotas(self):
        start = "alloc 8 => o1\nset_global g o1\n"
        big = "chain 900000 8\nset_global h o2"
        labs = ["chain 100000000 8", "limit 64\nchurn 10000000000 8 3 g f"]
        for operation in (
            "live",
            "collect",
            "draw",
            "simulate copying {addresses: {}}",
            "label o1 A\nwhy o1",
        ):
            labs.append(big + f"\n{operation}" * 9999)
        for lab in labs:
            with self.subTest(lab[:50]):
                outcome = heaplab("check", "-", lab=start + lab, seconds=30)
                self.assertEqual(outcome.returncode, 2)
                self.assertIn("too large", outcome.stderr)
