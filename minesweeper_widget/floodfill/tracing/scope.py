"""The variables of a running fill, and a watch on each container and grid that it can reach by a name."""

from collections.abc import Iterator, Sequence
from types import FrameType, ModuleType
from typing import Any

import numpy as np

from .grid_watch import GridWatch, is_grid
from .source import Statement
from .values import SCALARS, Value, container_in, fields_of, frozen, has_fields
from .watches import Cause, Change, Watch


class Scope:
    def __init__(self, picture: Sequence[str]) -> None:
        self._picture = picture
        self._containers: dict[str, Watch] = {}
        self._grids: dict[str, Watch] = {}
        self._active: list[Watch] = []

    def name(self, name: str, value: Any, depth: int, cause: Cause) -> GridWatch | None:
        """Follow the value under this name. Gives the watch on it as a grid, if it is one."""
        container = container_in(value)
        grid = value if is_grid(value, len(self._picture), len(self._picture[0])) else None
        if container is not None and name not in self._containers:
            self._containers[name] = Watch(name, type(value).__name__)
        if grid is not None and name not in self._grids:
            self._grids[name] = GridWatch(name, self._picture)
        self._bind(self._containers, name, container, depth, cause)
        watch = self._bind(self._grids, name, grid, depth, cause)
        return watch if isinstance(watch, GridWatch) else None

    def leave(self, depth: int) -> None:
        """The call at this depth has ended, and its names with it."""
        for watch in self._active:
            if watch.depth >= depth:
                watch.bind((), 0, "left")

    def changes(self, statement: Statement, variables: dict[str, Any]) -> list[Change]:
        changes = []
        for watch in self._active:
            may_differ = statement.rearranges or len(watch.live) != watch.length
            if may_differ and (change := watch.change(statement.stores, variables.values())):
                changes.append(change)
        return changes

    def _bind(self, watches: dict[str, Watch], name: str, live: Any, depth: int, cause: Cause) -> Watch | None:
        watch = watches.get(name)
        if live is None:
            if watch and watch.depth == depth:
                watch.bind((), 0, cause)
            return None
        assert watch is not None
        if watch.live is live:
            return watch
        for other in watches.values():
            if other.live is live and other.depth < depth:  # A helper's name for what its caller has named already.
                return other
        watch.bind(live, depth, cause)
        if watch not in self._active:
            self._active.append(watch)
        return watch


class Variables:
    """Those of one call."""

    def __init__(self, frame: FrameType, depth: int, scope: Scope) -> None:
        self._frame, self._depth, self._scope = frame, depth, scope
        self.values: dict[str, Value] = {}  # Never changed, only replaced, so that steps can keep it.
        self.grids: dict[str, GridWatch] = {}
        self._live: dict[str, Any] = {}
        self._mutable: set[str] = set()
        self._globals = [name for name in frame.f_code.co_names if _is_mutable(frame.f_globals.get(name, 0))]
        self._read_new("left")
        self._follow_all("left")

    def read(self, statement: Statement, resumed: bool) -> tuple[list[str], list[Change]]:
        """The names that have another value now, and what has changed in containers and grids."""
        if resumed:  # A call has ended, and it may have had the same names for other things.
            self._follow_all("left")
        changed = self._read_new("rebound")
        if statement.stores or (self._globals and statement.rearranges):
            self._follow_all("rebound")
        changes = self._scope.changes(statement, self._live)
        if changes or statement.stores or resumed:
            for name in sorted(self._mutable):
                if (value := frozen(self._live[name])) != self.values[name]:
                    self.values = self.values | {name: value}
                    changed.append(name)
                    if value.kind not in ("deque", "set"):  # It may have grown into a grid, or got a new field.
                        self._follow(name, self._live[name], self._depth, "edited")
        return changed, changes

    def _read_new(self, cause: Cause) -> list[str]:
        now, live = self._frame.f_locals, self._live
        changed = []
        for name, value in now.items():
            if live.get(name, live) is not value:
                changed.append(name)
        if changed or len(now) < len(live):
            self.values = values = self.values.copy()
            for name in changed:
                value = live[name] = now[name]
                values[name] = frozen(value)
                if values[name] is not value or name in self._mutable:
                    self._rename(name, value, cause)
            for name in live.keys() - now.keys() if len(now) < len(live) else ():
                del live[name], values[name]
                self._rename(name, None, cause)
                changed.append(name)
        return changed

    def _rename(self, name: str, value: Any, cause: Cause) -> None:
        if _is_mutable(value):
            self._mutable.add(name)
        else:
            self._mutable.discard(name)
        self._follow(name, value, self._depth, cause)

    def _follow_all(self, cause: Cause) -> None:
        now = self._frame.f_locals
        for name in sorted(self._mutable):
            if now.get(name) is self._live[name]:
                self._follow(name, self._live[name], self._depth, cause)
        for name in self._globals:
            self._follow(name, self._frame.f_globals.get(name), 1, "rebound")

    def _follow(self, name: str, value: Any, depth: int, cause: Cause) -> None:
        for path, held in _reachable(name, value):
            if grid := self._scope.name(path, held, depth, cause):
                self.grids[path] = grid


def _is_mutable(value: Any) -> bool:
    kind = type(value)
    if kind in SCALARS or issubclass(kind, tuple | type | ModuleType):
        return False
    return kind in (np.ndarray, bytearray) or container_in(value) is not None or has_fields(kind)  # type: ignore[arg-type]


def _reachable(name: str, value: Any, levels: int = 2) -> Iterator[tuple[str, Any]]:
    """The value, and what the student's objects hold in it, such as `self.todo.items`."""
    yield name, value
    if levels:
        for field, held in fields_of(value):
            yield from _reachable(f"{name}.{field}", held, levels - 1)
