"""A player's games on one board: a gesture in, a snapshot out. The widget, the site and the terminal all use it."""

from base64 import b64decode, b64encode
from collections.abc import Callable, Iterator
from dataclasses import asdict, dataclass, field
from typing import Any, NamedTuple, get_args

from .. import formats
from ..engine.clock import Clock, moment_of_change, now
from ..engine.grid import Cell
from ..engine.history import Flood
from ..engine.labels import COVERED
from ..engine.moves import Kind, MoveResult
from ..engine.settings import MAX_LESSON_CELLS, MAX_SIDE, level_size
from ..errors import MinesweeperError, in_range
from ..game import Game
from ..game.listeners import CHANGES, Event
from ..records import Records
from ..solver import Hint
from ..solver.odds import in_percent
from ..solver.play import steps
from ..text import Sentence, counted
from . import messages, protocol
from .messages import Message, Mover
from .protocol import (
    LOCK,
    AskTimes,
    Confirm,
    Export,
    GameGesture,
    Import,
    NewGame,
    Play,
    Presence,
    Press,
    Reopen,
    Switch,
)
from .review_data import review_json

OFFER_MOVES = 3  # A game that was left stays on offer for so many moves of the next, in case that was a slip.
CLOCK_TOLERANCE = 0.1  # The page is told when the clock is corrected by more seconds than this.
EXPORT_WARNING = "An export holds the mines. Once you copy or save it, this game no longer counts for the best times."


class Listed(NamedTuple):
    """One of the games under way, as a board lists it."""

    name: str
    played: float
    is_own: bool


@dataclass
class Display:
    """What a board shows around one game. Each game gets a fresh one, so nothing of the last is left over."""

    number: int  # Of the game on this board.
    show_mines: bool
    key: str = ""  # By which the game was reopened, if it was.
    show_odds: bool = False
    revision: int = 0
    clock_told: Clock = field(default_factory=Clock)  # As the last snapshot gave it.
    mover: Mover | None = None  # Who made the last move, if it was made on this board.
    news: str = ""
    message: Message | None = None
    hints: int = 0
    hint: Hint | None = None
    hinted_view: list[str] | None = None
    replay: str = ""
    replayed: Flood | None = None
    review: str = ""
    solving: Iterator[None] | None = None
    waiting_import: bytes | None = None  # Not the game, whose clock would run while the player thinks.


class Session:
    """The game in play, the ways from it to another, and what the page shows of it.

    Args:
        game: The first game.
        devel: Whether the player may see the mines.
        on_change: Is called when the snapshot changes though no gesture came, as after a move from Python.
        place: Where the board stands, as for `Records`.
        autosave: If False, files are only written by `flush` and at the end of a game.

    >>> session = Session(Game.from_map(".*."))
    >>> session.answer({"type": "reveal", "cell": [0, 0], "game": 0})
    >>> session.snapshot()["view"]
    ['1##']
    """

    def __init__(
        self,
        game: Game,
        devel: bool = False,
        on_change: Callable[[], None] = lambda: None,
        *,
        place: str | None = None,
        autosave: bool = True,
    ) -> None:
        self.game, self.devel = game, devel
        self.records = Records(game, place, autosave, self._on_records_change)
        self.inbox = protocol.Inbox(get_args(GameGesture), self._act, self.list_games)
        self._display = Display(number=0, show_mines=False)
        self._on_change, self._is_answering = on_change, False
        self._offer = 1  # For how many more moves the board offers the first of the other games.
        self._stop_listening = game.internal.listen(self._on_event)
        self.list_games()

    def flush(self) -> None:
        """Write now all that waits to be written, a running clock included."""
        self.records.flush()

    def close(self) -> None:
        """Let go of the game, and keep it as it stands."""
        self._let_go()
        self.records.close()

    # The game in play

    def play(self, kind: Kind, cell: Cell) -> MoveResult:
        """Make a move by hand."""
        result = self.records.play(kind, cell)
        self._display.news = messages.of_a_move(self.game, cell, result)
        return result

    def ending(self) -> Message | None:
        """How the game was won or lost, or None while it goes on."""
        with self.game.internal.lock:
            if self.game.status == "won":
                return messages.of_a_win(self.game, self.records.rank, self.records.why_not_counted)
            by_code = self.game.internal.events & {"click", "move"} == {"move"}
            mover = self._display.mover or ("Your code" if by_code else "You")
            return messages.of_a_loss(self.game, mover) if self.game.over else None

    def export(self, format: str) -> str:
        """The game as text. It is no exposure of the mines yet: `mark_exposed` once the player has taken it."""
        return formats.as_text(formats.write(self.game.internal.data(), format))

    @property
    def is_under_way(self) -> bool:
        """Whether replacing the game would interrupt play."""
        return self.game.status == "playing"

    # From one game to another

    def show(self, game: Game) -> None:
        """Put a game on the board, and do not list the one before."""
        self._let_go()
        self.game, self._display = game, Display(self._display.number + 1, self._display.show_mines)
        self._stop_listening = game.internal.listen(self._on_event)
        self.records.show(game)
        self._count_as_help(self._display.show_mines)
        self.list_games()
        self._changed()

    def start(self, game: Game, news: str = "New board") -> None:
        """Show the game that the player asked for. One that is under way goes into the list."""
        self._stop_listening()  # The page need not hear of its pause.
        self._leave()
        self.show(game)
        size = counted(game.rows, "row"), counted(game.cols, "column"), counted(game.mines, "mine")
        self._display.news = f"{news}: {', '.join(size)}."

    def next_game(self, level: str | None = None, **size: Any) -> Game:
        """The game that the face deals. Only a seed that the user gave leads to the next, so no other board recurs."""
        game = self.game
        if game.internal.origin == "seed":
            return game.new_game(level, **size)
        before = game.internal.state.board.size if level is None else level_size(level)
        return Game(**asdict(before) | size, **asdict(game.rules))

    def restart(self) -> None:
        """Cover the same mines again. A copy of the game as it stands goes into the list."""
        self._leave(copy=True)
        self.game.restart()
        self.list_games()
        self._display.news = "Restart: done."

    def reopen(self, key: str) -> None:
        """Go on with one of the `games`."""
        if key == self._display.key and key not in self.games:  # The second half of a double click.
            return
        try:
            game = self.records.take(key)
        except MinesweeperError:
            self.list_games()
            raise
        game.resume()
        self.start(game, "Resumed")
        self._offer, self._display.key = 0, key

    def list_games(self) -> None:
        """Bring `games` up to date. It reads files, so it is done for each new board and view, not each snapshot."""
        self.games = {
            key: Listed(messages.of_a_game(game.data), game.played, game.is_own)
            for key, game in self.records.under_way().items()
        }

    def _leave(self, copy: bool = False) -> None:
        if self.is_under_way:
            self.records.leave(self.records.copy() if copy else self.game)
            self._offer = OFFER_MOVES

    def _let_go(self) -> None:
        """This board's views show the game no longer."""
        self._stop_listening()
        game = self.game.internal
        for view in self.inbox.timebases.values():
            if view in game.audience.views:
                game.hear(view.now(), is_shown=False)

    def _new_game(self, asked: NewGame) -> None:
        if asked.rows is asked.cols is asked.mines is None:
            self.start(self.next_game(asked.level))
            return
        # An error starts with its field's label, by which the page finds the field.
        rows = _typed_number("Rows", asked.rows, 1, MAX_SIDE)
        cols = _typed_number("Columns", asked.cols, 1, MAX_SIDE)
        mines = _typed_number(f"Mines on a {rows}x{cols} board", asked.mines, 0, rows * cols - 1)
        game = self.next_game(rows=rows, cols=cols, mines=mines)
        if game.rules.no_guess:  # A trial shows whether such mines can be laid, before the game under way is left.
            Game(rows=rows, cols=cols, mines=mines, seed=game.seed, no_guess=True, start=(0, 0))
        self.start(game)

    def _import(self, data: bytes, confirmed: bool = False) -> None:
        self._display.waiting_import = None
        game = Game.load(data, **asdict(self.game.rules))
        if self.is_under_way and not confirmed:
            self._display.waiting_import = data
        else:
            self.start(game)

    def _confirm_import(self, replace: bool) -> None:
        data, self._display.waiting_import = self._display.waiting_import, None
        if data and replace:
            self._import(data, confirmed=True)

    # Gestures

    def answer(self, message: object) -> protocol.Reply | None:
        """Do what a message from the page asks. Send the reply, if there is one, and then the new `state()`."""
        with LOCK:
            return self.inbox.receive(message)

    def _act(self, gesture: GameGesture, message: dict[str, Any]) -> protocol.Reply | None:
        game, at = self.game.internal, moment_of_change()
        is_for_this_game = message.get("game") == self._display.number
        if isinstance(gesture, Presence):
            if is_for_this_game:
                self._hear(gesture)
            return None
        lasting = isinstance(gesture, Switch) and gesture.type in ("mines", "no-guess")  # They outlast a game.
        if isinstance(gesture, Play | Press | Switch) and not lasting and not is_for_this_game:
            raise MinesweeperError("a click was dropped, since it was meant for the game before this one")
        self._is_answering = True
        try:
            if at.timebase in game.audience.views:  # Any gesture is as good as a heartbeat.
                game.hear(at, is_shown=True)
            return self._dispatch(gesture)
        finally:
            self._is_answering = False

    def _hear(self, presence: Presence) -> None:
        """A `Presence` gets no answer, so a snapshot follows only if the page's clock has turned out to be wrong."""
        self.game.internal.hear(moment_of_change(), presence.type == "shown")
        if abs(self.game.elapsed - self._display.clock_told.elapsed) > CLOCK_TOLERANCE:
            self._changed()

    def _dispatch(self, gesture: GameGesture) -> protocol.Reply | None:
        game, display = self.game, self._display
        # fmt: off
        match gesture:
            case Play(kind, cell):       self.play(kind, cell)
            case Press("undo"):          display.news = "Undo: done." if game.undo() else "Undo: nothing to do."
            case Press("redo"):          display.news = "Redo: done." if game.redo() else "Redo: nothing to do."
            case Press("restart"):       self.restart()
            case Press("hint"):          self._hint()
            case Press("solve"):         self._solve_one_move()
            case Press("pause"):         game.pause()
            case Press("resume"):        game.resume()
            case Press("exported"):      game.internal.mark_exposed()
            case Switch("odds", on):     self.switch_odds(on)
            case Switch("mines", on):    self._switch_mines(on and self.devel)
            case Switch("no-guess", on): self._switch_no_guess(on)
            case Switch("replay", on):   self._switch_replay(on)
            case Switch("review", on):   self._switch_review(on)
            case NewGame():              self._new_game(gesture)
            case Reopen(_, key):         self.reopen(key)
            case Import(_, data):        self._import(b64decode(data))
            case Confirm(_, replace):    self._confirm_import(replace)
            case Export(_, format):      return self._export(format)
            case AskTimes(_, clear):     return self._best_times(clear)
        # fmt: on
        return None

    def _hint(self) -> None:
        display, hint = self._display, self.game.hint()
        display.message, display.hint, display.hinted_view = messages.of_hint(hint), hint, self._view_apart_from(hint)
        display.hints += 1

    def _solve_one_move(self) -> None:
        moves = self._display.solving or steps(self.game)
        next(moves, None)
        self._display.solving, self._display.mover = moves, "Solve"

    def switch_odds(self, on: bool) -> None:
        self._display.show_odds = on
        self._count_as_help(on)

    def _switch_mines(self, on: bool) -> None:
        self._display.show_mines = on
        self._count_as_help(on)

    def _count_as_help(self, on: bool) -> None:
        if on:
            self.game.internal.mark_assisted()

    def _switch_no_guess(self, on: bool) -> None:
        self.game.set_rules(no_guess=on)
        if self.game.mines_laid and not self.game.over:
            self._display.message, self._display.hint = Message(Sentence.of("That holds from the next board on.")), None

    def _switch_replay(self, on: bool) -> None:
        display = self._display
        display.replay, display.replayed = "", self.game.last_flood()
        if on:
            from ..floodfill.replay import replay  # It is large, and most games never need it.

            display.replay = replay(self.game).to_json()

    def _switch_review(self, on: bool) -> None:
        self._display.review = review_json(self.game) if on else ""

    def _export(self, format: str) -> protocol.ExportReply:
        text, is_secret = self.export(format), self.records.folder and self.records.mines_are_secret
        if not is_secret:  # The page then shows the text at once.
            self.game.internal.mark_exposed()
        return protocol.ExportReply(export=text, warning=EXPORT_WARNING if is_secret else "")

    def _best_times(self, clear: bool) -> protocol.TimesReply:
        if clear:
            self.records.clear_times()
            self._on_records_change()
        lists = []
        for table in self.records.tables():
            wins = [
                protocol.Win(
                    time=messages.seconds(win.seconds),
                    bbbv=win.bbbv,
                    clicks=win.clicks,
                    date=str(win.date),
                    is_new=win == self.records.win,
                )
                for win in table.times
            ]
            lists.append(
                protocol.TimesList(
                    level=table.level, no_guess=table.no_guess, played=table.played, won=table.won, wins=wins
                )
            )
        return protocol.TimesReply(times=lists, why_not_counted=self.records.why_none_count())

    # Changes to the game

    def _on_event(self, event: Event) -> None:
        """Drop all that a change to the game has made untrue."""
        if event not in CHANGES:
            return
        with LOCK:
            display = self._display
            display.revision += 1
            display.news, display.review, display.solving = "", "", None
            if event in ("click", "move"):
                display.mover = "You" if event == "click" else "Your code"
                self._offer = 0 if self.game.over else self._offer - 1
            # A hint stays while the player only flags the mines that it names.
            if not display.hint or self.game.over or display.hinted_view != self._view_apart_from(display.hint):
                display.message = display.hint = None
            if display.replay and self.game.last_flood() is not display.replayed:
                display.replay = ""
        self._changed()

    def _on_records_change(self) -> None:
        if self.game.status == "won":
            self._display.message = None  # It gives the win's rank.
        self._changed()

    def _changed(self) -> None:
        with LOCK:  # While it is held, no other thread is answering.
            if self._is_answering:
                return
            self.inbox.error = ""
        self._on_change()

    def _view_apart_from(self, hint: Hint) -> list[str]:
        """The view without any flags on the mines that the hint names."""
        view = self.game.view()
        for row, col in hint.mines:
            view[row] = view[row][:col] + COVERED + view[row][col + 1 :]
        return view

    # Snapshots

    def state(self) -> dict[str, Any]:
        """All that the page's model holds. The replay and the review are large, so they stay out of the snapshot."""
        return {"_replay": self._display.replay, "_review": self._display.review, "_snapshot": self.snapshot()}

    def snapshot(self) -> dict[str, Any]:
        """What the page is told of the game and of its own gestures."""
        with LOCK, self.game.internal.lock:  # Or a move on another thread could fall between two readings.
            return {**self.inbox.snapshot(), **self._game_snapshot()}

    def _game_snapshot(self) -> protocol.GameSnapshot:
        game, state, display = self.game, self.game.internal.state, self._display
        display.message = display.message or self.ending()  # It is kept, since judging a loss runs the solver.
        message, odds, flood = display.message, None, game.last_flood()
        start = state.start if game.status == "ready" and game.mines_laid else None
        if start and not message:
            message = Message(Sentence.of("This board starts at ", start, ", which is safe."), start, "safe")
        if display.show_odds and not game.over:
            try:
                odds = b64encode(in_percent(game.probabilities()).tobytes()).decode("ascii")
            except MinesweeperError as error:
                message = message or Message(Sentence.of(f"No odds: {error}."))
        display.clock_told = Clock(game.elapsed, now(), state.clock.running)
        games = [
            protocol.GameUnderWay(key=key, name=name, played=messages.ago(played))
            for key, (name, played, _) in self.games.items()
        ]
        return protocol.GameSnapshot(
            game=display.number,
            revision=display.revision,
            view=game.view(),
            status=game.status,
            level=state.board.size.level or "custom",
            mines=game.mines,
            mines_left=game.mines_left,
            clicks=game.clicks,
            elapsed=game.elapsed,
            start=start,
            paused=game.paused,
            unattended=state.clock.unattended,
            assisted=game.assisted,
            games=games,
            offer=self._offer > 0 and any(each.is_own for each in self.games.values()),
            warning=self.records.warning,
            can_undo=game.can_undo,
            can_redo=game.can_redo,
            can_replay=flood is not None and flood.box[2] * flood.box[3] <= MAX_LESSON_CELLS,
            no_guess=game.rules.no_guess,
            question_marks=game.rules.question_marks,
            note=self._note(message or Message(Sentence())),
            news=display.news,
            asking=display.waiting_import is not None,
            show_odds=display.show_odds,
            odds=odds,
            devel=self.devel,
            show_mines=display.show_mines,
            mine_map=game.mine_map().split() if display.show_mines and game.mines_laid else None,
        )

    def _note(self, message: Message) -> protocol.Note:
        hint = self._display.hint
        return protocol.Note(
            text=message.text,
            cell=message.cell,
            kind=message.kind,
            numbers=list(message.numbers),
            named=list(message.cells),
            mines=list(hint.mines) if hint else [],
            hints=self._display.hints,
        )


def _typed_number(label: str, typed: str | None, lowest: int, highest: int) -> int:
    try:
        number = float(typed or "")  # A browser's number field also takes "9.0" and "1e2".
    except ValueError:
        number = float("nan")
    if not number.is_integer():
        raise MinesweeperError(f"{label} must be a whole number from {lowest} to {highest}")
    return in_range(label, int(number), lowest, highest)
