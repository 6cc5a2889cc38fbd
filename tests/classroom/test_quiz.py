"""`heaplab quiz`: every sheet is small, has a right key, and catches its topic's misconception."""

import re
import unittest
from functools import partial

import mistakes
from student import Heap, targets
from support import answer_of, engine_results, heaplab, in_parallel, temporary_folder

LEVELS = (1, 2, 3)
SEEDS = (*"01234567", "s1234567", "ada@example.edu", "Ada Lovelace", "李雷")


# Each misconception takes a sheet's operations and gives the results that its holder expects.


class CyclesStay(Heap):
    """Frees an object only when nothing points at it."""

    def reclaim(self, space, starts):
        kept = set(space.values())
        while unreferenced := kept - {*starts, *(t for obj in kept for t in targets(obj.fields))}:
            kept -= unreferenced
        return self.sweep(space, kept)


class MinorIgnoresOldObjects(Heap):
    def old_holders(self):
        return []


def retains_all_it_reaches(operations):
    heap = Heap()
    results = engine_results(operations)
    for index, operation in enumerate(operations):
        heap.execute(operation)
        if operation[0] == "retained":
            reached = set()
            heap.mark([heap.lookup(operation[1])], heap.objects, reached)
            results[index] = {"objects": len(reached), "bytes": sum(obj.size for obj in reached)}
    return results


def in_order(order, operations):
    def reordered(name, collector, options=None):
        return [name, collector, {**(options or {}), "order": order}]

    return engine_results([reordered(*op) if op[0] == "simulate" else op for op in operations])


def misreading(change, operations):
    results = engine_results(operations)
    return [
        {**result, **change(result)} if operation[0] == "simulate" else result
        for operation, result in zip(operations, results, strict=True)
    ]


def placed_as_visited(answer):
    addresses, free = {}, 0
    for survivor in answer["visited"]:
        addresses[survivor] = free
        free += answer["sizes"][survivor]
    return {"addresses": addresses}


def all_garbage_freed(answer):
    freed = sorted(answer["freed"] + answer["leaked"], key=lambda ref: int(ref[1:]))
    return {"freed": freed, "leaked": []}


def nothing_lost(answer):
    return {"freed": [ref for ref in answer["freed"] if ref not in answer["lost"]], "lost": []}


MISCONCEPTIONS = {
    "reachability": CyclesStay.run,
    "frames": mistakes.OnlyTopFrameIsRoot.run,
    "limit": mistakes.CollectsWhenExactlyFull.run,
    "finalizers": mistakes.FreedWhenFinalized.run,
    "generations": mistakes.PromotesAfterOneMinor.run,
    "barrier": MinorIgnoresOldObjects.run,
    "leaks": retains_all_it_reaches,
    "mark-sweep": partial(in_order, "breadth"),
    "compacting": partial(misreading, placed_as_visited),
    "copying": partial(in_order, "depth"),
    "counting": partial(misreading, all_garbage_freed),
    "incremental": partial(misreading, nothing_lost),
}


def quiz(topic, level, seed, *flags):
    return heaplab("quiz", "--topic", topic, "--level", level, "--seed", seed, *flags)


def operation_lines(lab):
    return [line for line in lab.splitlines() if line and not line.startswith("#")]


def answers(sheet, results):
    """As much of the results as the sheet's blanks ask for."""
    lines = operation_lines(sheet["sheet"])
    asked = []
    for index in sheet["questions"]:
        keys, result = re.findall(r"(\w+): \?", lines[index]), results[index]
        asked.append({key: result[key] for key in keys} if keys else result)
    return asked


class EverySheet(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cases = [(t, level, seed) for t in MISCONCEPTIONS for level in LEVELS for seed in SEEDS]
        cls.sheets = in_parallel(lambda case: answer_of(quiz(*case, "--json")), cases)
        cls.results = in_parallel(
            lambda case: engine_results(cls.sheets[case]["operations"]), cases
        )

    def test_it_describes_itself(self):
        for case, sheet in self.sheets.items():
            with self.subTest(case):
                self.assertEqual((sheet["topic"], sheet["level"], sheet["seed"]), case)
                lines = operation_lines(sheet["sheet"])
                self.assertEqual(
                    [line.split()[0] for line in lines], [op[0] for op in sheet["operations"]]
                )
                blanks = [index for index, line in enumerate(lines) if "?" in line]
                self.assertEqual(sheet["questions"], blanks)

    def test_it_is_small_enough_to_do_by_hand(self):
        for case, sheet in self.sheets.items():
            with self.subTest(case):
                heap = Heap()
                for operation in sheet["operations"]:
                    heap.execute(operation)
                self.assertLessEqual(heap.allocated, 14)
                self.assertLessEqual(len(sheet["operations"]), 50)

    def mark(self, version):
        folder = temporary_folder(self)
        names = [f"{number}.lab" for number in range(len(self.sheets))]
        (folder / "sheets").mkdir()
        for name, sheet in zip(names, self.sheets.values(), strict=True):
            (folder / "sheets" / name).write_text(sheet["sheet"], encoding="utf-8")
            (folder / name).write_text(sheet[version], encoding="utf-8")
        process = heaplab("check", "--json", "--handout", "sheets", *names, cwd=folder)
        rows = answer_of(process)["submissions"]
        return process.returncode, zip(self.sheets.items(), rows, strict=True)

    def test_its_key_gets_full_marks(self):
        status, rows = self.mark("key")
        for (case, sheet), row in rows:
            with self.subTest(case):
                verdicts = [question["verdict"] for question in row["questions"]]
                self.assertEqual(verdicts, ["right"] * len(sheet["questions"]), row)
        self.assertEqual(status, 0)

    def test_left_blank_it_gets_none(self):
        status, rows = self.mark("sheet")
        for (case, _), row in rows:
            with self.subTest(case):
                verdicts = {question["verdict"] for question in row["questions"]}
                self.assertEqual((row["score"], verdicts), (0, {"unanswered"}))
        self.assertEqual(status, 1)

    def test_its_key_gives_a_reason_for_each_answer(self):
        for case, sheet in self.sheets.items():
            with self.subTest(case):
                reasoned = re.findall(r"^[^#\n].*=>.*\n#  ", sheet["key"], re.MULTILINE)
                self.assertEqual(len(reasoned), len(sheet["questions"]), sheet["key"])

    def test_no_two_are_the_same(self):
        seen = {}
        for case, sheet in self.sheets.items():
            with self.subTest(case):
                self.assertEqual(seen.setdefault(str(sheet["operations"]), case), case)

    def test_its_operations_give_the_same_results_as_its_text(self):
        def run_text(case):
            return answer_of(heaplab("run", "--json", "-", stdin=self.sheets[case]["sheet"]))

        for case, results in in_parallel(run_text, self.sheets).items():
            with self.subTest(case):
                self.assertEqual(self.results[case], results)

    def test_the_misconception_gets_a_question_wrong(self):
        for case, sheet in self.sheets.items():
            with self.subTest(case):
                right = answers(sheet, self.results[case])
                mistaken = answers(sheet, MISCONCEPTIONS[sheet["topic"]](sheet["operations"]))
                self.assertNotIn("error: unknown operation", mistaken)
                self.assertNotEqual(right, mistaken, sheet["key"])


class Command(unittest.TestCase):
    def test_a_seed_gives_the_same_sheet_in_every_form(self):
        case = ("barrier", 2, "ada")
        sheet = answer_of(quiz(*case, "--json"))
        self.assertEqual(quiz(*case).stdout, sheet["sheet"])
        self.assertEqual(quiz(*case, "--key").stdout, sheet["key"])
        path = temporary_folder(self) / "sheet.lab"
        self.assertEqual(quiz(*case, "-o", path).returncode, 0)
        self.assertEqual(path.read_text(encoding="utf-8"), sheet["sheet"])

    def test_a_seed_cannot_add_lines_to_its_sheet(self):
        for seed in ("a\nalloc 8", "a\ralloc 8", "a\u2028alloc 8", '"a" => ?'):
            with self.subTest(seed):
                sheet = answer_of(quiz("frames", 1, seed, "--json"))
                ran = heaplab("run", "--json", "-", stdin=sheet["sheet"])
                self.assertEqual(answer_of(ran), engine_results(sheet["operations"]))

    def test_misuse_exits_with_two_and_a_message(self):
        for arguments in (
            ("recycling", 1, "ada"),
            ("frames", 0, "ada"),
            ("frames", 4, "ada"),
            ("frames", 1, "ada", "-o", temporary_folder(self) / "missing" / "sheet.lab"),
        ):
            with self.subTest(arguments):
                process = quiz(*arguments)
                self.assertEqual(process.returncode, 2)
                self.assertTrue(process.stderr)
