"""The site: built as `make site` does, and served as a static host would."""

import json
import threading
from contextlib import contextmanager, suppress
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from playwright.sync_api import expect

from tests.browser.lab import IMPORTS, PANEL, Notebook
from tests.hosts.environments import ROOT, run

PATIENCE = 180_000  # Milliseconds, for Python to start or to check something on a busy machine.
# The browser refuses every other address, for the page and for its workers, and reports each one to the host.
OFFLINE = "default-src 'self' blob: data: 'unsafe-inline' 'unsafe-eval'; report-uri /refused"
# Those of stock nginx that the site could use. It has none for ".mjs", ".whl" or ".ipynb".
TYPES = {
    ".css": "text/css",
    ".html": "text/html",
    ".ico": "image/x-icon",
    ".js": "application/javascript",
    ".json": "application/json",
    ".png": "image/png",
    ".svg": "image/svg+xml",
    ".wasm": "application/wasm",
    ".woff": "font/woff",
    ".woff2": "font/woff2",
    ".zip": "application/zip",
}
RUN_NOTEBOOK = """async (path) => {
    const notebook = await jupyterapp.commands.execute("docmanager:open", { path });
    await notebook.context.ready;
    await notebook.sessionContext.ready;
    await jupyterapp.commands.execute("notebook:clear-all-cell-outputs");
    await jupyterapp.commands.execute("notebook:run-all-cells");
    const cells = notebook.model.toJSON().cells.filter(cell => cell.cell_type === "code" && cell.source);
    const errors = cells.flatMap(cell => cell.outputs).filter(output => output.output_type === "error");
    const unrun = cells.filter(cell => !cell.execution_count);
    return [...errors.map(error => error.evalue), ...unrun.map(cell => cell.source)];
}"""


def build(folder):
    run("make", "site", f"SITE={folder}", cwd=ROOT)
    return folder


class Files(SimpleHTTPRequestHandler):
    def do_GET(self):
        self.server.requested.append(self.path)
        if self.server.broken and self.server.broken in self.path:
            self.send_error(503)
        else:
            with suppress(ConnectionError):  # The page was closed, or its worker ended.
                super().do_GET()

    def do_POST(self):
        body = self.rfile.read(int(self.headers["Content-Length"]))
        if self.path == "/refused":
            self.server.refused.append(json.loads(body)["csp-report"]["blocked-uri"])
        self.send_error(405)

    def copyfile(self, source, destination):
        if self.server.stalled and self.server.stalled in self.path:
            destination.write(source.read(100))
            self.rfile.read()  # This waits until the browser hangs up.
        else:
            super().copyfile(source, destination)

    def guess_type(self, path):
        return TYPES.get(Path(path).suffix, "application/octet-stream")

    def end_headers(self):
        self.send_header("Content-Security-Policy", OFFLINE)
        self.send_header("Cache-Control", f"max-age={self.server.cache_seconds}")
        super().end_headers()

    def log_message(self, *arguments):
        pass


class Host(ThreadingHTTPServer):
    """Serves a folder on loopback, with the types of stock nginx.

    It lists what was `requested` of it, and the addresses elsewhere that the browser `refused` to ask for. It fails
    each address with `broken` in it, and sends only the start of a file with `stalled` in its address.
    """

    request_queue_size = 64

    def __init__(self, folder, path, handler):
        super().__init__(("127.0.0.1", 0), partial(handler, directory=folder))
        self.address, self.site = f"http://127.0.0.1:{self.server_port}/{path}", folder / path
        self.reset()

    def reset(self):
        self.requested, self.refused, self.broken, self.stalled, self.cache_seconds = [], [], "", "", 0


@contextmanager
def serve_files(folder, path="", handler=Files):
    """Gives the host, whose `address` leads to `path` in the folder."""
    with Host(folder, path, handler) as host:
        threading.Thread(target=host.serve_forever, daemon=True).start()
        try:
            yield host
        finally:
            host.shutdown()


def wait_for_python(page):
    """On the Play page or the Check my code page. A lesson looks ready until its kernel asks for Python."""
    expect(page.locator("#loading")).to_have_attribute("data-state", "ready", timeout=PATIENCE)


class Visit(Notebook):
    """A notebook in the site's JupyterLite."""

    def wait_for_kernel(self):
        self.page.wait_for_function(f"{PANEL}?.sessionContext?.session?.kernel?.status === 'idle'", timeout=PATIENCE)
        self.python(IMPORTS)

    def wait_for_cell(self):
        self._finish("() => window.running.then(() => null)")

    def python(self, code):
        """Run code outside any cell. This kernel cannot give back the value of an expression."""
        kernel = f"{PANEL}.sessionContext.session.kernel"
        reply = self._finish(f"async code => (await {kernel}.requestExecute({{ code }}).done).content", code)
        assert reply["status"] == "ok", reply

    def run_notebook(self, name):
        """Open another notebook and run all of it. Gives the errors in its outputs, and the cells that did not run."""
        return self._finish(RUN_NOTEBOOK, name)

    def _finish(self, function, argument=None):
        """A kernel that has crashed never answers, and says nothing, so the wait needs an end."""
        too_long = "new Promise((_, fail) => setTimeout(() => fail(new Error('The kernel did not answer')), 240_000))"
        return self.page.evaluate(f"argument => Promise.race([({function})(argument), {too_long}])", argument)
