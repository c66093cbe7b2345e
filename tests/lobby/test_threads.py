"""Opening a table in a new thread, when Discord or the database refuses."""

import asyncio
from unittest.mock import AsyncMock

import discord
import pytest

from bot.discord_ui import threads
from bot.store import tables
from bot.store.database import StoreError
from tests.club import text_of

THREADS = "/channels/*/threads"


@pytest.mark.parametrize(
    ("status", "code", "cause"),
    [
        (400, 160006, "as many active threads as Discord allows"),
        (400, 200001, "word filter"),
        (400, 50024, "this kind of channel"),
        (403, 50013, "Create Public Threads"),
        (429, 0, "limiting new threads"),
        (400, 12345, "error 12345"),
        (503, 0, "didn't answer"),
    ],
)
async def test_a_refused_thread_is_explained_and_logged(club, caplog, status, code, cause):
    club.env.inject_error("POST", THREADS, status=status, code=code, times=None)
    answer = await club.say(club.ada, "start", thread=True)
    assert cause in answer
    assert "`thread: false`" in answer
    assert ("Try again" in answer) == (status in (429, 503))
    assert f"No thread was created in channel {club.channel.id}" in caplog.text


async def test_a_refused_title_is_replaced_by_a_plain_one(club):
    club.env.inject_error("POST", THREADS, status=400, code=200001)
    await club.say(club.ada, "start", thread=True)
    [thread] = club.channel.threads
    assert thread.name == "Pelmanism"
    assert "1 of 12 seats" in club.board(thread).content


def active_threads(club):
    guild = club.env.bot.get_guild(club.guild.id)
    return [thread for thread in guild.threads if not thread.archived]


@pytest.mark.parametrize("denied", [(), ("manage_threads",)])
async def test_a_start_that_cannot_be_saved_leaves_no_open_thread(club, monkeypatch, denied):
    await club.deny(*denied)
    monkeypatch.setattr(tables, "add", AsyncMock(side_effect=StoreError("disk_full")))
    assert "wasn't saved" in await club.say(club.ada, "start", thread=True)
    assert not active_threads(club)
    assert len(club.channel.threads) == len(denied)


async def test_a_member_does_not_wait_for_discords_limit_on_threads(club, monkeypatch):
    create_thread = discord.TextChannel.create_thread

    async def limited(channel, **arguments):
        await asyncio.sleep(240)
        return await create_thread(channel, **arguments)

    monkeypatch.setattr(discord.TextChannel, "create_thread", limited)
    result = await club.ada.slash(club.channel, "pelman start", thread=True)
    await club.wait(threads.PROMPT_SECONDS + 1)
    assert "limiting new threads" in text_of(result)
    await club.wait(240)
    assert not active_threads(club)
    assert not club.sql("SELECT * FROM tables")
