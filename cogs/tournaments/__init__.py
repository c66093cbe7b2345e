"""`/pelman tournament` and its buttons."""

from cogs.tournaments.manage import ManageTournament
from cogs.tournaments.sign_up import TournamentSignUp
from cogs.tournaments.standings import TournamentStandings

COGS = (TournamentSignUp, TournamentStandings, ManageTournament)
