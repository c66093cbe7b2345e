"""The summary's `Replay` button."""

import asyncio
from concurrent.futures import ThreadPoolExecutor

from bot.game.refusal import Refused
from bot.render.replay import draw_replay
from bot.render.themes import Theme
from bot.store import games
from cogs.asking import Ask
from cogs.base import PelmanCog, Services, control
from cogs.posts import Post, Upload
from cogs.standings.retelling import last_round

_MOST_WAITING = 24  # a full table and its onlookers, who share one drawing
_KEPT = 3


class Replay(PelmanCog):
    """Replays are drawn one at a time in a thread of their own, so no board queues behind one."""

    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self._thread = ThreadPoolExecutor(1, "replay")
        self._turn = asyncio.Lock()
        self._waiting: set[int] = set()
        self._latest: dict[tuple[int, int, Theme], bytes] = {}

    async def cog_unload(self) -> None:
        self._thread.shutdown(wait=False)

    @control("replay")
    async def replay(self, ask: Ask, game_id: str) -> None:
        if ask.user_id in self._waiting or len(self._waiting) >= _MOST_WAITING:
            raise Refused("replay_busy")
        self._waiting.add(ask.user_id)
        try:
            await ask.defer(thinking=True)
            theme = (await self.services.manners.of(ask.guild_id)).theme
            gif = await self._gif(ask.guild_id, int(game_id), theme)
            upload = Upload(gif, "replay.gif", ask.words("replay.description"))
            await ask.tell(Post(ask.words("replay.caption"), upload=upload))
        finally:
            self._waiting.remove(ask.user_id)

    async def _gif(self, guild_id: int, game_id: int, theme: Theme) -> bytes:
        key = (guild_id, game_id, theme)
        async with self._turn:
            if key not in self._latest:
                stored = await games.load(self.services.db, game_id, guild_id)
                if stored is None:
                    raise Refused("no_replay")
                self._latest[key] = await asyncio.get_running_loop().run_in_executor(
                    self._thread, lambda: draw_replay(last_round(stored), theme)
                )
                if len(self._latest) > _KEPT:
                    del self._latest[next(iter(self._latest))]
            return self._latest[key]
