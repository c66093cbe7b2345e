"""The summary's `Details` and `Replay` buttons."""

import asyncio
from collections.abc import Callable, Coroutine, Hashable
from functools import partial
from typing import TypeVar

from cachetools import LRUCache

from bot.commands.cog import PelmanCog, Services, control
from bot.discord_ui.context import Context
from bot.discord_ui.message import Post, Upload
from bot.game.refusal import Refused
from bot.game.view import View
from bot.live.work_queue import requested_by
from bot.standings.messages.summary import details, final_view, replay_gif
from bot.store import games

_Value = TypeVar("_Value")

_GIFS_KEPT, _VIEWS_KEPT = 3, 100


class SummaryButtons(PelmanCog):
    """Each key of a cache has the seats, so that no answer names someone who is now forgotten."""

    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self._gifs: LRUCache[Hashable, asyncio.Task[bytes]] = LRUCache(_GIFS_KEPT)
        self._views: LRUCache[Hashable, asyncio.Task[View]] = LRUCache(_VIEWS_KEPT)

    @control("game_details", replies=True)
    async def details(self, context: Context, game: str) -> None:
        db, guild_id, game_id = self.services.db, context.guild_id, int(game)
        with requested_by(guild_id, context.user_id):
            start = await games.load_start(db, game_id, guild_id)
            key = (game_id, start and start.seats)
            view = await _made_once(self._views, key, partial(final_view, db, guild_id, game_id))
            texts = await details(db, context.words, guild_id, game_id, view)
        for text in texts:
            await context.reply(text)

    @control("replay")
    async def replay(self, context: Context, game_id: str) -> None:
        with requested_by(context.guild_id, context.user_id):
            await context.defer(thinking=True)
            gif = await self._gif(context.guild_id, int(game_id))
            upload = Upload(gif, "replay.gif", context.words("replay.description"))
            await context.reply(
                Post(context.words("replay.caption"), upload=upload), needs_upload=True
            )

    async def _gif(self, guild_id: int, game_id: int) -> bytes:
        db, style = self.services.db, await self.services.styles.of(guild_id)
        stored = await games.load(db, game_id, guild_id)
        if stored is None or stored.start.options.has_server_pack:
            raise Refused("no_replay")
        key = (game_id, style.theme, style.words, stored.start.seats)
        return await _made_once(self._gifs, key, partial(replay_gif, db, style, game_id, stored))


async def _made_once(
    cache: LRUCache[Hashable, asyncio.Task[_Value]],
    key: Hashable,
    make: Callable[[], Coroutine[None, None, _Value]],
) -> _Value:
    """Those who ask at the same time share the work. A failure is not kept."""
    if key not in cache:
        cache[key] = asyncio.create_task(make())
    try:
        return await cache[key]
    except Exception:
        cache.pop(key, None)
        raise
