"""The site on a real host and network: what it downloads, a download that goes wrong, and a site that is replaced."""

import gzip
import re
import shutil
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import Page, expect

from minesweeper_widget import Game
from tests.browser.widgets import Board, Stepper
from tests.hosts.environments import ROOT, run
from tests.hosts.site import PATIENCE, Host, Visit, serve_files, wait_for_python
from tests.hosts.test_site_check import RIGHT, CheckPage

GAME_NOTEBOOK = "notebooks/index.html?path=play.ipynb"


def click_the_middle(page: Page) -> Board:
    board = Board(page)
    board.cell(4, 4).click()
    return board


def try_again(page: Page, host: Host, after: str, broken: str = "", stalled: str = "") -> None:
    """Wait until the page says what is wrong, mend the host or give it another fault, and press the button."""
    expect(page.locator("#loading")).to_contain_text(after, timeout=PATIENCE)
    host.broken, host.stalled = broken, stalled
    page.get_by_role("button", name="Try again").click()


# What the pages download


def test_a_first_visit_to_play_is_at_most_9_mb_gzipped_and_no_button_needs_more(page, host):
    page.goto(host.address)
    board = Board(page)
    wait_for_python(page)
    files = {host.site / (urlsplit(path).path.removeprefix("/class/games/") or "index.html") for path in host.requested}
    assert {"index.html", "pyodide.asm.wasm", "packages.tar.zst"} <= {file.name for file in files}
    assert sum(len(gzip.compress(file.read_bytes(), 6)) for file in files) <= 9_000_000

    page.context.set_offline(True)
    board.switch_on("No guessing")
    click_the_middle(page).expect_cell(4, 4, "0")
    board.button("Hint").click()
    expect(board.root).to_contain_text("is safe")
    board.switch_on("Odds")
    expect(board.grid.get_by_role("gridcell", name=re.compile("%")).first).to_be_visible()
    board.choose("Replay flood")
    expect(Stepper(page).root).to_contain_text("board.reveal(")
    Stepper(page).button("Close replay").click()
    board.choose("Solve")
    expect(board.face).to_have_attribute("data-face", "won", timeout=PATIENCE)
    board.button("Review").click()
    expect(board.root.get_by_role("slider", name="Move")).to_be_visible()
    expect(board.error).to_be_empty()


def test_play_reads_and_writes_each_format_and_names_a_file_that_it_cannot_read(page, host):
    def load(content: bytes) -> None:
        board.choose("Import")
        board.root.locator("input[type=file]").set_input_files({"name": "game", "mimeType": "", "buffer": content})

    page.goto(host.address)
    board = Board(page)
    wait_for_python(page)
    for rows, (name, encoding) in enumerate({"map": "utf-16", "save": "utf-8-sig", "legacy": "utf-32-be"}.items(), 3):
        load(Game.from_map(["*..."] + ["...."] * (rows - 1)).export(name).encode(encoding))
        board.expect_view(["####"] * rows)
    game = Game.from_map(["*.", ".."])
    load(game.export("mbf"))
    board.expect_view(game.view())
    board.choose("Export")
    text = board.root.get_by_label("Saved game")
    for name in "save", "legacy", "mbf":
        board.root.get_by_label("Format").select_option(name)
        expect(text).not_to_have_value("")
        assert Game.load(text.input_value()).mine_map() == game.mine_map()
    load(b"PK\x03\x04\x00\xff")
    expect(board.error).to_contain_text("This is a zip file")


def test_checked_code_may_import_what_play_goes_without(page, host):
    imports = "import decimal, fractions, sqlite3, statistics, unittest, numpy.fft, numpy.ma, numpy.polynomial"
    uses = (
        'ONE = int(numpy.fft.fft([1])[0].real * statistics.mean([fractions.Fraction("1".encode("cp1252").decode())]))'
    )
    source = f"{imports}\n{uses}\n{RIGHT.replace('return 1', 'return ONE')}"
    expect(CheckPage(page, f"{host.address}check/?problem=islands").check(source)).to_contain_text("Passed")


def test_all_that_the_site_redistributes_has_its_licence_notice(page, host):
    page.goto(f"{host.address}lessons/")
    page.get_by_role("link", name="licences").click()
    expect(page).to_have_title(re.compile("^Licences"))
    page.wait_for_load_state()
    texts = page.locator("details").evaluate_all("all => all.map(each => [...each.children].map(e => e.textContent))")
    wheels = {" ".join(wheel.name.split("-")[:2]) for wheel in host.site.rglob("*.whl")}
    assert {wheel.split()[0] for wheel in wheels - {name for name, _ in texts}} == {"minesweeper_widget"}
    parts = {
        "Pyodide",
        "CPython",
        "Emscripten",
        "jupyterlite-core",
        "@jupyterlab/notebook",
        "@codemirror/view",
        "crelt",
    }
    assert parts <= {name.split()[0] for name, _ in texts}
    assert [name for name, text in texts if len(text) < 200 or "<year>" in text[:200]] == []


# A download that fails or stalls


@pytest.mark.parametrize("file", ["worker.js", "pyodide.asm.wasm"])
def test_a_click_outlasts_a_download_that_fails(file, page, host):
    host.broken = file
    page.goto(host.address)
    board = click_the_middle(page)
    try_again(page, host, after="The download of Python failed. The server answered with error 503.")
    wait_for_python(page)
    board.expect_cell(4, 4, "0")
    assert sum("stdlib.zip" in path for path in host.requested) == 1


def test_a_check_outlasts_a_download_that_stalls(page, host):
    host.stalled = "stdlib.zip"
    visit = CheckPage(page, f"{host.address}check/?problem=islands")
    visit.paste(RIGHT)
    visit.code.press("Control+Enter")
    try_again(page, host, after="The download has stalled")
    expect(visit.report).to_contain_text("Passed", timeout=PATIENCE)


def test_a_file_that_is_gone_is_named_and_the_connection_is_not_blamed(page, host):
    page.route("**/worker.js", lambda route: route.fulfill(status=404), times=1)
    page.goto(host.address)
    try_again(page, host, after="The server does not give worker.js")
    wait_for_python(page)


def test_the_page_says_when_its_own_script_is_missing(page, host):
    host.broken = "play.js"
    page.goto(host.address)
    try_again(page, host, after="The download of this page failed")
    Board(page)


def test_a_lesson_says_when_jupyterlite_or_python_does_not_arrive(page, host):
    host.broken = "bundle.js"
    page.goto(host.address + GAME_NOTEBOOK)
    try_again(page, host, after="The download of this page failed", broken="minesweeper_widget-")
    try_again(page, host, after="The download of Python failed", stalled="minesweeper_widget-")
    try_again(page, host, after="The download has stalled")
    expect(page.get_by_role("grid")).to_be_visible(timeout=PATIENCE)
    expect(page.locator("#loading")).to_be_hidden()


# A site that is replaced


def build_with_a_change(folder: Path) -> Path:
    """Build the site from a copy of the project, in which the package has one more name."""
    for name in "js", "minesweeper_widget", "notebooks", "tools":
        shutil.copytree(ROOT / name, folder / name, ignore=shutil.ignore_patterns("node_modules", "__pycache__"))
    for name in "js/node_modules", "pyproject.toml", "README.md":
        (folder / name).symlink_to(ROOT / name)
    with (folder / "minesweeper_widget/__init__.py").open("a") as file:
        file.write("BUILD = 'the second build'\n")
    run(ROOT / ".venv/site/bin/python", "-m", "tools.site", "site", cwd=folder)
    return folder / "site"


def test_a_recent_visitor_gets_the_new_site_and_an_open_lesson_goes_on(page, host, tmp_path):
    second, deployed = build_with_a_change(tmp_path / "project"), tmp_path / "deployed"
    deployed.symlink_to(host.site)
    with serve_files(tmp_path, "deployed/") as caching:
        caching.cache_seconds = 600
        address = f"{caching.address}notebooks/index.html?path=flood_fill.ipynb"
        open_lesson, again = Visit(page, address), page.context.new_page()
        caching.broken = "packages.tar.zst"  # The visitor leaves before Python has come, with only the page cached.
        again.goto(caching.address, wait_until="networkidle")
        caching.broken = ""
        deployed.unlink()
        deployed.symlink_to(second)

        open_lesson.restart_kernel()
        page.close()
        lesson = Visit(again, address)
        expect(lesson.run("import minesweeper_widget\nprint(minesweeper_widget.BUILD)")).to_contain_text("second build")
        again.goto(caching.address, wait_until="commit")
        wait_for_python(again)
        click_the_middle(again).expect_cell(4, 4, "0")
        assert caching.refused == []
