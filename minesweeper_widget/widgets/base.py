"""What the two widgets share: the front end, the way a gesture is answered, and a picture to fall back on."""

from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path
from threading import RLock
from typing import Any

import anywidget
import traitlets
from IPython.display import display

from ..engine.errors import MinesweeperError, describe, in_range
from . import reloading
from .gestures import read_gesture
from .protocol import Answer, Hello

STATIC = Path(__file__).parents[1] / "static"
CELL_SIZE, SMALLEST_CELL, LARGEST_CELL = 28, 8, 96
SENDERS_KEPT = 16
# No host can change a saved picture without drawing the live board anew.
CAPTION = ("As it was when the cell ran.", "Run the cell for a live board.")

# One lock for all widgets. Two can show the same game, and with a lock each they could wait for one another.
LOCK = RLock()


class Checked(traitlets.Any):
    """A trait whose bad values raise the package's own errors. `check(widget, value)` gives the value to keep."""

    def __init__(self, default: Any, check: Callable[[Any, Any], Any]) -> None:
        super().__init__(default)
        self.allow_none, self._check = False, check

    def validate(self, widget: object, value: object) -> Any:
        return self._check(widget, value)


def check_cell_size(value: object) -> int:
    return in_range("cell_size", value, SMALLEST_CELL, LARGEST_CELL)


def as_sentence(error: Exception) -> str:
    if isinstance(error, MinesweeperError):
        return f"{str(error)[:1].upper()}{str(error)[1:]}."
    return f"Something went wrong: {describe(error)}"


class BoardWidget(anywidget.AnyWidget):
    """A widget that takes gestures from the page, and answers each with a snapshot."""

    # As text: anywidget would keep every widget alive to watch a path for changes.
    _esm = (STATIC / "widget.js").read_text(encoding="utf-8")
    _css = (STATIC / "widget.css").read_text(encoding="utf-8")
    _snapshot = traitlets.Dict().tag(sync=True)
    cell_size = Checked(CELL_SIZE, lambda _, value: check_cell_size(value)).tag(sync=True)

    _gesture_types: tuple[type, ...] = ()
    _answers = 0
    _error = ""

    def __init__(self, **traits: Any) -> None:
        self._answered: dict[str, int] = {}
        reloading.note_use(self)
        super().__init__(_snapshot=self._snapshot_now(), **traits)
        self.on_msg(self._on_message)

    def get_state(self, key: Any = None, drop_defaults: bool = False) -> dict[str, Any]:
        """The state for a page, as in ipywidgets: the traits that `key` names, or all of it."""
        state: dict[str, Any] = super().get_state(key, drop_defaults)
        if key is not None:
            return state
        if reloading.may_sleep(self):
            return reloading.asleep(state)
        return {**state, **self.trait_values(in_state=True)}  # marimo gives the state as the widget's `value`.

    def _picture(self, caption: Sequence[str]) -> str:
        """The SVG that stands in for the widget where none runs."""
        raise NotImplementedError

    def _act(self, gesture: Any) -> None:
        """Do what a gesture of one of `_gesture_types` asks."""
        raise NotImplementedError

    def _check_aim(self, gesture: Any, message: dict[str, Any]) -> None:
        """Refuse a gesture that was aimed at something that has since been replaced."""

    def _greet(self) -> None:
        """A new view has opened."""

    def _observers_last(self) -> AbstractContextManager[None]:
        """Holds the user's callbacks back until a gesture is answered, so that a slow one cannot delay the answer."""
        return nullcontext()

    def _snapshot_now(self) -> dict[str, Any]:
        return dict(Answer(answers=self._answers, answered=dict(self._answered), error=self._error))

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
        """Every message gets a snapshot in reply. An error goes in it too, since the hosts would show it nowhere."""
        try:
            with self._observers_last(), LOCK, self.hold_sync():
                try:
                    self._handle(message)
                except Exception as error:
                    self._error = as_sentence(error)
                self._acknowledge(message)
                self._publish()
        except Exception as observers_error:
            self._error = as_sentence(observers_error)
            self._publish()

    def _handle(self, message: Any) -> None:
        gesture = read_gesture(message, (Hello, *self._gesture_types))
        if isinstance(gesture, Hello):
            self._greet()
            return
        self._error = ""
        self._check_aim(gesture, message)
        self._act(gesture)

    def _acknowledge(self, message: object) -> None:
        """Snapshots can be merged on their way, so each one tells every view how far its gestures are answered."""
        self._answers += 1
        match message:
            case {"sender": str(sender), "serial": int(serial)}:
                others = [pair for pair in self._answered.items() if pair[0] != sender]
                self._answered = dict([*others, (sender, serial)][-SENDERS_KEPT:])

    def _repr_mimebundle_(self, **kwargs: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        bundle = super()._repr_mimebundle_(**kwargs) if self.comm is not None else None
        data, metadata = bundle or ({"text/plain": repr(self)}, {})
        return data | {"image/svg+xml": self._picture(CAPTION)}, metadata

    if hasattr(anywidget.AnyWidget, "_ipython_display_"):
        # ipywidgets 7, which Colab has, displays through this method and would drop the picture.
        def _ipython_display_(self, **kwargs: Any) -> None:
            data, metadata = self._repr_mimebundle_()
            display(data, metadata=metadata, raw=True)
            self._handle_displayed(**kwargs)
