"""`heaplab grade` against correct programs, planted bugs and programs that break the protocol."""

import json
import os
import subprocess
import sys
import tempfile
import unittest
from functools import partial
from pathlib import Path

import mistakes
import student
from support import (
    PATIENCE_SECONDS,
    REPOSITORY,
    answer_of,
    engine_results,
    heaplab,
    in_parallel,
    temporary_folder,
)

STARTER = [sys.executable, REPOSITORY / "examples" / "starter" / "collector.py"]
LATER_OPERATIONS = {
    1: {"finalizer_log", "minor", "gen", "gen_stats", "churn"},
    2: {"minor", "gen", "gen_stats", "churn"},
    3: {"churn"},
    4: set(),
}


BYTECODE = tempfile.TemporaryDirectory()
unittest.addModuleCleanup(BYTECODE.cleanup)
# This is started a thousand times, so it skips site-packages and keeps what it has compiled.
PYTHON = [sys.executable, "-S", "-E", "-X", f"pycache_prefix={BYTECODE.name}"]


def command_for(variant="Heap"):
    folder = str(Path(student.__file__).parent)
    setup = f"import gc, sys; gc.disable(); sys.path[0] = {folder!r}"
    return [*PYTHON, "-c", f"{setup}; import mistakes; mistakes.{variant}.serve()"]


def run_grade(command, *flags, timeout=PATIENCE_SECONDS, **options):
    return heaplab("grade", "--timeout", timeout, *flags, "--", *command, **options)


def grade(command, *flags, **options):
    process = run_grade(command, "--json", *flags, **options)
    return {**answer_of(process), "status": process.returncode}


def grade_to_a_timeout(command, *flags, got_there, timeout=0.25, **options):
    """Grades a program that is meant to time out. A busy machine can make it do so too early, so
    it is given longer and longer until `got_there(report)` says that it reached the slow place."""
    while timeout < 100:
        report = grade(command, *flags, timeout=timeout, **options)
        if got_there(report):
            return report
        timeout *= 4
    raise AssertionError(report["text"])


def operation_names(operations):
    return {op[0] for op in operations if isinstance(op, list) and op and isinstance(op[0], str)}


class GradeTest(unittest.TestCase):
    def assert_verdict(self, report, verdict):
        self.assertEqual(report["verdict"], verdict, report["text"])
        self.assertEqual(report["status"], 0 if verdict == "pass" else 1)


class PlantedBugs(GradeTest):
    def assert_caught(self, name, report):
        crashes = name == "RecursiveMark"
        self.assert_verdict(report, "crash" if crashes else "wrong")
        example = report["counterexample"]
        operations = example["operations"]
        self.assertLessEqual(len(operations), 12, report["text"])
        self.assertFalse(operation_names(operations) & LATER_OPERATIONS[report["part"]])
        self.assertTrue(example["rule"])

        self.assertEqual(example["expected"], engine_results(operations))
        self.assertEqual(example["expected"], student.Heap.run(operations))
        if report["part"] <= 2:
            self.assertEqual(example["expected"], mistakes.PartsOneAndTwo.run(operations))

        variant = getattr(mistakes, name)
        if crashes:
            self.assertRaises(RecursionError, variant.run, operations)
        else:
            self.assertEqual(example["actual"], variant.run(operations))
            self.assertNotEqual(example["actual"], example["expected"])

        lab = heaplab("run", "--json", "-", stdin=example["lab"])
        self.assertEqual(answer_of(lab), example["expected"], example["lab"])

    def test_each_is_caught_with_default_settings(self):
        reports = in_parallel(lambda name: grade(command_for(name)), mistakes.BUGS)
        for name, report in reports.items():
            with self.subTest(name):
                self.assertEqual(report["part"], 4)
                self.assert_caught(name, report)

    def test_each_is_caught_at_its_own_part(self):
        parts = {name: part for name, part in mistakes.BUGS.items() if part < 4}
        reports = in_parallel(lambda name: grade(command_for(name), "--part", parts[name]), parts)
        for name, report in reports.items():
            with self.subTest(name):
                self.assertEqual(report["part"], parts[name])
                self.assert_caught(name, report)

    def test_a_part_one_report_says_nothing_of_generations(self):
        report = grade(command_for("ChainHeadNotRooted"), "--part", 1)
        self.assertNotRegex(report["text"], "minor|major|nursery|old object")

    def test_a_seed_gives_the_same_counterexample_again(self):
        first, second = (grade(command_for("FinalizerRepeats"), "--seed", "ada") for _ in range(2))
        self.assertEqual(first["counterexample"], second["counterexample"])

    def test_without_json_the_report_is_its_text(self):
        command = command_for("PoppedFrameStaysRoot")
        process = run_grade(command)
        self.assertEqual(process.returncode, 1)
        self.assertEqual(process.stdout.strip(), grade(command)["text"].strip())


class CorrectPrograms(GradeTest):
    def assert_all_pass(self, variant, parts, seeds=(None,)):
        def attempt(case):
            part, seed = case
            return grade(command_for(variant), "--part", part, *(["--seed", seed] if seed else []))

        reports = in_parallel(attempt, [(part, seed) for part in parts for seed in seeds])
        for (part, seed), report in reports.items():
            with self.subTest(part=part, seed=seed):
                self.assert_verdict(report, "pass")
                self.assertIsNone(report["counterexample"])
                self.assertGreater(report["programs"], 0)
        return reports

    def test_a_full_implementation_passes_every_part(self):
        reports = self.assert_all_pass("Heap", [1, 2, 3, 4])
        # What they come to depends on the machine.
        measured = {key: type(value) for key, value in reports[4, None]["minor_cost"].items()}
        self.assertEqual(measured, {"grows": bool, "small_ms": int, "large_ms": int})

    def test_parts_one_and_two_need_no_generations(self):
        self.assert_all_pass("PartsOneAndTwo", [1, 2], seeds=(None, "1", "2", "ada", "Zoë"))

    def test_parts_one_and_two_alone_fail_part_three(self):
        self.assert_verdict(grade(command_for("PartsOneAndTwo"), "--part", 3), "wrong")

    def test_a_program_may_read_everything_first_and_debug_on_standard_error(self):
        self.assert_all_pass("ReadsFirstAndDebugs", [4])

    def test_no_such_liberty_fails_an_earlier_part(self):
        self.assert_all_pass("TakesEveryLiberty", [1, 2, 3])

    def test_a_minor_that_scans_the_old_generation_passes_and_is_reported(self):
        report = grade_to_a_timeout(
            command_for("MinorScansOldGeneration"),
            timeout=2,
            got_there=lambda report: (report.get("minor_cost") or {}).get("grows") is not None,
        )
        self.assert_verdict(report, "pass")
        self.assertIs(report["minor_cost"]["grows"], True)


class Starter(GradeTest):
    def test_it_fails_on_an_operation_that_is_not_written(self):
        report = grade(STARTER, "--part", 1)
        self.assert_verdict(report, "wrong")
        self.assertIn("error: not written yet", report["counterexample"]["actual"])

    def test_it_knows_every_core_operation_and_its_arguments(self):
        unwritten = [
            [name, *[1] * most] for name, (_, most) in student.ARITY.items() if name != "alloc"
        ]
        written = [["alloc", 8], ["alloc", True], ["alloc", 1, None], ["__init__"], [], 7, [7]]
        for name, (fewest, most) in student.ARITY.items():
            written.append([name, *[1] * (most + 1)])
            if fewest:
                written.append([name, *[1] * (fewest - 1)])
        lines = "".join(json.dumps(program) + "\n" for program in (unwritten, written, written))
        output = subprocess.run(STARTER, input=lines, capture_output=True, text=True, check=True)
        self.assertEqual(
            [json.loads(line) for line in output.stdout.splitlines()],
            [["error: not written yet"] * len(unwritten), *[engine_results(written)] * 2],
        )


class BrokenProtocol(GradeTest):
    def test_a_crash_is_reported_with_what_the_program_said(self):
        report = grade(command_for("Crashes"))
        self.assert_verdict(report, "crash")
        self.assertIn("the stack fell over", report["text"])
        self.assertEqual(report["counterexample"]["operations"], [["pop_frame"]])

    def test_a_program_that_ends_without_answering_has_crashed(self):
        for script in ("exit 0", "exit 3", "kill -KILL $$"):
            with self.subTest(script):
                self.assert_verdict(grade(["sh", "-c", script]), "crash")

    def test_a_hang_is_shown_up_to_the_operation_that_hung(self):
        def ends_with_the_culprit(report):
            example = report["counterexample"]
            return example and example["operations"][-1] == ["pop_frame"]

        report = grade_to_a_timeout(command_for("Hangs"), got_there=ends_with_the_culprit)
        self.assert_verdict(report, "hang")

    def test_a_flood(self):
        report = grade(command_for("Floods"))
        self.assert_verdict(report, "flood")
        self.assertLess(len(report["text"]), 10_000)

    def test_a_stray_print_is_quoted(self):
        report = grade(command_for("PrintsWhileCollecting"))
        self.assert_verdict(report, "stray output")
        self.assertIn("marking from the roots", report["text"])

    def test_stray_bytes_do_not_reach_the_terminal(self):
        process = run_grade(["sh", "-c", r"printf '\033[2J\377\n'; cat >/dev/null"])
        self.assertEqual(process.returncode, 1)
        self.assertNotIn("\x1b", process.stdout + process.stderr)

    def test_a_heap_kept_between_lines(self):
        self.assert_verdict(grade(command_for("KeepsHeapBetweenLines")), "not fresh")

    @unittest.skipUnless(sys.platform == "linux", "reads /proc")
    def test_no_process_is_left_behind(self):
        for variant, verdict in ("LeavesDaemon", "pass"), ("LeavesDaemonAndHangs", "hang"):
            with self.subTest(variant):
                self.assert_none_left(command_for(variant), verdict)

    def assert_none_left(self, command, verdict):
        pid_file = temporary_folder(self) / "pids"
        pid_file.touch()

        def started_a_daemon(_report):
            return "daemon" in pid_file.read_text()

        run = (
            partial(grade_to_a_timeout, got_there=started_a_daemon) if verdict == "hang" else grade
        )
        report = run(command, "--part", 1, env={**os.environ, "PID_FILE": str(pid_file)})
        self.assert_verdict(report, verdict)
        self.assertTrue(started_a_daemon(report))
        pids = filter(str.isdigit, pid_file.read_text().split())
        self.assertEqual([pid for pid in pids if Path("/proc", pid).exists()], [])


class OddAnswers(GradeTest):
    """Each program gives one text as the result of every operation."""

    def grade_answering(self, text):
        script = """import json, sys
for line in sys.stdin:
    print("[" + ",".join([sys.argv[1]] * len(json.loads(line))) + "]")"""
        return grade([*PYTHON, "-c", script, text], "--part", 1)

    def test_numbers_of_any_size_are_just_wrong(self):
        for text in "1e999", "-1e999", '{"bytes": [1e999]}', "1e-999", "9" * 400, str(-(2**64)):
            with self.subTest(text[:20]):
                self.assert_verdict(self.grade_answering(text), "wrong")

    def test_what_json_cannot_hold_is_quoted_as_a_stray_line(self):
        for text in "NaN", "-Infinity", r'"\ud800"', r'"\udc00"', "[" * 1000 + "]" * 1000:
            with self.subTest(text[:20]):
                report = self.grade_answering(text)
                self.assert_verdict(report, "stray output")
                self.assertIn(text[:20], report["text"])

    def test_no_depth_of_nesting_is_too_much_to_report(self):
        for depth in 29, 30, 31, 32, 61, 63, 65, 127:
            with self.subTest(depth):
                report = self.grade_answering("[" * depth + "]" * depth)
                self.assertIn(report["verdict"], ("wrong", "stray output"))
                self.assertEqual(report["status"], 1)


class Misuse(unittest.TestCase):
    def test_it_exits_with_two_and_a_message(self):
        for arguments in (
            [],
            ["--"],
            ["--", "no-such-command-anywhere"],
            ["--part", 0, "--", "true"],
            ["--part", 5, "--", "true"],
            ["--timeout", 0, "--", "true"],
            ["--timeout", "soon", "--", "true"],
            ["--timeout", "nan", "--", "true"],
        ):
            with self.subTest(arguments):
                process = heaplab("grade", *arguments)
                self.assertEqual(process.returncode, 2)
                self.assertTrue(process.stderr)
