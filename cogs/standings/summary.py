"""The summary's `Details` and `Replay` buttons."""

import asyncio
from collections.abc import Hashable

from cachetools import LRUCache

from bot.commands.cog import PelmanCog, Services, control
from bot.discord_ui.context import Context
from bot.discord_ui.message import Post, Upload
from bot.game.refusal import Refused
from bot.standings.messages.summary import details, replay_gif
from bot.store import games

_MOST_WAITING = 24  # a full table and its spectators, who all get the same GIF
_KEPT = 3


class SummaryButtons(PelmanCog):
    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self._waiting: set[int] = set()
        self._latest: LRUCache[Hashable, asyncio.Task[bytes]] = LRUCache(_KEPT)

    @control("game_details")
    async def details(self, context: Context, game_id: str) -> None:
        for text in await details(self.services.db, context.words, context.guild_id, int(game_id)):
            await context.reply(text)

    @control("replay")
    async def replay(self, context: Context, game_id: str) -> None:
        if context.user_id in self._waiting or len(self._waiting) >= _MOST_WAITING:
            raise Refused("replay_busy")
        self._waiting.add(context.user_id)
        try:
            await context.defer(thinking=True)
            gif = await self._gif(context.guild_id, int(game_id))
            upload = Upload(gif, "replay.gif", context.words("replay.description"))
            await context.reply(
                Post(context.words("replay.caption"), upload=upload), needs_upload=True
            )
        finally:
            self._waiting.remove(context.user_id)

    async def _gif(self, guild_id: int, game_id: int) -> bytes:
        db, style = self.services.db, await self.services.styles.of(guild_id)
        stored = await games.load(db, game_id, guild_id)
        if stored is None or stored.start.options.has_server_pack:
            raise Refused("no_replay")
        # With the seats, so that nobody gets an older GIF that names someone now forgotten.
        key = (game_id, style.theme, style.words, stored.start.seats)
        if key not in self._latest:
            self._latest[key] = asyncio.create_task(replay_gif(db, style, game_id, stored))
        try:
            return await self._latest[key]
        except Exception:
            self._latest.pop(key, None)
            raise
