"""What the two widgets share: the front end, the way a gesture is answered, and a picture to fall back on."""

from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path
from typing import Any

import anywidget
import traitlets
from IPython.display import display

from ..errors import in_range
from ..session.protocol import LOCK, Inbox, needs_an_answer
from . import reloading
from .reopening import display_way_back

STATIC = Path(__file__).parents[1] / "static"
CELL_SIZE, SMALLEST_CELL, LARGEST_CELL = 28, 8, 96
# No host can change a saved picture without drawing the live board anew.
CAPTION = ("As it was when the cell ran.", "Run the cell for a live board.")


class Checked(traitlets.Any):
    """A trait whose bad values raise the package's own errors. `check(widget, value)` gives the value to keep."""

    def __init__(self, default: Any, check: Callable[[Any, Any], Any]) -> None:
        super().__init__(default)
        self.allow_none, self._check = False, check

    def validate(self, widget: object, value: object) -> Any:
        return self._check(widget, value)


def check_cell_size(value: object) -> int:
    return in_range("cell_size", value, SMALLEST_CELL, LARGEST_CELL)


class BoardWidget(anywidget.AnyWidget):
    """A widget that takes gestures from the page, and answers each with a snapshot."""

    # As text: anywidget would keep every widget alive to watch a path for changes.
    _esm = (STATIC / "widget.js").read_text(encoding="utf-8")
    _css = (STATIC / "widget.css").read_text(encoding="utf-8")
    _way_back = "Run the cells above, and then this one."
    _snapshot = traitlets.Dict().tag(sync=True)
    cell_size = Checked(CELL_SIZE, lambda _, value: check_cell_size(value)).tag(sync=True)
    _fit = traitlets.Bool(True).tag(sync=True)  # Whether the page sizes the cells, since no `cell_size` was given.

    def __init__(self, inbox: Inbox, cell_size: int | None, **traits: Any) -> None:
        self._inbox = inbox
        if cell_size is not None:
            traits |= {"cell_size": check_cell_size(cell_size), "_fit": False}
        reloading.note_use(self)
        super().__init__(_snapshot=self._snapshot_now(), **traits)
        self.on_msg(self._on_message)

    @traitlets.validate("cell_size")  # Unlike an observer, this also hears of a size that equals the old one.
    def _keep_the_chosen_size(self, proposal: Any) -> Any:
        self._fit = False
        return proposal.value

    def get_state(self, key: Any = None, drop_defaults: bool = False) -> dict[str, Any]:
        """The state for a page, as in ipywidgets: the traits that `key` names, or all of it."""
        sleeps = key is None and reloading.may_sleep(self)
        state: dict[str, Any] = super().get_state(reloading.kept_asleep(self.keys) if sleeps else key, drop_defaults)
        if sleeps:
            return state | {"_esm": reloading.ASLEEP_ESM}
        if key is not None:
            return state
        return {**state, **self.trait_values(in_state=True)}  # marimo gives the state as the widget's `value`.

    def _picture(self, caption: Sequence[str]) -> str:
        """The SVG that stands in for the widget where none runs."""
        raise NotImplementedError

    def _observers_last(self) -> AbstractContextManager[None]:
        """Holds the user's callbacks back until a gesture is answered, so that a slow one cannot delay the answer."""
        return nullcontext()

    def _snapshot_now(self) -> dict[str, Any]:
        return dict(self._inbox.snapshot())

    def _publish(self) -> None:
        with LOCK:
            self._snapshot = self._snapshot_now()

    def _on_message(self, _widget: object, message: Any, _buffers: object) -> None:
        reloading.note_use(self)
        if message == reloading.WAKE:
            self.send_state()
        else:
            self._answer(message)

    def _answer(self, message: Any) -> None:
        """A gesture gets one snapshot in answer, and a second if one of the user's callbacks raises."""
        try:
            with self._observers_last(), LOCK, self.hold_sync():
                if reply := self._inbox.receive(message):
                    self.send(reply)
                if needs_an_answer(message):
                    self._publish()
        except Exception as error:
            self._inbox.report(error)
            self._publish()

    def _repr_mimebundle_(self, **kwargs: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        display_way_back(self._way_back)
        bundle = super()._repr_mimebundle_(**kwargs) if self.comm is not None else None
        data, metadata = bundle or ({"text/plain": repr(self)}, {})
        return data | {"image/svg+xml": self._picture(CAPTION)}, metadata

    if hasattr(anywidget.AnyWidget, "_ipython_display_"):
        # ipywidgets 7, which Colab has, displays through this method and would drop the picture.
        def _ipython_display_(self, **kwargs: Any) -> None:
            data, metadata = self._repr_mimebundle_()
            display(data, metadata=metadata, raw=True)
            self._handle_displayed(**kwargs)
