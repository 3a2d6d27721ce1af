import pytest

from tests.browser.servers import chromium
from tests.hosts.environments import ROOT, create, uv
from tests.hosts.site import build, serve_files


@pytest.fixture(scope="session")
def wheel(tmp_path_factory):
    """Every host gets the package as users do: built, installed, and away from the checkout."""
    folder = tmp_path_factory.mktemp("wheel")
    uv("build", "--wheel", "--out-dir", folder, ROOT)
    return next(folder.glob("*.whl"))


@pytest.fixture(scope="session")
def current(wheel, tmp_path_factory):
    """An environment with the newest release of each host."""
    return create(tmp_path_factory.mktemp("current"), wheel, "jupyterlab", "notebook>=7", "voila", "marimo")


@pytest.fixture(scope="session")
def served_site(tmp_path_factory):
    """The site that `make site` builds, under a sub-path."""
    folder = tmp_path_factory.mktemp("host")
    build(folder / "class/games")
    with serve_files(folder, "class/games/") as host:
        yield host


@pytest.fixture
def host(served_site):
    """A test fails if a page or a worker has tried to fetch anything from elsewhere."""
    served_site.requested.clear()
    yield served_site
    refused = served_site.refused
    served_site.reset()
    assert refused == []


@pytest.fixture(scope="session")
def browser():
    with chromium() as running:
        yield running


@pytest.fixture
def page(browser):
    """Tall enough for all the cells, since some hosts take those out of sight off the page."""
    with browser.new_context(viewport={"width": 1400, "height": 2600}) as context:
        yield context.new_page()
