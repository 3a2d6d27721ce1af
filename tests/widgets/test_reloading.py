import json
from types import SimpleNamespace

import pytest

from minesweeper_widget import FloodFill, Minesweeper
from minesweeper_widget.widgets import reloading


@pytest.fixture
def asked(monkeypatch):
    """What the page has asked the kernel for."""
    data = {}
    kernel = SimpleNamespace(get_parent=lambda: {"content": {"data": data}})
    monkeypatch.setattr(reloading, "get_ipython", lambda: SimpleNamespace(kernel=kernel))
    return data


@pytest.mark.parametrize("widget", [Minesweeper, FloodFill])
def test_a_reload_gets_an_old_widget_asleep_and_the_rest_once_it_wakes(widget, open_page, asked):
    old, *newer = (open_page(widget()) for _ in range(13))
    whole = old.widget.get_state()
    assert whole["_esm"] == widget._esm

    asked["method"] = "request_states"
    assert len(json.dumps(old.widget.get_state())) < 1000
    assert all(page.widget.get_state()["_esm"] == widget._esm for page in newer)

    asked["method"] = "custom"
    old.state = {}
    old.post(reloading.WAKE)
    assert old.state == json.loads(json.dumps(whole))
