"""Playwright cannot drive the Firefox that people have, so Marionette does."""

import os
import shutil
import socket

import pytest
from marionette_driver import By, Wait
from marionette_driver.keys import Keys
from marionette_driver.marionette import Marionette, MouseButton

from tests.browser.lab import PANEL, jupyter
from tests.browser.servers import write_notebook
from tests.browser.widgets import LABELS
from tests.hosts.checks import SHOW_BOTH

BOARD, STEPPER = '[aria-label="Minesweeper"]', '[aria-label="Flood fill"]'


@pytest.fixture
def firefox(tmp_path):
    """From $FIREFOX, else from PATH."""
    program = os.environ.get("FIREFOX") or shutil.which("firefox-esr") or shutil.which("firefox")
    assert program, "Firefox is missing: run tools/provide.sh firefox"
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    offline = {"network.dns.disabled": True}
    driver = Marionette(bin=program, port=port, headless=True, prefs=offline, gecko_log=str(tmp_path / "firefox.log"))
    try:
        driver.start_session()
        driver.set_window_rect(width=1400, height=2000)
        driver.timeout.implicit = 90
        yield driver
    finally:
        driver.quit(in_app=False, clean=True)


def wait_for(firefox, expression, value=True):
    def is_so(_):
        return firefox.execute_script(f"return {expression}", sandbox=None) == value

    Wait(firefox, timeout=90).until(is_so, message=f"{expression} did not become {value}")


def expect_view(firefox, widget, view):
    states = {label: state for state, label in LABELS.items()}
    cells = f"""[...document.querySelectorAll('{widget} [role=gridcell]')].map(cell => cell.dataset.state)"""
    wait_for(firefox, cells, [states.get(label, label) for label in "".join(view)])


def click(firefox, widget, row, col, button=MouseButton.LEFT):
    cell = firefox.find_element(By.CSS_SELECTOR, f'{widget} [role=gridcell][data-row="{row}"][data-col="{col}"]')
    firefox.execute_script("arguments[0].scrollIntoView({ block: 'center' })", [cell])
    firefox.actions.sequence("pointer", "mouse", {"pointerType": "mouse"}).click(cell, button).perform()


def test_a_game_and_a_fill_in_firefox(firefox, tmp_path):
    with jupyter(tmp_path) as address:
        write_notebook(tmp_path / "test.ipynb", *SHOW_BOTH[:3])
        firefox.navigate(address)
        wait_for(firefox, f"{PANEL}?.sessionContext?.session?.kernel?.connectionStatus", "connected")
        wait_for(firefox, "document.querySelector('#jupyterlab-splash')", None)
        firefox.execute_script("jupyterapp.commands.execute('notebook:run-all-cells')", sandbox=None)
        expect_view(firefox, STEPPER, ["####"] * 4)

        click(firefox, BOARD, 2, 1)
        click(firefox, BOARD, 0, 1, MouseButton.RIGHT)
        expect_view(firefox, BOARD, ["#F##", "112#", "..11", "...."])
        keys = firefox.actions.sequence("key", "keyboard")
        keys.send_keys([Keys.ARROW_LEFT, Keys.ENTER, Keys.ARROW_RIGHT, Keys.ARROW_RIGHT, Keys.ENTER]).perform()
        click(firefox, BOARD, 0, 3)
        expect_view(firefox, BOARD, ["1+21", "112*", "..11", "...."])

        firefox.find_element(By.CSS_SELECTOR, f'{STEPPER} input[aria-label="Step"]').send_keys(Keys.END)
        expect_view(firefox, STEPPER, ["####", "112#", "..11", "...."])


def test_the_play_page_in_firefox(firefox, host):
    firefox.navigate(host.address)
    click(firefox, BOARD, 4, 4)
    middle = 'document.querySelector(\'[data-row="4"][data-col="4"]\')?.dataset.state'
    wait_for(firefox, middle, "0")
    firefox.refresh()
    wait_for(firefox, middle, "0")
    firefox.find_element(By.XPATH, "//button[.='Undo']").click()  # Only Python can answer that.
    wait_for(firefox, middle, "covered")


def test_the_check_page_in_firefox(firefox, host):
    firefox.navigate(f"{host.address}check/?problem=minesweeper")
    firefox.find_element(By.CSS_SELECTOR, "[role=textbox]").click()
    keys = firefox.actions.sequence("key", "keyboard")
    keys.key_down(Keys.CONTROL).send_keys([Keys.ENTER]).key_up(Keys.CONTROL).perform()
    wait_for(firefox, "document.querySelector('#report').textContent.includes('Not yet')")
    assert firefox.find_element(By.CSS_SELECTOR, "#editor [aria-current=step]").text.strip() == "board.reveal(start)"
