"""Forgetting someone whose id is stored although they have not played."""

import pytest

from bot.records import forgetting
from tests.records.deleting import forget, is_stored


@pytest.mark.parametrize("restart", [False, True])
async def test_someone_who_was_invited_is_no_longer_awaited(club, restart):
    await club.say(club.ada, "start", opponent=club.bo)
    assert club.bo.mention in club.board().content
    if restart:
        await club.restart()
    await forget(club, club.bo)
    await club.wait(1)
    assert club.bo.mention not in club.board().content
    await club.press(club.cy, "join")  # saves the lobby that is in memory
    assert not await is_stored(club, club.bo)


async def test_the_host_can_forget_someone_who_only_started_a_race(club):
    db = club.env.bot.services.db
    await club.say(club.ada, "race")
    assert await forgetting.servers_of(db, club.ada.id) == [club.guild.id]
    await forgetting.forget(db, club.guild.id, club.ada.id)
    assert not await is_stored(club, club.ada)
