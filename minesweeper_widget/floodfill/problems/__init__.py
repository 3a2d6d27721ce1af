"""The problems that a fill can solve."""
