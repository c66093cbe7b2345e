"""A race's one public message: its progress, and at last its result."""

import discord

from bot.discord_ui.board.stored_message import StoredMessage
from bot.discord_ui.connection import heartbeat
from bot.discord_ui.connection.rate_limit import Urgency, urgency
from bot.discord_ui.message import Post
from bot.discord_ui.server_style import ServerStyles
from bot.races.messages.buttons import play_button, rematch_button, standings_button
from bot.races.store import standings
from bot.races.store.live import StoredLiveRace
from bot.races.store.records import Race
from bot.races.text.public import progress_text, result_text
from bot.store.database import Database
from bot.store.messages import MessageKey


class RaceMessage:
    def __init__(
        self, client: discord.Client, db: Database, styles: ServerStyles, stored: StoredLiveRace
    ) -> None:
        self._client = client
        self._db = db
        self._styles = styles
        self._race = stored.race
        key = MessageKey("live_races", stored.race.id)
        self._message = StoredMessage(
            client, db, key, stored.race.guild_id, stored.channel_id, self._is_mine
        )
        self._loaded = False

    @property
    def posted(self) -> bool:
        return self._message.id is not None

    async def show(self, race: Race, ends_at: float) -> None:
        words = (await self._styles.of(race.guild_id)).words
        page = await standings.page(self._db, race)
        if race.ended:
            text, controls = result_text(words, page), [rematch_button(words, race)]
        else:
            text, controls = progress_text(words, page, ends_at), [play_button(words, race)]
        if page.paging.pages > 1:
            controls.append(standings_button(words, race))
        if not self._loaded:
            await self._message.load()
            self._loaded = True
        only_progress = self.posted and not race.ended
        with urgency(Urgency.NOTICE if only_progress else Urgency.BOARD):
            await self._message.put(Post(text, controls))

    def deleted(self, message_ids: set[int]) -> bool:
        return self._message.deleted(message_ids)

    async def gateway_is_alive(self) -> bool:
        return await heartbeat.is_alive(self._client, self._race.guild_id)

    def _is_mine(self, action: str, arguments: list[str]) -> bool:
        return action in ("race", "race_again") and arguments == [str(self._race.id)]
