"""What the two widgets share: the front end, the way a gesture is answered, and a picture to fall back on."""

from collections.abc import Callable
from pathlib import Path
from threading import RLock
from typing import Any

import anywidget
import traitlets
from IPython.display import display

from ..engine.errors import MinesweeperError, describe, in_range, quoted
from ..render.svg import picture

STATIC = Path(__file__).parents[1] / "static"
CELL_SIZE, SMALLEST_CELL, LARGEST_CELL = 28, 8, 96
Message = dict[str, Any]
Gestures = dict[str, Callable[[Message], object]]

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


class BoardWidget(anywidget.AnyWidget):
    _esm = STATIC / "widget.js"
    _css = STATIC / "widget.css"
    _snapshot = traitlets.Dict().tag(sync=True)
    cell_size = Checked(CELL_SIZE, lambda _, value: check_cell_size(value)).tag(sync=True)

    _answers = 0  # The page knows that the kernel is there when this goes up.
    _error = ""
    _answering = False

    def __init__(self, **traits: Any) -> None:
        super().__init__(_snapshot=self._snapshot_now(), **traits)
        self.on_msg(self._answer)

    def _view(self) -> list[str]:
        raise NotImplementedError

    def _gestures(self) -> Gestures:
        raise NotImplementedError

    def _snapshot_now(self) -> dict[str, Any]:
        return {"answers": self._answers, "error": self._error}

    def _publish(self) -> None:
        with LOCK:
            self._snapshot = self._snapshot_now()

    def _answer(self, _widget: object, message: Any, _buffers: object) -> None:
        """Every message gets a snapshot in reply. An error goes in it too, since the hosts would show it nowhere."""
        with LOCK, self.hold_sync():
            self._answering = True
            try:
                self._handle(message)
            except MinesweeperError as error:
                self._error = f"{str(error)[:1].upper()}{str(error)[1:]}."
            except Exception as error:
                self._error = f"Something went wrong: {describe(error)}"
            finally:
                self._answering = False
            self._answers += 1
            self._publish()

    def _handle(self, message: Any) -> None:
        kind = message.get("type") if isinstance(message, dict) else None
        if kind == "hello":  # A new view asks for a fresh snapshot.
            return
        self._error = ""
        if not isinstance(kind, str) or kind not in (gestures := self._gestures()):
            raise MinesweeperError(f"the page sent a message that means nothing here: {quoted(message)}")
        gestures[kind](message)

    def _repr_mimebundle_(self, **kwargs: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        bundle = super()._repr_mimebundle_(**kwargs) if self.comm is not None else None
        data, metadata = bundle or ({"text/plain": repr(self)}, {})
        return data | {"image/svg+xml": picture(self._view())}, metadata

    if hasattr(anywidget.AnyWidget, "_ipython_display_"):
        # ipywidgets 7, which Colab has, displays through this method and would drop the picture.
        def _ipython_display_(self, **kwargs: Any) -> None:
            data, metadata = self._repr_mimebundle_()
            display(data, metadata=metadata, raw=True)
            self._handle_displayed(**kwargs)
