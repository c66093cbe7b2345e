"""A race's public message: its progress, and at last its result in a new one."""

from dataclasses import replace

import discord

from bot.discord_ui.board.live_message import LiveMessage
from bot.discord_ui.board.refusals import display_errors
from bot.discord_ui.connection.rate_limit import Urgency, urgency
from bot.discord_ui.message import Post, control_id
from bot.discord_ui.server_style import ServerStyles
from bot.races.messages.public_posts import progress_post, result_post
from bot.races.rules.racing import DAY_SECONDS
from bot.races.store.live import StoredLiveRace
from bot.races.store.records import Race
from bot.store.database import Database
from bot.store.messages import MessageKey

_ROOM_BELOW = 400  # pixels of chat under which its first line is still on a phone's screen


class RaceMessage:
    def __init__(
        self, client: discord.Client, db: Database, styles: ServerStyles, stored: StoredLiveRace
    ) -> None:
        self._db = db
        self._styles = styles
        self._client = client
        self._race = stored.race
        self._channel_id = stored.channel_id
        self._progress = self._message("", "race")

    @property
    def posted(self) -> bool:
        return self._progress.id is not None

    async def show(self, race: Race, ends_at: float, *, played: bool) -> None:
        words = (await self._styles.of(race.guild_id)).words
        progress = await self._progress.load()
        if race.ended:
            await self._show_result(await result_post(self._db, words, race))
            return
        post = await progress_post(self._db, words, race, ends_at)
        at_bottom = self._out_of_sight or (played and progress.age >= DAY_SECONDS)
        with urgency(Urgency.NOTICE if self.posted else Urgency.BOARD):
            await progress.put(
                replace(post, pings=()) if self.posted else post, at_bottom=at_bottom
            )

    def pushed_up(self, message_id: int, height: int) -> bool:
        """Only a race of minutes follows the chat. A duel is of no interest to the others."""
        if self._race.minutes and not self._race.duel:
            self._progress.note_posted(message_id, height)
        return self._out_of_sight

    def deleted(self, message_ids: set[int]) -> bool:
        return self._progress.deleted(message_ids)

    @property
    def _out_of_sight(self) -> bool:
        return self._progress.height_below() > _ROOM_BELOW

    def _message(self, purpose: str, action: str) -> LiveMessage:
        race = self._race
        key, known_by = MessageKey("live_races", race.id, purpose), [control_id(action, race.id)]
        return LiveMessage(self._client, self._db, key, race.guild_id, self._channel_id, known_by)

    async def _show_result(self, post: Post | None) -> None:
        if post:
            await self._message("result", "review").put_in_place_of(self._progress, post)
        else:
            with display_errors():
                await self._progress.remove()
