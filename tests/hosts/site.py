"""The JupyterLite site: built as `make site` does, and served as a static host would."""

import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

from tests.hosts.environments import ROOT, run

# The browser refuses every other address, for the page and for its workers, so what passes needs no network.
OFFLINE = "default-src 'self' blob: data: 'unsafe-inline' 'unsafe-eval'"


def build(folder):
    run("make", "site", f"SITE={folder}", cwd=ROOT)
    return folder


class Files(SimpleHTTPRequestHandler):
    def end_headers(self):
        self.send_header("Content-Security-Policy", OFFLINE)
        super().end_headers()

    def log_message(self, *arguments):
        pass


@contextmanager
def serve_files(folder):
    """Gives the folder's address, on loopback."""
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Files, directory=folder)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()
