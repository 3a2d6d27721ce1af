"""The parts that a game is made of. Nothing here does I/O or imports the rest of the package."""
