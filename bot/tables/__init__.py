"""Tables in progress: their moves, their clocks and their recovery."""
