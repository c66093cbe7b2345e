"""Leaderboards, stats, seasons and replays, and exporting or deleting stored data."""

from cogs.standings.leaderboard import Leaderboard
from cogs.standings.names import Names
from cogs.standings.replay import Replay
from cogs.standings.seasons import Seasons
from cogs.standings.stats import Stats

COGS = (Leaderboard, Stats, Replay, Names, Seasons)
