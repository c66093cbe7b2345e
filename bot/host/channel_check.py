"""`pelman doctor --channel`: posts, edits and deletes a real board, and reports each step."""

import asyncio
import re
import time
from collections.abc import AsyncIterator, Awaitable, Iterator
from random import Random
from typing import TypeVar

import discord
from discord.abc import GuildChannel

from bot.discord_ui.connection.errors import NETWORK_ERRORS, Code
from bot.discord_ui.message import Post, Upload, button
from bot.game.actions import Flip
from bot.game.dealing import shuffled
from bot.game.options import Options
from bot.game.rules import apply
from bot.game.seats import Person
from bot.game.state import Game
from bot.host.application import api_client, explained
from bot.host.finding import Finding
from bot.host.problems import Problem
from bot.render.board import draw_board
from bot.settings import Settings
from bot.text.cards import alt_text
from bot.text.catalogue import Words, language_of

T = TypeVar("T")

_WAIT_SECONDS = 30

# A channel's id, its link or its mention.
_CHANNEL = re.compile(r"(?:https://\S+/channels/\d+/|<#)?(\d{1,20})(?:>|/\d*)?", re.ASCII)

# Each permission's name in Discord, and what does not work without it.
_NO_GAME = "no game can be played here"
_PERMISSIONS = {
    "view_channel": ("View Channel", _NO_GAME),
    "send_messages": ("Send Messages", _NO_GAME),
    "connect": ("Connect", "typed moves in this voice channel are not seen"),
    "send_messages_in_threads": ("Send Messages in Threads", "no game can be played in a thread"),
    "create_public_threads": ("Create Public Threads", "tables cannot have their own threads"),
    "attach_files": ("Attach Files", "boards are text"),
    "read_message_history": ("Read Message History", "a crash can leave a second board"),
    "manage_messages": ("Manage Messages", "typed moves are not tidied away"),
}

_FIXES: dict[int, str] = {
    Code.UNKNOWN_CHANNEL: (
        "No channel has this id. Use Copy Channel ID on the channel, not on the server."
    ),
    Code.NO_ACCESS: (
        "Invite the bot to the server, give it View Channel, and add it to a private thread."
    ),
    Code.NO_PERMISSION: "Give the bot the missing permissions, in the channel's settings.",
    Code.THREAD_LOCKED: "Unlock the thread.",
    Code.UPLOADS_LIMITED: "Discord has limited uploads in this server, so boards there are text.",
}


class _StepFailed(Exception):
    def __init__(self, subject: str, text: str) -> None:
        self.finding = Finding("FAIL", subject, text)


def parse_channel(text: str) -> int:
    if found := _CHANNEL.fullmatch(text.strip()):
        return int(found[1])
    raise Problem(
        "--channel takes a channel's id or link, not its name. In Discord, right-click the channel"
        " and choose Copy Link."
    )


async def check_channel(settings: Settings, channel_id: int) -> list[Finding]:
    findings: list[Finding] = []
    try:
        with explained(settings):
            async with api_client(settings) as client:
                async for finding in _check(client, channel_id):
                    findings.append(finding)
    except _StepFailed as failed:
        findings.append(failed.finding)
    except Problem as problem:
        findings.append(Finding("FAIL", "channel", str(problem)))
    return findings


async def _check(client: discord.Client, channel_id: int) -> AsyncIterator[Finding]:
    channel = await _request("channel", client.fetch_channel(channel_id))
    if not isinstance(
        channel, discord.TextChannel | discord.Thread | discord.channel.VocalGuildChannel
    ):
        raise _StepFailed("channel", "Choose a text channel, a voice channel, a thread or a post.")
    # With no gateway, the server's roles and the bot's own membership have to be fetched.
    assert client.user is not None
    guild = await _request("channel", client.fetch_guild(channel.guild.id))
    member = await _request("channel", guild.fetch_member(client.user.id))
    parent_id = channel.parent_id if isinstance(channel, discord.Thread) else channel.id
    parent = await _request("channel", guild.fetch_channel(parent_id))
    yield Finding("ok", "channel", f"It is {channel.name!r} in {guild.name!r}.")

    # A text channel's own method would also remove Attach Files when Send Messages is missing.
    assert isinstance(parent, GuildChannel)
    granted = GuildChannel.permissions_for(parent, member)
    missing = list(_missing_permissions(channel, granted))
    for finding in missing or [Finding("ok", "access", "No permission is missing.")]:
        yield finding

    words = Words(language_of(guild.preferred_locale.value))
    first, second = _test_boards(words, pictures=granted.attach_files)
    async for finding in _show(client.get_partial_messageable(channel_id), first, second):
        yield finding


def _missing_permissions(channel: object, granted: discord.Permissions) -> Iterator[Finding]:
    if isinstance(channel, discord.Thread):
        to_post, unused = (
            "send_messages_in_threads",
            {"send_messages", "create_public_threads", "connect"},
        )
    elif isinstance(channel, discord.TextChannel):
        to_post, unused = "send_messages", {"connect"}
    else:
        to_post, unused = "send_messages", {"send_messages_in_threads", "create_public_threads"}
    for permission, (name, effect) in _PERMISSIONS.items():
        if permission not in unused and not getattr(granted, permission):
            essential = permission in ("view_channel", to_post)
            yield Finding(
                "FAIL" if essential else "warn", "access", f"{name} is missing, so {effect}."
            )


def _test_boards(words: Words, *, pictures: bool) -> list[Post]:
    """Returns a classic board as it is dealt, and the same board with a card turned."""
    options = Options()
    deal = shuffled(options, Random())
    dealt = apply(Game.seated(options, (Person(1, ""),), 0), deal)
    turned = apply(dealt, Flip(0, (deal.spread.spots[0].label,), 0))
    controls = [button(words("doctor.button"), "doctor", disabled=True)]
    return [
        Post(
            words("doctor.board", step=step),
            controls,
            Upload(draw_board(view), "board.png", alt_text(words, view)) if pictures else None,
        )
        for step, view in enumerate((dealt.view(), turned.view()), 1)
    ]


async def _show(
    channel: discord.PartialMessageable, first: Post, second: Post
) -> AsyncIterator[Finding]:
    began = time.monotonic()
    message = await _request("post", channel.send(**first.as_new()))
    yield _done("post", "Posted a board" if first.upload else "Posted text, with no picture", began)
    try:
        began = time.monotonic()
        edited = await _request("edit", message.edit(**second.as_edit()))
        if not second.upload:
            yield _done("edit", "Changed its text", began)
        elif len(edited.attachments) == 1 and edited.attachments != message.attachments:
            yield _done("edit", "Replaced its picture", began)
        else:
            yield Finding(
                "FAIL", "edit", "Discord accepted the edit, but did not replace the picture."
            )
    except _StepFailed as failed:  # the board must still be deleted
        yield failed.finding
    began = time.monotonic()
    await _request("delete", message.delete())
    yield _done("delete", "Deleted it", began)


def _done(step: str, text: str, began: float) -> Finding:
    return Finding("ok", step, f"{text} ({1000 * (time.monotonic() - began):.0f} ms).")


async def _request(step: str, request: Awaitable[T]) -> T:
    try:
        return await asyncio.wait_for(request, _WAIT_SECONDS)
    except discord.HTTPException as error:
        fix = _FIXES.get(error.code, "")
        raise _StepFailed(step, f"Discord answered {error}. {fix}".rstrip()) from error
    except NETWORK_ERRORS as error:
        raise _StepFailed(
            step, f"No answer ({type(error).__name__}). Check the network."
        ) from error
