"""Keeping a game on disk while it is played, and entering its result at the end."""

import asyncio
import atexit
import datetime
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from threading import RLock, Timer
from time import monotonic, time
from weakref import WeakValueDictionary

from .. import formats
from ..engine.moves import Move
from ..game import Game
from ..game.listeners import Event
from . import files, games, times
from .eligibility import MINES_KNOWN, PLAYED_TWICE, Eligibility, name_of
from .games import StoredGame

TICK_SECONDS = 1  # How often a running clock is written, and a failed write is tried again.
# By the game's id, since two boards can show one game. A recorder lives as long as the game that it listens to.
RECORDERS: WeakValueDictionary[int, "Recorder"] = WeakValueDictionary()


class Recorder:
    """The listener that keeps one game in the data folder.

    Two boards can resume the same file. It belongs to the one that moved last, and the other leaves it alone.

    Attributes:
        path: The game's file.
        written: What the file held when this recorder last read or wrote it.
        is_shown: Whether a board shows the game. Only then is its running clock written.
        home: What tells that board from others.
        failure: A sentence on the last write, if it failed.
        notice: A sentence on a file that was set aside, if one was.
        on_warning: Is called when either has changed.
        result: How the game ended, if it counted then.
        rank: The game's place among the best times, if its win took one.
    """

    def __init__(self, game: Game, folder: Path, writer: "Writer", earlier_reason: str = "") -> None:
        self.game, self._folder, self._writer = game, folder, writer
        self.eligibility = Eligibility(game, earlier_reason)
        self.path = games.new_path(folder)
        self.written: StoredGame | None = None
        self.is_shown = False
        self.home: tuple[str, ...] = ()
        self.on_warning: Callable[[Recorder], None] = lambda _: None
        self.failure = self.notice = ""
        self.rank: int | None = None
        self.result: times.GameResult | None = None
        self._moves_of_result: list[Move] = []
        self._played = self._recency = 0.0
        self._must_enter = False
        game.internal.listen(self._on_event)

    @property
    def why_not_counted(self) -> str:
        """A result stands whatever is exported later, and holds again when Redo leads back to it."""
        return "" if self.result and self.game.moves == self._moves_of_result else self.eligibility.reason

    @property
    def is_ticking(self) -> bool:
        """Whether a board shows the game, with its clock running."""
        return self.is_shown and self.game.internal.state.clock.running

    def is_superseded_by(self, stored: StoredGame | None) -> bool:
        """Whether the file, which holds this, was taken over or ended elsewhere since the game's last move here."""
        return self.written is not None and self.written != stored and self.written.recency >= self._recency

    def mark_played(self, after: float = 0.0) -> None:
        """Make this the latest game, ahead of any whose recency is `after` or less."""
        self._played = time()
        self._recency = max(self._played, max(self._recency, after) + 1e-6)

    def _on_event(self, event: Event) -> None:
        game = self.game
        if event in ("click", "move", "undo", "redo"):
            self.mark_played()
        elif event == "restart":  # The game as it was keeps its file.
            with self._writer.lock:
                self.path, self.written = games.new_path(self._folder), None
        if self.eligibility.uses_up_the_mines(event):
            if not self.eligibility.reason:
                self.result, self._moves_of_result = _result_of(game), game.moves
            self._must_enter = True
        self._writer.request(self)
        if event == "click" and game.over:  # The closing line gives the rank.
            self._writer.flush()

    def save(self) -> bool:
        """Bring the folder up to date with the game. Returns whether that has to be done again in a moment."""
        is_ours = False
        try:
            if self.written or self._must_enter or self.game.status == "playing":
                with files.locked(self._folder):
                    is_ours = self._claim_the_file()
                    if self._must_enter:
                        self._enter_the_result()
                    if is_ours:
                        self._store()
        except OSError as error:
            what = "result" if self._must_enter and self.result else "game"
            self.failure = f"The {what} could not be saved: {files.cause_of(error)}. It will be tried again."
            return True
        self.failure = ""
        return is_ours and self.is_ticking

    def _claim_the_file(self) -> bool:
        """Whether the game may be written. If it went on differently on another board, both are kept."""
        written, stored = self.written, games.read(self.path)
        if self.is_superseded_by(stored):
            return False
        ours, theirs = (written.data, stored.data) if written and stored and written != stored else (None, None)
        if ours and theirs and (theirs.clicks != ours.clicks or theirs.elapsed > self.game.elapsed + 2 * TICK_SECONDS):
            self._must_enter |= self.eligibility.mines_are_unused
            self._rule_out(PLAYED_TWICE)
            self.path, self.written = games.new_path(self._folder), None
        return True

    def _enter_the_result(self) -> None:
        try:
            with times.changing(self._folder) as table:
                is_new = (name := name_of(self.game)) not in table.finished
                rank = table.enter(name, self.result) if is_new else None
        except times.NewerFileError as error:
            self._rule_out(str(error))
        else:
            if not is_new:
                self._rule_out(MINES_KNOWN)
            self.rank = rank
            if table.set_aside:
                self.notice = f"The file of best times could not be read whole, and is set aside as {table.set_aside}."
        self._must_enter = False

    def _rule_out(self, reason: str) -> None:
        self.eligibility.rule_out(reason)
        self.result = None

    def _store(self) -> None:
        """Keep a game that is under way, and forget one that no longer is."""
        game, internal = self.game, self.game.internal
        with internal.lock:
            status, data, when = game.status, internal.data(), (self._played, self._recency)
            # A busy kernel may be killed before it hears that its page has gone.
            data = replace(data, elapsed=internal.audience.without_the_silent(internal.state.clock).elapsed)
        if status == "playing":
            seed_chosen = internal.origin != "random" and game.seed is not None
            save = str(formats.write(data, "save"))
            stored = StoredGame(save, name_of(game), seed_chosen, self.eligibility.reason, self.home, *when)
            games.write(self.path, stored)
            is_new, self.written = self.written is None, stored
            if is_new:
                self._make_room()
        elif game.over or data.layout is None:  # Not one that a restart has covered a moment ago.
            self.path.unlink(missing_ok=True)
            self.written = None

    def _make_room(self) -> None:
        """Delete the files of the surplus games, but for any that a board shows."""
        clicks = {path: game.data.clicks for path, game in games.read_all(self._folder).items() if game.data}
        by_path = {recorder.path: recorder for recorder in recorders() if recorder.written}
        for path in games.surplus({self.path: 0} | clicks):
            if recorder := by_path.get(path):
                if recorder.is_shown:
                    continue
                recorder.written = None  # It has not ended, so the board that has just left it can still go back.
            path.unlink(missing_ok=True)


def recorders() -> list[Recorder]:
    """The recorders of all the games in this process. Another thread may add one meanwhile."""
    return [recorder for reference in RECORDERS.valuerefs() if (recorder := reference())]


def _result_of(game: Game) -> times.GameResult:
    state = game.internal.state
    no_guess = state.laid_without_guessing
    win = times.BestTime(game.elapsed, game.bbbv, game.clicks, datetime.date.today(), no_guess)
    return times.GameResult(str(state.board.size.level), no_guess, win if game.status == "won" else None)


class Writer:
    """Saves games a moment after they change, so that no click waits for the disk and a burst is written once.

    Without `autosave` it only writes when it is flushed.
    """

    def __init__(self, autosave: bool) -> None:
        self.lock = RLock()  # Held while it writes.
        self._autosave = autosave
        self._waiting: dict[Recorder, None] = {}  # In the order of their last change.
        self._timer: Timer | asyncio.TimerHandle | None = None
        self._timer_lock, self._due_at = RLock(), 0.0

    def request(self, recorder: Recorder) -> None:
        """Save a game soon. A large board takes longer to write, so it waits longer."""
        self._waiting.pop(recorder, None)
        self._waiting[recorder] = None
        self._flush_within(0.2 + recorder.game.rows * recorder.game.cols / 1e6)

    def flush(self) -> None:
        """Save all that waits, and every running clock."""
        with self.lock:
            self._due_at = 0.0
            warnings = {recorder: (recorder.failure, recorder.notice) for recorder in list(self._waiting)}
            for recorder in warnings:
                self._waiting.pop(recorder, None)
                if recorder.save():
                    self._waiting[recorder] = None
                    self._flush_within(TICK_SECONDS)
        for recorder, before in warnings.items():  # Outside the lock, since a board waits for one of its own.
            if (recorder.failure, recorder.notice) != before:
                recorder.on_warning(recorder)

    def _flush_within(self, seconds: float) -> None:
        with self._timer_lock:
            now = monotonic()
            if not self._autosave or 0 < self._due_at <= now + seconds:
                return
            if self._timer:
                self._timer.cancel()
            self._due_at = now + seconds
            try:
                self._timer = timer = Timer(seconds, self.flush)
                timer.daemon = True
                timer.start()
            except RuntimeError:  # Pyodide has no threads, but it has an event loop. A Python that exits has neither.
                with suppress(RuntimeError):
                    self._timer = asyncio.get_running_loop().call_later(seconds, self.flush)


WRITER = Writer(autosave=True)  # One for the process, so that a new board finds what an earlier one has yet to write.
atexit.register(WRITER.flush)
