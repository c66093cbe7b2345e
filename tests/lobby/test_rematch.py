"""`Rematch`, and `Play next game` for whoever comes after the deal."""

import pytest

from bot.records.forgetting import servers_of
from tests.club import control, labels_of, text_of


async def finish(club):
    await club.play_out()
    return club.board()


async def ask_for_next_game(club, member):
    offer = (await club.press(member, "more")).response
    return text_of(await member.click(offer, label="Play next game"))


def notified(club, member):
    posts = [r.json for r in club.env.http_requests if r.method == "POST" and r.json]
    mentions = [post.get("data", post).get("allowed_mentions") or {} for post in posts]
    return sum(str(member.id) in map(str, each.get("users", ())) for each in mentions)


async def test_the_game_starts_by_itself_when_everyone_is_back(club):
    await club.deal(club.ada, club.bo, club.cy, pack="mini")
    result = await finish(club)
    await club.bo.click(result, label="Rematch")
    assert "everyone is back" in club.board().content and "solo" not in club.board().content
    await club.ada.click(result, label="Rematch")
    await club.press(club.mod, "join")
    await club.restart()
    assert not club.mover()
    await club.press(club.cy, "join")
    assert club.mover() and club.board().content.count("**0**") == 4


async def test_the_host_need_not_wait(club):
    await club.deal(club.ada, club.bo, club.cy, pack="mini")
    await club.bo.click(await finish(club), label="Rematch")
    await club.press(club.ada, "join")
    await club.press(club.bo, "deal")
    assert club.mover() in (club.ada, club.bo)


async def test_someone_who_played_alone_is_dealt_in_at_once(club):
    await club.deal(club.ada, pack="mini")
    await club.ada.click(await finish(club), label="Rematch")
    assert club.mover() == club.ada and len(club.face_down()) == 16


async def test_a_first_invitation_leaves_the_deal_to_the_host(club):
    await club.say(club.ada, "start", opponent=club.bo)
    await club.press(club.bo, "join")
    assert "Deal" in labels_of(club.board())


@pytest.mark.parametrize("way", ["join", "start", "letter", "more"])
async def test_a_latecomer_is_offered_the_next_game_and_a_player_is_not(club, way):
    await club.deal()
    for member in club.cy, club.bo:
        if way in ("join", "start"):
            answer = await member.slash(club.channel, f"pelman {way}")
        else:
            answer = await club.press(member, way)
        for action in "next_game", "party":
            offered = bool(answer.response and control(answer.response, action))
            assert offered == (member == club.cy)


async def test_a_full_lobby_offers_a_party_in_a_thread(club):
    await club.lobby(club.ada, computers=11)
    offer = (await club.press(club.cy, "join")).response
    assert labels_of(offer) == ["Start a party"]
    await club.cy.click(offer, label="Start a party")
    [thread] = club.channel.threads
    assert "Start" in labels_of(club.board(thread))


async def test_an_invitation_to_a_thread_leads_a_latecomer_to_that_threads_next_game(club):
    invitation = (await club.ada.slash(club.channel, "pelman start", thread=True)).response
    [thread] = club.channel.threads
    await club.press(club.ada, "deal", thread)
    offer = (await club.cy.click(invitation, label="Join")).response
    await club.cy.click(offer, label="Play next game")
    await club.play_out(thread)
    await club.press(club.ada, "rematch", thread)
    assert notified(club, club.cy) == 1


async def test_the_rematch_notifies_a_latecomer_once_and_waits_for_them(club):
    await club.deal(pack="mini")
    for _ in range(2):
        assert "will be invited" in await ask_for_next_game(club, club.cy)
    await club.restart()
    result = await finish(club)
    await club.ada.click(result, label="Rematch")
    await club.bo.click(result, label="Rematch")
    assert (notified(club, club.cy), notified(club, club.bo)) == (1, 0)
    assert not club.mover() and club.sql("SELECT * FROM next_players") == []
    await club.cy.click(club.said()[-1], label="Join")
    assert club.mover() and "Cy **0**" in club.board().content


async def test_nobody_is_invited_long_after_the_game(club):
    await club.deal(pack="mini")
    await ask_for_next_game(club, club.cy)
    result = await finish(club)
    await club.restart(downtime=2 * 60 * 60)
    await club.ada.click(result, label="Rematch")
    assert club.cy.mention not in "".join(each.content for each in club.said())


async def test_after_the_game_the_button_opens_the_rematch_or_joins_it(club):
    await club.deal(pack="mini")
    offers = [(await club.press(each, "more")).response for each in (club.cy, club.mod)]
    await finish(club)
    await club.cy.click(offers[0], label="Play next game")
    await club.mod.click(offers[1], label="Play next game")
    assert "2 of 12 seats: Cy · Mo" in club.board().content


async def test_no_more_wait_than_a_table_could_seat(club):
    await club.deal()
    answers = [await ask_for_next_game(club, club.member(f"P{each}")) for each in range(12)]
    assert ["will be invited" in each for each in answers] == [True] * 11 + [False]


async def test_forgetting_covers_the_wish_to_play_next(club):
    await club.deal(pack="mini")
    await ask_for_next_game(club, club.cy)
    assert await servers_of(club.env.bot.services.db, club.cy.id) == [club.guild.id]
    question = (await club.cy.slash(club.channel, "pelman forget")).response
    await club.cy.click(question, custom_id=control(question, "forget"))
    assert club.sql("SELECT * FROM next_players") == []
