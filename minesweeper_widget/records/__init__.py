"""What outlives a kernel, in the user's data folder: the games under way and the best times."""

from .records import Records
from .times import BestTime, LevelTimes, best_times

__all__ = ["BestTime", "LevelTimes", "Records", "best_times"]
