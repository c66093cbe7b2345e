"""Leaderboards, records, the summary of a game, and the care of what is stored."""
