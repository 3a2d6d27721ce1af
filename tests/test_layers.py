import ast
from pathlib import Path

import minesweeper_widget

PACKAGE = Path(minesweeper_widget.__file__).parent
LAYERS = [{"engine"}, {"formats", "render", "solver"}, {"game"}, {"floodfill"}, {"console", "widgets"}]
HEIGHT = {name: height for height, names in enumerate(LAYERS) for name in names}


def test_imports_only_run_downwards():
    imports = set()
    for path in PACKAGE.rglob("*.py"):
        parts = path.relative_to(PACKAGE).with_suffix("").parts
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.ImportFrom) and node.level == len(parts) and parts[0] in HEIGHT:
                imports.add((parts[0], (node.module or node.names[0].name).split(".")[0]))
    assert ("game", "engine") in imports
    assert [(user, used) for user, used in imports if HEIGHT[used] >= HEIGHT[user]] == []


def test_the_public_names():
    names = ["FloodFill", "Game", "Minesweeper", "MinesweeperError", "check_fill", "solver"]
    assert [getattr(minesweeper_widget, name).__name__.split(".")[-1] for name in minesweeper_widget.__all__] == names
