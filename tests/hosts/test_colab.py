"""Colab's versions, under a page that stands in for Colab's own and under classic Notebook 6."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.servers import TOKEN, write_notebook
from tests.browser.widgets import SMALL, Board, Stepper
from tests.hosts.checks import SHOW_BOTH, play_and_step
from tests.hosts.colab import Colab, serve_colab
from tests.hosts.environments import COLAB, ROOT, create, run, uv


def environment(folder, *more):
    return create(folder, *COLAB.packages, "notebook==6.5.*", *more, python=COLAB.python)


@pytest.fixture(scope="module")
def address(wheel, tmp_path_factory):
    folder = tmp_path_factory.mktemp("colab")
    write_notebook(folder / "test.ipynb", *SHOW_BOTH)
    with serve_colab(folder, environment(folder / "venv", wheel)) as address:
        yield address


@pytest.fixture
def colab(page, address):
    colab = Colab(page, address)
    colab.run("from minesweeper_widget import *")
    return colab


@pytest.fixture(scope="module")
def packed(tmp_path_factory):
    """The code cells of each notebook that `make colab` writes."""
    folder = tmp_path_factory.mktemp("packed")
    run("make", "colab", f"COLAB={folder}", cwd=ROOT)
    assert all(path.stat().st_size < 1_000_000 for path in folder.iterdir())
    cells = {path.stem: json.loads(path.read_bytes())["cells"] for path in folder.iterdir()}
    return {name: [cell["source"] for cell in cells[name] if cell["cell_type"] == "code"] for name in cells}


@pytest.fixture
def fresh(tmp_path, monkeypatch):
    """A runtime without the package, in which pip can fetch nothing."""
    venv = environment(tmp_path / "venv")
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    return venv


def test_the_packed_demo_installs_itself_upgrades_nothing_and_shows_it_all(packed, fresh, page, tmp_path):
    def installed():
        return set(uv("pip", "list", "--python", fresh, "--format", "freeze").split())

    before = installed()
    install, play, flood, check, review = packed["colab_demo"]
    with serve_colab(tmp_path, fresh) as address:
        colab = Colab(page, address)
        colab.run(install)
        board = Board(colab.run(play.replace('level = "beginner"', 'level = "intermediate"')))
        stepper = Stepper(colab.run(flood))
        stepper.to_the_end()
        stepper.expect_view(board.view())
        board.cell(15, 15).click(button="right")
        expect(board.counter).to_have_text("39")
        expect(Stepper(colab.run(check)).root).to_contain_text("my_fill")
        finished = Board(colab.run(review))
        finished.button("Review").click()
        expect(finished.root.get_by_role("slider", name="Move")).to_be_visible()
        colab.wait_for_no_scrollbars()
    assert {package.split("==")[0] for package in before ^ installed()} == {"landlockpy", "minesweeper-widget"}


def test_a_packed_lesson_runs_through_after_it_has_replaced_another_build(packed, wheel, fresh, page, tmp_path):
    install, *cells = packed["paint_and_islands"]
    uv("pip", "install", "--python", fresh, "--no-deps", wheel)
    (record,) = fresh.glob("lib/*/site-packages/minesweeper_widget-*/RECORD")
    record.write_text(record.read_text().replace("magic.py,sha256=", "magic.py,sha256=another"))
    assert run(fresh / "bin/python", "-", input=install) == "minesweeper-widget is ready.\n"
    assert "another" not in record.read_text()
    installed_at = record.stat().st_mtime_ns
    with serve_colab(tmp_path, fresh) as address:
        colab = Colab(page, address)
        for cell in install, *cells, install:
            colab.run(cell)
        pasted = next(cell for cell in cells if cell.startswith("%%check_fill"))
        mended = pasted + "\n            self.sink(grid, row - 1, col)"
        expect(Stepper(colab.run(mended)).root).to_contain_text("row - 1")
        colab.run("assert check_fill(Solution, 'islands').passed")
    assert record.stat().st_mtime_ns == installed_at


def test_a_loop_of_moves_ends_on_the_right_picture_though_threads_are_not_heard(colab):
    board = Board(colab.run("board = Minesweeper(rows=2, cols=40, mines=1); board"))
    board.cell(1, 0).click(button="right")
    board.expect_cell(1, 0, "flag")  # All is answered, so that no late answer can mend the picture.
    for flags in range(1, 7):
        colab.run(f"for _ in range(600): board.game.flag(1, 1)\nboard.game.flag(0, {flags - 1})")
        assert board.view() == [("F" * flags).ljust(40, "#"), "F".ljust(40, "#")]


def test_no_output_gets_a_scrollbar_of_its_own(colab):
    board = Board(colab.run("Minesweeper('advanced', seed=1, start=(8, 15))"))
    board.choose("Replay flood")
    expect(Stepper(colab.output(0)).slider).to_be_visible()
    tall = Board(colab.run("Minesweeper()"))
    tall.root.evaluate("frame => frame.style.minHeight = '1630px'")  # However a widget may come to be so tall.
    colab.wait_for_no_scrollbars()


def test_two_views_in_separate_frames_follow_each_other(colab):
    colab.run(f"board, fill = Minesweeper({SMALL}), FloodFill({SMALL}, start=(2, 1))")
    boards = [Board(colab.run("board")) for _ in range(2)]
    boards[0].cell(0, 1).click(button="right")
    boards[1].expect_cell(0, 1, "flag")

    first, second = (Stepper(colab.run("fill")) for _ in range(2))
    first.button("Next line").click()
    expect(second.slider).to_have_value("1")
    second.to_the_end()
    first.expect_view(["####", "112#", "..11", "...."])


def test_classic_notebook_plays_and_keeps_a_picture(address, page):
    page.goto(f"{address}/notebooks/test.ipynb?token={TOKEN}")
    page.wait_for_function(
        "window.Jupyter?.notebook?.kernel?.widget_manager && Jupyter.notebook.kernel.info_reply.status"
    )
    page.evaluate("() => Jupyter.notebook.execute_all_cells()")
    play_and_step(page)
    assert "image/svg+xml" in page.evaluate("Jupyter.notebook.get_cell(1).output_area.outputs[0].data")
    page.evaluate("document.documentElement.setAttribute('theme', 'dark')")  # As Colab marks its dark theme.
    expect(Board(page).root).to_have_css("color-scheme", "dark")
