"""A table's one live message: edited in place, or posted anew when it is buried, old or gone."""

from collections import deque
from contextlib import suppress
from datetime import timedelta

import discord
from discord.utils import snowflake_time, time_snowflake, utcnow

from bot.store import tables
from bot.store.database import Database, StoreError
from bot.store.tables import Marks, Place
from bot.tables.house import Errands
from cogs import permissions
from cogs.posts import Post, parse_control_id
from cogs.sweeper import Sweeper

_BURIED_UNDER = 5
# Discord limits edits to messages over an hour old.
_LONGEST_LIFE = timedelta(minutes=50)
# Unknown message, too many edits to an old one, archived thread: a new message mends each.
_CANNOT_EDIT = (10008, 30046, 50083)
# How far before a lost post to start looking for it, as our clock may not be Discord's.
_CLOCK_SKEW = timedelta(seconds=30)


class BoardMessage:
    def __init__(
        self, client: discord.Client, db: Database, errands: Errands, place: Place, marks: Marks
    ) -> None:
        self._client = client
        self._db = db
        self._place = place
        self.id = marks.message_id
        self._nonce = marks.nonce
        self._below: deque[int] = deque(maxlen=4 * _BURIED_UNDER)
        self.wanted_at_bottom = False
        self.sweeper = Sweeper(client, place, errands, marks.litter, self.save)

    @property
    def channel(self) -> discord.PartialMessageable:
        place = self._place
        return self._client.get_partial_messageable(place.channel_id, guild_id=place.guild_id)

    def heard(self, message_id: int) -> None:
        self._below.append(message_id)

    def deleted(self, message_ids: set[int]) -> bool:
        """Whether the board was among them."""
        for message_id in message_ids.intersection(self._below):
            self._below.remove(message_id)
        return self.id in message_ids

    async def put(self, post: Post) -> None:
        """Raises what discord.py raises, and may then be called again without posting twice."""
        if self._nonce is not None:
            await self._finish_posting(post)
        elif self.id is None:
            await self._post(post)
        elif (
            self._should_move(self.id)
            and permissions.cached(self._client, self._place).send_messages
        ):
            try:
                await self._post(post)
            except discord.Forbidden:
                await self._edit(self.id, post)
        else:
            await self._edit_or_post(self.id, post)
        self.sweeper.start()

    async def save(self) -> None:
        marks = Marks(self.id, self._nonce, tuple(self.sweeper.litter))
        with suppress(StoreError):  # the game itself is safe, and is better shown than not
            await tables.save_marks(self._db, self._place.id, marks)

    def _should_move(self, board_id: int) -> bool:
        below = [i for i in self._below if i > board_id and not self.sweeper.will_delete(i)]
        old = utcnow() - snowflake_time(board_id) > _LONGEST_LIFE
        return self.wanted_at_bottom or old or len(below) >= _BURIED_UNDER

    async def _edit(self, message_id: int, post: Post) -> None:
        await self.channel.get_partial_message(message_id).edit(**post.as_edit())

    async def _edit_or_post(self, message_id: int, post: Post) -> None:
        try:
            await self._edit(message_id, post)
        except discord.HTTPException as error:
            if error.code not in _CANNOT_EDIT:
                raise
            await self._post(post)

    async def _post(self, post: Post) -> None:
        if not post.controls:  # a closed lobby's notice is not worth a message of its own
            await self._adopt(None)
            return
        # Saved first: whoever finds it set knows that a board may be out there, and since when.
        self._nonce = time_snowflake(utcnow() - _CLOCK_SKEW) + self._place.id % 2**22
        await self.save()
        try:
            message = await self.channel.send(**post.as_new(), nonce=self._nonce)
        except discord.HTTPException as error:
            if error.status < 500:  # refused, so certainly not posted
                self._nonce = None
            raise
        await self._adopt(message.id)

    async def _finish_posting(self, post: Post) -> None:
        """Finds a board whose posting was cut short, and brings it up to date."""
        assert self._nonce is not None
        found = await self._find_posted(self._nonce)
        if found is None:
            # Within a few minutes, Discord answers a repeated nonce with the first message.
            found = (await self.channel.send(**post.as_new(), nonce=self._nonce)).id
        await self._adopt(found)
        await self._edit_or_post(found, post)

    async def _find_posted(self, since: int) -> int | None:
        if not permissions.cached(self._client, self._place).read_message_history:
            return None
        after = discord.Object(max(since, self.id or 0))
        with suppress(discord.Forbidden):
            async for message in self.channel.history(limit=100, after=after):
                if message.author == self._client.user and self._owns(message):
                    return message.id
        return None

    def _owns(self, message: discord.Message) -> bool:
        """Every scene's first control names its table."""
        if not message.components or not isinstance(message.components[0], discord.ActionRow):
            return False
        action, arguments = parse_control_id(message.components[0].children[0].custom_id or "")
        return action in ("join", "flip", "rematch") and arguments[:1] == [str(self._place.id)]

    async def _adopt(self, message_id: int | None) -> None:
        if self.id is not None and self.id != message_id:
            self.sweeper.litter[self.id] = True
        self.id, self._nonce, self.wanted_at_bottom = message_id, None, False
        await self.save()
