"""The caches in front of the compiler, clang-tidy and the tests never hide a change."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

SETUP = Path(__file__).parents[2] / "tools/setup"


def write_files(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)


def compile_in(folder, answer, **variables):
    """Gives the program's status, and the headers that the build tool is told it depends on."""
    source = '#include "answer.hpp"\nint main() { return answer; }\n'
    write_files(folder, {"main.cpp": source, "answer.hpp": f"const int answer = {answer};\n"})
    options = ["-MD", "-MT", "main.o", "-MF", "main.d", "-o", "main.o", "-c", folder / "main.cpp"]
    environment = {**os.environ, "CCACHE_DIR": str(folder.parent / "cache"), **variables}
    subprocess.check_call(
        [SETUP / "cached-compile.sh", "c++", *options], cwd=folder, env=environment
    )
    subprocess.check_call(["c++", "main.o", "-o", "main"], cwd=folder)
    return subprocess.call([folder / "main"]), (folder / "main.d").read_text().split()


def test_folders_share_a_compilation_but_keep_their_own_headers(tmp_path):
    compile_in(tmp_path / "first", 1)
    log = tmp_path / "statistics"
    status, headers = compile_in(tmp_path / "second", 1, CCACHE_STATSLOG=str(log), LC_ALL="C")
    assert "preprocessed_cache_hit" in log.read_text()
    assert status == 1
    assert str(tmp_path / "second/answer.hpp") in headers
    assert compile_in(tmp_path / "second", 2)[0] == 2


def test_headers_are_listed_when_ccache_is_disabled(tmp_path):
    status, headers = compile_in(tmp_path / "only", 3, CCACHE_DISABLE="1")
    assert status == 3
    assert str(tmp_path / "only/answer.hpp") in headers


@pytest.fixture
def tidy(tmp_path):
    """Lints a unit of two sources, with the given files changed."""
    unit = tmp_path / "Unity/unity.cxx"
    sources = [tmp_path / "first.cpp", tmp_path / "second.cpp"]
    command = {"file": str(unit), "command": f"clang++-19 -Wall -std=c++20 -o unity.o -c {unit}"}
    files = {
        "compile_commands.json": json.dumps([command]),
        unit: "".join(f'#include "{source}"\n' for source in sources),
        "shared.hpp": "#pragma once\ninline int* none() { return 0; } // NOLINT\n",
        "first.cpp": '#include "shared.hpp"\nnamespace space { int first(); }\n',
        "second.cpp": '#include "shared.hpp"\n',
    }

    def run(changes):
        write_files(tmp_path, files | changes)
        script = [sys.executable, SETUP / "clang_tidy.py", os.environ["CLANG_TIDY"], tmp_path, "1"]
        result = subprocess.run([*script, *tmp_path.glob("*.cpp")], capture_output=True, text=True)
        return result.returncode, result.stdout

    assert run({})[0] == 0
    return run


def test_checks_of_the_main_file_reach_every_source(tidy):
    status, report = tidy({"second.cpp": "\nusing space::first;\nconst int unused = 1;\n"})
    assert status == 1
    assert "second.cpp:2:14: error: using decl 'first' is unused" in report
    assert "second.cpp:3:11: error: unused variable" in report


def test_a_change_to_a_headers_comment_is_checked_until_it_passes(tidy):
    for _ in range(2):
        status, report = tidy({"shared.hpp": "#pragma once\ninline int* none() { return 0; }\n"})
        assert status == 1
        assert "modernize-use-nullptr" in report


def test_a_source_outside_every_target_is_not_passed_over(tidy):
    status, report = tidy({"stray.cpp": ""})
    assert status == 1
    assert "stray.cpp" in report


def test_a_check_is_spared_only_while_its_inputs_are_those_that_passed(tmp_path):
    def runs(changes, status=0):
        write_files(tmp_path, changes)
        script = f"""set -e; root=$1; source "$2/messages.sh"; source "$2/cache.sh"
            test_install name sh -c 'echo ran; exit {status}'"""
        command = ["bash", "-c", script, "-", tmp_path, SETUP]
        return subprocess.run(command, capture_output=True, text=True).stdout == "ran\n"

    assert runs({"lib/a.cpp": "int a;\n", "package.json": "{}"})
    assert not runs({"lib/a.cpp": "int b;\n"})
    assert runs({"lib/a.cpp": '#include "../elsewhere.hpp"\n'})
    assert runs({"lib/new.cpp": ""})
    assert runs({"package.json": "[]"}, status=1)
    assert runs({})
    assert not runs({})
