"""A server on SimCord with the real bot in it, played as its members would play it.

Only `Club.cards` knows more than a member: it reads the deal from the database, so that a test can
choose to match or to miss.
"""

import re
import sqlite3
from contextlib import asynccontextmanager, closing
from functools import cache
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from unittest.mock import patch

import discord
import simcord
from simcord.backend.models import Overwrite

from bot.client import Pelman
from bot.discord_ui.message import text_on as shown_text
from bot.discord_ui.server import pack_files
from bot.game.labels import Label
from bot.game.seats import Person
from bot.settings import Settings
from bot.store import codec, schema
from bot.tables.verdict import REACTION_SECONDS
from bot.text.command_links import set_command_ids
from bot.text.names import distinct_names

NAMES = ["Ada", "Bo", "Cy"]


class Env(simcord.Env):
    def _schedule_timer(self, *_, **__):
        """Time passes only when a test says so, however slow the machine is."""

    async def _settle_internal(self, **options):
        """SimCord looks every 50 ms for a bot that waits, which is too seldom for quick tests."""
        await super()._settle_internal(**options | {"idle": 0.002})


class Club:
    """`ada`, `bo` and `cy` are ordinary members; `mod` may manage messages and the server."""

    def __init__(self, env, path, make_bot):
        self.env, self.path, self._make_bot = env, path, make_bot
        self.guild = env.create_guild()
        self.channel = self.guild.create_text_channel("games")
        self.members = {}
        self.ada, self.bo, self.cy = map(self.member, NAMES)
        powers = discord.Permissions(manage_messages=True, manage_guild=True, manage_threads=True)
        self.mod = self.member("Mo", roles=[self.guild.create_role("Mods", permissions=powers)])

    def member(self, name, guild=None, **details):
        member = (guild or self.guild).add_member(self.env.create_user(name), **details)
        self.members[member.id] = member
        return member

    async def restart(self, *, downtime=0):
        await self.env.bot.close()
        self.env.backend.advance_clock(downtime)
        await self.env.restart_bot(self._make_bot())

    async def wait(self, seconds):
        await self.env.advance_time(seconds)

    @asynccontextmanager
    async def together(self):
        """What members do in this block reaches the bot all at once, at its end."""
        backend, events = self.env.backend, []
        [feed] = backend.subscribers
        backend.subscribers[:] = [lambda *event: events.append(event)]
        yield
        backend.subscribers[:] = [feed]
        for event in events:
            feed(*event)
        await self.env.settle()

    async def deny(self, *permissions, channel=None):
        """Takes these permissions from the bot in a channel, and gives back any others."""
        backend, channel = self.env.backend, channel or self.channel
        denied = discord.Permissions(**dict.fromkeys(permissions, True)).value
        overwrite = Overwrite(target_id=backend.bot_user.id, type=1, allow=0, deny=denied)
        backend.set_overwrite(channel.id, overwrite)
        await self.env.settle()

    # What a member sees

    def said(self, channel=None):
        """The bot's public messages. A V2 message's text is given as its `content` too."""
        history = (channel or self.channel).history()
        for message in history:
            message.content = text_on(message)
        return [m for m in history if m.author == self.env.bot.user and not m.flags.ephemeral]

    def boards(self, channel=None):
        return [m for m in self.said(channel) if labels_of(m) and not m.interaction_metadata]

    def board(self, channel=None):
        """The newest lobby, board or summary."""
        return self.boards(channel)[-1]

    def picture(self, message=None):
        return self.env.backend.cdn.get((message or self.board()).attachments[0].url)

    def alt(self, channel=None):
        return self.board(channel).attachments[0].description

    def mover(self, channel=None):
        """Whom the board's first line names."""
        line = text_on(self.board(channel)).partition("\n")[0]
        if "⏳" not in text_on(self.board(channel)):  # no person is to move
            return None
        seated = self.sql(
            "SELECT user_id, name, username FROM tables JOIN seats ON game_id = id"
            " JOIN members USING (guild_id, user_id) WHERE channel_id = ? AND id ="
            " (SELECT max(id) FROM tables WHERE channel_id = ?1) ORDER BY seat",
            (channel or self.channel).id,
        )
        people = [Person(*row) for row in seated]
        for person, name in zip(people, distinct_names(people), strict=True):
            if f"**{name}**" in line or f"<@{person.id}>" in line:
                return self.members[person.id]
        return None

    def over(self, channel=None):
        return control(self.board(channel), "rematch") is not None

    def face_down(self, channel=None):
        """The labels that the buttons, the alt text or the text board offer."""
        board = self.board(channel)
        if control(board, "card"):
            named = zip(labels_of(board), controls_of(board), strict=True)
            return [label for label, each in named if each.custom_id.endswith(f":{label}")]
        if board.attachments:
            down = re.split(r"[.。]", self.alt(channel))[1]  # the second sentence, in any language
            runs = re.findall(r"([A-Z])(\d+)(?:-[A-Z](\d+))?", down)
            return [f"{r}{n}" for r, a, b in runs for n in range(int(a), int(b or a) + 1)]
        labels, row = [], ""
        for line in board.content.split("```")[1].strip("\n").splitlines():
            row = line[0].strip() or row
            labels += [row + number for number in re.findall(r"\d+", line)]
        return labels

    # What a member does

    async def say(self, member, command, channel=None, **options):
        """Runs `/pelman command`, and gives the text of the answer."""
        return text_of(await member.slash(channel or self.channel, f"pelman {command}", **options))

    async def press(self, member, action, channel=None):
        board = self.board(channel)
        result = await member.click(board, custom_id=control(board, action))
        if action == "deal" and control(self.board(channel), "card"):
            await self.wait(REACTION_SECONDS)  # an earlier tap would count as a second on `Deal`
        return result

    async def lobby(self, *players, channel=None, **options):
        host, *guests = players or (self.ada, self.bo)
        await self.say(host, "start", channel, **options)
        for guest in guests:
            await self.press(guest, "join", channel)
        return host

    async def deal(self, *players, channel=None, **options):
        """Starts a game for `players`, by default Ada and Bo."""
        await self.press(await self.lobby(*players, channel=channel, **options), "deal", channel)

    async def match(self, channel=None):
        await self.mover(channel).send(channel or self.channel, " ".join(self.pair(channel)))

    async def miss(self, channel=None):
        labels = self.pair(channel, matching=False)
        await self.mover(channel).send(channel or self.channel, " ".join(labels))

    async def tap(self, label, member=None, channel=None):
        """Turns a card by its own button, or by its keys. Returns the last tap's result."""
        member = member or self.mover(channel)
        board = self.board(channel)
        if card := control(board, "card"):
            return await member.click(board, custom_id=f"{card.rpartition(':')[0]}:{label}")
        await member.click(board, label=label[0])
        if label[0] not in labels_of(self.board(channel)):  # the numbers have replaced the letters
            await self.wait(REACTION_SECONDS)
        return await member.click(self.board(channel), label=label[1:])

    async def play_out(self, channel=None, misses=0):
        """Misses so many times, and then matches until the game is over."""
        for _ in range(misses):
            await self.miss(channel)
        for _ in range(2000):
            if self.over(channel):
                return
            if not self.mover(channel):
                await self.wait(6)
            elif control(self.board(channel), "pass"):
                await self.wait(3)  # until the last pair has come down
                await self.press(self.mover(channel), "pass", channel)
            else:
                await self.match(channel)
        raise AssertionError("the game did not end")

    # What is stored

    def sql(self, query, *parameters):
        with closing(sqlite3.connect(self.path)) as db, db:
            return db.execute(query, parameters).fetchall()

    def dealt(self, channel=None):
        """The options and the latest deal of a channel's game."""
        [(options, deal)] = self.sql(
            "SELECT options, action FROM tables JOIN games USING (id) JOIN actions ON game_id = id"
            " WHERE channel_id = ? AND action LIKE '[\"deal\"%'"
            " ORDER BY id DESC, step DESC LIMIT 1",
            (channel or self.channel).id,
        )
        return codec.load_options(options), codec.load_action(deal)

    def cards(self, channel=None):
        _, deal = self.dealt(channel)
        return {str(label): deal.cards[index] for label, index in deal.spread.index.items()}

    def pair(self, channel=None, *, matching=True):
        """Two cards on the table that do, or do not, match."""
        rule, cards = self.dealt(channel)[0].matching, self.cards(channel)
        lines = text_on(self.board(channel)).splitlines()
        misses = "".join(line for line in lines if line.startswith("❌"))
        missed = re.findall(r"\*\*([A-Z]\d+)\*\*", misses)
        lying = sorted({*self.face_down(channel), *missed}, key=Label.parse)
        return next(
            (a, b) for a in lying for b in lying
            if a != b and rule.matches(cards[a], cards[b]) == matching
        )  # fmt: skip


def controls_of(message):
    message = getattr(message, "message", message)
    rows = (row for row in message.components if isinstance(row, discord.ActionRow))
    return [child for row in rows for child in row.children]


def labels_of(message):
    """Without the blanks that make a word board's buttons equally wide."""
    labels = (getattr(child, "label", None) for child in controls_of(message))
    return [label and (label.strip("\u2800") or None) for label in labels]


def text_on(message):
    """What a message says, whether it is an ordinary one or a V2 one."""
    return shown_text(getattr(message, "message", message))


def files_on(message):
    """The alt text of each picture that a message shows."""
    message = getattr(message, "message", message)
    galleries = (each for each in message.components if hasattr(each, "items"))
    shown = [item for gallery in galleries for item in gallery.items] or message.attachments
    return [each.description for each in shown]


def control(message, action):
    """The id of the first control on `message` for this action."""
    ids = (child.custom_id for child in controls_of(message))
    return next((each for each in ids if each and each.split(":")[1] == action), None)


def text_of(result):
    """All that the bot said in answer to an interaction."""
    messages = [result.response, *result.followups]
    return "\n".join(text_on(message) for message in messages if message)


@cache
def _empty_database():
    with TemporaryDirectory() as folder:
        schema.prepare(path := Path(folder) / "pelman.db")
        return path.read_bytes()


def with_schema(path):
    """Puts an empty database there, because the migrations take longer than many a test."""
    if not path.exists():
        path.touch(0o600)
        path.write_bytes(_empty_database())
    return path


@asynccontextmanager
async def open_club(path, *, min_reveal_seconds=0, message_content=True, seed=0, rng=None):
    settings = Settings(
        database=with_schema(path), min_reveal_seconds=min_reveal_seconds, shard_count=1
    )
    rng = rng or Random(seed)

    def make_bot():
        return Pelman(settings, message_content=message_content, rng=rng)

    env = Env(make_bot(), settle_timeout=60)
    await env.start()
    try:
        club = Club(env, path, make_bot)
        await env.settle()
        with patch.object(pack_files, "save", discord.Attachment.save):  # SimCord has no sockets
            yield club
    finally:
        await env.bot.close()
        await env.shutdown()
        set_command_ids({})
    env.raise_errors()
