"""The commands, buttons and events that the bot handles."""

from bot.discord_ui.cog import PelmanCog
from cogs.events import Events
from cogs.help import Help
from cogs.jobs import Jobs
from cogs.lobby.custom_layout import CustomLayout
from cogs.lobby.options import LobbyOptions
from cogs.lobby.seats import Seats
from cogs.lobby.start import StartTable
from cogs.packs import Packs
from cogs.play.board import MoveBoard
from cogs.play.flip import TypedMoves
from cogs.play.keys import Keys
from cogs.play.more import More
from cogs.play.solve import SolveRebus
from cogs.races.board import PrivateBoards
from cogs.races.daily import DailyCommand
from cogs.races.race import RaceCommand
from cogs.server_settings import SettingsCommand
from cogs.standings.admin import Records
from cogs.standings.forget import Forget
from cogs.standings.leaderboard import Leaderboard
from cogs.standings.names import Names
from cogs.standings.remove import RemovePlayer
from cogs.standings.replay import Replay
from cogs.standings.retention import Retention
from cogs.standings.seasons import Seasons
from cogs.standings.stats import Stats
from cogs.tournament.events import TournamentEvents
from cogs.tournament.manage import ManageTournament
from cogs.tournament.sign_up import TournamentSignUp
from cogs.tournament.standings import TournamentStandings

# In the order in which `/pelman` lists their commands.
COGS: tuple[type[PelmanCog], ...] = (
    StartTable,
    DailyCommand,
    RaceCommand,
    PrivateBoards,
    Seats,
    LobbyOptions,
    CustomLayout,
    TypedMoves,
    Keys,
    More,
    SolveRebus,
    TournamentSignUp,
    TournamentStandings,
    ManageTournament,
    TournamentEvents,
    Help,
    MoveBoard,
    Events,
    SettingsCommand,
    Leaderboard,
    Stats,
    Forget,
    Replay,
    Retention,
    Names,
    Jobs,
    Seasons,
    RemovePlayer,
    Records,
    Packs,
)
