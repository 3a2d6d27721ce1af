import sys
from types import SimpleNamespace
from xml.etree import ElementTree

import pytest
from IPython.core.interactiveshell import InteractiveShell
from IPython.display import display
from IPython.utils.capture import capture_output

from minesweeper_widget import FloodFill, Game, Minesweeper

WIDGET = "application/vnd.jupyter.widget-view+json"


def displayed(thing):
    InteractiveShell.instance()
    with capture_output() as captured:
        display(thing)
    (output,) = captured.outputs
    return output


@pytest.mark.parametrize("widget", [Minesweeper, FloodFill])
def test_a_widget_displays_with_a_picture_to_fall_back_on(widget):
    assert set(displayed(widget()).data) == {WIDGET, "image/svg+xml", "text/plain"}


def test_colab_gets_the_metadata_that_it_needs(monkeypatch):
    colab = SimpleNamespace(enable_custom_widget_manager=lambda: None, _widgets=SimpleNamespace(_installed_url="url"))
    monkeypatch.setitem(sys.modules, "google.colab.output", colab)
    assert displayed(Minesweeper()).metadata[WIDGET] == {"colab": {"custom_widget_manager": {"url": "url"}}}


def test_the_picture_draws_each_cell_that_is_not_covered():
    game = Game.from_map("*.*")
    game.flag(0, 1)
    game.reveal(0, 0)
    uses = ElementTree.fromstring(displayed(game).data["image/svg+xml"]).findall("{*}use")
    assert [use.get("href") for use in uses] == [f"#ms-label-{ord(label)}" for label in "!x*"]


def test_the_picture_of_a_huge_board_is_cut_and_says_so():
    svg = Game(rows=1000, cols=1000, mines=0, start=(0, 0))._repr_svg_()
    assert "The top left of 1000x1000" in svg
    assert len(svg) < 200_000
