"""What outlives a kernel, in the user's data folder: the game to resume and the best times."""

from .keeper import Keeper
from .times import BestTime, LevelTimes, best_times

__all__ = ["BestTime", "Keeper", "LevelTimes", "best_times"]
