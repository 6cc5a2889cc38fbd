"""How much memory the command needs, measured by capping its address space."""

import json
import os

from harness import CommandTest, capped

MB = 2**20
SHEET = "alloc 8 as A\ncollect => ?\n"
LAB = "alloc 8 as A\ncollect => [A]\n"
CHECK = "heaplab check --json --handout sheet.lab"


class MemoryTest(CommandTest):
    def setUp(self):
        super().setUp()
        self.save("sheet.lab", SHEET)
        self.save("ada.lab", LAB)

    def within(self, size, line):
        return self.shell(f"ulimit -v {size // 1024}; {line}", preexec_fn=capped())

    def memory_for(self, line):
        """The least in which the line succeeds, to a quarter of a megabyte."""
        too_little, enough = 0, 256 * MB
        self.assertEqual(self.within(enough, line).returncode, 0)
        while enough - too_little > MB // 4:
            middle = (too_little + enough) // 2
            fits = self.within(middle, line).returncode == 0
            too_little, enough = (too_little, middle) if fits else (middle, enough)
        return enough


class Run(MemoryTest):
    def test_many_long_entries_take_no_more_memory_than_one_besides_their_text(self):
        entries = "chain 30 8\ncollect\n"
        one = self.memory_for(f"heaplab run --steps {self.save('one.lab', entries)}")
        # The engine's answer, a megabyte here, grows by doubling.
        many = self.save("many.lab", entries * 200)
        outcome = self.within(one + 4 * MB, f"heaplab run --steps {many}")
        self.assertEqual(outcome.returncode, 0, outcome.stderr)
        self.assertIn("[o5971..o6000]", outcome.stdout)


class Check(MemoryTest):
    def statuses(self, extra, line):
        outcome = self.within(self.memory_for(f"{CHECK} ada.lab") + extra, line)
        self.assertEqual(outcome.stderr, "")
        return [row["status"] for row in json.loads(outcome.stdout)["submissions"]]

    def test_oversized_files_take_no_memory(self):
        for number in range(100):
            os.truncate(self.folder / self.save(f"in/{number}", ""), 3_900_000)
            self.save(f"sheets/{number}", SHEET)
        for line in CHECK, CHECK.replace("sheet.lab", "sheets"):
            self.assertEqual(self.statuses(2 * MB, f"{line} in/*"), ["too large"] * 100)

    def test_an_oversized_file_is_not_read(self):
        self.save("big.lab", "#" * MB)
        unread = self.shell(f"{{ {CHECK} - > /dev/null; wc -c; }} < big.lab").stdout
        self.assertEqual(int(unread), MB)

    def test_files_with_no_size_cost_only_their_rows(self):
        line = f"mkfifo pipe; {CHECK} - pipe /dev/zero ada.lab < /dev/zero"
        self.assertEqual(
            self.statuses(2 * MB, line), ["too large", "unreadable", "unreadable", "marked"]
        )

    def test_it_does_not_grow_with_the_total_of_the_files(self):
        self.save("long.lab", LAB + "#" * 250_000)
        for line in CHECK, "heaplab check --json":
            self.assertEqual(self.statuses(44 * MB, line + " long.lab" * 200), ["marked"] * 200)


class Shortage(MemoryTest):
    def test_however_little_there_is_the_command_never_aborts(self):
        line = f"{CHECK} ada.lab"
        enough = self.memory_for(line)
        # At the low end it is the system's loader that gives up, before the command runs.
        for size in range(enough - MB, enough, 16 * 1024):
            with self.subTest(size):
                outcome = self.within(size, line)
                self.assertNotEqual(outcome.returncode, -6, outcome.stderr)
                self.assertNotIn("terminate called", outcome.stderr)
