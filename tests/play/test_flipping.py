import re

import pytest

from tests.club import text_of


def face_up(club):
    return [card.split()[0] for card in club.alt().split(": ")[1].split(". ")[0].split("; ")]


def waiting(club):
    return club.bo if club.mover() is club.ada else club.ada


@pytest.mark.parametrize("typed", ["b7", "7 B", "**ｂ７**!", "В7"])
async def test_a_typed_card_turns(club, typed):
    await club.deal()
    await club.mover().send(club.channel, typed)
    assert face_up(club) == ["B7"]
    assert "**B7**" in club.board().content


async def test_repeating_the_open_card_turns_the_second(club):
    await club.deal()
    mover = club.mover()
    await mover.send(club.channel, "b7")
    await mover.send(club.channel, "b7 c2")
    assert face_up(club) == ["B7", "C2"]


async def test_chat_spectators_and_bots_flip_nothing_and_get_no_reply(club):
    await club.deal()
    await club.mover().send(club.channel, "b7 is a queen")
    for slang in ("w8", "m8", "10s", "5 m"):
        await club.mover().send(club.channel, slang)
    await club.cy.send(club.channel, "b7")
    await club.guild.create_webhook(club.channel).send("b7")
    assert face_up(club) == ["none"]
    assert club.said() == [club.board()]


@pytest.mark.parametrize(
    ("move", "hint"),
    [
        ("f3", "There is no F3. The rows are A to D."),
        ("{gap}", "has already been taken."),
        ("{free} {gap}", "has already been taken."),
        ("{open}", "is already face up."),
        ("{free} {other}", "pick just one more card."),
        ("{free} {free}", "twice."),
    ],
)
async def test_a_wrong_move_costs_nothing_and_its_one_hint_goes_away(club, move, hint):
    await club.deal()
    gap, _ = club.pair()
    await club.match()
    mover, (opened, free, other, *_) = club.mover(), club.face_down()
    await mover.send(club.channel, opened)
    for _ in range(2):
        await mover.send(club.channel, move.format(gap=gap, open=opened, free=free, other=other))
    [_, said] = club.said()
    assert hint in said.content
    assert (face_up(club), club.mover()) == ([opened], mover)
    await club.wait(9)
    assert club.said() == [club.board()]


async def test_a_move_out_of_turn_gets_a_hint_each_turn(club):
    await club.deal()
    for _ in range(2):
        early = waiting(club)
        await early.send(club.channel, "a1")
        assert club.said()[-1].content == f"{early.mention} It isn't your turn."
        await club.miss()


async def test_the_slash_command_flips_and_suggests_labels(club):
    await club.deal()
    mover = club.mover()

    async def suggested(typed):
        found = await mover.autocomplete(club.channel, "pelman flip", "cards", typed)
        return [choice["value"] for choice in found]

    assert len(await suggested("")) == 25
    assert await suggested("b1") == ["B1", "B10", "B11", "B12", "B13"]
    assert await suggested("7b") == ["B7"]
    assert (await suggested("b7 c"))[:2] == ["B7 C1", "B7 C2"]
    assert "such as `b7`" in await club.say(mover, "flip", cards="queen")
    assert await club.say(mover, "flip", cards="b7, c2") == "Turned **B7 C2**."
    assert face_up(club) == ["B7", "C2"]
    await club.wait(6)
    assert not [m for m in club.channel.history(viewer=mover) if "Turned" in m.content]


@pytest.mark.club(message_content=False)
async def test_without_the_intent_the_board_names_the_ways_that_work(club):
    await club.deal()
    assert "type" not in club.board().content
    assert "reply to the board" in text_of(await club.press(club.ada, "more"))
    mover = club.mover()
    await mover.send(club.channel, "a1")
    assert face_up(club) == ["none"]
    await mover.send(club.channel, f"{club.guild.me.mention} b7")
    await mover.send(club.channel, "c2", reply_to=club.board())
    assert face_up(club) == ["B7", "C2"]


async def test_the_boards_example_is_always_a_move_that_it_accepts(club):
    await club.deal(club.ada, pack="mini")
    for _ in range(6):
        await club.wait(6)
        [move] = re.findall("`(.+?)`", club.board().content)
        await club.ada.send(club.channel, move)
        assert face_up(club)[-1] == move.split()[-1].upper()
        assert club.said() == [club.board()]
