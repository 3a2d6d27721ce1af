"""Colab itself cannot be run here. Its package versions, under classic Notebook 6, stand in for it."""

import shutil

import pytest
from playwright.sync_api import expect

from tests.browser.servers import TOKEN, serve, write_notebook
from tests.browser.widgets import Board, Stepper
from tests.hosts.checks import SHOW_BOTH, play_and_step
from tests.hosts.environments import COLAB, ROOT, create, run, uv

CLASSIC = "jupyter-notebook --no-browser --allow-root --ip=127.0.0.1 --port={port}"


def run_all(page, address, name):
    page.goto(f"{address}/notebooks/{name}?token={TOKEN}")
    page.wait_for_function(
        "window.Jupyter?.notebook?.kernel?.widget_manager && Jupyter.notebook.kernel.info_reply.status"
    )
    page.evaluate("() => Jupyter.notebook.execute_all_cells()")


@pytest.fixture
def colab(tmp_path):
    return create(tmp_path / "venv", *COLAB.split(), "notebook==6.5.*", python="3.10")


def test_the_demo_installs_an_uploaded_wheel_upgrades_nothing_and_plays(colab, wheel, page, tmp_path):
    def installed():
        return set(uv("pip", "list", "--python", colab, "--format", "freeze").split())

    before = installed()
    for file in wheel, ROOT / "notebooks/colab_demo.ipynb":
        shutil.copy(file, tmp_path)
    with serve(CLASSIC, tmp_path, colab) as address:
        run_all(page, address, "colab_demo.ipynb")
        board = Board(page)
        board.cell(8, 8).click(button="right")
        expect(board.counter).to_have_text("9")
        Stepper(page).to_the_end()
        expect(Stepper(page).sentence).to_contain_text("Done")
    assert [package.split("==")[0] for package in before ^ installed()] == ["minesweeper-widget"]


def test_classic_notebook_plays_and_keeps_a_picture(colab, wheel, page, tmp_path):
    run(colab / "bin/pip", "install", wheel)
    write_notebook(tmp_path / "test.ipynb", *SHOW_BOTH)
    with serve(CLASSIC, tmp_path, colab) as address:
        run_all(page, address, "test.ipynb")
        play_and_step(page)
        assert "image/svg+xml" in page.evaluate("Jupyter.notebook.get_cell(1).output_area.outputs[0].data")
        page.evaluate("document.documentElement.setAttribute('theme', 'dark')")  # As Colab marks its dark theme.
        expect(Board(page).root).to_have_css("color-scheme", "dark")
