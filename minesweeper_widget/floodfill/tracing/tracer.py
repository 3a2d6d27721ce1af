"""Recording a run of any fill from its real execution, a line at a time."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import pairwise
from types import FrameType
from typing import Any

from ...engine.cells import Cell
from ...engine.errors import describe
from ...engine.words import counted
from ..problems.board import Board
from ..problems.problem import Touch
from ..running.authorship import Fill, name_of
from ..running.guard import Guard
from ..running.outcome import Outcome
from . import sentences
from .containers import Splice, Watch, cell_in, holds_cells, in_scope, to_cell
from .listing import Listing
from .recording import CALLS, THE_CELL, Container, Edit, Item, Recording
from .sentences import Note

LINES_PER_CELL, FEWEST_LINES, MOST_LINES = 200, 10_000, 250_000
MAX_COPYING = 250_000_000  # Cells copied to follow the containers: a few seconds' worth.
PARTS_OF_A_LINE = "<listcomp>", "<setcomp>", "<dictcomp>", "<genexpr>"


def record(fill: Fill, beneath: Sequence[str], start: Cell) -> Recording:
    tracer = _Tracer(fill, beneath, start)
    return tracer.finish(tracer.run((Board(beneath, tracer.log), start)))


@dataclass
class _Call:
    frame: FrameType
    item: Item
    variables: dict[str, Any]
    line: int = 0
    due: bool = False  # Whether a line has begun that has no step yet.


class _Tracer(Guard):
    """Python reports a line before it runs it, so a step is written at the event after its own."""

    def __init__(self, fill: Fill, beneath: Sequence[str], start: Cell) -> None:
        cells = len(beneath) * len(beneath[0])
        super().__init__(fill, min(max(LINES_PER_CELL * cells, FEWEST_LINES), MOST_LINES))
        self.beneath = beneath
        self.log: list[Touch] = []
        self.listing, self.recording = Listing(), Recording(name_of(fill))
        self.calls: list[_Call] = []
        self.watches: dict[str, Watch] = {}
        self.kinds = {CALLS: CALLS}  # The containers so far, in order, by name.
        self.taken_from: set[str] = set()
        self.items: dict[Item, int] = {}
        self.sentences: dict[str, int] = {}
        self.cell, self.copied = start, 0
        self.error: BaseException | None = None  # Set while an error unwinds the calls.
        self._write(-1, (start, f"Nothing is open yet. The fill starts at {start}."))

    def on_call(self, frame: FrameType) -> None:
        code = frame.f_code
        if code.co_name in PARTS_OF_A_LINE:
            return
        self.listing.add(code)
        variables = dict(frame.f_locals)
        arguments = [variables.get(name) for name in code.co_varnames[: code.co_argcount]]
        # The cell may come as a pair, or as a row and a column.
        cell = next(filter(None, map(to_cell, [*arguments, *pairwise(arguments)])), None)
        item = Item(f"{code.co_name} {cell}" if cell else code.co_name, cell)
        self._edit(CALLS, len(self.calls), 0, [item])
        if self.calls:
            self._step((cell, f"Calls {code.co_name}{f' on {cell}' if cell else ''}."))
        self.calls.append(_Call(frame, item, variables, frame.f_lineno))

    def on_line(self, frame: FrameType) -> None:
        if frame.f_code.co_name not in PARTS_OF_A_LINE:
            self.error = None
            self._step(next_line=frame.f_lineno)
            self.calls[-1].line, self.calls[-1].due = frame.f_lineno, True

    def on_error(self, frame: FrameType, error: BaseException) -> None:
        if self.calls and error is not self.error and not isinstance(error, StopIteration | GeneratorExit):
            self.error = error
            self._step((None, f"Raises {describe(error)}."))

    def on_return(self, frame: FrameType, value: object) -> None:
        if frame.f_code.co_name in PARTS_OF_A_LINE:
            return
        self._edit(CALLS, len(self.calls) - 1, 1, [])
        if not self.error:
            self._step(back_to=self.calls[-2].item if len(self.calls) > 1 else None)
        self.calls.pop()
        for name, watch in self.watches.items():
            if watch.depth > len(self.calls) > 0:  # Its name went with the call.
                watch.bind((), 0)
                self._follow(name, watch)

    def finish(self, outcome: Outcome) -> Recording:
        recording = self.recording
        if self.log or not recording.steps:  # What ran was no Python code of the student's.
            self._write(-1, self._board_notes()[0] or (None, "Runs the fill."))
        recording.finished = outcome.ending == "finished"
        opened = counted(len(recording.opened), "cell")
        recording.ending = f"Done, with {opened} open." if recording.finished else f"Stopped: {outcome.cause}."
        crowded = [name for name, watch in self.watches.items() if watch.has_repeats()]
        if outcome.ending == "endless" and crowded:
            recording.ending += f" The same cells are in {crowded[0]} many times over: skip those that have been there."
        last = list(self.sentences)[recording.says[-1]] if not outcome.error else ""
        recording.says[-1] = self.sentences.setdefault(f"{last} {recording.ending}".strip(), len(self.sentences))
        recording.source, recording.items, recording.sentences = self.listing.lines, [*self.items], [*self.sentences]
        self._assign_roles()
        for step, frontier in enumerate(recording.frontiers()):
            recording.peaks += [step] * (frontier - len(recording.peaks))
        return recording

    def _assign_roles(self) -> None:
        """Cells wait in a container that they are taken out of again. One that only grows holds the cells seen."""
        recording = self.recording
        by_depth = self._recursed or not self.taken_from
        recording.measure = "depth" if by_depth else "frontier"
        recording.containers = [
            Container(name, kind, "waiting" if name in self.taken_from else "seen") for name, kind in self.kinds.items()
        ]
        recording.containers[0] = Container(CALLS, CALLS, "waiting" if by_depth else "none")

    def _step(self, event: Note | None = None, next_line: int = 0, back_to: Item | None = None) -> None:
        """Write a step for the line that has just run, or for what was left of it after a call."""
        call = self.calls[-1]
        variables = dict(call.frame.f_locals)
        changed = {name: value for name, value in variables.items() if call.variables.get(name) is not value}
        call.variables = variables
        opening, question = self._board_notes()
        moved = self._container_note(call)
        assigned = sentences.of_variables(changed, self.cell)
        note = event or opening or moved or self._print_note() or assigned or question
        if note or call.due or not next_line:  # A call, an error and a return each get a step.
            line = self.listing.find(call.frame.f_code, call.line)
            if back_to:
                opening_words = f"{note[1].rstrip('.')}; back" if note else "Goes back"
                note = back_to.cell, f"{opening_words} to {back_to.text}."
            self._write(
                line, note or (None, self._plain_sentence(line, self.listing.find(call.frame.f_code, next_line)))
            )
        call.due = False

    def _plain_sentence(self, line: int, following: int) -> str:
        went_in = None if following == line else following == self.listing.line_under(line)
        return sentences.of_line(self.listing.lines[line] if line >= 0 else "", went_in, self.watches)

    def _write(self, line: int, note: Note) -> None:
        self.cell = cell = note[0] or self.cell
        recording = self.recording
        recording.lines.append(line)
        recording.cells.append(self.items.setdefault(Item(str(cell), cell), len(self.items)))
        sentence = note[1].replace(THE_CELL, "").replace(str(cell), THE_CELL)
        recording.says.append(self.sentences.setdefault(sentence, len(self.sentences)))

    def _board_notes(self) -> tuple[Note | None, Note | None]:
        """Take in what was asked of the board. Gives a note on the cells opened, and one on the last question."""
        if not self.log:
            return None, None
        recording, step = self.recording, len(self.recording.lines)
        opened = [event.cell for event in self.log if event.verb == "reveal" and event.answer]
        looks = sum(event.answer if event.verb == "neighbors" else event.verb != "reveal" for event in self.log)
        recording.opened += opened
        recording.opens += [step] * len(opened)
        recording.looks += [step] * looks
        question = sentences.of_question(self.log[-1])
        self.log.clear()
        return sentences.of_opening(opened, self.beneath) if opened else None, question

    def _print_note(self) -> Note | None:
        if not self.printed:
            return None
        text = "".join(self.printed).strip()[:200]
        self.printed.clear()
        return None, f"Prints: {text}"

    def _container_note(self, call: _Call) -> Note | None:
        depth = len(self.calls)
        for name, live in in_scope(call.frame, call.variables):
            watch = self.watches.get(name)
            if watch and watch.live is live:
                continue
            if any(other.live is live and other.depth < depth for other in self.watches.values()):
                continue  # A helper's name for what its caller has named already.
            if watch or holds_cells(live, len(self.beneath), len(self.beneath[0])):
                self.kinds.setdefault(name, type(live).__name__)
                self.watches.setdefault(name, Watch()).bind(live, depth)
        notes = []
        for name, watch in self.watches.items():
            if not watch.looks_unchanged() and (splice := self._follow(name, watch)):
                notes.append(sentences.of_splice(name, splice, len(watch.live)))
                if splice.removed:
                    self.taken_from.add(name)
        return notes[0] if notes else None

    def _follow(self, name: str, watch: Watch) -> Splice | None:
        if splice := watch.changes():
            self.copied += len(watch.live) + 300 * len(splice.added)
            if self.copied > MAX_COPYING:
                self.stop("endless", f"{name} grew past what can be recorded, to {len(watch.live):,} cells")
            cells = map(cell_in, splice.added)
            self._edit(name, splice.at, len(splice.removed), [Item(str(cell or "?"), cell) for cell in cells])
        return splice

    def _edit(self, name: str, at: int, removed: int, added: Iterable[Item]) -> None:
        items = [self.items.setdefault(item, len(self.items)) for item in added]
        self.recording.edits.append(Edit(len(self.recording.lines), list(self.kinds).index(name), at, removed, items))
