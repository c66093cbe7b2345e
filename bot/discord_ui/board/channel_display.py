"""Shows each table in its channel, and tells it what Discord's errors mean."""

import time
from collections.abc import Hashable
from math import ceil

import discord
from discord import app_commands

from bot.discord_ui import permissions
from bot.discord_ui.board import emoji
from bot.discord_ui.board.cleanup import TwoFactorServers
from bot.discord_ui.board.compose import Composer, NoPictures, Summarise
from bot.discord_ui.board.live_message import LiveMessage
from bot.discord_ui.board.notices import Notices
from bot.discord_ui.board.refusals import display_errors
from bot.discord_ui.connection import clock, heartbeat
from bot.discord_ui.connection.errors import Code
from bot.discord_ui.server_style import ServerStyles
from bot.game.layouts.screen import room_for_messages
from bot.game.lobby import Lobby
from bot.game.options import Board
from bot.game.refusal import Refused
from bot.game.view import View
from bot.store.database import Database
from bot.store.messages import MessageIds
from bot.store.tables import ChosenRow, TableKey
from bot.tables.background_tasks import BackgroundTasks
from bot.tables.display import Display, NoPermission, Rejected, Scene, Summary, Tap, is_last

_MOVE_DOWN_SECONDS = 15
# After a refused upload, boards are text for a while, which doubles with each further refusal.
_LEAST_TEXT_SECONDS, _MOST_TEXT_SECONDS = 5, 600


class ChannelDisplays:
    def __init__(
        self, client: discord.Client, db: Database, styles: ServerStyles, tasks: BackgroundTasks
    ) -> None:
        self.client = client
        self.db = db
        self.styles = styles
        self.tasks = tasks
        self.composer = Composer(client, styles)
        self.two_factor_servers = TwoFactorServers()

    def open(
        self, summarise: Summarise, key: TableKey, message_ids: MessageIds
    ) -> "ChannelDisplay":
        return ChannelDisplay(self, summarise, key, message_ids)


class ChannelDisplay(Display):
    def __init__(
        self,
        displays: ChannelDisplays,
        summarise: Summarise,
        key: TableKey,
        message_ids: MessageIds,
    ) -> None:
        self._displays = displays
        self._summarise = summarise
        self._key = key
        self.message = LiveMessage(
            displays.client,
            displays.db,
            displays.tasks,
            key,
            message_ids,
            displays.two_factor_servers,
        )
        self.notices = Notices(self.message)
        self._moves_down = app_commands.Cooldown(1, _MOVE_DOWN_SECONDS)
        self._panel_below = False
        self._refused_upload: tuple[NoPictures, float] | None = None  # why, and until when
        self._text_seconds = _LEAST_TEXT_SECONDS
        self._shown_as: NoPictures | None = None
        self._shown: Scene | None = None
        self._board_may_be_shown = False  # and not the table's last message

    def permissions_changed(self) -> bool:
        if self._refused_upload and self._refused_upload[0] is NoPictures.PERMISSION:
            self._refused_upload = None
        granted = self._permissions()
        return not granted.view_channel or self._shown_as != self._no_pictures(granted)

    def move_down(self) -> None:
        if wait := self._moves_down.update_rate_limit(clock.now()):
            raise Refused("board_just_moved", count=ceil(wait))
        self.message.wanted_at_bottom = True

    def panel_opened(self) -> None:
        self._panel_below = True

    def is_old(self, message_id: int) -> bool:
        return message_id < (self.message.id or 0)

    def message_posted(self, message_id: int) -> None:
        self.message.note_posted(message_id)

    def messages_deleted(self, message_ids: set[int]) -> bool:
        return self.message.deleted(message_ids)

    def tidy(self, message_id: int, *, refused: bool = False) -> None:
        if isinstance(view := self._shown, View) and view.options.board is Board.PICTURE:
            self.message.cleanup.set_room(room_for_messages(view.spread))
        self.message.cleanup.add_move(message_id, refused=refused)

    async def hint(self, turn: int, topic: Hashable, text: str) -> None:
        await self.notices.hint(turn, topic, text)

    async def answer(self, tap: Tap, *, delayed: bool) -> None:
        await self.message.taps.answer(tap, delayed=delayed)

    async def show(
        self, scene: Scene, deadline: float | None, row: ChosenRow | None = None
    ) -> None:
        self._board_may_be_shown |= not is_last(scene)
        try:
            await self._show(scene, deadline, row)
        except Rejected as rejected:
            if self.message.id:
                self.message.wanted_at_bottom = True  # a new message may be accepted
                words = (await self._displays.styles.of(self._key.guild_id)).words
                await self.hint(0, Rejected, words.refusal(rejected.refusal))
            raise

    async def give_up(self, refusal: Refused) -> None:
        if self._board_may_be_shown and self.message.id:
            await self.message.remove()
            if self._permissions().send_messages:
                words = (await self._displays.styles.of(self._key.guild_id)).words
                await self.notices.post_last(f"{words('notice.gave_up')} {words.refusal(refusal)}")

    async def gateway_is_alive(self) -> bool:
        return await heartbeat.is_alive(self._displays.client, self._key.guild_id)

    async def ping(self, user_id: int) -> None:
        style = await self._displays.styles.of(self._key.guild_id)
        if style.ping and self._permissions().send_messages:
            await self.notices.ping(user_id, style.words("notice.ping", player=f"<@{user_id}>"))

    async def close(self) -> None:
        await self.notices.close()
        await self.message.cleanup.sweep(everything=True)

    async def _show(self, scene: Scene, deadline: float | None, row: ChosenRow | None) -> None:
        if self._panel_below and isinstance(scene, View):
            # The game must not start out of sight, above the private panels that set it up.
            self._panel_below, self.message.wanted_at_bottom = False, True
        is_first_board = isinstance(scene, View) and isinstance(self._shown, Lobby)
        if (is_first_board or isinstance(scene, Summary)) and self.message.messages_below:
            # On a phone, even one message below can hide who moves first, or who has won.
            self.message.wanted_at_bottom = True
        granted = self._permissions()
        if not granted.view_channel:
            raise NoPermission
        with display_errors():
            try:
                await self._put(scene, deadline, row, self._no_pictures(granted))
            except discord.HTTPException as error:
                if isinstance(scene, View) and (named := emoji.after_refusal(scene, error)):
                    await self._put(named, deadline, row, self._shown_as)
                elif not self._shown_as and (why := _picture_problem(error)):
                    await self._put(scene, deadline, row, why)
                    self._refused_upload = (why, time.monotonic() + self._text_seconds)
                    self._text_seconds = min(2 * self._text_seconds, _MOST_TEXT_SECONDS)
                else:
                    raise
        if not self._shown_as:
            self._text_seconds = _LEAST_TEXT_SECONDS
        if isinstance(scene, View):
            self.notices.reached((scene.turn, scene.open_card))

    async def _put(
        self, scene: Scene, deadline: float | None, row: ChosenRow | None, why: NoPictures | None
    ) -> None:
        composer, message = self._displays.composer, self.message
        same_picture = scene is self._shown and why == self._shown_as
        self._shown, self._shown_as = None, why
        answered = False
        if same_picture and isinstance(scene, View) and message.taps.waiting:  # a letter key
            post = await composer.without_picture(self._key, scene, deadline, why, row)
            answered = await message.answer_tap(post)
        if not answered:
            post = await composer.compose(self._key, self._summarise, scene, deadline, why, row)
            # The mover is about to tap again, so the board must not move.
            mid_turn = isinstance(scene, View) and bool(scene.open_card) and message.taps.waiting
            await message.show(post, stay=mid_turn)
        self._shown = scene

    def _permissions(self) -> discord.Permissions:
        return permissions.cached(self._displays.client, self._key)

    def _no_pictures(self, granted: discord.Permissions) -> NoPictures | None:
        if not granted.send_messages:
            guild = self._displays.client.get_guild(self._key.guild_id)
            in_thread = guild and guild.get_thread(self._key.channel)
            return NoPictures.SEND_MESSAGES_IN_THREADS if in_thread else NoPictures.SEND_MESSAGES
        if not granted.attach_files:
            return NoPictures.PERMISSION
        if self._refused_upload and time.monotonic() < self._refused_upload[1]:
            return self._refused_upload[0]
        return None


def _picture_problem(error: discord.HTTPException) -> NoPictures | None:
    """Why the same message might be accepted without its picture, if it might."""
    if error.code == Code.NO_PERMISSION:
        return NoPictures.PERMISSION
    if error.code == Code.UPLOADS_LIMITED:
        return NoPictures.UPLOADS_LIMITED
    refused = error.status in (400, 413) and error.code != Code.THREAD_LOCKED
    return NoPictures.REFUSED if refused else None
