"""Costs that no quota counts. Each cap is many times what the job needs, and far below what a
quadratic or wasteful way of doing it takes."""

import json
import os
import resource
import subprocess
import unittest


def run_capped(*arguments, lab, megabytes=1000, seconds=4):
    def cap():
        resource.setrlimit(resource.RLIMIT_AS, (megabytes * 10**6,) * 2)
        resource.setrlimit(resource.RLIMIT_CPU, (seconds, seconds))

    command = [os.environ["HEAPLAB"], *arguments, "-"]
    return subprocess.run(
        command, input=lab, capture_output=True, text=True, preexec_fn=cap, check=True
    ).stdout


class Growth(unittest.TestCase):
    def test_very_many_roots_are_explained(self):
        for root in "set_global g{} o1", "push_frame\nset_local x o1":
            with self.subTest(root):
                lab = "alloc 2000\n" + "\n".join(root.format(at) for at in range(150_000))
                report = json.loads(run_capped("explain", "--json", lab=lab))
                self.assertEqual(report["suspects"][0]["references_to_clear"], 150_000)

    def test_a_wide_object_is_neither_searched_nor_read_once_cleared(self):
        names = [f"f{at}" for at in range(150_000)]
        lab = ["alloc 8", *(f"set_field o1 {name} o1" for name in names)]
        lab += [f"set_field o1 {name} null" for name in names[:-1]] + ["inspect o1"] * len(names)
        last = run_capped("run", "--json", lab="\n".join(lab)).rpartition('"fields":')[2]
        self.assertEqual(last.strip(), '{"f149999":"o1"}}]')

    def test_a_heap_that_fills_the_host_can_be_collected(self):
        # The heap's tables grow by halves, so these leave it different amounts to spare.
        for megabytes in 130, 145, 160, 175, 190:
            for collection in "collect", "minor":
                with self.subTest(megabytes=megabytes, collection=collection):
                    lab = f"chain 100000000 8\n{collection}\nstats"
                    chain, freed, stats = run_capped(
                        "run", lab=lab, megabytes=megabytes
                    ).splitlines()[:3]
                    self.assertIn("error: host out of memory", chain)
                    self.assertRegex(freed, r"\[o1\.\.o\d{7}\]")
                    self.assertIn("objects: 0", stats)
