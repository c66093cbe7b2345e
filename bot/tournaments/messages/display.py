"""Shows one tournament: its public message, its threads, and the calls to its tables."""

from collections.abc import Collection, Sequence
from contextlib import suppress

import discord

from bot.discord_ui import permissions, threads
from bot.discord_ui.board.cleanup import unknown_boards
from bot.discord_ui.board.live_message import LiveMessage
from bot.discord_ui.connection.errors import NETWORK_ERRORS
from bot.discord_ui.connection.rate_limit import Urgency, urgency
from bot.discord_ui.message import Post, control_id
from bot.discord_ui.server_style import ServerStyles
from bot.game.refusal import Refused
from bot.live.errors import CannotPost
from bot.store.database import Database
from bot.store.messages import MessageKey
from bot.store.servers import Servers
from bot.text.catalogue import Words
from bot.tournaments.messages import compose
from bot.tournaments.rules.state import Finish, Progress, RoundTable, Tournament

_MAIN, _NOTICE, _RESULT = "main", "notice", "result"
# A board moves down as people write, so one that is still open is among the newest messages.
_MOST_READ = 100


class ServerDisplay:
    """Its requests wait behind every board's, so that a new round delays no other game."""

    def __init__(
        self,
        client: discord.Client,
        db: Database,
        servers: Servers,
        styles: ServerStyles,
        tournament: Tournament,
    ) -> None:
        self._client = client
        self._db = db
        self._servers = servers
        self._styles = styles
        self._id = tournament.id
        self._guild_id = tournament.guild_id
        self._channel_id = tournament.channel_id
        manage = control_id("tournament_manage", self._id)
        self._main = self._message(_MAIN, self._channel_id, manage)
        self._moved_in_round = tournament.round
        self._notified = False
        self._clean_threads: set[int] = set()  # known to have no board from before a restore

    async def show(self, progress: Progress) -> None:
        tournament, words = progress.tournament, await self._words()
        await self._main.load()
        if tournament.finish:
            await self._show_result(words, tournament)
            return
        if progress.next_round_at and not (tournament.round or self._notified):
            await self._give_notice(words, progress)
            return
        post = compose.progress_post(words, progress)
        # New threads and chat push the message up, so it moves down once in each round.
        settled = progress.thread_problem or not tournament.undealt_tables
        move = bool(settled) and self._moved_in_round < tournament.round
        await _put(self._main, post, at_bottom=move and self._is_buried(self._main))
        if move:
            self._moved_in_round = tournament.round

    async def open_thread(self, number: int, avoid: Collection[int]) -> int:
        """Uses the bot's own open thread of that name, if a crash or a tournament has left one."""
        channel = self._channel_that_allows("create_public_threads", "send_messages_in_threads")
        name = (await self._words())("tournament.thread_name", number=number)
        for thread in channel.threads:
            own = thread.owner_id == channel.guild.me.id and thread.name == name
            if own and not thread.locked and thread.id not in avoid:
                return thread.id
        with urgency(Urgency.NOTICE):
            thread = await threads.create(channel, name, f"Pelman {number}")
        self._clean_threads.add(thread.id)
        return thread.id

    async def call_players(self, tournament: Tournament, table: RoundTable) -> None:
        assert table.thread_id is not None
        self._channel_that_allows("send_messages_in_threads")
        post = compose.call_post(await self._words(), tournament, table)
        message = await self._call(table, post)
        if message.id is None:
            await _put(message, post)
        if table.thread_id not in self._clean_threads:
            await self._delete_unknown_boards(message.channel)

    async def offer_join(
        self, tournament: Tournament, table: RoundTable, players: Sequence[int]
    ) -> None:
        post = compose.call_post(await self._words(), tournament, table, players)
        await _put(await self._call(table, post), post)

    def move_down(self) -> None:
        self._moved_in_round = -1

    def message_deleted(self, message_ids: set[int]) -> bool:
        return self._main.deleted(message_ids)

    async def _give_notice(self, words: Words, progress: Progress) -> None:
        """The message is posted again, because mentions in an edit notify nobody."""
        rest = compose.rest_of_notice(words, progress.tournament)
        if rest and (message := await self._message(_NOTICE, self._channel_id).load()).id is None:
            with suppress(CannotPost):  # the public message may still be edited
                await _put(message, rest)
        await _put(self._main, compose.progress_post(words, progress, notify=True), at_bottom=True)
        self._notified = True

    async def _call(self, table: RoundTable, post: Post) -> LiveMessage:
        own = post.rows[0][0].to_component_dict()["custom_id"]
        purpose = f"call {table.round} {table.number} {table.thread_id}"
        return await self._message(purpose, table.thread_id or 0, own).load()

    async def _delete_unknown_boards(self, thread: discord.PartialMessageable) -> None:
        """After a restore, a thread may have the board of a game that is not in the backup."""
        if not permissions.in_channel(self._client, self._guild_id, thread.id).read_message_history:
            return
        # If this fails, the first press on such a board takes its buttons away.
        with suppress(*NETWORK_ERRORS), urgency(Urgency.NOTICE):
            history = thread.history(limit=_MOST_READ)
            own = [each async for each in history if each.author == self._client.user]
            for message_id in await unknown_boards(self._db, own):
                await thread.get_partial_message(message_id).delete()
            self._clean_threads.add(thread.id)

    async def _show_result(self, words: Words, tournament: Tournament) -> None:
        rematch = control_id("tournament_rematch", self._id)
        message = self._message(_RESULT, self._channel_id, rematch)
        settings = await self._servers.get(self._guild_id)
        quiet = tournament.finish in (Finish.CANCELLED, Finish.LAPSED)
        post = await compose.result_post(self._db, words, settings, tournament)
        with urgency(Urgency.NOTICE):
            await message.put_in_place_of(self._main, post, at_bottom=not quiet)

    def _message(self, purpose: str, channel_id: int, *known_by: str) -> LiveMessage:
        key = MessageKey("tournaments", self._id, purpose)
        return LiveMessage(self._client, self._db, key, self._guild_id, channel_id, known_by)

    def _is_buried(self, message: LiveMessage) -> bool:
        channel = self._channel()
        return bool(channel and channel.last_message_id != message.id)

    def _channel(self) -> discord.TextChannel | None:
        guild = self._client.get_guild(self._guild_id)
        channel = guild and guild.me and guild.get_channel(self._channel_id)
        return channel if isinstance(channel, discord.TextChannel) else None

    def _channel_that_allows(self, *needed: str) -> discord.TextChannel:
        """Checked here, so that Discord is not asked for what it would refuse."""
        channel = self._channel()
        if channel is None:
            raise Refused("thread_failed")
        granted = channel.permissions_for(channel.guild.me)
        if not all(getattr(granted, name) for name in needed):
            raise Refused("thread_forbidden")
        return channel

    async def _words(self) -> Words:
        return (await self._styles.of(self._guild_id)).words


async def _put(message: LiveMessage, post: Post, *, at_bottom: bool = False) -> None:
    with urgency(Urgency.NOTICE):
        await message.put(post, at_bottom=at_bottom)
