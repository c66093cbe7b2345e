"""The summary's `Replay` button."""

import asyncio
from concurrent.futures import ThreadPoolExecutor

from cachetools import LRUCache

from bot.commands.cog import PelmanCog, Services, control
from bot.discord_ui.context import Context
from bot.discord_ui.message import Post, Upload
from bot.game.refusal import Refused
from bot.render.themes import Theme
from bot.standings.live import last_round
from bot.standings.pictures.replay import draw_replay
from bot.store import games

_MOST_WAITING = 24  # a full table and its spectators, who all get the same GIF
_KEPT = 3


class Replay(PelmanCog):
    """Replays are drawn one at a time in a thread of their own, so that no board has to wait."""

    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self._thread = ThreadPoolExecutor(1, "replay")
        self._lock = asyncio.Lock()
        self._waiting: set[int] = set()
        self._latest: LRUCache[tuple[int, int, Theme], bytes] = LRUCache(_KEPT)

    async def cog_unload(self) -> None:
        self._thread.shutdown(wait=False)

    @control("replay")
    async def replay(self, context: Context, game_id: str) -> None:
        if context.user_id in self._waiting or len(self._waiting) >= _MOST_WAITING:
            raise Refused("replay_busy")
        self._waiting.add(context.user_id)
        try:
            await context.defer(thinking=True)
            theme = (await self.services.styles.of(context.guild_id)).theme
            gif = await self._gif(context.guild_id, int(game_id), theme)
            upload = Upload(gif, "replay.gif", context.words("replay.description"))
            await context.reply(
                Post(context.words("replay.caption"), upload=upload), needs_upload=True
            )
        finally:
            self._waiting.remove(context.user_id)

    async def _gif(self, guild_id: int, game_id: int, theme: Theme) -> bytes:
        key = (guild_id, game_id, theme)
        async with self._lock:
            if key not in self._latest:
                stored = await games.load(self.services.db, game_id, guild_id)
                if stored is None or stored.start.options.has_server_pack:
                    raise Refused("no_replay")
                self._latest[key] = await asyncio.get_running_loop().run_in_executor(
                    self._thread, lambda: draw_replay(last_round(stored), theme)
                )
            return self._latest[key]
