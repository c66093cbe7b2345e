"""The words of leaderboards, records and the summary of a game."""
