import pytest

from minesweeper_widget.floodfill.check import repair


@pytest.fixture
def no_edits(monkeypatch):
    """The search for the line is most of a failing check's work, and has tests of its own."""
    monkeypatch.setattr(repair, "LINES", 0)
