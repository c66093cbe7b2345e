"""A race's one public message: its progress, and at last its result."""

import discord

from bot.discord_ui.board.saved_message import Posted, SavedMessage
from bot.discord_ui.connection import heartbeat
from bot.discord_ui.connection.rate_limit import Urgency, urgency
from bot.discord_ui.message import Post, parse_control_id
from bot.discord_ui.server_style import ServerStyles
from bot.races.messages.buttons import play_button, rematch_button, standings_button
from bot.races.store import live, standings
from bot.races.store.live import StoredLiveRace
from bot.races.store.records import Race
from bot.races.text.public import progress_text, result_text
from bot.store.database import Database


class RaceMessage:
    def __init__(
        self, client: discord.Client, db: Database, styles: ServerStyles, stored: StoredLiveRace
    ) -> None:
        self._client = client
        self._db = db
        self._styles = styles
        self._race = stored.race
        self._text = ""  # as last shown
        self._message = SavedMessage(
            client,
            stored.race.guild_id,
            stored.channel_id,
            Posted(stored.message_id, stored.nonce),
            save=lambda posted: live.save_message(db, stored.race.id, *posted),
            is_mine=self._is_mine,
        )

    @property
    def posted(self) -> bool:
        return self._message.posted.message_id is not None

    async def show(self, race: Race, ends_at: float) -> None:
        words = (await self._styles.of(race.guild_id)).words
        page = await standings.page(self._db, race)
        if race.ended:
            text, controls = result_text(words, page), [rematch_button(words, race)]
        else:
            text, controls = progress_text(words, page, ends_at), [play_button(words, race)]
        if page.paging.pages > 1:
            controls.append(standings_button(words, race))
        if text != self._text:
            only_progress = self.posted and not race.ended
            with urgency(Urgency.NOTICE if only_progress else Urgency.BOARD):
                await self._message.put(Post(text, controls))
            self._text = text

    async def gateway_is_alive(self) -> bool:
        return await heartbeat.is_alive(self._client, self._race.guild_id)

    def _is_mine(self, custom_id: str) -> bool:
        action, arguments = parse_control_id(custom_id)
        return action in ("race", "race_again") and arguments == [str(self._race.id)]
