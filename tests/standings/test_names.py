"""Names that change, names that two members share, and names that cannot be seen."""

import pytest

from bot.game.seats import Person
from bot.text.names import distinct_names
from tests.standings.history import ask, pick, won
from tests.standings.seasons import close_season


async def rename(club, member, nick):
    club.env.backend.edit_member(club.guild.id, member.id, {"nick": nick})
    await club.env.settle()


@pytest.mark.parametrize("use", ["leaderboard", "stats", "rules", "button", "typed move"])
async def test_any_use_of_the_bot_refreshes_a_name(club, use):
    await club.deal(pack="mini")
    player = club.mover()
    await won(club, player, club.cy)
    await close_season(club)
    offer = await ask(club, player, "pelman leaderboard", period="season")
    await rename(club, player, "Queen")
    if use == "typed move":
        await club.miss()
    elif use == "button":
        await club.press(player, "more")
    else:
        answer = await club.say(player, use)
        assert use == "rules" or "Queen" in answer
    season = (await pick(club.mod, offer, "leaderboard_period", "Season 1")).response.content
    assert "Champion: **Queen**\n🥇 **Queen**" in season


async def test_using_the_bot_without_playing_stores_no_name(club):
    await club.say(club.ada, "leaderboard")
    assert club.sql("SELECT * FROM members") == []


async def test_one_nickname_is_told_apart_everywhere_and_after_a_restart(club):
    twins = [club.member(username, nick="Sam") for username in ("sam1", "sam2")]

    def both_in(text):
        return "Sam (sam1)" in text and "Sam (sam2)" in text

    await club.lobby(*twins, pack="mini")
    assert both_in(club.board().content)
    await club.restart()
    await club.press(twins[0], "deal")
    assert both_in(club.board().content)
    await club.restart()
    await club.play_out(misses=6)
    assert both_in(club.board().content)
    assert both_in(await club.say(club.ada, "leaderboard"))
    assert both_in(await club.say(twins[0], "stats", player=twins[1]))

    await close_season(club)
    await club.deal(twins[0], club.ada, pack="mini")
    await club.play_out()
    assert "Sam (sam1)" in await club.say(club.ada, "leaderboard", period="season")


@pytest.mark.parametrize("nick", ["\u3164", "\u2800\u2800", "\u200d\ufe0f"])
async def test_an_invisible_nickname_gives_way_to_the_username(club, nick):
    await club.deal(club.member("ghost", nick=nick), club.ada, pack="mini")
    assert "ghost" in club.board().content
    await club.play_out()
    assert "**ghost**" in club.board().content
    assert "**ghost**" in await club.say(club.ada, "leaderboard")


@pytest.mark.parametrize(
    ("people", "shown"),
    [
        ([("Sam", "a"), ("Kim", "b")], ["Sam", "Kim"]),
        ([("Sam", "a"), ("SAM\u3164", "b")], ["Sam (a)", "SAM (b)"]),
        ([("x" * 25 + "1", "a"), ("x" * 25 + "2", "b")], ["a", "b"]),
        ([("Sam", ""), ("Sam", "")], ["Sam (1000)", "Sam (1001)"]),
        (
            [("Sam", "a"), ("Sam", "b"), ("Sam (a)", "c")],
            ["Sam (1000)", "Sam (b)", "Sam (a) (1002)"],
        ),
    ],
)
def test_no_two_names_look_alike(people, shown):
    assert distinct_names([Person(1000 + n, *names) for n, names in enumerate(people)]) == shown
