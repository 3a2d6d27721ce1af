import pytest

from tests.browser.lab import Notebook, jupyter
from tests.browser.servers import chromium
from tests.browser.widgets import SMALL, Board


@pytest.fixture(scope="session")
def browser():
    with chromium() as running:
        yield running


@pytest.fixture(scope="session")
def open_notebook(browser, tmp_path_factory):
    with jupyter(tmp_path_factory.mktemp("lab")) as address:
        yield Notebook(browser.new_page(viewport={"width": 1400, "height": 1400}, has_touch=True), address)


@pytest.fixture
def lab(open_notebook):
    """One JupyterLab serves all the tests, which is much quicker. Each finds the notebook empty."""
    yield open_notebook
    errors, open_notebook.errors = open_notebook.errors, []
    open_notebook.clear()
    assert not [error for error in errors if "blob:" in error]  # Our code runs from a blob. The host has its own.


@pytest.fixture
def board(lab):
    return Board(lab.run(f"board = Minesweeper({SMALL}); board"))


@pytest.fixture
def resize(lab):
    before = lab.page.viewport_size
    yield lambda width, height: lab.page.set_viewport_size({"width": width, "height": height})
    lab.page.set_viewport_size(before)
