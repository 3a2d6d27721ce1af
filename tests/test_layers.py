"""Imports run one way: a layer uses only those below it."""

import ast
from importlib.util import resolve_name
from pathlib import Path

import pytest

import minesweeper_widget

NAME, PACKAGE = minesweeper_widget.__name__, Path(minesweeper_widget.__file__).parent
LAYERS = [
    {"engine"},
    {"formats", "render", "solver"},
    {"game"},
    {"floodfill", "keeping", "messages"},
    {"console", "widgets"},
    {"__init__", "__main__"},
]
HEIGHT = {name: height for height, names in enumerate(LAYERS) for name in names}


def imported_names(path, source):
    """The full name of all that a file imports. Its path starts inside the package."""
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            module = resolve_name("." * node.level + (node.module or ""), ".".join([NAME, *path.parent.parts]))
            yield from (f"{module}.{alias.name}" for alias in node.names)


def upward_imports(path, source):
    user = path.with_suffix("").parts[0]
    for name in imported_names(path, source):
        package, used, *_ = *name.split("."), "__init__"
        # A name that is no layer comes from the package's own `__init__`, which is at the top.
        if package == NAME and used != user and HEIGHT.get(used, HEIGHT["__init__"]) >= HEIGHT[user]:
            yield f"{path.as_posix()} imports {name}"


def test_imports_only_run_downwards():
    sources = {path.relative_to(PACKAGE): path.read_text(encoding="utf-8") for path in PACKAGE.rglob("*.py")}
    assert {path.with_suffix("").parts[0] for path in sources} == set(HEIGHT)
    assert [fault for path, source in sources.items() for fault in upward_imports(path, source)] == []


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
        ("floodfill/checking/cases.py", "def late():\n    from ...widgets import base"),
        ("messages.py", "from . import console"),
    ],
)
def test_every_way_of_importing_upwards_is_caught(path, source):
    assert len(list(upward_imports(Path(path), source))) == 1


def test_the_public_names():
    names = ["FloodFill", "Game", "Minesweeper", "MinesweeperError", "Move", "best_times", "check_fill", "solver"]
    assert [getattr(minesweeper_widget, name).__name__.split(".")[-1] for name in minesweeper_widget.__all__] == names
