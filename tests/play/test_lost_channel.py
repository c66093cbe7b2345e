"""What a game is worth when its channel is deleted, or the bot is removed from its thread."""

import pytest
from discord import ChannelType

from tests.standings.test_rigging import outcomes


async def six_to_nothing(club, channel, *others):
    await club.deal(club.ada, club.bo, *others, channel=channel, pack="mini")
    while club.mover(channel) != club.ada:
        await club.miss(channel)
    for _ in range(6):
        await club.match(channel)


async def private_thread(club, owner):
    backend, private = club.env.backend, ChannelType.private_thread.value
    thread_id = backend.create_thread(club.channel.id, "Ours", owner.id, type=private).id
    for user_id in (*club.members, backend.bot_user.id):
        backend.add_thread_member(thread_id, user_id)
    await club.deny("manage_threads")
    return next(thread for thread in club.channel.threads if thread.id == thread_id)


async def remove_bot(club, thread):
    club.env.inject_error("*", f"/channels/{thread.id}/*", status=403, code=50001, times=None)
    club.env.backend.remove_thread_member(thread.id, club.env.backend.bot_user.id)
    await club.env.settle()


async def test_the_pairs_of_a_deleted_channel_are_added_as_points(club):
    await six_to_nothing(club, club.channel)
    club.env.backend.delete_channel(club.channel.id)
    await club.env.settle()
    assert outcomes(club) == {"Ada": (None, 6), "Bo": (None, 0)}


async def test_a_player_who_removes_the_bot_from_their_thread_has_left(club):
    thread = await private_thread(club, club.bo)
    await six_to_nothing(club, thread)
    await remove_bot(club, thread)
    assert outcomes(club) == {"Ada": ("won", 6), "Bo": ("left", 0)}


@pytest.mark.parametrize(
    ("owner", "expected"), [("bo", ["won", "left", "lost"]), ("mod", [None, None, None])]
)
async def test_a_thread_that_stays_closed_has_a_result_only_if_a_player_closed_it(
    club, owner, expected
):
    thread = await private_thread(club, getattr(club, owner))
    await six_to_nothing(club, thread, club.cy)
    await remove_bot(club, thread)
    await club.wait(16 * 60)
    found = outcomes(club)
    assert [found[name][0] for name in ("Ada", "Bo", "Cy")] == expected
    assert found["Ada"][1] == 6
    club.env.backend.faults.clear()
    await club.wait(60 * 60)  # lets the bot delete the old board, which it keeps trying
