"""The programs that the command starts end with it, and no others do."""

import os
import signal
import sys
import time
import unittest
from pathlib import Path

from harness import PATIENCE_SECONDS, CommandTest, capped

# Starts a child, and a grandchild in a session of its own. Then it tells the test the three ids.
FAMILY = """\
sleep 600 & child=$!
daemon=$(setsid sh -c 'sleep 600 > /dev/null 2>&1 & echo $!')
echo $$ $child $daemon > started
wait
"""
COMMANDS = ("heaplab draw a.lab -o a.svg", "heaplab grade --timeout 3600 -- dot")


def is_running(process):
    try:
        return Path(f"/proc/{process}/stat").read_text().rpartition(") ")[2][0] != "Z"
    except (FileNotFoundError, ProcessLookupError):
        return False


def running(processes):
    return [process for process in processes if is_running(process)]


@unittest.skipUnless(sys.platform == "linux", "reads /proc, and only Linux finds daemons")
class Signals(CommandTest):
    def setUp(self):
        super().setUp()
        self.save("a.lab", "alloc 8")
        self.stand_in_for_dot(FAMILY)
        os.mkfifo(self.folder / "started")

    def start_family(self, command):
        def prepare():
            capped()()
            for number in signal.SIGHUP, signal.SIGINT, signal.SIGQUIT:
                signal.signal(number, signal.SIG_DFL)

        process = self.start(f"exec {command}", preexec_fn=prepare, start_new_session=True)
        self.addCleanup(process.__exit__, None, None, None)
        self.addCleanup(process.kill)
        family = [int(word) for word in self.read("started").split()]
        self.addCleanup(lambda: [os.kill(each, signal.SIGKILL) for each in running(family)])
        self.assertEqual(len(running(family)), 3)
        return process, family

    def test_the_children_have_gone_when_the_command_ends(self):
        for command in COMMANDS:
            for number in signal.SIGTERM, signal.SIGHUP, signal.SIGQUIT, signal.SIGINT:
                with self.subTest(command, signal=number.name):
                    process, family = self.start_family(command)
                    process.send_signal(number)
                    status = process.wait(PATIENCE_SECONDS)
                    self.assertEqual(running(family), [])
                    self.assertEqual(status, 130 if number == signal.SIGINT else -number)
                    self.assertFalse((self.folder / "a.svg").exists())

    def test_they_follow_it_even_when_its_whole_group_is_killed(self):
        for command in COMMANDS:
            with self.subTest(command):
                process, family = self.start_family(command)
                os.killpg(process.pid, signal.SIGKILL)
                stuck = time.monotonic() + PATIENCE_SECONDS
                while running(family) and time.monotonic() < stuck:
                    time.sleep(0.01)
                self.assertEqual(running(family), [])

    def test_under_nohup_the_work_outlasts_a_hang_up(self):
        self.stand_in_for_dot("echo > started; cat resume > /dev/null; echo picture")
        os.mkfifo(self.folder / "resume")
        with self.start(f"trap '' HUP; exec {COMMANDS[0]}") as process:
            self.read("started")
            process.send_signal(signal.SIGHUP)
            self.save("resume", "")
        self.assertEqual((process.returncode, self.read("a.svg")), (0, b"picture\n"))


class Bystanders(CommandTest):
    GRADE = f"heaplab grade --timeout {PATIENCE_SECONDS}"

    def test_the_reader_of_the_report_is_not_killed(self):
        # `cat` holds the test's standard error, so this returns only once it has ended.
        self.shell(f"exec {self.GRADE} -- true > >(cat > report)")
        self.assertIn(b"Part 4 failed", self.read("report"))

    @unittest.skipUnless(sys.platform == "linux", "reads /proc")
    def test_nor_is_a_daemon_that_an_inherited_process_starts_meanwhile(self):
        self.save("bystander", "cat go; (sleep 600 & echo $! > daemon); echo > gone")
        self.save("student", "test -e daemon || { echo > go; cat gone; }")
        inherited = "sh bystander > /dev/null 2>&1 &"
        self.shell(f"mkfifo go gone; {inherited} exec {self.GRADE} -- sh student")
        daemon = int(self.read("daemon"))
        self.assertTrue(is_running(daemon))
        os.kill(daemon, signal.SIGKILL)


class Surroundings(CommandTest):
    def test_closed_streams_and_ignored_children_make_no_difference(self):
        self.save("a.lab", "alloc 8")
        self.stand_in_for_dot("cat")
        self.output_of("trap '' CHLD; exec heaplab draw a.lab -o a.svg <&- >&- 2>&-")
        self.assertEqual(self.read("a.svg").decode(), self.output_of("heaplab draw a.lab"))

    def test_a_failure_of_graphviz_is_seen_though_children_are_ignored(self):
        self.stand_in_for_dot("echo no fonts >&2; exit 1")
        outcome = self.shell("trap '' CHLD; exec heaplab draw - -o a.svg")
        self.assertEqual(outcome.returncode, 2)
        self.assertIn("no fonts", outcome.stderr)

    def test_a_child_starts_with_no_signal_blocked(self):
        report = self.shell(f"{Bystanders.GRADE} -- sh -c 'kill -TERM $$'").stdout
        self.assertIn("signal 15", report)
