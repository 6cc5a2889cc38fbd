"""Installs a snapshot of the working tree in each way that the guide gives."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[3]

USES_THE_PACKAGE = """
import importlib.resources, heaplab
assert heaplab.Heap().run_lab("alloc 8 as A\\ncollect => [A]")[1]["correct"]
assert (importlib.resources.files("heaplab") / "py.typed").is_file()
"""


def run(*command, **options):
    return subprocess.run(command, check=True, text=True, **options)


def assert_installed(venv):
    command = [venv / "bin/heaplab", "run", "--json", "-"]
    assert run(*command, input="alloc 8", stdout=subprocess.PIPE).stdout == '["o1"]\n'
    run(venv / "bin/python", "-I", "-c", USES_THE_PACKAGE)


def assert_installs(requirement, folder):
    venv = folder / "venv"
    run(sys.executable, "-m", "venv", "--without-pip", venv)
    run(sys.executable, "-m", "pip", "--python", venv / "bin/python", "install", requirement)
    assert_installed(venv)


@pytest.fixture
def clone(tmp_path):
    run(ROOT / "tests/install/snapshot.sh", tmp_path / "clone")
    return tmp_path / "clone"


def test_the_guides_steps_with_the_systems_python(clone, tmp_path):
    guide = (ROOT / "docs/python.md").read_text()
    steps = re.findall(r"```sh\n(.*?)```", guide, re.S)[0].splitlines()
    script = "\n".join(step for step in steps if not step.startswith("sudo "))
    # Debian's pip installs only into a venv. Any other pip is made to behave the same way.
    environment = {**os.environ, "PIP_REQUIRE_VIRTUALENV": "1"}
    if Path("/etc/debian_version").exists():
        environment["PATH"] = f"/usr/bin:{environment['PATH']}"
    run("sh", "-ec", script, cwd=clone, env=environment)
    assert_installed(clone / ".venv")
    (wheel,) = clone.glob("dist/heaplab-*-py3-none-*.whl")
    assert_installs(wheel, tmp_path)


def test_from_a_source_distribution(clone, tmp_path):
    run(sys.executable, "-m", "build", "--sdist", "--outdir", tmp_path, clone)
    (sdist,) = tmp_path.glob("heaplab-*.tar.gz")
    assert_installs(sdist, tmp_path)


def test_from_a_git_url(clone, tmp_path):
    assert_installs(f"git+{clone.as_uri()}", tmp_path)
