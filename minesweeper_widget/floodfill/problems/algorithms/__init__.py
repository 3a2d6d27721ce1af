"""The fills that come with each built-in problem."""
