"""Follow-ups have a hidden limit, so a late private answer takes the place of "thinking"."""

import asyncio

import pytest

from bot.discord_ui.context import Context
from tests.club import text_of


@pytest.fixture
def slow_replies(monkeypatch):
    reply = Context.reply

    async def slow(*arguments, **options):
        await asyncio.sleep(2.5)
        await reply(*arguments, **options)

    return lambda: monkeypatch.setattr(Context, "reply", slow)


@pytest.mark.parametrize("action", ["options", "game_details", "tournament_join"])
async def test_a_late_answer_is_not_a_follow_up(club, slow_replies, action):
    if action == "tournament_join":
        await club.say(club.mod, "tournament")
    elif action == "game_details":
        await club.deal(pack="mini")
        await club.play_out()
    else:
        await club.lobby()
    slow_replies()
    result = await club.press(club.ada, action)
    await club.wait(3)
    assert not result.followups and result.response.ephemeral and text_of(result)


async def test_a_brief_answer_goes_although_it_was_late(club, slow_replies):
    await club.deal()
    slow_replies()
    await club.say(club.mover(), "flip", cards="a1")
    mover, seen = club.mover(), []
    for seconds in (3, 6):
        await club.wait(seconds)
        seen.append(sum(each.flags.ephemeral for each in club.channel.history(viewer=mover)))
    assert seen[0] and not seen[1]
