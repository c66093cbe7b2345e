"""Every cog, in the order in which `/pelman` lists their commands."""

from cogs.base import PelmanCog
from cogs.configuring import Configuring
from cogs.flipping import Flipping
from cogs.guidance import Guidance
from cogs.opening import Opening
from cogs.picker import Picker
from cogs.seating import Seating
from cogs.sketch import Sketch
from cogs.solving import Solving
from cogs.standings.admin import Records
from cogs.standings.forget import Forget
from cogs.standings.leaderboard import Leaderboard
from cogs.standings.replay import Replay
from cogs.standings.retention import Retention
from cogs.standings.stats import Stats
from cogs.tuning import Tuning
from cogs.upkeep import Upkeep

COGS: tuple[type[PelmanCog], ...] = (
    Opening,
    Seating,
    Tuning,
    Sketch,
    Flipping,
    Picker,
    Solving,
    Guidance,
    Upkeep,
    Configuring,
    Leaderboard,
    Stats,
    Forget,
    Replay,
    Retention,
    Records,
)
