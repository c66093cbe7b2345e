"""Leaderboards, records, the summary of a game, and the care of what is stored."""

from cogs.standings.admin import Records
from cogs.standings.forget import Forget
from cogs.standings.leaderboard import Leaderboard
from cogs.standings.replay import Replay
from cogs.standings.retention import Retention
from cogs.standings.stats import Stats

COGS = (Leaderboard, Stats, Forget, Replay, Retention, Records)
