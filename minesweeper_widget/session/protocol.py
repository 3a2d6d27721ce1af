"""All that passes between Python and the page. js/src/protocol.ts mirrors it, and a test compares the two."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cache
from threading import RLock
from typing import Any, Literal, TypedDict, TypeVar, get_args, get_origin, get_type_hints

from ..engine.clock import Moment, Timebase, as_of, now
from ..engine.grid import Cell
from ..errors import MinesweeperError, describe, quoted

SENDERS_KEPT = 16
MAX_STAMP = 10**10  # No page has been open for so many seconds.
# Held while a gesture is answered or a snapshot is taken. It is one lock for all boards: two can show the same game,
# and with a lock each they could wait for one another.
LOCK = RLock()
Value = TypeVar("Value")

# Up from the page: gestures


@dataclass(frozen=True)
class Hello:
    """A new view asks for a fresh snapshot."""

    type: Literal["hello"]


@dataclass(frozen=True)
class Presence:
    """Whether a view shows the game that is being played. While the clock runs, "shown" is repeated as a heartbeat."""

    type: Literal["shown", "hidden"]


@dataclass(frozen=True)
class Play:
    """A click on a cell."""

    type: Literal["reveal", "flag", "chord"]
    cell: Cell


@dataclass(frozen=True)
class Press:
    """A button.

    A "solve" asks for one move: the page sets the pace, so no thread is needed. An "exported" says that the text of an
    `ExportReply` was copied or saved.
    """

    type: Literal["undo", "redo", "restart", "hint", "solve", "pause", "resume", "exported"]


@dataclass(frozen=True)
class Switch:
    """A switch, or a panel that opens and closes."""

    type: Literal["odds", "mines", "no-guess", "replay", "review"]
    on: bool


@dataclass(frozen=True)
class NewGame:
    """The face, a level, or a size as it was typed. With neither a level nor a size, the size stays."""

    type: Literal["new"]
    level: str | None = None
    rows: str | None = None
    cols: str | None = None
    mines: str | None = None


@dataclass(frozen=True)
class Reopen:
    """Go on with one of the games under way."""

    type: Literal["reopen"]
    key: str


@dataclass(frozen=True)
class Export:
    """Asks for the game as text."""

    type: Literal["export"]
    format: str


@dataclass(frozen=True)
class Import:
    """A text or a file to load."""

    type: Literal["import"]
    data: str  # Base64.


@dataclass(frozen=True)
class Confirm:
    """The player's word on an import that would end the game under way."""

    type: Literal["confirm"]
    replace: bool


@dataclass(frozen=True)
class AskTimes:
    """Asks for the best times, after clearing them if need be."""

    type: Literal["times"]
    clear: bool


@dataclass(frozen=True)
class CellEdit:
    """A click on the stepper's board."""

    type: Literal["start", "goal", "mine", "paint", "land"]
    cell: Cell
    color: int | None = None


GameGesture = Hello | Presence | Play | Press | Switch | NewGame | Reopen | Export | Import | Confirm | AskTimes


class Envelope(TypedDict):
    """What the page adds to a gesture."""

    sender: str  # A view's name for itself.
    serial: int  # Counts that view's gestures.
    made_at: float  # When it was made, in seconds on the view's own monotonic clock.
    game: int | None  # The game at which it was aimed.


# Down from Python: snapshots


class Acknowledgement(TypedDict):
    """What the snapshot of every widget holds."""

    answers: int
    answered: dict[str, int]  # The last serial of each recent sender.
    error: str


class Note(TypedDict):
    """The board's message, with the cells to mark."""

    text: str
    cell: Cell | None  # The cell to point at.
    kind: Literal["safe", "guess", "mistake"] | None  # What that cell is.
    numbers: list[Cell]  # The numbers that a proof rests on.
    named: list[Cell]  # Every cell that the text names.
    mines: list[Cell]  # Those of them that a hint proves to be mines.
    hints: int  # Goes up with each hint, so that the page points again at the same cell.


class GameUnderWay(TypedDict):
    """A game that `Reopen` can bring back."""

    key: str
    name: str
    played: str  # When, such as "5 minutes ago".


class GameSnapshot(TypedDict):
    """All that the page shows of a game. It holds no covered mine and no seed, but for `mine_map`."""

    game: int  # Goes up with each new game, so that a late click cannot land on the next board.
    revision: int  # Goes up with each change to this game.
    view: list[str]
    status: Literal["ready", "playing", "won", "lost"]
    level: str
    mines: int
    mines_left: int
    clicks: int
    elapsed: float
    start: Cell | None  # Where a restarted board was first opened, until a cell is open again.
    paused: bool
    unattended: bool  # Whether it is paused only because no view showed it.
    assisted: bool
    games: list[GameUnderWay]  # All but this one, with this board's own first.
    offer: bool  # Whether the first of them is this board's own, and is offered outside the menu too.
    warning: str  # On a write that failed.
    can_undo: bool
    can_redo: bool
    can_replay: bool
    no_guess: bool
    question_marks: bool
    note: Note
    news: str  # For screen readers.
    asking: bool  # Whether an import waits for the player's word.
    show_odds: bool
    odds: str | None  # Base64 of a byte a cell, in percent.
    devel: bool
    show_mines: bool
    mine_map: list[str] | None


# Down from Python: replies, which are sent once and kept in no trait


class ExportReply(TypedDict):
    export: str
    warning: str  # What copying or saving it would cost, if anything.


class Win(TypedDict):
    time: str
    bbbv: int
    clicks: int
    date: str
    is_new: bool  # Whether it is the game on the board.


class TimesList(TypedDict):
    level: str
    no_guess: bool
    played: int
    won: int
    wins: list[Win]


class TimesReply(TypedDict):
    times: list[TimesList]
    why_not_counted: str  # Why no game here will enter them, if none will.


Reply = ExportReply | TimesReply


# Reading and acknowledging messages


class Inbox:
    """Takes a page's messages, which may hold anything, and keeps what each snapshot has to say of them.

    Args:
        gesture_types: The gestures that mean something here. A `Hello` always does.
        act: Does what a gesture asks, and may return a reply. It also gets the message, for its `Envelope`.
        greet: Is called when a new view opens.

    Attributes:
        timebases: The clock of each recent sender.
    """

    def __init__(
        self,
        gesture_types: Iterable[type],
        act: Callable[[Any, dict[str, Any]], Reply | None],
        greet: Callable[[], None] = lambda: None,
    ) -> None:
        self._gesture_types, self._act, self._greet = (Hello, *gesture_types), act, greet
        self._answers = 0
        self._answered: dict[str, int] = {}
        self.timebases: dict[str, Timebase] = {}
        self.error = ""

    def receive(self, message: Any) -> Reply | None:
        """Act on a message. An error goes into the snapshot, since the hosts would show it nowhere."""
        reply = None
        try:
            gesture = _read_gesture(message, self._gesture_types)
            if not isinstance(gesture, Hello | Presence):  # The player did not make these, and may still be reading.
                self.error = ""
            with as_of(self._moment_of(message)):
                reply = self._greet() if isinstance(gesture, Hello) else self._act(gesture, message)
        except Exception as error:
            self.report(error)
        self._acknowledge(message)
        return reply

    def report(self, error: Exception) -> None:
        """Show an error as a sentence, until the next gesture."""
        if isinstance(error, MinesweeperError):
            self.error = f"{str(error)[:1].upper()}{str(error)[1:]}."
        else:
            self.error = f"Something went wrong: {describe(error)}"

    def snapshot(self) -> Acknowledgement:
        return Acknowledgement(answers=self._answers, answered=self._answered, error=self.error)

    def _moment_of(self, message: dict[str, Any]) -> Moment:
        """When a message was made. One whose stamp is missing or runs backwards is taken to be made now."""
        match message:
            case {"sender": str(sender), "made_at": float(stamp) | int(stamp)} if abs(stamp) < MAX_STAMP:
                timebase = self.timebases.get(sender)
                if timebase is None or stamp < timebase.latest:
                    timebase = Timebase(stamp)
                self.timebases = _with_latest(self.timebases, sender, timebase)
                return timebase.moment(stamp)
        return now()

    def _acknowledge(self, message: object) -> None:
        """Snapshots can be merged on their way, so each one tells every view how far its gestures are answered."""
        self._answers += 1
        match message:
            case {"sender": str(sender), "serial": int(serial)}:
                self._answered = _with_latest(self._answered, sender, serial)


def needs_an_answer(message: object) -> bool:
    """A `Presence` does not: heartbeats are many, and a snapshot of a large board is costly."""
    return not (isinstance(message, dict) and _fits(message.get("type"), _fields_of(Presence)["type"]))


def _with_latest(by_sender: dict[str, Value], sender: str, value: Value) -> dict[str, Value]:
    others = [pair for pair in by_sender.items() if pair[0] != sender]
    return dict([*others, (sender, value)][-SENDERS_KEPT:])


def _read_gesture(message: object, gesture_types: Iterable[type]) -> Any:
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
