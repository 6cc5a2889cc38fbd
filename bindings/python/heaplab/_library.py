"""The C functions, from the copy of the library that this package carries."""

import ctypes
import sys
from ctypes import c_char_p, c_int, c_size_t, c_uint64, c_void_p
from pathlib import Path
from typing import Any

_FILE = "libheaplab.0.dylib" if sys.platform == "darwin" else "libheaplab.so.0"
_library = ctypes.CDLL(str(Path(__file__).parent / "lib" / _FILE))

Report = ctypes.CFUNCTYPE(c_int, c_void_p, c_uint64, c_uint64)


def _declare(name: str, result: Any, *parameters: Any) -> Any:
    function = _library[f"heaplab_{name}"]
    function.restype = result
    function.argtypes = parameters
    return function


new = _declare("new", c_void_p)
free = _declare("free", None, c_void_p)
version = _declare("version", c_char_p)
run_lab = _declare("run_lab", c_char_p, c_void_p, c_char_p, c_size_t, c_char_p)
import_snapshot = _declare("import", c_char_p, c_void_p, c_char_p, c_char_p, c_size_t)
set_quota = _declare("set_quota", c_char_p, c_void_p, c_char_p)
set_progress = _declare("set_progress", None, c_void_p, Report, c_void_p)

# This has no argtypes, as checking them would be much of the cost of a small call. So callers must
# pass exactly a c_void_p and bytes.
exec_json = _library["heaplab_exec_json"]
exec_json.restype = c_char_p
