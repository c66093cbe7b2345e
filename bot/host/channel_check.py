"""`pelman doctor --channel`: checks permissions, and posts, edits and deletes a real board."""

import re
import time
from collections.abc import Iterator

import discord
from discord.abc import GuildChannel

from bot.discord_ui.message import Post, Upload
from bot.game.actions import Flip
from bot.game.options import Options
from bot.game.rules import apply
from bot.host.application import Application, api_client, explained
from bot.host.findings import Finding, Report, StepFailed, done, request
from bot.host.problems import Problem
from bot.host.tap_check import TapCheck, new_game
from bot.render.table_picture import draw_board
from bot.settings import Settings, shard_of
from bot.text.cards import alt_text
from bot.text.catalogue import Words, language_of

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


def parse_channel(text: str) -> int:
    if found := _CHANNEL.fullmatch(text.strip()):
        return int(found[1])
    raise Problem(
        "--channel takes a channel's id or link, not its name. In Discord, right-click the channel"
        " and choose Copy Link."
    )


async def check_channel(
    settings: Settings, application: Application, channel_id: int, report: Report
) -> None:
    try:
        with explained(settings):
            async with api_client(settings) as client:
                guild, pictures = await _check_access(client, channel_id, report)
                words = Words(language_of(guild.preferred_locale.value))
                channel = client.get_partial_messageable(channel_id)
                first, second = _test_boards(words, pictures=pictures)
                await _check_board(channel, first, second, report)
            if reason := _why_no_taps(application):
                report(Finding("warn", "taps", f"They were not checked, because {reason}."))
                return
            count = settings.shard_count or application.shard_count
            shard = shard_of(guild.id, count)
            async with api_client(settings, shard_id=shard, shard_count=count) as client:
                await TapCheck(client, channel_id, words, report).run(pictures=pictures)
    except StepFailed as failed:
        report(failed.finding)
    except Problem as problem:
        report(Finding("FAIL", "channel", str(problem)))


def _why_no_taps(application: Application) -> str | None:
    if application.has_endpoint:
        return "they go to the Interactions Endpoint URL"
    if application.logins.wait(1):
        return "that would use one of today's last logins"
    return None


async def _check_access(
    client: discord.Client, channel_id: int, report: Report
) -> tuple[discord.Guild, bool]:
    """Returns the channel's server, and whether pictures may be posted."""
    channel = await request("channel", client.fetch_channel(channel_id))
    if not isinstance(
        channel, discord.TextChannel | discord.Thread | discord.VoiceChannel | discord.StageChannel
    ):
        raise StepFailed("channel", "Choose a text channel, a voice channel, a thread or a post.")
    # With no gateway, the server's roles and the bot's own membership have to be fetched.
    assert client.user is not None
    guild = await request("channel", client.fetch_guild(channel.guild.id))
    member = await request("channel", guild.fetch_member(client.user.id))
    parent_id = channel.parent_id if isinstance(channel, discord.Thread) else channel.id
    parent = await request("channel", guild.fetch_channel(parent_id))
    report(Finding("ok", "channel", f"It is {channel.name!r} in {guild.name!r}."))

    # A text channel's own method would also remove Attach Files when Send Messages is missing.
    assert isinstance(parent, GuildChannel)
    granted = GuildChannel.permissions_for(parent, member)
    missing = list(_missing_permissions(channel, granted))
    for finding in missing or [Finding("ok", "access", "No permission is missing.")]:
        report(finding)
    return guild, granted.attach_files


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
    dealt = new_game(Options())
    turned = apply(dealt, Flip(0, dealt.view().face_down[:1], 0))
    return [
        Post(
            words("doctor.board", step=step),
            upload=Upload(draw_board(view), "board.png", alt_text(words, view))
            if pictures
            else None,
        )
        for step, view in enumerate((dealt.view(), turned.view()), 1)
    ]


async def _check_board(
    channel: discord.PartialMessageable, first: Post, second: Post, report: Report
) -> None:
    began = time.monotonic()
    message = await request("post", first.send(channel.send))
    report(
        done("post", "Posted a board" if first.upload else "Posted text, with no picture", began)
    )
    try:
        began = time.monotonic()
        edited = await request("edit", second.edit(message.edit))
        if not second.upload:
            report(done("edit", "Changed its text", began))
        elif len(edited.attachments) == 1 and edited.attachments != message.attachments:
            report(done("edit", "Replaced its picture", began))
        else:
            raise StepFailed("edit", "Discord accepted the edit, but did not replace the picture.")
    except StepFailed as failed:
        report(failed.finding)
    finally:
        began = time.monotonic()
        await request("delete", message.delete())
        report(done("delete", "Deleted it", began))
