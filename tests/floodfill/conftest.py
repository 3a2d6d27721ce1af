import pytest

from minesweeper_widget.floodfill.checking.editing import search


@pytest.fixture
def no_edits(monkeypatch):
    """The search for the line is most of a failing check's work, and has tests of its own."""
    monkeypatch.setattr(search, "LINES", 0)
