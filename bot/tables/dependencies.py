"""What every table in the process shares."""

from collections import Counter
from collections.abc import Awaitable, Callable, Iterable
from dataclasses import dataclass, field
from random import Random

from bot.game.cards import Emoji
from bot.live.background_tasks import BackgroundTasks
from bot.live.channel_events import ChannelEvents
from bot.live.locks import ChannelHolders
from bot.store.database import Database
from bot.tables.cards_up import DownSteps
from bot.tables.kinds import Kind
from bot.tables.server_packs import ServerPacks


@dataclass(slots=True)
class Dependencies:
    db: Database
    tasks: BackgroundTasks
    rng: Random
    now: Callable[[], float]  # seconds since 1970
    min_reveal_seconds: float
    # Whether everything that a server's members did up to now has certainly reached the bot.
    gateway_is_alive: Callable[[int], Awaitable[bool]]
    usable_emoji: Callable[[int], Iterable[Emoji]] = lambda _guild_id: ()
    most_pictures: int = 0  # of its own that a server may have
    kinds: dict[str, Kind] = field(default_factory=dict, init=False)  # by name
    events: ChannelEvents = field(default_factory=ChannelEvents, init=False)
    holders: ChannelHolders = field(default_factory=ChannelHolders, init=False)
    flips: int = field(default=0, init=False)  # accepted so far
    finished: Counter[str] = field(default_factory=Counter, init=False)  # games, by kind
    down_steps: DownSteps = field(init=False)

    def __post_init__(self) -> None:
        self.down_steps = DownSteps(self.db, self.tasks)

    def add_kinds(self, *kinds: Kind) -> None:
        self.kinds |= {kind.name: kind for kind in kinds}

    @property
    def packs(self) -> ServerPacks:
        return ServerPacks(self.db, self.usable_emoji, self.most_pictures)
