"""Starting a browser and notebook servers, on this machine only and apart from the user's own settings."""

import json
import os
import secrets
import shutil
import socket
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import expect, sync_playwright

TOKEN = secrets.token_hex(16)
expect.set_options(timeout=20_000)


@contextmanager
def chromium():
    """From $CHROMIUM, else from PATH, else Playwright's own. If there is none, launching fails."""
    found = os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, ["chromium", "chromium-browser"])), None)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=found, args=["--disable-gpu"])  # Or it emulates one.
        yield browser
        browser.close()


@contextmanager
def serve(command, folder, environment=Path(sys.prefix)):
    """Run a program of a virtual environment in a folder, with a free port for {port}. Gives its address."""
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    private = ["JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR", "IPYTHONDIR", "XDG_CONFIG_HOME"]
    variables = os.environ | {name: str(folder / f".{name.lower()}") for name in private}
    variables |= {"PATH": f"{environment / 'bin'}{os.pathsep}{os.environ['PATH']}", "JUPYTER_TOKEN": TOKEN}
    log = folder / "server.log"
    with log.open("w") as output:
        program, *arguments = command.format(port=port).split()
        server = subprocess.Popen(
            [environment / "bin" / program, *arguments], cwd=folder, env=variables, stdout=output, stderr=output
        )
    try:
        deadline = time.monotonic() + 90
        while not _listens(port):
            assert server.poll() is None, log.read_text()
            assert time.monotonic() < deadline, log.read_text()
            time.sleep(0.1)
        yield f"http://127.0.0.1:{port}"
    finally:
        server.terminate()
        try:
            server.wait(15)
        except subprocess.TimeoutExpired:
            server.kill()


def _listens(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def write_notebook(path, *sources):
    cells = [
        {"cell_type": "code", "id": f"cell-{n}", "metadata": {}, "source": text, "outputs": [], "execution_count": None}
        for n, text in enumerate(sources)
    ]
    kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3", "language": "python"}}
    path.write_text(json.dumps({"cells": cells, "metadata": kernel, "nbformat": 4, "nbformat_minor": 5}))
