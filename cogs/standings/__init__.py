"""Leaderboards, stats, seasons and replays, and exporting or deleting stored data."""
