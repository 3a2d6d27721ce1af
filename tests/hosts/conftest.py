import pytest

from tests.browser.servers import chromium
from tests.hosts.environments import ROOT, uv


@pytest.fixture(scope="session")
def wheel(tmp_path_factory):
    """Every host gets the package as users do: built, installed, and away from the checkout."""
    folder = tmp_path_factory.mktemp("wheel")
    uv("build", "--wheel", "--out-dir", folder, ROOT)
    return next(folder.glob("*.whl"))


@pytest.fixture(scope="session")
def browser():
    with chromium() as running:
        yield running


@pytest.fixture
def page(browser):
    """Tall enough for all the cells, since some hosts take those out of sight off the page."""
    with browser.new_context(viewport={"width": 1400, "height": 2600}) as context:
        yield context.new_page()
