"""What each command does. It gets the session and the rest of its line."""

from dataclasses import asdict

from .. import formats, messages, solver
from ..engine.errors import MinesweeperError, quoted
from ..engine.moves import Kind
from . import arguments, reports
from .session import Session

OVER = "The game is over. Try new, undo or exit."


def reveal(session: Session, cell: str) -> None:
    _move(session, "reveal", cell)


def flag(session: Session, cell: str) -> None:
    _move(session, "flag", cell)


def chord(session: Session, cell: str) -> None:
    _move(session, "chord", cell)


def _move(session: Session, kind: Kind, cell: str) -> None:
    game, terminal = session.game, session.terminal
    outcome = session.keeper.play(game, kind, arguments.cell(kind, cell, game, terminal.first))
    if outcome.move:
        session.show()
    else:
        terminal.say(OVER if game.over else messages.of_a_refusal(outcome))


def hint(session: Session, _: str) -> None:
    session.terminal.say(OVER if session.game.over else session.game.hint().sentence)


def odds(session: Session, _: str) -> None:
    game, terminal = session.game, session.terminal
    if game.over:
        terminal.say(OVER)
    elif not game.mines_laid:
        terminal.say("The first reveal is always safe: every cell has a 0% chance of a mine.")
    else:
        print(reports.odds(game, terminal))


def review(session: Session, _: str) -> None:
    session.terminal.say(solver.review(session.game).text(session.terminal.first))


def undo(session: Session, _: str) -> None:
    if session.game.undo():
        session.show()
    else:
        session.terminal.say("There is nothing to undo.")


def redo(session: Session, _: str) -> None:
    if session.game.redo():
        session.show()
    else:
        session.terminal.say("There is nothing to redo.")


def restart(session: Session, _: str) -> None:
    session.game.restart()
    session.show()


def new(session: Session, level: str) -> None:
    session.replace(session.game.new_game(level or None))


def resume(session: Session, _: str) -> None:
    game = session.keeper.resume()
    if game.moves == session.game.moves and game.view() == session.game.view():
        session.terminal.say("The last game is the one that you are playing.")
    elif session.may_replace():
        session.replace(game)


def best(session: Session, level: str) -> None:
    if level.lower() != "clear":
        tables = reports.best_times(session.keeper.tables(), level)
        session.terminal.say(f"{tables}\n{session.keeper.hindrance(session.game)}".rstrip("\n"))
    elif session.terminal.confirm("Clear all the best times?"):
        session.keeper.clear_times()
        session.terminal.say("The best times are cleared.")
    else:
        session.terminal.say("The best times stay.")


def save(session: Session, name: str) -> None:
    if not name:
        raise MinesweeperError("save needs the name of a file, as in 'save game.txt'")
    path, terminal = arguments.path(name), session.terminal
    counted = session.game._standing.counts and not session.game.assisted
    try:
        if path.is_file() and not terminal.confirm(f"{path} exists. Overwrite it?"):
            terminal.say("Nothing was saved.")
            return
        with path.open("w", encoding="ascii") as file:  # Opened first, since an export costs the best time.
            print(session.game.export(), file=file)
    except (OSError, ValueError) as error:
        raise MinesweeperError(f"cannot write {quoted(name)}: {getattr(error, 'strerror', error)}") from error
    note = " A save holds the mines, so this game no longer counts for the best times." if counted else ""
    terminal.say(f"Saved to {path}.{note}")


def export(session: Session, format: str) -> None:
    if format.lower() == "map" and not session.devel:
        raise MinesweeperError("a map shows the mines: start minesweeper with --devel to export one")
    print(formats.as_text(session.game.export(format or "save")))


def import_(session: Session, source: str) -> None:
    if not source:
        raise MinesweeperError("import needs a save or the name of a file, as in 'import game.txt'")
    game = arguments.load(source, **asdict(session.game.rules))
    if session.may_replace():
        session.replace(game)


def debug(session: Session, _: str) -> None:
    if session.devel:
        print(session.game.mine_map())
    else:
        session.terminal.say("The mine map is off. Start minesweeper with --devel to turn it on.")


def exit(session: Session, _: str) -> None:
    raise SystemExit
