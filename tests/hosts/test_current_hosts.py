import re

import pytest
from playwright.sync_api import expect

from tests.browser.lab import Notebook, jupyter
from tests.browser.servers import serve, write_notebook
from tests.browser.widgets import SMALL, Board, Stepper
from tests.hosts.checks import SHOW_BOTH, play_and_step
from tests.hosts.environments import create, run

MARIMO = "marimo run app.py --headless --host=127.0.0.1 --port={port}"


@pytest.mark.parametrize("app", ["lab", "notebook"])
def test_jupyterlab_and_notebook_7(app, current, page, tmp_path):
    with jupyter(tmp_path, app, current) as address:
        notebook = Notebook(page, address)
        for code in SHOW_BOTH:
            notebook.run(code)
        play_and_step(page)
        assert notebook.value("board.status, fill.view()[0]") == ("won", "1###")


def test_jupyterlab_4_6_takes_clicks_on_another_thread_while_a_cell_runs(wheel, page, tmp_path):
    # It takes both: ipykernel 7.4 runs the handlers on the main thread again, whatever JupyterLab asks for.
    environment = create(tmp_path / "venv", wheel, "jupyterlab==4.6.*", "ipykernel==7.1.*")
    with jupyter(tmp_path, environment=environment) as address:
        notebook = Notebook(page, address)
        board = Board(notebook.run("board = Minesweeper(); board"))
        notebook.start("while board.game.view()[0] != 'F' * 9:\n    board.game.flag(8, 8); board.game.flag(8, 8)")
        for col in range(9):
            board.cell(0, col).click(button="right")
        board.expect_view(["F" * 9] + ["#" * 9] * 8)
        notebook.wait_for_cell()
        assert notebook.value("board.mines_left") == 1


def test_voila_in_its_dark_theme(current, page, tmp_path):
    write_notebook(tmp_path / "app.ipynb", *SHOW_BOTH)
    with serve(
        "voila app.ipynb --no-browser --Voila.ip=127.0.0.1 --port={port} --theme=dark", tmp_path, current
    ) as address:
        page.goto(address)
        play_and_step(page)
        expect(Board(page).root).to_have_css("color-scheme", "dark")


def test_marimo_in_its_dark_theme(current, page, tmp_path):
    write_notebook(tmp_path / "app.ipynb", *SHOW_BOTH)
    run(current / "bin/marimo", "convert", "app.ipynb", "-o", "app.py", cwd=tmp_path)
    (tmp_path / "pyproject.toml").write_text('[tool.marimo.display]\ntheme = "dark"')
    with serve(MARIMO, tmp_path, current) as address:
        page.goto(address)
        play_and_step(page)
        expect(Board(page).root).to_have_css("color-scheme", "dark")


MARIMO_APP = f"""
import marimo
app = marimo.App()

@app.cell
def _():
    import marimo as mo
    from minesweeper_widget import Game, Minesweeper
    board = mo.ui.anywidget(Minesweeper({SMALL}))
    board
    return board, mo

@app.cell
def _(board, mo):
    mo.md(f"Read: {{board.status}}, {{board.mines_left}} left. Value: {{board.value['status']}}.")
"""


def test_a_marimo_cell_that_reads_the_board_follows_it(current, page, tmp_path):
    (tmp_path / "app.py").write_text(MARIMO_APP)
    with serve(MARIMO, tmp_path, current) as address:
        page.goto(address)
        board, reader = Board(page), page.get_by_text("Read: ")
        board.cell(2, 1).click()
        expect(reader).to_have_text("Read: playing, 2 left. Value: playing.")
        board.cell(0, 1).click(button="right")
        expect(reader).to_have_text("Read: playing, 1 left. Value: playing.")
        board.cell(1, 3).click()
        expect(reader).to_contain_text("Value: lost.")


def test_in_marimo_a_report_has_its_stepper_with_the_code_in_sight_of_the_buttons(current, page, tmp_path):
    fill = "def fill(board, start):\n    board.reveal(start)"
    write_notebook(tmp_path / "app.ipynb", "from minesweeper_widget import check_fill", fill, "check_fill(fill)")
    run(current / "bin/marimo", "convert", "app.ipynb", "-o", "app.py", cwd=tmp_path)
    with serve(MARIMO, tmp_path, current) as address:
        page.set_viewport_size({"width": 1366, "height": 650})
        page.goto(address)
        stepper = Stepper(page)
        expect(page.get_by_text("Your fill stops too soon")).to_be_visible()
        stepper.root.evaluate("root => root.scrollIntoView()")
        for part in stepper.button("Play"), stepper.line:
            expect(part).to_be_in_viewport(ratio=0.99)
        stepper.cell(0, 1).click()
        expect(stepper.cell(0, 1)).to_have_accessible_name(re.compile("the start"))
