"""The text of leaderboards, stats, seasons and the summary of a game."""
