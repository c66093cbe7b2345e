"""Shows each table in its channel, and tells it what Discord's errors mean."""

import time
from collections import deque
from collections.abc import Callable, Coroutine, Hashable
from dataclasses import replace
from functools import partial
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
from bot.game.layouts.screen import room_under
from bot.game.lobby import Lobby
from bot.game.refusal import Refused
from bot.game.view import Event, View
from bot.live.background_tasks import BackgroundTasks
from bot.live.errors import NoPermission, Rejected
from bot.store.database import Database
from bot.store.messages import MessageIds
from bot.store.tables import TableKey
from bot.tables.display import Display, Frame, Scene, Summary, Tap, is_last

_MOVE_DOWN_SECONDS = 15
_MOST_REFUSALS = 24  # that are remembered until the deal
_BOARD_LINES = 4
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
        self._panel_below = self._pinging = False
        self._private_refusals: deque[Callable[[], Coroutine[object, object, None]]] = deque(
            maxlen=_MOST_REFUSALS
        )
        self._uploads = 0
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

    def delete_at_deal(self, delete: Callable[[], Coroutine[object, object, None]]) -> None:
        self._private_refusals.append(delete)

    def panel_opened(self) -> None:
        self._panel_below = True

    def message_posted(self, message_id: int, height: int) -> None:
        self.message.note_posted(message_id, height)

    def messages_deleted(self, message_ids: set[int]) -> bool:
        return self.message.deleted(message_ids)

    def tidy(self, message_id: int, *, refused: bool = False) -> None:
        self.message.cleanup.add_move(message_id, refused=refused)

    async def hint(self, turn: int, topic: Hashable, text: str) -> None:
        await self.notices.hint(turn, topic, text)

    async def answer(self, tap: Tap, *, delayed: bool) -> None:
        await self.message.taps.answer(tap, delayed=delayed)

    async def show(self, frame: Frame) -> None:
        self._board_may_be_shown |= not is_last(frame.scene)
        try:
            await self._show(frame)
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

    async def ping(self) -> bool:
        style = await self._displays.styles.of(self._key.guild_id)
        self._pinging = style.ping and self._permissions().send_messages
        return self._pinging

    async def close(self) -> None:
        await self.notices.close()
        await self.message.close()

    async def _show(self, frame: Frame) -> None:
        scene = frame.scene
        while self._private_refusals and not isinstance(scene, Lobby):
            self._displays.tasks.start(self._private_refusals.pop()())
        if self._panel_below and isinstance(scene, View):
            # The game must not start out of sight, above the private panels that set it up.
            self._panel_below, self.message.wanted_at_bottom = False, True
        is_first_board = isinstance(scene, View) and isinstance(self._shown, Lobby)
        if (is_first_board or isinstance(scene, Summary)) and self.message.height_below:
            # On a phone, even one message below can hide who moves first, or who has won.
            self.message.wanted_at_bottom = True
        granted = self._permissions()
        if not granted.view_channel:
            raise NoPermission
        with display_errors():
            try:
                await self._put(frame, self._no_pictures(granted))
            except discord.HTTPException as error:
                if isinstance(scene, View) and (named := emoji.after_refusal(scene, error)):
                    await self._put(frame._replace(scene=named), self._shown_as)
                elif not self._shown_as and (why := _picture_problem(error)):
                    await self._put(frame, why)
                    self._refused_upload = (why, time.monotonic() + self._text_seconds)
                    self._text_seconds = min(2 * self._text_seconds, _MOST_TEXT_SECONDS)
                else:
                    raise
        if not self._shown_as:
            self._text_seconds = _LEAST_TEXT_SECONDS

    async def _put(self, frame: Frame, why: NoPictures | None) -> None:
        scene, message = frame.scene, self.message
        compose = partial(self._displays.composer.compose, self._key, self._summarise, frame, why)
        before, same_form = self._shown, why == self._shown_as
        self._shown, self._shown_as = None, why
        # A ping is dropped if the player has moved meanwhile.
        ping, self._pinging = self._pinging and _same_step(scene, before), False
        message.wanted_at_bottom |= ping
        # A letter key changes no card, so its answer keeps the picture that the tap found.
        kept = message.taps.files_named(self._picture_name) if same_form and scene == before else []
        if not (kept and await message.answer_tap(await compose(kept=kept))):
            post = await compose(ping=ping)
            if isinstance(scene, View):
                picture_of = scene.spread if post.upload else None
                extra_lines = post.text.count("\n") + 1 - _BOARD_LINES
                message.set_room(room_under(len(post.rows), picture_of, extra_lines))
                if post.upload:
                    self._uploads += 1
                    post = replace(post, upload=replace(post.upload, filename=self._picture_name))
            await message.show(post, stay=_must_stay(scene, before, tapped=message.taps.waiting))
        self._shown = scene

    @property
    def _picture_name(self) -> str:
        """Each upload has its own name, which tells whether a tapped message has the latest."""
        return f"board-{self._uploads}.png"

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


def _same_step(scene: Scene, before: Scene | None) -> bool:
    return isinstance(scene, View) and isinstance(before, View) and scene.step == before.step


def _must_stay(scene: Scene, before: Scene | None, *, tapped: bool) -> bool:
    """A board moves down only with a move, and not while its mover is about to tap again."""
    if not isinstance(scene, View):
        return False
    goes_on = scene.news.event is Event.MATCHED and scene.news.seat == scene.mover
    return _same_step(scene, before) or (tapped and (goes_on or bool(scene.open_card)))


def _picture_problem(error: discord.HTTPException) -> NoPictures | None:
    """Why the same message might be accepted without its picture, if it might."""
    if error.code == Code.NO_PERMISSION:
        return NoPictures.PERMISSION
    if error.code == Code.UPLOADS_LIMITED:
        return NoPictures.UPLOADS_LIMITED
    refused = error.status in (400, 413) and error.code != Code.THREAD_LOCKED
    return NoPictures.REFUSED if refused else None
