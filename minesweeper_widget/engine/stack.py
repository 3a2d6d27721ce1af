"""A stack whose last state is still there after a push or a pop, so that an interrupted move can go back to it."""

from collections.abc import Iterator
from typing import Generic, TypeVar

Item = TypeVar("Item")


class Stack(Generic[Item]):
    """The first `size` items of a list. A push or a pop gives another stack on the same list, and copies nothing."""

    __slots__ = "_items", "size"

    def __init__(self, items: list[Item], size: int | None = None) -> None:
        self._items, self.size = items, len(items) if size is None else size

    @property
    def top(self) -> Item | None:
        return self._items[self.size - 1] if self.size else None

    def pushed(self, item: Item) -> "Stack[Item]":
        self._items[self.size :] = [item]
        return Stack(self._items)

    def popped(self) -> "Stack[Item]":
        return Stack(self._items, self.size - 1)

    def __iter__(self) -> Iterator[Item]:
        """From the bottom up."""
        return iter(self._items[: self.size])
