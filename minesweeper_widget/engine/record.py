"""Pickles from the first release look for a game's data here, under this name."""

from .game_data import GameData

Record = GameData
