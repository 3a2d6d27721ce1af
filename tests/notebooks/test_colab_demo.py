"""The install cell of the committed demo."""

from types import SimpleNamespace

import pytest
from IPython.core.inputtransformer2 import TransformerManager

from tests.notebooks.files import NOTEBOOKS

WHEEL = "https://example.org/minesweeper_widget-1-py3-none-any.whl"


@pytest.mark.parametrize(
    ("typed", "installs"),
    [
        ("", []),
        ("minesweeper-widget", ["git+minesweeper-widget"]),
        (" https://example.org/mines.git ", ["git+https://example.org/mines.git"]),
        ("git+file:///mines", ["git+file:///mines"]),
        (WHEEL, [WHEEL]),
    ],
)
def test_it_installs_from_a_url_never_by_name_and_stops_if_that_failed(typed, installs, monkeypatch):
    asked, names = [], {}
    shell = SimpleNamespace(run_line_magic=lambda magic, line: asked.append(f"{magic} {line.format_map(names)}"))
    names["get_ipython"] = lambda: shell
    monkeypatch.setattr("importlib.util.find_spec", lambda name: None)
    cell = "".join(NOTEBOOKS["colab_demo"]["cells"][1]["source"]).replace('source = ""', f"source = {typed!r}", 1)
    with pytest.raises(RuntimeError, match="Paste its URL"):
        exec(TransformerManager().transform_cell(cell), names)
    assert asked == [f'pip install --quiet "{each}"' for each in installs]
