"""Keeps a reload of the page quick, however many widgets the kernel has made.

A page that reloads asks for the state of every widget there ever was, shown or not, and each of ours holds the whole
front end. JupyterLab says "model not found" if it is still unpacking them two seconds later. So only the widgets
that were used last are sent whole. The others are sent asleep, and one that turns out to be shown wakes itself.
"""

from collections import deque
from collections.abc import Iterable
from weakref import ref

from IPython.core.getipython import get_ipython

WAKE = {"type": "wake"}
ASLEEP_ESM = """export default {
  render({ model, el }) {
    el.textContent = "Loading the board. If it does not come, run the cell again.";
    model.send({ type: "wake" });
  },
};"""
_recent: deque[ref[object]] = deque(maxlen=12)


def note_use(widget: object) -> None:
    if ref(widget) not in _recent:
        _recent.append(ref(widget))


def may_sleep(widget: object) -> bool:
    """Whether the kernel is now sending all states to a page, and the widget is not among the last in use."""
    kernel = getattr(get_ipython(), "kernel", None)
    if kernel is None or ref(widget) in _recent:
        return False
    return bool(kernel.get_parent().get("content", {}).get("data") == {"method": "request_states"})


def kept_asleep(traits: Iterable[str]) -> list[str]:
    """No more of a widget's traits than a page needs to make a view that asks for the rest."""
    return [name for name in traits if name.startswith(("_model_", "_view_", "_anywidget_", "layout"))]
