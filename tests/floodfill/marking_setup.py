"""Folders for the tests of `mark`'s processes."""

from minesweeper_widget import mark
from tests.floodfill.samples.downloads import write
from tests.floodfill.samples.islands import TALLY


def installed(name, text):
    """The files of a package of one module, as `pip install --target` leaves them."""
    return {f"{name}.py": text, f"{name}-1.dist-info/RECORD": f"{name}.py,,\n"}


def right_after(*lines):
    """A right solution of "islands" that first runs these lines."""
    first = "".join(f"    {line}\n" for line in lines)
    return f"{TALLY.replace('def tally', 'def _tally')}\ndef islands(grid):\n{first}    return _tally(grid)\n"


def mark_each(folder, sources, problem="islands", **options):
    """The mark of each source, which is handed in as one student's only file."""
    marks = mark(write(folder, {f"{name}/lab.py": source for name, source in sources.items()}), problem, **options)
    return {name: marks[f"{name}/lab"] for name in sources}
