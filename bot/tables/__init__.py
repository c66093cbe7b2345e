"""Live games: one ordered queue a channel, their timers, and recovery after a restart."""
