"""Shows each table in its channel, and keeps its board on a phone's screen."""

import logging
import time
from collections.abc import Callable, Coroutine, Hashable
from dataclasses import dataclass, replace
from functools import partial
from math import ceil

import discord
from discord import app_commands

from bot.discord_ui.board.cleanup import Cleanup
from bot.discord_ui.board.components import ids_naming
from bot.discord_ui.board.compose import Composer, NoPictures, Summarise
from bot.discord_ui.board.keys import is_number_page
from bot.discord_ui.board.live_message import LiveMessage
from bot.discord_ui.board.refusals import display_errors
from bot.discord_ui.connection import clock
from bot.discord_ui.connection.errors import NETWORK_ERRORS, Code
from bot.discord_ui.connection.rate_limit import Urgency, urgency
from bot.discord_ui.message import Post
from bot.discord_ui.server_style import ServerStyles
from bot.game.layouts.screen import ABOVE_BUTTONS, MOST_KEY_ROWS, SHORT_MESSAGE, room_under
from bot.game.lobby import Lobby
from bot.game.refusal import Refused
from bot.game.view import Event, View
from bot.live.background_tasks import BackgroundTasks
from bot.live.errors import NoPermission, Rejected
from bot.live.timers import is_due
from bot.store.database import Database
from bot.store.messages import MessageIds
from bot.store.tables import ChosenRow, TableKey
from bot.tables.display import Frame, InChannel, Scene, Summary, is_last
from bot.tables.table import Table
from bot.tables.verdict import REACTION_SECONDS

log = logging.getLogger(__name__)

_MOVE_DOWN_SECONDS = 15
# Discord limits edits to messages over an hour old.
_LONGEST_LIFE_SECONDS = 50 * 60
# From when Discord has a new message until a slow phone shows it and its player can react.
_JUST_MOVED_SECONDS = 1
_HINT_SECONDS = 8
_MOST_REFUSALS = 24  # that are remembered until the deal
_BOARD_LINES = 4
# After a refused upload, boards are text for a while, which doubles with each further refusal.
_LEAST_TEXT_SECONDS, _MOST_TEXT_SECONDS = 5, 600
_PICTURE_PROBLEMS: dict[int, NoPictures] = {
    Code.NO_PERMISSION: NoPictures.PERMISSION,
    Code.UPLOADS_LIMITED: NoPictures.UPLOADS_LIMITED,
}


@dataclass(frozen=True, slots=True)
class ChannelDisplays:
    client: discord.Client
    db: Database
    styles: ServerStyles
    tasks: BackgroundTasks

    def open(self, summarise: Summarise, key: TableKey, ids: MessageIds) -> "ChannelDisplay":
        return ChannelDisplay(self, summarise, key, ids)


class ChannelDisplay(InChannel):
    def __init__(
        self, displays: ChannelDisplays, summarise: Summarise, key: TableKey, ids: MessageIds
    ) -> None:
        client, db = displays.client, displays.db
        self._displays = displays
        self._key = key
        self._composer = Composer(client, db, displays.styles, key, summarise)
        message = LiveMessage(client, db, key.board, key.guild_id, key.channel, ids_naming(key.id))
        message.ids = ids
        message.cleanup = Cleanup(client, displays.tasks, key, ids.to_delete, message.save)
        self._message, self._cleanup, self.taps = message, message.cleanup, message.taps
        self._shown: Scene | None = None
        self._board_may_be_shown = False  # and not the table's last message
        self._room = room_under(MOST_KEY_ROWS, 0, 0)
        self._moves_down = app_commands.Cooldown(1, _MOVE_DOWN_SECONDS)
        self._moved_from: int | None = None  # a later message has its buttons in another position
        self._row: ChosenRow | None = None  # the letter key that is shown as chosen
        self._row_shown_at = 0.0
        self._panel_below = False
        self._delete_at_deal: list[Callable[[], Coroutine[object, object, None]]] = []
        self._hinted: dict[Hashable, int] = {}  # the last turn in which each topic had a hint
        self._uploads = 0
        self._picture_name = ""  # new for each upload, to tell whether a message has the latest
        self._shown_as: NoPictures | None = None
        self._refused_upload: tuple[NoPictures, float] | None = None  # why, and until when
        self._text_seconds = _LEAST_TEXT_SECONDS

    def move_down(self) -> None:
        """The next scene will be posted at the bottom of the channel. Refuses if called often."""
        if wait := self._moves_down.update_rate_limit(clock.now()):
            raise Refused("board_just_moved", count=ceil(wait))
        self.move_below_chat()

    def move_below_chat(self) -> None:
        self._message.wanted_at_bottom = True

    def delete_at_deal(self, delete: Callable[[], Coroutine[object, object, None]]) -> None:
        """Notes how to delete a private message that would otherwise stay under the board."""
        self._delete_at_deal = [*self._delete_at_deal, delete][-_MOST_REFUSALS:]

    def panel_opened(self) -> None:
        """Notes that the host has a private message below the lobby."""
        self._panel_below = True

    def tidy(self, message_id: int) -> None:
        """Deletes a typed move later, together with others, to save requests."""
        self._cleanup.add_move(message_id)

    async def hint(self, turn: int, topic: Hashable, text: str) -> None:
        """Explains a refused move for a few seconds. Each `topic` is explained once in a turn."""
        if self._hinted.get(topic) != turn:
            self._hinted[topic] = turn
            if message_id := await self._say(text):
                delete = partial(self._cleanup.delete_hint, message_id)
                self._displays.tasks.start_later(_HINT_SECONDS, delete)

    def has_just_moved(self, tap: discord.Interaction) -> bool:
        """Whether the player may have aimed at a button that was there a moment before."""
        message = tap.message
        if (
            message
            and not is_due(self._row_shown_at + REACTION_SECONDS)
            and is_number_page(message)
        ):
            return True
        if not (message and self._moved_from and message.id > self._moved_from):
            return False
        return (tap.created_at - message.created_at).total_seconds() < _JUST_MOVED_SECONDS

    @property
    def is_buried(self) -> bool:
        return self._message.height_below() > self._room

    def message_posted(self, message_id: int, height: int) -> None:
        self._message.note_posted(message_id, height)

    def messages_deleted(self, message_ids: set[int]) -> bool:
        return self._message.deleted(message_ids)

    def permissions_changed(self) -> bool:
        self._message.forget_shown()
        if self._refused_upload and self._refused_upload[0] is NoPictures.PERMISSION:
            self._refused_upload = None
        granted = self._message.permissions
        return not granted.view_channel or self._shown_as != self._no_pictures(granted)

    async def show(self, frame: Frame) -> None:
        self._board_may_be_shown |= not is_last(frame.scene)
        while self._delete_at_deal and not isinstance(frame.scene, Lobby):
            self._displays.tasks.start(self._delete_at_deal.pop()())
        try:
            await self._show(frame)
        except Rejected as rejected:
            if self._message.id:
                self._message.wanted_at_bottom = True  # a new message may be accepted
                words = (await self._displays.styles.of(self._key.guild_id)).words
                await self.hint(0, Rejected, words.refusal(rejected.refusal))
            raise

    async def close(self, refusal: Refused | None) -> None:
        if refusal and self._board_may_be_shown and self._message.id:
            await self._message.remove()
            words = (await self._displays.styles.of(self._key.guild_id)).words
            await self._say(f"{words('notice.gave_up')} {words.refusal(refusal)}")
        await self._cleanup.close()

    async def _show(self, frame: Frame) -> None:
        scene, message, granted = frame.scene, self._message, self._message.permissions
        if not granted.view_channel:
            raise NoPermission
        if isinstance(scene, Lobby) and scene.withdrawn:
            with display_errors():
                await message.remove()
            return
        compose = self._composer.compose

        async def as_text(error: discord.HTTPException) -> Post:
            self._shown_as = _PICTURE_PROBLEMS.get(error.code, NoPictures.REFUSED)
            return await compose(frame, self._shown_as)

        why, before = self._no_pictures(granted), self._shown
        if frame.ping:
            style = await self._displays.styles.of(self._key.guild_id)
            frame = frame._replace(ping=style.ping and granted.send_messages)
            message.wanted_at_bottom |= frame.ping
        # A letter key changes no card, so its answer keeps the picture that the tap found.
        same_picture = why == self._shown_as and scene == before
        kept = message.taps.files_named(self._picture_name) if same_picture else []
        self._shown, self._shown_as = None, why
        if not (kept and await message.put_by_tap(await compose(frame, why, kept))):
            post = self._measured(await compose(frame, why), scene)
            at_bottom = message.wanted_at_bottom or self._should_move(scene, before)
            if at_bottom:
                aims = isinstance(before, View) and getattr(scene, "mover", None) == before.mover
                self._moved_from = message.id if aims else None
            await message.put(post, at_bottom=at_bottom, without_upload=as_text)
            if isinstance(scene, View) and not self._fits(message.height_below()):
                self._cleanup.start(all_moves=True)
        self._shown = scene
        if frame.row != self._row:
            self._row, self._row_shown_at = frame.row, time.monotonic()
        if self._shown_as and not why:
            self._refused_upload = (self._shown_as, time.monotonic() + self._text_seconds)
            self._text_seconds = min(2 * self._text_seconds, _MOST_TEXT_SECONDS)
        elif not why:
            self._text_seconds = _LEAST_TEXT_SECONDS

    def _measured(self, post: Post, scene: Scene) -> Post:
        """Notes how much fits under a board. Its picture gets a new name."""
        if not isinstance(scene, View):
            return post
        extra_lines = post.text.count("\n") + 1 - _BOARD_LINES
        width, height = ABOVE_BUTTONS if post.v2 else (scene.spread.width, scene.spread.height)
        self._room = room_under(len(post.rows), height / width if post.upload else 0, extra_lines)
        if not post.upload:
            return post
        self._uploads += 1
        self._picture_name = post.upload.filename.replace(".", f"-{self._uploads}.")
        return replace(post, upload=replace(post.upload, filename=self._picture_name))

    def _should_move(self, scene: Scene, before: Scene | None) -> bool:
        message = self._message
        chat = message.height_below(self._cleanup.will_delete)
        if isinstance(scene, View) and self._panel_below:
            self._panel_below = False
            return True  # the game must not start above the private panels that set it up
        is_first_board = isinstance(scene, View) and isinstance(before, Lobby)
        if chat and (is_first_board or isinstance(scene, Summary)):
            return True  # even one message below can hide who moves first, or who has won
        if _must_stay(scene, before, tapped=message.taps.waiting):
            return False
        # It moves before one more line of chat would hide its top.
        return message.age > _LONGEST_LIFE_SECONDS or (chat > 0 and not self._fits(chat))

    def _fits(self, height: int) -> bool:
        return height + SHORT_MESSAGE <= self._room

    async def _say(self, text: str) -> int | None:
        """Posts a notice, which is tried only once. Returns its id."""
        try:
            if self._message.permissions.send_messages:
                with urgency(Urgency.NOTICE):
                    return (await self._message.channel.send(text)).id
        except NETWORK_ERRORS as error:
            log.info("A notice may not have been sent: %r", error)
        return None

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


def display_of(table: Table) -> ChannelDisplay:
    """For a table that is known to be in a channel."""
    assert isinstance(table.display, ChannelDisplay)
    return table.display


def _must_stay(scene: Scene, before: Scene | None, *, tapped: bool) -> bool:
    """A board moves down with a move, and not while its mover is about to tap again."""
    if not isinstance(scene, View):
        return False
    same_step = isinstance(before, View) and scene.step == before.step
    goes_on = scene.news.event is Event.MATCHED and scene.news.seat == scene.mover
    return same_step or (tapped and (goes_on or bool(scene.open_card)))
