"""Classes that earlier releases had in other modules, where stored pickles still look for them."""

import sys
from types import ModuleType

from . import errors
from .engine.history import Flood
from .engine.moves import Entry
from .engine.serialization import GameData
from .game.pickles import FirstReleaseMove
from .records import BestTime
from .solver.hints import Hint
from .solver.reviews import Judgement, Review
from .text import Sentence

ALIASES: dict[str, dict[str, object]] = {
    "engine.entries": {"Entry": Entry},
    "engine.errors": {"MinesweeperError": errors.MinesweeperError, "OffBoardError": errors.OffBoardError},
    "engine.game_data": {"GameData": GameData},
    "engine.history": {"Move": FirstReleaseMove},
    "engine.opened": {"Flood": Flood},
    "engine.record": {"Record": GameData},
    "engine.sentence": {"Sentence": Sentence},
    "keeping": {},  # Python imports a package before a module in it.
    "keeping.times": {"BestTime": BestTime},
    "solver.advice": {"Hint": Hint},
    "solver.judgements": {"Judgement": Judgement, "Review": Review},
}


def install() -> None:
    """Put each name into its old module, and make up the modules that are gone."""
    for path, names in ALIASES.items():
        name = f"{__package__}.{path}"
        module = sys.modules.setdefault(name, ModuleType(name))
        vars(module).update(names)
