import re
from pathlib import Path

import pytest

from tests.notebooks.files import NOTEBOOKS


@pytest.mark.parametrize(
    ("typed", "uploaded", "installs"),
    [
        ("", False, None),
        ("minesweeper-widget", False, None),
        ("", True, "minesweeper_widget-1-py3-none-any.whl"),
        (" https://example.org/mines.git ", False, "git+https://example.org/mines.git"),
        ("git+file:///mines", True, "git+file:///mines"),
    ],
)
def test_the_colab_demo_installs_from_a_url_or_a_wheel_and_never_by_name(
    typed, uploaded, installs, tmp_path, monkeypatch
):
    def pip(command, **options):
        raise RuntimeError(f"installs {command[-1]}")

    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("importlib.util.find_spec", lambda name: None)
    monkeypatch.setattr("subprocess.run", pip)
    if uploaded:
        Path("minesweeper_widget-1-py3-none-any.whl").touch()
    cell = "".join(NOTEBOOKS["colab_demo"]["cells"][1]["source"]).replace('source = ""', f"source = {typed!r}", 1)
    with pytest.raises(RuntimeError, match=re.escape(f"installs {installs}" if installs else "Paste a git URL")):
        exec(cell, {})
