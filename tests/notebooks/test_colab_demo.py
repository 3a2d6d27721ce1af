import re
from pathlib import Path

import pytest

from tests.notebooks.files import NOTEBOOKS

WHEEL = "minesweeper_widget-1-py3-none-any.whl"


@pytest.mark.parametrize(
    ("typed", "uploaded", "installs"),
    [
        ("", None, None),
        ("minesweeper-widget", None, None),
        ("missing.whl", None, None),
        ("", WHEEL, WHEEL),
        ("", WHEEL.replace(".whl", " (1).whl"), WHEEL),
        ("", WHEEL.replace(".whl", "(2).whl"), WHEEL),
        ("", WHEEL.replace(".whl", "-2.whl"), WHEEL),
        (" https://example.org/mines.git ", None, "git+https://example.org/mines.git"),
        (f"https://example.org/{WHEEL}", None, f"https://example.org/{WHEEL}"),
        ("git+file:///mines", WHEEL, "git+file:///mines"),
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
        Path(uploaded).touch()
    cell = "".join(NOTEBOOKS["colab_demo"]["cells"][1]["source"]).replace('source = ""', f"source = {typed!r}", 1)
    with pytest.raises(
        RuntimeError, match=f"installs (.*[/\\\\])?{re.escape(installs)}$" if installs else "Paste a git"
    ):
        exec(cell, {})
