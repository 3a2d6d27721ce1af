"""Reading a message from the page, which may hold anything, as a typed gesture."""

from collections.abc import Iterable
from functools import cache
from typing import Any, Literal, get_args, get_origin, get_type_hints

from ..engine.cells import Cell
from ..engine.errors import MinesweeperError, quoted


def read_gesture(message: object, gesture_types: Iterable[type]) -> Any:
    """The message as one of the gesture types, with each field checked against its annotation."""
    if isinstance(message, dict):
        for gesture_type in gesture_types:
            fields = _fields_of(gesture_type)
            if all(_fits(message.get(name), annotation) for name, annotation in fields.items()):
                return gesture_type(**{name: _tuple_if_list(message.get(name)) for name in fields})
    raise MinesweeperError(f"the page sent a message that means nothing here: {quoted(message)}")


@cache
def _fields_of(gesture_type: type) -> dict[str, Any]:
    return get_type_hints(gesture_type)


def _fits(value: object, annotation: Any) -> bool:
    if annotation == Cell:
        return isinstance(value, list | tuple) and [type(index) for index in value] == [int, int]
    if get_origin(annotation) is Literal:
        return value in get_args(annotation)
    return isinstance(value, annotation)


def _tuple_if_list(value: object) -> object:
    return tuple(value) if isinstance(value, list) else value
