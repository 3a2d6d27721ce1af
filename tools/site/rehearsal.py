"""A use of all that the Play page can do. The page downloads only the modules that this imports. It runs in Pyodide."""

import sys
from base64 import b64encode
from typing import Any

from minesweeper_widget import Game, formats
from minesweeper_widget.session import Session

# Each form in which a file or a pasted text can come. Python imports a codec when it is first used.
ENCODINGS = "ascii", "latin-1", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be"


def rehearse() -> None:
    session = Session(Game("advanced", seed=1), autosave=False)

    def ask(kind: str, **fields: object) -> Any:
        reply = session.answer({"type": kind, "game": session.snapshot()["game"], **fields})
        session.flush()
        session.state()
        if session.inbox.error:
            sys.exit(f"The Play page cannot answer {kind} {fields}: {session.inbox.error}")
        return reply

    for no_guess in False, True:
        ask("no-guess", on=no_guess)
        ask("new")
        ask("reveal", cell=[8, 15])
        for switch in "replay", "odds":
            ask(switch, on=True)
        for button in "hint", "pause", "resume", "undo", "redo":
            ask(button)
        while not session.game.over:
            ask("solve")
        ask("review", on=True)
    ask("restart")
    ask("times", clear=False)

    for name in formats.EXPORTS:
        text = ask("export", format=name)["export"]
        for encoding in ENCODINGS:
            ask("import", data=b64encode(text.encode(encoding)).decode())
            ask("confirm", replace=True)
