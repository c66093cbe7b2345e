"""What every table in the process shares."""

import time
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from random import Random

from bot.game.cards import Emoji
from bot.store.database import Database
from bot.store.tables import MessageIds, TableKey
from bot.tables.background_tasks import BackgroundTasks
from bot.tables.display import Display
from bot.tables.server_packs import ServerPacks
from bot.tables.shown_steps import ShownSteps


@dataclass(slots=True)
class Dependencies:
    db: Database
    display: Callable[[TableKey, MessageIds], Display]
    tasks: BackgroundTasks
    rng: Random
    now: Callable[[], float]  # seconds since 1970
    min_reveal_seconds: float
    usable_emoji: Callable[[int], Iterable[Emoji]] = lambda _guild_id: ()
    started_at: float = field(default_factory=lambda: time.monotonic(), init=False)
    flips: int = field(default=0, init=False)  # accepted so far
    shown_steps: ShownSteps = field(init=False)

    def __post_init__(self) -> None:
        self.shown_steps = ShownSteps(self.db, self.tasks)

    @property
    def packs(self) -> ServerPacks:
        return ServerPacks(self.db, self.usable_emoji)
