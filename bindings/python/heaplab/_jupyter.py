"""A heap's picture, in the forms that a notebook shows."""

import shutil
import subprocess


def mime_bundle(dot: str) -> dict[str, str]:
    if shutil.which("dot") is None:
        return {"text/plain": "Install Graphviz to see this heap as a picture."}
    svg = subprocess.check_output(["dot", "-Tsvg"], input=dot, encoding="utf-8")
    return {"image/svg+xml": svg}
