import re

import pytest

from tests.club import text_of


def headline(club):
    return club.board().content.splitlines()[0]


async def share_out(club):
    """Two players take four of a mini pack's eight pairs each."""
    for turn in range(9):
        await (club.miss() if turn == 4 else club.match())


async def test_rounds_add_up_and_the_deal_moves_on(club):
    await club.deal(club.ada, club.bo, club.cy, pack="mini", rounds=3)
    openers = []
    for number in (1, 2):
        openers.append(club.mover())
        assert f"Round {number} of 3" in club.board().content
        for _ in range(8):
            await club.match()
        assert f"{openers[-1].name} **8**" in club.board().content
        scores = text_of(await club.press(club.ada, "more"))
        assert f"**{openers[0].name}** · 8 points" in scores
        assert number == 1 or f"**{openers[-1].name}** · 8 points (+8)" in scores
        await club.wait(5.9)
        assert club.mover() is None
        await club.wait(0.1)
    openers.append(club.mover())
    order = [club.ada, club.bo, club.cy] * 2
    assert openers == order[order.index(openers[0]) :][:3]


async def test_anyone_may_be_the_first_dealer(club):
    openers = set()
    for _ in range(8):
        await club.deal(pack="mini")
        openers.add(club.mover().name)
        await club.say(club.mod, "stop")
    assert openers == {"Ada", "Bo"}


async def test_equal_totals_share_the_win(club):
    await club.deal(pack="mini")
    await share_out(club)
    assert re.search("Ada.*Bo.*share", headline(club))


async def test_a_tie_is_played_off(club):
    await club.deal(pack="mini", ties="playoff")
    await share_out(club)
    assert headline(club) == "⚔️ A tie! Play-off: **Ada** and **Bo**"
    await club.restart()
    await club.wait(6)
    assert "Play-off 1" in club.board().content
    winner = club.mover()
    await club.play_out()
    assert re.search(f"{winner.name}.* wins", headline(club))
    assert "After a tie and a play-off." in club.board().content


async def test_a_leaver_keeps_their_pairs_and_cannot_win(club):
    await club.deal(club.ada, club.bo, club.cy, pack="mini")
    leaver = club.mover()
    for _ in range(7):
        await club.match()
    await club.say(leaver, "leave")
    assert f"~~{leaver.name}~~ **7**" in club.board().content
    winner = club.mover()
    await club.play_out()
    assert winner.name in headline(club)


async def test_stopping_takes_most_of_the_people(club):
    await club.deal(club.ada, club.bo, club.mod)
    assert "Only the players or a moderator" in await club.say(club.cy, "stop")
    assert "Your vote is in" in await club.say(club.mod, "stop")
    assert "Votes to stop: 1 of 2" in club.board().content
    assert "already voted" in await club.say(club.mod, "stop")
    await club.restart()
    assert await club.say(club.bo, "stop") == "The game is stopped."
    assert club.over()


async def test_a_moderator_cannot_leave_a_game_and_then_stop_it(club):
    await club.deal(club.ada, club.bo, club.mod)
    await club.say(club.mod, "leave")
    assert "no say" in await club.say(club.mod, "stop")
    assert "no say" in await club.say(club.mod, "kick", player=club.bo)
    assert not club.over()


async def test_a_finished_round_counts_even_if_the_game_is_stopped(club):
    await club.deal(pack="mini", rounds=2)
    scorer = club.mover()
    for _ in range(8):
        await club.match()
    await club.wait(6)
    await club.match()
    await club.say(club.mod, "stop")
    assert re.search(rf"{scorer.name}\D+8\b", await club.say(club.cy, "leaderboard"))


async def test_a_moderators_kick_leaves_the_game_without_a_winner(club):
    await club.deal(club.ada, club.bo, club.cy, pack="mini")
    assert "**Mo** kicked Cy" in await club.say(club.mod, "kick", player=club.cy)
    await club.play_out(misses=8)
    assert "no winner" in headline(club).lower()


async def test_rematch_opens_a_lobby_with_the_same_options(club):
    await club.lobby(pack="mini", matching="zebra", layout="heart")
    rules = club.board().content.splitlines()[2:-1]
    await club.press(club.ada, "deal")
    await club.play_out()
    await club.restart()
    summary = club.board()
    await club.press(club.bo, "rematch")
    assert club.bo.mention in headline(club)
    assert club.board().content.splitlines()[3:-1] == rules
    await club.ada.click(summary, label="Rematch")
    assert "Bo **0** · Ada **0**" in club.board().content


@pytest.mark.parametrize(("people", "needed"), [(2, 2), (3, 2), (4, 3)])
async def test_a_vote_to_stop_needs_more_than_half(club, people, needed):
    players = [club.ada, club.bo, club.cy, club.mod][:people]
    await club.deal(*players)
    for votes, voter in enumerate(players[: needed - 1], 1):
        await club.say(voter, "stop")
        assert f"Votes to stop: {votes} of {needed}" in club.board().content
    await club.say(players[needed - 1], "stop")
    assert club.over()
