import json

import pytest


class Page:
    """Stands where the browser would, as the widget's comm: it sends gestures and keeps all that comes back."""

    kernel = "there"  # ipywidgets sends nothing through a comm without one.

    def __init__(self, widget):
        self.widget, self.state, self.received = widget, widget.get_state(), []
        self.comm_id = widget.model_id
        widget._trait_values["comm"] = self  # Past the trait's check, since ipywidgets 7 wants a real kernel's comm.

    @property
    def snapshot(self):
        return self.state["_snapshot"]

    def post(self, content):
        self.widget._handle_custom_msg(content, [])
        return self.snapshot

    def gesture(self, type, **content):
        return self.post({"type": type, "game": self.snapshot.get("game"), **content})

    def send(self, data, buffers):
        self.received.append(json.loads(json.dumps(data)))
        self.state |= self.received[-1].get("state", {})

    def close(self):
        self.kernel = None


@pytest.fixture
def open_page():
    pages = []

    def open_one(widget):
        pages.append(Page(widget))
        return pages[-1]

    yield open_one
    for page in pages:
        page.widget.close()
