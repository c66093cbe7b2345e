"""A stop or a kick names whoever used it, and takes nobody's pairs away."""

import pytest

from tests.club import text_of
from tests.records.deleting import forget, remove


async def two_pairs(club, *players):
    await club.deal(*players, pack="mini")
    leader = club.mover()
    await club.match()
    await club.match()
    return leader


async def test_a_stop_is_named_and_the_points_count(club):
    leader = await two_pairs(club)
    await club.say(club.mod, "stop")
    assert club.board().content.endswith("\n-# 🛡️ **Mo** stopped the game")
    assert text_of(await club.press(club.ada, "game_details")).endswith(
        "A moderator stopped the game, so no win or rating is recorded. The points still count."
    )
    assert f"**{leader.name}** · 2 points" in await club.say(club.cy, "leaderboard")


async def test_a_vote_names_no_moderator(club):
    await two_pairs(club, club.ada, club.mod)
    for member in (club.ada, club.mod):
        await club.say(member, "stop")
    assert club.over() and "🛡️" not in club.board().content


async def test_kicking_the_leader_of_two_is_named_and_leaves_them_their_points(club):
    leader = await two_pairs(club)
    await club.say(club.mod, "kick", player=leader)
    assert f"🛡️ **Mo** kicked {leader.name} from a table" in club.board().content
    assert f"**{leader.name}** · 2 points" in await club.say(club.cy, "leaderboard")


@pytest.mark.parametrize("forgets", [False, True])
async def test_a_kick_is_named_at_once_and_again_in_the_result(club, forgets):
    await club.deal(club.ada, club.bo, club.cy, pack="mini")
    await club.say(club.mod, "kick", player=club.cy)
    assert "-# 🛡️ **Mo** kicked Cy from a table" in [each.content for each in club.said()]
    if forgets:
        await forget(club, club.mod)
    await club.restart()
    await club.play_out()
    assert f"🛡️ **{'Someone' if forgets else 'Mo'}** kicked Cy" in club.board().content


async def test_a_forfeit_that_an_admin_caused_is_named(club):
    await remove(club, await two_pairs(club))
    assert club.board().content.endswith("🛡️ **Mo** removed 1 player")


async def test_a_kick_and_a_stop_in_a_lobby_are_named(club):
    await club.lobby()
    await club.say(club.ada, "kick", player=club.bo)
    await club.say(club.mod, "stop")
    assert [each.content for each in club.said() if "🛡️" in each.content] == [
        "-# 🛡️ **Ada** kicked Bo from a table",
        "-# 🛡️ **Mo** stopped the game",
    ]


async def test_closing_ones_own_empty_lobby_is_no_news(club):
    await club.lobby(club.ada)
    await club.say(club.ada, "stop")
    assert not any("🛡️" in each.content for each in club.said())


async def test_a_moderators_button_asks_before_it_stops_a_game(club):
    await two_pairs(club)
    menu = (await club.press(club.mod, "more")).response
    await club.mod.click(menu, label="Stop the game")
    assert "cannot be undone" in menu.content and not club.over()
    await club.mod.click(menu, label="Stop the game")
    assert club.board().content.endswith("**Mo** stopped the game")
