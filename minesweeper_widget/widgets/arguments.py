"""`Minesweeper` takes the arguments of `Game`, or a `Game`."""

from collections.abc import Callable
from inspect import Parameter, signature
from typing import Any, TypeVar

from ..engine.errors import check_keywords, quoted
from ..game import Game

Function = TypeVar("Function", bound=Callable[..., None])
OF_GAME = signature(Game).parameters


def with_arguments_of_game(init: Function) -> Function:
    """Spell out `**options` in the signature, so that Shift+Tab and completion show `rows`, `seed` and the rest."""
    this, level, *own_keywords, _options = signature(init).parameters.values()
    settings = [parameter for parameter in OF_GAME.values() if parameter.name != "level"]
    game, layout = (Parameter(name, Parameter.KEYWORD_ONLY, default=None) for name in ("game", "layout"))
    vars(init)["__signature__"] = signature(init).replace(
        parameters=[this, level, *settings, game, *own_keywords, layout]
    )
    return init


def check_game(value: object) -> Game:
    if not isinstance(value, Game):
        raise TypeError(f"game must be a Game, not {quoted(value)}")
    return value


def game_from(level: str | Game | None, options: dict[str, Any]) -> Game:
    check_keywords(options, [*OF_GAME, "game", "devel", "cell_size", "layout"])
    given = {"level": level, **options}
    given = {name: value for name, value in given.items() if value is not None or name not in ("level", "game")}
    ready_made = [name for name, value in given.items() if name == "game" or isinstance(value, Game)]
    if not ready_made:
        return Game(**given)
    if len(given) > 1:
        others = ", ".join(name for name in given if name != ready_made[0])
        raise TypeError(f"a Game has its own settings, so {others} cannot be given with one")
    return check_game(given[ready_made[0]])
