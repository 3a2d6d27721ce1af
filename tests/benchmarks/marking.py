"""How long a class takes to mark, beside an earlier release's `check_fill` on one submission after another."""

import json
import subprocess
import sys
from itertools import cycle, islice
from pathlib import Path
from shutil import unpack_archive
from tempfile import TemporaryDirectory

from minesweeper_widget import mark
from tests.benchmarks.measuring import report, seconds

RELEASED, SIZE, HERE = "6af282a", 120, Path(__file__).parent
# The release takes only a function, so this runs each file with LeetCode's imports and picks its outer function.
ONE_AFTER_ANOTHER = """
import inspect, pathlib
from minesweeper_widget import check_fill
IMPORTS = "import collections\\nfrom typing import *\\nfrom collections import *\\nfrom itertools import *"
for file in sorted(pathlib.Path("class").absolute().iterdir()):
    exec(IMPORTS, names := {"__name__": "__main__"})
    exec(compile(file.read_text(), str(file), "exec"), names)
    found = dict(inspect.getmembers(names["Solution"]())) if "Solution" in names else names
    own = [each for each in found.values() if getattr(getattr(each, "__code__", 0), "co_filename", 0) == str(file)]
    fitting = [each for each in own if len(inspect.signature(each).parameters) == 4]
    outer = [each for each in fitting if not any(each.__name__ in f.__code__.co_names for f in own if f != each)]
    print(check_fill((outer or fitting or own)[0], "paint").passed)
"""


def paint_class():
    """Model-written solutions to paint. Every second one has a slip."""
    halves = (json.loads(file.read_text()) for file in sorted((HERE / "slips").glob("*.json")))
    paints = [each for half in halves for each in half if each["problem"] == "paint"]
    sources = [("\n".join(each["source"]) + "\n", slip) for each in paints for slip in each["slips"]]
    pairs = [(source, source.replace(slip["old"], slip["new"])) for source, slip in sources]
    return islice(cycle(text for pair in pairs for text in pair), SIZE)


def run():
    with TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "class").mkdir()
        for number, text in enumerate(paint_class()):
            (folder / "class" / f"{number}.py").write_text(text)
        archive = "git", "archive", "-o", folder / "released.zip", RELEASED, "minesweeper_widget"
        subprocess.run(archive, cwd=HERE.parents[1], check=True)
        unpack_archive(folder / "released.zip", folder)
        ours = seconds(lambda: mark(folder / "class", "paint", out=folder / "marks"))
        theirs = seconds(lambda: subprocess.check_output([sys.executable, "-c", ONE_AFTER_ANOTHER], cwd=folder))
    report(f"`mark` on a class of {SIZE}, with its pages", ours, f"{RELEASED}, one by one", theirs, 1 / 3)
