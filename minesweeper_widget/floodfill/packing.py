"""Keeps large values compressed while they are not in use.

The recording of a 50x50 grid takes 6 MB, and a notebook never lets go of a stepper: ipywidgets holds every widget, and
IPython's `Out` every cell's value. Nor can a kernel tell an output that is gone from one in a closed tab, which must
work when it is opened again. So a recording that is not in use shrinks to a thirtieth, and comes back when asked for.
"""

import pickle
import zlib
from threading import RLock
from typing import Any, Generic, TypeVar
from weakref import WeakKeyDictionary

Value = TypeVar("Value")
MOST_UNPACKED = 3

_lock = RLock()
_unpacked: WeakKeyDictionary["Packable[Any]", Any] = WeakKeyDictionary()  # The least recently used comes first.


class Packable(Generic[Value]):
    """A value that never changes. Only the last few that were used are kept as objects."""

    def __init__(self, value: Value) -> None:
        self._packed = b""
        with _lock:
            self._keep(value)

    def get(self) -> Value:
        with _lock:
            value: Value = _unpacked.pop(self) if self in _unpacked else pickle.loads(zlib.decompress(self._packed))
            self._keep(value)
            return value

    def _keep(self, value: Value) -> None:
        _unpacked[self] = value
        for older in list(_unpacked)[:-MOST_UNPACKED]:
            older.pack()

    def pack(self) -> None:
        with _lock:
            self._packed = self._packed or zlib.compress(pickle.dumps(_unpacked[self]))
            _unpacked.pop(self, None)
