"""Shows each table in its channel, and tells it what Discord's errors mean."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from math import ceil, inf

import discord

from bot.game.refusal import Refused
from bot.game.view import View
from bot.store.database import Database, StoreError
from bot.store.tables import Marks, Place
from bot.tables.house import Errands
from bot.tables.stage import Barred, Gone, Scene, Unreachable
from cogs import permissions, pulse
from cogs.asking import NETWORK_ERRORS
from cogs.board_message import BoardMessage
from cogs.manners import Manners
from cogs.notices import Notices
from cogs.scenes import Composer, NoPictures

_SUMMON_SECONDS = 15
# After a refused upload, boards are text for a while, which doubles with each further refusal.
_LEAST_TEXT_SECONDS, _MOST_TEXT_SECONDS = 5, 600

_UNKNOWN_CHANNEL, _UNKNOWN_GUILD = 10003, 10004
_NO_PERMISSION, _LOCKED, _UPLOADS_LIMITED = 50013, 160005, 400001


class Boards:
    def __init__(
        self, client: discord.Client, db: Database, manners: Manners, errands: Errands
    ) -> None:
        self.client = client
        self.db = db
        self.manners = manners
        self.errands = errands
        self.composer = Composer(client, db, manners)
        self.stages: dict[int, ChannelStage] = {}  # by table id

    def open(self, place: Place, marks: Marks) -> "ChannelStage":
        stage = self.stages[place.id] = ChannelStage(self, place, marks)
        return stage


class ChannelStage:
    def __init__(self, boards: Boards, place: Place, marks: Marks) -> None:
        self._boards = boards
        self._place = place
        self.message = BoardMessage(boards.client, boards.db, boards.errands, place, marks)
        self.notices = Notices(self.message)
        self._summoned_at = -inf
        self._refused_upload: tuple[NoPictures, float] | None = None  # why, and until when
        self._text_seconds = _LEAST_TEXT_SECONDS
        self._shown_as: NoPictures | None = None

    def reconsider(self) -> bool:
        """Whether new permissions put the board out of reach, or turn it to or from text."""
        if self._refused_upload and self._refused_upload[0] is NoPictures.PERMISSION:
            self._refused_upload = None
        held = self._held()
        return not held.view_channel or self._shown_as != self._no_pictures(held)

    def summon(self) -> None:
        """Has the next scene posted at the bottom of the channel."""
        wait = self._summoned_at + _SUMMON_SECONDS - time.monotonic()
        if wait > 0:
            raise Refused("board_just_moved", count=ceil(wait))
        self._summoned_at = time.monotonic()
        self.message.wanted_at_bottom = True

    async def show(self, scene: Scene, deadline: float | None) -> None:
        held = self._held()
        if not held.view_channel:
            raise Barred
        with _interpreted():
            try:
                await self._put(scene, deadline, self._no_pictures(held))
            except discord.HTTPException as error:
                why = None if self._shown_as else _blame_picture(error)
                if why is None:
                    raise
                await self._put(scene, deadline, why)
                self._refused_upload = (why, time.monotonic() + self._text_seconds)
                self._text_seconds = min(2 * self._text_seconds, _MOST_TEXT_SECONDS)
        if not self._shown_as:
            self._text_seconds = _LEAST_TEXT_SECONDS
        if isinstance(scene, View):
            self.notices.reached((scene.turn, scene.open_card))

    async def hears(self) -> bool:
        return await pulse.is_alive(self._boards.client, self._place.guild_id)

    async def nudge(self, user_id: int) -> None:
        manner = await self._boards.manners.of(self._place.guild_id)
        if manner.ping and self._held().send_messages:
            await self.notices.ping(user_id, manner.words("notice.ping", player=f"<@{user_id}>"))

    async def strike(self) -> None:
        self._boards.stages.pop(self._place.id, None)
        await self.notices.close()
        await self.message.sweeper.sweep(everything=True)

    async def _put(self, scene: Scene, deadline: float | None, why: NoPictures | None) -> None:
        self._shown_as = why
        await self.message.put(
            await self._boards.composer.compose(self._place, scene, deadline, why)
        )

    def _held(self) -> discord.Permissions:
        return permissions.cached(self._boards.client, self._place)

    def _no_pictures(self, held: discord.Permissions) -> NoPictures | None:
        if not held.attach_files:
            return NoPictures.PERMISSION
        if self._refused_upload and time.monotonic() < self._refused_upload[1]:
            return self._refused_upload[0]
        return None


def _blame_picture(error: discord.HTTPException) -> NoPictures | None:
    """Why the same message might be accepted without its picture, if it might."""
    if error.code == _NO_PERMISSION:
        return NoPictures.PERMISSION
    if error.code == _UPLOADS_LIMITED:
        return NoPictures.UPLOADS_LIMITED
    return NoPictures.REFUSED if error.status in (400, 413) and error.code != _LOCKED else None


@contextmanager
def _interpreted() -> Iterator[None]:
    try:
        yield
    except discord.HTTPException as error:
        if error.code in (_UNKNOWN_CHANNEL, _UNKNOWN_GUILD):
            raise Gone from error
        if error.status in (401, 403) or error.code == _LOCKED:
            raise Barred from error
        raise Unreachable(str(error)) from error
    except (*NETWORK_ERRORS, StoreError) as error:
        raise Unreachable(repr(error)) from error
