"""Write copies of notebooks whose first cell carries the package and installs it. `make colab` runs this.

python -m tools.colab FOLDER [NOTEBOOKS]    NOTEBOOKS is one path, or several paths and patterns as a shell takes them
"""

import base64
import glob
import json
import re
import shlex
import subprocess
import sys
import tempfile
from functools import cache
from pathlib import Path
from typing import Any

ROOT = Path(__file__).parents[1]
INSTALL_CELL = Path(__file__).with_name("colab_cell.py").read_text(encoding="utf-8")
TITLE = INSTALL_CELL.splitlines()[0]
NOT_ON_COLAB = "landlockpy"  # The one dependency that Colab lacks. The cell carries it too.
MAX_BYTES = 1_000_000
# Markdown's code, which stays as it is, or else a link to a notebook by its path.
CODE_OR_LINK = re.compile(r"(?s:(`+).*?\1)|\[(?P<text>[^\[\]]+)\]\((?![\w+]+:)(?P<path>[^()#]+\.ipynb)(#[^()]*)?\)")

Notebook = dict[str, Any]


def build_wheel(folder: Path) -> Path:
    """Build the package's wheel in an empty folder."""
    return _pip_wheel(str(ROOT), folder)


@cache
def fetch_dependency() -> tuple[str, bytes]:
    """The name and the content of the wheel that Colab lacks."""
    with tempfile.TemporaryDirectory() as folder:
        wheel = _pip_wheel(NOT_ON_COLAB, Path(folder))
        return wheel.name, wheel.read_bytes()


def _pip_wheel(requirement: str, folder: Path) -> Path:
    command = [sys.executable, "-m", "pip", "wheel", "--no-deps", "--wheel-dir", str(folder), requirement]
    done = subprocess.run(command, capture_output=True, text=True)
    if done.returncode:
        sys.exit(f"The wheel of {requirement} could not be made:\n{done.stdout}{done.stderr}")
    return next(folder.glob("*.whl"))


def pack(notebook: Path, wheel: Path, folder: Path) -> Path:
    """Write a copy of a notebook into a folder, with the wheel in its first cell and without outputs."""
    copy = folder / notebook.name
    if copy.exists() and (copy.samefile(notebook) or not _is_packed(_read(copy))):
        sys.exit(f"The copy of {notebook} would replace the original {copy}. Name another folder with COLAB=.")
    content = _read(notebook)
    cells = [_for_colab(cell) for cell in content["cells"] if not _is_an_install_cell(cell)]
    content["cells"] = [_install_cell(wheel, has_id=content.get("nbformat_minor", 0) >= 5), *cells]
    content.setdefault("metadata", {}).pop("widgets", None)  # It is the state of outputs that are gone.
    data = json.dumps(content, indent=1).encode()
    if len(data) >= MAX_BYTES:
        sys.exit(f"With the package, {notebook} takes {len(data):,} bytes, which is over 1 MB. Link to its pictures.")
    folder.mkdir(parents=True, exist_ok=True)
    copy.write_bytes(data)
    return copy


def _read(path: Path) -> Notebook:
    try:
        notebook: Notebook = json.loads(path.read_bytes())
        for cell in notebook["cells"]:
            cell["source"] = "".join(cell["source"])
    except (ValueError, LookupError, TypeError):
        sys.exit(f"{path} is not a Jupyter notebook of format 4.")
    return notebook


def _is_an_install_cell(cell: dict[str, Any]) -> bool:
    """Whether it is the demo's own install cell, or one from an earlier packing."""
    return bool(cell["source"].startswith(TITLE))


def _is_packed(notebook: Notebook) -> bool:
    return any(map(_is_an_install_cell, notebook["cells"][:1]))


def _install_cell(wheel: Path, has_id: bool) -> dict[str, Any]:
    source = INSTALL_CELL.rstrip()
    for role, (name, content) in {"WHEEL": (wheel.name, wheel.read_bytes()), "DEPENDENCY": fetch_dependency()}.items():
        source = source.replace(f"{role}_NAME", name).replace(f"{role}_IN_BASE64", base64.b64encode(content).decode())
    closed = {"cellView": "form", "jupyter": {"source_hidden": True}}  # In Colab's words, and in Jupyter's.
    cell: dict[str, Any] = {
        "cell_type": "code",
        "metadata": closed,
        "source": source,
        "execution_count": None,
        "outputs": [],
    }
    return cell | ({"id": "install-minesweeper-widget"} if has_id else {})


def _for_colab(cell: dict[str, Any]) -> dict[str, Any]:
    """A code cell without its output, which would be a board that does not answer, or a text without dead links."""
    if cell.get("cell_type") == "code":
        return cell | {"execution_count": None, "outputs": []}
    return cell | {"source": CODE_OR_LINK.sub(_link_as_text, cell["source"])}


def _link_as_text(found: re.Match[str]) -> str:
    """Colab holds the one file that was uploaded, so the text names the other file and does not link to it."""
    return f"{found['text']} (in `{found['path']}`)" if found["path"] else found[0]


def _paths_in(typed: str) -> list[Path]:
    """One path, which may have spaces or quotes in it, or else several."""
    paths = []
    for pattern in [typed] if Path(typed).expanduser().is_file() else shlex.split(typed):
        path = Path(pattern).expanduser()
        found = [path] if path.exists() else sorted(map(Path, glob.glob(str(path))))  # noqa: PTH207
        if not found:
            sys.exit(f"There is no notebook at {pattern}.")
        paths += found
    return paths


def main(folder: str, further: str = "") -> None:
    own: dict[str, Path] = {}
    for path in _paths_in(further):
        if not own.setdefault(path.name, path).samefile(path):
            sys.exit(f"{own[path.name]} and {path} would be written to one file. Rename one of them.")
    # A teacher's version of one of our notebooks takes its place.
    notebooks = {path.name: path for path in sorted(ROOT.glob("notebooks/*.ipynb"))} | own
    with tempfile.TemporaryDirectory() as temporary:
        wheel = build_wheel(Path(temporary))
        for notebook in notebooks.values():
            print(pack(notebook, wheel, Path(folder).expanduser()))
    print("Upload one of these to Colab, and choose Run all.")


if __name__ == "__main__":
    try:
        main(*sys.argv[1:])
    except (OSError, ValueError) as error:
        sys.exit(f"The notebooks could not be packed: {error}")
