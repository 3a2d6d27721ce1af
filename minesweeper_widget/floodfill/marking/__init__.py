"""Marking a class: a folder of submissions, each checked in a process of its own."""

from .submissions import mark

__all__ = ["mark"]
