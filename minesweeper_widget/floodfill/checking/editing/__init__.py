"""Finding the line to look at: try small edits on a copy of the fill until one makes it pass."""
