"""Leaderboards, stats, seasons, and the buttons of a summary."""

from cogs.standings.champion_role import ChampionRole
from cogs.standings.leaderboard import Leaderboard
from cogs.standings.names import Names
from cogs.standings.seasons import Seasons
from cogs.standings.stats import Stats
from cogs.standings.summary import SummaryButtons

COGS = (Leaderboard, Stats, SummaryButtons, Names, Seasons, ChampionRole)
