"""Moves typed with a command's words, corrected moves, and the answer to a bare mention."""

import pytest

from tests.play.test_flipping import face_up, waiting


@pytest.mark.parametrize(
    "typed",
    [
        "flip b7",
        "Flip B7!",
        "{bot} flip b7",
        "/pelman flip b7",
        "/pelman flip cards: b7",
        "/flip b7",
    ],
)
async def test_the_mover_may_type_the_command_and_others_are_only_giving_advice(club, typed):
    await club.deal()
    typed = typed.format(bot=club.guild.me.mention)
    await waiting(club).send(club.channel, typed)
    assert (face_up(club), club.said()) == (["none"], [club.board()])
    await club.mover().send(club.channel, typed)
    assert face_up(club) == ["B7"]


async def test_talk_of_flipping_is_chat(club):
    await club.deal()
    for chat in ("flip", "flip a 7", "flip b7 next time", "don't flip b7"):
        await club.mover().send(club.channel, chat)
    assert (face_up(club), club.said()) == (["none"], [club.board()])


@pytest.mark.parametrize("mistyped", ["x4", "c44", "cr", "flip f4"])
async def test_a_corrected_move_flips_once(club, mistyped):
    await club.deal()
    mover = club.mover()
    message = await mover.send(club.channel, mistyped)
    await mover.edit(message, "z9")
    await mover.edit(message, "c4")
    assert face_up(club) == ["C4"]
    await mover.edit(message, "c5")
    await club.restart()
    await mover.edit(message, "c6")
    assert face_up(club) == ["C4"]


async def test_two_corrections_at_once_flip_once(club):
    await club.deal()
    mover = club.mover()
    message = await mover.send(club.channel, "x4")
    async with club.together():
        await mover.edit(message, "c4")
        await mover.edit(message, "c5")
    assert face_up(club) == ["C4"]


@pytest.mark.parametrize("restart", [False, True])
async def test_an_edit_to_a_played_move_does_nothing(club, restart):
    await club.deal()
    mover = club.mover()
    message = await mover.send(club.channel, "b7")
    if restart:
        await club.restart()
    await mover.edit(message, "c4")
    assert (face_up(club), club.said()) == (["B7"], [club.board()])


async def test_a_correction_is_too_late_after_another_flip_or_a_time_out(club):
    await club.deal(club.ada)
    first = await club.ada.send(club.channel, "x4")
    await club.wait(60)
    second = await club.ada.send(club.channel, "x5")
    await club.ada.edit(first, "c4")
    await club.ada.send(club.channel, "b7")
    await club.ada.edit(second, "c5")
    assert face_up(club) == ["B7"]


async def test_a_message_from_before_ones_turn_cannot_be_edited_into_a_move(club):
    await club.deal()
    early = waiting(club)
    message = await early.send(club.channel, "x4")
    await club.miss()
    before = club.alt()
    await early.edit(message, "c4")
    assert club.alt() == before


@pytest.mark.club(message_content=False)
@pytest.mark.parametrize("words", ["", " help", " Help!", " ayuda"])
async def test_a_bare_mention_gets_a_pointer(club, words):
    await club.cy.send(club.channel, club.guild.me.mention + words)
    [pointer] = club.said()
    assert "/pelman start" in pointer.content and "/pelman help" in pointer.content


async def test_at_a_table_the_pointer_is_to_that_table(club):
    await club.deal()
    await club.cy.send(club.channel, club.guild.me.mention)
    assert "/pelman board" in club.said()[-1].content


async def test_other_mentions_get_no_pointer_and_a_flood_gets_few(club):
    bot = club.guild.me.mention
    for chat in ("help", f"I like {bot}", club.bo.mention, f"{club.bo.mention} help"):
        await club.cy.send(club.channel, chat)
    assert club.said() == []
    for _ in range(6):
        await club.cy.send(club.channel, bot)
    assert len(club.said()) == 3
    await club.wait(61)
    await club.cy.send(club.channel, bot)
    assert len(club.said()) == 4


async def test_a_mention_where_the_bot_may_not_write_is_ignored(club):
    await club.deny("send_messages")
    await club.cy.send(club.channel, club.guild.me.mention)
    assert club.said() == []


async def test_the_shows_rules_include_the_last_tries(club):
    await club.lobby(mode="show")
    assert "one last try" in await club.say(club.cy, "rules")


async def test_refused_moves_are_tidied_and_a_spectators_are_not(club):
    await club.deal()
    mover = club.mover()
    await club.cy.send(club.channel, "b7")
    corrected = await mover.send(club.channel, "c44")
    await mover.edit(corrected, "c4")
    await waiting(club).send(club.channel, "a1")
    for move in ("f3", "f4", "c4"):
        await mover.send(club.channel, move)
    assert [m.content for m in club.channel.history() if not m.author.bot] == ["b7"]
