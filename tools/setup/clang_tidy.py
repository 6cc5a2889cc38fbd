"""Runs clang-tidy on what has changed since it last passed.

Usage: clang_tidy.py CLANG_TIDY BUILD_FOLDER JOBS SOURCE...

Most of clang-tidy's time goes on headers, so the sources of each unit of the unity build are
checked together. They are pasted into one file rather than included, because some checks (unused
variables and using-declarations, for example) look only at the main file.
"""

import hashlib
import json
import re
import shlex
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

CONFIGURATION = Path(__file__).resolve().parents[2] / ".clang-tidy"

# Any macro directive makes readability-duplicate-include forget the includes that it has seen.
SEPARATOR = "#undef HEAPLAB_NEXT_SOURCE\n"


@dataclass
class Unit:
    compiler: str
    options: list[str]
    sources: list[Path]

    @classmethod
    def from_compile_command(cls, entry: dict[str, str]) -> "Unit":
        compiler, *words = shlex.split(entry["command"])
        file = Path(entry["file"])
        sources = [file]
        if file.parent.name == "Unity":
            sources = [Path(name) for name in re.findall(r'#include "(.*)"', file.read_text())]
        folders = sorted({f"-iquote{source.parent}" for source in sources})
        return cls(compiler, words[: words.index("-o")] + folders, sources)

    def paste_into(self, folder: Path) -> tuple[Path, list[str]]:
        """Gives the pasted file, and the FILE:LINE that each of its lines came from."""
        lines, origins = [], []
        for source in self.sources:
            text = [line + b"\n" for line in source.read_bytes().splitlines()]
            lines += [*text, SEPARATOR.encode()]
            origins += [f"{source}:{number + 1}" for number in range(len(text) + 1)]
        first = self.sources[0]
        pasted = folder / f"{first.stem}-{digest(repr(self).encode())[:8]}{first.suffix}"
        pasted.write_bytes(b"".join(lines))
        return pasted, origins


def digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


class Linter:
    def __init__(self, program: str, build: Path) -> None:
        self.program = program
        self.settings = b"".join(
            [
                subprocess.check_output([program, "--version"]),
                CONFIGURATION.read_bytes(),
                Path(__file__).read_bytes(),
            ]
        )
        self.folder = build / "clang-tidy"
        self.folder.mkdir(exist_ok=True)

    def check(self, unit: Unit) -> bool:
        pasted, origins = unit.paste_into(self.folder)
        # This is the unit with the whole text of its headers, comments and all.
        expand = [unit.compiler, *unit.options, "-E", "-frewrite-includes", str(pasted)]
        key = digest(self.settings + subprocess.run(expand, capture_output=True).stdout)
        last_pass = pasted.with_suffix(".passed")
        if last_pass.exists() and last_pass.read_text() == key:
            return True

        options = ["--quiet", f"--config-file={CONFIGURATION}", str(pasted), "--", *unit.options]
        result = subprocess.run(
            [self.program, *options], stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True
        )
        if result.returncode == 0:
            last_pass.write_text(key)
        else:
            position = re.escape(str(pasted)) + r":(\d+)"
            print(re.sub(position, lambda at: origins[int(at[1]) - 1], result.stdout), flush=True)
        return result.returncode == 0


def main(program: str, build: str, jobs: str, *sources: str) -> int:
    commands = json.loads(Path(build, "compile_commands.json").read_text())
    units = [Unit.from_compile_command(entry) for entry in commands]
    covered = {source.resolve() for unit in units for source in unit.sources}
    if unbuilt := [source for source in sources if Path(source).resolve() not in covered]:
        print("No target builds these, so clang-tidy cannot check them:", *unbuilt, sep="\n")
        return 1
    with ThreadPoolExecutor(int(jobs)) as pool:
        passes = list(pool.map(Linter(program, Path(build).resolve()).check, units))
    print(f"clang-tidy passed {sum(passes)} of {len(units)} units, which hold {len(covered)} files")
    return 0 if all(passes) else 1


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
