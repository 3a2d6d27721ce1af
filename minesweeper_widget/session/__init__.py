"""What stands between a front end and a game: the session, its protocol, and what a player is told."""

from .session import Session

__all__ = ["Session"]
