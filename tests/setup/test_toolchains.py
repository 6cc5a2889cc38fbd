"""What tools/dev installs or advises on other machines, whose programs are played by scripts."""

import shutil
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]

REAL_PROGRAMS = """awk basename bash cat chmod cmp cp cut dirname dpkg echo env getconf grep ln
    find mkdir rm sed sha256sum sort tee touch xargs"""
IDLE_PROGRAMS = "c++ ccache clang++-19 cmake git make ninja npm wasm-ld-19"

# A package is installed unless it is listed in absent/. It is on offer if offered/ holds its
# version, and installing it makes the programs in packaged/NAME/usr/bin its files.
APT = {
    "dpkg-query": """
        if [[ $1 == --listfiles ]]; then for p in "${@:2}"; do
          printf '%s\\n' "$MACHINE/packaged/$p"/usr/bin/* | grep -v '[*]'; done; exit 0; fi
        [[ -e $MACHINE/absent/$3 ]] || echo "installed ${3/\\*/81}" """,
    "apt-cache": 'echo "Candidate: $(cat "$MACHINE/offered/$2" 2>/dev/null || echo "(none)")"',
    "apt-get": """
        [[ $1 == --simulate ]] || for word; do rm -f -- "$MACHINE/absent/$word"; done""",
    "sudo": 'exec "$@"',
}

# Stands in for conda_install.py, and installs the programs in conda/.
CONDA = 'echo "$3" >>"$MACHINE/from-conda"; mkdir -p "$2"; cp -R "$MACHINE/conda/bin" "$2"'


def write_script(path, body=""):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(f"#!{shutil.which('bash')}\n{body}\n")
    path.chmod(0o755)


class Machine:
    def __init__(self, folder):
        self.folder = folder
        self.bin = folder / "bin"
        self.clone = folder / "a clone"
        self.modules = self.clone / "tools/playground/node_modules/.bin"
        shutil.copytree(ROOT / "tools/setup", self.clone / "tools/setup")
        shutil.copy(ROOT / "tools/dev", self.clone / "tools")
        shutil.copy(ROOT / "Cargo.toml", self.clone)
        for name in IDLE_PROGRAMS.split():
            write_script(self.bin / name)
        for name in REAL_PROGRAMS.split():
            (self.bin / name).symlink_to(shutil.which(name))
        for name, body in APT.items():
            write_script(self.bin / name, body)
        write_script(self.clone / "build/venv/bin/python", CONDA)
        shutil.copy(ROOT / "tools/setup/requirements.txt", self.clone / "build/venv")
        write_script(self.modules / "vite", 'node --version >"$MACHINE/built-with"')
        write_script(self.modules / "playwright")
        self.give_node(self.bin, "24.1.0")
        self.give_node(folder / "conda/bin", "24.9.0")
        self.give_rust(folder / "conda/bin", "1.99.0")

    def give_node(self, folder, version):
        write_script(folder / "node", f"echo {version}")
        write_script(folder / "npm")

    def give_rust(self, folder, version):
        write_script(folder / "cargo", f'echo cargo {version} | tee "$MACHINE/built-with"')

    def lack(self, package):
        write_script(self.folder / "absent" / package)

    def offer(self, packages, version):
        """Gives the folder for the programs that the first package installs."""
        (self.folder / "offered").mkdir(exist_ok=True)
        for package in packages.split():
            self.lack(package)
            (self.folder / "offered" / package).write_text(version)
        return self.folder / "packaged" / packages.split()[0] / "usr/bin"

    def dev(self, *words):
        environment = {"PATH": str(self.bin), "MACHINE": str(self.folder)}
        command = [self.clone / "tools/dev", *words]
        return subprocess.run(command, env=environment, capture_output=True, text=True)

    def built_with(self, *words):
        result = self.dev(*words)
        assert result.returncode == 0, result.stderr
        return (self.folder / "built-with").read_text().split()[-1]


@pytest.fixture
def machine(tmp_path):
    if not shutil.which("dpkg"):
        pytest.skip("tools/dev compares packages' versions with dpkg")
    return Machine(tmp_path)


@pytest.mark.parametrize("version", ["20.19.0", "22.13.1", "24.0.0", "26.10.0"])
def test_a_supported_node_is_kept(machine, version):
    machine.give_node(machine.bin, version)
    assert machine.built_with("playground") == version


@pytest.mark.parametrize("version", ["18.20.4", "20.18.3", "21.7.3", "22.11.0", "23.1.0", None])
def test_another_node_is_replaced_from_conda_forge_once(machine, version):
    machine.give_node(machine.bin, version)
    if version is None:
        (machine.bin / "node").unlink()
    machine.give_node(machine.offer("nodejs npm", "18.20.4+dfsg-1"), "18.20.4")
    assert machine.built_with("playground") == "24.9.0"
    assert machine.built_with("playground") == "24.9.0"
    assert (machine.folder / "from-conda").read_text() == "nodejs=24\n"


def test_the_systems_node_is_preferred_if_it_is_recent(machine):
    machine.give_node(machine.bin, "21.7.3")
    machine.give_node(machine.offer("nodejs npm", "20.19.2+dfsg-1"), "20.19.2")
    assert machine.built_with("playground") == "20.19.2"


@pytest.mark.parametrize(("packaged", "chosen"), [("1.96.0", "1.96.0"), ("1.75.0", "1.99.0")])
def test_an_old_rust_is_replaced(machine, packaged, chosen):
    machine.give_rust(machine.bin, "1.63.0")
    folder = machine.offer("cargo rustc rustfmt rust-clippy", f"{packaged}+dfsg1-1")
    machine.give_rust(folder, packaged)
    assert machine.built_with("bench", "rust") == chosen


def give_ubuntus_chromium_stub(machine):
    machine.lack("chromium")
    write_script(machine.bin / "chromium-browser", "echo requires the chromium snap >&2; exit 1")


def test_playwrights_chromium_replaces_a_stub(machine):
    give_ubuntus_chromium_stub(machine)
    record = 'echo "$1 $PLAYWRIGHT_BROWSERS_PATH ${HEAPLAB_CHROMIUM:-none}" >>"$MACHINE/calls"'
    write_script(machine.modules / "playwright", record)
    assert machine.dev("step", "test_playground").returncode == 0
    setting = f"{machine.clone}/build/toolchains/chromium none"
    assert (machine.folder / "calls").read_text() == f"install {setting}\ntest {setting}\n"


def test_with_no_browser_to_be_had_it_says_what_to_do(machine):
    give_ubuntus_chromium_stub(machine)
    write_script(machine.modules / "playwright", "exit 1")
    result = machine.dev("test", "playground")
    assert result.returncode != 0
    assert "snap install chromium" in result.stderr
    assert "HEAPLAB_CHROMIUM" in result.stderr


def test_a_package_that_lacks_its_program_is_named(machine):
    (machine.bin / "wasm-ld-19").unlink()
    result = machine.dev("playground")
    assert result.returncode != 0
    assert "lld-19 did not put wasm-ld-19 on the PATH" in result.stderr


def test_a_command_that_fails_without_a_word_is_named(machine):
    write_script(machine.bin / "chromium")
    write_script(machine.bin / "node", "[[ $1 == --* ]] && echo 24.1.0")
    result = machine.dev("bench", "playground")
    assert result.returncode != 0
    assert "this failed: node" in result.stderr


def test_a_failed_step_is_reported_and_the_others_still_run(machine):
    (machine.bin / "ninja").unlink()
    (machine.bin / "ninja").symlink_to(shutil.which("ninja"))
    write_script(machine.bin / "chromium")
    write_script(machine.modules / "playwright", "echo one test is wrong; exit 1")
    for program in machine.modules / "prettier", machine.clone / "node_modules/.bin/tsc":
        write_script(program)
    write_script(machine.clone / "node_modules/.bin/eslint", "echo the linter ran")
    result = machine.dev("test", "playground")
    assert result.returncode != 0
    assert "one test is wrong" in result.stdout
    assert "the linter ran" in result.stdout
    assert "FAILED: test_playground" in result.stderr
    assert "lint_playground" not in result.stderr
