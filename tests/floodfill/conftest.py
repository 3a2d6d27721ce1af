import linecache
from types import ModuleType

import pytest
from IPython.core.interactiveshell import InteractiveShell
from traitlets.config import Config

from minesweeper_widget.floodfill.check.repair import search


@pytest.fixture(autouse=True)
def repair_budget(request, monkeypatch):
    """Turn the repair search off, unless the test is marked `repair_search`. It is most of a failing check's work.

    The marker may give a smaller budget, as `lines=`. The search stays on in fixtures of a wider scope, which are set
    up before this one, and in any new interpreter that a test starts.
    """
    marker = request.node.get_closest_marker("repair_search")
    monkeypatch.setattr(search, "LINES", marker.kwargs.get("lines", search.LINES) if marker else 0)


@pytest.fixture
def outside():
    """Where a fill can leave `notes` for its test. A run copies the test's variables, but shares a library's module."""
    module = ModuleType("outside")
    module.notes = []
    return module


@pytest.fixture
def shell(monkeypatch):
    """IPython, as a notebook's kernel has it, with none of the cells of other tests."""
    shell = InteractiveShell.instance(config=Config(HistoryManager={"enabled": False}), user_module=ModuleType("cells"))
    monkeypatch.setattr(linecache, "cache", {})
    monkeypatch.setattr(linecache, "_ipython_cache", {}, raising=False)  # IPython 7 keeps its cells here too.
    yield shell
    InteractiveShell.clear_instance()
