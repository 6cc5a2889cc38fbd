"""Each folder of lib includes only itself and those before it, and JSON stays at the edge."""

import re
import unittest
from pathlib import Path

ROOT = Path(__file__).parents[2]
LAYERS = [
    "support",
    "heap",
    "gc",
    "analysis",
    "snapshot",
    "machine",
    "textbook",
    "lab",
    "present",
    "classroom",
    "protocol",
]
# Outside lib/protocol, only what reads a format that is itself JSON may use the library.
JSON_READERS = {
    "snapshot/v8_file.cpp",
    "support/boost_json.cpp",
    "support/json_handler.hpp",
    "support/literals.cpp",
}


def includes(text):
    return re.findall(r'^\s*#\s*include\s*["<]([^">]+)', text, re.MULTILINE)


def faults(path, text):
    """The includes that the file at `path`, within lib, should not have."""
    layer = path.split("/")[0]
    forbidden = [f"{later}/" for later in LAYERS[LAYERS.index(layer) + 1 :]] + ["..", "heaplab/"]
    if layer != "protocol" and path not in JSON_READERS:
        forbidden += ["boost/json", "support/json_handler"]
    return [name for name in includes(text) if name.startswith(tuple(forbidden))]


class LayersTest(unittest.TestCase):
    def test_every_folder_is_a_layer(self):
        folders = {path.parent.name for path in (ROOT / "lib").rglob("*.[ch]pp")}
        self.assertEqual(folders, set(LAYERS))

    def test_no_file_includes_what_it_should_not(self):
        for file in (ROOT / "lib").rglob("*.[ch]pp"):
            path = file.relative_to(ROOT / "lib").as_posix()
            self.assertEqual(faults(path, file.read_text()), [], path)

    def test_a_wrong_include_is_found(self):
        text = '#include "heap/heap.hpp"\n#include "lab/value.hpp"\n#include <boost/json.hpp>\n'
        self.assertEqual(faults("gc/marker.hpp", text), ["lab/value.hpp", "boost/json.hpp"])
        self.assertEqual(faults("protocol/session.cpp", text), [])

    def test_clients_take_only_text_helpers_from_lib(self):
        for file in (ROOT / "tools/cli").glob("*.[ch]pp"):
            taken = {name for name in includes(file.read_text()) if name.split("/")[0] in LAYERS}
            self.assertLessEqual(taken, {"support/text.hpp"}, file.name)
