"""A race's public message: its progress, and at last its result in a new one."""

from collections.abc import Callable

import discord

from bot.discord_ui.board.refusals import display_errors
from bot.discord_ui.board.stored_message import StoredMessage
from bot.discord_ui.connection import clock, heartbeat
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
from bot.store.messages import MessageIds, MessageKey
from bot.text.catalogue import Words


class RaceMessage:
    """Between two updates it keeps only ids and a hash, because a race may be idle for a week."""

    __slots__ = ("_channel_id", "_client", "_db", "_ids", "_race", "_shown", "_styles")

    def __init__(
        self, client: discord.Client, db: Database, styles: ServerStyles, stored: StoredLiveRace
    ) -> None:
        self._client = client
        self._db = db
        self._styles = styles
        self._race = stored.race
        self._channel_id = stored.channel_id
        self._ids: MessageIds | None = None  # of the progress, once they are loaded
        self._shown: int | None = None  # the hash of its text

    @property
    def posted(self) -> bool:
        return self._ids is not None and self._ids.message_id is not None

    async def show(self, race: Race, ends_at: float, *, played: bool) -> None:
        words = (await self._styles.of(race.guild_id)).words
        progress = self._message("", self._is_progress)
        if self._ids is None:
            await progress.load()
        progress.ids = self._ids = self._ids or progress.ids
        if race.ended:
            await self._show_result(words, race, progress)
            return
        page, challenge = await standings.page(self._db, race), await live.challenge(self._db, race)
        controls = [buttons.play_button(words, race), buttons.end_button(words, race)]
        if page.paging.pages > 1:
            controls.append(buttons.standings_button(words, race))
        pings = [challenge.opponent_id] if challenge.opponent_id and not self.posted else []
        post = Post(progress_text(words, page, challenge, ends_at), controls, pings=pings)
        await self._put(progress, post, at_bottom=played and _is_a_day_old(progress.id))

    def deleted(self, message_ids: set[int]) -> bool:
        if is_deleted := self._ids is not None and self._ids.message_id in message_ids:
            self._shown = None
        return is_deleted

    async def gateway_is_alive(self) -> bool:
        return await heartbeat.is_alive(self._client, self._race.guild_id)

    async def _put(self, progress: StoredMessage, post: Post, *, at_bottom: bool) -> None:
        if hash(post.text) == self._shown and not at_bottom:
            return
        self._shown = hash(post.text)  # before the request, so that a deletion meanwhile resets it
        try:
            with urgency(Urgency.NOTICE if self.posted else Urgency.BOARD):
                await progress.put(post, at_bottom=at_bottom)
        except Exception:
            self._shown = None
            raise
        finally:
            self._ids = progress.ids

    async def _show_result(self, words: Words, race: Race, progress: StoredMessage) -> None:
        """It is a new message, because a mention in an edit notifies nobody."""
        newest = progress.id
        if progress.ids.nonce is not None:  # it may have been posted again just before a crash
            with display_errors():
                newest = await progress.find_unconfirmed() or newest
        result = self._message("result", self._is_result)
        await result.load(default=MessageIds(self._channel_id, newest))
        post = await _result_post(self._db, words, race)
        with urgency(Urgency.BOARD):
            await result.put(post, at_bottom=result.id == newest)

    def _message(self, purpose: str, is_mine: Callable[[str, list[str]], bool]) -> StoredMessage:
        key, guild_id = MessageKey("live_races", self._race.id, purpose), self._race.guild_id
        return StoredMessage(self._client, self._db, key, guild_id, self._channel_id, is_mine)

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


def _is_a_day_old(message_id: int | None) -> bool:
    posted_at = discord.utils.snowflake_time(message_id or 0).timestamp()
    return message_id is not None and clock.now() - posted_at >= DAY_SECONDS
