"""The stepper's counterpart of `Session`, for a page that has no widget."""

from typing import Any

from ..floodfill.lesson import Lesson
from .protocol import CellEdit, Inbox


class StepperSession:
    """Takes the page's messages, and gives what the page's model holds."""

    def __init__(self, lesson: Lesson, step: int = 0) -> None:
        self.lesson, self.step = lesson, step
        self._inbox = Inbox([CellEdit], self._act)

    def answer(self, message: object) -> None:
        self._inbox.receive(message)

    def state(self) -> dict[str, Any]:
        return {"_lesson": self.lesson.to_json(), "step": self.step, "_snapshot": self._inbox.snapshot()}

    def _act(self, edit: CellEdit, _message: object) -> None:
        self.lesson, self.step = self.lesson.edited(edit.type, edit.cell, edit.color, self.step)
