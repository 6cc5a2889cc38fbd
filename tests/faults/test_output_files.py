"""Every option that names an output file: it loses no one's work, and is written whole."""

import json
import os
import pty
import signal
import stat

from harness import CommandTest, capped

SHEET = "alloc 8 as A\ncollect => ?\n"
LAB = "alloc 8 as A\ncollect => [A]\n"
QUIZ = "heaplab quiz --topic barrier"
CHECK = "heaplab check --handout sheet.lab"

# Each command that writes a file, with that file's name to follow.
WRITERS = (
    f"{CHECK} ada.lab --csv",
    f"{CHECK} ada.lab --gradescope",
    f"{QUIZ} -o",
    f"{QUIZ} --key -o",
    f"{QUIZ} --json -o",
    "heaplab draw ada.lab --format dot -o",
    "heaplab plot ada.lab --format svg -o",
    "heaplab plot ada.lab --format csv -o",
)
THROUGH_GRAPHVIZ = tuple(f"heaplab draw ada.lab --format {f} -o" for f in ("svg", "png", "pdf"))
DRAW = "heaplab draw ada.lab --format dot"


class OutputTest(CommandTest):
    def setUp(self):
        super().setUp()
        self.save("sheet.lab", SHEET)
        self.save("ada.lab", LAB)

    def files(self):
        return {path: path.read_bytes() for path in self.folder.rglob("*") if path.is_file()}

    def assert_refused(self, line, message, **options):
        with self.subTest(line):
            before = self.files()
            outcome = self.shell(line, **options)
            self.assertEqual(self.files(), before)
            self.assertEqual((outcome.returncode, outcome.stdout), (2, ""))
            self.assertIn(message, outcome.stderr)


class SomeonesWork(OutputTest):
    def test_it_is_kept_whatever_its_name_and_however_it_was_saved(self):
        submissions = {
            "bob.txt": LAB,
            "bob.LAB": LAB,
            "json": '[["alloc", 8], ["collect"]]',
            "typo": LAB.replace("alloc", "aloc"),
            "utf16": LAB.encode("utf-16"),
            "rich-text": "{\\rtf1 alloc 8 as A}",
            "word": b"PK\x03\x04\x14\x00",
            "comment": "# I ran out of time\n",
        }
        for name, content in submissions.items():
            for writer in WRITERS + THROUGH_GRAPHVIZ[:1]:
                self.save(name, content)
                self.assert_refused(f"{writer} {name}", "--force")

    def test_the_repl_does_not_save_over_the_file_that_it_is_reading(self):
        script = "alloc 8\nsave script.lab --force\n"
        self.save("script.lab", script)
        self.assertIn("overwrite the input", self.shell("heaplab repl < script.lab").stderr)
        self.assertEqual(self.read("script.lab"), script.encode())

    def test_the_repl_does_not_save_over_an_edit_to_its_own_file(self):
        with self.start("heaplab repl") as repl:
            print("alloc 8\nsave mine.lab", file=repl.stdin, flush=True)
            self.assertEqual([repl.stdout.readline() for _ in range(2)][1], "Saved mine.lab.\n")
            self.save("mine.lab", "alloc 8\n# My notes\n")
            self.assertIn("--force", repl.communicate("save mine.lab")[1])
        self.assertEqual(self.read("mine.lab"), b"alloc 8\n# My notes\n")

    def test_the_outputs_name_was_forgotten(self):
        for ending in "txt", "LAB", "json", "pdf":
            for option in "--csv", "--gradescope":
                self.save(f"in/ada.{ending}", LAB)
                self.save(f"in/bob.{ending}", LAB)
                self.assert_refused(f"{CHECK} {option} in/*.{ending}", f"in/ada.{ending}")

    def test_a_forgotten_name_does_not_swallow_the_next_option(self):
        for line in f"{QUIZ} -o --key", f"{CHECK} ada.lab --csv --gradescope results.json":
            self.assert_refused(line, "name is missing")

    def test_a_table_that_was_edited_is_kept(self):
        table = self.output_of(f"{CHECK} ada.lab sheet.lab --csv - || true")
        corrected = table.replace(",marked,0,", ",marked,1,")
        for edited in corrected, table.replace("\n", ",note\n"), table.rstrip() + "late\n":
            self.assert_refused(
                f"{CHECK} ada.lab --csv {self.save('marks.csv', edited)}", "--force"
            )
        self.output_of(f"{CHECK} ada.lab --csv {self.save('marks.csv', table)}")

    def test_force_replaces_it(self):
        for writer in WRITERS:
            with self.subTest(writer):
                self.output_of(f"{writer} {self.save('bob.lab', LAB)} --force")
                self.assertEqual(self.read("bob.lab").decode(), self.output_of(f"{writer} -"))

    def test_a_sheet_with_anything_written_on_it_is_kept(self):
        sheet, key = self.output_of(QUIZ), self.output_of(f"{QUIZ} --key")
        for content in sheet.replace("=> ?", "=> []", 1), sheet + "# A note\n", key:
            self.assert_refused(f"{QUIZ} -o {self.save('mine.lab', content)}", "--force")
        for content in key + "# A note\n", sheet, key.replace("barrier, level 1", "x, level 9"):
            self.assert_refused(f"{QUIZ} --key -o {self.save('mine.lab', content)}", "--force")

    def test_a_drawing_from_elsewhere_is_kept(self):
        for name, content in ("mine.svg", "<svg><circle/></svg>"), ("mine.dot", "digraph G {}"):
            self.assert_refused(f"heaplab draw ada.lab -o {self.save(name, content)}", "--force")

    def test_a_lab_saved_while_the_work_goes_on_is_kept(self):
        self.stand_in_for_dot("cp ada.lab late.svg; echo '<svg/>'")
        self.assertEqual(self.shell("heaplab draw ada.lab -o late.svg").returncode, 2)
        self.assertEqual(self.read("late.svg").decode(), LAB)

    def test_a_refusal_comes_before_the_work(self):
        self.save("typo.lab", "colect")
        for command in "draw --format dot -o", "plot --format svg -o", "check --csv":
            self.assert_refused(f"heaplab {command} ada.lab typo.lab", "--force")
            self.assert_refused(f"heaplab {command} missing/out typo.lab", "cannot write missing")


class Inputs(OutputTest):
    def test_not_even_force_replaces_one(self):
        self.save("sheets/ada.lab", SHEET)
        os.link(self.folder / "ada.lab", self.folder / "hard")
        os.symlink("ada.lab", self.folder / "soft")
        for line in (
            *(f"{DRAW} -o {name}" for name in ("ada.lab", "sheets/../ada.lab", "hard", "soft")),
            f"{DRAW} -o /dev/stdout >> ada.lab",
            "heaplab draw - --format dot -o ada.lab < ada.lab",
            "heaplab plot /dev/stdin --format svg -o ada.lab < ada.lab",
            f"{CHECK} - --csv ada.lab < ada.lab",
            f"{CHECK} ada.lab --gradescope sheet.lab",
            "heaplab check --handout - ada.lab --csv sheet.lab < sheet.lab",
            "heaplab check --handout sheets ada.lab --csv sheets/ada.lab",
        ):
            self.assert_refused(f"{line} --force", "would overwrite the input")


class EarlierOutputs(OutputTest):
    def test_one_is_replaced_by_the_next(self):
        for number, writer in enumerate(WRITERS + THROUGH_GRAPHVIZ):
            with self.subTest(writer):
                self.save("ada.lab", "alloc 8 as A\nalloc 8\n" if "ada.lab -" in writer else LAB)
                self.shell(f"{writer} out{number}")
                first = self.read(f"out{number}")
                self.save("ada.lab", LAB)
                self.output_of(f"{writer.replace('barrier', 'frames --seed Zoë')} out{number}")
                self.assertNotEqual(self.read(f"out{number}"), first)

    def test_the_same_command_can_be_run_again(self):
        self.save("Zoë.lab", LAB)
        for line in f"{QUIZ} --seed {'long' * 100} -o long.lab", f"{CHECK} Zoë.lab --csv m.csv":
            self.output_of(f"{line} && {line}")

    def test_an_empty_file_is_filled(self):
        self.output_of(f"{DRAW} -o {self.save('made-by-mktemp', '')}")
        self.assertEqual(self.read("made-by-mktemp").decode(), self.output_of(DRAW))


class FailedWrites(OutputTest):
    def test_the_old_file_stays_whole_and_nothing_else_is_left(self):
        for number, writer in enumerate(WRITERS):
            self.output_of(f"{writer} old{number}")
            for name in f"old{number}", "new":
                self.assert_refused(f"{writer} {name}", "too large", preexec_fn=capped(FSIZE=20))

    def test_standard_output_past_the_limit_is_an_error_too(self):
        outcome = self.shell("heaplab run ada.lab > out", preexec_fn=capped(FSIZE=20))
        self.assertEqual(outcome.returncode, 2)
        self.assertIn("cannot write the output", outcome.stderr)

    def test_a_signal_during_the_write_leaves_a_whole_file_and_no_other(self):
        size = 20_000_000
        self.stand_in_for_dot(f"cat > /dev/null; head -c {size} /dev/zero")
        (self.folder / "out").mkdir()
        with self.start("exec heaplab draw ada.lab -o out/heap.svg") as process:
            while process.poll() is None and not os.listdir(self.folder / "out"):
                os.sched_yield()
            process.terminate()
        self.assertIn(process.returncode, (0, -signal.SIGTERM))
        sizes = {path.name: path.stat().st_size for path in (self.folder / "out").iterdir()}
        self.assertEqual(sizes, {"heap.svg": size})

    def test_the_history_of_the_repl_stays_whole(self):
        def session(typed, **options):
            near, far = pty.openpty()
            os.write(near, typed + b"\nquit\n")
            self.shell("heaplab repl", stdin=far, stdout=far, **options)
            os.close(near)
            os.close(far)

        self.environment["XDG_STATE_HOME"] = str(self.folder)
        session(b"push_frame")
        self.assertIn(b"push_frame", self.read("heaplab/history"))
        self.assertEqual((self.folder / "heaplab/history").stat().st_mode & 0o777, 0o600)
        before = self.files()
        session(b"pop_frame", preexec_fn=capped(FSIZE=20))
        self.assertEqual(self.files(), before)


class KindsOfFile(OutputTest):
    def test_links_stay_links(self):
        self.save("real/old.dot", "digraph heap {}")
        for target in "real/old.dot", "real/new.dot":
            self.output_of(f"ln -sf {target} link && ln -sf link outer && {DRAW} -o outer")
            self.assertEqual(os.readlink(self.folder / "link"), target)
            self.assertEqual(self.read(target).decode(), self.output_of(DRAW))

    def test_permissions_come_from_the_old_file_or_else_the_umask(self):
        self.output_of(f"touch old && chmod 604 old && umask 027 && {DRAW} -o old && {DRAW} -o new")
        modes = [stat.S_IMODE((self.folder / name).stat().st_mode) for name in ("old", "new")]
        self.assertEqual(modes, [0o604, 0o640])

    def test_what_cannot_be_written_is_refused(self):
        self.output_of("mkdir folder && ln -s loop loop && touch locked && chmod 444 locked")
        for name, cause in (
            ("folder", "Is a directory"),
            ("folder/", "Is a directory"),
            ("missing/", "No such file"),
            ("ada.lab/out", "Not a directory"),
            ("loop", "symbolic links"),
            ("locked", "Permission denied"),
            ("/dev/fd/7 7< sheet.lab", "Bad file descriptor"),
        ):
            self.assert_refused(f"{DRAW} --force -o {name}", cause)

    def test_streams_are_written_where_they_are(self):
        picture = self.output_of(DRAW)
        for line, expected in (
            (f"mkfifo pipe; {DRAW} -o pipe & cat pipe; test -p pipe", picture),
            (f"{DRAW} -o >(cat)", picture),
            (f"{DRAW} -o /dev/stdout", picture),
            (f"echo a > log; {DRAW} -o /dev/stdout >> log; cat log", "a\n" + picture),
            (f"echo a > log; {DRAW} -o /dev/stderr 2>> log; cat log", "a\n" + picture),
            (f"{DRAW} -o {os.ttyname(self.terminal())}", ""),
        ):
            with self.subTest(line):
                self.assertEqual(self.output_of(line), expected)

    def terminal(self):
        near, far = pty.openpty()
        self.addCleanup(os.close, near)
        self.addCleanup(os.close, far)
        return far


class Names(OutputTest):
    def test_a_dash_is_standard_output_with_nothing_mixed_in(self):
        for number, writer in enumerate(WRITERS):
            self.output_of(f"{writer} out{number}")
            for name in "-", "/dev/stdout", "same > same; cat same":
                with self.subTest(f"{writer} {name}"):
                    printed = self.output_of(f"{writer} {name}")
                    self.assertEqual(printed, self.read(f"out{number}").decode())
        self.assertFalse((self.folder / "-").exists())
        self.assertEqual(self.output_of("heaplab draw ada.lab -o -"), self.output_of(DRAW))

    def test_two_outputs_cannot_share_a_file(self):
        self.output_of("touch empty && ln empty twin && ln -s x link")
        for outputs in (
            "--csv x --gradescope x",
            "--csv x --gradescope ./x",
            "--csv link --gradescope x",
            "--csv empty --gradescope twin",
            "--csv - --gradescope -",
            "--csv - --gradescope /dev/stdout",
            "--csv - --json",
        ):
            self.assert_refused(f"{CHECK} ada.lab {outputs}", "cannot both go to")

    def test_two_outputs_may_have_a_place_each(self):
        printed = self.output_of(f"{CHECK} ada.lab --csv marks.csv --gradescope -")
        self.assertEqual(json.loads(printed)["score"], 1)
        self.assertIn(b"ada.lab,marked,1,1", self.read("marks.csv"))

    def test_an_ending_cannot_promise_another_format(self):
        for line in (
            *(f"{QUIZ} -o exam.{ending}" for ending in ("pdf", "PDF", "docx", "html", "json")),
            f"{QUIZ} -o exam.pdf --force",
            f"{QUIZ} --json -o exam.lab",
            f"{DRAW} -o heap.png",
            "heaplab draw ada.lab --format png -o heap.jpg",
            "heaplab plot ada.lab --format svg -o chart.pdf",
            f"{CHECK} ada.lab --csv marks.xlsx",
            f"{CHECK} ada.lab --gradescope results.csv",
        ):
            self.assert_refused(line, "End its name with")

    def test_an_ending_that_promises_nothing_else_is_accepted(self):
        for line in f"{QUIZ} -o ada@example.edu", f"{QUIZ} -o sheet.txt", f"{DRAW} -o heap.gv":
            self.output_of(line)
            self.assertTrue(self.read(line.split()[-1]))
