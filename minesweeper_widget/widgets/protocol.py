"""All that passes between Python and the page. js/src/protocol.ts mirrors it, and a test compares the two."""

from dataclasses import dataclass
from typing import Literal, TypedDict

from ..engine.cells import Cell

# Up from the page: gestures


@dataclass(frozen=True)
class Hello:
    """A new view asks for a fresh snapshot."""

    type: Literal["hello"]


@dataclass(frozen=True)
class Play:
    type: Literal["reveal", "flag", "chord"]
    cell: Cell


@dataclass(frozen=True)
class Press:
    """A "solve" asks for one move: the page sets the pace, so no thread is needed."""

    type: Literal["undo", "redo", "restart", "hint", "solve", "pause", "resume", "last-game", "kept-game"]


@dataclass(frozen=True)
class Switch:
    type: Literal["odds", "mines", "no-guess", "replay", "review"]
    on: bool


@dataclass(frozen=True)
class NewGame:
    """A size comes as it was typed. With neither a level nor a size, the size stays."""

    type: Literal["new"]
    level: str | None = None
    rows: str | None = None
    cols: str | None = None
    mines: str | None = None


@dataclass(frozen=True)
class Export:
    type: Literal["export"]
    format: str


@dataclass(frozen=True)
class Import:
    type: Literal["import"]
    data: str  # Base64.


@dataclass(frozen=True)
class Confirm:
    """The player's word on an import that would end the game under way."""

    type: Literal["confirm"]
    replace: bool


@dataclass(frozen=True)
class AskTimes:
    type: Literal["times"]
    clear: bool


@dataclass(frozen=True)
class Edit:
    """A click on the stepper's board."""

    type: Literal["start", "mine", "paint", "land"]
    cell: Cell
    step: int | None = None
    color: int | None = None


GameGesture = Hello | Play | Press | Switch | NewGame | Export | Import | Confirm | AskTimes


class Envelope(TypedDict):
    """What the page adds to a gesture."""

    sender: str  # A view's name for itself.
    serial: int  # Counts that view's gestures.
    game: int | None  # The game at which it was aimed.


# Down from Python: snapshots


class Answer(TypedDict):
    """What the snapshot of every widget holds."""

    answers: int
    answered: dict[str, int]  # The last serial of each recent sender.
    error: str


class Note(TypedDict):
    text: str
    cell: Cell | None  # The cell to point at.
    numbers: list[Cell]  # The numbers that a proof rests on.
    named: list[Cell]  # Every cell that the text names.
    mines: list[Cell]  # Those of them that a hint proves to be mines.
    hints: int  # Goes up with each hint, so that the page points again at the same cell.


class GameSnapshot(TypedDict):
    """It holds no covered mine and no seed, but for `mine_map`."""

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
    assisted: bool
    can_go_back: bool  # To a game that was under way when this one began.
    can_resume: bool  # The game that is kept in the data folder.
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


class Win(TypedDict):
    time: str
    bbbv: int
    clicks: int
    date: str


class TimesList(TypedDict):
    level: str
    no_guess: bool
    played: int
    won: int
    wins: list[Win]


class TimesReply(TypedDict):
    times: list[TimesList]
    hindrance: str
