import pytest

from minesweeper_widget.floodfill.check import repair


@pytest.fixture(autouse=True)
def repair_budget(request, monkeypatch):
    """Turn the repair search off, unless the test is marked `repair_search`. It is most of a failing check's work.

    The marker may give a smaller budget, as `lines=`. The search stays on in fixtures of a wider scope, which are set
    up before this one, and in any new interpreter that a test starts.
    """
    marker = request.node.get_closest_marker("repair_search")
    monkeypatch.setattr(repair, "LINES", marker.kwargs.get("lines", repair.LINES) if marker else 0)
