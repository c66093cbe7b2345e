"""Forgetting someone whose id is stored although they have not played."""

import pytest

from bot.store.forgetting import forget, servers_of
from tests.standings.history import ask, press


@pytest.mark.parametrize("restart", [False, True])
async def test_someone_who_was_invited_is_no_longer_awaited(club, restart):
    await club.say(club.ada, "start", opponent=club.bo)
    assert club.bo.mention in club.board().content
    if restart:
        await club.restart()
    await press(club.bo, await ask(club, club.bo, "pelman forget"), "Delete")
    await club.wait(1)
    assert club.bo.mention not in club.board().content
    await club.press(club.cy, "join")  # saves the lobby that is in memory
    assert await servers_of(club.env.bot.services.db, club.bo.id) == []


async def test_the_host_can_forget_someone_who_only_started_a_race(club):
    db = club.env.bot.services.db
    await club.say(club.ada, "race")
    assert await servers_of(db, club.ada.id) == [club.guild.id]
    await forget(db, club.guild.id, club.ada.id)
    assert club.sql("SELECT starter_id FROM live_races") == [(None,)]
