"""`heaplab check` on hand traces, as students really save them."""

import csv
import json
import unittest

from support import answer_of, engine_results, heaplab, temporary_folder

TEMPLATE = """\
# Homework 1
alloc 8 as Cache
set_global cache Cache
collect => []
alloc 8 as Entry
set_field Cache slot Entry
set_global cache null
alloc 8 as Head
alloc 8 as Tail
set_field Head next Tail
set_global list Head
alloc 8 log as File
alloc 8 as Junk
minor => {minor}
collect => {collect}
stats => {stats}
"""
RIGHT = {"minor": "[Junk]", "collect": "[Cache, Entry, File]", "stats": "{objects: 2, freed: 4}"}
SHEET = TEMPLATE.format(minor="?", collect="?", stats="{objects: ?, freed: ?}")


def filled(**answers):
    return TEMPLATE.format(**{**RIGHT, **answers})


KEY = filled()


class CheckTest(unittest.TestCase):
    def setUp(self):
        self.folder = temporary_folder(self)
        self.save("sheet.lab", SHEET)

    def save(self, name, content):
        path = self.folder / name
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return name

    def check(self, *arguments):
        return heaplab("check", *arguments, cwd=self.folder)

    def mark_all(self, *arguments, handout="sheet.lab"):
        process = self.check("--json", "--handout", handout, *arguments)
        report = answer_of(process)
        self.assertEqual(process.returncode, 0 if report["passed"] else 1)
        for row in report["submissions"]:
            if row["status"] != "marked":
                self.assertEqual(row["score"], 0)
                self.assertTrue(row["message"])
        return report

    def mark(self, content):
        report = self.mark_all(self.save("ada.lab", content))
        (row,) = report["submissions"]
        self.assertEqual(report["passed"], row["score"] == row["out_of"] > 0, row)
        return row

    def question(self, operation, content):
        row = self.mark(content)
        self.assertEqual(row["status"], "marked", row["message"])
        return row["questions"][list(RIGHT).index(operation)]


class OneLab(CheckTest):
    def test_right_predictions_pass(self):
        self.assertEqual(self.check(self.save("ada.lab", KEY)).returncode, 0)

    def test_a_wrong_prediction_fails_with_its_reason(self):
        process = self.check(self.save("ada.lab", filled(minor="[Entry, Junk]")))
        self.assertEqual(process.returncode, 1)
        self.assertIn("dead old object", process.stdout)

    def test_a_blank_fails(self):
        self.assertEqual(self.check("sheet.lab").returncode, 1)


class Marks(CheckTest):
    def test_only_the_blanks_are_questions(self):
        row = self.mark(KEY)
        self.assertEqual((row["status"], row["score"], row["out_of"]), ("marked", 3, 3))
        self.assertEqual(
            [(each["line"], each["source"], each["verdict"]) for each in row["questions"]],
            [(14, "minor", "right"), (15, "collect", "right"), (16, "stats", "right")],
        )

    def test_right_wrong_and_unanswered(self):
        row = self.mark(filled(collect="[]", stats="?"))
        self.assertEqual((row["score"], row["out_of"]), (1, 3))
        verdicts = [question["verdict"] for question in row["questions"]]
        self.assertEqual(verdicts, ["right", "wrong", "unanswered"])

    def test_a_folder_gives_each_student_their_own_sheet(self):
        for name, size in (("ada.lab", 8), ("bob.lab", 16)):
            self.save(f"sheets/{name}", f"alloc {size}\nstats => {{bytes: ?}}\n")
        copied = "alloc 8\nstats => {bytes: 8}\n"
        names = [self.save(f"in/{name}.lab", copied) for name in ("ada", "bob", "eve")]
        ada, bob, without_sheet = self.mark_all(*names, handout="sheets")["submissions"]
        self.assertEqual((ada["status"], ada["score"]), ("marked", 1))
        self.assertEqual(bob["status"], "changed")
        self.assertNotEqual(without_sheet["status"], "marked")


class LargeClass(CheckTest):
    def test_marking_in_batches_gives_what_the_engine_gives_for_all_at_once(self):
        short, padding = "alloc 8\nstats => ?\n", "#" * 2**20
        files = {
            "changed, and long.lab": (short + padding, 'alloc "9,"\n' + padding),
            "right.lab": ("push_frame => ?", "push_frame => 1"),
            "wider.lab": (SHEET, filled(minor="[]")),
        }
        for name, (sheet, copy) in files.items():
            self.save(f"sheets/{name}", sheet)
            self.save(name, copy)
        long, right, wider = files
        # A batch ends once it has 4 MiB.
        for names in [long, long, right], [long, long, wider, *[right] * 1000, long, long, right]:
            rows = [{"name": n, "handout": files[n][0], "lab": files[n][1]} for n in names]
            (expected,) = engine_results([["check", {"submissions": rows}]])
            self.assertEqual(self.mark_all(*names, handout="sheets"), expected)


class Reasons(CheckTest):
    def assert_reason(self, operation, answer, *phrases):
        question = self.question(operation, filled(**{operation: answer}))
        self.assertEqual(question["verdict"], "wrong")
        for phrase in phrases:
            self.assertRegex(" ".join(question["why"]), phrase)

    def test_held_by_a_dead_old_object(self):
        self.assert_reason("minor", "[Junk, Entry]", "Entry", "dead old object", "Cache")

    def test_old_garbage_in_a_minor(self):
        self.assert_reason("minor", "[Junk, Cache]", "Cache", r"\bold\b")

    def test_kept_for_its_finalizer(self):
        self.assert_reason("minor", "[Junk, File]", "File", "finalizer")

    def test_reachable_by_a_path(self):
        self.assert_reason("minor", "[Junk, Tail]", "Tail", r"\blist\b", "Head", r"\bnext\b")

    def test_already_freed(self):
        self.assert_reason("collect", "[Cache, Entry, File, Junk]", "Junk", "already")

    def test_garbage_that_was_left_out(self):
        self.assert_reason("minor", "[]", "Junk")

    def test_a_wrong_count_names_its_key(self):
        self.assert_reason("stats", "{objects: 2, freed: 3}", "freed")

    def test_every_kind_of_wrong_answer_has_a_reason(self):
        for answer in ("7", "null", "old", "[o99]", "[7]", "{freed: 1}", "error: no frame"):
            with self.subTest(answer):
                self.assert_reason("minor", answer, r"\w")


class ChangedOperations(CheckTest):
    def test_they_are_refused(self):
        junk, file = "alloc 8 as Junk\n", "alloc 8 log as File\n"
        cases = {
            "an argument": KEY.replace("alloc 8 as Junk", "alloc 9 as Junk"),
            "an operation": KEY.replace("minor =>", "collect =>"),
            "added": KEY.replace(junk, junk + "live\n"),
            "added at the end": KEY + "live\n",
            "removed": KEY.replace("set_global cache null\n", ""),
            "removed from the end": KEY[: KEY.index("stats")],
            "reordered": KEY.replace(file + junk, junk + file),
            "a name moved": KEY.replace("as Head", "as T")
            .replace("as Tail", "as Head")
            .replace("as T\n", "as Tail\n"),
        }
        for what, content in cases.items():
            with self.subTest(what):
                self.assertEqual(self.mark(content)["status"], "changed")

    def test_the_message_gives_the_line(self):
        row = self.mark(KEY.replace("alloc 8 as Junk", "alloc 9 as Junk"))
        self.assertRegex(row["message"], r"\b13\b")


class Cheats(CheckTest):
    def test_an_answer_must_cover_every_blank_key(self):
        for answer in ("{}", "{objects: 2}", "{objects: 2, freed: ?}", "{collections: 3}"):
            with self.subTest(answer):
                self.assertNotEqual(
                    self.question("stats", filled(stats=answer))["verdict"], "right"
                )

    def test_an_empty_object_is_not_a_list(self):
        self.assertEqual(self.question("minor", filled(minor="{}"))["verdict"], "wrong")

    def test_a_deleted_blank_still_counts(self):
        row = self.mark(KEY.replace("minor => [Junk]", "minor"))
        self.assertEqual((row["score"], row["out_of"]), (2, 3))

    def test_extra_predictions_earn_nothing(self):
        row = self.mark(SHEET.replace("set_global list Head", "set_global list Head => true"))
        self.assertEqual((row["score"], row["out_of"]), (0, 3))

    def test_a_question_cannot_name_its_own_answer(self):
        start = "alloc 8 as A\nalloc 8 as B\nset_global g A\n"
        self.save("sheet.lab", start + "get_global g => ?\n")
        self.assertEqual(self.mark(start + "get_global g => A\n")["score"], 1)
        for name in ("X", "B"):
            with self.subTest(name):
                row = self.mark(start + f"get_global g as {name} => {name}\n")
                self.assertEqual(row["score"], 0)


class SavedFiles(CheckTest):
    def test_the_editor_makes_no_difference(self):
        cases = {
            "byte-order mark": "\ufeff" + KEY,
            "CRLF": KEY.replace("\n", "\r\n"),
            "tabs": KEY.replace(" ", "\t"),
            "case": KEY.replace("alloc", "Alloc").replace("minor", "MINOR"),
            "comments": "# Zoë's work\n\n" + KEY.replace("\n", "  # I think\n\n"),
            "no comments": KEY.removeprefix("# Homework 1\n"),
            "no last newline": KEY.rstrip(),
            "ids for names": filled(minor="[o6]", collect="[o5, o1..o2]"),
        }
        for what, content in cases.items():
            with self.subTest(what):
                self.assertEqual(self.mark(content)["score"], 3)

    def test_a_garbled_answer_costs_only_its_own_question(self):
        self.assertEqual(self.mark(filled(minor="[" * 50_000))["score"], 2)

    def test_a_broken_file_costs_only_its_own_row(self):
        (self.folder / "folder.lab").mkdir()
        with open(self.folder / "huge.lab", "wb") as huge:
            huge.truncate(2**31)
        churn = KEY.replace("minor =>", "churn 10000000000 8 1 list next\nminor =>")
        statuses = {
            self.save("utf16.lab", KEY.encode("utf-16")): {"unreadable"},
            self.save("binary.lab", bytes(range(256)) * 40): {"unreadable"},
            self.save("typo.lab", KEY.replace("minor", "mnior")): {"unreadable"},
            self.save("empty.lab", ""): {"unreadable", "changed"},
            self.save("churn.lab", churn): {"changed", "too large"},
            "missing.lab": {"unreadable"},
            "folder.lab": {"unreadable"},
            "huge.lab": {"too large"},
        }
        self.save("good.lab", KEY)
        report = self.mark_all(*[each for name in statuses for each in (name, "good.lab")])
        rows = report["submissions"]
        self.assertFalse(report["passed"])
        self.assertEqual([row["score"] for row in rows], [0, 3] * len(statuses))
        for (name, allowed), row in zip(statuses.items(), rows[::2], strict=True):
            with self.subTest(name):
                self.assertIn(row["status"], allowed)
                self.assertEqual(row["out_of"], 3)

    def test_a_copy_may_be_256_kib_longer_than_a_sheet_of_any_size(self):
        for sheet in SHEET, SHEET + "#" * 2**22:
            self.save("sheet.lab", sheet)
            longest = KEY.ljust(len(sheet) + 2**18, "#")
            self.assertEqual(self.mark(longest)["score"], 3)
            (refusal,) = engine_results(
                [["check", {"handout": sheet, "submissions": [{"lab": longest + "#"}]}]]
            )[0]["submissions"]
            self.assertEqual(refusal["status"], "too large")
            self.assertEqual(self.mark(longest + "#"), {**refusal, "name": "ada.lab"})

    def test_an_enormous_range_is_just_not_right(self):
        self.assertLess(self.mark(filled(minor="[o1..o9000000000000]"))["score"], 3)

    def test_a_submission_cannot_send_commands_to_the_terminal(self):
        name = self.save("\x1b[2J.lab", filled(minor='"\\u001b[2J"'))
        process = self.check("--handout", "sheet.lab", name)
        self.assertEqual(process.returncode, 1)
        self.assertNotIn("\x1b", process.stdout + process.stderr)


class Exports(CheckTest):
    def test_the_table_is_safe_in_a_spreadsheet(self):
        names = ["=1+1.lab", "-x", "+1", "@SUM(A1)", "\t=1", 'a"b,c', "two\nlines", "Zoë.lab"]
        for name in names:
            self.save(name, KEY)
        self.save("formula.lab", "=HYPERLINK(1)\n")
        self.save("answer.lab", filled(minor='"=1+1"'))
        names += ["formula.lab", "answer.lab"]
        report = self.mark_all("--csv", "class.csv", "--", *names)

        written = (self.folder / "class.csv").read_bytes().decode("utf-8-sig")
        self.assertEqual(written, report["csv"].removeprefix("\ufeff"))
        header, *rows = csv.reader(written.splitlines(keepends=True), strict=True)
        self.assertEqual(len(rows), len(names))
        for name, row in zip(names, rows, strict=True):
            with self.subTest(name):
                self.assertEqual(len(row), len(header))
                self.assertFalse([cell for cell in row if cell.startswith(tuple("=+-@\t\r"))])
                if name.isprintable():
                    self.assertEqual(row[0].removeprefix("'"), name)

    def gradescope(self, content):
        name = self.save("ada.lab", content)
        process = self.check("--handout", "sheet.lab", name, "--gradescope", "results.json")
        self.assertEqual(process.returncode, 1)
        return json.loads((self.folder / "results.json").read_text(encoding="utf-8"))

    def test_gradescope_gets_a_test_for_each_question(self):
        results = self.gradescope(filled(minor="[Junk, Entry]"))
        self.assertEqual(results["score"], 2)
        self.assertEqual(
            [(test["score"], test["max_score"], test["status"]) for test in results["tests"]],
            [(0, 1, "failed"), (1, 1, "passed"), (1, 1, "passed")],
        )
        self.assertIn("minor", results["tests"][0]["name"])
        self.assertIn("dead old object", results["tests"][0]["output"])

    def test_gradescope_is_told_why_a_file_was_refused(self):
        results = self.gradescope(KEY.encode("utf-16"))
        self.assertEqual(results["score"], 0)
        self.assertIn("UTF-8", results["output"])


class Misuse(CheckTest):
    def test_it_exits_with_two_and_a_message(self):
        self.save("ada.lab", KEY)
        self.save("typo.lab", "colect => ?\n")
        for arguments in (
            [],
            ["--handout", "sheet.lab"],
            ["--handout", "missing.lab", "ada.lab"],
            ["--handout", "typo.lab", "ada.lab"],
            ["--handout", "sheet.lab", "ada.lab", "ada.lab", "--gradescope", "results.json"],
            ["--handout", "sheet.lab", "ada.lab", "--csv", "missing/class.csv"],
        ):
            with self.subTest(arguments):
                process = self.check(*arguments)
                self.assertEqual(process.returncode, 2)
                self.assertTrue(process.stderr)
