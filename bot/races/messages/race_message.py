"""A race's public message: its progress, and at last its result in a new one."""

from collections.abc import Callable

import discord

from bot.discord_ui.board.live_message import LiveMessage
from bot.discord_ui.connection.rate_limit import Urgency, urgency
from bot.discord_ui.context import Context
from bot.discord_ui.message import Post, controls_on
from bot.discord_ui.server_style import ServerStyles
from bot.races.messages import buttons
from bot.races.rules.racing import DAY_SECONDS
from bot.races.store import deals, live, standings
from bot.races.store.live import StoredLiveRace
from bot.races.store.records import Race
from bot.races.text.public import progress_text, result_text
from bot.store.database import Database
from bot.store.messages import MessageKey
from bot.text.catalogue import Words


class RaceMessage:
    def __init__(
        self, client: discord.Client, db: Database, styles: ServerStyles, stored: StoredLiveRace
    ) -> None:
        self._client = client
        self._db = db
        self._styles = styles
        self._race = stored.race
        self._channel_id = stored.channel_id
        self._progress: LiveMessage | None = None  # until it is first shown

    @property
    def posted(self) -> bool:
        return self._progress is not None and self._progress.id is not None

    async def show(self, race: Race, ends_at: float, *, played: bool) -> None:
        words = (await self._styles.of(race.guild_id)).words
        progress = self._progress = self._progress or await self._message("", self._is_progress)
        if race.ended:
            result = await self._message("result", self._is_result)
            await result.put_in_place_of(progress, await _result_post(self._db, words, race))
            return
        page, challenge = await standings.page(self._db, race), await live.challenge(self._db, race)
        controls = [buttons.play_button(words, race), buttons.end_button(words, race)]
        if page.paging.pages > 1:
            controls.append(buttons.standings_button(words, race))
        pings = [challenge.opponent_id] if challenge.opponent_id and not self.posted else []
        post = Post(progress_text(words, page, challenge, ends_at), controls, pings=pings)
        with urgency(Urgency.NOTICE if self.posted else Urgency.BOARD):
            await progress.put(post, at_bottom=played and progress.age >= DAY_SECONDS)

    def deleted(self, message_ids: set[int]) -> bool:
        return self._progress is not None and self._progress.deleted(message_ids)

    async def _message(
        self, purpose: str, is_mine: Callable[[str, list[str]], bool]
    ) -> LiveMessage:
        key, guild_id = MessageKey("live_races", self._race.id, purpose), self._race.guild_id
        message = LiveMessage(self._client, self._db, key, guild_id, self._channel_id, is_mine)
        await message.load()
        return message

    def _is_progress(self, action: str, arguments: list[str]) -> bool:
        return (action, arguments) == ("race", [str(self._race.id)])

    def _is_result(self, action: str, arguments: list[str]) -> bool:
        return (action, arguments) == ("review", [str(self._race.id)])


async def show_missing_result(
    db: Database, styles: ServerStyles, context: Context, race: Race
) -> bool:
    """If a member pressed the progress of a race that has ended, it becomes the result.

    That needs no permission, so it works where the result could not be posted.
    """
    pressed = context.interaction.message
    if pressed is None or ("race", [str(race.id)]) not in controls_on(pressed):
        return False
    stored = await deals.load(db, race.guild_id, race.id)
    if not (stored and stored.ended):
        return False
    return await context.update(
        await _result_post(db, (await styles.of(race.guild_id)).words, stored)
    )


async def _result_post(db: Database, words: Words, race: Race) -> Post:
    page, winners = await standings.page(db, race), await standings.winners(db, race)
    controls = [buttons.review_button(words, race), buttons.practice_button(words, race)]
    if page.can_be_played_again:
        controls.insert(0, buttons.rematch_button(words, race))
    if page.paging.pages > 1:
        controls.append(buttons.standings_button(words, race))
    text = result_text(words, page, winners)
    pings = [each.id for each in winners if each.id and f"<@{each.id}>" in text]
    return Post(text, buttons.in_rows(controls), pings=pings)
