"""The package's shape: imports run one way, light uses stay light, and a name means one type."""

import ast
import subprocess
import sys
from collections import Counter
from importlib.util import resolve_name
from pathlib import Path

import pytest

import minesweeper_widget

NAME, PACKAGE = minesweeper_widget.__name__, Path(minesweeper_widget.__file__).parent
SOURCES = {path.relative_to(PACKAGE): path.read_text(encoding="utf-8") for path in PACKAGE.rglob("*.py")}
# For a folder, its parts from the lowest up. A part uses only those on the lines above its own.
LAYERS = {
    (): [
        {"atomic", "errors"},
        {"engine"},
        {"text"},
        {"formats", "render", "solver"},
        {"game"},
        {"floodfill", "records"},
        {"session"},
        {"aliases", "console", "widgets"},
        {"magic"},
        {"__init__", "__main__"},
    ],
    ("session",): [{"messages", "protocol"}, {"review_data"}, {"session", "stepper"}, {"__init__"}],
    ("floodfill",): [
        {"packing", "program"},
        {"problems"},
        {"entries", "adapter"},
        {"submission"},
        {"trace"},
        {"lesson"},
        {"export", "replay"},
        {"check"},
        {"marking"},
        {"__init__"},
    ],
}


def imported_names(path, source):
    """The full name of all that a file imports. Its path starts inside the package."""
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            module = resolve_name("." * node.level + (node.module or ""), ".".join([NAME, *path.parent.parts]))
            yield from (f"{module}.{alias.name}" for alias in node.names)


def part_of(folder, parts):
    """The part of a folder in which a path or a dotted name lies, or None if it lies outside."""
    return (*parts, "__init__")[len(folder)] if tuple(parts[: len(folder)]) == folder else None


def upward_imports(path, source):
    names = [name.split(".")[1:] for name in imported_names(path, source) if name.split(".")[0] == NAME]
    for folder, layers in LAYERS.items():
        height = {part: number for number, layer in enumerate(layers) for part in layer}
        user = part_of(folder, path.with_suffix("").parts)
        for used in (part_of(folder, name) for name in names):
            # A name that is no part comes from the folder's own `__init__`, which is at the top.
            if user and used and used != user and height.get(used, height["__init__"]) >= height[user]:
                yield f"{path.as_posix()} imports {used}"


@pytest.mark.parametrize("folder", LAYERS)
def test_every_part_has_its_layer(folder):
    assert {part_of(folder, path.with_suffix("").parts) for path in SOURCES} - {None} == set().union(*LAYERS[folder])


def test_imports_only_run_downwards():
    assert {fault for path, source in SOURCES.items() for fault in upward_imports(path, source)} == set()


@pytest.mark.parametrize(
    ("path", "source"),
    [
        ("engine/board.py", "from ..game import Game"),
        ("engine/board.py", "from .. import widgets"),
        ("solver/hints.py", "from .. import engine, widgets"),
        ("solver/hints.py", "from ..formats import maps"),
        ("engine/board.py", "from .. import Game"),
        ("engine/board.py", "import minesweeper_widget"),
        ("engine/board.py", "import numpy, minesweeper_widget.widgets.base as base"),
        ("engine/board.py", "from minesweeper_widget import widgets"),
        ("engine/__init__.py", "from minesweeper_widget.game import Game"),
        ("floodfill/check/trials.py", "def late():\n    from ...widgets import base"),
        ("floodfill/problems/paint.py", "from ..check.trials import Trial"),
        ("floodfill/trace/tracer.py", "from .. import lesson"),
        ("text.py", "from . import console"),
    ],
)
def test_every_way_of_importing_upwards_is_caught(path, source):
    assert len(list(upward_imports(Path(path), source))) == 1


def test_an_autograder_loads_no_notebook_library():
    code = (
        f"import sys, {NAME} as m; report = m.check_fill(lambda board, start: None); str(report); "
        "print(report.kind, *{'anywidget', 'IPython', 'traitlets'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).split() == ["opens-nothing"]


def test_no_two_types_share_a_name():
    nodes = (node for source in SOURCES.values() for node in ast.walk(ast.parse(source)))
    names = Counter(node.name for node in nodes if isinstance(node, ast.ClassDef))
    assert [name for name, times in names.items() if times > 1] == []


def test_the_public_names():
    names = [
        "FloodFill",
        "Game",
        "Minesweeper",
        "MinesweeperError",
        "Move",
        "Problem",
        "best_times",
        "check_fill",
        "mark",
        "solver",
    ]
    assert [getattr(minesweeper_widget, name).__name__.split(".")[-1] for name in minesweeper_widget.__all__] == names
