"""Colab itself cannot be run here. This page, over a kernel with Colab's versions, stands in for it."""

import shutil
from pathlib import Path

from tests.browser.servers import TOKEN, serve

CLASSIC = "jupyter-notebook --no-browser --allow-root --ip=127.0.0.1 --port={port}"


def serve_colab(folder, environment):
    """Classic Notebook 6 runs the kernels, and serves the stand-in's page beside its own."""
    shutil.copytree(Path(__file__).parent, folder / "stand-in")
    return serve(f"{CLASSIC} --NotebookApp.extra_static_paths=stand-in", folder, environment)


class Colab:
    def __init__(self, page, address):
        self.page = page
        kernel = page.request.post(f"{address}/api/kernels?token={TOKEN}").json()["id"]
        page.goto(f"{address}/static/page.html?kernel={kernel}&token={TOKEN}")
        page.wait_for_function("'run' in window", timeout=90_000)

    def run(self, code):
        """Gives the frame of the cell's last output, which is the last on the page."""
        assert self.page.evaluate("code => run(code)", code) == []
        return self.output(self.page.locator("iframe").count() - 1)

    def output(self, nth):
        return self.page.frame_locator("iframe").nth(nth)

    def wait_for_no_scrollbars(self):
        self.page.wait_for_function(
            "[...document.querySelectorAll('iframe')].every(f => f.clientHeight >= f.contentDocument.body.scrollHeight)"
        )
