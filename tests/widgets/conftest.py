import json

import pytest


class Page:
    """Stands where the browser would: it sends gestures, and keeps everything that the widget sends back."""

    def __init__(self, widget):
        self.widget, self.state, self.received = widget, widget.get_state(), []
        widget._send = self._receive
        if not hasattr(widget.comm, "kernel") or widget.comm.kernel is None:
            widget.comm.kernel = object()  # Some versions of ipywidgets send nothing without one.

    def _receive(self, message, buffers=None):
        self.received.append(json.loads(json.dumps(message)))
        self.state |= self.received[-1].get("state", {})

    @property
    def snapshot(self):
        return self.state["_snapshot"]

    def post(self, content):
        self.widget._handle_custom_msg(content, [])
        return self.snapshot

    def send(self, type, **content):
        return self.post({"type": type, "game": self.snapshot.get("game"), **content})


@pytest.fixture
def open_page():
    pages = []
    yield lambda widget: pages.append(Page(widget)) or pages[-1]
    for page in pages:
        page.widget.comm.kernel = None
        page.widget.close()
