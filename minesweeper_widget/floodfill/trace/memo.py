"""Tables that fill themselves. A run repeats itself, and a lookup in these is quicker than `functools.cache`."""

from collections.abc import Callable, Hashable
from typing import TypeVar

Key = TypeVar("Key", bound=Hashable)
Result = TypeVar("Result")


class Memo(dict[Key, Result]):
    """The results of a function, each worked out when it is first looked up."""

    def __init__(self, function: Callable[[Key], Result]) -> None:
        self._function = function

    def __missing__(self, key: Key) -> Result:
        result = self[key] = self._function(key)
        return result


class IndexTable(dict[Key, int]):
    """A table that gives each new key the next index."""

    def __missing__(self, key: Key) -> int:
        index = self[key] = len(self)
        return index
