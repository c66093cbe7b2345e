"""Summaries, leaderboards and the champion's role in Discord."""
